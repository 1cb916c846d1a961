"""Densities and errors of a discrete x, as a group of bars at each outcome."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.engine import count_partition
from tutor.plots.arrays import Floats, Mask
from tutor.plots.axis import Axis, spanning
from tutor.plots.curves import (
    errors_name,
    heights_at_x,
    likelihoods_at,
    readings_sentence,
    rule_sentence,
)
from tutor.plots.figures import Drawing, Mark, OutcomeChart, Series, wordings
from tutor.plots.scene import Scene, caption_of
from tutor.plots.strip import describe_rule, rule_strip
from tutor.plots.words import shorten
from tutor.text.messages import _, ngettext
from tutor.text.notation import number
from tutor.text.wording import listed, listed_clauses

_UNSEEN = 0.005  # A count is left off the ends if no class gives it this share of its own peak.


class Outcomes(NamedTuple):
    """The outcomes on show. Counts stand at their own value, and names at 0, 1, 2..."""

    values: Any
    places: Floats
    axis: Axis
    observed: float | None
    as_bars: bool
    left_out: int = 0


def _outcomes(scene: Scene) -> Outcomes:
    """The outcomes to show, and their axis."""
    problem = scene.problem
    room = max(scene.columns // (len(problem.classes) + 1), 1)
    if not problem.is_count:
        return _named_outcomes(scene, room)
    usual = problem.usual_counts
    every, logs = problem.listed()
    masses = np.exp(logs[every.searchsorted(usual)])
    seen = usual[(masses >= _UNSEEN * masses.max(axis=0)).any(axis=1)]
    observed = None if problem.x is None else float(problem.x)
    ends = [seen[0], seen[-1], *([] if observed is None else [observed])]
    low, high = float(min(ends)), float(max(ends))
    spaced = np.linspace(low, high, int(min(high - low + 1, 4 * scene.width))).round()
    counts = np.union1d(spaced, usual[masses.argmax(axis=0)])  # No class's peak is stepped over.
    as_bars, columns = len(counts) <= room, scene.columns
    # A whole number of columns to each count spaces the bars evenly.
    length = columns / (columns // len(counts)) if as_bars else high - low + 1
    axis = Axis(low - 0.5, low - 0.5 + length, scene.x, least_step=1)
    return Outcomes(counts, counts, axis, observed, as_bars)


def _named_outcomes(scene: Scene, room: int) -> Outcomes:
    """As many named outcomes as fit, the observed one among them."""
    names, x = [str(name) for name in scene.problem.outcomes], scene.problem.x
    if isinstance(x, str) and x not in names:
        names.append(x)
    first = max(names.index(x) + 1 - room, 0) if isinstance(x, str) else 0
    kept = names[first : first + room]
    slot = max(scene.columns // len(kept) - 1, 1)
    ticks = tuple((float(k), shorten(name, slot, scene.look)) for k, name in enumerate(kept))
    observed = float(kept.index(x)) if isinstance(x, str) else None
    axis = Axis(-0.5, len(kept) - 0.5, scene.x, ticks)
    return Outcomes(
        kept, np.arange(len(kept), dtype=float), axis, observed, True, len(names) - len(kept)
    )


def _observation(scene: Scene) -> str:
    x = scene.problem.x
    return f"{scene.x} = {x if isinstance(x, str) else number(float(x or 0))}"


def _chart(
    scene: Scene, outcomes: Outcomes, heights: Floats, missed: Mask, formula: str
) -> OutcomeChart:
    """The heights (n, c), with a row to spare above the tallest bar for its symbol."""
    y = spanning(0, heights.max() * (1 + 1 / max(scene.height - 5, 2)))
    series = []
    for i, ys in enumerate(heights.T):
        omega = scene.omega(i)
        labels = wordings(formula.format(omega=omega, x=scene.x), scene.class_name(i), omega)
        series.append(Series(ys, labels, missed[:, i], errors_name(scene, i)))
    chart = OutcomeChart(outcomes.axis, y, outcomes.places, series, outcomes.as_bars)
    if outcomes.observed is not None:
        chart = chart._replace(observation=Mark(outcomes.observed, _observation(scene)))
    if count := outcomes.left_out:
        words = ngettext("{count} outcome not shown", "{count} outcomes not shown", count)
        chart = chart._replace(left_out=words.format(count=count))
    return chart


def densities(scene: Scene) -> Drawing:
    """Each class's probability of each outcome."""
    problem, outcomes = scene.problem, _outcomes(scene)
    heights = likelihoods_at(problem, outcomes.values)
    readings = {
        i: f"P({scene.x}|{scene.omega(i)}) = {number(value)}"
        for i, value in heights_at_x(scene).items()
    }
    chart = _chart(scene, outcomes, heights, np.zeros(heights.shape, bool), "P({x}|{omega})")
    series = [each._replace(reading=readings.get(i, "")) for i, each in enumerate(chart.series)]
    subject = _("The probability of each value of {x} for {classes}.").format(
        x=scene.x, classes=listed(problem.classes)
    )
    caption = caption_of(subject, readings_sentence(_observation(scene), list(readings.values())))
    return Drawing(chart._replace(series=series, has_upright=not chart.as_bars), caption)


def errors(scene: Scene) -> Drawing:
    """The joint probabilities, with those that the rule gets wrong hatched."""
    plain = _("The joint probability of each class and each value of {x}.")
    hatched = _(
        "The joint probability of each class and each value of {x}, with the errors hatched."
    )
    return _areas(scene, scene.problem.priors, "P({omega})P({x}|{omega})", plain, hatched)


def rates(scene: Scene) -> Drawing:
    """Each class's probabilities, with the rule's false alarms and misses hatched."""
    plain = _("Each class's probability of each value of {x}.")
    hatched = _(
        "Each class's probability of each value of {x}, with the false alarms and the misses "
        "hatched."
    )
    return _areas(scene, np.ones(2), "P({x}|{omega})", plain, hatched)


def _areas(scene: Scene, weights: Floats, formula: str, plain: str, hatched: str) -> Drawing:
    """Each class's probabilities times its weight. The caption is `hatched` if the errors are."""
    problem, outcomes = scene.problem, _outcomes(scene)
    heights = likelihoods_at(problem, outcomes.values) * weights
    missed, strip = np.zeros(heights.shape, bool), None
    caption = plain.format(x=scene.x)
    possible = heights.any(axis=1)
    if possible.any() and not scene.hides_of_rule("decision", "boundaries", "regions"):
        decided = scene.rule.decide(np.asarray(outcomes.values)[possible])
        classes = np.arange(len(problem.classes))
        missed[possible] = scene.is_error(decided[:, None], classes)
        if problem.is_count:
            partition = count_partition(scene.rule, outcomes.values)
            boundaries, regions = partition.boundaries, partition.regions
            strip = rule_strip(scene, outcomes.axis, boundaries, regions, partial(number, scale=1))
            choices = describe_rule(scene, strip.values, regions)
        else:
            changes = np.flatnonzero(np.diff(decided)) + 1
            boundaries = (outcomes.places[possible][changes] - 0.5).tolist()
            regions = decided[[0, *changes]].tolist()
            strip = rule_strip(scene, outcomes.axis, boundaries, regions, lambda _place: "")
            pairs = zip(decided, np.asarray(outcomes.values)[possible], strict=True)
            choices = listed_clauses(
                _("{choice} at {outcome}").format(choice=scene.decision_name(a), outcome=value)
                for a, value in pairs
            )
        caption = caption_of(hatched.format(x=scene.x), rule_sentence(choices))
    return Drawing(_chart(scene, outcomes, heights, missed, formula)._replace(strip=strip), caption)
