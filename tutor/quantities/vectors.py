"""Vectors and matrices in a working."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from tutor import answers
from tutor.engine import Array
from tutor.quantities.terms import Term
from tutor.text.arithmetic import Matrix, Tree, total
from tutor.text.arithmetic.operators import Operator, ratio
from tutor.text.arithmetic.tree import Operation
from tutor.text.arithmetic.writing import (
    Level,
    Written,
    call,
    write_negation,
    write_product,
    write_quotient,
    write_sum,
)

# Such as a digit's covariance. Each evaluation would hold its own, at 32 bytes for an entry.
_SHARED_SIZES = range(1000, 10_001)


@lru_cache(maxsize=64)
def _shared(entries: bytes) -> tuple[float, ...]:
    return tuple(np.frombuffer(entries).tolist())


def flat(values: Any) -> tuple[float, ...]:
    """An array as a value."""
    entries = np.ravel(values) + 0.0  # adding 0 turns −0 into 0
    if entries.size in _SHARED_SIZES:
        return _shared(entries.astype(float).tobytes())
    return tuple(entries.tolist())


def square(entries: Any) -> Array:
    """A matrix's value as an array."""
    return np.reshape(entries, (math.isqrt(len(entries)), -1))


def product(matrix: Any, vector: Any) -> tuple[float, ...]:
    """M v, with entries that are 0 but for float noise made 0."""
    rows, column = square(matrix), np.atleast_1d(vector)
    result = rows @ column
    return flat(np.where(abs(result) < 1e-14 * (abs(rows) @ abs(column)), 0.0, result))


def _quadratic_form(vector: Any, matrix: Any) -> float:
    return float(np.atleast_1d(vector) @ square(matrix) @ np.atleast_1d(vector))


def _write_dot(left: Written, right: Written) -> Written:
    return Written(f"{left.at(Level.ATOM)}ᵀ {right.at(Level.ATOM)}", Level.PRODUCT)


def _write_quadratic_form(vector: Written, matrix: Written) -> Written:
    return write_product(Written(f"{vector.at(Level.ATOM)}ᵀ"), matrix, vector)


def _write_two_by_two(*entries: Written) -> Written:
    return Written("[[{}; {}]; [{}; {}]]".format(*(entry.text for entry in entries)))


_PLUS = Operator("vector +", lambda a, b: flat(np.add(a, b)), write_sum, takes_lists=True)
_MINUS = Operator(
    "vector -",
    lambda a, b: flat(np.subtract(a, b)),
    lambda a, b: write_sum(a, write_negation(b)),
    takes_lists=True,
)
_OVER = Operator(
    "vector /", lambda a, k: tuple(ratio(v, k) for v in a), write_quotient, takes_lists=True
)
_TIMES = Operator("matrix *", product, write_product, takes_lists=True)
_DOT = Operator("dot", lambda a, b: total(flat(np.multiply(a, b))), _write_dot, takes_lists=True)
_FORM = Operator("quadratic form", _quadratic_form, _write_quadratic_form, takes_lists=True)
_TRACE = Operator(
    "trace",
    lambda a, b: float(np.trace(square(a) @ square(b))),
    lambda a, b: call("tr")(write_product(a, b)),
    takes_lists=True,
)
_TWO_BY_TWO = Operator("matrix", lambda *entries: entries, _write_two_by_two)
_AS_MATRIX = Operator("square", Matrix, lambda matrix: matrix, takes_lists=True)


def as_operand(term: Term) -> Tree:
    """A term for an author's expression, where `entry` takes a matrix by row and column."""
    return Operation(_AS_MATRIX, term) if isinstance(term.kind, answers.Matrix) else term


def plus(left: Tree, right: Tree) -> Tree:
    return Operation(_PLUS, left, right)


def minus(left: Tree, right: Tree) -> Tree:
    return Operation(_MINUS, left, right)


def over(entries: Tree, divisor: Tree) -> Tree:
    return Operation(_OVER, entries, divisor)


def times(matrix: Tree, vector: Tree) -> Tree:
    return Operation(_TIMES, matrix, vector)


def dot(left: Tree, right: Tree) -> Tree:
    return Operation(_DOT, left, right)


def quadratic_form(vector: Tree, matrix: Tree) -> Tree:
    """vᵀ M v."""
    return Operation(_FORM, vector, matrix)


def trace_of_product(left: Tree, right: Tree) -> Tree:
    return Operation(_TRACE, left, right)


def two_by_two(*entries: Tree) -> Tree:
    return Operation(_TWO_BY_TWO, *entries)
