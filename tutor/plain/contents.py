"""A course, line by line."""

from rich.text import Text

from tutor.catalogue import Course, Entry
from tutor.course.loader import load_lesson
from tutor.display.contents import lesson_rows
from tutor.errors import TutorError
from tutor.look import WRONG
from tutor.plain.lesson import PlainLesson
from tutor.plain.terminal import Terminal
from tutor.progress.store import Store
from tutor.study.overview import Overview
from tutor.study.study import Study


def _study(entry: Entry, store: Store, out: Terminal) -> None:
    study = Study(load_lesson(entry), store)
    is_done = study.lesson.questions and all(map(study.is_done, study.lesson.pages))
    if is_done and out.confirm(
        "You have finished this lesson. Start it again? Your history is kept."
    ):
        study.restart()
    out.say("Type help at any question to see the commands.")
    PlainLesson(study, out).run()


def learn(course: Course, store: Store, out: Terminal) -> None:
    if course.is_one_lesson:
        _study(course.entries[0], store, out)
        return
    overview = Overview(course, store)
    for k in overview.unread:
        overview.refresh(k)
    while True:
        out.section([Text("Bayes Tutor", "bold"), *lesson_rows(overview.rows, out.look, out.width)])
        k = _choose(overview, out)
        try:
            _study(course.entries[k], store, out)
        except TutorError as error:
            out.say(str(error), WRONG)
        overview.refresh(k)


def _choose(overview: Overview, out: Terminal) -> int:
    next_up, count = overview.next_up[0], len(overview.rows)
    while True:
        line = out.ask(
            f"Type a lesson's number, or quit. Enter opens lesson {next_up + 1}:"
        ).casefold()
        if line in ("", "continue", "start"):
            return next_up
        if line.isdecimal() and len(line) < 9 and 0 < int(line) <= count:
            return int(line) - 1
        if line.lstrip(":/") in ("quit", "q", "exit"):
            out.quit()
        out.say(f"The lessons are numbered from 1 to {count}.")
