import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

from tests.engine.oracles import CURVES, in_scipy, problem_of, random_problem
from tutor.engine import (
    Cauchy,
    Exponential,
    Laplace,
    Normal,
    Problem,
    Rayleigh,
    Triangular,
    Uniform,
    mixture,
)
from tutor.errors import NotApplicable

seeds = st.integers(0, 2**32)
GRID = np.sinh(np.linspace(-9, 9, 20_000))


def odds(ratio):
    return [ratio / (1 + ratio), 1 / (1 + ratio)]


def check(rule, boundaries, regions, rel=1e-9):
    assert rule.partition.regions == regions
    assert rule.partition.boundaries == pytest.approx(boundaries, rel=rel, abs=0)


def scipy_posteriors(problem, xs):
    with np.errstate(all="ignore"):
        logs = [
            # SciPy takes this one's logarithm after the density has underflowed.
            -abs(xs - d.location) / d.scale - math.log(2 * d.scale)
            if isinstance(d, Laplace)
            else in_scipy(d).logpdf(xs)
            for d in problem.densities
        ]
        return special.softmax(np.transpose(logs) + np.log(problem.priors), axis=1)


@given(seeds)
def test_regions_agree_with_a_dense_grid(seed):
    problem = random_problem(seed)
    for rule in (problem.min_error, problem.min_risk):
        boundaries = np.array(rule.partition.boundaries)
        step = 1e-6 * (1 + abs(boundaries))
        xs = np.concatenate([GRID, boundaries - step, boundaries + step])
        posteriors = scipy_posteriors(problem, xs)
        occurs = ~np.isnan(posteriors[:, 0])
        scores = posteriors if rule is problem.min_error else -posteriors @ problem.loss.T
        expected = scores[occurs].argmax(axis=1)
        assert np.array_equal(rule.partition.decide(xs[occurs]), expected)
        is_clear = np.ptp(np.sort(scores[occurs])[:, -2:], axis=1) > 1e-8  # or it counts as a tie
        assert np.array_equal(rule.decide(xs[occurs])[is_clear], expected[is_clear])


@settings(max_examples=30)
@given(seeds, st.sampled_from([(1e-6, 0), (1e6, 0), (1, 1e6)]))
def test_the_units_of_x_do_not_matter(seed, change):
    scale, shift = change
    kinds = {"kinds": ("normal", "uniform", "triangular", "laplace", "cauchy")} if shift else {}
    plain = random_problem(seed, **kinds)
    moved = random_problem(seed, scale=scale, shift=shift, **kinds)
    before, after = plain.min_risk, moved.min_risk
    assert after.partition.regions == before.partition.regions
    back = (np.array(after.partition.boundaries) - shift) / scale
    assert back == pytest.approx(before.partition.boundaries, rel=1e-6, abs=1e-7)
    assert after.performance.confusion == pytest.approx(before.performance.confusion, abs=1e-7)
    x = plain.densities[0].centre
    assert moved.posteriors_at(x * scale + shift) == pytest.approx(plain.posteriors_at(x), abs=1e-7)


def sharing_tails(seed):
    """Classes as round as authors make them, which repeat a curve or lie on one background."""
    rng = np.random.default_rng(seed)
    kinds = rng.choice(list(CURVES), 2)

    def curve(widths):
        return CURVES[rng.choice(kinds)](int(rng.integers(-4, 5)), float(rng.choice(widths)), 0.5)

    curves = [curve([0.5, 1, 2]) for _ in range(rng.integers(2, 9))]
    pdfs = np.array([in_scipy(each).pdf(GRID) for each in curves])
    if rng.random() < 0.5:
        background = curve([5, 20])
        curves = [mixture([0.9, 0.1], [each, background]) for each in curves]
        pdfs = 0.9 * pdfs + 0.1 * in_scipy(background).pdf(GRID)
    else:
        curves[1], pdfs[1] = curves[0], pdfs[0]
    apart = np.subtract.outer(*2 * [np.arange(len(curves))])
    loss = abs(apart) ** rng.integers(1, 3) if rng.random() < 0.5 else apart != 0
    if rng.random() < 0.3:
        loss = np.vstack([loss, np.full(len(curves), 0.5)])
    return problem_of(*curves, loss=loss.astype(float)), pdfs


@given(seeds)
def test_no_region_is_lost_beside_a_tail_in_which_actions_tie(seed):
    problem, pdfs = sharing_tails(seed)
    occurs = pdfs.sum(axis=0) > 1e-200
    risks = problem.loss @ (pdfs[:, occurs] / pdfs[:, occurs].sum(axis=0))
    taken = problem.min_risk.partition.decide(GRID[occurs])
    assert (np.choose(taken, risks) - risks.min(axis=0)).max() < 1e-7


def test_an_action_between_two_like_classes_and_a_third_has_its_regions():
    twin = Cauchy(-3, 0.5)
    problem = problem_of(twin, twin, Normal(4, 1), loss=[[0, 1, 4], [1, 0, 1], [4, 1, 0]])
    # Against the middle action, the first costs 3 p₃ more everywhere, though p₃ soon vanishes.
    assert problem.min_risk.partition.regions == (1, 2, 1)


def test_boundaries_far_in_a_tail():
    far = problem_of(Normal(0, 1), Normal(1, 1), priors=odds(1e200))
    check(far.min_error, [0.5 + math.log(1e200)], (0, 1))
    close_rates = problem_of(Exponential(1.0001), Exponential(1), priors=odds(2))
    check(close_rates.min_error, [math.log(2.0002) / 0.0001], (0, 1))
    # x²/2 − 1000|x| + ln(500 √(2π)) = 0
    roots = np.sort(np.roots([0.5, -1000, math.log(500 * math.sqrt(2 * math.pi))]))
    spike = problem_of(Normal(0, 1), Laplace(0, 0.001))
    check(spike.min_error, [*-roots[::-1], *roots], (1, 0, 1, 0, 1))


def test_nearly_equal_classes():
    wider = problem_of(Normal(0, 1), Normal(2, 1 + 2**-30))
    check(wider.min_error, [-(2**31), 1], (1, 0, 1), rel=1e-7)
    check(problem_of(Normal(0, 0.3), Normal(2, 0.1 + 0.2)).min_error, [1], (0, 1))
    twins = problem_of(Normal(0.3, 1), Normal(0.1 + 0.2, 1), priors=[0.4, 0.6])
    check(twins.min_error, [], (1,))
    barely_apart = problem_of(Normal(0, 1), Normal(1e-10, 1), priors=[0.4, 0.6])
    assert barely_apart.min_error.performance.class_error.tolist() == [1, 0]


def test_a_boundary_at_zero_is_exactly_zero():
    for kind in (Normal, Cauchy, Laplace):
        check(problem_of(kind(-0.3, 0.7), kind(0.1 + 0.2, 0.7)).min_error, [0], (0, 1))


@pytest.mark.parametrize("at", [0, 0.3, 1e6 + 0.1])
@pytest.mark.parametrize(
    ("narrow", "wide", "height_ratio"),
    [
        (lambda at: Normal(at, 1), lambda at: Normal(at, 3), 3),
        (lambda at: Cauchy(at, 1), lambda at: Cauchy(at, 3), 3),
        (lambda at: Laplace(at, 1), lambda at: Laplace(at, 3), 3),
        (lambda at: Triangular(at - 1, at + 1, at), lambda at: Cauchy(at, 1), math.pi),
        (lambda at: Normal(at, 1), lambda at: Cauchy(at, 2), math.sqrt(2 * math.pi)),
    ],
)
def test_curves_that_touch_have_no_boundary(narrow, wide, height_ratio, at):
    check(problem_of(narrow(at), wide(at), priors=odds(1 / height_ratio)).min_error, [], (1,))
    check(problem_of(wide(at), narrow(at), priors=odds(height_ratio)).min_error, [], (0,))


@pytest.mark.parametrize("excess", [1e-2, 1e-5, 1e-8, 0, -1e-8])
def test_a_narrow_region_away_from_both_centres(excess):
    # The ratio of these two peaks at x = 1 − √2, where it is 3 + 2√2.
    ratio = (1 + excess) / (3 + 2 * math.sqrt(2))
    rule = problem_of(Cauchy(0, 1), Cauchy(2, 1), priors=odds(ratio)).min_error
    if excess > 0:
        check(rule, np.sort(np.roots([ratio - 1, -4 * ratio, 5 * ratio - 1])), (1, 0, 1))
    else:
        check(rule, [], (1,))


def test_a_narrow_region_between_three_classes():
    def lead(x):
        return stats.norm.pdf(x, 0.3) / (stats.norm.pdf(x, -1) + stats.norm.pdf(x, 2))

    peak = optimize.minimize_scalar(lambda x: -lead(x), bracket=(0, 1)).x
    cost = (1 + 1e-7) / lead(peak)
    loss = [[0, cost, 0], [1, 0, 1], [9, 9, 9]]
    rule = problem_of(Normal(-1, 1), Normal(0.3, 1), Normal(2, 1), loss=loss).min_risk
    roots = [optimize.brentq(lambda x: cost * lead(x) - 1, peak, end) for end in (-1, 2)]
    check(rule, roots, (0, 1, 0))


@pytest.mark.parametrize("kind", [Normal, Laplace])
def test_a_reject_band_narrows_and_closes(kind):
    def rule(cost):
        return problem_of(kind(0, 1), kind(2, 1), loss=[[0, 1], [1, 0], [cost, cost]]).min_risk

    half = math.log((0.5 + 1e-7) / (0.5 - 1e-7)) / 2
    check(rule(0.5 - 1e-7), [1 - half, 1 + half], (0, 2, 1), rel=1e-12)
    check(rule(0.5), [1], (0, 1))


def test_three_curves_through_one_point():
    problem = problem_of(
        Normal(0.1, 1), Normal(-0.9, 1), Normal(1.1, 1), priors=special.softmax([0, 0.5, 0.5])
    )
    check(problem.min_error, [0.1], (1, 2))


def test_edges_gaps_and_level_stretches():
    check(problem_of(Normal(0, 1), Uniform(0.1, 0.7)).min_error, [0.1, 0.7], (0, 1, 0), rel=0)
    check(problem_of(Exponential(1), Normal(-1, 1)).min_error, [0], (1, 0))
    check(problem_of(Uniform(0, 1), Triangular(3, 5, 4)).min_error, [2], (0, 1))
    check(problem_of(Uniform(0, 0.1 + 0.2), Uniform(0.3, 1)).min_error, [0.3], (0, 1))
    check(problem_of(Uniform(0, 1), Uniform(4, 5), Uniform(4, 6)).min_error, [2.5, 5], (0, 1, 2))
    # Where the curves are level, the first class is taken, as `decide` takes it.
    check(problem_of(Uniform(0.1, 0.4), Uniform(0.3, 0.6)).min_error, [0.4], (0, 1))
    check(problem_of(Rayleigh(1), Rayleigh(1)).min_error, [], (0,))


def test_a_class_that_cannot_occur_has_no_region():
    check(problem_of(Normal(0, 1), Uniform(0, 1), priors=[0, 1]).min_error, [], (1,))


def test_classes_far_apart():
    check(problem_of(Laplace(0, 1), Laplace(1e6, 1)).min_error, [5e5], (0, 1))


def test_curves_that_touch_where_a_third_begins():
    # Below 0 the second action is the better, by a margin that closes at 0 without crossing.
    densities = Normal(0, 2), Normal(0, 1), Exponential(1)
    loss = [[2, 2, 1], [0, 3, 2], [2, 2, 0]]
    partition = problem_of(*densities, priors=[0.25, 0.25, 0.5], loss=loss).min_risk.partition
    assert (partition.boundaries[0], partition.regions[:2]) == (0, (1, 2))


def test_a_class_narrower_than_a_float_is_refused():
    with pytest.raises(NotApplicable, match="too narrow"):
        _ = problem_of(Normal(1, 1e-18), Normal(1, 1)).min_error.partition


def test_too_many_classes_are_refused():
    with pytest.raises(NotApplicable, match="too many classes"):
        _ = problem_of(*(Normal(mean, 1) for mean in range(51))).min_error.partition


def test_many_like_classes_are_cut_midway():
    means = [(7 * k) % 20 for k in range(20)]  # neighbours on the axis are not so in the list
    problem = Problem([f"c{k}" for k in range(20)], densities=[Normal(m, 1) for m in means])
    partition = problem.min_error.partition
    assert partition.boundaries == pytest.approx([k + 0.5 for k in range(19)])
    assert [means[action] for action in partition.regions] == list(range(20))
