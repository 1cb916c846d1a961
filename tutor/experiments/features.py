"""Which columns of a data file are features, and their values.

Row numbers and copies of the label would give the class away, so they are not features.
"""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from tutor.experiments.datasets import Floats, Indices
from tutor.experiments.labels import LABEL_HEADINGS, Classes
from tutor.experiments.progress import Progress
from tutor.experiments.reading import Reason
from tutor.text.messages import pgettext
from tutor.text.tables import Table, is_gap, is_missing, is_number, name_key

_YES_NO = {
    **dict.fromkeys(("yes", "y", "true", "t", "是", "有", "ja", "oui", "sí", "wahr", "vrai"), 1.0),
    **dict.fromkeys(("no", "n", "false", "f", "否", "无", "nein", "non", "falsch", "faux"), 0.0),
}
_ID_HEADING = re.compile(
    r"(?i:|#|index|no\.?|nr\.?|row|unnamed: 0|序号|编号|学号|(.*[\W_])?id|id[\W_].*)|.*[a-z]I[dD]"
)
_GLANCE = 1000  # So many first values rule out most columns, which saves going through the rest.
_FEWEST_IN_ORDER, _FEWEST_OTHERWISE = 5, 10  # Fewer values may count up by chance.
_CERTAIN_ROWS = 100  # No real feature matches the classes in this many rows.


def is_yes_no(table: Table, column: int) -> bool:
    """Whether a column holds only words such as yes, no, true and false."""
    if not any(cell.strip().casefold() in _YES_NO for cell in table.non_numbers[column]):
        return False
    return all(name_key(cell) in _YES_NO or is_gap(cell) for cell in set(table.cells(column)))


def _sample(table: Table, column: int) -> list[str]:
    return [row[column] for row in table.sample]


def is_mostly_missing(table: Table, column: int) -> bool:
    """For a column of words, in which 'none' is a value like any other."""
    return 2 * sum(map(is_missing, _sample(table, column))) > len(table.sample)


def unreadable(table: Table, column: int) -> Reason | None:
    """Why a column cannot give numbers. A few words among numbers are typos, found later."""
    others = table.non_numbers[column]
    numbers = len(table.sample) - others.total()
    words = sum(count for cell, count in others.items() if not is_gap(cell))
    if 2 * (numbers + words) < len(table.sample):
        return Reason.MOSTLY_MISSING
    if numbers < words and not is_yes_no(table, column):
        return Reason.TEXT
    return None


def values(table: Table, columns: Sequence[int], progress: Progress) -> dict[int, Floats]:
    """Each of the columns as numbers, with NaN where a value is missing."""
    found = _plain_values(table, [column for column in columns if not table.non_numbers[column]])
    for done, column in enumerate(columns):
        if column not in found:
            progress(pgettext("a file", "Reading"), done / len(columns))
            found[column] = _column_values(table, column)
    return found


def _plain_values(table: Table, columns: Sequence[int]) -> dict[int, Floats]:
    """Those of the columns that NumPy can read. It is faster, but takes only plain numbers."""
    if not columns or (lines := table.plain_lines) is None:
        return {}
    try:
        x = np.loadtxt(lines, delimiter=table.separator, usecols=columns, comments=None, ndmin=2)
    except ValueError:
        return {}
    pairs = zip(columns, np.ascontiguousarray(x.T), strict=True)
    return {column: own for column, own in pairs if np.isfinite(own).all()}


def _column_values(table: Table, column: int) -> Floats:
    if not is_yes_no(table, column):
        return np.array(table.numbers(column, gaps=True))
    cells = table.cells(column)
    meaning = {cell: _YES_NO.get(name_key(cell), np.nan) for cell in set(cells)}
    return np.array([meaning[cell] for cell in cells])


def numbers_the_rows(table: Table, column: int, x: Floats, labels: Indices) -> bool:
    """Whether the column's values `x` are a count of the rows, or ids."""
    if (x[:_GLANCE] % 1 > 0).any():
        return False
    labels, x = labels[~np.isnan(x)], x[~np.isnan(x)]
    if len(x) < 2 or (x % 1).any():
        return False
    distinct, steps = len(np.unique(x)), np.diff(x)
    is_mostly_distinct = distinct >= 0.9 * len(x)  # A subject may have been measured twice.
    if table.header and _ID_HEADING.fullmatch(table.header[column]) and is_mostly_distinct:
        return True
    if table.width == 2:  # A textbook's x = 1, 2, 3, … is all that there is to go by.
        return False
    if len(x) < _FEWEST_OTHERWISE:
        return len(x) >= _FEWEST_IN_ORDER and bool((steps == 1).all())
    counts_up = distinct == len(x) and (np.ptp(x) < len(x) or np.mean(steps == 1) >= 0.75)
    within_class = steps[np.diff(labels) == 0]
    restarts = 2 * len(within_class) > len(x) and (within_class == 1).all()
    is_long = column == 0 and not table.header and np.median(x) >= 1e5
    are_serial_numbers = is_long and is_mostly_distinct and np.mean(steps > 0) >= 0.7
    return bool(counts_up or restarts or are_serial_numbers)


def is_index(table: Table, column: int) -> bool:
    """Whether a column numbers the rows, as far as can be told without their classes."""
    if not all(cell.strip().isdecimal() for cell in _sample(table, column)):
        return False
    x = _column_values(table, column)
    return numbers_the_rows(table, column, x, np.zeros(len(x), dtype=np.intp))


def _value_by_class(x: Floats, classes: Classes) -> Floats | None:
    """Each class's value, if the class settles the value and the rows are enough to show it."""
    if len(set(x[:_GLANCE][~np.isnan(x[:_GLANCE])].tolist())) > len(classes.names):
        return None
    known = ~np.isnan(x)
    labels, x = classes.labels[known], x[known]
    by_class = np.full(len(classes.names), np.nan)
    by_class[labels] = x
    if len(x) < 3 * len(by_class) or (by_class[labels] != x).any():
        return None
    return by_class if np.ptp(by_class) > 0 else None


def gives_the_class_away(x: Floats, classes: Classes) -> bool:
    """Whether the values and the classes match one to one."""
    by_class = _value_by_class(x, classes)
    return by_class is not None and len(set(by_class)) == len(by_class)


def copies_the_label(
    table: Table, column: int, columns: Mapping[int, Floats], classes: Classes
) -> bool:
    """Whether one of the `columns` is only the classes again, in another code.

    In a small table, a real yes/no feature may match two classes. It is kept if it is written in
    words, or if the others are all 0 or 1 like it.
    """
    x = columns[column]
    if _value_by_class(x, classes) is None:
        return False
    heading = name_key(table.header[column]) if table.header else ""
    words = {heading, *re.split(r"[\W_]+", heading)}
    if words & {
        *LABEL_HEADINGS,
        *(name_key(name) for name in classes.names if not is_number(name)),
    }:
        return True
    if not gives_the_class_away(x, classes) or len(columns) == 1:
        return False
    looks_real = not table.has_numbers(column) or all(
        np.isin(each, (0, 1)).all() for each in columns.values()
    )
    return len(x) >= _CERTAIN_ROWS or not looks_real
