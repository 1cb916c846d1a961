"""`bayes-tutor learn`."""

import argparse
import gc
from contextlib import closing, suppress
from pathlib import Path

from tutor.course.catalogue import PROBLEM_SUFFIXES, Course, open_course
from tutor.progress.store import Store
from tutor.text.look import Look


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
    from tutor.tui.run_session import run_session

    run_session(session, look)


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
    if course.is_one_lesson:
        from tutor.tui.run_session import run_lesson

        run_lesson(course, store, look)
        return
    from tutor.tui.run_contents import run_contents

    run_contents(course, store, look)  # the app resumes collecting once its first screen is up
