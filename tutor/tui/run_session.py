"""Starts the app on a page, which is painted first."""

from functools import partial

from tutor.course.assignment import Assignment
from tutor.course.catalogue import Course
from tutor.course.loader import skim_lesson
from tutor.learning.session import Session
from tutor.progress.store import Store
from tutor.terminal.layout import Layout
from tutor.terminal.page import relabelled, title_bar
from tutor.terminal.window import footer_line, keys_for, title_line
from tutor.text.look import Look
from tutor.tui.first_paint import Placed, painted_first


def _placed(session: Session, look: Look, width: int, height: int) -> Placed:
    frame = Layout(session, look, width, height - 2).frame(top=None, has_plot=False)
    actions = relabelled(session.actions(), reads_on=frame.more_below and not session.is_open)
    keys = keys_for(actions, has_glossary=session.mode.marks_at_once)
    return [
        (0, 0, title_line(*title_bar(session, look), width, look)),
        *((0, row, line) for row, line in enumerate(frame.lines[: height - 2], 1)),
        *((frame.side_start, row, line) for row, line in enumerate(frame.side[: height - 2], 1)),
        (0, height - 1, footer_line(keys, width, look)),
    ]


def run_session(session: Session, look: Look, course: Course | None = None) -> None:
    """Run until the learner quits. With a course, its contents are there to go back to."""
    with painted_first(partial(_placed, session, look)) as is_painted:
        from tutor.learning.overview import Overview
        from tutor.tui.app import run_app
        from tutor.tui.screens.contents import Contents
        from tutor.tui.screens.session import SessionScreen

        below = [Contents(Overview(course, session.store))] if course else []
        run_app([*below, SessionScreen(session)], look, is_painted=is_painted)


def run_lesson(course: Course, store: Store, look: Look) -> None:
    """Run a course of one lesson. Its answers are worked out behind the first paint."""

    def glimpse(width: int, height: int) -> Placed:
        lesson = skim_lesson(course.entries[0])
        if lesson and lesson.entry.assignment == Assignment():  # so open to anyone
            return _placed(Session(lesson, store), look, width, height)
        return []

    with painted_first(glimpse) as is_painted:
        from tutor.learning.overview import Overview
        from tutor.tui.app import run_app
        from tutor.tui.screens.contents import Contents

        contents = Contents(Overview(course, store))
        run_app([contents, contents.lesson_screen(0)], look, is_painted=is_painted)
