"""A drawing made into an image like those of the digits data.

Each of those was a 32×32 bitmap with the digit centred at full height, counted in 4×4 blocks.
The training rows show more: the ink lies in a narrow band, every class has about as much of it,
a digit's top starts above the start of its foot, and only one stroke reaches the top. A drawing is
made to match in all of these.
"""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from tutor.experiments.datasets import Floats

Cell = tuple[int, int]  # Row and column, on a grid of squares.

SIDE, BLOCK = 32, 4
_INK = 315  # The mean number of black pixels in a training image.
_TALL, _WIDE = 26, 12  # The box of the pen's centre: its thickness fills the rest.
_MOST_STRETCH = 1.6  # Sideways, beyond the stretch in height: a 1 must stay narrow.
_PASSES = 11  # Of smoothing along a stroke.
_SAG = 2.5  # Pixels by which the middle is lowered: hands put a 4's bar below half height.
_ARMS_APART, _ARM_DROP = 4, 9  # Pixels: between two arms, and by which the right one is lowered.
_SPACING = 2.0  # Between the points of a stroke, in pixels.


def _links(cells: Collection[Cell]) -> list[tuple[Cell, Cell]]:
    """The pairs of cells that a stroke runs between."""
    links = []
    for row, column in sorted(cells):
        links += [
            ((row, column), to) for to in ((row, column + 1), (row + 1, column)) if to in cells
        ]
        # Two cells that are joined round a corner need no line across it.
        links += [
            ((row, column), (row + 1, side))
            for side in (column - 1, column + 1)
            if (row + 1, side) in cells
            and (row, side) not in cells
            and (row + 1, column) not in cells
        ]
    return links


def _boxed(points: Floats, size: Floats) -> Floats:
    """Stretched to that height and width, with the middle at 0."""
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    return np.asarray((points - low - extent / 2) * size / np.where(extent > 1e-9, extent, 1))


def _strokes(cells: Collection[Cell]) -> Floats:
    """Points along the strokes, at the data's size, with corners as round as a hand makes them."""
    order = {cell: k for k, cell in enumerate(sorted(cells))}
    corners = np.array(list(order), dtype=float)
    tall, wide = np.ptp(corners, axis=0)
    scale = _TALL / max(tall, wide / 3, 1)
    size = np.array([tall * scale, min(_WIDE, wide * scale * _MOST_STRETCH)])
    points = list(_boxed(corners, size))
    pairs: list[tuple[int, int]] = []
    for start, end in _links(cells):
        a, b = order[start], order[end]
        parts = max(round(float(np.hypot(*(points[b] - points[a]))) / _SPACING), 1)
        chain = [a, *range(len(points), len(points) + parts - 1), b]
        points += [points[a] + (points[b] - points[a]) * k / parts for k in range(1, parts)]
        pairs += pairwise(chain)
    return _boxed(_rounded(np.array(points), pairs), size)


def _rounded(points: Floats, pairs: list[tuple[int, int]]) -> Floats:
    """Each point is drawn towards its neighbours on the stroke. The ends of a stroke stay."""
    joined = np.eye(len(points))
    for a, b in pairs:
        joined[a, b] = joined[b, a] = 1
    ends = joined.sum(axis=1) < 3
    joined[ends] = np.eye(len(points))[ends]
    for _ in range(_PASSES):
        points = joined @ points / joined.sum(axis=1, keepdims=True)
    return np.concatenate([points, *([(points[a] + points[b]) / 2] for a, b in pairs)])


def _one_peak(points: Floats) -> Floats:
    """Of two arms that reach the top, the right one is lowered, as in the data's open 4s.

    Ink in the top right corner is otherwise taken for the bar of a 7.
    """
    ys, xs = points.T
    top = np.sort(xs[ys < ys.min() + 2])
    if np.diff(top).max(initial=0) <= _ARMS_APART:
        return points
    right, high = ((xs - top[0]) / np.ptp(top)).clip(0, 1), (ys.max() - ys) / _TALL
    return np.column_stack([ys + _ARM_DROP * right * high, xs])


def _upright(points: Floats) -> Floats:
    """Sheared, to bring the leftmost ink of the top above that of the foot; and sagging."""
    ys, xs = points.T
    lean = xs[ys < ys.min() + 1].min() - xs[ys > ys.max() - 1].min()
    return np.column_stack([ys + _SAG * (1 - (2 * ys / _TALL) ** 2), xs + lean * ys / SIDE])


def digit_image(cells: Collection[Cell]) -> Floats:
    """The 64 counts, from 0 to 16 and row by row, for a drawing of any size and place."""
    blocks = SIDE // BLOCK
    if not cells:
        return np.zeros(blocks**2)
    ys, xs = _upright(_one_peak(_strokes(cells))).T
    pixels = np.arange(SIDE)[:, None] + 0.5 - SIDE / 2
    distances = (((pixels - ys) ** 2)[:, None] + (pixels - xs) ** 2).min(axis=2)
    # The pen is as thick as the ink allows. Rounding keeps the two sides of a stroke alike.
    distances = distances.round(6)
    bitmap = distances <= np.sort(distances, axis=None)[_INK - 1]
    return np.asarray(bitmap.reshape(blocks, BLOCK, blocks, BLOCK).sum(axis=(1, 3)), float).ravel()
