"""A density that its author writes out, such as 2x from 0 to 1."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from tutor.engine import functions
from tutor.engine.antiderivatives import Terms, antiderivative, as_written, written_at
from tutor.engine.density import Array, Continuous, Random, check_position
from tutor.engine.integrals import Diverges, apart, gauss, integral, knots
from tutor.engine.templates import template_of
from tutor.errors import NotApplicable, TutorError
from tutor.text.arithmetic import Name, Tree, as_number, parse_formula
from tutor.text.arithmetic.tree import Constant, Variable, substitute, sum_of, walk
from tutor.text.messages import _
from tutor.text.notation import number, stated

MAX_LANDMARKS = 60
_X = Variable(Name(("x",)))


class Piece(NamedTuple):
    """A stretch between corners, with an antiderivative that holds on it."""

    low: float
    high: float
    terms: Terms


def _addends(tree: Tree) -> tuple[Tree, ...]:
    return tree.children if functions.name_of(tree) == "+" else (tree,)


def _refused(message: str) -> TutorError:
    return TutorError(message, subject="p")


def _turns_too_often() -> TutorError:
    message = _(
        "The formula turns too often to be integrated: the limit is {limit} turning points. "
        "Simplify it, or narrow its range."
    )
    return _refused(message.format(limit=MAX_LANDMARKS))


@dataclass(frozen=True, eq=False)
class Formula(Continuous):
    """`p`, an expression in x and the names of `values`, from `low` to `high`.

    Its area must be 1, unless `constant` names a factor in it, which is then found.
    """

    p: str
    low: float = -math.inf
    high: float = math.inf
    constant: str = ""
    values: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, end in self._ends.items():
            check_position(name, end)
        if not self.low < self.high or len(apart((self.low, self.high))) < 2:
            message = _("'low' is {low} and 'high' is {high}. Make 'high' the larger.")
            raise TutorError(message.format(low=number(self.low), high=number(self.high)))
        try:
            self._check_heights()
            self._check_area()
        except TutorError as error:
            error.subject = error.subject or "p"
            raise
        vars(self).update(
            formula=template_of(self.tree),
            found=(self.constant,) if self.constant else (),
            symbols={name: name for name in self.parameters},
            cdf_formula=self._cdf_formula(),
        )

    @property
    def _ends(self) -> dict[str, float]:
        ends = {"low": self.low, "high": self.high}
        return {name: end for name, end in ends.items() if not math.isinf(end)}

    @cached_property
    def tree(self) -> Tree:
        """`p` as it is written."""
        known = ("x", *self.values, *filter(None, [self.constant]))
        written = parse_formula(self.p, known)
        if unknown := [name for name in map(str, written.names) if name not in known]:
            raise _refused(
                _(
                    "'{unknown}' is not a known name. Write the formula in x, define the name "
                    "under let, or add constant: {unknown} if it is a factor to find."
                ).format(unknown=unknown[0])
            )
        return written.tree

    @cached_property
    def _names(self) -> list[str]:
        used = (str(node.name) for node in walk(self.tree) if isinstance(node, Variable))
        return [name for name in dict.fromkeys(used) if name != "x"]

    def _with_constant(self, value: float) -> Tree:
        return functions.in_x_alone(self.tree, {**self.values, self.constant: value})

    @cached_property
    def _shape(self) -> Tree:
        """`p` in x alone, with 1 for its constant."""
        return self._with_constant(1.0)

    @cached_property
    def corners(self) -> tuple[float, ...]:
        bends = functions.corners(self._shape, knots(self.low, self.high, self._landmarks, 4))
        return tuple(apart([*self._ends.values(), *(x for x in bends if self.low < x < self.high)]))

    @cached_property
    def _landmarks(self) -> list[float]:
        found = functions.landmarks(self._shape, knots(self.low, self.high, (), 4))
        inside = {x for x in found if self.low < x < self.high and abs(x) < 1e50}
        if len(inside) > MAX_LANDMARKS:
            raise _turns_too_often()
        return sorted(inside)

    @cached_property
    def _marks(self) -> list[float]:
        return apart([*self.corners, *self._landmarks])

    @cached_property
    def _knots(self) -> Array:
        return knots(self.low, self.high, self._marks, 8)

    def _check_heights(self) -> None:
        xs = self._knots[~np.isin(self._knots, [0.0, *self._marks])]
        heights = functions.values_at(self._shape, xs)
        # Within rounding of a zero, the formula may stray to either side of it.
        is_clear = functions.cancellation(self._shape, xs) < 0.01
        faults = (
            (np.isnan(heights), _("The formula has no value at x = {x}.")),
            (heights < 0, _("The formula is negative at x = {x}.")),
        )
        for is_wrong, fault in faults:
            if len(wrong := xs[is_wrong & is_clear]):
                x = min(wrong.tolist(), key=lambda x: (len(stated(x, 9)), abs(x)))
                raise _refused(
                    _(
                        "{fault} Correct it, or set 'low' and 'high' to the range where it holds."
                    ).format(fault=fault.format(x=stated(x, 9)))
                )

    @cached_property
    def shape_area(self) -> float:
        """The area under the formula, with 1 for its constant."""
        try:
            heights = partial(functions.values_at, self._shape)
            return integral(heights, self.low, self.high, self._marks)
        except Diverges:
            # A wave such as 2 + sin(x) has no landmarks, so its turns were not counted.
            if functions.turns(self._shape, self._knots) > MAX_LANDMARKS:
                raise _turns_too_often() from None
            raise _refused(
                _(
                    "The area under the formula does not converge. Correct the formula, or "
                    "set 'low' and 'high' to the range where it holds."
                )
            ) from None

    def _check_area(self) -> None:
        if not 1e-250 < self.shape_area < 1e250:
            raise _refused(
                _(
                    "The area under the formula is {shape_area}. Correct the formula, or its range."
                ).format(shape_area=number(self.shape_area))
            )
        if not self.constant and abs(self.shape_area - 1) > 1e-6:
            raise _refused(
                _(
                    "The area under the formula is {shape_area}, not 1. Correct it or its "
                    "range, or multiply it by k and add constant: k to have that factor "
                    "found."
                ).format(shape_area=number(self.shape_area, 8))
            )

    @cached_property
    def constant_divides(self) -> bool:
        """Whether the constant divides the formula, as in x / k, rather than multiplying it."""
        xs = self._quantiles(np.linspace(0.03, 0.97, 9))
        ratios = functions.logs_at(self._with_constant(2.0), xs) - self._log_shape(xs)
        for power in (1, -1):
            if np.allclose(ratios, power * math.log(2)):
                return power < 0
        raise TutorError(
            _(
                "'{constant}' is not a factor of the whole formula. Write it as in p: "
                "{constant} * (1 - x)."
            ).format(constant=self.constant),
            subject="constant",
        )

    @cached_property
    def parameters(self) -> Mapping[str, float]:
        values = {name: float(self.values[name]) for name in self._names if name != self.constant}
        if self.constant:
            area = self.shape_area
            values[self.constant] = area if self.constant_divides else 1 / area
        return self._ends | values

    @property
    def adjustable(self) -> tuple[str, ...]:
        """Without a constant to find again, a change would leave the area other than 1."""
        return tuple(name for name in self.parameters if self.constant not in ("", name))

    def with_parameter(self, name: str, value: float) -> Self:
        if name in self.values:
            return replace(self, values={**self.values, name: value})
        return super().with_parameter(name, value)

    def pieces(self, power: int = 0) -> list[Piece]:
        """Antiderivatives of xᵖᵒʷᵉʳ p, with 1 for its constant; none unless each is elementary."""
        pieces = []
        for low, high in pairwise(sorted({self.low, *self.corners, self.high})):
            if (terms := antiderivative(self._shape, low, high, power)) is None:
                return []
            if terms:
                pieces.append(Piece(low, high, terms))
        return pieces

    @cached_property
    def _cdf_by_piece(self) -> dict[tuple[float, float], str]:
        name, before, found = Variable(Name((self.constant,))), 0.0, {}
        for low, high, terms in self.pieces():
            try:
                start, end = (
                    as_number(written_at(terms, Constant(x)).evaluate()) if math.isfinite(x) else 0
                    for x in (low, high)
                )
            except (ArithmeticError, ValueError):
                return {}
            tree, shift = written_at(terms, _X), before - start
            if abs(shift) > 1e-12 * self.shape_area:
                size = as_written(abs(shift))
                tree = sum_of([size, *_addends(tree)]) if shift > 0 else tree - size
            if self.constant:
                tree = tree / name if self.constant_divides else name * tree
            found[low, high] = template_of(tree)
            before += end - start
        return found if math.isclose(before, self.shape_area, rel_tol=1e-7) else {}

    def cdf_formula_at(self, x: float) -> str:
        """The piece of `cdf_formula` that holds at x, if it is elementary."""
        pieces = self._cdf_by_piece.items()
        return next((template for (low, high), template in pieces if low <= x <= high), "")

    def _cdf_formula(self) -> str:
        if not (pieces := self._cdf_by_piece):
            dummy = Constant("u" if "t" in self._names else "t")
            tree = substitute(self.tree, lambda node: dummy if str(node) == "x" else None)
            return f"∫ {template_of(tree)} d{dummy} ({stated(self.low)} ≤ {dummy} ≤ {{x}})"
        if len(pieces) == 1:
            return next(iter(pieces.values()))
        return "; ".join(
            f"{template} ({stated(low)} ≤ {{x}} ≤ {stated(high)})"
            for (low, high), template in pieces.items()
        )

    def _log_shape(self, xs: Array) -> Array:
        inside = (self.low <= xs) & (xs <= self.high)
        return np.where(inside, functions.logs_at(self._shape, xs), -np.inf)

    def log_likelihood(self, x: ArrayLike) -> Array:
        scale = math.log(self.shape_area) if self.constant else 0.0
        return self._log_shape(np.asarray(x, dtype=float)) - scale

    def log_noise(self, x: Array) -> Array:
        inside = (self.low <= x) & (x <= self.high)
        return np.where(inside, functions.cancellation(self._shape, x), 0.0)

    def _heights(self, xs: Array) -> Array:
        return np.exp(functions.logs_at(self._shape, xs) - math.log(self.shape_area))

    def mass(self, low: float, high: float) -> float:
        if low <= self.low and high >= self.high:
            return 1.0
        ends = max(low, self.low), min(high, self.high)
        return min(integral(self._heights, *ends, self._marks, negligible=1e-10), 1.0)

    def cdf(self, x: float) -> float:
        return self.mass(-math.inf, x)

    def tail(self, x: float) -> float:
        return self.mass(x, math.inf)

    def _moment(self, power: int, about: float, name: str) -> float:
        def weighted(xs: Array) -> Array:
            return (xs - about) ** power * self._heights(xs)

        try:
            return integral(weighted, self.low, self.high, self._marks)
        except Diverges:
            message = _("The density {p} has no {name}: the integral does not converge.").format(
                p=self.p, name=name
            )
            raise NotApplicable(message) from None

    @cached_property
    def expectation(self) -> float:
        return self._moment(1, 0.0, "mean")

    @cached_property
    def variance(self) -> float:
        return self._moment(2, self.expectation, "variance")

    def _cumulative(self, xs: Array) -> Array:
        areas = np.cumsum(gauss(self._heights, xs[:-1], xs[1:], 2))
        return np.concatenate([[0], areas / areas[-1]])

    @cached_property
    def _rough_cdf(self) -> Array:
        return self._cumulative(self._knots)

    def _quantiles(self, shares: ArrayLike) -> Array:
        """Near enough to place a plot or a grid."""
        return np.asarray(np.interp(np.asarray(shares, dtype=float), self._rough_cdf, self._knots))

    @cached_property
    def centre(self) -> float:
        """The median, since there may be no mean."""
        return float(self._quantiles(0.5))

    @cached_property
    def spread(self) -> float:
        """The sd of a normal whose densest quarter is as narrow, since there may be no other."""
        return float(np.diff(self._quantiles([0.125, 0.375, 0.625, 0.875])).min() / 0.637)

    @cached_property
    def span(self) -> tuple[float, float]:
        far_left, left, right, far_right = self._quantiles([5e-4, 0.1, 0.9, 1 - 5e-4]).tolist()
        reach = 1.5 * (right - left)
        low = self.low if self.low > left - reach else max(far_left, left - reach)
        high = self.high if self.high < right + reach else min(far_right, right + reach)
        margin = (high - low) / 10 if (low, high) == (self.low, self.high) else 0
        return low - margin, high + margin

    @cached_property
    def grid(self) -> Array:
        # Further out, the rounding of a logarithm hides any difference between two curves.
        near = self._knots[np.abs(self._knots - self.centre) < 1e12 * self.spread]
        return np.concatenate(
            [super().grid, near[::2], self._quantiles(np.linspace(0, 1, 257)[1:-1])]
        )

    @cached_property
    def _fine_cdf(self) -> tuple[Array, Array]:
        xs = knots(self.low, self.high, self._marks, 256)
        return self._cumulative(xs), xs

    def sample(self, rng: Random, n: int) -> Array:
        return np.interp(rng.random(n), *self._fine_cdf)
