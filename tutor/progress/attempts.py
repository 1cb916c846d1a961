"""The log of what a learner did, and what it adds up to for one question."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

CALCULATION = "calculation"  # the skill of an author's own formula
CONCEPT = "concept"  # and of a choice


class Event(StrEnum):
    """What a row of the log tells of."""

    ANSWER = "answer"
    HINT = "hint"
    REVEAL = "reveal"
    SKIP = "skip"
    SPLIT = "split"  # its value lists the steps
    RUN = "run"  # an experiment; its value holds the seed
    RESTART = "restart"
    DRAFT = "draft"  # an answer in a quiz that has not been handed in
    # An assignment's own, which are about no one question.
    ISSUE = "issue"  # its value holds the learner's numbers, and the questions as they then were
    BEGIN = "begin"  # an exam
    HAND_IN = "hand in"
    EXTEND = "extend"  # its value is the learner's own due time and minutes; either may be null


class Result(StrEnum):
    """How a question went when it was first met."""

    RIGHT = "right"
    CARRIED = "carried"
    WRONG = "wrong"
    HELPED = "helped"
    SKIPPED = "skipped"


class Scope(NamedTuple):
    """Whose attempts belong together."""

    course: str
    lesson: str
    sitting: str = ""  # empty in the lesson itself; otherwise names one practice item or quiz


def skill_in(lesson: str, skill: str) -> str:
    """The id of a skill. A quantity is one skill everywhere; own formulas are their lesson's."""
    return f"calculations in {lesson}" if skill == CALCULATION else skill


class Attempt(NamedTuple):
    """One row of the log."""

    event: str
    question: str = ""
    step: str = ""  # the key of the step, if the question was split
    fingerprint: str = ""  # of the numbers that it was asked with
    skill: str = ""
    typed: str = ""
    value: Any = None
    verdict: str | None = None
    mistake: str | None = None
    certain: bool = False  # no other typical mistake gives the same answer
    at: float = 0.0

    @property
    def result(self) -> Result | None:
        """What it would show of a skill, if nothing came before it."""
        if self.event in (Event.HINT, Event.REVEAL, Event.SPLIT):
            return Result.HELPED
        if self.event == Event.SKIP:
            return Result.SKIPPED
        return Result(self.verdict) if self.verdict in ("right", "carried", "wrong") else None


@dataclass
class Record:
    """What the attempts on one question add up to."""

    last: Attempt | None = None  # the latest answer, readable or not
    marked: Attempt | None = None  # the latest that could be read
    tries: int = 0
    hints: int = 0
    earned: bool = False
    first_try: bool = False
    unaided: bool = False  # earned before any hint, steps or solution
    revealed: bool = False
    skipped: bool = False
    is_split: bool = False
    steps: tuple[str, ...] = ()
    written: str = ""  # an explanation
    is_spent: bool = False  # its tries are used up. Unlike a closed one, its answer stays hidden

    @property
    def verdict(self) -> str | None:
        return self.marked.verdict if self.marked else None

    @property
    def is_closed(self) -> bool:
        """Nothing is left to type."""
        return self.revealed or self.verdict in ("right", "judged")

    @property
    def takes_answers(self) -> bool:
        return not (self.is_closed or self.is_spent)

    @property
    def is_settled(self) -> bool:
        return not self.takes_answers or self.verdict == "carried"

    @property
    def is_passed(self) -> bool:
        """The lesson may go on beyond it."""
        return self.is_settled or self.skipped or self.earned

    def add(self, attempt: Attempt) -> None:
        match attempt.event:
            case Event.ANSWER:
                self.last = attempt
                self.marked = self.marked if attempt.verdict == "unreadable" else attempt
                if attempt.verdict == "written":
                    self.written = attempt.typed
                self.tries += attempt.verdict == "wrong"
                if attempt.verdict in ("right", "carried") and not self.earned:
                    self.earned, self.first_try = True, not (self.tries or self.revealed)
                    self.unaided = not (self.hints or self.revealed or self.is_split)
            case Event.HINT:
                self.hints += 1
            case Event.REVEAL:
                self.revealed = True
            case Event.SKIP:
                self.skipped = True
            case Event.SPLIT:
                self.is_split, self.steps = True, tuple(attempt.value or ())


def since_restart(attempts: list[Attempt]) -> list[Attempt]:
    starts = [k + 1 for k, attempt in enumerate(attempts) if attempt.event == Event.RESTART]
    return attempts[starts[-1] if starts else 0 :]


def _options(fingerprint: str) -> dict[str, bool]:
    """Whether each option was right, from a choice's fingerprint such as `|+3fa0|-91bc`."""
    return {option[1:]: option[0] == "+" for option in fingerprint.split("|")[1:]}


def _has_same_answer(before: dict[str, bool], now: dict[str, bool]) -> bool:
    """Whether options were only reworded, reordered, or added and removed as wrong ones."""
    has_moved = any(before[option] != now[option] for option in before.keys() & now.keys())
    return not has_moved and sum(before.values()) == sum(now.values())


def asks_the_same(before: str, now: str) -> bool:
    """Whether two fingerprints of one question have the same right answer."""
    if before != now and "|" in before and "|" in now:
        return _has_same_answer(_options(before), _options(now))
    return before == now


class Records(dict[tuple[str, str, str], Record]):
    """Each question's record, by id, fingerprint and step: other numbers make another question."""

    def __init__(self, attempts: Iterable[Attempt] = ()) -> None:
        self._on_choices: dict[str, list[Attempt]] = {}
        for attempt in attempts:
            self.add(attempt)

    def add(self, attempt: Attempt) -> None:
        key = (attempt.question, attempt.fingerprint, attempt.step)
        if key not in self:
            self[key] = Record()
        self[key].add(attempt)
        if "|" in attempt.fingerprint:
            self._on_choices.setdefault(attempt.question, []).append(attempt)

    def of(self, question: str, fingerprint: str, step: str = "") -> Record:
        """The question's record. A choice keeps it through edits that leave its answer alone."""
        if "|" not in fingerprint:  # it has no options
            return self.get((question, fingerprint, step)) or Record()
        record = Record()
        for attempt in self._on_choices.get(question, ()):
            if asks_the_same(attempt.fingerprint, fingerprint):
                record.add(attempt)
        return record
