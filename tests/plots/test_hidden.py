"""A value shows when it is known, and nowhere while it is still to be asked."""

import pytest

from tests.plots.problems import CURVED, LAB, PHARMA, PLANE, PROBLEMS, UNEQUAL, drawn
from tests.plots.reading import everything

SHIFTED = LAB.replace(priors=[0.6, 0.4])  # Its boundary is 1 + ln(1.5)/2 = 1.2.
THREE = PHARMA.replace(
    classes=["a", "b", "c"], priors=None, likelihoods=[0.1, 0.2, 0.5], loss=None, actions=None
)


@pytest.mark.parametrize(
    ("name", "problem", "key", "telltales"),
    [
        ("densities", CURVED, "likelihood(1)", ["w1) = 0.3"]),
        ("densities", PROBLEMS["table"], "likelihood(2)", ["0.7"]),
        ("posteriors", CURVED, "posterior(2)", ["0.9194", "0.08065", "@"]),
        ("posteriors", CURVED, "min_error.decision", ["X = 10.62", "^", "@"]),
        ("posteriors", PHARMA, "posterior(1)", ["0.9194", "0.08065"]),
        ("posteriors", PHARMA, "prior(2)", ["0.95", "0.05"]),
        ("posteriors", PROBLEMS["priors"], "posterior(1)", ["0.3", "#"]),
        ("errors", CURVED, "min_error.boundaries", ["10.98", "decide", "/", "\\"]),
        ("errors", CURVED, "min_error.regions", ["decide", "below", "/", "\\"]),
        ("errors", CURVED, "min_error.decision", ["X = 10.62", "^"]),
        ("errors", SHIFTED, "min_risk.boundaries", ["1.2"]),
        ("errors", PROBLEMS["counts"], "min_error.decision", ["decide", "3.5", "missed"]),
        ("risks", CURVED, "risk(1)", ["0.4839"]),
        ("risks", CURVED, "min_risk.boundaries", ["10.71"]),
        ("risks", PHARMA, "risk(1)", ["0.4839"]),
        ("risks", PHARMA, "posterior(1)", ["0.9194", "0.08065", "^", "@"]),
        ("risks", PHARMA, "min_risk.decision", ["0.08065", "^", "@"]),
        ("risks", PHARMA, "min_risk.threshold", ["0.1429"]),
        ("risks", THREE, "risk(3)", ["0.375"]),
        ("risks", THREE, "posterior(3)", ["0.375", "0.875"]),
        ("frequencies", PHARMA, "posterior(2)", ["0.9194", "285/310"]),
        ("frequencies", PHARMA, "evidence", ["310", "0.9194"]),
        ("frequencies", PHARMA, "joint(1)", ["285", "665", "310"]),
        ("frequencies", PHARMA, "likelihood(1)", ["285", "665"]),
        ("frequencies", PHARMA, "prior(1)", ["950", "50", "285", "#"]),
        ("regions", PLANE, "mean(2)", ["(3, 1)", "mu2"]),
        ("regions", PLANE, "min_error.decision", ["@"]),
        ("regions", PLANE, "min_error.hyperplane", ["#", "decide"]),
    ],
)
def test_hidden_values_never_appear(name, problem, key, telltales):
    known, asked = everything(name, problem), everything(name, problem, hidden=[key])
    assert [text for text in telltales if text in known] == telltales
    assert [text for text in telltales if text in asked] == []


def test_the_count_of_errors_waits_for_questions_on_the_run():
    samples = drawn(UNEQUAL)
    count = f"{(samples.decisions != samples.labels).sum()} of 200"
    assert count in everything("samples", UNEQUAL, samples=samples)
    hidden = ["run.min_error.error_rate"]
    assert count not in everything("samples", UNEQUAL, samples=samples, hidden=hidden)


def test_hidden_bars_have_no_length():
    def drawing(likelihoods):
        return everything(
            "posteriors", PHARMA.replace(likelihoods=likelihoods), hidden=["posterior(1)"]
        )

    assert drawing([0.3, 0.5]) == drawing([0.01, 0.9])


def test_what_is_not_asked_stays():
    assert "w2) = 0.5" in everything("densities", CURVED, hidden=["likelihood(1)", "posterior(1)"])
    assert "10.98" in everything("errors", CURVED, hidden=["min_risk.boundaries"])
