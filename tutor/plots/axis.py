"""An axis: the range of values that it shows, and round ticks along it."""

import math
from collections.abc import Iterator
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tutor.plots.arrays import Floats
from tutor.text.notation import number

Tick = tuple[float, str]

GUTTER = 7  # Letters across, for the y axis and its labels, unless they need more.
_NUDGE = 1e-6  # Of a cell: float noise must not tip a value on an edge into the cell before.
_SHORTEST = 1e-300  # Cells divided by a shorter length would overflow.
_ROUND, _FAIRLY_ROUND = (1, 2, 5), (1.5, 2.5, 4)
_FEWEST_TICKS = 3


def round_steps(least: float, digits: tuple[float, ...] = _ROUND) -> Iterator[float]:
    """The `digits` times a power of ten, from `least` upwards."""
    for power in count(math.floor(math.log10(least))):
        for digit in digits:
            if (step := digit * 10.0**power) >= least * (1 - 1e-9):
                yield step


class Axis(NamedTuple):
    """A range of values, with its title and how it is ticked."""

    low: float
    high: float
    title: str = ""
    named: tuple[Tick, ...] = ()  # Ticks to use in place of round numbers.
    least_step: float = 0.0

    @property
    def length(self) -> float:
        return self.high - self.low

    def including(self, *values: float) -> "Axis":
        """The axis stretched, where need be, to hold `values` clear of its ends."""
        if not values:
            return self
        margin = 0.04 * (max(self.high, *values) - min(self.low, *values))
        low, high = min(self.low, min(values) - margin), max(self.high, max(values) + margin)
        return self._replace(low=low, high=high)

    def widened(self, length: float) -> "Axis":
        """The axis at least that long. One that starts at 0 still does."""
        more = max(length - self.length, 0)
        below = more / 2 if self.low else 0
        return self._replace(low=self.low - below, high=self.high + more - below)

    def in_rows(self, rows: int) -> "Axis":
        """The axis with ticks a whole number of rows apart, and as little widened as that needs."""
        if self.named:
            return self
        closest = min(2 + rows // 16, max((rows - 1) // 2, 1))

        def length(step: float) -> float:
            return rows * step / math.floor(rows * step / self.length + 1e-9)

        def cost(step: float, is_round: bool) -> float:
            """Room wasted, weighed against odd ticks and too few of them."""
            lacking = max(_FEWEST_TICKS - len(self.widened(length(step))._multiples(step)), 0)
            oddness = 0 if is_round else 0.18
            return length(step) / self.length + oddness + 0.4 * lacking

        least = self.length * closest / rows
        costs = {
            step: cost(step, digits == _ROUND)
            for digits in (_ROUND, _FAIRLY_ROUND)
            for step in takewhile(lambda step: step < 5 * least, round_steps(least, digits))
        }
        step = min(costs, key=lambda step: (round(costs[step], 6), step))
        axis = self.widened(length(step))
        return axis._replace(named=tuple(axis._labelled(step)))

    def _multiples(self, step: float) -> range:
        return range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)

    def _labelled(self, step: float) -> list[Tick]:
        return [(k * step, number(k * step, 4, step)) for k in self._multiples(step)]

    def position(self, values: ArrayLike, cells: int) -> Floats:
        """How far along `cells` the values lie. Both ends of the range fall inside."""
        reach = 1e9 * self.length  # what lies further off the chart could overflow
        offsets = np.minimum(np.maximum(np.asarray(values, dtype=float) - self.low, -reach), reach)
        places = offsets * (cells / self.length) + _NUDGE
        return np.where(np.abs(places - cells) <= 2 * _NUDGE, cells - _NUDGE, places)

    def depth(self, values: ArrayLike, cells: int) -> Floats:
        """The position measured from the high end, as rows are."""
        return Axis(-self.high, -self.low).position(np.negative(values), cells)

    def centres(self, cells: int) -> Floats:
        """The value at the middle of each of so many cells."""
        return self.low + (np.arange(cells, dtype=float) + 0.5) * (self.length / cells)

    def ticks(self, cells: int, gap: float) -> list[Tick]:
        """The finest round ticks that are `gap` cells apart, beyond their labels' own width."""
        if self.named:
            return list(self.named)
        unit = self.length / cells
        steps = round_steps(max(unit * gap, self.least_step))
        finer: list[Tick] = []
        while True:
            step = next(steps)
            ticks = self._labelled(step)
            if len(ticks) < 2:
                return finer or ticks or self.ticks(cells, gap / 2)
            if step / unit >= gap + max(len(text) for _, text in ticks):
                return ticks
            finer = ticks


def spanning(low: float, high: float, title: str = "") -> Axis:
    """An axis from `low` to `high`, opened out if floats can hardly tell them apart."""
    least = max(1e-12 * max(abs(low), abs(high)), _SHORTEST) if low or high else 1.0
    return Axis(float(low), float(max(high, low + least)), title)
