"""A table that has been read, and its columns as text or as numbers."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, compress, count
from operator import itemgetter, not_

from tutor.errors import Place, TutorError
from tutor.text.messages import _
from tutor.text.tables.cells import (
    Row,
    is_gap,
    is_number,
    name_key,
    not_numbers,
    possible_marks,
    read_number,
    tidy,
)
from tutor.text.tables.files import Origin
from tutor.text.tables.plain_rows import PlainRows, lines_of
from tutor.text.wording import suggest

_SAMPLE = 500


@dataclass(frozen=True)
class Table:
    """Rows of equal width. Cells are as typed: read them with `texts` or `numbers`."""

    file: str
    separator: str
    header: Row  # Empty if the file has none.
    rows: Sequence[Row]
    lines: Sequence[int]  # Where each row starts in the file.
    title_lines: Sequence[int]  # Lines above the table that were passed over.
    origin: Origin = field(default_factory=Origin)
    header_line: int = 0  # If there is a header.

    @property
    def encoding(self) -> str | None:
        return self.origin.encoding

    @property
    def notes(self) -> tuple[str, ...]:
        """What to tell the user of how the file was opened."""
        return self.origin.notes(self.file)

    @property
    def plain_lines(self) -> Iterator[str] | None:
        """The rows as lines for a faster parser, unless they need quotation marks or padding.

        Any number that `float` can read in them has the value that `numbers` gives it.
        """
        if not isinstance(self.rows, PlainRows):
            return None
        if self.separator in ", ":
            return self.rows.lines()
        mark = _first_proven_mark(self.rows[:_SAMPLE])
        return lines_of(_with_decimal_points(self.rows.passages(), mark))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def sample(self) -> list[Row]:
        """A few hundred rows from all over the table, by which to judge what a column holds."""
        return list(self.rows[:: 1 + len(self.rows) // _SAMPLE])

    @cached_property
    def non_numbers(self) -> list[Counter[str]]:
        """For each column, the cells of the `sample` that are not numbers."""
        return [Counter(not_numbers(cells)) for cells in zip(*self.sample, strict=True)]

    def place(self, row: int) -> Place:
        return Place(self.file, self.lines[row])

    def name(self, column: int) -> str:
        """What a column is called: its heading, or else its number."""
        return (self.header and self.header[column]) or str(column + 1)

    def column(self, name: str) -> int:
        """The column with this heading in any letter case, or with this number from 1."""
        found = [i for i, heading in enumerate(self.header) if name_key(heading) == name_key(name)]
        if len(found) > 1:
            message = _("Two columns are called '{name}'. Rename one.")
            raise TutorError(message.format(name=name), Place(self.file))
        numbered = [i for i in range(self.width) if name == str(i + 1)]
        if not found and not numbered:
            remedy = suggest(name, map(self.name, range(self.width)))
            message = _("There is no column '{name}'. {remedy}")
            raise TutorError(message.format(name=name, remedy=remedy), Place(self.file))
        return (found or numbered)[0]

    def texts(self, column: int) -> list[str]:
        """A column as tidy text."""
        cells = self.cells(column)
        tidied = {cell: tidy(cell) for cell in set(cells)}
        is_tidy = all(cell == text for cell, text in tidied.items())
        return cells if is_tidy else [tidied[cell] for cell in cells]

    def has_numbers(self, column: int) -> bool:
        return any(is_number(row[column]) for row in self.rows)

    def numbers(self, column: int, gaps: bool = False) -> list[float]:
        """A column of finite numbers, or an error at the first cell that is not one.

        With `gaps`, a missing value is NaN.
        """
        cells = self.cells(column)
        text = "\n".join(cells)
        mark = self._decimal_mark(column, cells, text)
        # float() is many times faster than the pattern, which is left the cells that it fails on.
        is_plain = "_" not in text and mark == "."  # It would take 1_0.
        values = _floats(cells if is_plain else _with_decimal_points(cells, mark))
        if math.isfinite(sum(values)):
            return values
        known: dict[str, float] = {}
        for row in compress(count(), map(not_, map(math.isfinite, values))):
            if (cell := cells[row]) not in known:
                known[cell] = math.nan if gaps and is_gap(cell) else self._number(row, column, mark)
            values[row] = known[cell]
        return values

    def with_first_row_as_header(self) -> "Table":
        """Take the first row as the header. Only the caller can tell one that is all numbers."""
        header = tuple(map(tidy, self.rows[0]))
        return replace(
            self, header=header, rows=self.rows[1:], lines=self.lines[1:], header_line=self.lines[0]
        )

    def cells(self, column: int) -> list[str]:
        """A column as it was typed."""
        if isinstance(self.rows, PlainRows):
            return self.rows.column(column)
        return list(map(itemgetter(column), self.rows))

    def _number(self, row: int, column: int, mark: str) -> float:
        cell = self.rows[row][column]
        if (value := read_number(cell, mark)) is not None:
            return value
        if not cell.strip():
            message = _("Column {name} is empty here. Fill it in, or delete the row.")
        elif is_number(cell):
            message = _(
                "'{cell}' in column {name} does not have the decimal mark '{mark}' of the other "
                "numbers. Write them all the same way."
            )
        else:
            message = _("'{cell}' in column {name} is not a number. Correct it, or delete the row.")
        name = repr(self.name(column))
        raise TutorError(
            message.format(cell=tidy(cell)[:40], name=name, mark=mark), self.place(row)
        )

    def _decimal_mark(self, column: int, cells: list[str], text: str) -> str:
        mark = "," if "," in text else "."
        if mark == "." and (self.separator in ", " or "." not in text):
            return mark
        if self._proven_mark:
            return self._proven_mark
        # Every mark is followed by three digits: fixed decimals if all cells have it, else doubt.
        doubtful = [row for row, cell in enumerate(cells) if mark in cell and is_number(cell)]
        if not doubtful or (self.separator != "," and len(doubtful) == len(cells)):
            return mark
        message = _(
            "In '{cell}' in column '{name}', the '{mark}' may mark decimals or thousands. Save "
            "the numbers without thousands separators, or with one more decimal place."
        )
        cell = tidy(cells[doubtful[0]])
        raise TutorError(
            message.format(cell=cell, name=self.name(column), mark=mark), self.place(doubtful[0])
        )

    @cached_property
    def _proven_mark(self) -> str | None:
        return _first_proven_mark(self.rows)


def _first_proven_mark(rows: Iterable[Row]) -> str | None:
    """The decimal mark of the first number that can be read in one way only."""
    for cell in chain.from_iterable(rows):
        if ("." in cell or "," in cell) and len(marks := possible_marks(cell)) == 1:
            return marks[0]
    return None


def _with_decimal_points(texts: Iterable[str], mark: str | None) -> Iterable[str]:
    """Make each `mark` a point, and spoil the numbers that `float` would then misread."""
    point, comma = ("." if mark == each else "?" for each in ".,")
    return (text.replace("_", "?").replace(".", point).replace(",", comma) for text in texts)


def _floats(cells: Iterable[str]) -> list[float]:
    """What `float` makes of each cell, or else NaN."""
    values = []
    for cell in cells:
        try:
            values.append(float(cell))
        except ValueError:
            values.append(math.nan)
    return values
