"""An axis: the range of values that it shows, and round ticks along it."""

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tutor.notation import number
from tutor.plots.canvas import Floats

Tick = tuple[float, str]

_NUDGE = 1e-6  # Of a cell: float noise must not tip a value on an edge into the cell before.


def round_steps(least: float) -> Iterator[float]:
    """The numbers 1, 2 and 5 times a power of ten, from `least` upwards."""
    for power in count(math.floor(math.log10(least))):
        for digit in (1, 2, 5):
            if (step := digit * 10.0**power) >= least * (1 - 1e-9):
                yield step


class Axis(NamedTuple):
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

    def topped(self, cells: int, gap: float) -> "Axis":
        """The axis carried up to its next tick, if that is only a little further."""
        higher = self._replace(high=self.high + 0.08 * self.length)
        return self._replace(high=max(self.high, higher.ticks(cells, gap)[-1][0]))

    def position(self, values: ArrayLike, cells: int) -> Floats:
        """How far along `cells` the values lie. Both ends of the range fall inside."""
        places = (np.asarray(values, dtype=float) - self.low) * (cells / self.length) + _NUDGE
        return np.where(np.abs(places - cells) <= 2 * _NUDGE, cells - _NUDGE, places)

    def centres(self, cells: int) -> Floats:
        return self.low + (np.arange(cells, dtype=float) + 0.5) * (self.length / cells)

    def ticks(self, cells: int, gap: float, side_by_side: bool = False) -> list[Tick]:
        """The finest round ticks that are `gap` cells apart, beyond their labels' own width."""
        if self.named:
            return list(self.named)
        unit = self.length / cells
        steps = round_steps(max(unit * gap, self.least_step))
        finer: list[Tick] = []
        while True:
            step = next(steps)
            first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
            ticks = [(k * step, number(k * step, 4, step)) for k in range(first, last + 1)]
            if len(ticks) < 2:
                return finer or ticks or self.ticks(cells, gap / 2)
            if not side_by_side or step / unit >= gap + max(len(text) for _, text in ticks):
                return ticks
            finer = ticks


def spanning(low: float, high: float, title: str = "") -> Axis:
    """An axis from `low` to `high`, opened out if floats can hardly tell them apart."""
    least = 1e-12 * max(abs(low), abs(high))
    return Axis(float(low), float(high if high - low > least else low + (least or 1.0)), title)
