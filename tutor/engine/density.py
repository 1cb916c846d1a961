"""What every class-conditional density offers, and the checks that they share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from types import MappingProxyType
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tutor.errors import TutorError
from tutor.text.messages import N_, _
from tutor.text.notation import number

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Random: TypeAlias = "np.random.Generator | np.random.RandomState"  # quoted: it loads slowly

# The square of the ratio of two parameters must still be a float, with room to spare.
SMALLEST, LARGEST = 1e-50, 1e50
SAME = 1e-12  # Parameters this close are one number, reached by different arithmetic.
NOTHING_TO_FIT = N_(
    "Every parameter is given, so nothing is left to fit. Leave one out, or the samples."
)

# Offsets in units of a class's spread: close-set in its body, and growing out to 10¹².
_OUTWARDS = np.concatenate([np.arange(0, 6, 1 / 16), np.geomspace(6, 1e12, 200)])
_AROUND_CENTRE = np.concatenate([-_OUTWARDS, _OUTWARDS])


class Density(ABC):
    """p(x|ω) for one class."""

    # Templates over {x} and the names of the parameters.
    formula: str = ""
    mean_formula: str = ""
    variance_formula: str = ""
    # Each maximum-likelihood estimate, as a template over those and `fitting.STATISTICS`.
    estimates: ClassVar[Mapping[str, str]] = {}
    symbols: Mapping[str, str] = MappingProxyType({})
    observes: ClassVar[str]  # The kind of x, on which a problem's classes must agree.

    # What a fit leaves behind. These are not fields, so a copy with new parameters forgets them.
    samples: Array | None = None
    found: tuple[str, ...] = ()  # The parameters that were worked out, not stated.
    unbiased: bool = False

    def fitted_from(self, samples: Array, found: Iterable[str], unbiased: bool = False) -> Self:
        """Note on a new density how it was fitted."""
        vars(self).update(samples=samples, found=tuple(found), unbiased=unbiased)
        return self

    @property
    def features(self) -> int:
        return 1

    @property
    def parameters(self) -> Mapping[str, float]:
        """The parameters that are each one number, by name."""
        values = {name: getattr(self, name) for name in self.symbols}
        return {name: float(v) for name, v in values.items() if isinstance(v, Real)}

    @property
    def adjustable(self) -> tuple[str, ...]:
        """The parameters that `with_parameter` can change, each by itself."""
        return tuple(self.parameters)

    def with_parameter(self, name: str, value: float) -> Self:
        """A copy with another value of one parameter."""
        return replace(self, **{name: value})  # type: ignore[type-var]  # each is a dataclass

    def formula_at(self, x: float) -> str:
        """The piece of `formula` that holds at x."""
        return self.formula

    @abstractmethod
    def log_likelihood(self, x: ArrayLike) -> Array:
        """ln p(x|ω) for each observation: −∞ where it cannot occur."""

    @abstractmethod
    def sample(self, rng: Random, n: int) -> NDArray[Any]:
        """n observations, drawn independently."""


class Continuous(Density):
    """A density of one real feature."""

    cdf_formula: str
    observes = N_("a real number")
    is_level: ClassVar[bool] = False  # Its height changes only at its corners.

    @abstractmethod
    def cdf(self, x: float) -> float:
        """P(X ≤ x)."""

    @abstractmethod
    def tail(self, x: float) -> float:
        """P(X > x), with the digits that 1 − cdf(x) would lose."""

    @property
    @abstractmethod
    def centre(self) -> float:
        """The mean, or the location where there is no mean."""

    @property
    @abstractmethod
    def spread(self) -> float:
        """The standard deviation, or the scale where there is none."""

    @property
    def expectation(self) -> float:
        """The mean. It raises NotApplicable where there is none."""
        return self.centre

    @property
    def variance(self) -> float:
        return self.spread**2

    @property
    def grid(self) -> Array:
        """Values of x, in no order, that lie close enough together to follow the whole curve."""
        return self.centre + self.spread * _AROUND_CENTRE

    @property
    def grids(self) -> list[Array]:
        """`grid`, or the grid of each part of a density that has several."""
        return [self.grid]

    def log_noise(self, x: Array) -> Array | float:
        """How far `log_likelihood` may be out, beyond the rounding of its result."""
        return 0.0

    @property
    def span(self) -> tuple[float, float]:
        """The stretch of x that is worth plotting."""
        return self.centre - 4 * self.spread, self.centre + 4 * self.spread

    @property
    def corners(self) -> tuple[float, ...]:
        """Where the curve jumps or has a sharp bend."""
        return ()

    def mass(self, low: float, high: float) -> float:
        """P(low < X ≤ high)."""
        if low > self.centre:
            return max(self.tail(low) - self.tail(high), 0.0)
        return max(self.cdf(high) - self.cdf(low), 0.0)


class Discrete(Density):
    """A distribution over separate outcomes."""


def ln(values: ArrayLike) -> Array:
    """The natural logarithm, with a quiet −∞ at 0."""
    with np.errstate(divide="ignore"):
        logs: Array = np.log(np.asarray(values, dtype=float))
    return logs


def read_only(values: Array) -> Array:
    """The same array, locked so that a cached value cannot be changed."""
    values.setflags(write=False)
    return values


def numbers(
    values: ArrayLike, dimensions: int, complaint: str, subject: str | None = None
) -> Array:
    """A read-only copy of `values`, which must be finite and nested `dimensions` deep."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise TutorError(complaint, subject=subject) from None
    if array.ndim != dimensions or not array.size or not np.isfinite(array).all():
        raise TutorError(complaint, subject=subject)
    return read_only(array)


def vectors(x: ArrayLike, features: int) -> Array:
    """`x` as floats, with `features` values on its last axis."""
    array = np.atleast_1d(np.asarray(x, dtype=float))
    if array.shape[-1] != features:
        raise TutorError(
            _(
                "x has length {shape}, but the classes need length {features}. Give one "
                "value for each feature."
            ).format(shape=array.shape[-1], features=features)
        )
    return array


def check_position(name: str, value: float) -> None:
    """Refuse a parameter, such as a mean, that is too large to compute with."""
    if not abs(value) <= LARGEST:
        message = _("'{name}' is {value}. Give a number between −1e50 and 1e50.")
        raise TutorError(message.format(name=name, value=number(value)), subject=name)


def check_positive(name: str, value: float) -> None:
    """Refuse a parameter, such as a scale, that is not above 0 or is too extreme."""
    if value <= 0:
        message = _("'{name}' is {value}. Give a number above 0.")
    elif not SMALLEST <= value <= LARGEST:
        message = _("'{name}' is {value}. Give a number between 1e-50 and 1e50.")
    else:
        return
    raise TutorError(message.format(name=name, value=number(value)), subject=name)


def check_probability(what: str, value: float, subject: str | None = None) -> None:
    """Refuse a value outside 0 to 1. `what` names it at the start of a sentence."""
    if not 0 <= value <= 1:
        message = _("{what} is {value}. Give a probability from 0 to 1.")
        raise TutorError(message.format(what=what, value=number(value, 8)), subject=subject)


def check_total(what: str, probabilities: list[float], subject: str | None = None) -> None:
    """Refuse probabilities that do not sum to 1."""
    total = math.fsum(probabilities)
    if abs(total - 1) > 1e-6:
        raise TutorError(
            _(
                "{what} sum to {total}, not 1. Change them so that they do; fractions "
                "such as 1/3 are exact."
            ).format(what=what, total=number(total, 8)),
            subject=subject,
        )
