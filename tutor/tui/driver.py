"""Textual's POSIX driver, made to survive what real terminals do."""

import io
import os
import select
import time
from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key, Paste, Resize
from textual.geometry import Size
from textual.message import Message

from tutor.terminal.window import MAX_WINDOW
from tutor.tui.input_queue import Checkpoint
from tutor.tui.signals import end_on_signals

MAX_SIZE = Size(*MAX_WINDOW)
_CHUNK = 4096
_BURST = 100  # bytes in one read, from which the app is given time to catch up
_PASTE = 1000  # bytes in one read, which nobody has typed
_PASTE_GAP = 0.1  # seconds, within which more text belongs to the same paste


def _clamp(width: int, height: int) -> Size:
    return Size(max(1, min(width, MAX_SIZE.width)), max(1, min(height, MAX_SIZE.height)))


def _is_text(message: Message) -> bool:
    return isinstance(message, Key) and (
        message.is_printable or message.key in ("enter", "ctrl+j", "tab")
    )


def _as_pastes(messages: Iterable[Message]) -> Iterator[Message]:
    """Join runs of keys into pastes, for terminals that do not bracket them.

    A closing Enter stays a key, since the learner may have pressed it.
    """
    for is_text, group in groupby(messages, _is_text):
        run = list(group)
        if not is_text:
            yield from run
            continue
        keys = [key for key in run if isinstance(key, Key)]
        closing = [keys.pop()] if keys[-1].key == "enter" else []
        if keys:
            yield Paste("".join(key.character or "" for key in keys).replace("\ufffd", ""))
        yield from closing


class _Terminal(io.FileIO):
    """Drops what cannot be written. Textual's writer would die, and the app then wait for it."""

    def write(self, data: Any) -> int:
        with suppress(OSError):
            return super().write(data)
        return len(data)


class SturdyDriver(LinuxDriver):
    """It ends the app in good order on SIGTERM, on SIGHUP and when the terminal goes."""

    def start_application_mode(self) -> None:
        assert self._file
        terminal = io.BufferedWriter(_Terminal(self._file.fileno(), "w", closefd=False))
        self._file = io.TextIOWrapper(terminal, self._file.encoding, "replace")
        self._restore_signals = end_on_signals(self._quit)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def close(self) -> None:
        super().close()
        self._restore_signals()

    def _quit(self) -> None:
        """As a key, so that the answers typed before it are taken first."""
        self.process_message(Key("ctrl+q", None))

    def run_input_thread(self) -> None:
        """Unlike the stock loop, it drops bytes that are not UTF-8 and notices a dead terminal."""
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
        last_input, is_paste = time.monotonic(), False
        while not self.exit_event.is_set():
            # A lone Esc and quitting both follow a key, so an idle app can sleep long.
            wait = 0.02 if time.monotonic() - last_input < 1 else 1
            if select.select([self.fileno], [], [], wait)[0]:
                if not (data := self._read()):
                    self._quit()
                    return
                is_paste &= time.monotonic() - last_input < _PASTE_GAP
                is_paste |= len(data) >= _PASTE
                messages = parser.feed(text) if (text := decoder.decode(data)) else ()
                for message in _as_pastes(messages) if is_paste else messages:
                    self.process_message(message)
                if len(data) > _BURST:
                    self._let_the_app_catch_up()
                last_input = time.monotonic()
            for message in parser.tick():
                self.process_message(message)

    def _read(self) -> bytes:
        """Empty once the terminal has gone."""
        try:
            return os.read(self.fileno, _CHUNK)
        except OSError:
            return b""

    def _let_the_app_catch_up(self) -> None:
        """Or a flood of keys would queue up without bound."""
        self.process_message(checkpoint := Checkpoint())
        while not checkpoint.passed.wait(0.05) and not self.exit_event.is_set():
            pass

    def _enable_mouse_support(self) -> None:
        """Clicks, drags and the wheel, but not every move: those would flood a slow link."""
        self.write("\x1b[?1000h\x1b[?1002h\x1b[?1006h")

    def _disable_mouse_support(self) -> None:
        self.write("\x1b[?1002l\x1b[?1000l\x1b[?1006l")
        self.flush()

    def _get_terminal_size(self) -> tuple[int, int]:
        return _clamp(*super()._get_terminal_size())

    def process_message(self, message: Message) -> None:
        if isinstance(message, Resize):  # an escape sequence can claim any size
            size = _clamp(*message.size)
            message = Resize(size, size, pixel_size=message.pixel_size)
        # Bad bytes are dropped only now: until parsed, they may be part of a mouse report.
        if not (isinstance(message, Key) and message.character == "\ufffd"):
            super().process_message(message)


class TakeoverDriver(SturdyDriver):
    """For a screen that `first_paint` holds. To enter the alternate screen again would clear it."""

    def write(self, data: str) -> None:
        if data not in ("\x1b[?1049h", "\x1b[?1049l"):
            super().write(data)
