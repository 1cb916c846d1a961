"""The densities of one real feature, other than the normal."""

import math
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np
from numpy.typing import ArrayLike

from tutor.engine.density import (
    SMALLEST,
    Array,
    Continuous,
    Random,
    check_position,
    check_positive,
    ln,
)
from tutor.errors import NotApplicable, TutorError
from tutor.text.messages import _
from tutor.text.notation import number


@dataclass(frozen=True)
class _Bounded(Continuous):
    low: float
    high: float

    def __post_init__(self) -> None:
        check_position("low", self.low)
        check_position("high", self.high)
        if self.width < SMALLEST:
            message = _("'low' is {low} and 'high' is {high}. Make 'high' the larger.")
            raise TutorError(message.format(low=number(self.low), high=number(self.high)))

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def span(self) -> tuple[float, float]:
        return self.low - self.width / 10, self.high + self.width / 10


@dataclass(frozen=True)
class Uniform(_Bounded):
    """Level from `low` to `high`."""

    formula = "1 / ({high} − {low})"
    cdf_formula = "({x} − {low}) / ({high} − {low})"
    mean_formula = "({low} + {high}) / 2"
    variance_formula = "({high} − {low})² / 12"
    estimates = MappingProxyType({"low": "{smallest}", "high": "{largest}"})
    symbols = MappingProxyType({"low": "a", "high": "h"})
    is_level = True

    @property
    def centre(self) -> float:
        return (self.low + self.high) / 2

    @property
    def spread(self) -> float:
        return self.width / math.sqrt(12)

    @property
    def corners(self) -> tuple[float, ...]:
        return self.low, self.high

    def log_likelihood(self, x: ArrayLike) -> Array:
        x = np.asarray(x, dtype=float)
        return np.where((self.low <= x) & (x <= self.high), -math.log(self.width), -np.inf)

    def cdf(self, x: float) -> float:
        return min(max((x - self.low) / self.width, 0.0), 1.0)

    def tail(self, x: float) -> float:
        return min(max((self.high - x) / self.width, 0.0), 1.0)

    def sample(self, rng: Random, n: int) -> Array:
        return rng.uniform(self.low, self.high, n)


_RISING_AREA = "({x} − {low})² / (({high} − {low}) × ({mode} − {low}))"
_FALLING_AREA = "1 − ({high} − {x})² / (({high} − {low}) × ({high} − {mode}))"


@dataclass(frozen=True)
class Triangular(_Bounded):
    """Rises in a straight line from `low` to `mode`, and falls to `high`."""

    mode: float

    formula = (
        "2 / ({high} − {low}) × "
        "min(({x} − {low}) / ({mode} − {low}), ({high} − {x}) / ({high} − {mode}))"
    )
    cdf_formula = _RISING_AREA + " ({x} ≤ {mode}); " + _FALLING_AREA + " ({x} > {mode})"
    mean_formula = "({low} + {mode} + {high}) / 3"
    variance_formula = "(({high} − {low})² + ({mode} − {low})² + ({high} − {mode})²) / 36"
    symbols = MappingProxyType({"low": "a", "high": "h", "mode": "c"})

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.low <= self.mode <= self.high:
            message = _("'mode' is {mode}. Put it between 'low' and 'high', {low} and {high}.")
            mode, low, high = map(number, (self.mode, self.low, self.high))
            raise TutorError(message.format(mode=mode, low=low, high=high), subject="mode")
        if self.mode in (self.low, self.high):  # the other side would divide by its width, 0
            cdf = _RISING_AREA if self.mode == self.high else _FALLING_AREA
            vars(self).update(formula=self.formula_at(self.mode), cdf_formula=cdf)

    @property
    def centre(self) -> float:
        return (self.low + self.mode + self.high) / 3

    @property
    def spread(self) -> float:
        return math.hypot(self.width, self.mode - self.low, self.high - self.mode) / 6

    def formula_at(self, x: float) -> str:
        if x < self.mode or self.mode == self.high:
            return "2 × ({x} − {low}) / (({high} − {low}) × ({mode} − {low}))"
        return "2 × ({high} − {x}) / (({high} − {low}) × ({high} − {mode}))"

    @property
    def corners(self) -> tuple[float, ...]:
        return self.low, self.mode, self.high

    def log_likelihood(self, x: ArrayLike) -> Array:
        x = np.asarray(x, dtype=float)
        rise, fall = self.mode - self.low, self.high - self.mode
        # A side of no width is a cliff, at full height up to its edge.
        with np.errstate(over="ignore"):  # Of the two sides, only the lower counts.
            left = (x - self.low) / rise if rise else x >= self.low
            right = (self.high - x) / fall if fall else x <= self.high
        return ln(np.maximum(np.minimum(left, right), 0)) + math.log(2 / self.width)

    def cdf(self, x: float) -> float:
        return self._area(x - self.low, self.mode - self.low)

    def tail(self, x: float) -> float:
        return self._area(self.high - x, self.high - self.mode)

    def _area(self, distance: float, peak: float) -> float:
        """The mass within `distance` of one end, when the mode is `peak` from that end."""
        if not 0 < distance < self.width:
            return float(distance > 0)
        if distance <= peak:
            return distance**2 / (self.width * peak)
        beyond = distance - peak
        return (peak + beyond * (2 - beyond / (self.width - peak))) / self.width

    def sample(self, rng: Random, n: int) -> Array:
        return rng.triangular(self.low, self.mode, self.high, n)


@dataclass(frozen=True)
class Exponential(Continuous):
    """Falls from 0 onwards, at `rate`."""

    rate: float

    formula = "{rate} × exp(−{rate} × {x})"
    cdf_formula = "1 − exp(−{rate} × {x})"
    mean_formula = "1 / {rate}"
    variance_formula = "1 / {rate}²"
    estimates = MappingProxyType({"rate": "{count} / {sum}"})
    symbols = MappingProxyType({"rate": "β"})  # λ is a loss, and θ a threshold.

    def __post_init__(self) -> None:
        check_positive("rate", self.rate)

    @property
    def centre(self) -> float:
        return 1 / self.rate

    @property
    def spread(self) -> float:
        return 1 / self.rate

    @property
    def span(self) -> tuple[float, float]:
        return 0.0, 5 / self.rate

    @property
    def corners(self) -> tuple[float, ...]:
        return (0.0,)

    def log_likelihood(self, x: ArrayLike) -> Array:
        x = np.asarray(x, dtype=float)
        return np.where(x >= 0, math.log(self.rate) - self.rate * x, -np.inf)

    def cdf(self, x: float) -> float:
        return -math.expm1(-self.rate * max(x, 0.0))

    def tail(self, x: float) -> float:
        return math.exp(-self.rate * max(x, 0.0))

    def sample(self, rng: Random, n: int) -> Array:
        return rng.exponential(1 / self.rate, n)


@dataclass(frozen=True)
class Gamma(Continuous):
    """The wait for `shape` events at a steady `rate`. The shape need not be a whole number."""

    shape: float
    rate: float

    formula = "{rate}^{shape} × {x}^({shape} − 1) × exp(−{rate} × {x}) / Γ({shape})"
    mean_formula = "{shape} / {rate}"
    variance_formula = "{shape} / {rate}²"
    estimates = MappingProxyType({"rate": "{shape} × {count} / {sum}"})
    symbols = MappingProxyType({"shape": "k", "rate": "β"})

    def __post_init__(self) -> None:
        check_positive("rate", self.rate)
        if not 0.05 <= self.shape <= 1e6:
            message = _("'shape' is {shape}. Give a number from 0.05 to 1e6.")
            raise TutorError(message.format(shape=number(self.shape)), subject="shape")
        vars(self).update(cdf_formula=self._cdf_formula())

    def _cdf_formula(self) -> str:
        """Elementary for a whole shape, and otherwise by the incomplete gamma function."""
        terms = ("1", "{rate} × {x}", "({rate} × {x})² / 2", "({rate} × {x})³ / 6")
        if self.shape % 1 or self.shape > len(terms):
            return "γ({shape}, {rate} × {x}) / Γ({shape})"
        if self.shape == 1:
            return Exponential.cdf_formula
        return f"{Exponential.cdf_formula} × ({' + '.join(terms[: int(self.shape)])})"

    @property
    def centre(self) -> float:
        return self.shape / self.rate

    @property
    def spread(self) -> float:
        return math.sqrt(self.shape) / self.rate

    @property
    def span(self) -> tuple[float, float]:
        return max(self.centre - 4 * self.spread, 0.0), self.centre + 4 * self.spread

    @property
    def corners(self) -> tuple[float, ...]:
        return (0.0,)

    def log_likelihood(self, x: ArrayLike) -> Array:
        z: Array = np.asarray(x, dtype=float) * self.rate
        # Below a shape of 1 the curve has no height at 0, so that point is left out.
        occurs = z >= 0 if self.shape == 1 else z > 0
        power = (self.shape - 1) * np.log(np.where(z > 0, z, 1))
        return np.where(occurs, power - z + math.log(self.rate) - math.lgamma(self.shape), -np.inf)

    def cdf(self, x: float) -> float:
        from scipy.special import gammainc

        return float(gammainc(self.shape, self.rate * max(x, 0.0)))

    def tail(self, x: float) -> float:
        from scipy.special import gammaincc

        return float(gammaincc(self.shape, self.rate * max(x, 0.0)))

    def sample(self, rng: Random, n: int) -> Array:
        return rng.gamma(self.shape, 1 / self.rate, n)


@dataclass(frozen=True)
class Rayleigh(Continuous):
    """The length of a vector of two independent normals with mean 0 and sd `scale`."""

    scale: float

    formula = "{x} / {scale}² × exp(−{x}² / (2 × {scale}²))"
    cdf_formula = "1 − exp(−{x}² / (2 × {scale}²))"
    mean_formula = "{scale} × √(π / 2)"
    variance_formula = "(2 − π / 2) × {scale}²"
    estimates = MappingProxyType({"scale": "√({squares} / (2 × {count}))"})
    symbols = MappingProxyType({"scale": "σ"})

    def __post_init__(self) -> None:
        check_positive("scale", self.scale)

    @property
    def centre(self) -> float:
        return self.scale * math.sqrt(math.pi / 2)

    @property
    def spread(self) -> float:
        return self.scale * math.sqrt(2 - math.pi / 2)

    @property
    def span(self) -> tuple[float, float]:
        return 0.0, 4 * self.scale

    @property
    def corners(self) -> tuple[float, ...]:
        return (0.0,)

    def log_likelihood(self, x: ArrayLike) -> Array:
        z: Array = np.maximum(np.asarray(x, dtype=float), 0.0) / self.scale
        return ln(z) - z * z / 2 - math.log(self.scale)

    def cdf(self, x: float) -> float:
        z = max(x, 0.0) / self.scale
        return -math.expm1(-z * z / 2)

    def tail(self, x: float) -> float:
        z = max(x, 0.0) / self.scale
        return math.exp(-z * z / 2)

    def sample(self, rng: Random, n: int) -> Array:
        return rng.rayleigh(self.scale, n)


@dataclass(frozen=True)
class _Symmetric(Continuous):
    location: float
    scale: float

    symbols = MappingProxyType({"location": "a", "scale": "s"})

    def __post_init__(self) -> None:
        check_position("location", self.location)
        check_positive("scale", self.scale)

    @property
    def centre(self) -> float:
        return self.location

    @property
    def span(self) -> tuple[float, float]:
        return self.location - 6 * self.scale, self.location + 6 * self.scale

    def _standard(self, x: ArrayLike) -> Array:
        z: Array = (np.asarray(x, dtype=float) - self.location) / self.scale
        return z


@dataclass(frozen=True)
class Laplace(_Symmetric):
    """Falls exponentially on both sides of `location`."""

    formula = "exp(−|{x} − {location}| / {scale}) / (2 × {scale})"
    cdf_formula = (
        "exp(({x} − {location}) / {scale}) / 2 ({x} ≤ {location}); "
        "1 − exp(−({x} − {location}) / {scale}) / 2 ({x} > {location})"
    )
    mean_formula = "{location}"
    variance_formula = "2 × {scale}²"
    estimates = MappingProxyType({"location": "{median}", "scale": "{distances} / {count}"})

    @property
    def spread(self) -> float:
        return self.scale * math.sqrt(2)

    @property
    def corners(self) -> tuple[float, ...]:
        return (self.location,)

    def log_likelihood(self, x: ArrayLike) -> Array:
        return -np.abs(self._standard(x)) - math.log(2 * self.scale)

    def cdf(self, x: float) -> float:
        beyond = math.exp(-abs(x - self.location) / self.scale) / 2
        return beyond if x < self.location else 1 - beyond

    def tail(self, x: float) -> float:
        beyond = math.exp(-abs(x - self.location) / self.scale) / 2
        return beyond if x > self.location else 1 - beyond

    def sample(self, rng: Random, n: int) -> Array:
        return rng.laplace(self.location, self.scale, n)


@dataclass(frozen=True)
class Cauchy(_Symmetric):
    """A bell around `location` whose tails are too heavy for it to have a mean."""

    formula = "1 / (π × {scale} × (1 + (({x} − {location}) / {scale})²))"
    cdf_formula = "1/2 + arctan(({x} − {location}) / {scale}) / π"

    @property
    def spread(self) -> float:
        return self.scale

    @property
    def expectation(self) -> float:
        raise NotApplicable(_("A Cauchy density has no mean or variance: its tails are too heavy."))

    @property
    def variance(self) -> float:
        return self.expectation

    def log_likelihood(self, x: ArrayLike) -> Array:
        return -np.log1p(self._standard(x) ** 2) - math.log(math.pi * self.scale)

    def cdf(self, x: float) -> float:
        return math.atan2(self.scale, self.location - x) / math.pi

    def tail(self, x: float) -> float:
        return math.atan2(self.scale, x - self.location) / math.pi

    def sample(self, rng: Random, n: int) -> Array:
        return self.location + self.scale * rng.standard_cauchy(n)
