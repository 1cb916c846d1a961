"""The fork server: a process that has loaded the tutor, and copies itself for each connection.

It is started afresh, so it never holds the host key, a code or anybody's work. The one in
`multiprocessing` would hand on the server's environment, and could not reread an edited lesson.
"""

import os
import select
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from tutor.classroom.heap import settle
from tutor.classroom.last_good import LastGood
from tutor.classroom.learner_process import Tutor, run_learner
from tutor.course.catalogue import Course
from tutor.errors import TutorError
from tutor.progress.files import data_folder
from tutor.text.messages import current_language, use_language

_INHERITED = (
    "LD_LIBRARY_PATH",
    "PYTHONHOME",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONPYCACHEPREFIX",
    "TZ",
    "TZDIR",
)
_LOOK_SECONDS = 1  # between looks at the course's files


class ForkServer:
    """The server's handle on it. `module`, run with the course's path, calls `fork_on_request`."""

    def __init__(self, module: str, path: Path) -> None:
        self._command = [sys.executable, "-P", "-m", module, str(path.absolute())]
        self._start()

    def _start(self) -> None:
        environment = {key: os.environ[key] for key in _INHERITED if key in os.environ} | {
            "PYTHONPATH": os.pathsep.join(sys.path),
            "BAYES_TUTOR_HOME": str(data_folder().absolute()),
            "LANGUAGE": current_language(),
            "PYTHONUTF8": "1",
            "OPENBLAS_NUM_THREADS": "1",  # a process with threads is not safe to fork
            "MALLOC_ARENA_MAX": "1",  # or each thread has a heap of its own
            "MALLOC_MMAP_THRESHOLD_": str(1 << 17),  # or glibc keeps what large arrays once took
        }
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                self._command, stdin=theirs.fileno(), env=environment, start_new_session=True
            )

    def wait_until_ready(self) -> None:
        if not self._control.recv(1):
            raise TutorError("The tutor could not be loaded. Try: bayes-tutor check")

    def fork(self, fds: Sequence[int]) -> None:
        """Ask for a learner's process, without waiting. A dead fork server is replaced."""
        if self._process.poll() is not None:
            self._control.close()
            self._start()
        self._control.setblocking(False)
        socket.send_fds(self._control, [b"f"], fds)

    def close(self) -> None:
        self._control.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self._process.kill()
        self._process.wait()


def _enter(path: Path) -> Path:
    """Go near the course, and give the way to it, so that faults show learners no whole path.

    It stops above the first link: a link is followed anew each time, wherever it points.
    """
    with suppress(OSError):
        near = next(parent for parent in path.parents if parent.resolve() == parent)
        os.chdir(near)
        return path.relative_to(near)
    return path


def _catch_up(lessons: LastGood, path: Path) -> None:
    if lessons.catch_up(_enter(path)):  # entered again: a folder on the way may have been swapped
        settle()


def _become_learner(terminal: int, line: int, course: Course, open_tutor: Tutor) -> NoReturn:
    try:
        run_learner(terminal, socket.socket(fileno=line), course, open_tutor)
    finally:
        os._exit(0)


def _wait_for_request(control: socket.socket, lessons: LastGood, path: Path) -> list[int]:
    """It reads the course meanwhile, or a good save would be missed if a bad one followed it."""
    while not select.select([control], [], [], _LOOK_SECONDS)[0]:
        _catch_up(lessons, path)
    return socket.recv_fds(control, 1, 2)[1]


def fork_on_request(path: Path, open_tutor: Tutor) -> None:
    """Be the fork server. Requests come on standard input, until the server closes it or dies."""
    from tutor.classroom.warm_up import load_everything, visit  # the server itself needs neither

    use_language()
    load_everything()
    settle(for_good=True)  # first too: 3.14 goes on counting a constant that it has met as mortal
    lessons = LastGood(_enter(path))
    _catch_up(lessons, path)
    with suppress(Exception):  # left for the learner's own screen to report
        visit(lessons.course)
    settle(for_good=True)  # for the last time: a lesson that is saved may be saved again
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system reaps the copies
    control = socket.socket(fileno=0)
    with suppress(ConnectionError):
        control.send(b"r")
        while fds := _wait_for_request(control, lessons, path):
            _catch_up(lessons, path)
            with suppress(OSError):  # out of memory or processes: that one login fails
                if os.fork() == 0:
                    _become_learner(fds[0], fds[1], lessons.course, open_tutor)
            for fd in fds:
                os.close(fd)
    with suppress(ChildProcessError):
        os.wait()  # for all of them, as their signal is ignored
