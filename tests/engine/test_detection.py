"""Neyman–Pearson, minimax, the ROC curve and the bounds: what they promise, and worked cases."""

import itertools
import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from tests.engine.oracles import in_scipy
from tests.support import PHARMA, write
from tutor.engine import (
    Bernoulli,
    Binomial,
    Cauchy,
    Exponential,
    Independent,
    Laplace,
    MultivariateNormal,
    Normal,
    Partition,
    Poisson,
    Problem,
    Rayleigh,
    RuleSpec,
    Table,
    Triangular,
    Uniform,
    auc,
    bayes_risks,
    bhattacharyya_bound,
    chernoff_bound,
    error_bound,
    mixture,
    roc_curve,
)
from tutor.errors import NotApplicable

PLACES = st.integers(-12, 12).map(lambda k: k / 4)
SCALES = st.integers(2, 12).map(lambda k: k / 4)
CURVES = st.one_of(
    st.builds(Normal, PLACES, SCALES),
    st.builds(Laplace, PLACES, SCALES),
    st.builds(Cauchy, PLACES, SCALES),
    st.builds(Exponential, SCALES),
    st.builds(Rayleigh, SCALES),
    st.builds(lambda low, width: Uniform(low, low + width), PLACES, SCALES),
    st.builds(lambda low, side: Triangular(low, low + 2 * side, low + side), PLACES, SCALES),
)
COUNTS = st.builds(Poisson, SCALES) | st.builds(Binomial, st.just(8), SCALES.map(lambda s: s / 4))
TABLES = st.lists(st.integers(0, 6), min_size=4, max_size=4).filter(any)
TABLES = TABLES.map(lambda w: Table({o: k / sum(w) for o, k in zip("abcd", w, strict=True)}))
ON_AN_AXIS = st.tuples(CURVES, CURVES) | st.tuples(COUNTS, COUNTS)
RIGHT, WRONG = st.integers(0, 2), st.integers(3, 9)
LOSSES = st.tuples(st.tuples(RIGHT, WRONG), st.tuples(WRONG, RIGHT))
OWN_RULES = st.builds(
    lambda edges, first: Partition(
        tuple(sorted(edge + 1 / 16 for edge in edges)),
        tuple((first + k) % 2 for k in range(len(edges) + 1)),
    ),
    st.sets(PLACES, max_size=4),
    st.integers(0, 1),
)
QUICK = settings(max_examples=60, deadline=None)


def detector(noise, signal, spec=None, **more):
    rules = {"it": spec} if spec else None
    return Problem(["n", "s"], densities=[noise, signal], positive="s", rules=rules, **more)


def neyman_pearson(noise, signal, limit, **more):
    spec = RuleSpec("neyman_pearson", {"false_alarm_rate": limit})
    return detector(noise, signal, spec, **more).rule("it")


def minimax(noise, signal, **more):
    return detector(noise, signal, RuleSpec("minimax"), **more).rule("it")


def every_rule(noise, signal):
    """The false-alarm and detection rates of each set of a table's outcomes."""
    for size in range(5):
        for alarms in itertools.combinations("abcd", size):
            yield (sum(table.p[outcome] for outcome in alarms) for table in (noise, signal))


@QUICK
@given(CURVES, CURVES, OWN_RULES)
def test_no_own_rule_with_as_few_false_alarms_detects_more(noise, signal, own):
    false_alarms, detections = detector(noise, signal).performance_of(own).confusion[1]
    assume(1e-4 < false_alarms < 0.999)
    best = neyman_pearson(noise, signal, false_alarms).rates
    assert best.false_alarm_rate <= false_alarms * (1 + 1e-6)
    assert best.detection_rate >= detections - 1e-6


@QUICK
@given(TABLES, TABLES, st.floats(0, 1))
def test_no_set_of_outcomes_with_as_few_false_alarms_detects_more(noise, signal, limit):
    best = neyman_pearson(noise, signal, limit).rates
    assert best.false_alarm_rate <= limit + 1e-9
    for false_alarms, detections in every_rule(noise, signal):
        if false_alarms <= best.false_alarm_rate:
            assert detections <= best.detection_rate + 1e-9


@QUICK
@given(CURVES, CURVES, LOSSES, OWN_RULES)
@example(Uniform(0, 1), Uniform(1, 2), ((1, 3), (3, 0)), Partition((), (0,)))
def test_no_rule_has_a_lower_worst_case_than_minimax(noise, signal, loss, own):
    safe = minimax(noise, signal, loss=loss)
    worst, problem = safe.performance.worst_loss, safe.problem
    assert worst <= problem.performance_of(own).worst_loss + 1e-6
    assert worst <= problem.min_risk.performance.worst_loss + 1e-6
    # No rule does better at the least favourable priors, so none can have a lower worst case.
    at_worst = problem.replace(priors=safe.priors, rules=None).min_risk.performance
    assert worst == pytest.approx(at_worst.expected_loss, abs=1e-6)


@QUICK
@given(TABLES, TABLES, LOSSES)
def test_no_set_of_outcomes_has_a_lower_worst_case_than_minimax(noise, signal, loss):
    (quiet, miss), (false_alarm, hit) = loss
    least = min(
        max(quiet + (false_alarm - quiet) * false, miss + (hit - miss) * true)
        for false, true in every_rule(noise, signal)
    )
    assert minimax(noise, signal, loss=loss).performance.worst_loss == pytest.approx(least)


@QUICK
@given(ON_AN_AXIS | st.tuples(TABLES, TABLES), st.integers(1, 19))
def test_the_bayes_error_is_below_chernoff_and_that_below_bhattacharyya(pair, twentieths):
    problem = detector(*pair, priors=[twentieths / 20, 1 - twentieths / 20])
    chernoff = chernoff_bound(problem).value
    assert problem.min_error.performance.error_rate <= chernoff * (1 + 1e-6)
    assert chernoff <= bhattacharyya_bound(problem).value * (1 + 1e-6)


@pytest.mark.parametrize(
    ("noise", "signal", "limit", "edges", "regions", "detections"),
    [
        (Uniform(0, 2), Uniform(1, 3), 0.1, (1.8,), (0, 1), 0.6),
        (Uniform(1, 3), Uniform(0, 2), 0.1, (1.2,), (1, 0), 0.6),
        (Uniform(0, 2), Uniform(1, 3), 0, (2,), (0, 1), 0.5),
        (Uniform(0, 2), Uniform(1, 3), 0.8, (1,), (0, 1), 1),
        (Laplace(0, 1), Laplace(1, 1), 0.05, (math.log(10),), (0, 1), math.e / 20),
    ],
)
def test_a_level_ratio_is_taken_from_the_positive_side(
    noise, signal, limit, edges, regions, detections
):
    rule = neyman_pearson(noise, signal, limit)
    assert (rule.partition.boundaries, rule.partition.regions) == (pytest.approx(edges), regions)
    assert rule.rates.detection_rate == pytest.approx(detections)


@pytest.mark.parametrize(
    ("noise", "signal", "background", "limit"),
    [
        (Normal(-1, 1), Normal(-4, 0.5), Normal(2, 20), 0.1),
        (Normal(3, 1), Uniform(-4, 0), Uniform(-21, 19), 0.05),
        (Exponential(2), Exponential(1), Exponential(0.05), 0.3),
    ],
)
def test_a_threshold_may_fall_in_a_tail_that_the_classes_share(noise, signal, background, limit):
    xs = np.arange(-300, 300, 0.001) + 0.0005
    shares = [
        (0.9 * in_scipy(each).pdf(xs) + 0.1 * in_scipy(background).pdf(xs)) * 0.001
        for each in (noise, signal)
    ]
    best_first = np.argsort(-shares[1] / (shares[0] + 1e-300))
    detections = np.interp(limit, *(np.cumsum(each[best_first]) for each in shares))
    curves = [mixture([0.9, 0.1], [each, background]) for each in (noise, signal)]
    spec = RuleSpec("neyman_pearson", {"false_alarm_rate": limit, "randomised": True})
    rule = detector(*curves, spec).rule("it")
    rates = rule.rates.detection_rate, rule.rates.false_alarm_rate
    assert rates == pytest.approx((detections, limit), abs=1e-4)
    chance, above, at = rule.toss
    assert np.add(above, np.multiply(chance, at)) == pytest.approx(rates, abs=1e-4)


def test_a_count_is_not_randomised_and_stays_below_the_limit():
    rule = neyman_pearson(Poisson(2), Poisson(5), 0.05, x=5)  # From 5 up would be 0.0527.
    assert rule.rates[:2] == pytest.approx(stats.poisson.sf(5, [5, 2]))
    assert rule.threshold == pytest.approx(2.5**5 * math.exp(-3))
    assert (rule.decision, rule.decide([5, 6, 5000]).tolist()) == (0, [0, 1, 1])


def test_minimax_of_a_count_is_the_best_cut():
    cuts = np.arange(20)
    worst = np.maximum(stats.poisson.sf(cuts, 2), 3 * stats.poisson.cdf(cuts, 5))
    rule = minimax(Poisson(2), Poisson(5), loss=[[0, 3], [1, 0]])
    assert rule.performance.worst_loss == pytest.approx(worst.min())


def test_two_normals_with_one_covariance_are_tested_along_one_direction():
    pair = [MultivariateNormal(mean, [[2, 1], [1, 2]]) for mean in ([0, 0], [3, 0])]
    rule, distance, z = neyman_pearson(*pair, 0.01), math.sqrt(6), stats.norm.isf(0.01)
    assert rule.rates[:2] == pytest.approx((stats.norm.sf(z - distance), 0.01))
    assert rule.hyperplane == pytest.approx([2, -1, -z * distance])
    assert rule.decide([[2.8, 0], [2.9, 0]]).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("noise", "signal", "observations"),
    [
        (Normal(0, 1), Uniform(0, 2), [0.5, 1]),
        (Uniform(0, 2), Uniform(1, 3), 2),
        (Table({"a": 0.5, "b": 0.5}), Table({"a": 0.2, "b": 0.8}), 30),
        (*(Independent({"u": Normal(m, 1), "v": Poisson(1 + m)}) for m in (0, 1)), None),
    ],
)
def test_a_rule_set_by_rates_that_are_not_exact_is_refused_with_a_cure(noise, signal, observations):
    with pytest.raises(NotApplicable, match=r"'it' is set by its error rates.*likelihood_ratio"):
        minimax(noise, signal, observations=observations)


def test_patterns_of_words_and_counts_are_decided_as_they_are_counted():
    noise, signal = (
        Independent({"word": Table({"u": 0.5, "v": 0.5}), "count": Binomial(1, p)})
        for p in (0.2, 0.7)
    )
    rule = neyman_pearson(noise, signal, 0.1)  # Room for one of the two patterns of ratio 3.5.
    assert rule.rates[:2] == pytest.approx((0.35, 0.1))
    assert rule.decide([("u", 0), ("u", 1), ("v", 0), ("v", 1)]).tolist() == [0, 1, 0, 0]


def test_a_tied_outcome_is_known_by_its_name_or_its_number():
    noise, signal = Table({"1": 0.1, "2": 0.1, "5": 0.8}), Table({"1": 0.4, "2": 0.4, "5": 0.2})
    rule = neyman_pearson(noise, signal, 0.1)
    assert rule.decide(["1", "2", "5"]).tolist() == rule.decide([1, 2, 5]).tolist() == [1, 0, 0]


def test_the_patterns_are_listed_once_for_all_the_points():
    pair = (Independent({"a": Binomial(2, p), "b": Poisson(p)}) for p in (0.2, 0.7))
    problem = minimax(*pair, points=[[0, 1], [2, 3]]).problem
    assert all(each.listed()[1] is problem.listed()[1] for each in problem.at_points)


def test_a_threshold_that_cannot_be_found_is_refused():
    with pytest.raises(NotApplicable, match="does not converge"):
        neyman_pearson(Normal(0, 1), Normal(1000, 2), 0.05)


def test_an_integral_that_does_not_converge_is_refused():
    class Comb(Uniform):
        def log_likelihood(self, x):
            return super().log_likelihood(x) + np.log1p(0.9 * np.sin(1e7 * np.asarray(x)))

    with pytest.raises(NotApplicable, match="does not converge"):
        bhattacharyya_bound(detector(Comb(0, 1), Normal(0, 1)))


@pytest.mark.parametrize("pair", [(Cauchy(0, 1), Laplace(1, 2)), (Rayleigh(1), Exponential(2))])
def test_a_bound_is_its_integral(pair):
    first, second = map(in_scipy, pair)
    overlap = sum(
        integrate.quad(lambda x: first.pdf(x) ** 0.3 * second.pdf(x) ** 0.7, *ends)[0]
        for ends in itertools.pairwise((-np.inf, 0, 1, np.inf))
    )
    bound = error_bound(detector(*pair, priors=[0.6, 0.4]), 0.3)
    assert bound.value == pytest.approx(0.6**0.3 * 0.4**0.7 * overlap, rel=1e-6)


def test_the_bounds_of_several_features():
    wide, tall = np.diag([2, 2]), np.diag([0.5, 2])
    normals = detector(MultivariateNormal([3, 6], tall), MultivariateNormal([3, -2], wide))
    assert bhattacharyya_bound(normals).distance == pytest.approx(4 + math.log(1.25) / 2)
    binary = detector(Bernoulli([0.2, 0.1]), Bernoulli([0.8, 0.9]))
    assert bhattacharyya_bound(binary).value == pytest.approx(0.5 * 0.8 * 0.6)


@pytest.mark.parametrize(
    ("pair", "area"),
    [
        ((Normal(0, 1), Normal(0, 3)), 2 * math.atan(3) / math.pi),
        ((Uniform(0, 2), Uniform(1, 3)), 7 / 8),
        ((Rayleigh(1), Rayleigh(2)), 4 / 5),
        ((Exponential(1), Exponential(3)), 3 / 4),
        ((Table({"+": 0.05, "-": 0.95}), Table({"+": 0.9, "-": 0.1})), 0.925),
    ],
)
def test_the_area_under_the_curve(pair, area):
    problem = detector(*pair)
    assert auc(problem) == pytest.approx(area, rel=1e-6)
    false_alarms, detections, _ = roc_curve(problem)
    assert integrate.trapezoid(detections, false_alarms) == pytest.approx(area, abs=1e-3)


def test_each_point_of_the_curve_is_the_test_at_its_threshold():
    problem = detector(Poisson(2), Poisson(5))
    for false_alarms, detections, threshold in list(zip(*roc_curve(problem), strict=True))[1:-1]:
        assert problem.ratio_test(threshold).rates[:2] == pytest.approx((detections, false_alarms))


def test_the_bayes_risk_against_the_prior():
    problem = detector(Normal(0, 1), Laplace(2, 1), loss=[[0, 4], [1, 0], [0.3, 0.3]])
    priors = [0.1, 0.5, 0.9]
    exact = [problem.replace(priors=[p, 1 - p]).min_risk.performance.expected_loss for p in priors]
    assert bayes_risks(problem, priors) == pytest.approx(exact, abs=1e-4)


def test_solve_does_without_scipy_even_to_find_a_root(tmp_path):
    curves = "classes:\n  a: {density: cauchy, location: 0, scale: 1}\n"
    curves += "  b: {density: normal, mean: 2, sd: 1}\n"
    radar = curves.replace("cauchy, location: 0, scale", "normal, mean: 0, sd")
    radar += "positive: b\nrules:\n  np: {type: neyman_pearson, false_alarm_rate: 0.05}\n"
    radar += "  safe: {type: minimax}\nloss: [[0, 3], [1, 0]]\n"
    paths = [write(tmp_path / f"{k}.yaml", text) for k, text in enumerate((PHARMA, curves, radar))]
    script = (
        "import sys; from tutor.cli import main\n"
        "for path in sys.argv[1:]:\n"
        "    assert not main(['solve', path]) + main(['solve', path, '--json'])\n"
        "assert 'scipy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, *paths], check=True, capture_output=True)
