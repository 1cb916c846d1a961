"""The most memory that one learner adds to a class server, whatever they do. Linux only.

A learner who is alone pays for all the pages of libraries that only they have read. A class shares
those, so the part that each further learner adds is given too: that which no file holds.
"""

import asyncio
import json
import shutil
import statistics
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import asyncssh
import pyte

from benchmarks.classroom import Learner, Rows, family, log_in, megabytes, run_tutor, served
from tutor.course.catalogue import bundled, open_course
from tutor.lab.examples import examples
from tutor.text.messages import _, pgettext, speaking
from tutor.views.contents import other_activities

_QUIET_SECONDS = 0.03
_ESCAPE_SECONDS = 0.2  # for which a terminal's Esc may yet be the start of another key
_MOST_STEPS = 1000
_EXERCISES = 20
_LANGUAGES = {"en": "English", "zh": "Chinese"}
_WRONG = "0.4321"
_ENTER, _ESCAPE, _DOWN, _RIGHT = "\r", "\x1b", "\x1b[B", "\x1b[C"
_SOLUTION, _PLOT, _DRAW_AGAIN, _HAND_IN, _ERASE = "\x13", "\x07", "\x12", "\x04", "\x15"


class Memory(NamedTuple):
    """In megabytes."""

    pss: float
    own: float  # the part that no file holds

    @classmethod
    def of(cls, server: int) -> "Memory":
        return cls(megabytes(server), megabytes(server, "Pss_Anon"))


class Tourist(Learner):
    """Answers wrongly, asks for the solution, and runs and plots all that there is."""

    def __init__(self, server: int) -> None:
        super().__init__()
        self._server = server
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._before = Memory.of(server)
        self.most = Memory(0, 0)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._stream.feed(data)
        super().data_received(data, datatype)

    def _is_waited_for(self) -> bool:
        threads = (each for process in family(self._server) for each in process.glob("task/*"))
        with suppress(OSError):  # a thread has just ended
            return all(") S " in (thread / "stat").read_text() for thread in threads)
        return False

    async def press(self, keys: str) -> None:
        """Until the screen is still, and the server has nothing left to do."""
        self.channel.write(keys.encode())
        await asyncio.sleep(_ESCAPE_SECONDS if keys == _ESCAPE else _QUIET_SECONDS)
        while self._changed.is_set() or not self._is_waited_for():
            self._changed.clear()
            await asyncio.sleep(_QUIET_SECONDS)

    def weigh(self) -> None:
        added = (
            now - then for now, then in zip(Memory.of(self._server), self._before, strict=True)
        )
        self.most = Memory(*map(max, self.most, added))

    def _enter_is(self, label: str) -> bool:
        return f"{_('Enter')} {label}" in self._screen.display[-1]

    async def _work_until(self, last: str) -> None:
        """Go on until that is what Enter would do."""
        for _step in range(_MOST_STEPS):
            if self._enter_is(last) or self._enter_is(_("next page")):
                if "^G" in self._screen.display[-1]:
                    await self.press(2 * _PLOT)
                self.weigh()
            if self._enter_is(last):
                return
            if self._enter_is(pgettext("an answer", "check")):
                await self.press(_WRONG + _ENTER)
                await self.press(_SOLUTION)
            elif self._enter_is(pgettext("an experiment", "run")):
                await self.press(_ENTER)
                await self.press(_DRAW_AGAIN)
            else:
                await self.press(_ENTER)
        raise RuntimeError("\n".join(["The tour is stuck:", *self._screen.display]))

    async def lessons(self, numbers: range) -> None:
        for number in numbers:
            await self.press(f"{number}{_ENTER}")
            await self._work_until(_("finish"))
            await self.press(_ESCAPE)
            await self.press(_ENTER)

    async def _open(self, activity: str) -> None:
        await self.press(_DOWN * (1 + list(other_activities()).index(activity)) + _ENTER)

    async def practice(self) -> None:
        await self._open("practice")
        for _exercise in range(_EXERCISES):
            await self._work_until(_("next exercise"))
            await self.press(_ENTER)

    async def quiz(self) -> None:
        await self._open("quiz")
        await self.press(_ENTER)
        for _question in range(_MOST_STEPS):
            if not self._enter_is(_("next")):
                break
            question = self._screen.display[0]
            await self.press("1" + _ENTER)  # a number, a formula or a choice
            if self._screen.display[0] == question and self._enter_is(_("next")):  # it was refused
                await self.press(_ERASE + _ENTER)
        await self.press(_HAND_IN)
        if _("Quiz review") not in self._screen.display[0]:  # it asks again if one is unanswered
            await self.press(_HAND_IN)
        assert _("Quiz review") in self._screen.display[0], "\n".join(self._screen.display)
        await self.press(10 * _ENTER)

    async def lab(self) -> None:
        await self._open("lab")
        for _example in examples():
            for _view in range(5):
                await self.press(5 * _RIGHT + _DOWN + "v")
            self.weigh()
            await self.press("e" + _DOWN + _ENTER)

    async def pad(self) -> None:
        await self._open("pad")
        for keys in (" ", *4 * [_DOWN, _RIGHT], " ", *10 * "nwm", "l"):
            await self.press(keys)


Sitting = Callable[[Tourist], Awaitable[None]]


async def _sit(
    port: int, server: int, entry: dict[str, str], sitting: Sitting, language: str
) -> Memory:
    """The most that the sitting adds, between keys."""
    tourist = Tourist(server)
    with speaking(language):
        await log_in(port, entry, tourist, language)
        await tourist.press("")
        await sitting(tourist)
    tourist.weigh()
    tourist.channel.get_connection().close()
    while len(family(server)) > 2:  # the server and its fork server
        await asyncio.sleep(_QUIET_SECONDS)
    return tourist.most


def _figure(memory: Memory) -> str:
    return f"{memory.pss:.1f} MB; {memory.own:.1f} MB"


def _rows(weigh: Callable[[Sitting], Memory], lessons: range, quick: bool) -> dict[str, str]:
    """The last four lessons hold the digits' experiments."""
    chosen = [*lessons[:-4:10], *lessons[-4:]] if quick else lessons
    toured = {k: weigh(partial(Tourist.lessons, numbers=range(k, k + 1))) for k in chosen}
    worst = max(toured, key=toured.__getitem__)
    figures = {
        f"the median of {len(toured)} lessons": statistics.median_high(toured.values()),
        f"the worst, lesson {worst}": toured[worst],
        f"{_EXERCISES} exercises of practice": weigh(Tourist.practice),
        "a quiz and its review": weigh(Tourist.quiz),
        "every example of the lab": weigh(Tourist.lab),
        "the pad": weigh(Tourist.pad),
    }
    if not quick:
        figures["every lesson in one sitting"] = weigh(partial(Tourist.lessons, numbers=lessons))
    return {what: _figure(memory) for what, memory in figures.items()}


def measure(quick: bool = False) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        shutil.copytree(bundled(), home / "course")
        lessons = range(1, len(open_course(home / "course").entries) + 1)
        names = [f"Learner {k}" for k in range(len(_LANGUAGES) * (len(lessons) + 5))]
        entries = iter(json.loads(run_tutor(home, "roster", "add", *names, "--json")))
        with served(home) as (port, server):
            rows = [("The server alone: PSS; outside files", _figure(Memory.of(server)), "")]

            def weigh(language: str, sitting: Sitting) -> Memory:
                return asyncio.run(_sit(port, server, next(entries), sitting, language))

            for language, name in _LANGUAGES.items():
                figures = _rows(partial(weigh, language), lessons, quick)
                rows += [(f"In {name}, {what}", each, "25 MB") for what, each in figures.items()]
        return rows
