"""Where a rule takes one action, and the equation of the boundary between two normal classes."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tutor.engine.base_problem import BaseProblem
from tutor.engine.bayes_rules import BayesRule
from tutor.engine.count_partition import listed_partition
from tutor.engine.density import SAME, Array
from tutor.engine.discrete import Table
from tutor.engine.normal import MultivariateNormal
from tutor.engine.partition import Partition
from tutor.engine.rules import Rule
from tutor.errors import NotApplicable

Interval = tuple[float, float]


def support(problem: BaseProblem) -> tuple[Interval, ...]:
    """The stretches of x that some class can give. A count takes in half a step on each side."""
    if problem.is_count:
        counts, logs = problem.listed()
        beyond = np.array([0, 1, counts[-1] + 1])
        highest = np.append(logs.max(axis=1), problem.log_likelihoods_at(beyond).max(axis=1))
        occur = np.append(counts, beyond)[highest > -math.inf]
        last = math.inf if occur.max() > counts[-1] else float(occur.max())
        return ((float(occur.min()) - 0.5, last + 0.5),)
    if not (corners := sorted({corner for curve in problem.curves for corner in curve.corners})):
        return ((-math.inf, math.inf),)
    around = [corners[0] - problem.spread, *corners, corners[-1] + problem.spread]
    logs = problem.log_likelihoods_at([(low + high) / 2 for low, high in pairwise(around)])
    pieces = zip(pairwise([-math.inf, *corners, math.inf]), logs.max(axis=1), strict=True)
    found: list[Interval] = []
    for (low, high), log in pieces:
        if log > -math.inf:
            found.append((found.pop()[0] if found and found[-1][1] == low else low, high))
    return tuple(found)


def intervals_of(partition: Partition, action: int, within: tuple[Interval, ...]) -> list[Interval]:
    """Where a partition takes an action, within some stretches."""
    pairs = zip(partition.intervals, partition.regions, strict=True)
    own = [interval for interval, taken in pairs if taken == action]
    shared = ((max(a, c), min(b, d)) for a, b in own for c, d in within)
    return [(low, high) for low, high in shared if low < high]


def region(rule: Rule, action: int) -> list[Interval] | list[str]:
    """Where a rule takes an action, among the x that can occur.

    That is intervals of a real x, the first and last of each run of counts, or a table's outcomes.
    """
    problem = rule.problem
    if problem.densities and isinstance(problem.densities[0], Table):
        taken = zip(problem.outcomes, rule.decide(problem.outcomes), strict=True)
        return [str(outcome) for outcome, decision in taken if decision == action]
    if not problem.is_count:
        within = support(problem)
        return intervals_of(rule.partition, action, within)
    runs = intervals_of(listed_partition(rule, problem.listed()[0]), action, support(problem))
    return [(low + 0.5, high - 0.5) for low, high in runs]


class Quadric(NamedTuple):
    """The surface xᵀ `quadratic` x + `linear`·x + `constant` = 0."""

    quadratic: Array
    linear: Array
    constant: float


def quadric_between(first: MultivariateNormal, second: MultivariateNormal, bar: float) -> Quadric:
    """ln p(x|first) − ln p(x|second) − ln bar = 0, multiplied out."""
    one, other = first.inverse_covariance, second.inverse_covariance
    pulls = one @ first.mean, other @ second.mean
    levels = [
        pull @ d.mean + d.log_determinant for pull, d in zip(pulls, (first, second), strict=True)
    ]
    constant = float(difference(levels[1], levels[0])) / 2 - math.log(bar)
    return Quadric(difference(other, one) / 2, difference(*pulls), constant)


def difference(left: Array, right: Array) -> Array:
    """left − right, with what is 0 but for float noise made 0."""
    found = np.subtract(left, right)
    return np.where(abs(found) <= SAME * (np.abs(left) + np.abs(right)), 0.0, found)


def normal_pair(rule: Rule, i: int, j: int) -> tuple[MultivariateNormal, MultivariateNormal, float]:
    """Two classes, and the likelihood ratio of i to j at which a rule finds them equally good."""
    densities = rule.problem.densities
    match densities[i : i + 1] + densities[j : j + 1]:
        case (MultivariateNormal() as first, MultivariateNormal() as second) if i != j:
            pass
        case _:
            raise NotApplicable(
                "An equation needs two different normal classes with vector means. "
                "With one feature, ask for the boundaries or a region."
            )
    if not isinstance(rule, BayesRule):
        raise NotApplicable(f"The rule '{rule.name}' has no equation. Ask for its decision.")
    gains = (rule.loss[j] - rule.loss[i]) * rule.priors if len(rule.loss) > max(i, j) else [0.0]
    if np.count_nonzero(gains) != 2 or not gains[i] > 0 > gains[j]:
        raise NotApplicable(
            "The boundary is straight or quadratic only if each of the two actions is the cheaper "
            "for its own class, and they cost the same for any other. Check the losses and priors."
        )
    if not 0 < (bar := -float(gains[j]) / float(gains[i])) < math.inf:
        raise _no_boundary()
    return first, second, bar


def _no_boundary() -> NotApplicable:
    return NotApplicable(
        "One class is better everywhere, so there is no boundary. "
        "Check the means, the priors and the losses."
    )


def boundary_equation(rule: Rule, i: int = 0, j: int = 1) -> Quadric:
    """Where a rule finds normal classes i and j equally good. Where it is above 0, i is better."""
    found = quadric_between(*normal_pair(rule, i, j))
    # There is a boundary only if the left side takes both signs.
    curvatures, axes = np.linalg.eigh(found.quadratic)
    slopes, is_curved = found.linear @ axes, abs(curvatures) > SAME * abs(curvatures).max()
    extreme = found.constant - (slopes[is_curved] ** 2 / curvatures[is_curved]).sum() / 4
    is_sloped = (abs(slopes[~is_curved]) > SAME * abs(slopes).max()).any()
    heights = np.append(curvatures[is_curved], extreme)
    if not is_sloped and not heights.min() < 0 < heights.max():
        raise _no_boundary()
    return found
