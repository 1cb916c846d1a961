"""Shows a session's page before Textual is imported, which takes nearly as long again.

The learner reads meanwhile. Keys wait in the terminal, and the app then takes them in order.
"""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from rich.console import Console
from rich.control import Control
from rich.text import Text

from tutor.course.assignment import Assignment
from tutor.course.catalogue import Course
from tutor.course.loader import skim_lesson
from tutor.errors import TutorError
from tutor.learning.session import Session
from tutor.progress.store import Store
from tutor.terminal.layout import Layout
from tutor.terminal.page import relabelled, title_bar
from tutor.terminal.window import LEAST_WINDOW, MAX_WINDOW, footer_line, keys_for, title_line
from tutor.text.look import Look
from tutor.tui.signals import end_on_signals


def _placed_lines(session: Session, look: Look) -> list[tuple[int, int, Text]]:
    """Each line of the screen with its column and row; none, if the window is too small."""
    width, height = map(min, shutil.get_terminal_size(), MAX_WINDOW)
    if width < LEAST_WINDOW[0] or height < LEAST_WINDOW[1]:
        return []
    frame = Layout(session, look, width, height - 2).frame(top=None, has_plot=False)
    actions = relabelled(session.actions(), reads_on=frame.more_below and not session.is_open)
    keys = keys_for(actions, has_glossary=session.mode.marks_at_once)
    return [
        (0, 0, title_line(*title_bar(session, look), width, look)),
        *((0, row, line) for row, line in enumerate(frame.lines[: height - 2], 1)),
        *((frame.side_start, row, line) for row, line in enumerate(frame.side[: height - 2], 1)),
        (0, height - 1, footer_line(keys, width, look)),
    ]


@contextmanager
def _held_terminal() -> Iterator[Console]:
    """The alternate screen, and raw input so that keys mean what they will in the app."""
    import termios
    import tty

    console, settings = Console(), termios.tcgetattr(sys.stdin)
    restore_signals = end_on_signals(sys.exit)
    try:
        tty.setraw(sys.stdin, termios.TCSANOW)  # the default would drop what is typed already
        console.set_alt_screen(True)
        console.show_cursor(False)
        yield console
    finally:
        with suppress(OSError, termios.error):  # the terminal may have gone
            console.set_alt_screen(False)
            console.show_cursor(True)
            termios.tcsetattr(sys.stdin, termios.TCSANOW, settings)
        restore_signals()


@contextmanager
def _painted_first(session: Callable[[], Session | None], look: Look) -> Iterator[bool]:
    """Hold the page on the alternate screen for an app to take over, and say whether it is.

    It is not on Windows, whose driver would clear it; nor where Textual is already loaded.
    """
    lines = []
    with suppress(TutorError):  # the app will tell of it
        if os.name == "posix" and "textual" not in sys.modules and (shown := session()):
            lines = _placed_lines(shown, look)
    with ExitStack() as stack:
        if lines:
            with stack.enter_context(_held_terminal()) as console:  # in one write
                for column, row, line in lines:
                    console.control(Control.move_to(column, row))
                    console.print(line, end="", soft_wrap=True)
        yield bool(lines)


def run_session(session: Session, look: Look, course: Course | None = None) -> None:
    """Run until the learner quits. With a course, its contents are there to go back to."""
    with _painted_first(lambda: session, look) as is_painted:
        from tutor.tui.app import run_app
        from tutor.tui.screens.contents import Contents
        from tutor.tui.screens.session import SessionScreen

        below = [Contents(course, session.store)] if course else []
        run_app([*below, SessionScreen(session)], look, is_painted=is_painted)


def run_lesson(course: Course, store: Store, look: Look) -> None:
    """Run a course of one lesson. Its answers are worked out behind the first paint."""

    def glimpse() -> Session | None:
        lesson = skim_lesson(course.entries[0])
        is_ordinary = lesson and lesson.entry.assignment == Assignment()  # so open to anyone
        return Session(lesson, store) if lesson and is_ordinary else None

    with _painted_first(glimpse, look) as is_painted:
        from tutor.tui.app import run_app
        from tutor.tui.screens.contents import Contents

        contents = Contents(course, store)
        run_app([contents, contents.lesson_screen(0)], look, is_painted=is_painted)
