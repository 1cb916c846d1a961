"""An answer that is the equation of a boundary. It is judged by where it holds."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.answers.answer_type import AnswerType, Memory, NearMiss, Tolerance
from tutor.answers.scope import Scope
from tutor.answers.zeros import Array, narrowed, signs, values
from tutor.errors import TutorError
from tutor.text.arithmetic import Name, Tree, Value, narrow, numbers_of
from tutor.text.arithmetic.algebra import simplified
from tutor.text.arithmetic.formulas import write_formula
from tutor.text.arithmetic.tree import Variable, as_tree, sum_of
from tutor.text.arithmetic.typed import check_length
from tutor.text.messages import _
from tutor.text.wording import listed

_MATCH, _CLOSE = 0.01, 0.04  # of a point's distance from the nearer mean, in spreads
_LINES = 24
# A line is on the boundary at 0, and in a class at 1. The points by 0 catch a small closed curve.
_ALONG = np.sort([*np.linspace(-1.03, 2.03, 36), -0.001, 0.001])

# Its value at some points, of shape (n, features), once it is told the draw of each.
_Function = Callable[[NDArray[np.intp]], Callable[[Array], Array]]


def feature_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{k + 1}" for k in range(count))


def read_sides(typed: str, scope: Scope, memory: Memory) -> list[Tree]:
    """The two sides of a typed equation."""
    check_length(typed)
    sides = re.split("==?", narrow(typed))
    if len(sides) != 2 or not all(map(str.strip, sides)) or re.search("[<>≤≥]", typed):
        raise TutorError(_("Type an equation with one = sign, such as x1 + 2x2 = 5."))
    return [scope.read(side, memory) for side in sides]


def _features_of(size: int) -> int:
    return int(size**0.5)  # there are d² + d + 1 coefficients


def _parts(coefficients: Array) -> tuple[Array, Array, Array]:
    """W, w and w₀, from a last axis that holds them in turn."""
    d = _features_of(coefficients.shape[-1])
    matrix = coefficients[..., : d * d].reshape(*coefficients.shape[:-1], d, d)
    return matrix, coefficients[..., d * d : -1], coefficients[..., -1]


def sides_of(coefficients: Sequence[Tree]) -> tuple[Tree, Tree]:
    """xᵀWx + wᵀx = −w₀, multiplied out."""
    d = _features_of(len(coefficients))
    x = [Variable(Name((name,))) for name in feature_names(d)]
    terms = [
        (1 if j == k else 2) * coefficients[j * d + k] * x[j] * x[k]
        for j in range(d)
        for k in range(j, d)
    ]
    terms += [weight * name for weight, name in zip(coefficients[d * d :], x, strict=False)]
    return simplified(sum_of(terms)), simplified(-coefficients[-1])


class Boundary(NamedTuple):
    """xᵀWx + wᵀx + w₀ = 0, and where the two classes that it divides lie."""

    coefficients: tuple[float, ...]  # W row by row, then w, then w₀
    means: Array  # of shape (2, features)
    spreads: Array  # of each feature

    def lines(self, rng: "np.random.RandomState", count: int) -> tuple[Array, Array]:
        """Points of the boundary that are near the classes, and a direction from each."""
        matrix, weights, offset = _parts(np.array(self.coefficients))
        centres = self.means[np.arange(8 * count) % 2]
        starts = centres + self.spreads * rng.standard_normal(centres.shape)
        ways = self.spreads * rng.standard_normal(centres.shape)
        a, slopes = ((ways @ matrix) * ways).sum(1), 2 * starts @ matrix + weights
        b, c = (slopes * ways).sum(1), ((starts @ matrix + weights) * starts).sum(1) + offset
        with np.errstate(all="ignore"):
            nearer = -2 * c / (b + np.copysign(np.sqrt(b * b - 4 * a * c), b))
        lengths = np.linalg.norm(ways / self.spreads, axis=1)
        best = np.argsort(abs(nearer) * lengths)[: 4 * count : 4]
        steps = np.nan_to_num(nearer[best])
        reach = np.copysign(np.maximum(abs(steps), 3 / lengths[best]), -steps)
        return starts[best] + steps[:, None] * ways[best], reach[:, None] * ways[best]


@dataclass(frozen=True, eq=False)
class Equation(AnswerType):
    """An equation in the features, in any arrangement and at any scale.

    A value is an equation's text, or else its coefficients, draw after draw.
    """

    scope: Scope
    boundaries: Sequence[Boundary]  # the true one under each draw
    is_maths = True

    @cached_property
    def _lines(self) -> tuple[Array, Array, NDArray[np.intp]]:
        """The lines along which equations are compared: a start, a direction and a draw."""
        rng, count = np.random.RandomState(0), max(3, _LINES // len(self.boundaries))
        starts, ways = zip(*(each.lines(rng, count) for each in self.boundaries), strict=True)
        return np.vstack(starts), np.vstack(ways), np.repeat(np.arange(len(starts)), count)

    @property
    def _features(self) -> tuple[str, ...]:
        return feature_names(len(self.boundaries[0].spreads))

    def _function(self, value: Value) -> _Function:
        if not isinstance(value, str):
            table = np.reshape(numbers_of(value), (len(self.boundaries), -1))

            def quadratic(draws: NDArray[np.intp]) -> Callable[[Array], Array]:
                matrix, weights, offset = _parts(table[draws])
                return lambda x: (
                    ((np.einsum("nj,njk->nk", x, matrix) + weights) * x).sum(1) + offset
                )

            return quadratic
        left, right = map(self.scope.tree, value.split("="))
        points, tree = self.scope.points, left - right
        columns = {name: np.array([point[name] for point in points]) for name in points[0]}

        def typed(draws: NDArray[np.intp]) -> Callable[[Array], Array]:
            names = {name: column[draws] for name, column in columns.items()}
            features = self._features
            return lambda x: values(
                tree, names | dict(zip(features, x.T, strict=True)), draws.shape
            )

        return typed

    def _zeros(self, function: _Function) -> tuple[Array, NDArray[np.intp]]:
        """Where an equation holds on the lines, and under which draws."""
        starts, ways, draws = self._lines
        grid = starts[:, None] + _ALONG[:, None] * ways[:, None]
        found = function(np.repeat(draws, len(_ALONG)))(grid.reshape(-1, grid.shape[-1]))
        found = found.reshape(len(starts), -1)
        line, k = np.nonzero(signs(found[:, :-1]) * signs(found[:, 1:]) == -1)
        starts, ways, draws = starts[line], ways[line], draws[line]
        at = function(draws)

        def along(t: Array) -> Array:
            return at(starts + t[:, None] * ways)

        t = narrowed(along, _ALONG[k], _ALONG[k + 1], 16)
        is_zero = abs(along(t)) <= abs(found[line, k] - found[line, k + 1]) / 100  # and no pole
        return (starts + t[:, None] * ways)[is_zero], draws[is_zero]

    def _distances(self, function: _Function, x: Array, draws: NDArray[np.intp]) -> Array:
        """How far each point is from where an equation holds, as a share of its own scale."""
        spreads = np.array([each.spreads for each in self.boundaries])[draws]
        means = np.array([each.means for each in self.boundaries])[draws]
        scale = np.linalg.norm((x[:, None] - means) / spreads[:, None], axis=2).min(axis=1)
        at = function(draws)
        here = at(x)
        slopes = [at(x + 1e-5 * spreads * way) - here for way in np.eye(x.shape[1])]
        distances = 1e-5 * abs(here) / np.linalg.norm(slopes, axis=0) / np.maximum(scale, 1)
        return np.where(np.isnan(distances), np.inf, distances)

    def _gaps(self, answer: Value, value: Value) -> Iterator[Array]:
        """How far the value's points are from the answer; then the answer's from the value."""
        for one, other in permutations((self._function(answer), self._function(value))):
            with np.errstate(all="ignore"):
                distances = self._distances(one, *self._zeros(other))
            yield distances

    def _is_within(self, answer: Value, value: Value, share: float) -> bool:
        # The margin is for the search, which finds a point only so exactly.
        within = (gaps <= share + 1e-4 for gaps in self._gaps(answer, value))
        return bool((reached := next(within)).size and reached.all() and next(within).all())

    def read(self, typed: str, memory: Memory) -> Value:
        return " = ".join(map(self.scope.text, read_sides(typed, self.scope, memory)))

    def matches(self, answer: Value, value: Value, tolerance: Tolerance | None = None) -> bool:
        return self._is_within(answer, value, tolerance.amount if tolerance else _MATCH)

    def near_miss(
        self, answer: Value, value: Value, tolerance: Tolerance | None = None
    ) -> NearMiss | None:
        is_near = "." in str(answer) and self._is_within(answer, value, _CLOSE)
        return NearMiss.NEAR if is_near else None

    def allows_rounding_to(self, answer: Value) -> bool:
        return False

    def adds_up(self, result: Value, value: Value) -> bool:
        if isinstance(result, str) or isinstance(value, str):
            return True  # a working in symbols rounds nothing
        return result == value or self._is_within(result, value, _MATCH / 5)

    def denial(self, shown: str, answer: Value) -> str:
        true = tuple(each for boundary in self.boundaries for each in boundary.coefficients)
        missing = self.scope.missing_from(*map(self.scope.tree, str(answer).split("=")))
        if names := [name for name in missing if name not in self._features]:
            says = _("This does not depend on {names}, but the answer does.")
            return says.format(names=listed(names))
        missed, stray = self._gaps(answer, true)
        if missed.size and missed.max() <= _MATCH:
            return _("This holds on the boundary, but elsewhere too.")
        if stray.size > 2 and stray.max() <= _MATCH:
            return _("This is only a part of the boundary.")
        with np.errstate(all="ignore"):
            x, draws = self._zeros(self._function(true))
            levels = self._function(answer)(draws)(x)[draws == 0]
            if len(levels) > 2 and np.ptp(levels) < _MATCH * abs(levels).max():
                return _(
                    "The terms in the features are in the right proportion. Check the constant."
                )
        if not missed.size:
            return super().denial(shown, answer)
        worst = int(missed.argmax())
        point = dict(self.scope.points[draws[worst]]) | dict(
            zip(self._features, x[worst].tolist(), strict=True)
        )
        says = _("The two choices are equally good at {place}, but this does not hold there.")
        return says.format(place=self.scope.place(point))

    def show(self, value: Value, *, given: bool = False, digits: int = 4) -> str:
        if isinstance(value, str):
            return value
        first = numbers_of(value)[: len(self.boundaries[0].coefficients)]
        # A whole first coefficient, and enough digits for classes that lie far from 0.
        lead = next((each for each in first[:-1] if each), 1.0)
        means, spreads = self.boundaries[0][1:]
        digits += 2 * int(np.log10(max(1.0, (abs(means) / spreads).max() / 2)))
        rounded = [float(f"{each / lead:.{digits}g}") for each in first]
        sides = sides_of(list(map(as_tree, rounded)))
        text = " = ".join(write_formula(side, digits).text for side in sides)
        if len(self.boundaries) == 1:
            return text
        place = self.scope.place(self.scope.points[0])
        return _("an equation that is {equation} at {place}").format(equation=text, place=place)

    def how_to_type(self) -> str:
        return _("Type an equation in {names}.").format(names=listed(self.scope.names))

    def how_to_write(self) -> str:
        return _("(an equation in {names})").format(names=listed(self.scope.names))

    def precision(self, tolerance: Tolerance | None = None) -> str:
        return _("Give any number in it to four significant digits.")

    def typings(self, value: Value) -> Iterator[Value]:
        yield value

    def from_author(self, value: Value) -> Value:
        if len(numbers_of(value)) != len(self.boundaries[0].coefficients):
            raise TutorError("This question is an equation. Give another one as the mistake.")
        return value

    def to_json(self, value: Value) -> Any:
        parts = _parts(np.array(numbers_of(value)))
        return dict(
            zip(("quadratic", "linear", "constant"), (p.tolist() for p in parts), strict=True)
        )


def straight_coefficients(typed: str, around: Sequence[float], memory: Memory) -> tuple[float, ...]:
    """The weights and the offset of a typed equation, which must be straight."""
    names, d = feature_names(len(around)), len(around)
    left, right = read_sides(typed, Scope.of(*names), memory)
    x = np.vstack(
        [np.zeros(d), np.eye(d), np.add(around, np.sin(np.arange(1, d + 1))), -np.ones(d)]
    )
    found = values(left - right, dict(zip(names, x.T, strict=True)), (len(x),))
    with np.errstate(all="ignore"):
        weights = found[1 : d + 1] - found[0]
        is_straight = abs(x @ weights + found[0] - found) <= 1e-6 * abs(found).max()
    if not (np.isfinite(found).all() and is_straight.all()):
        raise TutorError(_("This boundary is straight. Type it in a form such as x1 + 2x2 = 5."))
    return tuple(float(f"{each:.12g}") for each in (*weights, found[0]))
