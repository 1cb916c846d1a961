"""What the tests that are set by their error rates share, for a real x and a discrete one."""

import math
import sys
from abc import abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tutor.engine.bayes import TIE
from tutor.engine.bayes_rules import BayesRule, projected_pair
from tutor.engine.density import Array, Continuous, Discrete, Indices
from tutor.engine.discrete import Table
from tutor.engine.independent import MAX_PATTERNS, Independent
from tutor.engine.partition import Partition
from tutor.engine.performance import confusion_by_area, confusion_by_sum
from tutor.engine.quadratic_forms import QuadraticForm, log_ratio_forms
from tutor.engine.ratio_rules import check_two_classes, priors_for
from tutor.engine.ratio_tests import (
    Balance,
    CurveTest,
    Ranking,
    balanced_level,
    balanced_test,
    log_ratios,
    ranked,
    shares_at_level,
)
from tutor.engine.rules import Rule
from tutor.errors import NotApplicable, TutorError
from tutor.text.messages import _


class OutcomeTest(NamedTuple):
    """A test of a discrete x: it takes the ratios above a threshold, and `also` some outcomes."""

    log_threshold: float
    also: frozenset[Any]


class Toss(NamedTuple):
    """What a randomised test does at its threshold. Each pair has the class on top first."""

    chance: float  # Of deciding the class on top.
    above: tuple[float, float]  # Each class's share whose ratio is above the threshold.
    at: tuple[float, float]


@dataclass(frozen=True, eq=False)
class BalancedRule(BayesRule):
    """A likelihood-ratio test whose threshold is set by a condition on its error rates.

    Where the ratio is level, its region grows from the top class's side. If it is `randomised`,
    it tosses a coin there instead, and so meets its condition exactly for a discrete x too.
    `decide` then gives the class below for the outcomes at the threshold.
    """

    randomised: bool = field(default=False, kw_only=True)

    @property
    @abstractmethod
    def balance(self) -> Balance:
        """The condition that it meets."""

    @abstractmethod
    def _how_many(self, ranking: Ranking) -> int:
        """How many of the ranked outcomes it takes, where it may not meet the condition exactly."""

    def check(self) -> None:
        check_two_classes(self)
        if not self.problem.densities:
            raise TutorError(
                _(
                    "The rule '{name}' is set by its error rates, which likelihoods at one x "
                    "do not determine. Give each class a density."
                ).format(name=self.name)
            )
        self._check_rates_are_exact()
        self._test  # noqa: B018 - refuse now a rule that cannot be found

    def _check_rates_are_exact(self) -> None:
        if not isinstance(self.problem.densities[0], Independent) or self._forms:
            return
        try:
            self.problem.listed()
        except NotApplicable:
            raise NotApplicable(
                _(
                    "The rule '{name}' is set by its error rates. For several features or "
                    "observations, those are exact only with up to {most_patterns:,} discrete "
                    "patterns, for normal ones, or where a mean or sum decides. State a "
                    "threshold instead, with type: likelihood_ratio."
                ).format(name=self.name, most_patterns=MAX_PATTERNS)
            ) from None

    def is_same_as(self, other: Rule) -> bool:
        return self.name == other.name

    @cached_property
    def _is_discrete(self) -> bool:
        return isinstance(self.problem.densities[0], Discrete)

    @cached_property
    def _forms(self) -> tuple[QuadraticForm, QuadraticForm] | None:
        """The log ratio in each class, for normal vectors that no one direction tells apart."""
        if projected_pair(self.problem):
            return None
        return log_ratio_forms(self.problem.densities, self.problem.ratio_order)

    @cached_property
    def _curves(self) -> tuple[Continuous, ...]:
        """The classes along x, or along the one direction of a vector x that matters."""
        if self.problem.is_continuous:
            return self.problem.curves
        pair = projected_pair(self.problem)
        if not pair or pair[0] == pair[1]:
            raise NotApplicable(
                _(
                    "With several features, the rule '{name}' needs two normal classes that "
                    "differ. Check their means."
                ).format(name=self.name)
            )
        return pair

    @cached_property
    def ranking(self) -> Ranking:
        """For a discrete x, the outcomes of `problem.listed()` by falling likelihood ratio."""
        outcomes, logs = self.problem.listed()
        logs = logs[:, self.problem.ratio_order]
        if not self.problem.is_count:
            return ranked(logs)
        top_mean, bottom_mean = outcomes @ np.exp(logs)
        return ranked(logs, outcomes if top_mean < bottom_mean else -outcomes)

    @cached_property
    def _test(self) -> CurveTest | OutcomeTest:
        if self._is_discrete:
            return self._tipping_test() if self.randomised else self._outcome_test()
        if self._forms:
            return balanced_level(self._forms, self.balance)
        return self._curve_test(*(self._curves[i] for i in self.problem.ratio_order))

    def _curve_test(self, top: Continuous, bottom: Continuous) -> CurveTest:
        return balanced_test((top, bottom), self.balance)

    def _outcome_test(self) -> OutcomeTest:
        order, ratios = self.ranking.order, self.ranking.log_ratios
        taken = min(self._how_many(self.ranking), int((ratios > -np.inf).sum()))
        level = float(ratios[taken]) if taken < len(ratios) else -math.inf
        tied = self.problem.listed()[0][order[:taken][ratios[:taken] == level]]
        return OutcomeTest(level, frozenset(self._keys(tied)))

    @cached_property
    def _first_past_balance(self) -> int:
        return int((self.balance.excess(self.ranking.false_alarms, self.ranking.misses) < 0).sum())

    def _tipping_test(self) -> OutcomeTest:
        """The test whose threshold is the ratio of the outcome that tips the balance."""
        excess = self.balance.excess(self.ranking.false_alarms, self.ranking.misses)
        ratios = self.ranking.log_ratios
        within = int((excess[1:] <= TIE).sum())
        # A far count is a false alarm, though it rounds to 0.
        if not (self.balance.allowance or self.balance.per_miss):
            within = int((ratios == np.inf).sum())
        level = float(ratios[within]) if within < len(ratios) else -math.inf
        return OutcomeTest(min(level, sys.float_info.max), frozenset())

    @cached_property
    def toss(self) -> Toss | None:
        """What it does at its threshold, if it is randomised and the ratio can equal that."""
        if not self.randomised or not (self._is_discrete or self.is_level):
            return None
        if isinstance(self._test, OutcomeTest):
            chances = np.exp(
                self.problem.listed()[1][self.ranking.order][:, self.problem.ratio_order]
            )
            chances /= chances.sum(axis=0)
            ratios, level = self.ranking.log_ratios, self.log_threshold
            above, at = chances[ratios > level].sum(axis=0), chances[ratios == level].sum(axis=0)
        else:
            curves = tuple(self._curves[i] for i in self.problem.ratio_order)
            above, at = shares_at_level(curves, self._test)
        false_alarm, miss, allowance = self.balance
        if not (whole := false_alarm * at[1] + miss * at[0]):
            return None
        chance = (miss * (1 - above[0]) + allowance - false_alarm * above[1]) / whole
        chance = 0.0 if chance < TIE else min(float(chance), 1.0)
        return Toss(chance, tuple(above.tolist()), tuple(at.tolist()))

    def _keys(self, xs: ArrayLike) -> list[tuple[Any, ...]]:
        """Each x as a member of a set. Among words, 1 and 1.0 stand for the outcome "1"."""
        density = self.problem.densities[0]
        rows = np.array(xs, dtype=object).reshape(-1, density.features).tolist()
        if isinstance(density, Table | Independent):
            rows = [[x if isinstance(x, str) else f"{x:.15g}" for x in row] for row in rows]
        return list(map(tuple, rows))

    @property
    def is_level(self) -> bool:
        """Whether it decides both ways among the x whose ratio equals its threshold."""
        return bool(self._test.extremes if isinstance(self._test, CurveTest) else self._test.also)

    @property
    def is_projected(self) -> bool:
        """Whether x is a vector of real numbers, of which only the position along w matters."""
        return not (self._is_discrete or self.problem.is_continuous or self._forms)

    @property
    def log_threshold(self) -> float:
        return self._test.log_threshold

    @cached_property
    def priors(self) -> Array:
        return priors_for(self, self.log_threshold)

    @property
    def posterior_thresholds(self) -> tuple[float, ...]:
        self.posterior_switches  # noqa: B018 - it raises where a prior is 0
        if not 0 < self.threshold < math.inf:
            return ()
        top, bottom = self.problem.ratio_order
        joints = np.empty(2)
        joints[[top, bottom]] = self.problem.priors[[top, bottom]] * (self.threshold, 1)
        return (float(joints[0] / joints.sum()),)

    @cached_property
    def threshold(self) -> float:
        with np.errstate(over="ignore"):
            return float(np.exp(self._test.log_threshold))

    @cached_property
    def partition(self) -> Partition:
        self.problem.curves  # noqa: B018 - it raises where x is not one real number
        return self._along_curves

    @property
    def _along_curves(self) -> Partition:
        assert isinstance(self._test, CurveTest)
        return self._test.partition.renumbered(self.problem.ratio_order)

    @cached_property
    def decisions(self) -> tuple[int, ...]:
        problem, logs = self.problem, self.problem.log_likelihoods
        ratio, level = log_ratios(logs[list(problem.ratio_order)]), self._test.log_threshold
        if self.toss and self.toss.chance and math.isclose(ratio, level, abs_tol=2 * TIE):
            return (0, 1) if self.toss.chance < 1 else (problem.ratio_order[0],)
        if problem.x is None or (math.isfinite(level) and abs(ratio - level) > 1e3 * TIE):
            return (problem.ratio_order[0 if ratio > level else 1],)
        if isinstance(problem.x, float) and problem.is_continuous:
            return self.partition.decisions(problem.x)
        return (int(self.decide(np.array([problem.x]))[0]),)

    def decide(self, xs: ArrayLike, posteriors: Array | None = None) -> Indices:
        if self.problem.is_continuous:
            return self.partition.decide(np.ravel(xs))
        return self._decide_by_ratio(xs, self.problem.log_likelihoods_at(xs))

    @cached_property
    def listed_decisions(self) -> Indices:
        return self._decide_by_ratio(*self.problem.listed())

    def act(self, xs: ArrayLike, posteriors: Array | None = None) -> Indices:
        decisions = self.decide(xs, posteriors)
        if not (self.toss and self._is_discrete):  # A level stretch is cut to the same rates.
            return decisions
        ratios = log_ratios(self.problem.log_likelihoods_at(xs)[:, self.problem.ratio_order])
        is_tied = np.isclose(ratios, self.log_threshold, rtol=0, atol=2 * TIE)
        is_heads = np.random.RandomState(0).random_sample(len(ratios)) < self.toss.chance
        return np.where(is_tied & is_heads, self.problem.ratio_order[0], decisions)

    def _decide_by_ratio(self, xs: ArrayLike, logs: Array) -> Indices:
        is_taken = log_ratios(logs[:, self.problem.ratio_order]) > self._test.log_threshold + TIE
        if isinstance(self._test, OutcomeTest) and self._test.also:
            is_taken |= np.array([key in self._test.also for key in self._keys(xs)], dtype=bool)
        return np.where(is_taken, *self.problem.ratio_order)

    def _confusion(self) -> Array:
        actions = len(self.problem.actions)
        order = list(self.problem.ratio_order)
        if self._forms:
            return confusion_by_area([self._forms[i] for i in order], self._along_curves, actions)
        if not self._is_discrete:
            return confusion_by_area(self._curves, self._along_curves, actions)
        confusion = confusion_by_sum(self.problem.listed()[1], self.listed_decisions, actions)
        if self.toss:
            moved = self.toss.chance * np.array(self.toss.at)[order]
            confusion[order] += [moved, -moved]
        return np.clip(confusion, 0, 1)
