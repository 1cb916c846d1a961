"""Textual's POSIX driver, made to survive what real terminals do."""

import os
import select
import threading
import time
from codecs import getincrementaldecoder

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key, Resize
from textual.geometry import Size
from textual.message import Message

MAX_SIZE = Size(500, 200)
_CHUNK, _BURST = 4096, 100


def _clamp(width: int, height: int) -> Size:
    return Size(max(1, min(width, MAX_SIZE.width)), max(1, min(height, MAX_SIZE.height)))


class SturdyDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        """Unlike the stock loop, it drops bytes that are not UTF-8 and notices a dead terminal."""
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
        last_input = time.monotonic()
        while not self.exit_event.is_set():
            # A lone Esc and quitting both follow a key, so an idle app can sleep long.
            wait = 0.02 if time.monotonic() - last_input < 1 else 1
            if select.select([self.fileno], [], [], wait)[0]:
                last_input = time.monotonic()
                try:
                    data = os.read(self.fileno, _CHUNK)
                except OSError:
                    data = b""
                if not data:
                    # Every answer is on disk, and an orderly exit would block on writing.
                    os._exit(0)
                for event in parser.feed(text) if (text := decoder.decode(data)) else ():
                    self.process_message(event)
                if len(data) > _BURST:
                    self._let_the_app_catch_up()
            for event in parser.tick():
                self.process_message(event)

    def _let_the_app_catch_up(self) -> None:
        """Or a huge paste, which may come as single keys, would queue up without bound."""
        done = threading.Event()
        self._loop.call_soon_threadsafe(self._loop.call_soon, self._app.call_later, done.set)
        while not done.wait(0.05) and not self.exit_event.is_set():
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
