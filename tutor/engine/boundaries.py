"""The regions of least risk along one real feature, for any densities and any loss table."""

import math
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, pairwise

import numpy as np

from tutor.engine.bayes import TIE
from tutor.engine.crossings import Contest, Stretch, Term, crossings
from tutor.engine.density import SAME, Array, Continuous
from tutor.engine.partition import Partition
from tutor.errors import NotApplicable
from tutor.text.messages import _

# The work grows with the number of entries by which the rows of the loss table differ.
MAX_ACTIONS, MAX_DIFFERENCES = 50, 4000

Row = tuple[float, ...]


def best_partition(densities: Sequence[Continuous], priors: Array, loss: Array) -> Partition:
    """The action of least risk all along the axis: the first, where several tie."""
    _check_limits(densities, loss)
    return _best(tuple(densities), tuple(priors.tolist()), tuple(map(tuple, loss.tolist())))


@lru_cache(maxsize=8)  # Rules often weigh alike, and a problem is copied for each new x.
def _best(densities: tuple[Continuous, ...], priors: Row, loss: tuple[Row, ...]) -> Partition:
    """The best of each half of the actions meet, so that most pairs never need to."""

    def among(actions: range) -> Partition:
        if (half := len(actions) // 2) == 0:
            return Partition((), (actions[0],))
        return _better(densities, priors, loss, among(actions[:half]), among(actions[half:]))

    return among(range(len(loss)))


def _better(
    densities: tuple[Continuous, ...],
    priors: Row,
    loss: Sequence[Row],
    one: Partition,
    other: Partition,
) -> Partition:
    """Cut the axis wherever the better rule could change, decide in each piece, and join up."""

    def rivals(x: float) -> tuple[int, int]:
        return one.regions[bisect(one.boundaries, x)], other.regions[bisect(other.boundaries, x)]

    edges = sorted([*one.boundaries, *other.boundaries])
    pairs = list(map(rivals, (-math.inf, *edges)))
    contests = {(a, b): _contest(densities, priors, loss[a], loss[b]) for a, b in set(pairs)}
    # Two actions are compared only where each is the best of its own half.
    ends = pairwise((-math.inf, *edges, math.inf))
    stretches = (Stretch(contests[pair], *each) for pair, each in zip(pairs, ends, strict=True))
    cuts = _cuts(densities, edges + crossings(densities, stretches))
    probes = _probes(densities, cuts)
    xs = np.array([x for piece in probes for x in piece])
    logs = zip(*[density.log_likelihood(xs).tolist() for density in densities], strict=True)
    actions: list[int | None] = []
    for piece, (low, high) in zip(probes, pairwise((-math.inf, *cuts, math.inf)), strict=True):
        evidence = list(islice(logs, len(piece)))
        if any(p and log > -math.inf for p, log in zip(priors, evidence[0], strict=True)):
            held, rival = rivals(piece[0])
            contest = contests[held, rival]
            lead = next(filter(None, map(contest.winner, evidence)), 0)
            lead = lead or Stretch(contest, low, high).winner(densities)
            actions.append(rival if lead > 0 else held)
        else:
            actions.append(None)
    return _join(cuts, actions)


def _check_limits(densities: Sequence[Continuous], loss: Array) -> None:
    if any(density.spread < 1000 * math.ulp(density.centre) for density in densities):
        raise NotApplicable(
            _(
                "A class is too narrow for its boundaries to be told apart so far from 0. "
                "Widen it, or measure x from a nearer origin."
            )
        )
    if len(loss) > MAX_ACTIONS or np.count_nonzero(loss[:, None] != loss) > 2 * MAX_DIFFERENCES:
        message = _(
            "There are too many classes for exact boundaries: the limit is {limit}, or "
            "about 20 if the losses all differ. Run an experiment to estimate the errors."
        )
        raise NotApplicable(message.format(limit=MAX_ACTIONS))


def _contest(densities: Sequence[Continuous], priors: Row, held: Row, rival: Row) -> Contest:
    """The case for and against taking the rival action instead."""
    contest = Contest([], [])
    for column, (density, prior) in enumerate(zip(densities, priors, strict=True)):
        if prior and not math.isclose(held[column], rival[column], rel_tol=1e-15):
            saving = held[column] - rival[column]
            side = contest.pros if saving > 0 else contest.cons
            side.append(Term(column, density, math.log(prior) + math.log(abs(saving))))
    return contest


def _cuts(densities: Sequence[Continuous], changes: list[float]) -> list[float]:
    """The corners and the crossings. Of two that all but coincide, a corner is the exact one."""
    spread = min([density.spread for density in densities])
    corners = {corner for density in densities for corner in density.corners}
    changes = [0.0 if abs(x) < SAME * spread else x for x in changes if math.isfinite(x)]
    cuts: list[float] = []
    for x in sorted([*corners, *changes]):
        if not cuts or x - cuts[-1] > TIE * spread + 4 * math.ulp(x):
            cuts.append(x)
        elif x in corners:
            cuts[-1] = x
    return cuts


def _probes(densities: Sequence[Continuous], cuts: list[float]) -> list[list[float]]:
    """Points inside each piece: more than one, in case the curves touch at the first."""
    centres = [density.centre for density in densities]
    first, last = min(centres + cuts), max(centres + cuts)
    reach = 2 * (last - first) + max([density.spread for density in densities])
    ends = (cuts[0], cuts[-1]) if cuts else (first, last)
    return [
        [low + 0.382 * (high - low), low + 0.707 * (high - low)]
        for low, high in pairwise([ends[0] - reach, *cuts, ends[1] + reach])
    ]


def _join(cuts: list[float], actions: list[int | None]) -> Partition:
    """Merge like pieces. A gap that no class reaches is shared equally by its neighbours."""
    decided = [(piece, action) for piece, action in enumerate(actions) if action is not None]
    boundaries, regions = [], [decided[0][1]]
    for (left, before), (right, after) in pairwise(decided):
        if after != before:
            boundaries.append((cuts[left] + cuts[right - 1]) / 2)
            regions.append(after)
    return Partition(tuple(boundaries), tuple(regions))
