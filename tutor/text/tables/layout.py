"""Reading a table: which rows are titles, which is the header, and how wide the rest are."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path

from tutor.errors import Place, TutorError, located
from tutor.text.messages import _
from tutor.text.tables.cells import Row, is_number, name_key, tidy
from tutor.text.tables.files import read_file
from tutor.text.tables.plain_rows import PlainRows
from tutor.text.tables.splitting import SAMPLE, SPACES, find_separator, split_rows
from tutor.text.tables.table import Table


def read_table(
    path: Path, headings: Collection[str] = (), encoding: str | None = None, numeric: bool = False
) -> Table:
    """Read a table as spreadsheets and programs save it. It has a row below any header.

    The header is the first row that holds one of `headings`, or else the fullest row of words
    above the numbers. Only empty rows and titles are left out. A `numeric` table may also be laid
    out as NumPy, MATLAB and R write them: with spaces, a commented header, or row names.
    """
    file = str(path)
    with located(Place(file)):
        text, origin = read_file(path, encoding)
        text = _unwrapped(text)
        separator = find_separator(text, numeric) if origin.encoding else ","
        lines, rows = split_rows(text, separator, file)
    keys = {name_key(heading) for heading in headings}
    titles, start = _find_header(rows[:SAMPLE], keys, separator)
    if start == len(rows):
        raise TutorError(_("The file has no rows of data. Add some."), Place(file))
    body, top = rows[start:], rows[titles : start + SAMPLE]
    header: Row = ()
    width = _usual_width(top)
    if start > titles:
        header = _lined_up(top[0], top[1:], separator) if numeric else top[0]
        # A header may leave its last column unnamed, but it always has the separator before it.
        width = max(_end(header), min(width, len(header)))
    return Table(
        file=file,
        separator=separator,
        header=tuple(map(tidy, header[:width])),
        rows=_of_equal_width(body, lines[start:], width, file),
        lines=lines[start:],
        title_lines=lines[:titles],
        origin=origin,
        header_line=lines[titles],
    )


def _unwrapped(text: str) -> str:
    """Blank out Excel's hint of the separator, or a Markdown fence round the table."""
    if text.startswith("```"):
        return re.sub(r"(?m)^```\w*$", "", text)
    return text[5:] if re.match(r"sep=.\n", text) else text


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _end(row: Row) -> int:
    """The width of a row without the empty cells on its right."""
    return max((position for position, cell in enumerate(row, 1) if cell.strip()), default=0)


def _usual_width(rows: Sequence[Row]) -> int:
    ends = Counter(map(_end, rows[:SAMPLE]))
    return max(ends, key=lambda end: (ends[end], end))


def _number_columns(row: Row) -> set[int]:
    """Where a row holds a number, or a mark in place of one. A comment holds none."""
    if row[0].split(" ")[0] == "#":
        return set()
    return {i for i, cell in enumerate(row) if is_number(cell) or cell in ("?", "NA", "nan", "NaN")}


def _find_header(rows: Sequence[Row], headings: set[str], separator: str) -> tuple[int, int]:
    """How many title rows there are, and where the data start. Between them is the header."""
    for index, row in enumerate(rows):
        if headings and headings.intersection(map(name_key, row)):
            return index, index + 1
    numbers = [_number_columns(row) for row in rows]
    counts = Counter(chain.from_iterable(numbers))
    most = max(counts.values(), default=0)
    numeric = {column for column, count in counts.items() if 2 * count >= most}
    data = next((i for i, own in enumerate(numbers) if 2 * len(own & numeric) >= len(numeric)), 0)
    if data == 0:
        return 0, 0
    width = _end(rows[data])
    if separator == SPACES:  # Each word of a title is a cell, so fullness tells nothing.
        words = len(rows[data - 1]) - rows[data - 1][:1].count("#")
        return (data - 1, data) if words in (width - 1, width) else (data, data)
    fullest = max(range(data), key=lambda index: _filled(rows[index]))
    # A title is a cell or two at the left. Anything wider is not passed over.
    is_title = 2 * _end(rows[fullest]) <= width
    return (data, data) if is_title else (fullest, fullest + 1)


def _lined_up(header: Row, rows: Sequence[Row], separator: str) -> Row:
    """The header without NumPy's comment sign, and with the cell that R omits over row names."""
    width = _usual_width(rows)
    if separator == SPACES and header[0] == "#" and len(header) > width:
        return header[1:]
    names = [row[0] for row in rows]
    are_names = all(name.isdecimal() or not is_number(name) for name in names)
    if len(header) == width - 1 and are_names and len(set(names)) == len(names):
        return ("", *header)
    return (re.sub(r"^# *(?!of )(?=\w)", "", header[0]), *header[1:])


def _of_equal_width(
    rows: Sequence[Row], lines: Sequence[int], width: int, file: str
) -> Sequence[Row]:
    """Pad short rows, and cut empty cells off long ones."""
    if isinstance(rows, PlainRows) and (rows.widths == width).all():
        return rows
    even = list(rows)
    for index in [index for index, row in enumerate(even) if len(row) != width]:
        row = even[index]
        if any(map(str.strip, row[width:])):
            message = _(
                "This row has {cells} cells, but the table has {width} columns. Remove the "
                "extra cells, or put quotation marks round a cell that holds the separator."
            )
            raise TutorError(message.format(cells=len(row), width=width), Place(file, lines[index]))
        even[index] = (row + ("",) * width)[:width]
    return even
