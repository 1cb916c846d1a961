"""A class on one server, over loopback. The learners' side runs on the same cores. Linux only."""

import asyncio
import json
import random
import re
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import asyncssh

from benchmarks.terminal import TUTOR, environment, milliseconds
from tutor.course.catalogue import bundled
from tutor.text.messages import _

Rows = list[tuple[str, str, str]]

_AT_ONCE = 40
_PERIOD = 10
_KEY_SECONDS = 0.15
# It goes in front of the bundled lessons, so that the answers are known.
_LESSON = """\
# Timed

```problem
classes:
  normal: {prior: 0.95, likelihood: 0.3}
  abnormal: {prior: 0.05, likelihood: 0.5}
loss:
  ship: [0, 6]
  scrap: [1, 0]
```

Weigh the batch.

```ask
- posterior
- risk
```
"""
_ANSWERS = [("0.285", "✗"), ("0.919", "✓"), ("0.081", "✓")]


class Learner(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self._output = b""
        self._changed = asyncio.Event()

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self.channel = chan

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._output += data
        self._changed.set()

    async def sees(self, text: str) -> None:
        async with asyncio.timeout(60):
            while text.encode() not in self._output:
                await self._changed.wait()
                self._changed.clear()

    async def enter(self, until: str) -> float:
        self._output, start = b"", time.perf_counter()
        self.channel.write(b"\r")
        await self.sees(until)
        return time.perf_counter() - start

    async def session(self, delay: float, answers: list[tuple[str, str]]) -> list[float]:
        """Each answer is typed key by key, and timed from Enter to its verdict."""
        start, times = time.perf_counter() + delay, []
        for k, (typed, verdict) in enumerate(answers):
            await asyncio.sleep(start + k * _PERIOD - time.perf_counter())
            for key in f"\x15{typed}":
                self.channel.write(key.encode())
                await asyncio.sleep(_KEY_SECONDS)
            times.append(await self.enter(verdict))
        return times


async def log_in(port: int, entry: dict[str, str], learner: Learner, wish: str = "") -> float:
    """Timed from before the connection is made, so it includes SSH's handshake."""
    start = time.perf_counter()
    connection = await asyncssh.connect(
        "127.0.0.1",
        port,
        username=entry["login"],
        password=entry["code"],
        known_hosts=None,
        client_keys=None,
        config=None,
    )
    await connection.create_session(
        lambda: learner, wish or None, term_type="xterm-256color", term_size=(80, 24), encoding=None
    )
    await learner.sees(_("quit"))  # in the last row
    return time.perf_counter() - start


def family(pid: int) -> list[Path]:
    """A process and all its descendants, in /proc."""
    process = Path(f"/proc/{pid}")
    children = (process / "task" / str(pid) / "children").read_text().split()
    return [process, *(each for child in children for each in family(int(child)))]


def megabytes(pid: int, field: str = "Pss") -> float:
    """The proportional set size of a process and all its descendants, or a part of that."""
    accounts = "".join((process / "smaps_rollup").read_text() for process in family(pid))
    return sum(map(int, re.findall(rf"^{field}: +(\d+)", accounts, re.M))) * 1024 / 1e6


def _stored(home: Path) -> int:
    count = 0
    for file in home.glob("learners/*.sqlite"):
        with closing(sqlite3.connect(file)) as db:
            count += db.execute("SELECT count(*) FROM attempts WHERE event='answer'").fetchone()[0]
    return count


@contextmanager
def served(home: Path) -> Iterator[tuple[int, int]]:
    """The server's port and process id."""
    command = [TUTOR, "serve", str(home / "course"), "--port", "0"]
    with (
        (home / "log").open("w") as log,
        subprocess.Popen(
            command, env=environment(str(home)), stdout=subprocess.PIPE, stderr=log, text=True
        ) as server,
    ):
        try:
            line = next(line for line in server.stdout or () if "ssh -p" in line)
            yield int(re.findall(r"-p (\d+)", line)[0]), server.pid
        finally:
            server.terminate()


async def _class(home: Path, entries: list[dict[str, str]], rounds: int) -> Rows:
    size, answers = len(entries), _ANSWERS[:rounds]
    with served(home) as (port, pid):
        empty = megabytes(pid)
        learners = [Learner() for _ in entries]
        arrivals = list(zip(entries, learners, strict=True))
        rush = await asyncio.gather(*(log_in(port, *arrival) for arrival in arrivals[:_AT_ONCE]))
        single = []
        for arrival in arrivals[_AT_ONCE:]:
            await asyncio.sleep(0.05)
            single.append(await log_in(port, *arrival))
        for learner in learners:
            await learner.enter("Weigh")
        starts = random.Random(0)
        studies = (learner.session(starts.uniform(0, _PERIOD), answers) for learner in learners)
        times = [seconds for own in await asyncio.gather(*studies) for seconds in own]
        full = megabytes(pid)
    return [
        (f"{size} learners: {what}", measured, target)
        for what, measured, target in [
            ("connecting to the first screen", milliseconds(single), "150 ms"),
            (f"{_AT_ONCE} logins at once", f"{len(rush)} in, within {max(rush):.1f} s", "all in"),
            ("memory for each (PSS)", f"{(full - empty) / size:.1f} MB", "25 MB"),
            ("memory in all (PSS)", f"{full:.0f} MB", ""),
            ("an answer is shown, median", milliseconds(times), ""),
            (
                "an answer is shown, 95th percentile",
                milliseconds([statistics.quantiles(times, n=20)[-1]]),
                "100 ms",
            ),
            ("answers stored", f"{_stored(home)} of {len(times)}", "all"),
        ]
    ]


def run_tutor(home: Path, *arguments: str) -> bytes:
    return subprocess.check_output([TUTOR, *arguments], env=environment(str(home)))


def measure(quick: bool = False) -> Rows:
    size = 50 if quick else 200
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        shutil.copytree(bundled(), home / "course")
        (home / "course" / "00-timed.md").write_text(_LESSON, encoding="utf-8")
        names = [f"Learner {k}" for k in range(size)]
        entries = json.loads(run_tutor(home, "roster", "add", *names, "--json"))
        rows = asyncio.run(_class(home, entries, rounds=1 if quick else len(_ANSWERS)))
        start = time.perf_counter()
        run_tutor(home, "report", str(home / "course"))
        seconds = time.perf_counter() - start
        rows.append((f"{size} learners: the gradebook", milliseconds([seconds]), ""))
        return rows
