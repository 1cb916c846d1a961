"""From a user's table to labelled rows; and test rows matched to the training rows."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tutor.errors import Place, TutorError
from tutor.experiments import features as feature
from tutor.experiments.columns import (
    MAX_FEATURES,
    Columns,
    by_heading,
    check_width,
    named_columns,
    read_columns,
)
from tutor.experiments.datasets import DIGITS, Dataset, Indices, load_digits
from tutor.experiments.labels import Classes, class_key, default_label, read_classes
from tutor.experiments.progress import Progress, silent
from tutor.experiments.reading import Reading, Reason
from tutor.experiments.words import heads_words, respelled, word_features
from tutor.text.messages import _, pgettext
from tutor.text.tables import Table, is_gap, is_missing, is_number, name_key, read_table
from tutor.text.wording import suggest

_MOST_TITLES = 10


def load_dataset(
    source: str | Path,
    label: str | None = None,
    progress: Progress = silent,
    *,
    features: Sequence[str] | None = None,
    encoding: str | None = None,
    like: Dataset | None = None,
    words: bool | None = False,
) -> Dataset:
    """The word `digits`, or a file with a row for each sample.

    `label` and `features` name columns, by heading or by number from 1. Test rows take their
    columns from the training rows that they are `like`. The result's `notes` say what was left out.
    `words` says whether columns of words are features. With None, they are if no feature is a
    number, or if `features` names one.
    """
    if source == DIGITS:
        return load_digits()
    progress(pgettext("a file", "Reading"), 0)
    headings = [label] if label and not is_number(label) else []
    table = settle_header(read_table(Path(source), headings, encoding, numeric=True), like)
    label_column = _label_column(table, label, like)
    whole = _settle_first_row(table, label_column, like.classes if like else ())
    table = _with_classes(whole, label_column)
    classes = read_classes(table.texts(label_column), table, label_column)
    if features:
        chosen = _named_features(table, features, label_column)
        words = bool(word_features(like.x)) if like else words
        columns = read_columns(table, chosen, progress, words, is_chosen=True)
    elif like and (same := _columns_like(table, label_column, like)):
        columns = Columns.of(table, same, [same[i] for i in word_features(like.x)], progress)
    else:
        like, columns = None, _every_column(table, label_column, classes, words, progress)
    data = _dataset(whole, table, label_column, label is not None, classes, columns)
    return replace(data, features=like.features) if like else data


def settle_header(table: Table, like: Dataset | None = None) -> Table:
    """Mend what the reader cannot know of the header, since it goes by numbers alone."""
    if table.header[:1] == (str(len(table.rows)),):  # scikit-learn starts with the table's size.
        titles = [*table.title_lines, table.header_line]
        return replace(table, header=(), title_lines=titles)
    if table.header or len(table.rows) < 2:
        return table
    if not any(map(is_number, table.rows[0])):
        table = _without_titles(table)
        if _is_header_of_words(table, like):
            return table.with_first_row_as_header()
    below = table.with_first_row_as_header()
    is_heading = [
        feature.is_yes_no(below, column) and not feature.is_yes_no(table, column)
        for column in range(min(table.width, MAX_FEATURES))
    ]
    return below if any(is_heading) else table


def _without_titles(table: Table) -> Table:
    """Pass over lines of a single cell above a table of words."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in table.rows[:_MOST_TITLES]]
    start = next((index for index, count in enumerate(filled[:-1]) if count > 1), 0)
    titles = [*table.title_lines, *table.lines[:start]]
    return replace(table, rows=table.rows[start:], lines=table.lines[start:], title_lines=titles)


def _is_header_of_words(table: Table, like: Dataset | None) -> bool:
    """Whether the first row names the features of `like`, or else has no word that recurs."""
    first = table.rows[0]
    if like:
        return bool({*map(name_key, like.features)} & {*map(name_key, first)})
    columns = [table.cells(column)[1:] for column in range(min(table.width, MAX_FEATURES))]
    recurs = [
        name_key(cell) in map(name_key, set(own)) for cell, own in zip(first, columns, strict=False)
    ]
    return not any(recurs) and any(map(heads_words, first, columns))


def _settle_first_row(table: Table, label: int, known: Sequence[str]) -> Table:
    """Tell a header from a first row by whether it holds a class, of this file or `known`."""
    first = table.header or table.rows[0]
    below = table.cells(label) if table.header else table.cells(label)[1:]
    if not below and not any(map(is_number, first)):
        raise TutorError(_("The file has a header but no data. Add some rows."), table.place(0))
    others = [cell.strip() for column, cell in enumerate(first) if column != label]
    if not all(is_gap(cell) or is_number(cell) for cell in others):
        return table
    has_class = class_key(first[label]) in map(class_key, {*known, *below} - {""})
    if table.header and has_class:  # An incomplete row.
        rows, lines = [first, *table.rows], [table.header_line, *table.lines]
        return replace(table, header=(), rows=rows, lines=lines)
    counts_up = any(others == [str(i + start) for i in range(len(others))] for start in (0, 1))
    if not table.header and not has_class and below and others and counts_up:
        return table.with_first_row_as_header()  # Such as: 0, 1, 2, target.
    return table


def _label_column(table: Table, label: str | None, like: Dataset | None) -> int:
    check_width(table)
    if label is not None:
        return table.column(label)
    if like and like.reading and like.reading.label is not None:
        if like.reading.has_header and name_key(like.label) in map(name_key, table.header):
            return table.column(like.label)
        if table.width == len(like.reading.columns):
            return like.reading.label
    return default_label(table)


def _named_features(table: Table, names: Sequence[str], label: int) -> list[int]:
    columns = named_columns(table, names)
    if label in columns:
        message = _("Column '{name}' holds the classes, so it is no feature. Leave it out.")
        raise TutorError(message.format(name=table.name(label)), Place(table.file))
    return columns


def _columns_like(table: Table, label: int, train: Dataset) -> list[int] | None:
    """The training rows' features: by heading if both files have headings, or else by position."""
    others = [column for column in range(table.width) if column != label]
    if not (reading := train.reading):
        if train.class_files and {*map(name_key, train.features)} <= {*map(name_key, table.header)}:
            return by_heading(table, train.features)
        return others if len(others) == len(train.features) else None
    have = [name_key(heading) for heading in table.header]
    if have and reading.has_header and have != list(map(name_key, reading.columns)):
        return by_heading(table, train.features)
    if (table.width, label) == (len(reading.columns), reading.label):
        return list(reading.features)
    return others if len(others) == len(train.features) else None


def _dataset(
    whole: Table, table: Table, label: int, is_label_given: bool, classes: Classes, columns: Columns
) -> Dataset:
    """The complete rows of `table`, which is the part of the `whole` file that has classes."""
    x, is_complete = columns.complete_rows(table)
    features, lines = list(columns.values), np.array(table.lines)[is_complete]
    if not (is_whole := is_complete.all()):
        cells = table.texts(label)
        classes = read_classes([cells[row] for row in np.flatnonzero(is_complete)], table, label)
    reading = Reading(
        file=table.file,
        origin=table.origin,
        columns=tuple(map(table.name, range(table.width))),
        has_header=bool(table.header),
        label=label,
        is_label_given=is_label_given,
        features=tuple(features),
        columns_left_out=dict(sorted(columns.left_out.items())),
        yes_no=columns.yes_no(table),
        telling=tuple(
            column
            for column, own in columns.values.items()
            if feature.gives_the_class_away(own if is_whole else own[is_complete], classes)
        ),
        title_lines=tuple(table.title_lines),
        rows_left_out=_lines_lost(whole, lines),
        merged=classes.merged,
    )
    return Dataset(
        name=table.file,
        x=x,
        labels=classes.labels,
        classes=classes.names,
        features=tuple(map(table.name, features)),
        rows=lines,
        label=table.name(label),
        reading=reading,
    )


def _lines_lost(table: Table, kept: Indices) -> tuple[int, ...]:
    if len(kept) == len(table.lines):
        return ()
    return tuple(np.setdiff1d(table.lines, kept, assume_unique=True).tolist())


def _with_classes(table: Table, label: int) -> Table:
    """The rows that have a class."""
    cells = table.cells(label)
    if not (missing := set(filter(is_missing, set(cells)))):
        return table
    kept = [row for row, cell in enumerate(cells) if cell not in missing]
    if not kept:
        message = _("No row has a class in column '{name}'. Fill it in, or give another --label.")
        raise TutorError(message.format(name=table.name(label)), Place(table.file))
    rows, lines = [table.rows[row] for row in kept], [table.lines[row] for row in kept]
    return replace(table, rows=rows, lines=lines)


def _every_column(
    table: Table, label: int, classes: Classes, words: bool | None, progress: Progress
) -> Columns:
    """All columns that can be features, but for those that number the rows or copy the label."""
    others = [column for column in range(table.width) if column != label]
    columns = read_columns(table, others, progress, words)
    for column, x in list(columns.values.items()):
        if column not in columns.words and feature.numbers_the_rows(
            table, column, x, classes.labels
        ):
            columns.leave_out(column, Reason.ROW_NUMBERS)
    rest = dict(columns.values)
    for column in rest:
        if feature.copies_the_label(table, column, rest, classes):
            columns.leave_out(column, Reason.COPY_OF_LABEL)
    if not columns.values:
        raise _no_features(table, label, columns.left_out)
    return columns


def _no_features(table: Table, label: int, left_out: dict[int, Reason]) -> TutorError:
    if {Reason.ROW_NUMBERS, Reason.COPY_OF_LABEL} & set(left_out.values()):
        message = _(
            "The only columns of numbers count the rows, or copy the classes in column '{name}'. "
            "Add a feature, or name one with --features."
        )
    else:
        message = _(
            "Besides the classes in column '{name}', no column holds numbers. "
            "Give each feature a column of numbers, or of words that recur for the model 'naive'."
        )
    return TutorError(message.format(name=table.name(label)), Place(table.file))


def aligned(test: Dataset, train: Dataset) -> Dataset:
    """`test` with the classes and the features of `train`.

    A few test rows cannot show which columns are features. So if they were read on their own and
    gave other columns, their file is read again with those of `train`.
    """
    differ = len(test.features) != len(train.features)
    differ = differ or word_features(test.x) != word_features(train.x)
    if (reading := test.reading) and (
        differ or (train.is_from_files and test.features != train.features)
    ):
        label = test.label if reading.is_label_given else None
        test = load_dataset(Path(test.name), label, encoding=reading.origin.encoding, like=train)
    if len(test.features) != len(train.features):
        message = _(
            "The training rows have {need} features, but these have {have}. "
            "Give both the same columns."
        )
        raise TutorError(
            message.format(need=len(train.features), have=len(test.features)), Place(test.name)
        )
    known = {class_key(name): index for index, name in enumerate(train.classes)}
    for index, name in enumerate(test.classes):
        if class_key(name) not in known:
            message = _("The training rows have no class '{name}'. {remedy}")
            remedy = suggest(name, train.classes)
            raise TutorError(message.format(name=name, remedy=remedy), test.place_of_class(index))
    positions = np.array([known[class_key(name)] for name in test.classes])
    return replace(
        test,
        x=respelled(test.x, train.x),
        labels=positions[test.labels],
        classes=train.classes,
        features=train.features,
        image_shape=train.image_shape,
    )
