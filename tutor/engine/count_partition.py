"""Where a rule's decision changes along a count."""

from itertools import compress, pairwise

import numpy as np
from numpy.typing import ArrayLike

from tutor.engine.partition import Partition
from tutor.engine.rules import Rule


def count_partition(rule: Rule, counts: ArrayLike) -> Partition:
    """The rule's regions over some counts, in order, with each boundary between two neighbours.

    The counts may have gaps. A change within a gap is found by halving it, so a million counts
    take twenty steps. Counts that no class can produce go with those before them.
    """
    decided = _decisions(rule, [int(count) for count in np.ravel(counts).tolist()])
    while middles := {
        (low + high) // 2: low
        for low, high in pairwise(sorted(decided))
        if decided[low] != decided[high] and high - low > 1
    }:
        found = _decisions(rule, list(middles))
        decided |= {middle: found.get(middle, decided[low]) for middle, low in middles.items()}
    changes = [high for low, high in pairwise(sorted(decided)) if decided[low] != decided[high]]
    regions = [decided[count] for count in (min(decided), *changes)]
    return Partition(tuple(count - 0.5 for count in changes), tuple(regions))


def listed_partition(rule: Rule, counts: ArrayLike) -> Partition:
    """As `count_partition`, for counts of `problem.listed()`, whose decisions are known already."""
    every, logs = rule.problem.listed()
    can_occur = (logs[:, rule.problem.priors > 0] > -np.inf).any(axis=1)
    kept = can_occur & np.isin(every, counts)
    changes = np.flatnonzero(np.diff(rule.listed_decisions[kept]))
    return count_partition(rule, every[kept][np.concatenate([[0], changes, changes + 1])])


def _decisions(rule: Rule, counts: list[int]) -> dict[int, int]:
    """The decision at each of the counts that can occur."""
    xs = np.array(counts, dtype=float)
    posteriors = rule.problem.posteriors_at(xs)
    can_occur = ~np.isnan(posteriors[:, 0])
    pairs = zip(counts, rule.decide(xs, posteriors).tolist(), strict=True)
    return dict(compress(pairs, can_occur))
