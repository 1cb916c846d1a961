"""Classify many rows by both rules, and count what each rule got wrong."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.engine import Problem
from tutor.experiments.datasets import Floats, Indices
from tutor.experiments.progress import Progress, silent

_BLOCK_VALUES = 2**17  # Small enough for the processor's cache, and to bound the memory.


@dataclass(frozen=True, eq=False)
class Tally:
    """What one rule decided on the test rows. Rates mean what the engine's exact ones do."""

    decisions: Indices  # (n,)
    confusion: Indices  # (a, c): how many rows of each class (column) got each action (row).
    errors: int  # Rows treated as another class. An extra action is not an error.
    class_error: Floats  # (c,): NaN for a class with no test rows.
    error_rate: float
    reject_rate: float
    mean_loss: float


def classify(
    problem: Problem, x: NDArray[Any], progress: Progress = silent
) -> tuple[Floats, Indices, Indices]:
    """For (n, d) rows: the posteriors, the minimum-error and the minimum-risk decisions."""
    posteriors = np.empty((len(x), len(problem.classes)), order="F")  # As the engine gives them.
    min_error = np.empty(len(x), dtype=np.intp)
    # Under 0-1 loss the two rules are one.
    min_risk = np.empty_like(min_error) if problem.states_loss else min_error
    step = max(1, _BLOCK_VALUES // max(x.shape[1], len(problem.actions)))
    for start in range(0, len(x), step):
        progress("Classifying", start / len(x))
        block = slice(start, start + step)
        with np.errstate(over="ignore"):  # A row that far out gets NaN.
            posteriors[block] = problem.posteriors_at(x[block])
        min_error[block] = problem.min_error.choose(posteriors[block])
        if problem.states_loss:
            min_risk[block] = problem.min_risk.choose(posteriors[block])
    return posteriors, min_error, min_risk


def count(decisions: Indices, labels: Indices, loss: Floats, priors: Floats | None) -> Tally:
    """With `priors`, each class weighs as its prior does, and not as its share of the rows."""
    classes = loss.shape[1]
    confusion = np.bincount(decisions * classes + labels, minlength=loss.size).reshape(loss.shape)
    totals = confusion.sum(axis=0)
    missed = confusion[:classes].sum(axis=0) - confusion.diagonal()

    def mean(by_class: NDArray[Any]) -> float:
        if priors is None:
            return float(by_class.sum() / len(labels))
        return float(priors @ (by_class / totals))

    return Tally(
        decisions=decisions,
        confusion=confusion,
        errors=int(missed.sum()),
        class_error=missed / np.where(totals > 0, totals, np.nan),
        error_rate=mean(missed),
        reject_rate=mean(confusion[classes:].sum(axis=0)),
        mean_loss=mean((loss * confusion).sum(axis=0)),
    )
