"""Values of x that follow several curves at once."""

from collections.abc import Collection

import numpy as np

from tutor.engine.density import Array, Continuous

_AROUND_CORNER = np.outer([-1, 1], np.geomspace(1e-13, 0.1, 25)).ravel()
FEW = 6  # The grids of so many curves are simply put together.


def shared_grid(densities: Collection[Continuous]) -> Array:
    """Rising values of x that follow each curve as closely as its own grid, and its corners."""
    grids = [grid for density in densities for grid in density.grids]
    parts = grids if len(grids) <= FEW else list(map(_on_lattice, grids))
    for density in densities:
        for corner in density.corners:
            parts.append(corner + density.spread * _AROUND_CORNER)
            parts.append(np.nextafter(corner, [-np.inf, corner, np.inf]))
    return _rising(np.concatenate(parts))


def _rising(xs: Array) -> Array:
    xs = np.sort(xs)
    return xs[np.diff(xs, append=np.inf) > 0]


def _on_lattice(grid: Array) -> Array:
    """Each point moved to a multiple of a power of 2, so that grids which overlap share points.

    It moves by at most half of the gap to its nearer neighbour.
    """
    xs = _rising(grid)
    gaps = np.diff(xs, prepend=-np.inf, append=np.inf)
    _fractions, powers = np.frexp(np.minimum(gaps[:-1], gaps[1:]))
    moved: Array = np.ldexp(np.rint(np.ldexp(xs, 1 - powers)), powers - 1)
    return moved
