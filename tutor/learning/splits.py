"""Moving progress along with the questions of a lesson that says `was: ID`."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from tutor.course.catalogue import Entry, forerunners, with_neighbours
from tutor.learning.outline import Outline, read_outline
from tutor.learning.scopes import scope_of
from tutor.progress import quizzes, transfers
from tutor.progress.attempts import Scope
from tutor.progress.quizzes import StoredQuiz
from tutor.progress.store import Store

_GONE = Outline("", {}, exercise_keys=[], own_mistakes={}, names_files=False, unmarked=[])


def _has_moved(question: str, old: Outline, new: Outline) -> bool:
    """What both lessons ask stays where it is, so that nothing counts twice."""
    if question in old.questions or question in old.unmarked:
        return False
    if question in new.questions or question in new.unmarked:
        return True
    # Practice asks steps that the author does not. They go with their problem.
    problems = {*new.exercise_keys} - {*old.exercise_keys}
    return question.partition("/")[0] in problems


def _divide_quiz(
    store: Store, quiz: StoredQuiz, old: Scope, new: Scope, has_moved: Callable[[str], bool]
) -> None:
    """Have the quiz find each moved blank in its new lesson.

    Answers are stored under their part's position, so a part that is cut in two goes on at the end.
    """
    parts = list(quiz.plan["parts"])
    for k, part in enumerate(quiz.plan["parts"]):
        moved = [blank for blank in part["blanks"] if has_moved(blank[0])]
        if part["lesson"] != old.lesson or not moved:
            continue
        if kept := [blank for blank in part["blanks"] if blank not in moved]:
            sitting = new._replace(sitting=f"{quiz.sitting}/{k}")
            transfers.move_sitting(store, sitting, f"{quiz.sitting}/{len(parts)}")
            parts[k] = part | {"blanks": kept}
            parts.append(part | {"lesson": new.lesson, "blanks": moved})
        else:
            parts[k] = part | {"lesson": new.lesson}
    if parts != quiz.plan["parts"]:
        lessons = list(quiz.plan["lessons"])
        if new.lesson not in lessons:
            lessons.insert(lessons.index(old.lesson) + 1, new.lesson)
        quizzes.set_plan(store, quiz, quiz.plan | {"lessons": lessons, "parts": parts})


def _take_from(
    store: Store, old: Scope, new: Scope, has_moved: Callable[[str], bool], courses: Collection[str]
) -> None:
    with store.together():
        if moved := list(filter(has_moved, transfers.ids_logged(store, old))):
            transfers.move_questions(store, old, new, moved)
        for quiz in quizzes.stored_quizzes(store, courses):
            _divide_quiz(store, quiz, old, new, has_moved)


def take_credit(store: Store, entry: Entry, entries: Sequence[Entry]) -> None:
    """Move to a lesson all that is stored on its questions under those that it was split from.

    It reads the lessons, so it must wait until the first screen is painted.
    """
    if not entry.was or not isinstance(outline := read_outline(entry), Outline):
        return
    entries = with_neighbours(entries)
    courses = {each.course_id for each in entries}
    for name in forerunners(entry, entries):
        former = next((each for each in entries if each.id == name), None)
        rest = read_outline(former) if former else _GONE
        if isinstance(rest, Outline):  # of a broken lesson, there is no telling what it still asks
            old, new = Scope((former or entry).course_id, name), scope_of(entry)
            _take_from(store, old, new, partial(_has_moved, old=rest, new=outline), courses)
