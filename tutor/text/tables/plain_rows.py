"""Rows that are split only when asked for, since making every cell is most of a reader's time."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import overload

from tutor.text.tables.cells import Row


class PlainRows(Sequence[Row]):
    """Lines without quotation marks, in which every separator therefore ends a cell."""

    def __init__(self, lines: list[str], separator: str) -> None:
        self.lines, self.separator = lines, separator

    def __len__(self) -> int:
        return len(self.lines)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> "PlainRows": ...
    def __getitem__(self, index: int | slice) -> "Row | PlainRows":
        if isinstance(index, slice):
            return PlainRows(self.lines[index], self.separator)
        return tuple(map(str.strip, self.lines[index].split(self.separator)))

    def __iter__(self) -> Iterator[Row]:
        return (tuple(map(str.strip, line.split(self.separator))) for line in self.lines)

    def all_have(self, width: int) -> bool:
        """Whether every row has `width` cells."""
        return set(map(str.count, self.lines, repeat(self.separator))) <= {width - 1}

    def column(self, column: int) -> list[str]:
        """One column of rows that are equally wide.

        Those at the ends, where labels and ids stand, need no splitting of the others.
        """
        width = len(self[0])
        if column == 0:
            return self._first_column[:]
        return self._last_column[:] if column == width - 1 else self._cells[column::width]

    @cached_property
    def _first_column(self) -> list[str]:
        return [line.partition(self.separator)[0] for line in self.lines]

    @cached_property
    def _last_column(self) -> list[str]:
        return [line.rpartition(self.separator)[2] for line in self.lines]

    @cached_property
    def _cells(self) -> list[str]:
        return self.separator.join(self.lines).split(self.separator)
