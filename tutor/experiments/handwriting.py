"""A drawing made into an image like those of the digits data.

Each of those was a 32×32 bitmap with the digit centred at full height, counted in 4×4 blocks.
In the training rows, every class has about the same amount of ink, and nearly all of it lies
in a band 20 wide. So a drawing is stretched to that band, and its pen is made as thick as
that amount of ink takes.
"""

from collections.abc import Collection

import numpy as np

from tutor.experiments.datasets import Floats

Cell = tuple[int, int]  # Row and column, on a grid of squares.

SIDE, BLOCK = 32, 4
_BAND = 20
_INK = 315  # The mean number of black pixels in a training image.
_PEN = 2.0  # The usual half-width of a stroke.
_MOST_STRETCH = 1.6  # Sideways, beyond the stretch in height: a 1 must stay narrow.
_UPRIGHT = 0.5  # The share of a drawing's slant that is taken out.
_ALONG = np.linspace(0, 1, 6)[1:-1, None]


def _strokes(cells: Collection[Cell]) -> Floats:
    """Points along the lines that join neighbouring cells."""
    points = [np.array(sorted(cells), dtype=float)]
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        for row, column in cells:
            # Two cells that are joined round a corner need no line across it.
            by_corner = (
                down and across and ((row, column + across) in cells or (row + 1, column) in cells)
            )
            if (row + down, column + across) in cells and not by_corner:
                points.append((row, column) + _ALONG * (down, across))
    return np.concatenate(points)


def _fitted(points: Floats) -> Floats:
    """The points on the bitmap: straightened, stretched and centred."""
    ys, xs = (points - points.mean(axis=0)).T
    if ys.any():
        xs = xs - _UPRIGHT * np.clip(xs @ ys / (ys @ ys), -1, 1) * ys
    tall, wide = np.ptp(ys), np.ptp(xs)
    up = (SIDE - 2 * _PEN) / max(tall, wide / 3, 1)
    across = min((_BAND - 2 * _PEN) / (wide or 1), _MOST_STRETCH * up)
    centred = np.column_stack([ys - ys.min() - tall / 2, xs - xs.min() - wide / 2])
    return np.asarray(centred * (up, across) + SIDE / 2)


def digit_image(cells: Collection[Cell]) -> Floats:
    """The 64 counts, from 0 to 16 and row by row, for a drawing of any size and place."""
    blocks = SIDE // BLOCK
    if not cells:
        return np.zeros(blocks**2)
    ys, xs = _fitted(_strokes(cells)).T
    pixels = np.arange(SIDE)[:, None] + 0.5
    distances = (((pixels - ys) ** 2)[:, None] + (pixels - xs) ** 2).min(axis=2)
    # Rounded, so that pixels at one distance are inked together, wherever the drawing stood.
    distances = distances.round(6)
    bitmap = distances <= np.sort(distances, axis=None)[_INK - 1]
    return np.asarray(bitmap.reshape(blocks, BLOCK, blocks, BLOCK).sum(axis=(1, 3)), float).ravel()
