"""One class of a problem: its density, from the parameters as written."""

import dataclasses
import math
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from tutor.course.lets import check_name
from tutor.course.problem_spec import ProblemSpec, option
from tutor.engine import (
    DENSITIES,
    Bernoulli,
    Density,
    Formula,
    Mixture,
    MultivariateNormal,
    Normal,
    Table,
    fit,
    mixture,
)
from tutor.engine.density import check_positive
from tutor.engine.density import numbers as checked_numbers
from tutor.engine.discrete import check_smoothing
from tutor.engine.fitting import NO_FIT
from tutor.engine.mixtures import MAX_PARTS
from tutor.errors import TutorError, located
from tutor.text.arithmetic import Expression, Value, as_number, parse_formula
from tutor.text.messages import _
from tutor.text.wording import labelled, suggest
from tutor.text.yaml_tree import Node, blamed, each

Evaluate = Callable[[Node], Value]
_Named = tuple[tuple[str, float], ...]
_LARGEST = 1e100  # so that squares, and sums of them, stay finite
_COMMON = ("prior", "likelihood", "density", "symbol")
_SPREADS = ("sd", "variance", "covariance")
_NORMAL = ("mean", *_SPREADS, "samples")
_OWN_KEYS: dict[type, tuple[str, ...]] = {
    Normal: _NORMAL,
    Bernoulli: ("p", "rows", "ones", "samples", "smoothing"),
    Table: ("p", "counts", "samples", "smoothing"),
    Formula: ("p", "low", "high", "constant"),
    Mixture: ("parts",),
}
# How each end of a formula's range may be written if it is open.
_ENDS = {
    "low": re.compile(r"[-−](\.?inf(inity)?|∞)", re.IGNORECASE),
    "high": re.compile(r"\+?(\.?inf(inity)?|∞)", re.IGNORECASE),
}
ESTIMATORS = ("ml", "unbiased")
_EXAMPLES = {float: "1", list: "[0, 1]", dict: "{low: 0.3, high: 0.7}"}


def number(node: Node, evaluate: Evaluate) -> float:
    with located(node.place):
        return float(as_number(evaluate(node)))


class Context(NamedTuple):
    """What the rest of a problem has to say about how its densities are read."""

    evaluate: Evaluate
    lets: tuple[str, ...]
    estimator: str  # empty unless it is written out
    smoothing: float

    @classmethod
    def of(cls, spec: ProblemSpec, evaluate: Evaluate) -> "Context":
        keys = spec.keys
        estimator = (
            keys["estimator"].one_of(_("estimator"), ESTIMATORS) if "estimator" in keys else ""
        )
        smoothing = 0.0 if estimator == "ml" else 1.0
        if "smoothing" in keys:
            smoothing = number(keys["smoothing"], evaluate)
            with located(keys["smoothing"].place):
                check_smoothing(smoothing)
        return cls(evaluate, tuple(spec.lets), estimator, smoothing)


def numbers(node: Node, evaluate: Evaluate) -> Any:
    """A number, or lists or a mapping of them in the node's own shape."""
    if isinstance(node.value, dict):
        return {key: number(value, evaluate) for key, value in node.value.items()}
    if isinstance(node.value, list):
        return [numbers(item, evaluate) for item in node.value]
    with located(node.place):
        if isinstance(value := evaluate(node), tuple):
            return [as_number(item) for item in value]
        return float(as_number(value))


def _moderate(evaluate: Evaluate, node: Node) -> Value:
    if isinstance(value := evaluate(node), float) and abs(value) > _LARGEST:
        raise node.error(_("A density's parameters must stay within 1e100. Use a larger unit."))
    return value


def _depth(key: str, value: Any) -> int:
    if isinstance(value, dict) or value == []:
        raise TutorError(
            _("'{key}' must be a number or a list of numbers.").format(key=key), subject=key
        )
    return 0 if not isinstance(value, list) else 2 if isinstance(value[0], list) else 1


def _spread(key: str, value: Any, features: int | None) -> dict[str, Any]:
    """An `sd` or a `variance` as the engine takes it: as a covariance, for a list of features."""
    values = value if isinstance(value, list) else [value]
    if _depth(key, value) > bool(features) or len(values) not in (1, features):
        says = _("'{key}' must be one number.")
        if features:
            says = _("'{key}' must be one number, or a list of {features}: one for each feature.")
        raise TutorError(says.format(key=key, features=features), subject=key)
    if key == "variance" and min(values) <= 0:
        raise TutorError(_("The 'variance' must be above 0."), subject=key)
    if not features:
        return {"sd": value if key == "sd" else math.sqrt(value)}
    if key == "sd":
        check_positive(key, min(values))
    variances = np.square(values) if key == "sd" else values
    return {"covariance": np.diag(np.broadcast_to(variances, features))}


def _normal(given: dict[str, Any], unbiased: bool) -> Density:
    depths = {key: _depth(key, value) for key, value in given.items()}
    samples, spreads = given.get("samples"), [key for key in _SPREADS if key in given]
    point = given["samples"][0] if depths.get("samples") else given.get("mean")
    features = len(point) if isinstance(point, list) else None
    if (
        len(spreads) > 1
        or (samples is None and not (spreads and "mean" in given))
        or depths.get("samples") == 0
        or depths.get("mean", int(bool(features))) != bool(features)
        or ("covariance" in given and not (features and depths["covariance"] == 2))
    ):
        raise TutorError(
            _(
                "A normal density takes a mean with either sd or variance; or a list as "
                "mean with one of those or a covariance matrix; or a list of samples."
            )
        )
    held: dict[str, Any] = {key: given[key] for key in ("mean", "covariance") if key in given}
    if spreads and "covariance" not in given:
        held |= _spread(spreads[0], given[spreads[0]], features)
    kind = MultivariateNormal if features else Normal
    return kind(**held) if samples is None else kind.fit(samples, unbiased, **held)


def _shapes(kind: type[Density]) -> dict[str, type]:
    """The parameters of a density, each with the shape that it is written in."""
    fields = dataclasses.fields(kind)  # type: ignore[arg-type]  # every density is a dataclass
    several = dict if kind is Table else list
    return {
        f.name: float if f.type in (int, float) else several
        for f in fields
        if f.name in kind.symbols
    }


def density_keys(kind: type[Density]) -> tuple[str, ...]:
    if kind in _OWN_KEYS:
        return _OWN_KEYS[kind]
    return (*_shapes(kind), "samples") if kind.estimates else tuple(_shapes(kind))


def _check_shapes(given: dict[str, Any], shapes: dict[str, type]) -> None:
    for key, shape in shapes.items():
        if not isinstance(given.get(key), shape):
            example = _EXAMPLES[shape]
            raise TutorError(
                _("This density needs '{key}', written as in {key}: {example}.").format(
                    key=key, example=example
                ),
                subject=key,
            )


def _binary_counts(samples: Any) -> dict[str, Any]:
    """`rows` and `ones`, from rows of 0s and 1s, or from the values of a single feature."""
    complaint = _(
        "The samples are not rows of 0s and 1s, all of one length. Write [[1, 0], [1, 1]]."
    )
    rows = checked_numbers(samples, _depth("samples", samples) or 1, complaint, "samples")
    if (rows * (1 - rows)).any():
        raise TutorError(complaint, subject="samples")
    return {"rows": float(len(rows)), "ones": np.atleast_1d(rows.sum(axis=0)).tolist()}


def _by_counting(kind: type[Density], given: dict[str, Any], smoothing: float) -> Density:
    """A table or binary features, fitted by counting."""
    smoothing = given.pop("smoothing", smoothing)
    _check_shapes({"smoothing": smoothing}, {"smoothing": float})
    if "p" in given:
        if kind is Table:
            raise TutorError(_("Give either 'p', or the counts or samples to fit it from."))
        raise TutorError(_("Give either 'p', or the rows and ones to fit it from."))
    if "samples" in given and len(given) > 1:
        raise TutorError(_("Give either the samples or their counts, not both."))
    if kind is Table:
        counts = Counter(given["samples"]) if "samples" in given else given.get("counts")
        _check_shapes({"counts": counts}, {"counts": dict})
        return Table.fit(counts or {}, smoothing)
    given = _binary_counts(given["samples"]) if "samples" in given else given
    _check_shapes(given, {"rows": float, "ones": list})
    return Bernoulli.fit(**given, smoothing=smoothing)


def is_open_end(keys: dict[str, Node], end: str) -> bool:
    """Whether a formula's range has no `low`, or no `high`."""
    return end not in keys or bool(_ENDS[end].fullmatch(keys[end].text(end)))


def formula_of(keys: dict[str, Node], lets: tuple[str, ...]) -> Expression:
    """The `p` of a formula density."""
    names = ("x", *lets, *filter(None, [option(keys, "constant")]))
    with located(keys["p"].place):
        return parse_formula(keys["p"].text("p"), names)


def _formula(written: dict[str, Node], context: Context) -> Density:
    if "p" not in written:
        raise TutorError(_("This density needs 'p', written as in p: 2x."))
    p, constant = written["p"].text("p"), option(written, "constant") or ""
    if constant:
        check_name(constant, written["constant"], _("the constant"))
        if constant in (*context.lets, *_ENDS):
            raise written["constant"].error(
                _("'{constant}' names a number already. Use another.").format(constant=constant)
            )
    ends = {
        key: number(written[key], context.evaluate)
        for key in _ENDS
        if not is_open_end(written, key)
    }
    used = formula_of(written, context.lets).names
    lets = [name for name in map(str, used) if name in context.lets]
    values = {name: number(written["p"]._replace(value=name), context.evaluate) for name in lets}
    for name in values.keys() & ends:
        if values[name] != ends[name]:
            raise written["p"].error(
                _("'{name}' also names an end of the range. Rename it in let.").format(name=name)
            )
    return _integrated(p, constant, tuple(ends.items()), tuple(values.items()))


@lru_cache(maxsize=32)  # It is slow to make, and most draws of a problem leave it as it was.
def _integrated(p: str, constant: str, ends: _Named, values: _Named) -> Formula:
    return Formula(p, **dict(ends), constant=constant, values=dict(values))


def _part(k: int, node: Node, context: Context) -> tuple[float, Density]:
    keys = node.mapping(_("Part {k}").format(k=k))
    if "weight" not in keys or "density" not in keys:
        raise node.error(
            _(
                "Part {k} needs a weight and a density, as in {{weight: 0.5, density: "
                "normal, ...}}."
            ).format(k=k)
        )
    if (kind := _kind(keys["density"])) is Mixture:
        raise node.error(_("A part cannot be a mixture itself. List its parts with the others."))
    if "samples" in keys:
        raise keys["samples"].error(_("A mixture has no fit in closed form. Give the parameters."))
    density = _read(_("Part {k}").format(k=k), kind, node, ("weight", "density"), context)
    return number(keys["weight"], context.evaluate), density


def _mixture(written: dict[str, Node], context: Context) -> Density:
    nodes = written["parts"].items("parts")[: MAX_PARTS + 1] if "parts" in written else []
    parts = each(lambda k: _part(k + 1, nodes[k], context), range(len(nodes)))
    return mixture([weight for weight, part in parts], [part for weight, part in parts])


def _from_numbers(kind: type[Density], written: dict[str, Node], context: Context) -> Density:
    def value(key: str) -> Any:
        if kind is Table and key == "samples":
            return [outcome.text(_("An outcome")) for outcome in written[key].items(key)]
        return numbers(written[key], partial(_moderate, context.evaluate))

    given = dict(zip(written, each(value, written), strict=True))
    if kind is Normal:
        return _normal(given, unbiased=context.estimator == "unbiased")
    if kind in (Table, Bernoulli) and given.keys() - {"p"}:
        return _by_counting(kind, given, context.smoothing)
    samples, shapes = given.pop("samples", None), _shapes(kind)
    _check_shapes(given, shapes if samples is None else {key: shapes[key] for key in given})
    return kind(**given) if samples is None else fit(kind, samples, **given)


def _kind(node: Node) -> type[Density]:
    word = node.text("density").lower()
    if word not in DENSITIES:
        remedy = suggest(
            "normal" if word.startswith("gauss") else word, [*DENSITIES, "independent"]
        )
        raise node.error(
            _("There is no density '{word}'. {remedy}").format(word=word, remedy=remedy)
        )
    return DENSITIES[word]


def _read(
    what: str, kind: type[Density], node: Node, others: tuple[str, ...], context: Context
) -> Density:
    """The density in a mapping that may also have the keys `others`."""
    if "samples" not in density_keys(kind) and (samples := node.mapping(what).get("samples")):
        raise samples.error(labelled(what, _(NO_FIT)))
    keys = node.mapping(what, (*others, *density_keys(kind)))
    written = {key: value for key, value in keys.items() if key not in others}
    try:
        if kind is Formula:
            return _formula(written, context)
        if kind is Mixture:
            return _mixture(written, context)
        return _from_numbers(kind, written, context)
    except TutorError as error:
        if error.place:
            raise
        raise blamed(error, written, node).error(f"{what}: {error.message}") from None


def read_density(name: str, node: Node, context: Context) -> Density | None:
    """The density of one class, if it has one."""
    what = _("Class '{name}'").format(name=name)
    if "density" not in (keys := node.mapping(what)):
        if all(key in (*_COMMON, *_NORMAL) for key in keys) and keys.keys() & _NORMAL:
            raise node.error(
                _("{what} has parameters but no density. Add density: normal.").format(what=what)
            )
        node.mapping(what, (*_COMMON, *keys.keys() & _NORMAL))
        return None
    return _read(what, _kind(keys["density"]), node, _COMMON, context)
