"""Solutions as learners write them, each made by changing a right one."""

import sys
from contextlib import closing
from pathlib import Path

import pytest

from tutor.coding import checking
from tutor.coding.program import Program
from tutor.coding.source import Source
from tutor.coding.tasks import TASKS

SOLUTION = Path(__file__).with_name("solution.py").read_text()
PLAIN_DENSITIES = "np.array([normal_density(x, *fit) for fit in fits])"


@pytest.fixture
def check(tmp_path, monkeypatch):
    def check(text, *functions):
        (path := tmp_path / "lab.py").write_text(text)
        monkeypatch.setattr(checking, "TASKS", {name: TASKS[name] for name in functions or TASKS})
        with closing(Program(Source(path), TASKS)) as program:
            return checking.check(program)

    return check


def changed(*pairs):
    text = SOLUTION
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


WITH_LISTS = """
import math

def posteriors(p, l):
    joint = [a * b for a, b in zip(p, l)]
    return [each / sum(joint) for each in joint]

def min_error(p):
    return max(reversed(range(len(p))), key=lambda i: p[i])

def risks(loss, p):
    return tuple(sum(a * b for a, b in zip(row, p)) for row in loss)

min_risk = lambda loss, p: min_error([-r for r in risks(loss, p)])

def fit_normal(rows):
    mean = [sum(column) / len(rows) for column in zip(*rows)]
    d = range(len(mean))
    return [mean, [[sum((r[i] - mean[i]) * (r[j] - mean[j]) for r in rows) / len(rows)
                    for j in d] for i in d]]
"""
WITH_SCIPY = """
from __future__ import annotations
import numpy as np

def posteriors(priors: NotImported, likelihoods):
    from scipy.special import softmax
    return softmax(np.log(priors) + np.log(likelihoods))

def fit_normal(samples):
    return samples.mean(axis=0), np.cov(samples, rowvar=False, bias=True)

def normal_density(x, mean, covariance):
    from scipy.stats import multivariate_normal
    return multivariate_normal(mean, covariance).pdf(x)

def classify(train_x, train_y, test_x, loss):
    from scipy.special import softmax
    from scipy.stats import multivariate_normal
    logs = [
        multivariate_normal(*fit_normal(train_x[train_y == k])).logpdf(test_x)
        + np.log(np.mean(train_y == k))
        for k in np.unique(train_y)
    ]
    return (softmax(np.stack(logs, axis=1), axis=1) @ loss.T).argmin(axis=1)
"""
WITH_A_RIDGE = changed("/ len(samples)", "/ len(samples) + 1e-6 * np.eye(len(mean))")
WITH_THE_LAST_OF_A_TIE = changed(
    "int(np.argmin(risks(loss, posteriors)))",
    "len(loss) - 1.0 - np.argmin(risks(loss, posteriors)[::-1])",
)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (SOLUTION, 7),
        (WITH_LISTS, 5),
        (WITH_SCIPY, 4),
        (WITH_A_RIDGE, 7),
        (WITH_THE_LAST_OF_A_TIE, 7),
    ],
    ids=["plain", "lists", "scipy", "ridge", "ties"],
)
def test_a_right_solution_passes_however_it_is_written(check, text, right):
    verdicts = [result.verdict for result in check(text)]
    assert (verdicts.count("right"), verdicts.count("todo")) == (right, 7 - right)


@pytest.mark.parametrize(
    ("function", "mistake", "changes"),
    [
        ("posteriors", "not_normalised", ("joint / joint.sum()", "joint")),
        ("posteriors", "no_priors", ("priors * likelihoods", "likelihoods")),
        ("posteriors", "tiny_likelihoods", ("joint.sum()", "(joint.sum() + 1e-10)")),
        ("posteriors", "changed_inputs", ("joint = priors *", "joint = priors; joint *=")),
        ("posteriors", "wrong_shape", ("joint / joint.sum()", "joint[:, None] / joint.sum()")),
        ("posteriors", "no_return", ("return joint / joint.sum()", "print(joint / joint.sum())")),
        ("posteriors", "arguments", ("def posteriors(", "def posteriors(x, ")),
        ("min_error", "from_one", ("np.argmax(posteriors)", "np.argmax(posteriors) + 1")),
        ("min_error", "two_classes", ("np.argmax(posteriors)", "posteriors[1] > posteriors[0]")),
        ("min_error", "not_numbers", ("int(np.argmax(posteriors))", "'salmon'")),
        ("risks", "transposed", ("loss @ posteriors", "loss.T @ posteriors")),
        ("risks", "running_total", ("loss @ posteriors", "np.cumsum(loss @ posteriors)")),
        ("normal_density", "imprecise", ("np.pi", "3.14")),
        (
            "normal_density",
            "exception",
            ("np.exp(log_density(x, mean, covariance))", "float(x * mean)"),
        ),
        ("min_risk", "transposed", ("loss @ posteriors", "posteriors @ loss")),
        ("min_risk", "argmax_for_argmin", ("np.argmin", "np.argmax")),
        ("min_risk", "value_for_index", ("int(np.argmin(", "float(min(")),
        ("fit_normal", "n_minus_one", ("centred.T @ centred / len(samples)", "np.cov(samples.T)")),
        (
            "fit_normal",
            "rows_as_features",
            ("centred.T @ centred / len(samples)", "np.cov(samples)"),
        ),
        ("fit_normal", "changed_inputs", ("centred = samples -", "centred = samples; centred -=")),
        ("normal_density", "no_inverse", ("np.linalg.inv(covariance)", "covariance")),
        ("normal_density", "no_inverse", ("np.linalg.inv(covariance)", "covariance**-1")),
        ("normal_density", "no_root", ("np.log(np.linalg.det", "2 * np.log(np.linalg.det")),
        ("normal_density", "power_of_two_pi", ("len(x) * ", "")),
        ("normal_density", "logarithm", ("np.exp(log_density", "(log_density")),
        ("classify", "underflow", ("np.exp(logs - logs.max())", PLAIN_DENSITIES)),
        ("classify", "underflow", ("np.exp(logs - logs.max())", "np.exp(logs) + 1e-300")),
        ("classify", "no_priors", ("np.bincount(train_y) / len(train_y)", "1")),
        (
            "classify",
            "no_priors",
            ("np.bincount(train_y) / len(train_y)", "1", " - logs.max()", ""),
        ),
        ("classify", "no_loss", ("min_risk(loss, posteriors(", "min_error(posteriors(")),
        ("classify", "n_minus_one", ("/ len(samples)", "/ (len(samples) - 1)")),
        ("classify", "transposed", ("loss @ posteriors", "loss.T @ posteriors")),
        ("classify", "one_feature", ("centred.T @ centred / len(samples)", "np.cov(samples.T)")),
        ("classify", None, ("range(loss.shape[1])", "dict.fromkeys(train_y)")),
        ("classify", None, ("samples.mean(axis=0)", "np.median(samples, axis=0)")),
    ],
)
def test_a_mistake_is_caught_and_named(check, function, mistake, changes):
    (result,) = check(changed(*changes), function)
    assert (result.verdict, result.mistake) == ("wrong", mistake)


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_the_fixed_examples_show_each_mistake_and_tell_it_from_the_others(task):
    examples = list(map(task.example, task.fixed))
    seen = {}
    for mistake in task.mistakes:
        answers = [task.answer(mistake.gives, example) for example in examples]
        pairs = zip(answers, examples, strict=True)
        assert any(answer and not task.is_right(answer, example) for answer, example in pairs), (
            mistake
        )
        assert seen.setdefault(repr(answers), mistake.id) == mistake.id


def test_a_failure_that_no_fixed_example_shows_is_found_and_shrunk(check):
    text = changed("np.argmax(posteriors)", "np.argmax(posteriors[:3])")
    (result,) = check(text, "min_error")
    assert result.listing == "posteriors = [0.1, 0.1, 0.1, 0.7]\nCame back: 0\nShould be: 3"


@pytest.mark.parametrize(
    ("line", "mistake"),
    [
        ("posteriors[7]", "exception"),
        ("while True: pass", "timeout"),
        ("__import__('time').sleep(60)", "timeout"),
        ("input('Class? ')", "input"),
        ("__import__('sys').exit(2)", "exit"),
        ("__import__('os')._exit(1)", "crash"),
    ],
)
def test_a_function_that_stops_spoils_no_other(check, line, mistake):
    text = changed("return int(np.argmax(posteriors))", line)
    stopped, other = check(text, "min_error", "risks")
    assert (stopped.verdict, stopped.mistake, other.verdict) == ("wrong", mistake, "right")
    if mistake != "crash" and "sleep" not in line:
        assert f"line {text.splitlines().index('    ' + line) + 1}:\n    {line}" in stopped.listing


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap")
def test_a_function_that_wants_too_much_memory_is_refused_it(check):
    text = changed("return int(np.argmax(posteriors))", "return len(np.empty(400_000_000))")
    stopped, other = check(text, "min_error", "risks")
    assert (stopped.mistake, other.verdict) == ("exception", "right")
    assert "MemoryError" in stopped.listing


def test_a_script_around_the_functions_spoils_none(check):
    before = "name = input()\nwhile True: pass\nimport os\nx = os._exit(1)\nimport missing\n"
    after = "\nrisks = risks(np.eye(2), np.ones(2))\nwhile True: print(risks)\n"
    assert [r.verdict for r in check(before + SOLUTION + after, "risks", "min_risk")] == [
        "right"
    ] * 2


def test_what_is_unwritten_is_told_from_what_needs_it_or_cannot_be_defined(check):
    text = changed(
        *("return loss @ posteriors", "raise NotImplementedError"),
        *("return int(np.argmax(posteriors))", "pass"),
        *("def fit_normal(samples", "def fit_normal(samples=unknown"),
    )
    results = check(text, "min_error", "risks", "min_risk", "fit_normal")
    assert [result.verdict for result in results] == ["todo", "todo", "wrong", "wrong"]
    assert "what it calls: risks" in results[2].feedback and "NameError" in results[3].listing
