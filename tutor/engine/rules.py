"""Decision rules: minimum error, minimum risk, and those of one's own."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from tutor.engine import bayes
from tutor.engine.boundaries import best_partition
from tutor.engine.crossings import SAME
from tutor.engine.density import Array, Discrete, Indices, read_only
from tutor.engine.normal import MultivariateNormal, Normal
from tutor.engine.partition import Partition
from tutor.engine.performance import Performance, confusion_by_area, confusion_by_sum
from tutor.errors import NotApplicable

if TYPE_CHECKING:
    from tutor.engine.problem import Problem

_APART = 1e6  # Standard deviations. From here on, the overlap of two normals is 0 in floats.


@dataclass(frozen=True, eq=False)
class Rule(ABC):
    """A way to decide in one problem. Decisions are indices into its actions."""

    name: str
    problem: "Problem" = field(repr=False)

    @property
    @abstractmethod
    def decisions(self) -> tuple[int, ...]:
        """What is decided at the problem's x: several actions, at a tie."""

    @property
    def decision(self) -> int:
        return self.decisions[0]

    @abstractmethod
    def decide(self, xs: ArrayLike) -> Indices:
        """The decision at each x: the first, at a tie."""

    @property
    @abstractmethod
    def threshold(self) -> float:
        """The first class is decided when p(x|ω₁)/p(x|ω₂) exceeds this."""

    @property
    @abstractmethod
    def partition(self) -> Partition:
        """The boundaries and regions along one real feature."""

    @property
    @abstractmethod
    def hyperplane(self) -> Array:
        """[w₁, …, w_d, w₀]: the first class is decided where w·x + w₀ > 0."""

    @property
    @abstractmethod
    def performance(self) -> Performance:
        """The exact error rates and expected loss."""


class OwnRule(Rule):
    """A rule given by its boundaries and regions."""

    @property
    def partition(self) -> Partition:
        return self.problem.rules[self.name]

    @property
    def decisions(self) -> tuple[int, ...]:
        if not isinstance(self.problem.x, float):
            raise NotApplicable("This needs an observation. Add x: to the problem.")
        return self.partition.decisions(self.problem.x)

    def decide(self, xs: ArrayLike) -> Indices:
        return self.partition.decide(np.ravel(xs))

    @property
    def threshold(self) -> float:
        raise self._only_boundaries()

    @property
    def hyperplane(self) -> Array:
        raise self._only_boundaries()

    @cached_property
    def performance(self) -> Performance:
        return self.problem.performance_of(self.partition)

    def _only_boundaries(self) -> NotApplicable:
        return NotApplicable(
            f"The rule '{self.name}' is given by its boundaries alone. "
            "Ask this of min_error or min_risk."
        )


class BayesRule(Rule):
    """A rule that decides from the posteriors."""

    @property
    @abstractmethod
    def loss(self) -> Array:
        """The table whose expected loss this rule minimises."""

    @abstractmethod
    def choose(self, posteriors: Array) -> Indices:
        """The decision for each row of posteriors."""

    def decide(self, xs: ArrayLike) -> Indices:
        return self.choose(self.problem.posteriors_at(xs))

    @cached_property
    def threshold(self) -> float:
        if self.loss.shape != (2, 2):
            raise NotApplicable(
                "A single threshold needs two classes and two actions. Ask for the decision."
            )
        (right_1, wrong_2), (wrong_1, right_2) = (self.loss * self.problem.priors).tolist()
        if wrong_1 <= right_1 or wrong_2 < right_2:
            raise NotApplicable(
                "There is no threshold unless a mistake costs more than the right decision, and "
                "the first class can occur. Check the losses and the priors."
            )
        return float((wrong_2 - right_2) / (wrong_1 - right_1))

    @cached_property
    def partition(self) -> Partition:
        return best_partition(self.problem.curves, self.problem.priors, self.loss)

    @cached_property
    def hyperplane(self) -> Array:
        if not (pair := _shared_covariance_pair(self.problem)):
            raise NotApplicable(
                "A hyperplane needs two normal classes with vector means and the same covariance. "
                "Give them one covariance, or with one feature ask for the boundaries."
            )
        first, second = pair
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
            if problem.given_likelihoods is not None:
                raise NotApplicable(
                    "Likelihoods at one x do not determine error rates. Give each class a density."
                )
            # Deciding on the priors alone is like seeing one outcome that always occurs.
            certain = np.zeros((1, len(problem.classes)))
            return confusion_by_sum(certain, np.array([self.decision]), actions)
        if isinstance(problem.densities[0], Discrete):
            _, logs = problem.listed()
            decisions = self.choose(bayes.posteriors(logs, problem.priors))
            return confusion_by_sum(logs, decisions, actions)
        if pair := _shared_covariance_pair(problem):
            # Only the position along w matters, and there the classes are unit normals.
            distance = math.sqrt(pair[0].mahalanobis_squared(pair[1].mean))
            projected = Normal(0, 1), Normal(min(distance, _APART), 1)
            partition = best_partition(projected, problem.priors, self.loss)
            return confusion_by_area(projected, partition, actions)
        raise NotApplicable(
            "With vector means, error rates are exact only for two classes with the same "
            "covariance. Run an experiment to estimate them."
        )


class MinError(BayesRule):
    """Take the class with the largest posterior."""

    @cached_property
    def loss(self) -> Array:
        return read_only(bayes.zero_one_loss(len(self.problem.classes)))

    @cached_property
    def decisions(self) -> tuple[int, ...]:
        return bayes.tied_largest(self.problem.posteriors)

    def choose(self, posteriors: Array) -> Indices:
        return bayes.decide_min_error(posteriors)


class MinRisk(BayesRule):
    """Take the action with the smallest conditional risk."""

    @property
    def loss(self) -> Array:
        return self.problem.loss

    @cached_property
    def decisions(self) -> tuple[int, ...]:
        return bayes.tied_smallest(self._avoidable_risks(self.problem.posteriors))

    def choose(self, posteriors: Array) -> Indices:
        return bayes.decide_min_risk(self._avoidable_risks(posteriors))

    def _avoidable_risks(self, posteriors: Array) -> Array:
        """The risks less what every action pays, which could only blur a tie."""
        return bayes.conditional_risks(posteriors, self.loss - self.loss.min(axis=0))


def _shared_covariance_pair(
    problem: "Problem",
) -> tuple[MultivariateNormal, MultivariateNormal] | None:
    match problem.densities:
        case (MultivariateNormal() as first, MultivariateNormal() as second):
            sds = np.sqrt(first.covariance.diagonal())
            if (np.abs(first.covariance - second.covariance) <= SAME * np.outer(sds, sds)).all():
                return first, second
    return None
