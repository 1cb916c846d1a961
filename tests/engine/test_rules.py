import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from scipy import stats

from tests.engine.oracles import problem_of
from tutor import engine
from tutor.engine import MultivariateNormal, Normal, Partition, Problem, Table
from tutor.errors import NotApplicable, TutorError


def lists(elements, size):
    return st.lists(elements, min_size=size, max_size=size)


def shares(size):
    """Ratios of small whole numbers: ties are common, and Fraction finds them exactly."""
    weights = lists(st.integers(0, 6), size).filter(any)
    return weights.map(lambda drawn: [Fraction(weight, sum(drawn)) for weight in drawn])


def losses(classes):
    return st.lists(lists(st.integers(-3, 6), classes), min_size=classes, max_size=classes + 2)


@st.composite
def givens(draw, most=12):
    size = draw(st.integers(2, most))
    priors, likelihoods = draw(shares(size)), draw(shares(size))
    # Give some classes the same joint, by different factors, so that the floats differ.
    for index in draw(st.sets(st.integers(0, size - 1))):
        likelihoods[index] = Fraction(3, 7) / (priors[index] or 1)
    assume(any(joints(priors, likelihoods)))
    return priors, likelihoods, draw(losses(size))


def joints(priors, likelihoods):
    return [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]


def build(priors, likelihoods, loss=None):
    return Problem(range(len(priors)), priors=priors, likelihoods=likelihoods, loss=loss)


def where(values, wanted):
    return tuple(index for index, value in enumerate(values) if value == wanted)


@given(givens())
@example(([Fraction(1, 4), Fraction(3, 4)], [Fraction(3, 5), Fraction(1, 5)], None))
def test_minimum_risk_is_minimum_error_under_zero_one_loss(drawn):
    priors, likelihoods, _ = drawn
    problem, exact = build(priors, likelihoods), joints(priors, likelihoods)
    assert problem.min_risk.decisions == problem.min_error.decisions
    assert problem.min_error.decisions == where(exact, max(exact))
    assert problem.min_risk.choose(problem.posteriors) == exact.index(max(exact))
    assert problem.min_error.choose(problem.posteriors) == exact.index(max(exact))


@given(givens())
def test_minimum_risk_agrees_with_exact_arithmetic(drawn):
    priors, likelihoods, loss = drawn
    problem, exact = build(*drawn), joints(priors, likelihoods)
    risks = [sum(joints(row, exact)) / sum(exact) for row in loss]
    assert problem.risks == pytest.approx([float(risk) for risk in risks])
    assert problem.min_risk.decisions == where(risks, min(risks))


@given(st.lists(st.floats(-1e9, 700), min_size=2, max_size=20))
def test_posteriors_sum_to_one(logs):
    found = engine.posteriors(logs, np.full(len(logs), 1 / len(logs)))
    assert found.sum() == pytest.approx(1, abs=1e-14)
    assert found.min() >= 0


@given(givens(), st.floats(1e-20, 1e20), st.integers(-(10**12), 10**12), st.integers(0, 11))
def test_scaling_losses_or_shifting_a_column_changes_no_decision(drawn, factor, constant, column):
    problem = build(*drawn)
    shifted = problem.loss + constant * np.eye(len(problem.classes))[column % len(problem.classes)]
    for loss in (problem.loss * factor, shifted):
        assert problem.replace(loss=loss).min_risk.decisions == problem.min_risk.decisions


@given(st.data(), st.integers(2, 3))
def test_no_other_rule_has_a_lower_expected_loss(data, size):
    priors, loss = data.draw(shares(size)), data.draw(losses(size))
    rows = np.array(data.draw(lists(shares(3), size)), dtype=float)
    tables = [Table(dict(zip("abc", row, strict=True))) for row in rows]
    problem = problem_of(*tables, priors=priors, loss=loss)
    costs = np.array(loss) * np.array(priors, dtype=float) @ rows
    every_rule = itertools.product(range(len(loss)), repeat=3)
    least = min(costs[rule, range(3)].sum() for rule in every_rule)
    assert problem.min_risk.performance.expected_loss == pytest.approx(least)


@given(givens(most=2), lists(st.integers(1, 9), 2), lists(st.integers(0, 3), 2))
def test_the_three_forms_of_the_rule_agree(drawn, extra, right):
    priors, likelihoods, _ = drawn
    assume(all(priors) and all(likelihoods))
    loss = [[right[0], right[1] + extra[0]], [right[0] + extra[1], right[1]]]
    problem, ratio = build(priors, likelihoods, loss), likelihoods[0] / likelihoods[1]

    def larger(first, second):
        return (0, 1) if math.isclose(first, second, abs_tol=1e-12) else (int(first < second),)

    for rule in (problem.min_error, problem.min_risk):
        assert larger(ratio, rule.threshold) == rule.decisions
        assert (
            larger(-np.diff(problem.log_likelihoods)[0], math.log(rule.threshold)) == rule.decisions
        )
    assert larger(*problem.discriminants) == problem.min_error.decisions


def test_ties_are_relative_to_the_values():
    assert engine.tied_smallest([3e-22, 1e-30, 1]) == (1,)
    assert engine.tied_smallest([-0.3, 0, -0.1 - 0.2]) == (0, 2)
    assert engine.tied_largest([0.3, -math.inf, 0.1 + 0.2]) == (0, 2)
    assert engine.tied_largest([0.5 - 1e-7, 0.5 + 1e-7]) == (1,)


def test_the_break_even_loss_is_a_tie():
    assert build([0.95, 0.05], [0.3, 0.5], [[0, 11.4], [1, 0]]).min_risk.decisions == (0, 1)


@pytest.mark.parametrize(
    "loss", [[[0, 1], [1, 0], [0.2, 0.2]], [[1, 0], [0, 1]], [[0, 1], [0, 0]]], ids=str
)
def test_losses_without_a_threshold(loss):
    with pytest.raises(NotApplicable, match="threshold"):
        _ = build([0.5, 0.5], [1, 2], loss).min_risk.threshold


def test_the_hyperplane_is_the_log_odds_of_the_risks():
    covariance, means = [[1.1, 0.3], [0.3, 1.9]], [[0, 1], [3, 3]]
    densities = [MultivariateNormal(mean, covariance) for mean in means]
    rule = problem_of(*densities, priors=[0.7, 0.3], loss=[[0, 5], [2, 0]]).min_risk
    xs = np.random.default_rng(0).normal(1.5, 2, (50, 2))
    first, second = (stats.multivariate_normal(mean, covariance).logpdf(xs) for mean in means)
    sides = xs @ rule.hyperplane[:2] + rule.hyperplane[2]
    assert sides == pytest.approx(first - second + math.log(2 * 0.7 / (5 * 0.3)))
    assert rule.decide(xs).tolist() == (sides < 0).tolist()


@pytest.mark.parametrize(("mean", "variance"), [([1, 1], 2), ([0, 0], 1)])
def test_classes_without_a_hyperplane(mean, variance):
    other = MultivariateNormal(mean, variance * np.eye(2))
    with pytest.raises(NotApplicable, match="hyperplane"):
        _ = problem_of(MultivariateNormal([0, 0], np.eye(2)), other).min_error.hyperplane


def test_a_rule_of_ones_own():
    problem = problem_of(Normal(0, 1), Normal(2, 1), x=0.5, rules={"mine": Partition((0,), (0, 1))})
    rule = problem.rule("mine")
    assert (rule.decision, problem.min_error.decision) == (1, 0)
    assert problem.replace(x=0).rule("mine").decisions == (0, 1)
    assert rule.decide([-1, 0, 1]).tolist() == [0, 0, 1]
    assert rule.performance.class_error == pytest.approx([0.5, stats.norm.cdf(-2)])
    for quantity in ("threshold", "hyperplane"):
        with pytest.raises(NotApplicable, match="boundaries alone"):
            getattr(rule, quantity)
    with pytest.raises(NotApplicable, match="Add x:"):
        _ = problem.replace(x=None).rule("mine").decision
    with pytest.raises(TutorError, match="Did you mean 'mine'"):
        problem.rule("mien")


@pytest.mark.parametrize(
    ("boundaries", "regions", "message"),
    [((0,), (0,), "make 2"), ((1, 0), (0, 1, 0), "order"), ((math.inf,), (0, 1), "finite")],
)
def test_bad_partitions_are_refused(boundaries, regions, message):
    with pytest.raises(TutorError, match=message):
        Partition(boundaries, regions)
