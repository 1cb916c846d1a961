"""Draws each exercise many times, and says what goes wrong with its numbers."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from tutor.authoring.findings import Finding
from tutor.authoring.spelling import spelt_out
from tutor.course.variant import Parameters
from tutor.course.variants import EXTREME, INVALID, REQUIRE, TIE, Family, Flaw
from tutor.text.notation import stated

DRAWS = 200
_FIRST, _OUTERMOST = 20, 30  # the draws that must work, for the rest to be trusted
_RARELY = 0.1
_COMPARED = 10  # sound draws, to see which of the text's numbers change
_REASONS = {
    INVALID: "are invalid",
    REQUIRE: "fail require",
    TIE: "are nearly tied",
    EXTREME: "give a probability next to 0 or 1",
}


def numbers_of(parameters: Parameters) -> str:
    """The drawn numbers, as in "p = 0.3, cost = 4"."""
    return ", ".join(f"{name} = {stated(value)}" for (_, name), value in parameters.values.items())


def _is_mistake(flaw: Flaw) -> bool:
    return flaw.kind not in _REASONS


def _passing(family: Family, flaws: set[Flaw], when: str, remedy: str) -> Iterator[Finding]:
    """Warn of mistakes that are marked right: once for a line, however many blanks it opens."""
    for place in dict.fromkeys(blank.place for e in family.exercises for blank in e.blanks):
        if names := sorted({f.kind for f in flaws if f.place == place and _is_mistake(f)}):
            yield Finding(
                place,
                f"A typical mistake is marked right {when}: {', '.join(names)}. Ctrl+O in preview "
                f"explains each. {remedy}, or accept it with # check: ok.",
            )


def _outermost_first(drawn: list[Parameters]) -> list[Parameters]:
    """Those at an end of some range; then the others, by how far they are from the middle."""
    values = np.array([list(each.values.values()) for each in drawn])
    low, high = values.min(axis=0), values.max(axis=0)
    offsets = (values - (low + high) / 2) / np.where(high > low, high - low, 1)
    inwards = np.argsort(-(offsets**2).sum(axis=1), kind="stable")
    order = dict.fromkeys([*values.argmin(axis=0), *values.argmax(axis=0), *inwards])
    return [drawn[k] for k in order]


def _fault(family: Family, parameters: Parameters) -> Flaw | None:
    """Why a draw has no answers, if it has none."""
    # A copy is worked, and dropped: so many workings at once keep the garbage collector busy.
    return next(family.flaws(Parameters(parameters.values), only_faults=True), None)


def _seems_to_fail(family: Family, drawn: list[Parameters], sound: list[Parameters]) -> bool:
    """Whether some of the draws fail. Most that do are far out; a few others are looked at too."""

    def fails(draws: list[Parameters], most: int) -> bool:
        faults = (None if each in sound else _fault(family, each) for each in draws)
        allowed = (fault for fault in faults if not (fault and fault.kind == REQUIRE))
        return any(islice(allowed, most))

    return fails(drawn, _FIRST) or fails(_outermost_first(drawn), _OUTERMOST)


def _invalid(family: Family, drawn: list[Parameters]) -> Iterator[Finding]:
    """Warn of the draws that have no answers."""
    faults = ((parameters, _fault(family, parameters)) for parameters in drawn)
    failures = [(each, fault) for each, fault in faults if fault and fault.kind == INVALID]
    for place, count in Counter(flaw.place for _, flaw in failures).items():
        parameters, flaw = next(
            (parameters, flaw) for parameters, flaw in failures if flaw.place == place
        )
        yield Finding(
            place or family.specs[0].node.place,
            f"{count} of {len(drawn)} draws fail, and are drawn again. Narrow the ranges, or "
            f"add require. With {numbers_of(parameters)}: {flaw.detail}",
        )


def _rarely_sound(family: Family, drawn: list[Parameters]) -> Finding:
    sound = list(filter(family.is_sound, drawn))
    unusual = (set(family.flaws(parameters)) - family.usual for parameters in drawn)
    kinds = Counter(kind for flaws in unusual for kind in {flaw.kind for flaw in flaws})
    reasons = ", ".join(
        f"{count} {_REASONS.get(kind, f'mark the mistake {kind} right')}"
        for kind, count in sorted(kinds.items(), key=lambda pair: (-pair[1], pair[0]))[:3]
    )
    remedy = f"Move the ranges towards {numbers_of(sound[0])}." if sound else "Change the ranges."
    lets = (let for spec in family.specs for let in spec.lets.values() if let.range)
    return Finding(
        next(lets).node.place,
        f"{f'Only {len(sound)}' if sound else 'None'} of {len(drawn)} draws "
        f"{'is' if len(sound) < 2 else 'are'} sound: {reasons}. {remedy}",
        is_error=not sound,
    )


def _never_changes(family: Family, drawn: list[Parameters]) -> Iterator[Finding]:
    for blank in (blank for exercise in family.exercises for blank in exercise.blanks):
        answers = (blank.question(d).worked for d in filter(family.is_sound, drawn))
        first = next(answers)
        is_decision = first.options and isinstance(first.value, str)
        if is_decision and all(answer.value == first.value for answer in answers):
            yield Finding(
                blank.place,
                f"The decision is '{first.value}' in every variant, so it can be learnt by "
                "heart. Widen the ranges.",
            )


def _without_formula(family: Family) -> Iterator[Finding]:
    for blank in (blank for exercise in family.exercises for blank in exercise.blanks):
        if blank.names and not blank.own_help.solution:
            worked = blank.question(family.lesson.parameters).worked
            if not isinstance(worked.value, str):
                yield Finding(
                    blank.place,
                    "The tutor can mark this formula, but cannot write it out for a solution. "
                    "Give the formula itself as the answer, or add solution:.",
                )


def _over_draws(family: Family) -> Iterator[Finding]:
    """Only so many of the draws are worked out as settle each warning."""
    candidates = (family.candidate(number, 0) for number in range(1, DRAWS + 1))
    # A small range repeats itself: work each set of numbers out once.
    drawn = list({tuple(each.values.values()): each for each in candidates}.values())
    enough = math.ceil(_RARELY * len(drawn))
    sound = list(islice(filter(family.is_sound, drawn), max(enough, _COMPARED)))
    if _seems_to_fail(family, drawn, sound):
        yield from _invalid(family, drawn)
    if len(sound) < enough:
        yield _rarely_sound(family, drawn)
    remedy = "Change what hides it, such as equal priors or an sd of 1"
    yield from _passing(family, set(family.usual), "in most variants", remedy)
    if len(sound) > 1:
        yield from _never_changes(family, drawn)
    for exercise in family.exercises:
        yield from spelt_out(family.lesson, exercise, sound[:_COMPARED])


def variant_findings(family: Family) -> Iterator[Finding]:
    """What is wrong with a family of problems, with its own numbers and with drawn ones."""
    own = set(family.flaws(family.lesson.parameters))
    for flaw in own:
        if flaw.kind == INVALID:
            yield Finding(flaw.place or family.specs[0].node.place, flaw.detail, is_error=True)
    yield from _without_formula(family)
    if family.ranges and family.exercises:
        yield from _over_draws(family)
        own -= family.usual
    yield from _passing(family, own, "with the lesson's own numbers", "Change a number")
