"""Shows the first screen before Textual is imported, which takes longer than to lay it out.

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

from tutor.errors import TutorError
from tutor.terminal.window import LEAST_WINDOW, MAX_WINDOW
from tutor.tui.signals import end_on_signals

Placed = list[tuple[int, int, Text]]  # each line of a screen, after its column and row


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
def painted_first(place: Callable[[int, int], Placed]) -> Iterator[bool]:
    """Hold a screen for an app to take over, and say whether it is. `place` is told the size.

    It is not on Windows, whose driver would clear it; nor where Textual is already loaded; nor in
    a window that is too small.
    """
    width, height = map(min, shutil.get_terminal_size(), MAX_WINDOW)
    has_room, lines = width >= LEAST_WINDOW[0] and height >= LEAST_WINDOW[1], []
    with suppress(TutorError):  # the app will tell of it
        if os.name == "posix" and "textual" not in sys.modules and has_room:
            lines = place(width, height)
    with ExitStack() as stack:
        if lines:
            with stack.enter_context(_held_terminal()) as console:  # in one write
                for column, row, line in lines:
                    console.control(Control.move_to(column, row))
                    console.print(line, end="", soft_wrap=True)
        yield bool(lines)
