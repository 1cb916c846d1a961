"""The rules that take the option of least risk: minimum error, minimum risk and their kin."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tutor.engine import bayes
from tutor.engine.base_problem import BaseProblem
from tutor.engine.boundaries import best_partition
from tutor.engine.density import SAME, Array, Discrete, Indices, read_only
from tutor.engine.normal import MultivariateNormal, Normal, share_covariance
from tutor.engine.partition import Partition
from tutor.engine.performance import Performance, confusion_by_area, confusion_by_sum
from tutor.engine.quadratic_forms import log_ratio_forms
from tutor.engine.rules import Rule
from tutor.errors import NotApplicable
from tutor.text.messages import _

_APART = 1e6  # Standard deviations. From here on, the overlap of two normals is 0 in floats.


class Switch(NamedTuple):
    """A value of P(ω₁|x) at which the decision changes, with the options below and above it."""

    posterior: float
    below: int
    above: int


class BayesRule(Rule):
    """The rule of least risk under some `priors` and some `loss`, which a subclass chooses.

    All else follows from those two. Every likelihood-ratio test is such a rule: maximum
    likelihood has equal priors and 0-1 loss, and minimax has the least favourable priors.
    """

    @property
    def priors(self) -> Array:
        """The priors that it decides by. Its performance is still that at the problem's."""
        return self.problem.priors

    @cached_property
    def loss(self) -> Array:
        if self.weighs_losses:
            return self.problem.loss
        return read_only(bayes.zero_one_loss(len(self.problem.classes)))

    def is_same_as(self, other: Rule) -> bool:
        return (
            isinstance(other, BayesRule)
            and np.array_equal(self.loss, other.loss)
            and np.array_equal(self.priors, other.priors)
        )

    @cached_property
    def posteriors(self) -> Array:
        """The posteriors at the problem's x, from the rule's priors."""
        if self.priors is self.problem.priors:
            return self.problem.posteriors
        if not self.problem.has_likelihoods:
            return self.priors
        return read_only(bayes.posteriors(self.problem.log_likelihoods, self.priors))

    @cached_property
    def scores(self) -> Array:
        return read_only(bayes.conditional_risks(self.posteriors, self.loss))

    @cached_property
    def decisions(self) -> tuple[int, ...]:
        return bayes.tied_smallest(self._avoidable_risks(self.posteriors))

    def decide(self, xs: ArrayLike, posteriors: Array | None = None) -> Indices:
        if self.priors is not self.problem.priors:
            posteriors = bayes.posteriors(self.problem.log_likelihoods_at(xs), self.priors)
        elif posteriors is None:
            posteriors = self.problem.posteriors_at(xs)
        return self.choose(posteriors)

    @cached_property
    def listed_decisions(self) -> Indices:
        return self.choose(bayes.posteriors(self.problem.listed()[1], self.priors))

    def choose(self, posteriors: Array) -> Indices:
        """The decision for each row of posteriors, which come from the rule's priors."""
        return bayes.decide_min_risk(self._avoidable_risks(posteriors))

    def _avoidable_risks(self, posteriors: Array) -> Array:
        """The risks less what every action pays, which could only blur a tie."""
        return bayes.conditional_risks(posteriors, self.loss - self.loss.min(axis=0))

    @property
    def stakes(self) -> tuple[float, float]:
        """What a false alarm and a miss cost, beyond the right decision."""
        top, bottom = self.problem.ratio_order
        regrets = self.loss[:2] - self.loss.diagonal()
        return float(regrets[top, bottom]), float(regrets[bottom, top])

    @cached_property
    def threshold(self) -> float:
        if self.loss.shape != (2, 2):
            raise NotApplicable(
                "A single threshold needs two classes and two actions. Ask for the decision."
            )
        order = self.problem.ratio_order
        weighted = (self.loss * self.priors)[np.ix_(order, order)]
        (right_1, wrong_2), (wrong_1, right_2) = weighted.tolist()
        if wrong_1 <= right_1 or wrong_2 < right_2:
            raise NotApplicable(
                "There is no threshold unless a mistake costs more than the right decision, and "
                f"'{self.problem.classes[order[0]]}' can occur. Check the losses and the priors."
            )
        return float((wrong_2 - right_2) / (wrong_1 - right_1))

    @cached_property
    def posterior_switches(self) -> tuple[Switch, ...]:
        """Each change of decision as P(ω₁|x) rises from 0 to 1."""
        if len(self.problem.classes) != 2 or not self.problem.priors.all():
            raise NotApplicable("This needs two classes, each with a prior above 0.")
        # The rule's own priors, where they differ, act as weights on its losses.
        first, second = (self.loss * (self.priors / self.problem.priors)).T.tolist()
        held, found = min(range(len(first)), key=lambda a: (second[a], first[a])), []
        while gains := {
            a: first[held] - loss for a, loss in enumerate(first) if loss < first[held]
        }:
            costs = {a: second[a] - second[held] for a in gains}
            places = {a: costs[a] / (costs[a] + gains[a]) for a in gains}
            soonest = (a for a in places if places[a] <= min(places.values()) * (1 + SAME))
            rival = max(soonest, key=gains.__getitem__)
            found.append(Switch(places[rival], held, rival))
            held = rival
        return tuple(found)

    @property
    def posterior_thresholds(self) -> tuple[float, ...]:
        return tuple(switch.posterior for switch in self.posterior_switches)

    @cached_property
    def partition(self) -> Partition:
        return best_partition(self.problem.curves, self.priors, self.loss)

    @cached_property
    def hyperplane(self) -> Array:
        if not (pair := _shared_covariance_pair(self.problem)):
            raise NotApplicable(
                "A hyperplane needs two normal classes with vector means and the same covariance. "
                "Give them one covariance, or with one feature ask for the boundaries."
            )
        first, second = (pair[i] for i in self.problem.ratio_order)
        weights = first.inverse_covariance @ (first.mean - second.mean)
        if not weights.any() or self.threshold in (0, math.inf):
            raise NotApplicable(
                "The decision is the same everywhere, so there is no hyperplane. "
                "Check the means, the priors and the losses."
            )
        offset = -weights @ (first.mean + second.mean) / 2 - math.log(self.threshold)
        return read_only(np.append(weights, offset) + 0.0)  # Adding 0 turns −0 into 0.

    @cached_property
    def performance(self) -> Performance:
        return Performance.of(self._confusion(), self.problem.priors, self.problem.loss)

    def _confusion(self) -> Array:
        problem, actions = self.problem, len(self.problem.actions)
        if problem.is_continuous:
            return confusion_by_area(problem.curves, self.partition, actions)
        if not problem.densities:
            if problem.has_likelihoods:
                raise NotApplicable(
                    "Likelihoods at one x do not determine error rates. Give each class a density."
                )
            # Deciding on the priors alone is like seeing one outcome that always occurs.
            certain = np.zeros((1, len(problem.classes)))
            return confusion_by_sum(certain, np.array([self.decision]), actions)
        if isinstance(problem.densities[0], Discrete):
            return confusion_by_sum(problem.listed()[1], self.listed_decisions, actions)
        if projected := projected_pair(problem):
            partition = best_partition(projected, self.priors, self.loss)
            return confusion_by_area(projected, partition, actions)
        if forms := log_ratio_forms(problem.densities):
            return confusion_by_area(forms, self._along_log_ratio, actions)
        problem.refuse_inexact()
        raise NotApplicable(
            "With vector means, error rates are exact only for two classes. "
            "Run an experiment to estimate them."
        )

    @property
    def _along_log_ratio(self) -> Partition:
        """Its regions along ln p(x|ω₁) − ln p(x|ω₂), for two classes."""
        # These normals have the log ratio x, so their boundaries are the ones wanted.
        return best_partition((Normal(0.5, 1), Normal(-0.5, 1)), self.priors, self.loss)


class MinError(BayesRule):
    """Take the class with the largest posterior."""

    type = "min_error"
    is_standard = True
    is_optimal = True
    takes_actions = False
    prefers_largest = True

    @property
    def title(self) -> str:
        return _("the minimum-error rule")

    @property
    def opening_title(self) -> str:
        return _("The minimum-error rule")

    @property
    def heading(self) -> str:
        return _("Minimum error")

    @property
    def short_title(self) -> str:
        return _("min-error")

    @cached_property
    def scores(self) -> Array:
        return self.posteriors

    @cached_property
    def decisions(self) -> tuple[int, ...]:
        return bayes.tied_largest(self.posteriors)

    def choose(self, posteriors: Array) -> Indices:
        return bayes.decide_min_error(posteriors)


class MinRisk(BayesRule):
    """Take the action with the smallest conditional risk."""

    type = "min_risk"
    is_standard = True
    is_optimal = True
    weighs_losses = True

    @property
    def title(self) -> str:
        return _("the minimum-risk rule")

    @property
    def opening_title(self) -> str:
        return _("The minimum-risk rule")

    @property
    def heading(self) -> str:
        return _("Minimum risk")

    @property
    def short_title(self) -> str:
        return _("min-risk")

    @property
    def is_worth_showing(self) -> bool:
        return self.problem.states_loss  # Otherwise it only repeats minimum error.

    @property
    def break_even_priors(self) -> Array:
        """The priors at which its decision at x flips. Shape (2,)."""
        if self.loss.shape != (2, 2) or min(self.stakes) <= 0:
            raise NotApplicable(
                "A break-even prior needs two classes, two actions, and mistakes that cost more "
                "than the right decisions. Check the losses."
            )
        if not np.isfinite(logs := self.problem.log_likelihoods).all():
            raise NotApplicable("Only one class can produce this x, so no prior changes anything.")
        regrets = self.loss.sum(axis=0) - 2 * self.loss.diagonal()
        return bayes.posteriors(-logs, 1 / regrets)


def separation(problem: BaseProblem) -> float | None:
    """For two normals with one covariance, the Mahalanobis distance between their means."""
    if pair := _shared_covariance_pair(problem):
        return math.sqrt(pair[0].mahalanobis_squared(pair[1].mean))
    match problem.densities:
        case (Normal() as first, Normal() as second) if first.sd == second.sd:
            return abs(first.mean - second.mean) / first.sd
    return None


def projected_pair(problem: BaseProblem) -> tuple[Normal, Normal] | None:
    """Such normals along w, the one direction that matters. There they are unit normals."""
    distance = separation(problem)
    return None if distance is None else (Normal(0, 1), Normal(min(distance, _APART), 1))


def _shared_covariance_pair(
    problem: BaseProblem,
) -> tuple[MultivariateNormal, MultivariateNormal] | None:
    match problem.densities:
        case (MultivariateNormal() as first, MultivariateNormal() as second):
            if share_covariance((first, second)):
                return first, second
    return None
