"""One problem being worked: the results so far, its symbols, and its givens as leaves."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tutor.engine import Formula, Mixture, Problem, Table
from tutor.errors import NotApplicable
from tutor.quantities.terms import Answered, Given
from tutor.quantities.worked import Wording, Worked, where
from tutor.text.arithmetic import Tree, Value
from tutor.text.notation import subscript
from tutor.text.phrases import Later, Words, _

if TYPE_CHECKING:  # it loads slowly
    from tutor.experiments import Run

MANY = 5  # classes, past which sums and tables are shortened
_SD = re.compile("σ(?!/√n|ₘ)[₀-₉]*")
_COVARIANCE = re.compile(r"Σ[₀-₉]*(?=⁻¹|\|)")


def _in_a_sentence(name: str) -> Words:
    return _("class {number}").format(number=name) if name.isdecimal() else name


def _of_the_mean(formula: str) -> str:
    """A formula with σₘ and Σₘ for the spread of a mean, since σ and Σ are one observation's."""
    for old, new, definition in ((_SD, "σₘ", "σₘ = σ/√n"), (_COVARIANCE, "Σₘ", "Σₘ = Σ/n")):
        formula = old.sub(new, formula)
        if new in formula and definition not in formula:
            formula = str(where(formula, definition))
    return formula


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Holds each quantity of a problem once it is worked.

    With `answers`, everything follows from those instead of the true values.
    """

    problem: Problem
    answers: Mapping[str, Value] = field(default_factory=dict)
    z_table: float = 0  # unless 0, Φ is read off a printed table, and this tips a z on a half
    # How the author wrote a given, such as 30 / 120 for a prior, by its key.
    written: Mapping[str, Callable[[], Tree]] = field(default_factory=dict)
    last_run: "Run | None" = None
    data_fit: "Run | None" = None  # the split and fit behind a problem from data
    x_symbol: str = ""  # for one point or feature of a larger problem
    is_any_count: bool = False  # it stands for any number of observations, in a formula
    asked: frozenset[str] = frozenset()  # the quantities that earlier blanks name: their method
    done: dict[str, Worked] = field(default_factory=dict, init=False, repr=False)
    _losses: dict[tuple[int, int], Given] = field(default_factory=dict, init=False, repr=False)

    _parts: "dict[str, Evaluation]" = field(default_factory=dict, init=False, repr=False)
    _after: "dict[frozenset[str], Evaluation]" = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def true(self) -> "Evaluation":
        """The same problem, worked without the learner's answers."""
        if not self.answers:
            return self
        return Evaluation(
            self.problem, written=self.written, data_fit=self.data_fit, asked=self.asked
        )

    def after(self, asked: frozenset[str]) -> "Evaluation":
        """The same problem, for a blank that follows those which name the quantities `asked`."""
        if asked not in self._after:
            self._after[asked] = replace(self, asked=asked)
        return self._after[asked]

    def part(self, name: str, problem: Callable[[], Problem], x: str = "") -> "Evaluation":
        """A part of the problem, such as one point, worked by itself from the true values."""
        if name not in self._parts:
            self._parts[name] = Evaluation(problem(), x_symbol=x)
        return self._parts[name]

    @property
    def run(self) -> "Run":
        if self.last_run is None:
            raise NotApplicable("There is no run to ask about. Put an experiment block first.")
        return self.last_run

    @property
    def fit(self) -> "Run":
        if self.data_fit is None:
            raise NotApplicable("This needs a problem that is fitted from data. Add data: to it.")
        return self.data_fit

    @cached_property
    def classes(self) -> range:
        return range(len(self.problem.classes))

    @property
    def actions(self) -> range:
        return range(len(self.problem.actions))

    @property
    def axis(self) -> str:
        """The symbol of what boundaries cut: the problem's label if that is no caption, or x."""
        label = self.problem.x_label
        return self.x_symbol or (label if len(label) <= 2 else "x")

    @cached_property
    def x(self) -> str:
        """The symbol of all that was observed."""
        observations, x = self.problem.observations, self.axis
        if not observations or not observations.values:
            return x
        if self.is_any_count:
            return f"{x}₁…{x}ₙ"
        return f"{x}₁{',' if observations.count == 2 else '…'}{x}{subscript(observations.count)}"

    def name(self, i: int) -> Words:
        """Class i, as it reads in a sentence."""
        return _in_a_sentence(self.problem.classes[i])

    def bare_name(self, i: int) -> str:
        """Class i, for a sentence that already says "the class is"."""
        return self.problem.classes[i]

    def action(self, a: int) -> Words:
        """Action a, as it reads in a sentence."""
        return _in_a_sentence(self.problem.actions[a])

    def title(self, rule: str) -> Words:
        """A rule, as it reads in a sentence."""
        found = self.problem.rule(rule)
        return Later(lambda: found.title)

    def sub(self, i: int) -> str:
        return subscript(self.problem.notation.number(i))

    def omega(self, i: int) -> str:
        return self.problem.notation.omega(i)

    def alpha(self, a: int) -> str:
        return self.problem.notation.alpha(a)

    def lambda_(self, a: int, i: int) -> str:
        return f"λ{self.sub(a)}{self.sub(i)}"

    def loss(self, a: int, i: int) -> Given | Worked:
        """An entry of the loss table, or the learner's answer in its place."""
        given = self.stated_loss(a, i)
        if given.key not in self.answers:
            return given
        worked = Worked(given, given.kind, Wording(given.symbol, given.meaning))
        return self.settle(worked.but(key=given.key))

    def stated_loss(self, a: int, i: int) -> Given:
        """An entry of the loss table, as a leaf."""
        if (a, i) not in self._losses:
            meaning = _("the loss of choosing {action} when the class is {name}")
            self._losses[a, i] = Given(
                float(self.problem.loss[a, i]),
                f"loss({a + 1},{i + 1})",
                self.lambda_(a, i),
                meaning.format(action=self.action(a), name=self.bare_name(i)),
            )
        return self._losses[a, i]

    def observation(self, j: int | None = None) -> Given:
        """x, or its feature j."""
        x = self.problem.observation()
        if j is not None:
            meaning = _("feature {number} of the observation").format(number=j + 1)
            return Given(float(x[j]), f"x({j + 1})", self.axis + subscript(j + 1), meaning)
        value = tuple(x.tolist()) if isinstance(x, np.ndarray) else float(x)
        return Given(value, "x", self.axis, self._meaning_of_x())

    def _meaning_of_x(self) -> Words:
        statistic = self.problem.observations and self.problem.observations.statistic
        if statistic == "mean":
            return _("the mean of the observations")
        return _("the sum of the observations") if statistic else _("the observation")

    def parameter(self, i: int, name: str) -> Given:
        """A parameter of the density of class i that is one number."""
        density = self.problem.densities[i]
        letter = symbol = density.symbols.get(name, name)
        if is_table := isinstance(density, Table):
            letter, symbol = f"P({name})", f"P({name}|{self.omega(i)})"
        elif not isinstance(density, Formula | Mixture) or (
            name in density.found and len(self.classes) > 1
        ):  # their names are the author's, or numbered
            symbol += self.sub(i)
        meaning = _("the parameter {symbol} of {name}").format(symbol=letter, name=self.name(i))
        # A table may leave out an outcome that its class never has.
        value = density.parameters.get(name, 0.0) if is_table else density.parameters[name]
        return Given(value, f"parameter({i + 1},{name})", symbol, meaning)

    def in_own_letters(self, worked: Worked) -> Worked:
        """Its formula in the classes' own letter, and with σₘ for the spread of a mean."""
        problem, formula = self.problem, worked.wording.formula
        is_mean = problem.observations is not None and problem.observations.statistic == "mean"
        if not formula or not (problem.symbols or is_mean):
            return worked

        def text() -> str:
            written = problem.notation.in_formula(str(formula))
            return _of_the_mean(written) if is_mean else written

        wording = worked.wording._replace(formula=Later(text))
        if is_mean and isinstance(wording.symbol, str):
            wording = wording._replace(symbol=_COVARIANCE.sub("Σₘ", wording.symbol))
        return worked.but(wording=wording)

    def settle(self, worked: Worked) -> Worked:
        """The result, or the learner's answer in its place."""
        if worked.key not in self.answers:
            return worked
        return worked.but(working=Answered(self.answers[worked.key], worked.kind, worked.key))
