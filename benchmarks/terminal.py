"""A program on a real pty, with a stopwatch on what it writes."""

import os
import select
import shutil
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pexpect
import pyte

TUTOR = str(Path(sys.executable).with_name("bayes-tutor"))
_BRACKETED_PASTE = 2004 << 5  # as pyte numbers a private mode


def environment(home: str) -> dict[str, str]:
    """A user's usual settings, with `home` for all that a program stores."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    return kept | terminal | {"BAYES_TUTOR_HOME": home, "HOME": home}


def milliseconds(times: list[float]) -> str:
    median = 1000 * statistics.median(times)
    return f"{median:.1f} ms" if median < 20 else f"{median:.0f} ms"


class Session:
    """Use it in a `with`. Times are in seconds, and leave out the emulator's own work."""

    def __init__(self, *command: str, size: tuple[int, int] = (80, 24), home: str = "") -> None:
        self._scratch = tempfile.mkdtemp()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.bytes = 0
        self.child = pexpect.spawn(
            command[0],
            list(command[1:]),
            env=environment(home or self._scratch),
            dimensions=size[::-1],
            cwd=self._scratch,
        )
        self._since = time.perf_counter()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.child.kill(signal.SIGKILL)
        self.child.close()
        shutil.rmtree(self._scratch)

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    def _chunks(self, quiet: float, limit: float) -> list[tuple[float, bytes]]:
        chunks, end = [], time.perf_counter() + limit
        while time.perf_counter() < end and select.select([self.child.child_fd], [], [], quiet)[0]:
            chunks.append((time.perf_counter(), os.read(self.child.child_fd, 1 << 16)))
        return chunks

    def send(self, keys: str) -> None:
        self._since, self.bytes = time.perf_counter(), 0
        os.write(self.child.child_fd, keys.encode())

    def until_running(self, text: str) -> None:
        """Wait for the app's own paint, which follows the first by the time to load Textual."""
        while _BRACKETED_PASTE not in self.screen.mode:
            self._feed(os.read(self.child.child_fd, 1 << 16))
        self.screen.reset()
        self.until(text)

    def taking(self, keys: str, shown: str = "") -> float:
        """From the start until some keys that are typed now are on the screen, or have `shown`."""
        os.write(self.child.child_fd, keys.encode())
        return self.until(shown or keys)

    def until(self, text: str, limit: float = 30) -> float:
        """From the start, or the last keys sent, until `text` is on the screen."""
        end, found = time.perf_counter() + limit, None
        while found is None and time.perf_counter() < end:
            for at, data in self._chunks(0.05, 1):
                self._feed(data)
                found = at if found is None and text in self.text else found
        if found is None:
            raise TimeoutError(f"{text!r} did not appear on:\n{self.text}")
        return found - self._since

    def settle(self, quiet: float = 0.1, limit: float = 5) -> float:
        """From the last keys sent until the last byte before a silence."""
        chunks = self._chunks(quiet, limit)
        for _, data in chunks:
            self._feed(data)
        return chunks[-1][0] - self._since if chunks else 0.0

    def redraw_after(self, keys: str, quiet: float) -> float:
        """As `settle` after `send`, but it waits for a redraw that is late to start."""
        self.send(keys)
        select.select([self.child.child_fd], [], [], 5)
        return self.settle(quiet)

    def _feed(self, data: bytes) -> None:
        self.bytes += len(data)
        self._stream.feed(data)
