"""A grid of terminal cells to draw on, and its conversion to Rich text."""

from typing import Any, NamedTuple

import numpy as np
from rich.cells import cell_len
from rich.text import Span, Text

from tutor.plots.arrays import Floats, Ints
from tutor.plots.words import shown
from tutor.text.look import Look

_BRAILLE = np.array([chr(0x2800 + bits) for bits in range(256)], dtype=object)
_DOT_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]], dtype=np.uint8)


class Canvas:
    """Cells with a glyph and an ink (a Rich style). Row 0 is the top.

    Words are kept whole in their first cell and are never drawn over, so a wide
    character cannot be cut in two.
    """

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self.used = np.zeros((height, width), dtype=bool)
        self.worded = np.zeros((height, width), dtype=bool)
        self._glyphs = np.empty((height, width), dtype=object)
        self._glyphs.fill(" ")
        self._inks = np.zeros((height, width), dtype=np.intp)
        self._dots = np.zeros((height, width), dtype=np.uint8)
        self._palette = {"": 0}

    def measure(self, text: str) -> int:
        return cell_len(shown(text, self.look))

    def write(self, row: int, column: int, text: str, ink: str = "") -> bool:
        """Write `text`, unless it would leave the canvas or cover other words."""
        text = shown(text, self.look)
        end = column + cell_len(text)
        if not (0 <= row < self.height and 0 <= column < end <= self.width):
            return False
        cells = row, slice(column, end)
        if self.worded[cells].any():
            return False
        self._set(cells, "", ink)
        self._glyphs[row, column] = text
        self.worded[cells] = True
        return True

    def write_apart(self, row: int, column: int, text: str, ink: str = "") -> bool:
        """As `write`, but only with a cell between it and the words on either side."""
        beside = slice(max(column - 1, 0), column + self.measure(text) + 1)
        return not self.worded[row, beside].any() and self.write(row, column, text, ink)

    def paint(self, rows: Any, columns: Any, glyph: str, ink: str, behind: bool = False) -> None:
        """Put `glyph` in the cells that the indices name; if `behind`, only in empty ones."""
        rows, columns = np.broadcast_arrays(np.atleast_1d(rows), columns)
        inside = (rows >= 0) & (rows < self.height) & (columns >= 0) & (columns < self.width)
        rows, columns = rows[inside], columns[inside]
        open_ = ~(self.used if behind else self.worded)[rows, columns]
        self._set((rows[open_], columns[open_]), glyph, ink)

    def dot(self, rows: Ints, columns: Ints, ink: str) -> None:
        """Set braille dots, of which a cell has 4 rows and 2 columns."""
        dots = np.zeros((4 * self.height, 2 * self.width), dtype=bool)
        dots[rows, columns] = True  # A fine curve gives each dot many times over.
        rows, columns = dots.nonzero()
        open_ = ~self.worded[rows // 4, columns // 2]
        rows, columns = rows[open_], columns[open_]
        cells = rows // 4, columns // 2
        np.bitwise_or.at(self._dots, cells, _DOT_BITS[rows % 4, columns % 2])
        self._set(cells, _BRAILLE[self._dots[cells]], ink)

    def _set(self, cells: Any, glyphs: Any, ink: str) -> None:
        self._glyphs[cells] = glyphs
        self._inks[cells] = self._palette.setdefault(ink, len(self._palette))
        self.used[cells] = True

    def lines(self) -> list[Text]:
        """The rows down to the last one drawn on, with one span to each run of an ink."""
        palette = list(self._palette)
        # A blank takes the ink before it, so that gaps do not break up the runs.
        source = np.maximum.accumulate(np.where(self.used, np.arange(self.width), 0), axis=1)
        inks = np.take_along_axis(self._inks, source, axis=1)
        changes = np.diff(inks, axis=1, prepend=-1) != 0
        ends = np.trim_zeros(source[:, -1] + self.used.any(axis=1), "b").tolist()
        lines = []
        for row in range(len(ends)):
            glyphs = self._glyphs[row, : ends[row]].tolist()
            starts = changes[row].nonzero()[0].tolist()
            text, spans = "", []
            for start, end in zip(starts, [*starts[1:], self.width], strict=True):
                offset = len(text)
                text += "".join(glyphs[start:end])
                if ink := palette[inks[row, start]]:
                    spans.append(Span(offset, len(text), ink))
            lines.append(Text(text, spans=spans, no_wrap=True))
        return lines


class Room(NamedTuple):
    """The cells that a picture may take, and the characters that it may use."""

    width: int
    height: int
    look: Look

    def canvas(self) -> Canvas:
        """A blank canvas of this size."""
        return Canvas(*self)


def trace(rows: Floats, columns: Floats) -> tuple[Ints, Ints]:
    """The whole-number points on the line through the given ones, which a NaN breaks."""
    points = np.floor([rows, columns])
    steps = points[:, 1:] - points[:, :-1]
    lengths = np.maximum(*np.abs(steps))
    counts = np.where(np.isnan(lengths), 0, lengths + 1).astype(np.intp)
    segment = np.repeat(np.arange(len(counts)), counts)
    first = np.cumsum(counts) - counts
    share = (np.arange(len(segment)) - first[segment]) / np.maximum(lengths, 1)[segment]
    down, along = (
        np.rint(start[segment] + step[segment] * share).astype(np.intp)
        for start, step in zip(points, steps, strict=True)
    )
    return down, along
