"""A problem with one set of numbers, and what the names in its expressions then mean."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tutor.catalogue import MAX_FILE_BYTES
from tutor.course.building import build, fitted_run
from tutor.course.source import Source, expression, read_source
from tutor.document import Node, read_yaml
from tutor.engine import Problem
from tutor.errors import Place, TutorError, located, nearest, read_text
from tutor.expression import Name, Value, as_number, parse
from tutor.quantities import QUANTITIES, Reference, Sheet, find, show_value

if TYPE_CHECKING:
    from tutor.experiments import Run

_MAX_CHAIN = 8


class Draw:
    """A value for some of a lesson's ranges, by owner and name. The rest keep their own."""

    def __init__(self, values: Mapping[tuple[str, str], float] | None = None) -> None:
        self.values = values or {}
        self._variants: dict[Source, Variant] = {}

    def of(self, source: Source) -> "Variant":
        if source not in self._variants:
            self._variants[source] = Variant(source, self)
        return self._variants[source]


def _as_value(x: Any) -> Value:
    return tuple(x.tolist()) if isinstance(x, np.ndarray) else x


class Variant:
    def __init__(self, source: Source, draw: Draw) -> None:
        self.source = source
        self.draw = draw
        self._lets: dict[str, Value] = {}
        self._pending: list[str] = []

    @contextmanager
    def _working_on(self, name: str) -> Iterator[None]:
        if name in self._pending:
            loop = " needs ".join([*self._pending[self._pending.index(name) :], name])
            raise TutorError(f"This goes round in a circle: {loop}. Give one of them a number.")
        if len(self._pending) > _MAX_CHAIN:
            raise TutorError("Too many names wait on later ones. Define each before its use.")
        self._pending.append(name)
        try:
            yield
        finally:
            self._pending.pop()

    @cached_property
    def problem(self) -> Problem:
        with self._working_on("the problem"):
            return build(self.source, self.evaluate)

    @cached_property
    def sheet(self) -> Sheet:
        written: dict[str, Callable[[], str]] = {}
        classes = self.source.keys.get("classes")
        for k, node in enumerate(classes.mapping("classes").values() if classes else ()):
            for key, value in node.mapping("A class").items():
                if key in ("prior", "likelihood"):
                    written[f"{key}({k + 1})"] = partial(self._spell, value)
        return Sheet(self.problem, written=written)

    @property
    def fitted_run(self) -> "Run | None":
        """The split and fit behind a problem that comes from data."""
        return fitted_run(self.source) if "data" in self.source.keys else None

    def check(self) -> None:
        """Work out every number, so that a fault shows now."""
        for name in self.source.lets:
            self.let(name)
        self.problem  # noqa: B018

    def meets_requirements(self) -> bool:
        require = self.source.keys.get("require")
        return all(self.evaluate(node) for node in (require.one_or_more() if require else ()))

    def _spell(self, node: Node) -> str:
        tokens = expression(node, "A number").spelled()
        return "".join(t if isinstance(t, str) else show_value(self.resolve(t)) for t in tokens)

    def evaluate(self, node: Node) -> Value:
        with located(node.place):
            return parse(node.text("A number")).evaluate(self.resolve)

    def let(self, name: str) -> Value:
        if name not in self._lets:
            let = self.source.lets[name]
            drawn = self.draw.values.get((let.range.owner, name)) if let.range else None
            with located(let.node.place), self._working_on(name):
                self._lets[name] = parse(let.own).evaluate(self.resolve) if drawn is None else drawn
        return self._lets[name]

    def references(self, name: Name) -> list[Reference]:
        """The quantities of this problem that `name` stands for, if it means any."""
        head = name.path[0]
        if len(name.path) == 1:
            if head in self.source.lets or head not in _QUANTITY_NAMES:
                return []
        elif head in self.source.earlier:
            return []
        elif head == self.source.key:
            return self.references(name._replace(path=name.path[1:]))
        return find(self.problem, name)

    def resolve(self, name: Name) -> Value:
        if references := self.references(name):
            values = [reference(self.sheet).value for reference in references]
            return values[0] if len(values) == 1 else tuple(map(as_number, values))
        head = name.path[0]
        if len(name.path) > 1:
            other = self.draw.of(self.source.earlier[head])
            return other.resolve(name._replace(path=name.path[1:]))
        if head in self.source.lets and name.indices:
            raise TutorError(f"'{head}' is a number. To multiply, write {head} * (...).")
        if head in self.source.lets:
            return self.let(head)
        if head == "test" and len(name.indices) == 1:
            return self._test_row(name.indices[0])
        if head == "x":
            if self.problem.x is None:
                raise TutorError("This problem has no x. Add x: to it.")
            return _as_value(self.problem.x)
        if not self._pending and head in (*self.problem.classes, *self.problem.actions):
            return head
        known = [*self.source.lets, *_QUANTITY_NAMES, "x"]
        near = nearest(head, known)
        remedy = f"Did you mean '{near}'?" if near else "Define it under let, or write a number."
        raise TutorError(f"'{head}' is not a known name. {remedy}")

    def _test_row(self, index: str) -> Value:
        if (run := self.fitted_run) is None:
            raise TutorError("test(n) is a row of a data set. Add data: to the problem.")
        row = as_number(parse(index).evaluate(self.resolve))
        if row % 1 or not 1 <= row <= len(run.test):
            raise TutorError(f"The test rows are numbered from 1 to {len(run.test)}.")
        values = tuple(run.test.x[int(row) - 1].tolist())
        return values[0] if run.fitted.is_continuous else values


def load_variant(path: Path) -> Variant:
    """A problem in a file of its own."""
    tree = read_yaml(read_text(path, MAX_FILE_BYTES), Place(str(path), 1))
    variant = Draw().of(read_source(tree, path.parent, []))
    variant.check()
    return variant


def load_problem(path: Path) -> Problem:
    return load_variant(path).problem


_QUANTITY_NAMES = frozenset(entry.name for entry in QUANTITIES if "run" not in entry.owner)
