"""A problem's tree, with its numbers worked out, as the engine's Problem."""

import dataclasses
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tutor.course.source import Source, check_name
from tutor.document import Node
from tutor.engine import DENSITIES, Density, MultivariateNormal, Normal, Partition, Problem, Table
from tutor.errors import TutorError, located, suggest
from tutor.expression import Value, as_number
from tutor.quantities import QUANTITIES, position

if TYPE_CHECKING:
    from tutor.experiments import Run

MAX_CLASSES = 100
Evaluate = Callable[[Node], Value]
_COMMON = ("prior", "likelihood", "density")
_NORMAL = ("mean", "sd", "variance", "covariance", "samples")


def _number(node: Node, evaluate: Evaluate) -> float:
    with located(node.place):
        return float(as_number(evaluate(node)))


def _numbers(node: Node, evaluate: Evaluate) -> Any:
    """A number, or lists or a mapping of them in the node's own shape."""
    if isinstance(node.value, dict):
        return {key: _number(value, evaluate) for key, value in node.value.items()}
    if isinstance(node.value, list):
        return [_numbers(item, evaluate) for item in node.value]
    if isinstance(value := evaluate(node), tuple):
        return list(value)
    with located(node.place):
        return float(as_number(value))


def _normal(given: dict[str, Any], unbiased: bool) -> Density:
    def depth(key: str) -> int:
        value = given[key]
        if isinstance(value, dict) or value == []:
            raise TutorError(f"'{key}' must be a number or a list of numbers.")
        return 0 if not isinstance(value, list) else 2 if isinstance(value[0], list) else 1

    match {key: depth(key) for key in given}:
        case {"samples": 1 | 2 as rows, **rest} if not rest:
            return (Normal, MultivariateNormal)[rows - 1].fit(given["samples"], unbiased)
        case {"mean": 0, "sd": 0, **rest} if not rest:
            return Normal(given["mean"], given["sd"])
        case {"mean": 0, "variance": 0, **rest} if not rest:
            if given["variance"] <= 0:
                raise TutorError("The variance must be above 0.")
            return Normal(given["mean"], math.sqrt(given["variance"]))
        case {"mean": 1, "covariance": 2, **rest} if not rest:
            return MultivariateNormal(given["mean"], given["covariance"])
    raise TutorError(
        "A normal density takes a mean with either sd or variance; or a list as mean with "
        "a covariance matrix; or a list of samples."
    )


def _parameters(kind: type[Density]) -> dict[str, Any]:
    fields = dataclasses.fields(kind)  # type: ignore[arg-type]  # every density is a dataclass
    return {field.name: field.type for field in fields}


def _density(name: str, node: Node, evaluate: Evaluate, unbiased: bool) -> Density | None:
    what = f"Class '{name}'"
    if "density" not in (keys := node.mapping(what)):
        if any(key in _NORMAL for key in keys):
            raise node.error(f"{what} has parameters but no density. Add density: normal.")
        node.mapping(what, _COMMON)
        return None
    word = keys["density"].text("density").lower()
    if (kind := DENSITIES.get(word)) is None:
        word = "normal" if word.startswith("gauss") else word
        raise keys["density"].error(f"There is no such density. {suggest(word, DENSITIES)}")
    wanted = _NORMAL if kind is Normal else _parameters(kind)
    node.mapping(what, (*_COMMON, *wanted))
    given = {key: _numbers(keys[key], evaluate) for key in wanted if key in keys}
    try:
        if kind is Normal:
            return _normal(given, unbiased)
        for key, type_ in _parameters(kind).items():
            _check_shape(
                key,
                given.get(key),
                float if type_ in (int, float) else dict if kind is Table else list,
            )
        return kind(**given)
    except TutorError as error:
        raise node.error(f"{what}: {error.message}") from None


def _check_shape(key: str, value: Any, shape: type) -> None:
    example = {float: "0.5", list: "[0.2, 0.7]", dict: "{low: 0.3, high: 0.7}"}[shape]
    if not isinstance(value, shape):
        raise TutorError(f"This density needs '{key}', written as in {key}: {example}.")


def _of_all(key: str, values: dict[str, Any], classes: dict[str, Node]) -> list[Any] | None:
    """Something that either every class has, or none."""
    missing = [name for name in classes if values.get(name) is None]
    if missing and len(missing) < len(classes):
        raise classes[missing[0]].error(
            f"Class '{missing[0]}' has no {key}, but others do. Give every class one, or none."
        )
    return None if missing else list(values.values())


def _stated(keys: dict[str, Node], evaluate: Evaluate) -> Problem:
    classes = keys["classes"].mapping("classes")
    if len(classes) > MAX_CLASSES:
        raise keys["classes"].error(f"This is over the limit of {MAX_CLASSES} classes.")
    estimator = keys["estimator"].text("estimator") if "estimator" in keys else "ml"
    if estimator not in ("ml", "unbiased"):
        raise keys["estimator"].error("The estimator is either ml (divide by n) or unbiased.")
    densities = {
        name: _density(name, node, evaluate, estimator == "unbiased")
        for name, node in classes.items()
    }

    def stated(key: str) -> list[float] | None:
        fields = {name: node.mapping(name) for name, node in classes.items()}
        values = {name: _number(f[key], evaluate) for name, f in fields.items() if key in f}
        return _of_all(key, values, classes)

    with located(keys["classes"].place):
        return Problem(
            list(classes),
            priors=stated("prior"),
            likelihoods=stated("likelihood"),
            densities=_of_all("density", densities, classes),
        )


def beside(folder: Path, node: Node) -> Path:
    """A file that a lesson names. A lesson from a stranger may read nothing outside its folder."""
    path = folder / node.text("A file's name")
    if not path.resolve().is_relative_to(folder.resolve()):
        raise node.error("A lesson reads only files in its own folder. Copy the file there.")
    if not path.is_file():
        raise node.error(f"There is no file '{node.value}' beside the lesson.")
    return path


def data_of(source: Source) -> str | Path:
    node = source.keys["data"]
    return "digits" if node.value == "digits" else beside(source.folder, node)


def option(keys: dict[str, Node], key: str) -> str | None:
    return keys[key].text(key) if key in keys else None


def fitted_run(source: Source) -> "Run":
    from tutor.experiments import fit_data

    keys = source.keys
    with located(keys["data"].place):
        return fit_data(data_of(source), option(keys, "model") or "full", option(keys, "label"))


def _loss(node: Node, classes: tuple[str, ...], evaluate: Evaluate) -> dict[str, Any]:
    named = isinstance(node.value, dict)
    rows = (
        node.mapping("loss") if named else {str(k + 1): r for k, r in enumerate(node.items("loss"))}
    )
    table = []
    for k, (name, row) in enumerate(rows.items()):
        table.append([_number(cell, evaluate) for cell in row.items(f"Loss row '{name}'")])
        if len(table[-1]) != len(classes):
            raise row.error(
                f"Loss row '{name}' has {len(table[-1])} numbers. "
                f"Give one for each true class: {', '.join(classes)}."
            )
        if named and name in classes and classes.index(name) != k:
            raise row.error(f"Put the loss rows in the order of the classes: {', '.join(classes)}.")
    return {"loss": table, "actions": list(rows) if named else None}


def _rule(name: str, node: Node, problem: Problem, evaluate: Evaluate) -> Partition:
    check_name(name, node, "a rule")
    if any(entry.name == name for entry in QUANTITIES):
        raise node.error(f"'{name}' is a quantity. Choose another name for the rule.")
    keys = node.mapping(f"Rule '{name}'", ("boundaries", "regions"))
    if len(keys) < 2:
        raise node.error(f"Rule '{name}' needs both boundaries and regions.")
    regions = []
    for region in keys["regions"].one_or_more():
        word = region.text("A region")
        found = position(word, problem.actions)
        found = position(word, problem.classes) if found is None else found
        if found is None:
            raise region.error(
                f"There is no class or action '{word}'. {suggest(word, problem.actions)}"
            )
        regions.append(found)
    with located(node.place):
        edges = [_number(edge, evaluate) for edge in keys["boundaries"].one_or_more()]
        return Partition(tuple(edges), tuple(regions))


def _observation(node: Node, problem: Problem, evaluate: Evaluate) -> Any:
    if problem.densities and isinstance(problem.densities[0], Table):
        return node.text("x")
    if isinstance(node.value, dict):
        raise node.error("x must be a number, a list of numbers, or an outcome of a table.")
    return _numbers(node, evaluate)


def build(source: Source, evaluate: Evaluate) -> Problem:
    keys = source.keys
    if ("classes" in keys) == ("data" in keys):
        raise source.node.error("A problem needs classes, or data to fit them from, but not both.")
    problem = fitted_run(source).fitted if "data" in keys else _stated(keys, evaluate)
    # One key at a time, so that the engine's complaint lands on that key's line.
    if "loss" in keys:
        with located(keys["loss"].place):
            problem = problem.replace(**_loss(keys["loss"], problem.classes, evaluate))
    if "rules" in keys:
        named = keys["rules"].mapping("rules").items()
        with located(keys["rules"].place):
            problem = problem.replace(rules={n: _rule(n, r, problem, evaluate) for n, r in named})
    if "x" in keys or "x_label" in keys:
        with located(keys.get("x", source.node).place):
            problem = problem.replace(
                x=_observation(keys["x"], problem, evaluate) if "x" in keys else None,
                x_label=option(keys, "x_label") or problem.x_label,
                likelihoods=problem.given_likelihoods,
            )
    return problem
