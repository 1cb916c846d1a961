"""A class that is made of several kinds, each with a density and a share of its own."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import accumulate
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tutor.engine.density import (
    Array,
    Continuous,
    Density,
    Random,
    check_probability,
    check_total,
    ln,
)
from tutor.engine.discrete import Count
from tutor.engine.templates import filled
from tutor.errors import TutorError
from tutor.text.messages import _
from tutor.text.notation import subscript

MAX_PARTS = 12
Part = TypeVar("Part", bound=Continuous | Count)


def of_part(template: str, k: int) -> str:
    """A template of part k, over the mixture's names for that part's parameters."""
    return filled(template, lambda name: "{x}" if name == "x" else f"{{{name}_{k + 1}}}")


def _as_factor(template: str) -> str:
    """In brackets, if it has a sign outside any."""
    depths = accumulate((char == "(") - (char == ")") for char in template)
    is_sum = any(char in "+−" and not depth for char, depth in zip(template, depths, strict=True))
    return f"({template})" if is_sum else template


def _weighted(templates: Iterable[tuple[int, str]]) -> str:
    return " + ".join(
        f"{{weight_{k + 1}}} × {_as_factor(of_part(text, k))}" for k, text in templates
    )


@dataclass(frozen=True, eq=False)
class Mixture(Density, Generic[Part]):
    """What `mixture` makes. Its parameters are numbered by part: weight_1, mean_1, weight_2, …"""

    weights: tuple[float, ...]
    parts: tuple[Part, ...]

    def __post_init__(self) -> None:
        for k, weight in enumerate(self.weights, 1):
            check_probability(_("The weight of part {k}").format(k=k), weight, subject="parts")
        check_total(_("The weights of the parts"), list(self.weights), subject="parts")
        symbols = {
            f"{name}_{k}": f"{symbol}{subscript(k)}"
            for k, part in enumerate(self.parts, 1)
            for name, symbol in {"weight": "w", **part.symbols}.items()
        }
        vars(self).update(symbols=symbols)
        # A part's formula holds only where that part can occur.
        if not any(isinstance(part, Continuous) and part.corners for part in self.parts):
            vars(self).update(formula=_weighted(enumerate(part.formula for part in self.parts)))

    @property
    def _shares(self) -> Iterable[tuple[float, Part]]:
        return zip(self.weights, self.parts, strict=True)

    @cached_property
    def _log_weights(self) -> list[float]:
        return list(ln(self.weights))

    def _average(self, measure: Callable[[Part], float]) -> float:
        terms = (weight * measure(part) for weight, part in self._shares if weight)
        return math.fsum(terms) / math.fsum(self.weights)

    @property
    def parameters(self) -> Mapping[str, float]:
        return {
            f"{name}_{k}": value
            for k, (weight, part) in enumerate(self._shares, 1)
            for name, value in {"weight": weight, **part.parameters}.items()
        }

    @property
    def adjustable(self) -> tuple[str, ...]:
        return tuple(
            f"{name}_{k}"
            for k, part in enumerate(self.parts, 1)
            for name in ("weight", *part.adjustable)
        )

    def with_parameter(self, name: str, value: float) -> Self:
        """When a weight changes, the others share what is left as they did before."""
        own, place = name.rsplit("_", 1)
        k, parts = int(place) - 1, list[Any](self.parts)
        if own != "weight":
            parts[k] = parts[k].with_parameter(own, value)
            return replace(self, parts=tuple(parts))
        others = np.delete(self.weights, k)
        others = others if others.any() else others + 1
        weights = np.insert(others / others.sum() * (1 - value), k, value)
        return replace(self, weights=tuple(weights.tolist()))

    @property
    def expectation(self) -> float:
        return self._average(lambda part: part.expectation)

    @property
    def variance(self) -> float:
        mean = self.expectation
        return self._average(lambda part: part.variance + (part.expectation - mean) ** 2)

    def formula_at(self, x: float) -> str:
        able = [(k, part) for k, part in enumerate(self.parts) if part.log_likelihood(x) > -np.inf]
        return _weighted((k, part.formula_at(x)) for k, part in able or enumerate(self.parts))

    def _log_average(self, logs_of: Callable[[Part], Array]) -> Array:
        pairs = zip(self._log_weights, self.parts, strict=True)
        return np.asarray(reduce(np.logaddexp, (weight + logs_of(part) for weight, part in pairs)))

    def log_likelihood(self, x: ArrayLike) -> Array:
        return self._log_average(lambda part: part.log_likelihood(x))

    def sample(self, rng: Random, n: int) -> NDArray[Any]:
        sizes = rng.multinomial(n, np.divide(self.weights, sum(self.weights))).tolist()
        drawn = [part.sample(rng, size) for part, size in zip(self.parts, sizes, strict=True)]
        return rng.permutation(np.concatenate(drawn))


class _ContinuousMixture(Mixture[Continuous], Continuous):
    def __post_init__(self) -> None:
        super().__post_init__()
        cdfs = (
            f"F{subscript(k)}({{x}})" if part.corners else part.cdf_formula
            for k, part in enumerate(self.parts, 1)
        )
        vars(self).update(cdf_formula=_weighted(enumerate(cdfs)))

    @cached_property
    def centre(self) -> float:
        return self._average(lambda part: part.centre)

    @cached_property
    def spread(self) -> float:
        """That of the narrowest part, since x must be told as finely as that."""
        return min(part.spread for part in self.parts)

    @property
    def span(self) -> tuple[float, float]:
        return min(part.span[0] for part in self.parts), max(part.span[1] for part in self.parts)

    @cached_property
    def corners(self) -> tuple[float, ...]:
        return tuple(sorted({corner for part in self.parts for corner in part.corners}))

    @property
    def grid(self) -> Array:
        return np.concatenate(self.grids)

    @property
    def grids(self) -> list[Array]:
        return [part.grid for part in self.parts]

    def log_noise(self, x: Array) -> Array | float:
        return sum(part.log_noise(x) for part in self.parts)

    def cdf(self, x: float) -> float:
        return self._average(lambda part: part.cdf(x))

    def tail(self, x: float) -> float:
        return self._average(lambda part: part.tail(x))

    def mass(self, low: float, high: float) -> float:
        return self._average(lambda part: part.mass(low, high))


class _CountMixture(Mixture[Count], Count):
    @property
    def counts(self) -> range:
        ranges = [part.counts for part in self.parts]
        return range(min(each.start for each in ranges), max(each.stop for each in ranges))

    def log_likelihood(self, x: ArrayLike) -> Array:
        return Count.log_likelihood(self, x)  # which picks out the counts once for all the parts

    def _log_probabilities(self, counts: Array) -> Array:
        return self._log_average(lambda part: part._log_probabilities(counts))


def mixture(weights: Sequence[float], parts: Sequence[Density]) -> Mixture[Any]:
    """The weighted sum of densities, which are all of one real number or all of a count."""
    if len(weights) != len(parts) or not 2 <= len(parts) <= MAX_PARTS:
        message = _(
            "A mixture has from 2 to {most_parts} parts. Give each a weight and a density."
        ).format(most_parts=MAX_PARTS)
        raise TutorError(message, subject="parts")
    arguments: Any = tuple(map(float, weights)), tuple(parts)
    if all(isinstance(part, Continuous) for part in parts):
        return _ContinuousMixture(*arguments)
    if all(isinstance(part, Count) for part in parts):
        return _CountMixture(*arguments)
    message = _("A mixture's parts must all be densities of one real number, or all of a count.")
    raise TutorError(message, subject="parts")
