"""Where a rule's decision changes."""

import math
from collections.abc import Iterator

import numpy as np

from tutor.engine import Normal, Partition, Problem
from tutor.errors import NotApplicable
from tutor.expression import total
from tutor.notation import number
from tutor.quantities.decisions import options_of, threshold
from tutor.quantities.likelihoods import fill, ln
from tutor.quantities.parameters import (
    believed_density,
    fitted_parameters,
    flat,
    inverse_covariance,
    mean,
    square,
    variance,
)
from tutor.quantities.priors import prior
from tutor.quantities.sheet import RULE_TITLES, Sheet, quantity, rule_title
from tutor.quantities.worked import Form, Mistake, Parts, Scale, Worked


def threshold_if_any(sheet: Sheet, rule: str) -> Worked | None:
    try:
        bar = threshold(sheet, rule)
    except NotApplicable:
        return None
    return bar if 0 < bar.number < math.inf else None


def _two_normals(sheet: Sheet) -> bool:
    return [type(density) for density in sheet.problem.densities] == [Normal, Normal]


def _with_threshold(problem: Problem, bar: float) -> Partition:
    """The partition that compares the likelihood ratio with `bar`."""
    return problem.replace(priors=[1 / (1 + bar), bar / (1 + bar)]).min_error.partition


def _believed(sheet: Sheet, rule: str) -> tuple[Partition, frozenset[str]]:
    """The rule's partition, from the learner's own fit and threshold if they have any."""
    problem, bar = sheet.problem, threshold_if_any(sheet, rule)
    true = problem.rule(rule).partition
    sources = [worked for i in sheet.classes for worked in fitted_parameters(sheet, i)]
    own = (bar.own if bar else frozenset()).union(*(worked.own for worked in sources))
    if not own or rule not in RULE_TITLES:
        return true, frozenset()
    problem = problem.replace(densities=[believed_density(sheet, i) for i in sheet.classes])
    return _with_threshold(problem, bar.number) if bar else problem.rule(rule).partition, own


def _quadratic(m1: float, m2: float, v1: float, v2: float, bar: float) -> str:
    a, b = 1 / v2 - 1 / v1, 2 * total((m1 / v1, -m2 / v2))
    c = total((m2 * m2 / v2, -m1 * m1 / v1, -2 * math.log(bar), -math.log(v1 / v2)))
    terms = f" + {number(b / a, 6)} x + {number(c / a, 6)}".replace("+ −", "− ")
    return f", that is x²{terms} = 0"


def _equation(sheet: Sheet, rule: str) -> tuple[str, Parts]:
    """What to solve for x, in letters and in numbers."""
    bar, densities = threshold_if_any(sheet, rule), sheet.problem.densities
    if bar and _two_normals(sheet):
        m1, m2, v1, v2 = mean(sheet, 0), mean(sheet, 1), variance(sheet, 0), variance(sheet, 1)
        if math.isclose(v1.number, v2.number):
            return (
                f"x = ({m1.symbol} + {m2.symbol}) / 2 + σ² ln θ / ({m1.symbol} − {m2.symbol})"
                f", where {bar.formula}",
                (
                    "x = (",
                    m1,
                    " + ",
                    m2,
                    ") / 2 + ",
                    v1,
                    " × ln(",
                    bar,
                    ") / (",
                    m1,
                    " − ",
                    m2,
                    ")",
                ),
            )
        return (
            f"(x − {m2.symbol})² / {v2.symbol} − (x − {m1.symbol})² / {v1.symbol}"
            f" = 2 ln θ + ln({v1.symbol} / {v2.symbol}), where {bar.formula}",
            (
                *("(x − ", m2, ")² / ", v2, " − (x − ", m1, ")² / ", v1),
                *(" = 2 × ln(", bar, ") + ln(", v1, " / ", v2, ")"),
                _quadratic(m1.number, m2.number, v1.number, v2.number, bar.number),
            ),
        )
    curves = [fill(density.formula, density, "x")[1] for density in densities]
    if bar:
        return (
            f"p(x|{sheet.omega(0)}) = θ p(x|{sheet.omega(1)}), where {bar.formula}; "
            "or a density begins or ends",
            (f"{curves[0]} = ", bar, f" × {curves[1]}"),
        )
    joints = [(prior(sheet, j), f" × {curves[j]}; ") for j in sheet.classes]
    parts = [part for term in joints for part in term]
    parts[-1] = str(parts[-1]).removesuffix("; ")
    if rule == "min_error":
        return "P(ωᵢ) p(x|ωᵢ) = P(ωⱼ) p(x|ωⱼ), for the two largest", ("compare ", *parts)
    return "R(αᵢ|x) = R(αⱼ|x), for the two smallest", ("weight each row of losses by ", *parts)


@quantity("boundaries", of="rule")
def boundaries(sheet: Sheet, rule: str) -> Worked:
    partition, own = _believed(sheet, rule)
    worked = Worked(
        partition.boundaries,
        "Boundaries",
        f"every {sheet.x} at which {rule_title(rule)} changes its decision",
        idea="The rule states its own boundaries.",
        argued=True,
        scale=Scale.POSITION,
        spread=sheet.problem.spread,
        form=Form.SET,
        given=True,
        own=own,
    )
    if rule not in RULE_TITLES:
        return worked
    formula, working = _equation(sheet, rule)
    return worked._replace(
        idea="The decision changes where the two best choices are exactly as good as each other.",
        formula=formula,
        working=working,
        mistakes=lambda: _boundary_mistakes(sheet, rule, partition.boundaries),
        given=False,
    )


def _boundary_mistakes(sheet: Sheet, rule: str, found: tuple[float, ...]) -> Iterator[Mistake]:
    problem, bar = sheet.problem, threshold_if_any(sheet, rule)
    centres = sorted(getattr(density, "centre", 0.0) for density in problem.densities)
    yield Mistake(
        "boundary.midpoint",
        tuple((np.diff(centres) / 2 + centres[:-1]).tolist()),
        "{answer} is halfway between the means. That is the boundary only when the priors, "
        "the spreads and the losses are all equal.",
    )
    if bar:
        yield Mistake(
            "boundary.shifted_wrong_way",
            _with_threshold(problem, 1 / bar.number).boundaries,
            "{answer} is shifted the wrong way. A class that is more common, or more costly "
            "to miss, gets the larger region.",
        )
    if len(found) > 1:
        for k in range(len(found)):
            yield Mistake(
                "boundary.root_missed",
                found[:k] + found[k + 1 :],
                "The decision does change at {answer}, but not only there. "
                "Follow the curves all the way out, on both sides.",
            )
    if rule == "min_risk" and problem.states_loss:
        yield Mistake(
            "boundary.losses_left_out",
            problem.min_error.partition.boundaries,
            "{answer} is where the minimum-error rule changes. The losses move it.",
        )
    if bar:
        yield Mistake(
            "boundary.priors_left_out",
            _with_threshold(problem, 1).boundaries,
            "{answer} is where the bare densities cross. Weight them first.",
        )


def partition_of(sheet: Sheet, rule: str) -> Partition:
    """The partition that the learner's own boundaries imply, even if they missed one."""
    true, edges = sheet.problem.rule(rule).partition, sorted(boundaries(sheet, rule).numbers)
    if len(edges) == len(true.boundaries):
        return Partition(tuple(edges), true.regions)
    nearest = [int(np.argmin(np.abs(np.subtract(true.boundaries, edge)))) for edge in edges]
    first = true.regions[nearest[0] if nearest else 0]
    return Partition(tuple(edges), (first, *(true.regions[k + 1] for k in nearest)))


@quantity("decision regions", of="rule")
def regions(sheet: Sheet, rule: str) -> Worked:
    options, chosen = options_of(sheet, rule), partition_of(sheet, rule).regions

    def mistakes() -> Iterator[Mistake]:
        if len(options) == 2:
            says = "These are the wrong way round. Try one x in a region: which choice wins there?"
            yield Mistake("regions.swapped", tuple(options[1 - k] for k in chosen), says)

    return Worked(
        tuple(options[k] for k in chosen),
        "Regions",
        f"what {rule_title(rule)} decides in each interval, from left to right",
        idea="Between two boundaries the decision cannot change, so one point settles an interval.",
        formula="apply the rule at one x in each interval",
        working=("one x in each interval between the boundaries ", boundaries(sheet, rule)),
        argued=True,
        mistakes=mistakes,
        form=Form.OPTIONS,
        options=options,
        given=rule not in RULE_TITLES,
    )


@quantity("straight boundary", of="rule")
def hyperplane(sheet: Sheet, rule: str) -> Worked:
    true = sheet.problem.rule(rule).hyperplane
    bar, m1, m2 = threshold(sheet, rule), mean(sheet, 0), mean(sheet, 1)
    one = len(true) == 2
    spread = variance(sheet, 0) if one else inverse_covariance(sheet, 0)
    inverse = np.array([[1 / spread.number]]) if one else square(spread)
    gap, middle = np.subtract(m1.numbers, m2.numbers), np.add(m1.numbers, m2.numbers) / 2

    def plane(matrix: np.ndarray, theta: float) -> tuple[float, ...]:
        weights = matrix @ gap
        return (*flat(weights), total([*(-weights * middle), -ln(theta)]))

    def mistakes() -> Iterator[Mistake]:
        says = "This is the plain bisector of the means. Turn it by Σ⁻¹, and shift it by ln θ."
        yield Mistake("hyperplane.euclidean", plane(np.eye(len(gap)), 1), says)
        says = "This multiplies by Σ itself. The weights use its inverse, Σ⁻¹."
        yield Mistake("hyperplane.not_inverted", plane(np.linalg.inv(inverse), bar.number), says)
        says = "This passes through the midpoint of the means. The threshold θ shifts it."
        yield Mistake("boundary.midpoint", plane(inverse, 1), says)
        says = "This is shifted the wrong way: ln θ is subtracted."
        yield Mistake("boundary.shifted_wrong_way", plane(inverse, 1 / bar.number), says)

    terms = " + ".join(f"w{k}x{k}" for k in "₁₂₃"[: len(gap)]) + " + …" * (len(gap) > 3)
    scaled: Parts = ("w = (1 / ", spread, ")") if one else ("w = ", spread)
    return Worked(
        plane(inverse, bar.number),
        "Coefficients",
        f"the boundary {terms} + w₀ = 0 of {rule_title(rule)}, with w₀ last, at any scale",
        idea="With a shared covariance, the squared terms of the two discriminants cancel.",
        formula=f"w = Σ⁻¹ ({m1.symbol} − {m2.symbol}), and "
        f"w₀ = −wᵀ ({m1.symbol} + {m2.symbol}) / 2 − ln θ, where {bar.formula}",
        working=(
            *(*scaled, " × (", m1, " − ", m2, ")"),
            *(", and w₀ = −wᵀ (", m1, " + ", m2, ") / 2 − ln(", bar, ")"),
        ),
        argued=True,
        mistakes=mistakes,
        form=Form.DIRECTION,
    )
