"""A problem with one set of numbers, and what the names in its expressions then mean."""

from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tutor.answers import PROBABILITY
from tutor.course.building import build, fitted_run
from tutor.course.catalogue import MAX_FILE_BYTES
from tutor.course.problem_spec import ProblemSpec, expression, read_spec
from tutor.engine import Problem
from tutor.errors import NotApplicable, Place, TutorError, located, nearest
from tutor.quantities import QUANTITIES, RESERVED_QUANTITIES, Evaluation, Reference, all_named, find
from tutor.quantities.nodes import ONE_NUMBER, listed
from tutor.quantities.terms import Given
from tutor.quantities.vectors import as_operand
from tutor.text import messages
from tutor.text.arithmetic import Expression, Name, Tree, Value, as_number, parse
from tutor.text.arithmetic.tree import Constant, Operation, Variable, substitute
from tutor.text.phrases import _
from tutor.text.reading import read_text
from tutor.text.yaml_tree import Node, each, read_yaml, together

if TYPE_CHECKING:
    from tutor.experiments import Run


def _quantity_names() -> set[str]:
    return {entry.name for entry in QUANTITIES if "run" not in entry.owner}


class Parameters:
    """A value for some of a lesson's ranges, by owner and name. The rest keep their own."""

    def __init__(self, values: Mapping[tuple[str, str], float] | None = None) -> None:
        self.values = values or {}
        self._variants: dict[ProblemSpec, Variant] = {}

    def of(self, spec: ProblemSpec) -> "Variant":
        if spec not in self._variants:
            self._variants[spec] = Variant(spec, self)
        return self._variants[spec]


def _as_value(x: Any) -> Value:
    return tuple(x.tolist()) if isinstance(x, np.ndarray) else x


class Variant:
    """One problem, with the numbers that `parameters` gives it."""

    def __init__(self, spec: ProblemSpec, parameters: Parameters) -> None:
        self.spec = spec
        self.parameters = parameters
        self._lets: dict[str, Value] = {}
        self._is_building = False

    @cached_property
    def problem(self) -> Problem:
        if self._is_building:
            raise TutorError(
                messages._(
                    "This goes round in a circle: the problem needs one of its own results. "
                    "Write a number, or use a result of an earlier problem."
                )
            )
        self._is_building = True
        try:
            return build(self.spec, self.evaluate)
        finally:
            self._is_building = False

    @cached_property
    def given_nodes(self) -> dict[str, Node]:
        """The priors and likelihoods as written, by their quantities' keys."""
        classes = self.spec.keys.get("classes")
        return {
            f"{key}({k + 1})": value
            for k, node in enumerate(classes.mapping("classes").values() if classes else ())
            for key, value in node.mapping(messages._("A class")).items()
            if key in ("prior", "likelihood")
        }

    @cached_property
    def evaluation(self) -> Evaluation:
        written = {key: partial(self._stated, node) for key, node in self.given_nodes.items()}
        return Evaluation(self.problem, written=written, data_fit=self.fitted_run)

    @property
    def fitted_run(self) -> "Run | None":
        """The split and fit behind a problem that comes from data."""
        return fitted_run(self.spec) if "data" in self.spec.keys else None

    def check(self) -> None:
        """Work out every number, so that a fault shows now."""
        together(lambda: self.problem, lambda: each(self.let, self.spec.lets))

    def check_as_written(self) -> None:
        """As `check`, and each condition can be tested, whether or not it holds."""
        together(self.check, lambda: each(self.evaluate, self.spec.conditions))

    def meets_requirements(self) -> bool:
        return all(map(self.evaluate, self.spec.conditions))

    def _stated(self, node: Node) -> Tree:
        return self.working(expression(node, messages._("A number")), None)

    def working(self, written: Expression, evaluation: Evaluation | None) -> Tree:
        """An author's expression for one number, with each name as the term that it stands for.

        This problem's quantities are steps, worked in `evaluation`. Without one, they are givens.
        """

        def term(node: Tree) -> Tree | None:
            if not isinstance(node, Variable):
                return None
            if evaluation and (references := self.references(node.name)):
                steps = [reference(evaluation) for reference in references]
                return listed(steps) if len(steps) > 1 else as_operand(steps[0])
            return self._given(node.name)

        tree = substitute(written.tree, term)
        # Lists of one, and numbers that have a look of their own, become plain numbers.
        return tree if type(written.tree) is Constant else Operation(ONE_NUMBER, tree)

    def _given(self, name: Name) -> Given:
        meaning = _("the number called {name}").format(name=name)
        given = Given(self.resolve(name), str(name), str(name), meaning)
        if len(name.path) > 1 and name.path[0] in self.spec.earlier:
            earlier = self.parameters.of(self.spec.earlier[name.path[0]])
            found = earlier.references(name._replace(path=name.path[1:]))
            if len(found) == 1 and found[0](earlier.evaluation).kind is PROBABILITY:
                given.kind = PROBABILITY
        return given

    @cached_property
    def prior_lets(self) -> set[str]:
        """The names that stand alone as a prior, and so are probabilities."""
        priors = (node for key, node in self.given_nodes.items() if key.startswith("prior"))
        return {
            str(name)
            for node in priors
            if (name := expression(node, messages._("A number")).lone_name)
        }

    def value(self, written: Expression) -> Value:
        try:
            return written.evaluate(self.resolve)
        except RecursionError:  # each limit on nesting was kept, but they multiply
            raise TutorError(
                messages._("This rests on too long a chain of results. Simplify it.")
            ) from None

    def evaluate(self, node: Node) -> Value:
        with located(node.place):
            return self.value(parse(node.text(messages._("A number"))))

    def let(self, name: str) -> Value:
        for step in () if name in self._lets else self.spec.order[name]:
            if step not in self._lets:
                let = self.spec.lets[step]
                drawn = self.parameters.values.get((let.range.owner, step)) if let.range else None
                with located(let.node.place):
                    self._lets[step] = self.value(let.own) if drawn is None else drawn
        return self._lets[name]

    def _is_of_own_rule(self, name: Name) -> bool:
        """Whether it is a quantity of a stated rule, though a problem may have the rule's name."""
        head, last = name.path[0], name.path[-1]
        rules = self.spec.keys["rules"].mapping("rules") if "rules" in self.spec.keys else {}
        return (
            len(name.path) == 2
            and head in rules
            and last not in self.spec.earlier.get(head, self.spec).lets
            and any(entry.owner == "rule" for entry in all_named(last))
        )

    def references(self, name: Name) -> list[Reference]:
        """The quantities of this problem that `name` stands for, if it means any."""
        head = name.path[0]
        if len(name.path) == 1:
            if head in self.spec.lets and not name.indices:
                return []
            if all("run" in entry.owner for entry in all_named(head)):  # or there is none
                return []
            if head not in RESERVED_QUANTITIES and not name.indices and head in self._options:
                return []
        elif self._is_of_own_rule(name):
            return find(self.problem, name)
        elif head in self.spec.earlier:
            return []
        elif head == self.spec.key:
            return self.references(name._replace(path=name.path[1:]))
        if self.spec.is_bare:
            raise NotApplicable(
                messages._("'{name}' needs a problem with classes. Add classes: to it.").format(
                    name=name
                )
            )
        return find(self.problem, name)

    def resolve(self, name: Name, evaluation: Evaluation | None = None) -> Value:
        """What a name stands for. This problem's quantities can be worked in `evaluation`."""
        if references := self.references(name):
            found = [reference(evaluation or self.evaluation) for reference in references]
            if len(found) > 1:
                return tuple(as_number(worked.value) for worked in found)
            return as_operand(found[0]).evaluate()
        head = name.path[0]
        if len(name.path) > 1:
            earlier = self.spec.earlier.get(head)
            other = self.parameters.of(earlier) if earlier else self
            return other.resolve(name._replace(path=name.path[1:]))
        if head in self.spec.lets and name.indices:
            raise TutorError(
                messages._("'{head}' is a number. To multiply, write {head} * (...).").format(
                    head=head
                )
            )
        if head in self.spec.lets:
            return self.let(head)
        if head == "test" and len(name.indices) == 1:
            return self._test_row(name.indices[0])
        if head == "x":
            if name.indices:
                raise TutorError(
                    messages._("To take one feature of x, write entry(x, {indices}).").format(
                        indices=name.indices[0]
                    )
                )
            if self.problem.x is None:
                raise TutorError(messages._("This problem has no x. Add x: to it."))
            return _as_value(self.problem.x)
        if head in self._options and not name.indices:
            return head
        raise TutorError(self._unknown(name))

    def _unknown(self, name: Name) -> str:
        head = name.path[0]
        if name.indices and not nearest(head, _quantity_names()):
            return messages._("'{name}' is not a quantity. Name one, as in posterior(1).").format(
                name=name
            )
        if all_named(head):
            return messages._(
                "'{head}' belongs to an experiment. Ask for it with run. in front."
            ).format(head=head)
        for key, earlier in reversed([*self.spec.earlier.items()]):
            if head in earlier.lets and key.isidentifier():
                return messages._(
                    "'{head}' belongs to an earlier problem. Write {key}.{head}."
                ).format(head=head, key=key)
        known = [*self.spec.lets, *sorted(_quantity_names()), "x"]
        near = nearest(head, known)
        remedy = (
            messages._("Did you mean '{near}'?").format(near=near)
            if near
            else messages._("Define it under let, or write a number.")
        )
        return messages._("'{head}' is not a known name. {remedy}").format(head=head, remedy=remedy)

    @property
    def _options(self) -> tuple[str, ...]:
        """The names that a decision can be compared with, once there is a problem to ask."""
        try:
            return () if self._is_building else (*self.problem.classes, *self.problem.actions)
        except TutorError:  # it is reported where the problem is checked
            return ()

    def _test_row(self, index: str) -> Value:
        if (run := self.fitted_run) is None:
            raise TutorError(
                messages._("test(n) is a row of a data set. Add data: to the problem.")
            )
        row = as_number(parse(index).evaluate(self.resolve))
        if row % 1 or not 1 <= row <= len(run.test):
            raise TutorError(
                messages._("The test rows are numbered from 1 to {count}.").format(
                    count=len(run.test)
                )
            )
        values = tuple(run.test.x[int(row) - 1].tolist())
        return values[0] if run.fitted.is_continuous else values


def read_problem_file(path: Path) -> Node:
    return read_yaml(read_text(path, MAX_FILE_BYTES), Place(str(path), 1))


def load_variant(path: Path) -> Variant:
    """A problem in a file of its own."""
    variant = Parameters().of(read_spec(read_problem_file(path), path.parent, []))
    if variant.spec.is_bare:
        raise variant.spec.node.error(
            messages._("This problem has no classes. Add classes: to it.")
        )
    variant.check_as_written()
    return variant


def load_problem(path: Path) -> Problem:
    return load_variant(path).problem
