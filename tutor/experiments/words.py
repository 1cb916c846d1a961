"""Words as the values of a feature: which columns hold them, and which spellings are one word."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.experiments.datasets import Floats
from tutor.text.tables import Table, is_gap, is_missing, is_number, name_key

_MOST_LEVELS = 10  # Of a scale that ends in a word, such as 2, 4, more.


def _key(word: str) -> str:
    """Equal for two spellings of one word, whatever the case or the width of their letters."""
    return name_key(unicodedata.normalize("NFKC", word))


def _present(table: Table, column: int) -> Counter[str]:
    return Counter(row[column].strip() for row in table.sample if not is_missing(row[column]))


def holds_words(table: Table, column: int) -> bool:
    """Whether a column is of words. A lone word among numbers is a typo, and a dash is a gap."""
    if not table.non_numbers[column]:
        return False
    cells = _present(table, column)
    numbers = sum(count for cell, count in cells.items() if is_number(cell))
    words = [count for cell, count in cells.items() if not is_number(cell) and not is_gap(cell)]
    if not words:
        return False
    return sum(words) > numbers or (len(cells) <= _MOST_LEVELS and min(words) > 1)


def names_the_rows(table: Table, column: int) -> bool:
    """Whether nearly every row has a word of its own, which says nothing about any other row."""
    cells = _present(table, column)
    return len(cells) > 0.75 * cells.total()


def heads_words(first: str, below: list[str]) -> bool:
    """Whether a column's first cell looks like a heading: words recur below it, but not it."""
    keys = set(map(_key, set(below)))
    return len(keys) < len(below) and _key(first) not in keys


def _usual_spellings(words: Iterable[str]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for word, _count in Counter(words).most_common():
        spellings.setdefault(_key(word), word)
    return spellings


def coded(table: Table, column: int) -> tuple[Floats, NDArray[Any]]:
    """Each row's word as a position, or NaN if it is missing; and the words at those positions."""
    cells = table.texts(column)
    spellings = _usual_spellings(cells)
    position = {key: index for index, key in enumerate(spellings)}
    codes = {cell: np.nan if is_missing(cell) else position[_key(cell)] for cell in set(cells)}
    words = np.array(list(spellings.values()), dtype=object)
    return np.array([codes[cell] for cell in cells], dtype=float), words


def word_features(x: NDArray[Any]) -> list[int]:
    """The positions of the features that are words, in rows of shape (n, d)."""
    return [feature for feature, value in enumerate(x[0]) if isinstance(value, str)]


def respelled(x: NDArray[Any], known: NDArray[Any]) -> NDArray[Any]:
    """The rows `x`, with each word in the spelling that is usual in the `known` rows."""
    if x.dtype != object:
        return x
    x = x.copy()
    for feature in word_features(x):
        usual = _usual_spellings(map(str, known[:, feature]))
        spelling = {word: usual.get(_key(word), word) for word in set(x[:, feature])}
        x[:, feature] = [spelling[word] for word in x[:, feature]]
    return x
