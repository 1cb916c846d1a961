"""The feature columns of a table: finding them by name, and reading their values."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tutor.errors import Place, TutorError
from tutor.experiments import features as feature
from tutor.experiments.datasets import Floats
from tutor.experiments.progress import Progress
from tutor.experiments.reading import Reason
from tutor.experiments.words import coded, holds_words, names_the_rows
from tutor.text.messages import _
from tutor.text.tables import Table, name_key

MAX_FEATURES = 1000


@dataclass
class Columns:
    """The values of some columns, by each one's position in the table, and why others have none."""

    values: dict[int, Floats]  # NaN where one is missing. A word is its position in `words`.
    words: dict[int, NDArray[Any]]
    left_out: dict[int, Reason] = field(default_factory=dict)

    @classmethod
    def of(
        cls, table: Table, chosen: Sequence[int], words: Collection[int], progress: Progress
    ) -> Self:
        """Read the `chosen` columns, of which those in `words` hold words."""
        values = feature.values(table, [c for c in chosen if c not in words], progress)
        spellings = {}
        for column in words:
            values[column], spellings[column] = coded(table, column)
        return cls({column: values[column] for column in chosen}, spellings)

    def leave_out(self, column: int, reason: Reason) -> None:
        del self.values[column]
        self.words.pop(column, None)
        self.left_out[column] = reason

    def yes_no(self, table: Table) -> tuple[int, ...]:
        """The columns whose words became 1 and 0."""
        return tuple(c for c in self.values if c not in self.words and feature.is_yes_no(table, c))

    def complete_rows(self, table: Table) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """The rows that lack no value, as (n, d); and which of the table's rows they are."""
        by_column = np.array(list(self.values.values()))
        is_missing = np.isnan(by_column)
        is_complete = np.asarray(~is_missing.any(axis=0))
        if not is_complete.any() and (is_empty := is_missing.all(axis=1)).any():
            message = _(
                "Column '{name}' has no values. Fill it in, or name other columns with --label "
                "or --features."
            )
            name = table.name(list(self.values)[is_empty.argmax()])
            raise TutorError(message.format(name=name), Place(table.file))
        if not is_complete.any():
            message = _("Every row lacks a value. Fill them in, or choose columns with --features.")
            raise TutorError(message, Place(table.file))
        x: NDArray[Any] = np.ascontiguousarray(by_column.T)
        if not is_complete.all():
            x = x[is_complete]
        if self.words:
            x = x.astype(object)
            for position, column in enumerate(self.values):
                if column in self.words:
                    x[:, position] = self.words[column][x[:, position].astype(int)]
        return x, is_complete


def read_columns(
    table: Table,
    columns: Sequence[int],
    progress: Progress,
    words: bool | None,
    is_chosen: bool = False,
) -> Columns:
    """Read the `columns` that can be features, or all of them if the user has chosen them.

    `words` says whether words are features. With None, they are if no other column would do.
    """
    of_words = [] if words is False else [c for c in columns if holds_words(table, c)]
    left_out = {}
    if not is_chosen:
        left_out = {c: why for c in columns if (why := feature.unreadable(table, c))}
    if words is None and not _needs_words(table, columns, of_words, left_out, is_chosen):
        of_words = []
    for column in () if is_chosen else of_words:
        left_out.pop(column, None)
        if feature.is_mostly_missing(table, column):
            left_out[column] = Reason.MOSTLY_MISSING
        elif names_the_rows(table, column):
            left_out[column] = Reason.ROW_NAMES
    kept = [column for column in columns if column not in left_out]
    read = Columns.of(table, kept, [column for column in of_words if column in kept], progress)
    read.left_out = left_out
    return read


def _needs_words(
    table: Table,
    columns: Sequence[int],
    of_words: list[int],
    left_out: Collection[int],
    is_chosen: bool,
) -> bool:
    """Whether no feature is a number, or the user chose a column that only words can give."""
    if not of_words or (is_chosen and not all(feature.is_yes_no(table, c) for c in of_words)):
        return bool(of_words)
    numbers = [column for column in columns if column not in of_words and column not in left_out]
    return not numbers if is_chosen else all(feature.is_index(table, c) for c in numbers)


def check_width(table: Table) -> None:
    if table.width > MAX_FEATURES + 1:
        message = _("The file has over {most} features. Keep the most useful.")
        raise TutorError(message.format(most=MAX_FEATURES), Place(table.file))


def named_columns(table: Table, names: Sequence[str]) -> list[int]:
    """The columns that a user chose. A name such as 2-5 that heads no column is a range."""
    columns: list[int] = []
    for name in names:
        ends = name.split("-")
        if len(ends) == 2 and all(map(str.isdecimal, ends)) and name not in table.header:
            first, last = sorted(map(table.column, ends))
            columns += range(first, last + 1)
        else:
            columns.append(table.column(name))
    return list(dict.fromkeys(columns))


def by_heading(table: Table, names: Sequence[str]) -> list[int]:
    """The column under each of the headings that the training rows have."""
    have = [name_key(heading) for heading in table.header]
    for name in names:
        if have.count(name_key(name)) != 1:
            message = _(
                "This needs exactly one column '{name}', as the training rows have. "
                "Give both files the same header."
            )
            raise TutorError(message.format(name=name), Place(table.file))
    return [have.index(name_key(name)) for name in names]
