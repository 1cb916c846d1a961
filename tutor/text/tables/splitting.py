"""From text to rows of cells: find the separator, and split. The csv module reads quotes."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from tutor.errors import Place, TutorError
from tutor.text.messages import _
from tutor.text.tables.cells import MAX_CELLS, Row, check_size, is_number
from tutor.text.tables.plain_rows import plain_rows

SAMPLE = 60  # The layout is judged from this many lines at the top.
SPACES = " "  # As a separator: any run of spaces and tabs.

_SEPARATORS = "\t;|,"  # The comma is last, so that decimal commas lose a tie.


def find_separator(text: str, numeric: bool) -> str:
    """The sign between the cells. Spaces count only in a `numeric` table: names hold them too."""
    top = _top_lines(text)
    unquoted = [re.sub(r'"[^"]*"', '""', line) for line in top]
    separator = max(_SEPARATORS, key=lambda candidate: _evenness(unquoted, candidate))
    if not numeric:
        return separator
    if not any(separator in line for line in unquoted):
        return SPACES
    if _is_column_of_decimal_commas(top):
        return ";"
    cells = [cell.strip('" ') for line in top for cell in line.split(separator)]
    is_table = len(top) > 1 and all(separator in line for line in unquoted)
    if is_table and not any(map(_holds_only_numbers, cells)):
        return separator  # Any numbers are parts of phrases, such as: under 30.
    words = [word for line in unquoted for word in line.split() if not word.endswith(separator)]
    if sum(map(is_number, words)) > 1.5 * sum(map(is_number, cells)):
        return SPACES
    return separator


def _holds_only_numbers(cell: str) -> bool:
    return bool(cell) and all(map(is_number, cell.split()))


def _is_column_of_decimal_commas(lines: list[str]) -> bool:
    """Whether numbers such as 1,5 stand under a heading that has no comma."""
    if re.search(r"[,;|\t]", lines[0]) or is_number(lines[0]):
        return False
    return all(re.fullmatch(r"[-+−]?\d+(,\d+)?", line) for line in lines[1:])


def _top_lines(text: str) -> list[str]:
    lines = text[:1_000_000].split("\n", 10 * SAMPLE)[: 10 * SAMPLE]
    return [line.strip(" ") for line in lines if line.strip()][:SAMPLE]


def _evenness(lines: list[str], separator: str) -> tuple[int, bool]:
    """How many lines `separator` cuts into the same number of cells. One column is a comma's."""
    counts = Counter(line.count(separator) for line in lines if separator in line)
    return max(counts.values(), default=0), not counts and separator == ","


def _without_wide_gaps(lines: list[str]) -> list[str]:
    """Make two tabs one, in each line that would otherwise have more cells than the table."""
    if not (counts := Counter(line.count("\t") for line in lines if "\t" in line)):
        return lines
    usual, in_first_row = counts.most_common(1)[0][0], next(iter(counts))
    for index, line in enumerate(lines):
        if line.count("\t") > max(usual, in_first_row):
            narrow = re.sub(r"\t+", "\t", line.rstrip())
            if narrow.count("\t") == usual:
                lines[index] = narrow
    return lines


def split_rows(text: str, separator: str, file: str) -> tuple[Sequence[int], Sequence[Row]]:
    """The line that each row starts on, and the rows. Those that hold nothing are passed over."""
    if separator == SPACES:
        text = "\n".join(" ".join(line.split(maxsplit=MAX_CELLS)) for line in _lines(text))
    elif separator == "\t" and "\t\t" in text:
        text = "\n".join(_without_wide_gaps(_lines(text)))
    if '"' not in text:
        return plain_rows(text, separator)
    check_size(text.count("\n") + text.count(separator))
    if '"' not in (unquoted := _unquoted(text, separator)):
        return plain_rows(unquoted, separator)
    return _split_quoted(text.split("\n"), separator, file)


def _lines(text: str) -> list[str]:
    check_size(text.count("\n"))
    return text.split("\n")


def _unquoted(text: str, separator: str) -> str:
    """Without the quotation marks round cells that need none, such as R puts round every word."""
    edge = re.escape(separator) + r"\n"
    opening = rf'"(?<![^{edge}]")'  # At a cell's start. The mark comes first, as it is found fast.
    whole_cell = rf'{opening}([^"{edge}]*+)"(?![^{edge}])'
    return "".join(re.split(whole_cell, text))  # It keeps the group, faster than `re.sub` would.


def _split_quoted(source: list[str], separator: str, file: str) -> tuple[list[int], list[Row]]:
    ended = (line + "\n" for line in source)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    lines, rows, line = [], [], 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                lines.append(line)
                rows.append(tuple(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        message = _("This row is not valid CSV ({reason}). Check its quotation marks.")
        raise TutorError(message.format(reason=error), Place(file, line)) from None
    return lines, rows
