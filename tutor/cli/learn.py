"""`bayes-tutor learn`."""

import argparse
import gc
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.course.catalogue import PROBLEM_SUFFIXES, Course, open_course
from tutor.progress.store import Store
from tutor.text.look import Look

if TYPE_CHECKING:
    from tutor.learning.session import Session


def learn(args: argparse.Namespace) -> None:
    if args.path and args.path.suffix.lower() in PROBLEM_SUFFIXES and not args.path.is_dir():
        _coach(args.path, args.look, plain=args.plain)
        return
    course = open_course(args.path)
    with closing(Store.own()) as store:
        open_tutor(course, store, args.look, plain=args.plain)


def _coach(path: Path, look: Look, *, plain: bool) -> None:
    """Take the learner through a problem file, with its answers hidden."""
    from tutor.learning.own_problem.coaching import Coaching, CoachingSession

    session = CoachingSession(Coaching.of_file(path))
    if plain:
        from tutor.plain.session import PlainSession
        from tutor.plain.terminal import Quit, Terminal

        with suppress(Quit):
            PlainSession(session, Terminal(look)).run()
        return
    from tutor.tui.first_paint import run_session

    run_session(session, look)


def _lone_session(course: Course, store: Store) -> "Session | None":
    """Of a lesson that is opened alone, unless something must be said or asked first."""
    from tutor.learning.assignments.access import Withheld
    from tutor.learning.assignments.opening import open_lesson
    from tutor.learning.session import Session

    with suppress(Withheld):
        return Session(open_lesson(course.entries[0], store))
    return None


def open_tutor(course: Course, store: Store, look: Look, *, plain: bool) -> None:
    """Run the tutor on a course until the learner quits."""
    gc.disable()  # imports make many objects and no garbage
    if plain:
        from tutor.plain.contents import learn
        from tutor.plain.terminal import Quit, Terminal

        gc.freeze()
        gc.enable()
        with suppress(Quit):
            learn(course, store, Terminal(look))
        return
    if course.is_one_lesson and (session := _lone_session(course, store)):
        from tutor.tui.first_paint import run_session

        run_session(session, look, course)
        return
    from tutor.tui.app import run_app
    from tutor.tui.screens.contents import Contents

    contents = Contents(course, store)  # the app resumes collecting once its first screen is up
    run_app([contents, contents.lesson_screen(0)] if course.is_one_lesson else [contents], look)
