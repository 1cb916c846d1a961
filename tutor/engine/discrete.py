"""Distributions of counts, named outcomes and binary features."""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tutor.engine.density import (
    LARGEST,
    Array,
    Density,
    Discrete,
    Random,
    check_positive,
    check_probability,
    check_total,
    ln,
    numbers,
    vectors,
)
from tutor.errors import NotApplicable, TutorError
from tutor.text.messages import N_, _
from tutor.text.notation import number

MAX_COUNT = 1_000_000
MAX_LISTED_FEATURES = 20
MAX_TERMS = 10_000_000  # of an exact sum: values of x, times actions
_MANY = 256  # counts at once, from which it pays to work none twice
_TABLED = 16_384  # The factorials below this are then looked up.


class Count(Discrete):
    """A distribution over 0, 1, 2, …"""

    observes = N_("a count")

    @property
    @abstractmethod
    def counts(self) -> range:
        """Outside these, every probability is too small for a float."""

    @property
    def expectation(self) -> float:
        """The mean."""
        counts = np.arange(self.counts.start, self.counts.stop)
        return float(np.average(counts, weights=np.exp(self.log_likelihood(counts))))

    @property
    def variance(self) -> float:
        counts = np.arange(self.counts.start, self.counts.stop)
        squares = (counts - self.expectation) ** 2
        return float(np.average(squares, weights=np.exp(self.log_likelihood(counts))))

    @abstractmethod
    def _log_probabilities(self, counts: Array) -> Array:
        """ln P at each of some whole numbers from 0 up."""

    def log_likelihood(self, x: ArrayLike) -> Array:
        x = np.asarray(x, dtype=float)
        values, positions = x.ravel(), np.arange(x.size)
        if x.size >= _MANY:  # Samples repeat a few counts.
            values, positions = np.unique(x, return_inverse=True)
        are_counts = np.isfinite(values) & (values >= 0) & (values == values.round())
        logs = np.full(len(values), -np.inf)
        logs[are_counts] = self._log_probabilities(values[are_counts])
        return logs[positions].reshape(x.shape)


def _counts_around(mean: float, variance: float) -> range:
    reach = 40 * math.sqrt(variance) + 500
    return range(max(int(mean - reach), 0), int(mean + reach))


def _log_power(base: float, exponents: Array) -> Array:
    """ln(base^exponent), where 0⁰ is 1."""
    return exponents * math.log(base) if base else np.where(exponents, -np.inf, 0.0)


def log_gamma(values: Array) -> Array:
    # SciPy's gammaln would take longer to import than this takes to run.
    return np.fromiter(map(math.lgamma, values.tolist()), float, len(values))


@cache
def _log_factorials() -> Array:
    return log_gamma(np.arange(1.0, _TABLED + 1))


def log_factorial(counts: Array) -> Array:
    """ln k! for whole numbers from 0 up."""
    if len(counts) < _MANY or counts.max() >= _TABLED:
        return log_gamma(counts + 1)
    return _log_factorials()[counts.astype(np.intp)]


@dataclass(frozen=True)
class Poisson(Count):
    """The number of events at a steady `rate`."""

    rate: float

    formula = "{rate}^{x} × exp(−{rate}) / {x}!"
    mean_formula = "{rate}"
    variance_formula = "{rate}"
    estimates = MappingProxyType({"rate": "{sum} / {count}"})
    symbols = MappingProxyType({"rate": "β"})

    def __post_init__(self) -> None:
        check_positive("rate", self.rate)
        if self.rate > MAX_COUNT:
            message = _("'rate' is over the limit of {limit:,}. Use a normal density.")
            raise TutorError(message.format(limit=MAX_COUNT), subject="rate")

    @property
    def counts(self) -> range:
        return _counts_around(self.rate, self.rate)

    def _log_probabilities(self, counts: Array) -> Array:
        return _log_power(self.rate, counts) - self.rate - log_factorial(counts)

    def sample(self, rng: Random, n: int) -> NDArray[np.int64]:
        return rng.poisson(self.rate, n)


@dataclass(frozen=True)
class Binomial(Count):
    """The number of successes in `n` trials, each with chance `p`."""

    n: int
    p: float

    formula = "C({n}, {x}) × {p}^{x} × (1 − {p})^({n} − {x})"
    mean_formula = "{n} × {p}"
    variance_formula = "{n} × {p} × (1 − {p})"
    estimates = MappingProxyType({"p": "{sum} / ({count} × {n})"})
    symbols = MappingProxyType({"n": "n", "p": "q"})

    def __post_init__(self) -> None:
        if not 1 <= self.n <= MAX_COUNT or self.n % 1:
            message = _("'n' is {n}. Give a whole number of trials, from 1 to {limit:,}.")
            raise TutorError(message.format(n=number(self.n), limit=MAX_COUNT), subject="n")
        check_probability("'p'", self.p, subject="p")
        vars(self).update(n=int(self.n))

    @property
    def counts(self) -> range:
        near = _counts_around(self.n * self.p, self.n * self.p * (1 - self.p))
        return range(near.start, min(near.stop, self.n + 1))

    def _log_probabilities(self, counts: Array) -> Array:
        rest = np.maximum(self.n - counts, 0)
        ways = math.lgamma(self.n + 1) - log_factorial(counts) - log_factorial(rest)
        logs = ways + _log_power(self.p, counts) + _log_power(1 - self.p, rest)
        return np.where(counts > self.n, -np.inf, logs)

    def sample(self, rng: Random, n: int) -> NDArray[np.int64]:
        return rng.binomial(self.n, self.p, n)


@dataclass(frozen=True)
class Geometric(Count):
    """The number of trials up to and including the first success, each with chance `p`."""

    p: float

    formula = "(1 − {p})^({x} − 1) × {p}"
    mean_formula = "1 / {p}"
    variance_formula = "(1 − {p}) / {p}²"
    estimates = MappingProxyType({"p": "{count} / {sum}"})
    symbols = MappingProxyType({"p": "q"})

    def __post_init__(self) -> None:
        check_probability("'p'", self.p, subject="p")
        if self.p < 0.001:
            message = _("'p' is under the limit of 0.001. Use an exponential density.")
            raise TutorError(message, subject="p")

    @property
    def counts(self) -> range:
        return range(1, 2 + int(750 / self.p))

    def _log_probabilities(self, counts: Array) -> Array:
        logs = _log_power(1 - self.p, counts - 1) + math.log(self.p)
        return np.where(counts < 1, -np.inf, logs)

    def sample(self, rng: Random, n: int) -> NDArray[np.int64]:
        return rng.geometric(self.p, n)


def check_smoothing(smoothing: float) -> None:
    if not 0 <= smoothing <= LARGEST:
        message = _("'smoothing' is {smoothing}. Give 0 or more: 1 is usual.").format(
            smoothing=number(smoothing)
        )
        raise TutorError(message, subject="smoothing")


class _Tallied:
    """What a table was fitted from. These are not parameters, so they are not its fields."""

    tally: Mapping[str, float] | None = None
    smoothing: float = 0


@dataclass(frozen=True, eq=False)
class Table(Discrete, _Tallied):
    """Named outcomes. One that is not listed has probability 0."""

    p: Mapping[str, float]

    observes = N_("a named outcome")
    symbols = MappingProxyType({"p": "P"})

    def __post_init__(self) -> None:
        for outcome, probability in self.p.items():
            check_probability(
                _("The probability of '{outcome}'").format(outcome=outcome), probability
            )
        check_total(_("The probabilities of the outcomes"), list(self.p.values()))
        vars(self).update(p=MappingProxyType({str(name): p for name, p in self.p.items()}))

    @classmethod
    def fit(cls, counts: Mapping[str, float], smoothing: float = 1) -> "Table":
        """From how often each outcome was seen, with `smoothing` added to each count."""
        check_smoothing(smoothing)
        if any(count < 0 or count % 1 for count in counts.values()) or not any(counts.values()):
            raise TutorError(_("The counts must be whole numbers from 0 up, and not all 0."))
        whole = sum(counts.values()) + smoothing * len(counts)
        table = cls({outcome: (count + smoothing) / whole for outcome, count in counts.items()})
        vars(table).update(tally=dict(counts), smoothing=smoothing, found=tuple(table.p))
        return table

    @property
    def parameters(self) -> Mapping[str, float]:
        return self.p

    @property
    def adjustable(self) -> tuple[str, ...]:
        return ()

    def log_likelihood(self, x: ArrayLike) -> Array:
        names = np.asarray(x, dtype=str)
        return ln([self.p.get(name, 0.0) for name in names.ravel().tolist()]).reshape(names.shape)

    def sample(self, rng: Random, n: int) -> NDArray[np.str_]:
        weights = np.array(list(self.p.values()))
        return rng.choice(list(self.p), n, p=weights / weights.sum())


def share_outcomes(densities: Sequence[Density]) -> list[Density]:
    """The classes' densities, with each fitted table smoothed over the outcomes of them all."""
    names = {name: 0.0 for table in densities if isinstance(table, Table) for name in table.p}
    return [
        Table.fit(names | dict(density.tally), density.smoothing)
        if isinstance(density, Table) and density.tally
        else density
        for density in densities
    ]


class _Counted:
    """What a density was fitted from. These are not parameters, so they are not its fields."""

    ones: Array | None = None
    rows: int = 0
    smoothing: float = 1


@dataclass(frozen=True, eq=False, init=False)
class Bernoulli(Discrete, _Counted):
    """Independent binary features: feature j is 1 with probability p[j]."""

    p: Array

    observes = N_("a vector of 0s and 1s")
    symbols = MappingProxyType({"p": "p"})

    def __init__(self, p: ArrayLike) -> None:
        p = numbers(
            p, 1, _("'p' is not a list of numbers. Give one per feature, like [0.8, 0.3]."), "p"
        )
        for feature, probability in enumerate(p.tolist(), 1):
            what = _("'p' of feature {feature}").format(feature=feature)
            check_probability(what, probability, subject="p")
        vars(self).update(p=p)

    @classmethod
    def fit(cls, ones: ArrayLike, rows: float, smoothing: float = 1) -> "Bernoulli":
        """From how many of `rows` had each feature at 1, with `smoothing` added to each count."""
        check_smoothing(smoothing)
        counts = numbers(
            ones, 1, _("'ones' is not a list of counts. Write it like [0, 7, 3]."), "ones"
        )
        if (
            rows < 1
            or rows % 1
            or (counts % 1).any()
            or not ((counts >= 0) & (counts <= rows)).all()
        ):
            raise TutorError(
                _("'rows' and 'ones' must be whole numbers, with no count above 'rows'.")
            )
        density = cls((counts + smoothing) / (rows + 2 * smoothing))
        vars(density).update(ones=counts, rows=int(rows), smoothing=smoothing)
        return density

    @property
    def features(self) -> int:
        return len(self.p)

    def log_likelihood(self, x: ArrayLike) -> Array:
        ones = vectors(x, self.features)
        zeros = 1 - ones
        # A product with ln 0 would be NaN, so certain features are dealt with apart.
        never, always = self.p == 0, self.p == 1
        logs = ones @ np.log(self.p + never) + zeros @ np.log1p(always - self.p)
        impossible = (ones * zeros).any(axis=-1) | (ones @ never + zeros @ always > 0)
        return np.where(impossible, -np.inf, logs)

    def sample(self, rng: Random, n: int) -> Array:
        return (rng.random((n, self.features)) < self.p).astype(float)


def _check_terms(outcomes: int, actions: int) -> None:
    if outcomes * actions > MAX_TERMS:
        message = _(
            "{outcomes:,} values of x, times {actions} actions, is over the limit of "
            "{limit:,}. Run an experiment to estimate this."
        )
        raise NotApplicable(message.format(outcomes=outcomes, actions=actions, limit=MAX_TERMS))


def joined_counts(densities: Sequence[Density]) -> list[range]:
    """The stretches of counts that any of the distributions can produce, in order and apart."""
    ranges = [density.counts for density in densities if isinstance(density, Count)]
    joined: list[range] = []
    for counts in sorted(ranges, key=lambda counts: counts.start):
        if joined and counts.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, counts.stop))
        else:
            joined.append(counts)
    return joined


def every_outcome(densities: Sequence[Density], actions: int = 1) -> NDArray[Any]:
    """Each x that these distributions, all of one kind, can produce, in order."""
    if tables := [density.p for density in densities if isinstance(density, Table)]:
        names = dict.fromkeys(name for table in tables for name in table)
        _check_terms(len(names), actions)
        return np.array(list(names))
    if ranges := joined_counts(densities):
        # The counts between far-apart classes are not listed here, but are among `outcomes`.
        _check_terms(ranges[-1].stop - ranges[0].start, actions)
        return np.concatenate([np.arange(counts.start, counts.stop) for counts in ranges])
    if not densities or not isinstance(densities[0], Bernoulli):
        raise NotApplicable(_("This needs a discrete x. Use a table, or a density of counts."))
    features = densities[0].features
    if features > MAX_LISTED_FEATURES:
        raise NotApplicable(
            _(
                "{features} binary features make too many patterns to add up exactly; the "
                "limit is {most_listed_features}. Run an experiment to estimate this."
            ).format(features=features, most_listed_features=MAX_LISTED_FEATURES)
        )
    _check_terms(2**features, actions)
    return np.indices((2,) * features, dtype=np.int8).reshape(features, -1).T
