"""Numbered variants of an exercise: fresh numbers that are never degenerate."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from tutor.course.lesson import Exercise, Lesson
from tutor.course.lets import Range
from tutor.course.prose import Prose
from tutor.course.source import Source, named_in
from tutor.course.variant import Draw
from tutor.engine import Problem
from tutor.errors import Place, TutorError
from tutor.marking import passing_mistakes
from tutor.notation import number
from tutor.quantities import Scale

MAX_TRIES = 200
_PROBES = 12
_NEAR_TIE = 0.05
_TINY = 1e-4

# What can be wrong with a draw, besides a typical mistake's id.
INVALID, REQUIRE, TIE, EXTREME = "invalid", "require", "tie", "extreme"


class Flaw(NamedTuple):
    kind: str
    place: Place | None
    detail: str = ""  # the blank's symbol, or the error's message


def misread(problem: Problem) -> str | None:
    """Whether likelihoods "as read off the curve" disagree with the curve, and how."""
    if problem.given_likelihoods is None or not problem.densities or problem.x is None:
        return None
    true = problem.replace(likelihoods=None).likelihoods.tolist()
    for name, read, height in zip(problem.classes, problem.likelihoods.tolist(), true, strict=True):
        if abs(read - height) > 0.05 * height:
            return (
                f"Class '{name}' has the likelihood {number(read)}, but its density is "
                f"{number(height)} at x. Make them agree, or leave the likelihood out."
            )
    return None


class Family:
    """Problems that build on one another, and so are drawn together."""

    def __init__(self, lesson: Lesson, sources: tuple[Source, ...]) -> None:
        self.lesson = lesson
        self.sources = sources
        self.exercises = [e for e in lesson.exercises if e.source in sources]
        self.ranges: dict[tuple[str, str], Range] = {
            (let.range.owner, name): let.range
            for source in sources
            for name, let in source.lets.items()
            if let.range
        }
        self._verdicts: dict[tuple[float, ...], bool] = {}  # short ranges repeat their draws

    def candidate(self, number: int, attempt: int) -> Draw:
        """Uniform, and from a hash: no library's generator can change a stored variant."""

        def pick(name: tuple[str, str], size: int) -> int:
            seed = f"{number}/{attempt}/{name[0]}/{name[1]}".encode()
            return int.from_bytes(hashlib.blake2b(seed, digest_size=16).digest()) % size

        return Draw({name: span.at(pick(name, span.size)) for name, span in self.ranges.items()})

    def flaws(self, draw: Draw) -> Iterator[Flaw]:
        try:
            for source in self.sources:
                variant = draw.of(source)
                if not variant.meets_requirements():
                    yield Flaw(REQUIRE, source.keys["require"].place)
                    return
                variant.check()
                if message := misread(variant.problem):
                    raise source.node.error(message)
            for exercise in self.exercises:
                yield from _flaws_of(exercise, draw)
        except TutorError as error:
            yield Flaw(INVALID, error.place, error.message)

    @cached_property
    def usual(self) -> frozenset[Flaw]:
        """The flaws of most valid draws. They are the exercise's own, past redrawing."""
        counts: Counter[Flaw] = Counter()
        valid = 0
        for attempt in range(MAX_TRIES):
            flaws = set(self.flaws(self.candidate(0, attempt)))
            if not any(flaw.kind in (INVALID, REQUIRE) for flaw in flaws):
                counts.update(flaws)
                valid += 1
                # Stop once every count is three standard deviations from a half.
                if valid >= _PROBES and all(
                    (2 * count - valid) ** 2 >= 9 * valid for count in counts.values()
                ):
                    break
        return frozenset(flaw for flaw, count in counts.items() if 2 * count > valid)

    def is_sound(self, draw: Draw) -> bool:
        if (values := tuple(draw.values.values())) not in self._verdicts:
            self._verdicts[values] = all(
                flaw.kind not in (INVALID, REQUIRE) and flaw in self.usual
                for flaw in self.flaws(draw)
            )
        return self._verdicts[values]

    def variant(self, number: int) -> Draw:
        """Variant 0 is the lesson's own; so is any other for which no sound draw turns up."""
        if number and self.ranges:
            for attempt in range(MAX_TRIES):
                if self.is_sound(draw := self.candidate(number, attempt)):
                    return draw
        return self.lesson.draw


def _flaws_of(exercise: Exercise, draw: Draw) -> Iterator[Flaw]:
    for blank in exercise.blanks:
        blank.check(draw)
        question = blank.question(draw)
        worked = question.worked
        if worked.margin is not None and worked.margin < _NEAR_TIE:
            yield Flaw(TIE, blank.place, worked.key)
        if worked.scale is Scale.PROBABILITY and not _TINY < worked.number < 1 - _TINY:
            yield Flaw(EXTREME, blank.place, worked.key)
        for mistake in sorted(passing_mistakes(question)):
            yield Flaw(mistake, blank.place, worked.key)
    for block in (*exercise.story, *(prose for blank in exercise.blanks for prose in blank.proses)):
        if isinstance(block, Prose):
            for expression in block.placeholders:
                block.value(expression, draw)


def _takes_from(source: Source) -> list[Source]:
    return named_in(str(source.node.plain()), source.earlier)


def _links(source: Source) -> list[Source]:
    return [link for link in (source.parent, *_takes_from(source)) if link]


def _reach(source: Source, links: Callable[[Source], list[Source]]) -> list[Source]:
    """`source`, and all that its links lead to."""
    found, seen = [source], {source}
    for each in found:
        found += (new := [link for link in dict.fromkeys(links(each)) if link not in seen])
        seen.update(new)
    return found


def builds_on(source: Source) -> list[Source]:
    """The problems that it starts from or takes results from, however far back, in order."""
    return sorted(_reach(source, _links)[1:], key=lambda earlier: len(earlier.earlier))


def varies(source: Source) -> bool:
    lets = (let for each in _reach(source, _takes_from) for let in each.lets.values())
    return any(let.range and let.range.size > 1 for let in lets)


@lru_cache(maxsize=256)
def families(lesson: Lesson) -> list[Family]:
    neighbours = {source: _links(source) for source in lesson.sources}
    for source in lesson.sources:
        for link in list(neighbours[source]):
            neighbours[link].append(source)
    found, placed = [], set[Source]()
    for source in lesson.sources:
        if source not in placed:
            placed |= (members := set(_reach(source, neighbours.__getitem__)))
            found.append(Family(lesson, tuple(s for s in lesson.sources if s in members)))
    return found


def family_of(lesson: Lesson, source: Source) -> Family:
    return next(family for family in families(lesson) if source in family.sources)


def lesson_variant(lesson: Lesson, number: int) -> Draw:
    """Variant `number` of every exercise in the lesson."""
    drawn = [family.variant(number).values for family in families(lesson) if family.exercises]
    return Draw({name: value for values in drawn for name, value in values.items()})
