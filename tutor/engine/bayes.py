"""The Bayes formula and the two rules. Classes or actions lie on the last axis."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tutor.engine.density import Array, Indices

# Values this close, relative to their size, differ only by the noise of binary floats.
TIE = 1e-9


def posteriors(log_likelihoods: ArrayLike, priors: ArrayLike) -> Array:
    """P(ωᵢ|x). It is NaN for an x that no class can produce."""
    with np.errstate(divide="ignore", invalid="ignore"):
        discriminants = np.add(log_likelihoods, np.log(priors))
        # Scaled so that the largest is 1, the joints cannot all underflow.
        joints = np.exp(discriminants - discriminants.max(axis=-1, keepdims=True))
        shares: Array = joints / joints.sum(axis=-1, keepdims=True)  # /= is five times as slow
    return shares


def conditional_risks(posteriors: ArrayLike, loss: ArrayLike) -> Array:
    """R(αₐ|x) = Σⱼ λₐⱼ P(ωⱼ|x)."""
    # Written so that column-major posteriors give column-major risks, which reduce faster.
    risks: Array = np.inner(np.asarray(loss, dtype=float), np.asarray(posteriors, dtype=float))
    return np.moveaxis(risks, 0, -1)


def zero_one_loss(classes: int) -> Array:
    """The table in which every mistake costs 1."""
    return 1 - np.eye(classes)


def decide_min_error(posteriors: ArrayLike) -> Indices:
    """The class with the largest posterior: the first, at a tie."""
    return _first(_are_largest(posteriors))


def decide_min_risk(risks: ArrayLike) -> Indices:
    """The action with the smallest risk: the first, at a tie."""
    return _first(_are_smallest(risks))


def _first(marked: NDArray[np.bool_]) -> Indices:
    """Where the first True is, or 0. On many short rows, this is far quicker than argmax."""
    count = marked.shape[-1]
    ranks = marked * np.arange(count, 0, -1, dtype=np.min_scalar_type(count))
    best = ranks.max(axis=-1)
    return np.asarray((count - best) * (best > 0), dtype=np.intp)


def tied_largest(values: ArrayLike) -> tuple[int, ...]:
    """Where the largest value is, with any that tie with it."""
    return tuple(_are_largest(values).nonzero()[0].tolist())


def tied_smallest(values: ArrayLike) -> tuple[int, ...]:
    """Where the smallest value is, with any that tie with it."""
    return tuple(_are_smallest(values).nonzero()[0].tolist())


def _are_largest(values: ArrayLike) -> NDArray[np.bool_]:
    values = np.asarray(values, dtype=float)
    largest: Array = values.max(axis=-1, keepdims=True)
    return values >= largest * (1 - TIE * np.sign(largest))


def _are_smallest(values: ArrayLike) -> NDArray[np.bool_]:
    values = np.asarray(values, dtype=float)
    smallest: Array = values.min(axis=-1, keepdims=True)
    return values <= smallest * (1 + TIE * np.sign(smallest))
