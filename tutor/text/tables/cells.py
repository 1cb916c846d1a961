"""What one cell of a table says: a name, a number, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from itertools import filterfalse

from tutor.errors import TutorError
from tutor.text.look import printable
from tutor.text.messages import _

Row = tuple[str, ...]

MAX_CELLS = 15_000_000
DECIMAL_MARKS = ".,"

_MISSING = {"", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null"}
_GAPS = {
    "-",
    "--",
    "–",
    "—",
    ".",
    "none",
    "missing",
    "unknown",
    "#div/0!",
    "#value!",
    "#num!",
    "#ref!",
}
_PLAIN_SIGNS = str.maketrans("−－．％", "--.%")
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{groups}\s'’]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?\s?%?"
    )
    for mark, groups in (".,", ",.")
}
_DECORATION = {mark: re.compile(rf"[^-+\deE{mark}]") for mark in DECIMAL_MARKS}
# Too few digits to overflow, so such a cell is known for a number without working out its value.
_SHORT_NUMBER = re.compile(r"-?[0-9]{1,20}(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]{1,2})?")


def check_size(cells: int) -> None:
    """Refuse a table of so many cells, if they are over the limit."""
    if cells > MAX_CELLS:
        message = _("The file has over {most:,} cells. Use fewer rows.")
        raise TutorError(message.format(most=MAX_CELLS))


def tidy(cell: str) -> str:
    """A cell's text on one line, with single spaces and composed accents."""
    return unicodedata.normalize("NFC", printable(" ".join(cell.split()))).strip()


def name_key(name: str) -> str:
    """Equal for two spellings of one name: Salmon and salmon, or 3 and 3.0."""
    return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", tidy(name).casefold())


def is_missing(cell: str) -> bool:
    """Whether a cell is empty, or holds a usual mark for a value that is not known."""
    return cell.strip().casefold() in _MISSING and cell.strip() != "Na"  # That is sodium.


def is_gap(cell: str) -> bool:
    """Whether a cell among numbers stands for a missing one. A dash could still name a class."""
    return is_missing(cell) or cell.strip().casefold() in _GAPS


def is_number(cell: str) -> bool:
    return bool(_SHORT_NUMBER.fullmatch(cell) or possible_marks(cell))


def not_numbers(cells: Iterable[str]) -> Iterable[str]:
    """The cells that fail `is_number`, without a call of it for each."""
    return filterfalse(possible_marks, filterfalse(_SHORT_NUMBER.fullmatch, cells))


def possible_marks(cell: str) -> list[str]:
    """The decimal marks under which a cell is a number."""
    return [mark for mark in DECIMAL_MARKS if read_number(cell, mark) is not None]


def read_number(cell: str, mark: str) -> float | None:
    """The finite number in a cell whose decimal mark is `mark`, if it holds one."""
    cell = cell.strip() if cell.isascii() else cell.strip().translate(_PLAIN_SIGNS)
    if not _NUMBER[mark].fullmatch(cell):
        return None
    value = float(_DECORATION[mark].sub("", cell).replace(",", "."))
    if not math.isfinite(value):
        return None
    return value / 100 if cell.endswith("%") else value
