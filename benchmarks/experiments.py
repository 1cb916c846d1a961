"""Experiments side by side with scikit-learn."""

import io
import re
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn import datasets
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from tutor.experiments import Dataset, Experiment, load_dataset, run_experiment
from tutor.experiments.tally import classify

PEER_SCRIPT = """
import json
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.metrics import confusion_matrix

x, y = load_digits(return_X_y=True)
model = QuadraticDiscriminantAnalysis(reg_param=0.5).fit(x[:898], y[:898])
print(json.dumps(confusion_matrix(model.predict(x[898:]), y[898:]).tolist()))
"""


class Comparison(NamedTuple):
    task: str
    ours: float
    peer: float
    unit: str


def interleaved(task: str, ours: Callable, peer: Callable, repeats: int) -> Comparison:
    """Median wall times, taken in turns so that both meet the same load. One round warms up."""
    times = [], []
    for _ in range(repeats + 1):
        for action, taken in zip((ours, peer), times, strict=True):
            start = time.perf_counter()
            action()
            taken.append(time.perf_counter() - start)
    return Comparison(task, *(1000 * statistics.median(taken[1:]) for taken in times), "ms")


def peak_megabytes(action: Callable) -> float:
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def as_dataset(x: np.ndarray, labels: np.ndarray) -> Dataset:
    classes, features = (tuple(map(str, range(n))) for n in (labels.max() + 1, x.shape[1]))
    return Dataset("benchmark", x, labels, classes, features, np.arange(len(x)))


def made_rows(rows: int, classes: int) -> Dataset:
    rng = np.random.RandomState(0)
    labels = rng.randint(classes, size=rows)
    return as_dataset(rng.standard_normal((rows, 10)) + 0.5 * labels[:, None], labels)


def digits_command(repeats: int = 7) -> Comparison:
    """The whole process, from start to exit."""
    ours = [Path(sys.executable).with_name("bayes-tutor"), "experiment", "digits", "--json"]
    return interleaved(
        "experiment digits --json",
        lambda: subprocess.run(ours, check=True, capture_output=True),
        lambda: subprocess.run(
            [sys.executable, "-c", PEER_SCRIPT], check=True, capture_output=True
        ),
        repeats,
    )


def million_rows(classes: int = 3, repeats: int = 5) -> list[Comparison]:
    """Time each against `predict_proba`, which gives posteriors alone. The rows take 80 MB."""
    train, x = made_rows(5000, classes), made_rows(1_000_000, classes).x
    fitted = run_experiment(Experiment(train, test=train)).fitted
    peer = QuadraticDiscriminantAnalysis(reg_param=0.5).fit(train.x, train.labels)
    costly = fitted.replace(loss=fitted.loss * np.arange(1, classes + 1))
    theirs = partial(peer.predict_proba, x)
    tasks = {
        f"Posteriors, 1e6 x 10, {classes} classes": partial(fitted.posteriors_at, x),
        "  and decisions": partial(classify, fitted, x),
        "  and decisions by a loss table": partial(classify, costly, x),
    }
    memory = map(peak_megabytes, (partial(classify, costly, x), theirs))
    return [
        *(interleaved(task, ours, theirs, repeats) for task, ours in tasks.items()),
        Comparison("  memory besides the rows", *memory, "MB"),
    ]


def _csv(x: np.ndarray, labels: np.ndarray) -> str:
    text = io.StringIO()
    np.savetxt(text, np.column_stack([x, labels]), "%.6g", ",")
    return text.getvalue()


def large_csv(rows: int = 300_000, repeats: int = 3) -> Comparison:
    """Against `numpy.loadtxt`, which is told the layout and checks nothing."""
    data = made_rows(rows, 3)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.csv")
        path.write_bytes(_csv(data.x, data.labels).encode())
        actions = (lambda: load_dataset(path), lambda: np.loadtxt(path, delimiter=","))
        return interleaved(f"Read a CSV, {rows:,} x 11", *actions, repeats)


def other_files(rows: int = 100_000, repeats: int = 3) -> Iterator[Comparison]:
    """The same numbers as other programs save them, against `numpy.loadtxt` on the plain file."""
    data = made_rows(rows, 3)
    plain = _csv(data.x, data.labels)
    wide = data.x.reshape(-1, 1000)
    texts = {
        "tabs and CRLF": plain.replace(",", "\t").replace("\n", "\r\n"),
        "semicolons and decimal commas": plain.replace(",", ";").replace(".", ","),
        "spaces": plain.replace(",", " "),
        "quoted words as labels": re.sub(r"(?m),(\d)$", r',"kind \1"', plain),
        "a few missing cells": re.sub(r",0\.123\d*,", ",,", plain),
        "1000 columns": _csv(wide, data.labels[: len(wide)]),
    }
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "other.csv"), Path(folder, "plain.csv")
        theirs.write_bytes(plain.encode())
        for kind, text in texts.items():
            ours.write_bytes(text.encode())
            actions = (lambda: load_dataset(ours), lambda: np.loadtxt(theirs, delimiter=","))
            yield interleaved(f"  {data.x.size:,} numbers, with {kind}", *actions, repeats)


def accuracy(name: str, seeds: int = 40) -> Comparison:
    """Mean errors over random halves, against whichever default did best on each."""
    data = as_dataset(*getattr(datasets, f"load_{name}")(return_X_y=True))
    ours, theirs = [], []
    for seed in range(seeds):
        run = run_experiment(Experiment(data, seed=seed))
        errors = []
        for peer in (GaussianNB(), LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis()):
            try:
                decisions = peer.fit(run.train.x, run.train.labels).predict(run.test.x)
            except np.linalg.LinAlgError:  # It refuses covariances that are nearly singular.
                continue
            errors.append((decisions != run.test.labels).sum())
        ours.append(run.min_error.errors)
        theirs.append(min(errors))
    return Comparison(f"Errors on {name}", np.mean(ours), np.mean(theirs), "rows")


def measure(quick: bool = False) -> list[tuple[str, str, str]]:
    repeats = 3 if quick else 7
    rows = [row for classes in (2, 10) for row in million_rows(classes, repeats)]
    rows = [digits_command(repeats), *rows, large_csv(30_000), large_csv(), *other_files()]
    rows += map(accuracy, ("iris", "wine", "breast_cancer"))
    return [
        (task, f"{ours:.1f} {unit} ({ours / peer:.2f})", f"the peer: {peer:.1f} {unit}")
        for task, ours, peer, unit in rows
    ]
