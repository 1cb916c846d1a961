"""What every decision rule offers, and the rules that are stated outright."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from tutor.engine import checks
from tutor.engine.base_problem import BaseProblem
from tutor.engine.density import Array, Indices
from tutor.engine.discrete import Table
from tutor.engine.partition import Partition
from tutor.engine.performance import Performance, Rates, confusion_by_sum
from tutor.errors import NotApplicable, TutorError
from tutor.text.messages import _
from tutor.text.wording import suggest


@dataclass(frozen=True, eq=False)
class Rule(ABC):
    """A way to decide in one problem. A decision is an index into `options`.

    A subclass's further dataclass fields are its parameters. Whatever a rule does not determine,
    such as a threshold, raises `NotApplicable`.
    """

    name: str
    problem: BaseProblem = field(repr=False)

    type: ClassVar[str]  # Its key in `RULE_TYPES`, and that of its explanation.
    is_standard: ClassVar[bool] = False  # Every problem has it, named after its type.
    is_given: ClassVar[bool] = False  # Its regions are stated, and not worked out.
    is_optimal: ClassVar[bool] = False  # No rule has less expected `loss` at the true priors.
    weighs_losses: ClassVar[bool] = False  # The problem's loss table moves its decisions.
    takes_actions: ClassVar[bool] = True  # It chooses among the actions, and not the classes.
    prefers_largest: ClassVar[bool] = False  # The largest score wins, and not the smallest.

    @classmethod
    def parameter_names(cls) -> tuple[str, ...]:
        """What a problem must state, besides a name, to have a rule of this type."""
        own = fields(cls)[len(fields(Rule)) :]
        return tuple(each.name for each in own if each.default is MISSING)

    @classmethod
    def option_names(cls) -> tuple[str, ...]:
        """What a problem may also state: a number, or true for one that is false by default."""
        return tuple(each.name for each in fields(cls) if each.default is not MISSING)

    def check(self) -> None:  # noqa: B027 - most rules suit every problem
        """Raise TutorError if the rule's parameters do not suit its problem."""

    @property
    def title(self) -> str:
        """What the rule is called within a sentence."""
        return _("the rule '{name}'").format(name=self.name)

    @property
    def opening_title(self) -> str:
        """What it is called at the start of a sentence."""
        return _("The rule '{name}'").format(name=self.name)

    @property
    def heading(self) -> str:
        """What it is called above a table."""
        return self.name

    @property
    def short_title(self) -> str:
        """What it is called where room is short, as above a column."""
        return self.name

    def describe(self, written: Mapping[str, str]) -> str:
        """What kind of rule it is, among a problem's givens, with its parameters as written."""
        return ", ".join(f"{key} = {value}" for key, value in written.items()) or self.title

    @property
    def options(self) -> tuple[str, ...]:
        """The names of what it chooses among."""
        return self.problem.actions if self.takes_actions else self.problem.classes

    @property
    def is_worth_showing(self) -> bool:
        """Whether a solution of this problem should have a part for it."""
        return True

    def is_same_as(self, other: "Rule") -> bool:
        """Whether the two are bound to decide alike, so that either gives the other away."""
        return self.name == other.name

    @property
    @abstractmethod
    def decisions(self) -> tuple[int, ...]:
        """What is decided at the problem's x: several options, at a tie."""

    @property
    def decision(self) -> int:
        """What is decided at the problem's x: the first option, at a tie."""
        return self.decisions[0]

    @abstractmethod
    def decide(self, xs: ArrayLike, posteriors: Array | None = None) -> Indices:
        """The decision at each x: the first, at a tie.

        Pass the problem's `posteriors` at those x, if you have them, to save working them again.
        """

    @cached_property
    def listed_decisions(self) -> Indices:
        """For a discrete x, the decision at each outcome of `problem.listed()`."""
        return self.decide(self.problem.listed()[0])

    def act(self, xs: ArrayLike, posteriors: Array | None = None) -> Indices:
        """As `decide`, but a rule that tosses a coin does so, from a fixed seed."""
        return self.decide(xs, posteriors)

    @property
    def loss(self) -> Array:
        """The table by which the rule judges its options. Shape (options, classes)."""
        return self.problem.loss

    @property
    def scores(self) -> Array:
        """What the rule compares at the problem's x. Shape (options,)."""
        raise NotApplicable(f"The rule '{self.name}' compares no scores. Ask for its decision.")

    @property
    def threshold(self) -> float:
        """The class on top of the likelihood ratio is decided when the ratio exceeds this."""
        raise self._lacks("threshold")

    @property
    def posterior_thresholds(self) -> tuple[float, ...]:
        """Each value of P(ω₁|x) at which the decision changes, rising."""
        raise self._lacks("posterior threshold")

    @property
    def partition(self) -> Partition:
        """The boundaries and regions along one real feature."""
        raise self._lacks("boundaries")

    @property
    def hyperplane(self) -> Array:
        """[w₁, …, w_d, w₀]: the class on top of the ratio is decided where w·x + w₀ > 0."""
        raise self._lacks("hyperplane")

    @cached_property
    def performance(self) -> Performance:
        """The exact error rates and expected loss."""
        return self.problem.performance_of(self.partition)

    @cached_property
    def rates(self) -> Rates:
        """Its exact rates as a detector of the problem's positive class."""
        positive, negative = self.problem.detected()
        alarms = self.performance.confusion[positive]
        joints = (alarms * self.problem.priors).tolist()
        precision = joints[positive] / sum(joints) if any(joints) else math.nan
        return Rates(float(alarms[positive]), float(alarms[negative]), precision)

    def _lacks(self, what: str) -> NotApplicable:
        return NotApplicable(f"The rule '{self.name}' has no {what}. Ask for its decision.")


@dataclass(frozen=True, eq=False)
class OwnRule(Rule):
    """A rule given by its boundaries and regions."""

    given: Partition

    type = "partition"
    is_given = True

    def check(self) -> None:
        checks.rule(self.name, self.given, self.problem.actions, self.problem.densities)

    @property
    def partition(self) -> Partition:
        return self.given

    @property
    def decisions(self) -> tuple[int, ...]:
        if not isinstance(self.problem.x, float):
            raise NotApplicable("This needs an observation. Add x: to the problem.")
        return self.given.decisions(self.problem.x)

    def decide(self, xs: ArrayLike, posteriors: Array | None = None) -> Indices:
        return self.given.decide(np.ravel(xs))

    def _lacks(self, what: str) -> NotApplicable:
        return NotApplicable(
            f"The rule '{self.name}' is given by its boundaries alone. "
            "Ask this of min_error or min_risk."
        )


@dataclass(frozen=True, eq=False)
class OutcomeRule(Rule):
    """A rule given by the action that each outcome of a table leads to, as a medical test is."""

    outcomes: Mapping[str, int]

    type = "outcomes"
    is_given = True

    def check(self) -> None:
        if not self.problem.densities or not isinstance(self.problem.densities[0], Table):
            raise TutorError(
                f"The rule '{self.name}' lists outcomes, but x is not one outcome of a table. "
                "Give each class density: table, or state the rule in another way."
            )
        known = self.problem.outcomes
        for outcome, action in self.outcomes.items():
            if outcome not in known:
                message = f"No class lists the outcome '{outcome}'. {suggest(outcome, known)}"
                raise TutorError(message, subject=outcome)
            checks.regions(Partition((), (action,)), self.options, self.name)
        if missing := [outcome for outcome in known if outcome not in self.outcomes]:
            raise TutorError(
                f"The rule '{self.name}' does not say what to do at '{missing[0]}'. "
                "Give an action for every outcome."
            )

    @property
    def decisions(self) -> tuple[int, ...]:
        return (self.outcomes[self.problem.observation()],)

    def decide(self, xs: ArrayLike, posteriors: Array | None = None) -> Indices:
        return np.array([self.outcomes.get(str(x), 0) for x in np.ravel(xs)], dtype=np.intp)

    @cached_property
    def performance(self) -> Performance:
        logs = self.problem.listed()[1]
        confusion = confusion_by_sum(logs, self.listed_decisions, len(self.options))
        return Performance.of(confusion, self.problem.priors, self.problem.loss)
