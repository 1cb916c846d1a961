"""Hypothesis looks for a problem on which a function fails, and shrinks it.

Problems are built from small whole numbers and tenths, so that they can be worked by hand.
"""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky

from tutor.coding.task import Example, Task

EXAMPLES = 30
_MOST_SHRINKS = 40  # Calls after the first failure. It is a count, so every machine shows the same.

Draw = Callable[[st.SearchStrategy[Any]], Any]

_CLASSES = st.integers(2, 4)
_FEATURES = st.integers(1, 3)
_COORDINATE = st.integers(-5, 5)
_LOSS = st.integers(0, 10)
_SPREAD = st.integers(1, 3)
_SLANT = st.integers(-2, 2)
_LIKELIHOOD = st.sampled_from([0.1, 0.2, 0.4, 0.5, 0.8, 1, 2, 5, 0])


def _array(draw: Draw, values: st.SearchStrategy[Any], *shape: int) -> Any:
    return np.array([draw(values) for _cell in range(np.prod(shape))]).reshape(shape)


def _probabilities(draw: Draw, count: int) -> list[float]:
    """Tenths that sum to 1, and are not 0."""
    tenths: list[int] = []
    for to_come in range(count - 1, 0, -1):
        tenths.append(draw(st.integers(1, 10 - sum(tenths) - to_come)))
    return [each / 10 for each in (*tenths, 10 - sum(tenths))]


def _axes(draw: Draw, features: int) -> Any:
    """A triangular matrix whose rows point in independent directions."""
    axes = np.diag(_array(draw, _SPREAD, features))
    for cell in zip(*np.triu_indices(features, 1), strict=True):
        axes[cell] = draw(_SLANT)
    return axes


def _samples(draw: Draw, features: int) -> Any:
    """Rows whose covariance is not singular: a pair along each axis, and perhaps one more."""
    centre, axes = _array(draw, _COORDINATE, features), _axes(draw, features)
    more = _array(draw, _COORDINATE, draw(st.integers(0, 1)), features)
    return np.concatenate([centre - axes, centre + axes, centre + more])


def _posteriors(draw: Draw) -> Sequence[Any]:
    classes = draw(_CLASSES)
    likelihoods = _array(draw, _LIKELIHOOD, classes)
    return _probabilities(draw, classes), likelihoods if likelihoods.any() else np.ones(classes)


def _risks(draw: Draw) -> Sequence[Any]:
    classes = draw(_CLASSES)
    return _array(draw, _LOSS, draw(_CLASSES), classes), _probabilities(draw, classes)


def _normal_density(draw: Draw) -> Sequence[Any]:
    features = draw(_FEATURES)
    mean, axes = _array(draw, _COORDINATE, features), _axes(draw, features)
    return mean + _array(draw, _SLANT, features) @ axes, mean, axes.T @ axes


def _classify(draw: Draw) -> Sequence[Any]:
    classes, features = draw(st.integers(2, 3)), draw(_FEATURES)
    rows = [_samples(draw, features) + 2 * index for index in range(classes)]
    labels = np.repeat(np.arange(classes), list(map(len, rows)))
    loss = 1 - np.eye(classes + draw(st.integers(0, 1)), classes)
    loss *= 1 + _array(draw, st.integers(0, 4), *loss.shape)
    # Never one row, whose axis SciPy would drop.
    return np.concatenate(rows), labels, _array(draw, _COORDINATE, 2, features), loss


_ARGUMENTS: dict[str, Callable[[Draw], Sequence[Any]]] = {
    "posteriors": _posteriors,
    "min_error": lambda draw: [_probabilities(draw, draw(_CLASSES))],
    "risks": _risks,
    "min_risk": _risks,
    "fit_normal": lambda draw: [_samples(draw, draw(_FEATURES))],
    "normal_density": _normal_density,
    "classify": _classify,
}


class Enough(BaseException):
    """Ends a search at once. Hypothesis would take an `Exception` for one more failure."""


class _Fails(Exception):
    pass


def search(task: Task, fails: Callable[[Example], bool]) -> None:
    """Try examples until one `fails`, and then simpler ones. `fails` may raise `Enough`."""
    has_failed, shrinks = False, 0

    @seed(0)
    @settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )
    @given(st.composite(_ARGUMENTS[task.name])())
    def test(arguments: Sequence[Any]) -> None:
        nonlocal has_failed, shrinks
        if has_failed and (shrinks := shrinks + 1) > _MOST_SHRINKS:
            raise Enough
        if fails(task.example(arguments)):
            has_failed = True
            raise _Fails

    with TemporaryDirectory() as folder, warnings.catch_warnings():
        # A false alarm on Python 3.14, where it cannot see the frozen object that holds its own.
        warnings.filterwarnings("ignore", "It looks like `register_random`")
        set_hypothesis_home_dir(folder)  # It would keep its caches in the learner's folder.
        try:
            # Code that fails only now and then makes Hypothesis raise a group of errors.
            with suppress(_Fails, Enough, Flaky):
                test()
        finally:
            set_hypothesis_home_dir(None)
