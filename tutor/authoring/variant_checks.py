"""Draws each exercise many times, and says what goes wrong with its numbers."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from tutor.authoring.findings import Finding
from tutor.authoring.spelling import spelt_out
from tutor.course.variant import Parameters
from tutor.course.variants import EXTREME, INVALID, REQUIRE, TIE, Family, Flaw
from tutor.text.notation import stated

DRAWS = 200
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


def _invalid(family: Family, drawn: list[Parameters], sound: list[Parameters]) -> Iterator[Finding]:
    """Warn of the draws that have no answers. Those known to be `sound` need no second look."""
    # Copies are worked, and dropped: so many workings at once keep the garbage collector busy.
    copies = (Parameters(parameters.values) for parameters in drawn if parameters not in sound)
    flaws = ((copy, flaw) for copy in copies for flaw in family.flaws(copy, only_faults=True))
    failures = [(parameters, flaw) for parameters, flaw in flaws if flaw.kind == INVALID]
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
    """Every draw is worked out, but only so many are tested for soundness as settle a warning."""
    candidates = (family.candidate(number, 0) for number in range(1, DRAWS + 1))
    # A small range repeats itself: work each set of numbers out once.
    drawn = list({tuple(each.values.values()): each for each in candidates}.values())
    enough = math.ceil(_RARELY * len(drawn))
    sound = list(islice(filter(family.is_sound, drawn), max(enough, _COMPARED)))
    yield from _invalid(family, drawn, sound)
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
