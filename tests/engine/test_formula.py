"""Densities that an author writes out, against SciPy's distributions and results by hand."""

import math

import numpy as np
import pytest
from scipy import stats

from tutor.engine import Exponential, Formula, Normal, Problem, Triangular
from tutor.errors import NotApplicable, TutorError

INF = math.inf
KNOWN = [
    ("2x", 0, 1, stats.beta(2, 1)),
    ("k x²(1 - x)^5", 0, 1, stats.beta(3, 6)),
    ("1/(2 sqrt(x))", 0, 1, stats.beta(0.5, 1)),
    ("k / sqrt(x(1 - x))", 0, 1, stats.beta(0.5, 0.5)),
    ("k x^-0.9", 0, 1, stats.beta(0.1, 1)),
    ("1 - |x|", -1, 1, stats.triang(0.5, -1, 2)),
    ("max(0, 1 - |x - 7|)", -INF, INF, stats.triang(0.5, 6, 2)),
    ("k sqrt(1 - x^2)", -1, 1, stats.semicircular()),
    ("x e^-x", 0, INF, stats.gamma(2)),
    ("k x^30 exp(-x)", 0, INF, stats.gamma(31)),
    ("k exp(-|x - 3| / 2)", -INF, INF, stats.laplace(3, 2)),
    ("k exp(-(x - 1e6)^2 / (2 * 0.01^2))", -INF, INF, stats.norm(1e6, 0.01)),
    ("k exp(-x^2 / 2e-12)", -INF, INF, stats.norm(0, 1e-6)),
    ("k exp(-(ln(x) - 5)^2 / 2e-6) / x", 0, INF, stats.lognorm(1e-3, scale=math.exp(5))),
    ("k exp(-ln(x/37)² / 2e-10) / x", 0, INF, stats.lognorm(1e-5, scale=37)),
    ("k x^200 (1 - x)^100", 0, 1, stats.beta(201, 101)),
    ("exp(-x) / (1 + exp(-x))^2", -INF, INF, stats.logistic()),
    ("exp(x - exp(x))", -INF, INF, stats.gumbel_l()),
    ("k / (1 + x²)", -INF, INF, stats.cauchy()),
    ("2 / x^3", 1, INF, stats.pareto(2)),
    ("0.5 x^-1.5", 1, INF, stats.pareto(0.5)),
    ("exp(x) / k", -INF, 0, stats.weibull_max(1)),
    ("k(1 + cos(x))", -math.pi, math.pi, stats.cosine()),
    ("k / cosh(x)", -INF, INF, stats.hypsecant()),
]


def formula(p, low=-INF, high=INF):
    return Formula(p, low, high, "k" if "k" in p else "")


@pytest.mark.parametrize(("p", "low", "high", "oracle"), KNOWN, ids=[row[0] for row in KNOWN])
def test_a_formula_agrees_with_scipy(p, low, high, oracle):
    density, xs = formula(p, low, high), oracle.ppf([1e-3, 0.2, 0.5, 0.9, 0.999])
    assert density.log_likelihood(xs) == pytest.approx(oracle.logpdf(xs), abs=1e-7)
    assert list(map(density.cdf, xs)) == pytest.approx(oracle.cdf(xs), rel=1e-6)
    assert list(map(density.tail, xs)) == pytest.approx(oracle.sf(xs), rel=1e-6)
    for name, expected in (("expectation", oracle.mean()), ("variance", oracle.var())):
        if math.isfinite(expected):
            assert getattr(density, name) == pytest.approx(expected, rel=1e-6, abs=1e-15)
        else:
            with pytest.raises(NotApplicable, match="does not converge"):
                getattr(density, name)
    assert stats.kstest(density.sample(np.random.default_rng(1), 20000), oracle.cdf).pvalue > 0.01


def test_a_far_tail_keeps_its_digits():
    bell = formula("k exp(-x²/2)")
    assert bell.tail(20) == pytest.approx(stats.norm.sf(20), rel=1e-6, abs=0)
    assert bell.log_likelihood(100) == pytest.approx(stats.norm.logpdf(100))


@pytest.mark.parametrize(
    ("first", "second", "boundaries", "error"),
    [
        (formula("2x", 0, 1), formula("2 - 2x", 0, 1), [0.5], 0.25),
        (formula("1/(2 sqrt(x))", 0, 1), formula("1", 0, 1), [0.25], 0.375),
        (formula("2 - 2x", 0, 1), Triangular(0, 1, 0), [], 0.5),
        (formula("3 - 6x + 3x²", 0, 1), formula("3(1 - x)²", 0, 1), [], 0.5),
        (formula("exp(-x)", 0), Exponential(1), [], 0.5),
        # Equal up to 1, where the tie goes to the first.
        (formula("0.5", 0, 2), formula("min(0.5, 0.75 - x/4)", 0, 3), [2], 0.4375),
        (formula("k exp(-x²/2)"), Normal(2, 1), [1], stats.norm.sf(1)),
        (formula("k exp(-(x - 5000)² / 2e-4)"), Normal(5000.02, 0.01), [5000.01], stats.norm.sf(1)),
    ],
)
def test_boundaries_and_error(first, second, boundaries, error):
    rule = Problem(["a", "b"], densities=[first, second]).min_error
    assert rule.partition.boundaries == pytest.approx(boundaries, rel=1e-9)
    assert rule.performance.error_rate == pytest.approx(error, rel=1e-6)


@pytest.mark.parametrize(
    ("p", "low", "high", "says"),
    [
        ("x", 0, 1, "area under the formula is 0.5, not 1"),
        ("4x - 1", 0, 1, "is negative at x = 0."),
        ("k((x - 0.3)² - 1e-8)", 0, 1, "is negative at x = 0.[23]"),
        ("k sqrt(x)", -1, 1, "has no value at x = −"),
        ("k ln(x - 5)", 0, 10, "has no value"),
        ("k / x", 0, 1, "does not converge"),
        ("k / x", 1, INF, "does not converge"),
        ("k / (x - 0.3)^2", 0, 1, "does not converge"),
        ("k / |x - 0.3|", 0, 1, "does not converge"),
        ("k / (x ln(x))", 2, INF, "does not converge"),
        ("k exp(x)", 0, INF, "does not converge"),
        ("2x", 0, INF, "does not converge"),
        ("k(1 + sin(x))", 0, INF, "does not converge|too often"),
        ("k(2 + sin(x))", 0, 31416, "limit is 60 turning points"),
        ("k |sin(x)|", 0, 15708, "limit is 60 turning points"),
        ("k sin(1 / x)^2", 0, 1, "limit is 60 turning points"),
        ("k (0.5 + sin(x))^2 (0.2 + cos(x))^2", 0, 15708, "limit is 60 turning points"),
        ("0 k x", 0, 1, "area under the formula is 0"),
        ("k + x", 0, 1, "not a factor"),
        ("2x", 1, 0, "Make 'high' the larger"),
        ("2y", 0, 1, "'y' is not a known name"),
        ("round(x)", 0, 2, "cannot apply 'round'"),
        ("__import__('os')", 0, 1, "."),
    ],
)
def test_refusals(p, low, high, says):
    with pytest.raises(TutorError, match=says):
        formula(p, low, high)


@pytest.mark.parametrize(
    ("p", "low", "high", "cdf"),
    [
        ("2x", 0, 1, "{x}²"),
        ("6x(1 - x)", 0, 1, "3 × {x}² − 2 × {x}³"),
        ("k / x", 1, 2, "{k} × ln(|{x}|)"),
        ("x exp(-x)", 0, INF, "1 − {x} × exp(−{x}) − exp(−{x})"),
        ("|x|", -1, 1, "1 / 2 − {x}² / 2 (−1 ≤ {x} ≤ 0); 1 / 2 + {x}² / 2 (0 ≤ {x} ≤ 1)"),
        ("k exp(-x²)", 0, INF, "∫ {k} × exp(−t²) dt (0 ≤ t ≤ {x})"),
    ],
)
def test_the_distribution_function_is_written_out_where_it_is_elementary(p, low, high, cdf):
    assert formula(p, low, high).cdf_formula == cdf
