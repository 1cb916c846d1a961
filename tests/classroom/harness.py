"""A real server on loopback, and learners at emulated terminals."""

import asyncio
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import asyncssh
import pyte

from tests.support import PHARMA, lesson_text, write
from tutor.classroom import roster

PATIENCE = 60  # seconds; only a failing test waits this long
# 0.285/0.31 and 0.025/0.31, then 6 × 0.025/0.31.
LESSON = lesson_text(PHARMA, "posterior", "risk(1)")
RIGHT = ["0.9194", "0.0806", "0.4839"]
VARYING = lesson_text(
    "let:\n  p: 0.6 in 0.510..0.899\nclasses:\n"
    "  a: {prior: p, likelihood: 0.3}\n  b: {prior: 1 - p, likelihood: 0.8}\n",
    "posterior",
).replace("# Title", "# Second")


def write_course(folder):
    write(folder / "1-first.md", LESSON)
    write(folder / "2-second.md", VARYING)
    return folder


async def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.02)
    return result


def _status(pid):
    """Its state and its parent, while it exists."""
    with suppress(OSError):
        state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return state, int(parent)
    return "Z", 0


def is_alive(pid):
    return _status(pid)[0] != "Z"


def children(parent):
    pids = [int(path.name) for path in Path("/proc").glob("[0-9]*")]
    return {pid for pid in pids if _status(pid)[1] == parent and is_alive(pid)}


def stored_answers(learner):
    if not learner.progress_file.exists():
        return []
    with closing(sqlite3.connect(learner.progress_file, timeout=PATIENCE)) as db:
        query = "SELECT typed FROM attempts WHERE event = 'answer' ORDER BY id"
        return [typed for (typed,) in db.execute(query)]


def enrol(name="Ada Lovelace"):
    return roster.add([roster.Person(name)])[0]


class Door:
    """The learners' way in."""

    def __init__(self, port):
        self.port = port
        self._connections, self._writers = [], []

    async def connect(self, login, code, **options):
        options = {"agent_path": None, "client_keys": None, "config": None} | options
        connection = await asyncssh.connect(
            "127.0.0.1", self.port, username=login, password=code, known_hosts=None, **options
        )
        self._connections.append(connection)
        return connection

    async def knock(self, source="127.0.0.1"):
        """Connect and say nothing. It gives what comes after the greeting, or None if refused."""
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", self.port, local_addr=(source, 0)
        )
        self._connections.append(writer.transport)
        self._writers.append(writer)  # one that is dropped closes its connection
        return reader if (await reader.readline()).startswith(b"SSH-2.0") else None

    async def hang_up(self):
        while self._connections:
            self._connections.pop().abort()
        await asyncio.sleep(0)

    async def log_in(self, admitted, term="xterm-256color", **options):
        connection = await self.connect(admitted.learner.login, admitted.code)
        options = {"term_type": term, "term_size": (80, 24), "encoding": None} | options
        _, terminal = await connection.create_session(Terminal, **options)
        terminal.connection = connection
        return terminal

    async def open_lesson(self, admitted, **options):
        terminal = await self.log_in(admitted, **options)
        await terminal.shows("Bayes Tutor")
        terminal.type("1\r")
        await terminal.shows("Story.")
        return terminal

    async def open_quiz(self, admitted):
        """A new one, or the one that was left. It is the second item below the two lessons."""
        terminal = await self.log_in(admitted)
        await terminal.shows("Quiz")
        terminal.type("2jj\r\r")
        await terminal.shows("Quiz › question")
        return terminal


class Server(Door):
    """`bayes-tutor serve`, as an instructor starts it."""

    def __init__(self, home, course, *flags):
        self.home, self.course, self.flags = home, course, flags
        self._log = home.with_name("server.log")
        self.start()

    def start(self):
        command = [sys.executable, "-m", "tutor", "serve", self.course, "--port", "0", *self.flags]
        environment = os.environ | {"BAYES_TUTOR_HOME": str(self.home), "SECRET": "of the server"}
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, env=environment
            )
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl+C" in line:
                break
        assert self.greeting, self.log
        super().__init__(int(re.search(r"ssh -p (\d+)", self.greeting)[1]))

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def fork_server(self):
        (pid,) = children(self.process.pid)
        return pid

    @property
    def tutors(self):
        """The learners' processes."""
        return {pid for forks in children(self.process.pid) for pid in children(forks)}

    async def everyone_leaves(self):
        await self.hang_up()
        await eventually(lambda: not self.tutors)


class Terminal(asyncssh.SSHClientSession):
    def __init__(self):
        self.screen = pyte.Screen(80, 24)
        self.received = b""
        self.is_closed = False
        self._stream = pyte.ByteStream(self.screen)

    def connection_made(self, channel):
        self.channel = channel

    def connection_lost(self, error):
        self.is_closed = True

    def data_received(self, data, datatype):
        self.received += data
        self._stream.feed(data)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    async def shows(self, text, times=1):
        try:
            await eventually(lambda: self.text.count(text) >= times)
        except AssertionError:
            raise AssertionError(f"{text!r} is not on:\n{self.text}") from None

    async def answer(self, k):
        """The first lesson's blank k, rightly, until it is shown as marked."""
        self.type(f"{RIGHT[k]}\r")
        await self.shows("✓", times=k + 1)

    @property
    def givens(self):
        return re.findall(r"0\.\d+", "".join(row for row in self.screen.display if "│" in row))

    async def ends(self):
        await eventually(lambda: self.is_closed)
        self.connection.close()
        return self.channel.get_exit_status()
