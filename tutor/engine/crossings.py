"""Where two actions have the same risk, along one real feature.

The difference of their risks has the sign of Σⱼ wⱼ p(x|ωⱼ), where wⱼ is P(ωⱼ) times the
difference of their losses. Its positive and negative terms are summed apart, in log space, so
the sign is known even where every density underflows.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from tutor.engine.bayes import TIE
from tutor.engine.density import SAME, Array, Continuous
from tutor.engine.grids import FEW, shared_grid
from tutor.engine.normal import Normal

# The rounding error of a log density, relative to its size.
LOG_NOISE = 4e-15

_STEPS = np.linspace(0, 1, 129)
_ZOOMS = 4
_MARGIN = 3  # Grid points on each side of a stretch, so that a dip at its end is seen whole.
_TWINS = 1e-6  # A gap this much smaller than the one before it is no gap.


class Term(NamedTuple):
    """One class's weighted density, on one side of a contest."""

    column: int  # The class's position in the problem.
    density: Continuous
    log_weight: float


class Heights(NamedTuple):
    """Some classes' densities at rising values of x, each by its column."""

    xs: Array
    logs: Mapping[int, Array]
    noise: Mapping[int, Array]  # How far they may be out beyond rounding, for those that may.

    @classmethod
    def of(cls, densities: Mapping[int, Continuous], xs: Array) -> "Heights":
        noise = {column: density.log_noise(xs) for column, density in densities.items()}
        return cls(
            xs,
            {column: density.log_likelihood(xs) for column, density in densities.items()},
            {column: each for column, each in noise.items() if isinstance(each, np.ndarray)},
        )

    def around(self, low: float, high: float, columns: Collection[int]) -> "Heights":
        """The part that covers a stretch of x, for some of the classes."""
        first, last = self.xs.searchsorted((low, high)).tolist()
        kept = slice(max(first - _MARGIN, 0), last + _MARGIN)
        return Heights(
            self.xs[kept],
            {column: self.logs[column][kept] for column in columns},
            {column: self.noise[column][kept] for column in columns if column in self.noise},
        )


class Contest(NamedTuple):
    """The classes that favour one action over another, and those that do the opposite."""

    pros: list[Term]
    cons: list[Term]

    @property
    def densities(self) -> dict[int, Continuous]:
        return {term.column: term.density for term in self.pros + self.cons}

    @property
    def exact_crossings(self) -> list[float] | None:
        """Every x but a corner where the lead changes hands, if that needs no search."""
        if not self.pros or not self.cons or all(t.density.is_level for s in self for t in s):
            return []
        if len(self.pros) == len(self.cons) == 1:
            (_, first, first_weight), (_, second, second_weight) = *self.pros, *self.cons
            if isinstance(first, Normal) and isinstance(second, Normal):
                return _normal_crossings(first, second, first_weight - second_weight)
        return None

    def winner(self, log_likelihoods: Sequence[float]) -> int:
        """At one x: 1 if the pros lead, −1 if the cons do, and 0 at a tie."""
        pros, cons = _log_sum(self.pros, log_likelihoods), _log_sum(self.cons, log_likelihoods)
        if pros == cons or abs(pros - cons) <= TIE + LOG_NOISE * abs(max(pros, cons)):
            return 0
        return 1 if pros > cons else -1

    def _sides(self, logs: Mapping[int, Array]) -> list[Array]:
        """ln pros and ln cons, from the logarithms of the densities."""
        return [
            reduce(np.logaddexp, [logs[t.column] + t.log_weight for t in side]) for side in self
        ]

    def _has_corner(self, low: float, high: float) -> bool:
        return any(low <= x <= high for side in self for t in side for x in t.density.corners)

    def leads(self, heights: Heights) -> tuple[Array, Array]:
        """How far the pros lead at each x, and the size within which that is a tie."""
        pros, cons = self._sides(heights.logs)
        noise = TIE + LOG_NOISE * np.abs(np.maximum(pros, cons)) + sum(heights.noise.values())
        return pros - cons, noise  # NaN where neither has any mass.

    def brackets(self, heights: Heights, zooms: int = _ZOOMS) -> "Iterator[Stretch]":
        """The short stretches among these heights across which the lead changes hands."""
        xs, (lead, noise) = heights.xs, self.leads(heights)
        # Ties are passed over, so curves that only touch do not count as crossing.
        clear = np.flatnonzero(np.abs(lead) > noise)
        for change in np.flatnonzero(np.diff(lead[clear] > 0)):
            low, high = xs[clear[change]], xs[clear[change + 1]]
            # With a corner among those ties, it is the crossing: refining would only chase noise.
            if not self._has_corner(low, high):
                yield Stretch(self, low, high)
        if not zooms:
            return
        # Two grids may all but share a point, and the level step between the pair is no dip.
        gaps = np.diff(xs)
        apart = np.append([True, True], gaps[1:] > _TWINS * gaps[:-1])
        xs, lead, noise = xs[apart], lead[apart], noise[apart]
        # A narrow region may hide between grid points, where the lead dips towards 0.
        size = np.abs(lead)
        before, here, after = size[:-2], size[1:-1], size[2:]
        depth = np.maximum(before, after) - here
        dips = (here < before) & (here <= after) & (depth > noise[1:-1])
        dips &= lead[:-2] * lead[2:] > 0
        dips &= lead[:-2] * lead[1:-1] >= 0
        if zooms < _ZOOMS:
            dips &= here < 2 * depth  # On an even grid, a shallower dip cannot reach 0.
        for dip in np.flatnonzero(dips):
            # The grid is so close round a corner that nothing there can be told from the corner.
            if not self._has_corner(low := xs[dip], high := xs[dip + 2]):
                yield from self.brackets(Heights.of(self.densities, _between(low, high)), zooms - 1)


class Stretch(NamedTuple):
    """A contest from one x to another."""

    contest: Contest
    low: float
    high: float

    def heights(self, densities: tuple[Continuous, ...]) -> Heights:
        """Its classes on a grid that covers it. `densities` are those of all the classes."""
        # Many classes meet in too many pairs for each to have a grid of its own.
        own = self.contest.densities
        columns = enumerate(densities) if len(densities) > FEW else sorted(own.items())
        return _on_grid(tuple(columns)).around(self.low, self.high, own)

    @np.errstate(invalid="ignore", over="ignore")
    def winner(self, densities: tuple[Continuous, ...]) -> int:
        """As `Contest.winner`, for a stretch with no crossing, in most of which the sides may tie.

        They do in a tail that their classes share, and so far out that rounding hides the lead.
        """
        if not all(self.contest):
            return 0
        heights = self.heights(densities)
        lead, noise = self.contest.leads(heights)
        is_clear = (np.abs(lead) > noise) & (self.low < heights.xs) & (heights.xs < self.high)
        return int(np.sign(np.sign(lead[is_clear]).sum()))


@np.errstate(invalid="ignore", over="ignore")
def crossings(densities: tuple[Continuous, ...], stretches: Iterable[Stretch]) -> list[float]:
    """Every x in the stretches where a lead changes hands, except perhaps at a density's corner."""
    found, brackets = list[float](), list[Stretch]()
    for stretch in stretches:
        contest, low, high = stretch
        if (roots := contest.exact_crossings) is not None:
            found += [x for x in roots if low <= x <= high]
        else:
            brackets += contest.brackets(stretch.heights(densities))
    return found + _refined(densities, brackets) if brackets else found


def _refined(densities: Sequence[Continuous], brackets: Sequence[Stretch]) -> list[float]:
    """Narrow each bracket until the lead is a straight line across it, then solve that.

    They are narrowed together, since a density costs little more at many x than at a few.
    """
    uses = defaultdict[int, list[tuple[int, int, float]]](list)
    for row, bracket in enumerate(brackets):
        for side, terms in enumerate(bracket.contest):
            for term in terms:
                uses[term.column].append((side, row, term.log_weight))
    # For each density: its side in each bracket where it has one, that bracket, and its weight.
    tables = {k: [np.array(each) for each in zip(*uses[k], strict=True)] for k in sorted(uses)}
    low, high = np.array([bracket[1:] for bracket in brackets]).T
    every = np.arange(len(brackets))
    for _zoom in range(_ZOOMS):
        xs = _between(low[:, None], high[:, None])
        sums = np.full((2, *xs.shape), -np.inf)
        for column, (sides, rows, weights) in tables.items():
            logs = densities[column].log_likelihood(xs[rows]) + weights[:, None]
            sums[sides, rows] = np.logaddexp(sums[sides, rows], logs)
        lead = sums[0] - sums[1]
        past = (np.sign(lead) != np.sign(lead[:, :1])).argmax(axis=1)
        low, high = xs[every, past - 1], xs[every, past]
    before = lead[every, past - 1]
    drop = before - lead[every, past]
    roots: list[float] = np.where(
        np.isfinite(drop), low + (high - low) * before / drop, low
    ).tolist()
    return roots


def _between(low: Array | float, high: Array | float) -> Array:
    xs = low + (high - low) * _STEPS
    xs[..., -1:] = high
    return xs


@lru_cache(maxsize=4)  # A search for a threshold weighs the same curves in many ways.
def _on_grid(columns: tuple[tuple[int, Continuous], ...]) -> Heights:
    densities = dict(columns)
    return Heights.of(densities, shared_grid(densities.values()))


def _log_sum(terms: Sequence[Term], log_likelihoods: Sequence[float]) -> float:
    total = -math.inf
    for column, _, log_weight in terms:
        value = log_weight + log_likelihoods[column]
        if total == -math.inf:
            total = value
        else:
            total = max(total, value) + math.log1p(math.exp(-abs(total - value)))
    return total


def _normal_crossings(first: Normal, second: Normal, log_odds: float) -> list[float]:
    """The roots of ln p₁(x) − ln p₂(x) + log_odds, a quadratic in the narrower one's z."""
    if first.sd > second.sd:
        return _normal_crossings(second, first, -log_odds)
    ratio = first.sd / second.sd
    distance = (second.mean - first.mean) / second.sd
    height = 2 * (log_odds - math.log(ratio))
    # a z² + 2 b z = c
    a, b, c = (1 - ratio) * (1 + ratio), ratio * distance, distance * distance + height
    if a < SAME:
        roots = [c / (2 * b)] if abs(b) > SAME else []
    elif (discriminant := distance * distance + a * height) <= 2 * a * TIE:
        roots = []
    else:
        # This form never subtracts nearly equal numbers.
        q = b + math.copysign(math.sqrt(discriminant), b)
        roots = [-q / a, c / q]
    return [first.mean + first.sd * z for z in roots]
