"""Expression trees: typed arithmetic, authors' formulas and the tutor's workings are all these.

A tree gives its value and its printed form, and Python's operators build one. Sums and products
hold all their terms in one node, and a − b is the sum of a and the negation of b. Nodes are
never changed, and one node may stand in several places.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tutor.errors import TutorError
from tutor.text.arithmetic.operators import (
    FUNCTIONS,
    NEGATION,
    POWER,
    PRODUCT,
    QUOTIENT,
    SUM,
    Operator,
)
from tutor.text.arithmetic.values import Value
from tutor.text.arithmetic.writing import Level, Written, numeral
from tutor.text.messages import _
from tutor.text.notation import stated

Span = tuple[int, int]  # [from, to) in the text as it was typed


class Name(NamedTuple):
    """`first.posterior(ill)` has the path (first, posterior) and the index (ill,)."""

    path: tuple[str, ...]
    indices: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ".".join(self.path) + (f"({', '.join(self.indices)})" if self.indices else "")


class Tree:
    """A node, with all that is below it."""

    children: tuple["Tree", ...] = ()
    span: Span | None = None  # only if it was read from text

    def evaluate(self) -> Value:
        raise NotImplementedError

    def write(self) -> Written:
        raise NotImplementedError

    @property
    def printed_children(self) -> tuple["Tree", ...]:
        """The children that appear when the node is written."""
        return self.children

    def with_children(self, children: Sequence["Tree"]) -> "Tree":
        """The same node over other children."""
        return self

    def __str__(self) -> str:
        return self.write().text

    def __add__(self, other: "Tree | float") -> "Tree":
        return _extended(SUM, self, as_tree(other))

    def __radd__(self, other: float) -> "Tree":
        return as_tree(other) + self

    def __neg__(self) -> "Tree":
        return Operation(NEGATION, self)

    def __sub__(self, other: "Tree | float") -> "Tree":
        return self + -as_tree(other)

    def __rsub__(self, other: float) -> "Tree":
        return as_tree(other) - self

    def __mul__(self, other: "Tree | float") -> "Tree":
        return _extended(PRODUCT, self, as_tree(other))

    def __rmul__(self, other: float) -> "Tree":
        return as_tree(other) * self

    def __truediv__(self, other: "Tree | float") -> "Tree":
        return Operation(QUOTIENT, self, as_tree(other))

    def __rtruediv__(self, other: float) -> "Tree":
        return as_tree(other) / self

    def __pow__(self, other: "Tree | float") -> "Tree":
        return Operation(POWER, self, as_tree(other))


class Constant(Tree):
    """A value that stands for nothing but itself, such as a typed number, or the ½ of a formula."""

    def __init__(self, value: Value, written: Written | None = None, span: Span | None = None):
        self.value = value
        self.written = written
        self.span = span

    def evaluate(self) -> Value:
        return self.value

    def write(self) -> Written:
        if self.written:
            return self.written
        return numeral(stated(self.value) if isinstance(self.value, float) else str(self.value))


class Variable(Tree):
    """A name that has not been given a value, such as `ans`, or the x of an equation."""

    def __init__(self, name: Name, span: Span | None = None) -> None:
        self.name = name
        self.span = span

    def evaluate(self) -> Value:
        raise TutorError(_("'{name}' has no value here.").format(name=self.name))

    def write(self) -> Written:
        return Written(str(self.name))


class Operation(Tree):
    """An operator or a function, applied to its children."""

    def __init__(self, operator: Operator, *operands: Tree, span: Span | None = None) -> None:
        self.operator = operator
        self.children = operands
        self.span = span

    def evaluate(self) -> Value:
        return self.operator.apply([child.evaluate() for child in self.children])

    def write(self) -> Written:
        return self.operator.write(*[child.write() for child in self.children])

    def with_children(self, children: Sequence[Tree]) -> Tree:
        return Operation(self.operator, *children, span=self.span)


def as_tree(term: Tree | float) -> Tree:
    return term if isinstance(term, Tree) else Constant(float(term))


def _extended(operator: Operator, first: Tree, last: Tree) -> Tree:
    if isinstance(first, Operation) and first.operator is operator:
        return Operation(operator, *first.children, last)
    return Operation(operator, first, last)


def _of_all(operator: Operator, operands: Iterable[Tree], otherwise: float) -> Tree:
    found = list(operands) or [Constant(otherwise)]
    return Operation(operator, *found) if len(found) > 1 else found[0]


def sum_of(terms: Iterable[Tree]) -> Tree:
    return _of_all(SUM, terms, 0.0)


def product_of(factors: Iterable[Tree]) -> Tree:
    return _of_all(PRODUCT, factors, 1.0)


def exp(power: Tree) -> Tree:
    return Operation(FUNCTIONS["exp"], power)


def ln(operand: Tree) -> Tree:
    return Operation(FUNCTIONS["ln"], operand)


def sqrt(operand: Tree) -> Tree:
    return Operation(FUNCTIONS["sqrt"], operand)


def absolute(operand: Tree) -> Tree:
    return Operation(FUNCTIONS["abs"], operand)


def _write_group(inner: Written) -> Written:
    level = inner.level if inner.level > Level.PRODUCT else Level.SUM
    return Written(inner.text, level, inner.is_signed)


# Its operand is read as one thing, so even a product is bracketed within a product.
GROUP = Operator("group", lambda value: value, _write_group, takes_lists=True)


def walk(tree: Tree) -> Iterator[Tree]:
    """Every node once, each before its children."""
    pending, seen = [tree], set[Tree]()
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            yield node
            pending += reversed(node.children)


def substitute(tree: Tree, swap: Callable[[Tree], Tree | None]) -> Tree:
    """The tree with each node replaced for which `swap` gives another, from the top down.

    Only the nodes above a replaced one are built again. A replacement is not looked into.
    """
    return _substituted(tree, swap, {})


def _substituted(node: Tree, swap: Callable[[Tree], Tree | None], done: dict[Tree, Tree]) -> Tree:
    if node not in done:
        if (swapped := swap(node)) is None:
            children = tuple([_substituted(child, swap, done) for child in node.children])
            swapped = node if children == node.children else node.with_children(children)
        done[node] = swapped
    return done[node]


def checked_value(tree: Tree, resolve: Callable[[Name], Value] | None = None) -> Value:
    """The value of arithmetic that a person wrote. Each step must be defined and finite."""
    if isinstance(tree, Operation):
        return tree.operator.checked([checked_value(child, resolve) for child in tree.children])
    if isinstance(tree, Variable) and resolve:
        return resolve(tree.name)
    return tree.evaluate()
