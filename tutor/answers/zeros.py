"""A typed formula at many points at once, and where along a line its sign changes."""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.text.arithmetic import Tree, as_number
from tutor.text.arithmetic.operators import Operator
from tutor.text.arithmetic.tree import Operation, Variable

Array = NDArray[np.float64]

_ON_ARRAYS: dict[str, Callable[..., Any]] = {
    "+": lambda *terms: reduce(np.add, terms),
    "*": lambda *factors: reduce(np.multiply, factors),
    "-": np.negative,
    "/": np.divide,
    "^": np.power,
}
_OF_ONE = {"sqrt": np.sqrt, "exp": np.exp, "ln": np.log, "abs": np.abs}


def _one_by_one(operator: Operator) -> Callable[..., Any]:
    def apply(*operands: float) -> float:
        try:
            return as_number(operator.checked([float(each) for each in operands]))
        except ValueError:
            return math.nan

    return np.vectorize(apply, otypes=[float])


def _values(tree: Tree, names: Mapping[str, Any]) -> Any:
    if isinstance(tree, Variable):
        return names[str(tree.name)]
    if not isinstance(tree, Operation):
        return tree.evaluate()
    operands, name = [_values(child, names) for child in tree.children], tree.operator.name
    if name in _OF_ONE and len(operands) == 1:
        return _OF_ONE[name](operands[0])
    return (_ON_ARRAYS.get(name) or _one_by_one(tree.operator))(*operands)


def values(tree: Tree, names: Mapping[str, Any], shape: tuple[int, ...]) -> Array:
    """A formula's value at each point, with NaN where it has none."""
    with np.errstate(all="ignore"):
        return np.broadcast_to(_values(tree, names), shape)


def signs(found: Array) -> Array:
    """−1, 0 or 1, and 2 where there is no value."""
    return np.asarray(np.fmin(np.sign(found), 2.0))


def narrowed(function: Callable[[Array], Array], low: Array, high: Array, halvings: int) -> Array:
    """Where a function's sign changes in each of many brackets, which are all halved at once."""
    start = signs(function(low))
    for _halving in range(halvings):
        middle = (low + high) / 2
        is_same = signs(function(middle)) == start
        low, high = np.where(is_same, middle, low), np.where(is_same, high, middle)
    return np.asarray(np.where(start == 0, low, high))
