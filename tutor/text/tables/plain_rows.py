"""Rows that are split only when asked for, since making every cell is most of a reader's time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, overload

from tutor.text.tables.cells import Row, check_size

if TYPE_CHECKING:  # To write a table needs no NumPy.
    import numpy as np
    from numpy.typing import NDArray

    Indices = NDArray[np.intp]

_BLOCK = 1 << 18  # Characters looked through at a time, which fit in the processor's cache.
_PASSAGE = 1000  # The most rows that are copied out at a time.
_BLANKS = " \t\xa0\u202f\u3000"


@dataclass(frozen=True, eq=False)
class PlainRows(Sequence[Row]):
    """Lines without quotation marks, in which every separator therefore ends a cell."""

    text: str
    separator: str
    edges: "Indices"  # Cell k of the whole text lies between `edges[k]` and `edges[k + 1]`.
    firsts: "Indices"  # Each row's first cell.
    widths: "Indices"
    _columns: dict[int, list[str]] = field(init=False, default_factory=dict)

    def __len__(self) -> int:
        return len(self.firsts)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: "slice | Indices") -> "PlainRows": ...
    def __getitem__(self, index: "int | slice | Indices") -> "Row | PlainRows":
        first, width = self.firsts[index], self.widths[index]
        if not first.ndim:  # A NumPy integer names one row too.
            return self._split(self.text[self.edges[first] + 1 : self.edges[first + width]])
        return replace(self, firsts=first, widths=width)

    def __iter__(self) -> Iterator[Row]:
        return map(self._split, self.lines())

    def _split(self, line: str) -> Row:
        return tuple(map(str.strip, line.split(self.separator)))

    def lines(self) -> Iterator[str]:
        """The rows as they were typed."""
        return lines_of(self.passages())

    def passages(self) -> Iterator[str]:
        """The same, with rows that follow each other in the text left together."""
        import numpy as np

        ends = self.firsts + self.widths
        is_opening = self.firsts != np.roll(ends, 1)
        is_opening[::_PASSAGE] = True
        return self._between(self.firsts[is_opening], ends[np.roll(is_opening, -1)])

    def column(self, column: int) -> list[str]:
        """One column of rows that are equally wide."""
        if column not in self._columns:
            cells = self.firsts + column
            self._columns[column] = list(self._between(cells, cells + 1))
        return self._columns[column][:]

    def _between(self, left: "Indices", right: "Indices") -> Iterator[str]:
        text, starts, stops = self.text, self.edges[left] + 1, self.edges[right]
        return (text[start:stop] for start, stop in zip(starts.data, stops.data, strict=True))


def lines_of(passages: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(passage.split("\n") for passage in passages)


def plain_rows(text: str, separator: str) -> tuple[Sequence[int], PlainRows]:
    """The lines that hold something: their numbers, and the rows. Too many cells are refused."""
    import numpy as np

    text = text if text.endswith("\n") else text + "\n"
    codes = np.frombuffer(text.encode("ascii", "replace"), np.uint8)  # One for each character.
    edges, ends_row, cells = [np.array([-1])], [np.array([True])], 0
    for start in range(0, len(codes), _BLOCK):
        block = codes[start : start + _BLOCK]
        found = np.flatnonzero((block == ord(separator)) | (block == ord("\n")))
        check_size(cells := cells + len(found))
        edges.append(start + found)
        ends_row.append(block[found] == ord("\n"))
    firsts = np.flatnonzero(np.concatenate(ends_row))
    rows = PlainRows(text, separator, np.concatenate(edges), firsts[:-1], np.diff(firsts))
    filled = _filled(rows, initials=codes[rows.edges[rows.firsts] + 1])
    return (filled + 1).data, rows[filled]  # A memoryview gives ints, and is sliced without a copy.


def _filled(rows: PlainRows, initials: "NDArray[np.uint8]") -> "Indices":
    """The rows that hold something. Most show it by their first character.

    Any character beyond ASCII is a '?' among the `initials`, and may be a space.
    """
    is_filled = (initials > ord(" ")) & (initials != ord(rows.separator)) & (initials != ord("?"))
    (doubtful,) = (~is_filled & (initials != ord("\n"))).nonzero()
    blank = rows.separator + _BLANKS
    is_filled[doubtful] = [bool(line.strip(blank).strip()) for line in rows[doubtful].lines()]
    filled: Indices = is_filled.nonzero()[0]
    return filled
