"""Find the likelihood-ratio test that meets a condition on its two error rates.

Lowering the threshold enlarges the region of the class on top of the ratio. False alarms then
rise and misses fall, so a condition that weighs one against the other is met at one place.
Everything here takes the two densities with the class on top first, and calls that action 0.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.engine.bayes import TIE
from tutor.engine.boundaries import best_partition
from tutor.engine.density import Array, Continuous, Indices
from tutor.engine.partition import Partition
from tutor.engine.performance import confusion_by_area
from tutor.engine.quadratic_forms import QuadraticForm
from tutor.engine.roots import root_between
from tutor.errors import NotApplicable
from tutor.text.messages import _

_LOG_THRESHOLDS = (1, 4, 16, 64, 256, 1400)  # Half of the last still has an exponential.
_ACCURACY = 1e-7


class Balance(NamedTuple):
    """The condition `per_false_alarm` × P(false alarm) = `per_miss` × P(miss) + `allowance`."""

    per_false_alarm: float
    per_miss: float
    allowance: float

    def excess(self, false_alarms: Any, misses: Any) -> Any:
        """By how much the left side is the greater, as a share of the size of both."""
        left, right = self.per_false_alarm * false_alarms, self.per_miss * misses
        size = left + right + abs(self.allowance)
        return (left - right - self.allowance) / np.maximum(size, math.ulp(0))


class CurveTest(NamedTuple):
    """A test along one real feature."""

    log_threshold: float
    partition: Partition
    # If a boundary cuts a stretch where the ratio equals the threshold: with none of it, and all.
    extremes: tuple[Partition, ...] = ()


@lru_cache(maxsize=32)  # A problem is copied for each new x or prior, which move no such test.
def balanced_test(curves: tuple[Continuous, Continuous], balance: Balance) -> CurveTest:
    """The test that meets the condition, or else the end of the ROC curve that is nearest."""

    @cache  # The root finder comes back to the ends of its bracket.
    def excess(partition: Partition) -> float:
        confusion = confusion_by_area(curves, partition, 2)
        return float(balance.excess(confusion[0, 1], confusion[1, 0]))

    def excess_at(log_threshold: float) -> float:
        return excess(_above(curves, log_threshold))

    if excess(widest := _above(curves, -math.inf)) < 0:
        return CurveTest(-math.inf, widest)
    if excess(narrowest := _above(curves, math.inf, with_ties=True)) >= 0:
        any_will_do = narrowest == widest and not excess(widest)  # The curves do not overlap.
        return CurveTest(0.0 if any_will_do else math.inf, narrowest)
    if not excess(widest):
        return CurveTest(-math.inf, widest)
    root = _root(excess_at, *_bracket(excess_at), 1e-14)
    if abs(excess(partition := _above(curves, root))) <= _ACCURACY:
        return CurveTest(root, partition)
    # The rates jump here, at the lower edge of what counts as a tie with a level ratio.
    level = root + TIE
    extremes = _above(curves, level), _above(curves, level, with_ties=True)
    if excess(extremes[0]) > _ACCURACY or excess(extremes[1]) < -_ACCURACY:
        # In a tail that the classes share, the ratio only nears the level, so no corner ends it.
        extremes = _above(curves, level + 4 * TIE), _above(curves, level - 4 * TIE)
    return CurveTest(level, _cut_level(curves, *extremes, excess), extremes)


@lru_cache(maxsize=32)
def balanced_level(forms: tuple[QuadraticForm, QuadraticForm], balance: Balance) -> CurveTest:
    """The test that meets the condition, along a log ratio with these distributions."""

    @cache
    def excess_at(level: float) -> float:
        return float(balance.excess(forms[1].sides(level)[1], forms[0].sides(level)[0]))

    if excess_at(math.inf) >= 0:
        return CurveTest(math.inf, Partition((), (1,)))
    if excess_at(-math.inf) <= 0:
        return CurveTest(-math.inf, Partition((), (0,)))
    root = _root(excess_at, *_bracket(excess_at), 1e-13)
    if abs(excess_at(root)) > 10 * _ACCURACY:
        raise _not_found()
    return CurveTest(root, Partition((root,), (1, 0)))


def shares_at_level(curves: tuple[Continuous, ...], test: CurveTest) -> Array:
    """Each class's share above the threshold, and at it. Shape (2, classes)."""
    above, up_to = (confusion_by_area(curves, each, 2)[0] for each in test.extremes)
    return np.array([above, up_to - above])


@lru_cache(maxsize=64)  # Every rule's search begins at the same few thresholds.
def _above(
    curves: tuple[Continuous, ...], log_threshold: float, with_ties: bool = False
) -> Partition:
    """Action 0 where the ratio is above the threshold, and 1 elsewhere."""
    if math.isinf(log_threshold):
        miss, false_alarm = float(log_threshold < 0), float(log_threshold > 0)
    else:
        miss, false_alarm = math.exp(-log_threshold / 2), math.exp(log_threshold / 2)
    loss = np.array([[0, false_alarm], [miss, 0]])
    if with_ties:  # A tie goes to the first row.
        return best_partition(curves, np.ones(2), loss)
    return best_partition(curves, np.ones(2), loss[::-1]).renumbered((1, 0))


def _bracket(falling: Callable[[float], float]) -> tuple[float, float]:
    if not (start := falling(0)):
        return 0, 0
    side = math.copysign(1, start)
    for near, far in pairwise((0, *_LOG_THRESHOLDS)):
        if side * falling(side * far) <= 0:
            return side * near, side * far
    raise _not_found()


def _root(function: Callable[[float], float], one: float, other: float, within: float) -> float:
    if one == other:
        return one
    try:
        return root_between(function, one, other, within)
    except ValueError:
        raise _not_found() from None


def _not_found() -> NotApplicable:
    return NotApplicable(
        _(
            "The search for this rule's threshold does not converge. Bring the classes "
            "closer together, or ask for a less extreme rate."
        )
    )


def _cut_level(
    curves: tuple[Continuous, ...],
    least: Partition,
    most: Partition,
    excess: Callable[[Partition], float],
) -> Partition:
    """Take as much of a level stretch as meets the condition, from the side of the top class."""
    left, right = (most, least) if curves[0].centre < curves[1].centre else (least, most)
    centre, spread = curves[1].centre, curves[1].spread

    def cut_at(place: float) -> Partition:  # A place of ±30 is 10¹² spreads out.
        return left.spliced(centre + spread * math.sinh(place), right)

    for whole in (left, right):
        if abs(excess(whole)) <= _ACCURACY:
            return whole
    partition = cut_at(_root(lambda place: excess(cut_at(place)), -30, 30, 1e-15))
    if abs(excess(partition)) > _ACCURACY:
        raise _not_found()
    return partition


def log_ratios(logs: Array) -> Array:
    """ln of the ratio in each row of two log-likelihoods: −∞ where neither class occurs."""
    with np.errstate(invalid="ignore"):
        ratios: Array = logs[..., 0] - logs[..., 1]
    return np.where(np.isnan(ratios), -np.inf, ratios)


class Ranking(NamedTuple):
    """Outcomes by falling ratio. Test k takes the first k, so there is one more test than them."""

    order: Indices
    log_ratios: Array  # The same for all the outcomes of one level.
    false_alarms: Array  # Of each test.
    misses: Array


def ranked(logs: Array, precedence: NDArray[Any] | None = None) -> Ranking:
    """Rank the rows of log-probabilities. At a tie, the lower `precedence` comes first."""
    ratios = log_ratios(logs)
    order = np.argsort(-ratios, kind="stable")
    with np.errstate(invalid="ignore"):  # ∞ − ∞ is no step down.
        is_new = np.append(True, np.diff(ratios[order]) < -TIE)
    levels = np.cumsum(is_new) - 1
    ratios = ratios[order][is_new][levels]
    order = order[np.lexsort((order if precedence is None else precedence[order], levels))]
    top, bottom = np.exp(logs[order]).T
    # Each rate is summed from its small end, and so keeps its digits there.
    false_alarms = np.append(0, np.cumsum(bottom))
    misses = np.append(np.cumsum(top[::-1])[::-1], 0)
    return Ranking(order, ratios, false_alarms / false_alarms[-1], misses / misses[0])
