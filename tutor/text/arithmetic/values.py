"""The values that an expression can have."""

import math
from collections.abc import Iterable
from typing import Self, cast

from tutor.errors import TutorError
from tutor.text.messages import _

Value = float | str | tuple[float, ...] | tuple[str, ...]


class Formatted(float):
    """A number that has been told how to look, as by `percent` or `round`."""

    text: str

    def __new__(cls, value: float, text: str) -> Self:
        self = super().__new__(cls, value)
        self.text = text.replace("-", "−")
        return self


class Matrix(tuple[float, ...]):
    """A square matrix, row after row."""


def numbers_of(value: Value) -> tuple[float, ...]:
    """One number or a list of them, as a list."""
    return cast("tuple[float, ...]", value if isinstance(value, tuple) else (value,))


def as_number(value: Value) -> float:
    """The value as one number. A list of one will do."""
    if isinstance(value, float):
        return value
    if isinstance(value, str):
        raise TutorError(_("'{name}' is a name, so arithmetic cannot use it.").format(name=value))
    if not isinstance(value, tuple):
        return value
    if len(value) == 1:
        return as_number(value[0])
    raise TutorError(
        _(
            "This is a list of {count} values, so arithmetic cannot use it. Take one, "
            "as in posterior(1) or entry(mean(1), 2)."
        ).format(count=len(value))
    )


def entry(values: Value, *places: Value) -> Value:
    """One value of a list, or of a matrix by its row and column, counted from 1."""
    is_matrix = isinstance(values, Matrix)
    if not isinstance(values, tuple) or len(places) != (2 if is_matrix else 1):
        raise TutorError(
            _(
                "'entry' takes a list and a place, as in entry(mean(1), 2), or a matrix "
                "with a row and a column, as in entry(covariance(1), 1, 2)."
            )
        )
    size, at = math.isqrt(len(values)) if is_matrix else len(values), 0
    for place in map(as_number, places):
        if place % 1 or not 1 <= place <= size:
            remedy = (
                _("Count from 1 to {size}.").format(size=size) if size else _("The list is empty.")
            )
            raise TutorError(
                _("There is no entry {place:g}. {remedy}").format(place=place, remedy=remedy)
            )
        at = at * size + int(place) - 1
    return values[at]


def total(terms: Iterable[float]) -> float:
    """A sum in which terms that cancel give 0, not the noise of binary floats."""
    result = 0.0
    for term in terms:
        noise = 1e-15 * (abs(result) + abs(term))
        result += term
        if abs(result) < noise:
            result = 0.0
    return result
