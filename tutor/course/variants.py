"""Numbered variants of an exercise: fresh numbers that are never degenerate."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from tutor.answers import PROBABILITY
from tutor.course.lesson import Exercise, Lesson
from tutor.course.lets import Range
from tutor.course.problem_spec import ProblemSpec, named_in
from tutor.course.prose import Prose
from tutor.course.variant import Parameters
from tutor.engine import Problem
from tutor.errors import Place, TutorError
from tutor.marking import passing_mistakes
from tutor.text.notation import number

MAX_TRIES = 200
_PROBES = 12
_NEAR_TIE = 0.05
_TINY = 1e-4

# What can be wrong with a draw, besides a typical mistake's id.
INVALID, REQUIRE, TIE, EXTREME = "invalid", "require", "tie", "extreme"


class Flaw(NamedTuple):
    """Why a draw of an exercise's numbers is unsound."""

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

    def __init__(self, lesson: Lesson, specs: tuple[ProblemSpec, ...]) -> None:
        self.lesson = lesson
        self.specs = specs
        self.exercises = [e for e in lesson.exercises if e.spec in specs]
        self.ranges: dict[tuple[str, str], Range] = {
            (let.range.owner, name): let.range
            for spec in specs
            for name, let in spec.lets.items()
            if let.range
        }
        self._verdicts: dict[tuple[float, ...], bool] = {}  # short ranges repeat their draws

    def candidate(self, number: int, attempt: int) -> Parameters:
        """Uniform, and from a hash: no library's generator can change a stored variant."""

        def pick(name: tuple[str, str], size: int) -> int:
            seed = f"{number}/{attempt}/{name[0]}/{name[1]}".encode()
            return int.from_bytes(hashlib.blake2b(seed, digest_size=16).digest()) % size

        return Parameters(
            {name: span.at(pick(name, span.size)) for name, span in self.ranges.items()}
        )

    def flaws(self, parameters: Parameters, *, only_faults: bool = False) -> Iterator[Flaw]:
        """What is wrong with a draw; or only why it has no answers, which is far less work."""
        try:
            for spec in self.specs:
                variant = parameters.of(spec)
                if not variant.meets_requirements():
                    yield Flaw(REQUIRE, spec.keys["require"].place)
                    return
                variant.check()
                if message := misread(variant.problem):
                    raise spec.node.error(message)
            for exercise in self.exercises:
                yield from _flaws_of(exercise, parameters, only_faults)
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

    def is_sound(self, parameters: Parameters) -> bool:
        if (values := tuple(parameters.values.values())) not in self._verdicts:
            self._verdicts[values] = all(
                flaw.kind not in (INVALID, REQUIRE) and flaw in self.usual
                for flaw in self.flaws(parameters)
            )
        return self._verdicts[values]

    def variant(self, number: int) -> Parameters:
        """Variant 0 is the lesson's own; so is any other for which no sound draw turns up."""
        if self.lesson.original and (original := self.specs[0].original):
            values = family_of(self.lesson.original, original).variant(number).values
            return Parameters(values) if values else self.lesson.parameters
        if number and self.ranges:
            for attempt in range(MAX_TRIES):
                if self.is_sound(parameters := self.candidate(number, attempt)):
                    return parameters
        return self.lesson.parameters


def _flaws_of(exercise: Exercise, parameters: Parameters, only_faults: bool) -> Iterator[Flaw]:
    for blank in exercise.blanks:
        blank.check(parameters)
        if only_faults or blank.figure:  # adding a set-up or a tree must change no variant
            continue
        posed = blank.as_drawn(parameters)
        posed = posed._replace(work=cache(posed.work))  # each test below starts from its result
        worked = posed.worked
        if worked.margin is not None and worked.margin < _NEAR_TIE:
            yield Flaw(TIE, blank.place, worked.key)
        if worked.kind is PROBABILITY and not _TINY < worked.number < 1 - _TINY:
            yield Flaw(EXTREME, blank.place, worked.key)
        for mistake in sorted(passing_mistakes(posed)):
            yield Flaw(mistake, blank.place, worked.key)
    for block in (*exercise.story, *(prose for blank in exercise.blanks for prose in blank.proses)):
        if isinstance(block, Prose):
            block.work_out(parameters)


def _takes_from(spec: ProblemSpec) -> list[ProblemSpec]:
    return named_in(str(spec.node.plain()), spec.earlier)


def _links(spec: ProblemSpec) -> list[ProblemSpec]:
    return [link for link in (spec.parent, *_takes_from(spec)) if link]


def _reach(
    spec: ProblemSpec, links: Callable[[ProblemSpec], list[ProblemSpec]]
) -> list[ProblemSpec]:
    """`spec`, and all that its links lead to."""
    found, seen = [spec], {spec}
    for each in found:
        found += (new := [link for link in dict.fromkeys(links(each)) if link not in seen])
        seen.update(new)
    return found


def builds_on(spec: ProblemSpec) -> list[ProblemSpec]:
    """The problems that it starts from or takes results from, however far back, in order."""
    return sorted(_reach(spec, _links)[1:], key=lambda earlier: len(earlier.earlier))


def varies(spec: ProblemSpec) -> bool:
    lets = (let for each in _reach(spec, _takes_from) for let in each.lets.values())
    return any(let.range and let.range.size > 1 for let in lets)


@lru_cache(maxsize=256)
def families(lesson: Lesson) -> list[Family]:
    neighbours = {spec: _links(spec) for spec in lesson.specs}
    for spec in lesson.specs:
        for link in list(neighbours[spec]):
            neighbours[link].append(spec)
    found, placed = [], set[ProblemSpec]()
    for spec in lesson.specs:
        if spec not in placed:
            placed |= (members := set(_reach(spec, neighbours.__getitem__)))
            found.append(Family(lesson, tuple(s for s in lesson.specs if s in members)))
    return found


def family_of(lesson: Lesson, spec: ProblemSpec) -> Family:
    return next(family for family in families(lesson) if spec in family.specs)


def lesson_variant(lesson: Lesson, number: int) -> Parameters:
    """Variant `number` of every exercise in the lesson."""
    drawn = [family.variant(number).values for family in families(lesson) if family.exercises]
    return Parameters({name: value for values in drawn for name, value in values.items()})
