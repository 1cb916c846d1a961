"""An author's arithmetic in x, worked for many x at once, and the places where it has features.

Every tree here has x as its only name.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.engine.density import Array
from tutor.errors import TutorError
from tutor.text.arithmetic import Tree, as_number
from tutor.text.arithmetic.tree import (
    Constant,
    Operation,
    Variable,
    checked_value,
    substitute,
    walk,
)
from tutor.text.messages import _

MAX_DEGREE = 40


def _normal_cdf(z: Any) -> Any:
    from scipy.special import ndtr

    return ndtr(z)


_ON_ARRAYS: dict[str, Callable[..., Any]] = {
    "+": lambda *terms: reduce(operator.add, terms),
    "*": lambda *factors: reduce(operator.mul, factors),
    "-": np.negative,
    "/": np.divide,
    "^": np.power,
    "%": lambda value: value / 100,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "ln": np.log,
    "log10": np.log10,
    "abs": np.abs,
    "sin": np.sin,
    "cos": np.cos,
    "cosh": np.cosh,
    "min": lambda *operands: reduce(np.minimum, operands),
    "max": lambda *operands: reduce(np.maximum, operands),
    "phi": _normal_cdf,
    "q": lambda z: _normal_cdf(-z),
}


def name_of(node: Tree) -> str:
    """The node's operator, if it has one."""
    return node.operator.name if isinstance(node, Operation) else ""


def in_x_alone(tree: Tree, values: Mapping[str, float]) -> Tree:
    """The tree with a number for each other name, and for each part that has no x."""

    def swap(node: Tree) -> Tree | None:
        if not any(isinstance(part, Variable) and str(part.name) == "x" for part in walk(node)):
            return Constant(as_number(checked_value(node, lambda name: values[str(name)])))
        if isinstance(node, Operation):
            name = node.operator.name
            if name not in _ON_ARRAYS:
                raise TutorError(
                    _(
                        "A density's formula cannot apply '{name}' to x. Write it with + - * / ^, "
                        "exp, ln, sqrt, abs, min and max."
                    ).format(name=name)
                )
            if name not in ("+", "*", "/", "^", "min", "max") and len(node.children) > 1:
                raise TutorError(
                    _("'{name}' takes one value. Leave out the others.").format(name=name)
                )
        return None

    return substitute(tree, swap)


def _plain(tree: Tree, xs: Array) -> Any:
    if isinstance(tree, Operation):
        return _ON_ARRAYS[tree.operator.name](*[_plain(child, xs) for child in tree.children])
    return xs if isinstance(tree, Variable) else tree.evaluate()


def _by_logs(tree: Tree, xs: Array) -> tuple[Any, Any]:
    """The sign, and the logarithm of the size, which floats can hold far into a tail."""
    name = name_of(tree)
    if name == "exp":
        return 1.0, _plain(tree.children[0], xs)
    if name not in ("+", "*", "/", "^", "-", "sqrt", "abs"):
        value = _plain(tree, xs)
        return np.sign(value), np.log(np.abs(value))
    signs, logs = zip(*[_by_logs(child, xs) for child in tree.children], strict=True)
    if name == "+":
        top = np.maximum(reduce(np.maximum, logs), -1e300)
        rest = sum(sign * np.exp(log - top) for sign, log in zip(signs, logs, strict=True))
        return np.sign(rest), top + np.log(np.abs(rest))
    if name in ("*", "/"):
        return math.prod(signs), sum(logs) if name == "*" else logs[0] - logs[1]
    if name in ("^", "sqrt"):
        power = _plain(tree.children[1], xs) if name == "^" else 0.5
        return np.power(signs[0], power), logs[0] * power
    return _ON_ARRAYS[name](signs[0]), logs[0]


def _signed_logs(tree: Tree, xs: Array, plain: Array) -> tuple[Any, Any, Any]:
    """Where plain arithmetic has run out of floats, and the signs and logarithms there."""
    lost = ~((np.abs(plain) > 1e-280) & (np.abs(plain) < 1e280))
    return (lost, *_by_logs(tree, xs[lost])) if lost.any() else (lost, 1.0, 0.0)


@np.errstate(all="ignore")
def values_at(tree: Tree, xs: Array) -> Array:
    """The value at each x: NaN where there is none."""
    values: Array = np.full(xs.shape, _plain(tree, xs))
    lost, signs, logs = _signed_logs(tree, xs, values)
    values[lost] = signs * np.exp(logs)
    return values


@np.errstate(all="ignore")
def logs_at(tree: Tree, xs: Array) -> Array:
    """The logarithm at each x: −∞ where the value is not a positive number."""
    values = np.full(xs.shape, _plain(tree, xs))
    lost, signs, logs = _signed_logs(tree, xs, values)
    result = np.asarray(np.log(values))
    result[lost] = np.log(signs) + logs
    return np.where(np.isfinite(result), result, -np.inf)


@np.errstate(all="ignore")
def cancellation(tree: Tree, xs: Array) -> Array:
    """The relative error that comes of subtracting nearly equal terms, at each x."""
    error = np.zeros(xs.shape)
    for node in walk(tree):
        if name_of(node) == "+":
            terms = [_plain(child, xs) for child in node.children]
            error += np.nan_to_num(1e-15 * sum(map(np.abs, terms)) / np.abs(sum(terms)), posinf=1)
    return error


@np.errstate(all="ignore")
def turns(tree: Tree, xs: Array) -> int:
    """How often the value turns along `xs`, which are in order. Rounding makes no turn."""
    values = values_at(tree, xs[cancellation(tree, xs) < 1e-9])
    steps = np.diff(values)
    is_rising = steps[np.abs(steps) > 1e-6 * np.abs(values[1:])] > 0
    return int(np.count_nonzero(np.diff(is_rising)))


def polynomial(tree: Tree) -> Array | None:
    """The coefficients, the highest power first, if the tree is a polynomial."""
    if not isinstance(tree, Operation):
        return np.array([1.0, 0.0] if isinstance(tree, Variable) else [tree.evaluate()])
    parts = [part for part in map(polynomial, tree.children) if part is not None]
    name, last = tree.operator.name, parts[-1] if parts else np.ones(2)
    if len(parts) < len(tree.children) or sum(map(len, parts)) > 10 * MAX_DEGREE:
        return None
    if name in ("+", "*"):
        combine: Callable[[Any, Any], Any] = np.polyadd if name == "+" else np.convolve
        return reduce(combine, parts)
    if name == "-":
        return -last
    if name == "/" and len(last) == 1 and last[0]:
        return np.asarray(parts[0] / last[0])
    if name == "^" and len(last) == 1 and last[0] in range(1, 1 + MAX_DEGREE // len(parts[0])):
        return reduce(np.convolve, [parts[0]] * int(last[0]))
    return None


def _real_roots(coefficients: NDArray[Any]) -> list[float]:
    if not np.isfinite(coefficients).all():
        return []
    return [root.real + 0.0 for root in np.roots(coefficients).tolist() if not root.imag]


def _zeros(tree: Tree, xs: Array) -> list[float]:
    """Where the tree is 0. Unless it is a polynomial, only changes of sign along `xs` are seen."""
    name = name_of(tree)
    if name in ("*", "-", "abs", "sqrt"):
        return [zero for child in tree.children for zero in _zeros(child, xs)]
    if name in ("/", "^"):
        return _zeros(tree.children[0], xs)
    if (coefficients := polynomial(tree)) is not None:
        return _real_roots(coefficients)
    values = values_at(tree, xs)
    xs, values = xs[np.abs(values) > 0], values[np.abs(values) > 0]
    if not len(changes := np.flatnonzero(np.diff(values > 0))):
        return []
    from scipy.optimize import bisect

    def sign(x: float) -> float:
        return float(np.nan_to_num(np.sign(values_at(tree, np.array(x)))))

    return [bisect(sign, xs[k], xs[k + 1], xtol=1e-300, maxiter=1200) for k in changes[:50]]


def corners(tree: Tree, xs: Array) -> Iterator[float]:
    """Where the curve may bend sharply or have no height. `xs` covers its range, in order."""
    for node in walk(tree):
        name, children = name_of(node), node.children
        if name in ("abs", "sqrt", "ln", "log10", "/"):
            yield from _zeros(children[-1], xs)
        elif name == "^" and getattr(children[1], "value", -1) not in range(1000):
            yield from _zeros(children[0], xs)
        elif name in ("min", "max"):
            for first, second in combinations(children, 2):
                yield from _zeros(first - second, xs)


def landmarks(tree: Tree, xs: Array) -> Iterator[float]:
    """Where a sum or a logarithm in the tree is 0, or turns. A narrow peak lies at such a place."""
    for node in walk(tree):
        if name_of(node) in ("ln", "log10"):
            yield from _zeros(node.children[0] - 1, xs)
        if name_of(node) == "+":
            yield from _zeros(node, xs)
            if (coefficients := polynomial(node)) is not None and len(coefficients) > 2:
                yield from _real_roots(np.polyder(coefficients))
