"""What a learner's answers say of one skill: how well it is known, and what is left to show."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from tutor.learning.skills import is_minor
from tutor.learning.syllabus import Candidate, Demands
from tutor.progress.attempts import Result
from tutor.progress.outcomes import Outcome
from tutor.text.messages import pgettext

RECENT = 10  # questions on a skill that the report shows
STORIES = 3  # to get right
_IN_A_ROW = 2
_RECURS = 2
_WEIGHED = 5  # the latest questions, by which a skill is weak


class Level(StrEnum):
    """How well a skill is known."""

    NEW = "not tried"
    WEAK = "weak"
    LEARNING = "learning"
    MASTERED = "mastered"

    @property
    def label(self) -> str:
        labels = {
            Level.NEW: pgettext("skill", "not tried"),
            Level.WEAK: pgettext("skill", "weak"),
            Level.LEARNING: pgettext("skill", "learning"),
            Level.MASTERED: pgettext("skill", "mastered"),
        }
        return labels[self]


class Answer(NamedTuple):
    """An outcome, with what it is evidence of."""

    outcome: Outcome
    candidate: Candidate | None  # None for a step, and for a question that is no longer asked
    ruled_out: Sequence[str]  # if it was right


class Work:
    """The answers on one skill to one exercise, in one sitting."""

    def __init__(self, answers: list[Answer]) -> None:
        self.answers = answers
        self.candidate: Candidate | None = None
        self.is_passed = True
        self.ruled_out: set[str] = set()
        for answer in answers:
            self.candidate = self.candidate or answer.candidate
            if answer.outcome.result != Result.RIGHT:
                self.is_passed = False
            elif self.is_passed:  # What is said of a miss helps with the questions after it.
                self.ruled_out.update(answer.ruled_out)
        if self.ruled_out:
            self.ruled_out.difference_update(answer.outcome.mistake for answer in answers)


class OpenMistake(NamedTuple):
    """A mistake that was made, and has not yet been retested where it would show."""

    mistake: str
    made: tuple[Answer, ...]
    retests: int = 0  # passed since it was last made

    @property
    def times(self) -> int:
        """How often it was surely made: a number that several explain is counted against none."""
        return sum(answer.outcome.certain for answer in self.made)

    @property
    def recurs(self) -> bool:
        return self.times >= _RECURS


def _weight(outcome: Outcome) -> float:
    """A question that was only put off says less than one that was missed, and so does a step."""
    is_step = bool(outcome.step) or is_minor(outcome.skill)
    if outcome.result == Result.SKIPPED:
        return 0 if is_step else 0.5
    return 0.5 if is_step else 1


class Skill:
    """One skill, and how its questions have gone. `answers` has the oldest first."""

    def __init__(self, demands: Demands, answers: list[Answer], due: float | None) -> None:
        self.demands, self.answers, self.due = demands, answers, due
        self.name, self.title = demands.name, demands.title
        self.recent = [answer.outcome for answer in answers[-RECENT:]]
        self._weighed = [answer for answer in answers if _weight(answer.outcome)]

    def is_due(self, now: float) -> bool:
        return self.due is not None and self.due <= now

    @cached_property
    def _works(self) -> list[Work]:
        """In the order of their last answers. Steps that the tutor set out pass nothing."""
        grouped: dict[tuple[str, ...], list[Answer]] = {}
        for answer in self._weighed:
            outcome = answer.outcome
            key = outcome.lesson, outcome.sitting, outcome.question.partition("/")[0]
            grouped[key] = [*grouped.pop(key, ()), answer]
        return [
            work for work in map(Work, grouped.values()) if work.candidate or not work.is_passed
        ]

    @cached_property
    def _passes(self) -> list[tuple[Candidate, Work]]:
        return [(each, w) for w in self._works if (each := w.candidate) and w.is_passed]

    @property
    def missed(self) -> float:
        """How much of the last few questions was missed, each by its weight."""
        last = (answer.outcome for answer in self._weighed[-_WEIGHED:])
        return sum(_weight(outcome) for outcome in last if outcome.result != Result.RIGHT)

    @property
    def share_right(self) -> float:
        asked = sum(_weight(answer.outcome) for answer in self._weighed[-_WEIGHED:])
        return 1 - self.missed / asked if asked else 0

    @property
    def was_missed(self) -> bool:
        return bool(self._works) and not self._works[-1].is_passed

    @cached_property
    def stories_passed(self) -> dict[tuple[str, str], Candidate]:
        return {candidate.name: candidate for candidate, _work in self._passes}

    @cached_property
    def hardest_left(self) -> int:
        """The stories still to get right among those that give the least aid."""
        passed = sum(each.outline.aid <= self.demands.aid for each in self.stories_passed.values())
        return max(min(STORIES, self.demands.hardest_stories) - passed, 0)

    @cached_property
    def stories_left(self) -> int:
        """The exercises still to get right: different stories if there are, or else numbers."""
        demands = self.demands
        numbers = {(each.name, w.answers[0].outcome.numbers or "") for each, w in self._passes}
        possible = STORIES if demands.varies else min(STORIES, demands.stories)
        in_a_row = self._works[-min(_IN_A_ROW, possible) :]
        since_miss = (k + 1 for k, work in enumerate(in_a_row) if not work.is_passed)
        return max(
            self.hardest_left,
            min(STORIES, demands.stories) - len(self.stories_passed),
            possible - len(numbers),
            max(since_miss, default=0),
        )

    @cached_property
    def structures_left(self) -> list[str]:
        """The typical mistakes that no right answer has ruled out yet."""
        left = dict(self.demands.structures)
        for work in self._works:
            for mistake in work.ruled_out & left.keys():
                if work.candidate and work.candidate.outline.aid <= left[mistake]:
                    del left[mistake]
        return list(left)

    @cached_property
    def stories_missed(self) -> set[tuple[str, str]]:
        return {each.name for w in self._works if (each := w.candidate) and not w.is_passed}

    def structures_to_pass(self, candidate: Candidate) -> set[str]:
        """Those that are left, and that this exercise could pass."""
        offered = candidate.structures(self.name).intersection(self.structures_left)
        return {each for each in offered if candidate.outline.aid <= self.demands.structures[each]}

    def is_story_to_pass(self, candidate: Candidate) -> bool:
        """Whether to get this exercise right would add a story that is still wanted."""
        is_hard_enough = candidate.outline.aid <= self.demands.aid or not self.hardest_left
        is_new = candidate.name not in self.stories_passed
        return bool(self.stories_left) and is_new and is_hard_enough

    def story_to_repeat(self, open_: OpenMistake) -> Candidate | None:
        """The exercise to do again with new numbers, for a mistake in a step that none asks.

        A slip of the pen could be made anywhere, and a mistake in doubt may not have been made.
        """
        name, made = open_.mistake, open_.made[-1].candidate
        if name in self.demands.can_show or name.startswith("slip.") or not open_.times:
            return None
        return made if made and made.outline.varies and self.name in made.skills else None

    def _retests(self, work: Work, open_: OpenMistake) -> bool:
        """Whether the mistake could have shown again here, and did not."""
        if open_.mistake in work.ruled_out:
            return True
        if open_.mistake in self.demands.can_show or not work.is_passed:
            return False
        story = self.story_to_repeat(open_)
        return story is None or story is work.candidate

    @cached_property
    def open_mistakes(self) -> list[OpenMistake]:
        """The latest last. One that recurs takes two retests."""
        found: dict[str, OpenMistake] = {}
        for work in self._works:
            for answer in work.answers:
                if name := answer.outcome.mistake:
                    before = found.pop(name).made if name in found else ()
                    found[name] = OpenMistake(name, (*before, answer))
            for name, open_ in list(found.items()):
                if self._retests(work, open_):
                    found[name] = open_._replace(retests=open_.retests + 1)
                    if open_.retests or not open_.recurs:
                        del found[name]
        return list(found.values())

    @cached_property
    def level(self) -> Level:
        if not self._weighed:
            return Level.NEW
        if not (self.stories_left or self.structures_left or self.open_mistakes):
            return Level.MASTERED
        last_two = [answer.outcome.result for answer in self._weighed[-2:]]
        is_mending = last_two == [Result.RIGHT] * 2
        return Level.WEAK if self.share_right < 0.5 and not is_mending else Level.LEARNING
