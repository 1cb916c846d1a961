"""The beta density, and the count of successes whose chance has it as a prior."""

import math
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tutor.engine.density import Array, Continuous, Random
from tutor.engine.discrete import Binomial, Count, log_factorial, log_gamma
from tutor.errors import TutorError
from tutor.text.messages import _
from tutor.text.notation import number

_SMALLEST, _LARGEST = 0.05, 1e6


def log_beta(a: float, b: float) -> float:
    """ln B(a, b)."""
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def _check_shapes(**shapes: float) -> None:
    for name, value in shapes.items():
        if not _SMALLEST <= value <= _LARGEST:
            message = _("'{name}' is {value}. Give a number from 0.05 to 1e6.")
            raise TutorError(message.format(name=name, value=number(value)), subject=name)


@dataclass(frozen=True)
class Beta(Continuous):
    """A density of a share, from 0 to 1, with its mean at a / (a + b)."""

    a: float
    b: float

    formula = "{x}^({a} − 1) × (1 − {x})^({b} − 1) / B({a}, {b})"
    cdf_formula = "I({x}; {a}, {b})"
    mean_formula = "{a} / ({a} + {b})"
    variance_formula = "{a} × {b} / (({a} + {b})² × ({a} + {b} + 1))"
    symbols = MappingProxyType({"a": "a", "b": "b"})

    def __post_init__(self) -> None:
        _check_shapes(a=self.a, b=self.b)

    @property
    def centre(self) -> float:
        return self.a / (self.a + self.b)

    @property
    def spread(self) -> float:
        return math.sqrt(self.a * self.b / (self.a + self.b + 1)) / (self.a + self.b)

    @property
    def span(self) -> tuple[float, float]:
        return max(self.centre - 5 * self.spread, 0.0), min(self.centre + 5 * self.spread, 1.0)

    @property
    def corners(self) -> tuple[float, ...]:
        return 0.0, 1.0

    def log_likelihood(self, x: ArrayLike) -> Array:
        x = np.asarray(x, dtype=float)
        logs = np.full(x.shape, -log_beta(self.a, self.b))
        for base, shape in ((x, self.a), (1 - x, self.b)):
            # Below a shape of 1 the curve has no height at its end, so that point is left out.
            occurs = base >= 0 if shape == 1 else base > 0
            power = (shape - 1) * np.log(np.where(base > 0, base, 1))
            logs = np.where(occurs, logs + power, -np.inf)
        return logs

    def cdf(self, x: float) -> float:
        from scipy.special import betainc

        return float(betainc(self.a, self.b, min(max(x, 0.0), 1.0)))

    def tail(self, x: float) -> float:
        return Beta(self.b, self.a).cdf(1 - x)

    def sample(self, rng: Random, n: int) -> Array:
        return rng.beta(self.a, self.b, n)


@dataclass(frozen=True)
class BetaBinomial(Count):
    """The successes in `n` trials that share one unknown chance, whose prior is Beta(a, b)."""

    n: int
    a: float
    b: float

    formula = "C({n}, {x}) × B({a} + {x}, {b} + {n} − {x}) / B({a}, {b})"
    mean_formula = "{n} × {a} / ({a} + {b})"
    variance_formula = "{n} × {a} × {b} × ({a} + {b} + {n}) / (({a} + {b})² × ({a} + {b} + 1))"
    symbols = MappingProxyType({"n": "n", "a": "a", "b": "b"})

    def __post_init__(self) -> None:
        _check_shapes(a=self.a, b=self.b)
        vars(self).update(n=Binomial(self.n, 0.5).n)  # which checks it

    @property
    def counts(self) -> range:
        return range(self.n + 1)

    def _log_probabilities(self, counts: Array) -> Array:
        rest = np.maximum(self.n - counts, 0)
        ways = math.lgamma(self.n + 1) - log_factorial(counts) - log_factorial(rest)
        after = log_gamma(counts + self.a) + log_gamma(rest + self.b)
        logs = ways + after - math.lgamma(self.n + self.a + self.b) - log_beta(self.a, self.b)
        return np.where(counts > self.n, -np.inf, logs)

    def sample(self, rng: Random, n: int) -> NDArray[np.int64]:
        return rng.binomial(self.n, rng.beta(self.a, self.b, n))
