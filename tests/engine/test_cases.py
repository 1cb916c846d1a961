"""Problems whose values were computed independently of the engine."""

import json
import math
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

from tutor.engine import DENSITIES, MultivariateNormal, Normal, Problem

CASES = json.loads((Path(__file__).parents[1] / "cases" / "problems.json").read_text("utf-8"))


def value(text):
    if isinstance(text, list):
        return [value(item) for item in text]
    if isinstance(text, dict):
        return {key: value(item) for key, item in text.items()}
    if text.startswith("sqrt("):
        return math.sqrt(value(text[5:-1]))
    if text.endswith("%"):
        return value(text[:-1]) / 100
    return text if text.isalpha() else float(Fraction(text))


def density(entry):
    parameters = {key: item for key, item in entry.items() if key not in ("density", "prior")}
    if "samples" in parameters:
        return Normal.fit(**parameters)
    if "covariance" in parameters:
        return MultivariateNormal(**parameters)
    if "variance" in parameters:
        parameters["sd"] = math.sqrt(parameters.pop("variance"))
    return DENSITIES[entry["density"]](**parameters)


def build(text):
    given = value(yaml.load(text, yaml.BaseLoader))
    entries, loss = list(given["classes"].values()), given.get("loss")
    return Problem(
        list(given["classes"]),
        priors=[entry["prior"] for entry in entries if "prior" in entry] or None,
        likelihoods=[entry["likelihood"] for entry in entries if "likelihood" in entry] or None,
        densities=[density(entry) for entry in entries if "density" in entry],
        x=given.get("x"),
        loss=list(loss.values()) if isinstance(loss, dict) else loss,
        actions=list(loss) if isinstance(loss, dict) else None,
    )


def of_rule(problem, rule, key):
    names = problem.classes if rule.name == "min_error" else problem.actions
    match key:
        case "decision":
            return names[rule.decision]
        case "threshold":
            return rule.threshold
        case "boundaries":
            return list(rule.partition.boundaries)
        case "regions":
            return [names[action] for action in rule.partition.regions]
    return getattr(rule.performance, key)


def of_problem(problem, key):
    if key == "likelihood_ratio":
        return problem.likelihoods[0] / problem.likelihoods[1]
    return problem.evidence if key == "evidence" else getattr(problem, f"{key}s")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    problem = build(case["problem"])
    for key, expected in case["expected"].items():
        if isinstance(expected, dict):
            for name, figure in expected.items():
                found = of_rule(problem, problem.rule(key), name)
                if name not in ("decision", "regions"):
                    figure = pytest.approx(figure, rel=1e-6, abs=0)
                assert found == figure, f"{key}.{name}"
        else:
            assert of_problem(problem, key) == pytest.approx(expected, rel=1e-6, abs=0), key
