"""Chinese, Japanese and Korean text, which has no spaces to say where a line may break."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache, reduce

_FIRST_WIDE = "\u1100"
_SHARED_PUNCTUATION = "“”‘’…—"  # Chinese uses these too, but Unicode does not call them wide
_BETWEEN_IDEOGRAPHS = "(?<=[\u4e00-\u9fff])(?=[\u4e00-\u9fff])"  # slow to compile
_NEEDLESS_SPACE = re.compile(r"(?<=[。？！；，]) (?=\S)")


def is_cjk(char: str) -> bool:
    """Whether a character belongs to these scripts. An emoji is wide too, but does not."""
    if char < _FIRST_WIDE:
        return False
    return unicodedata.east_asian_width(char) in ("W", "F") and unicodedata.category(char) != "So"


def has_cjk(text: str) -> bool:
    """Whether any character of the text belongs to these scripts."""
    return not text.isascii() and any(map(is_cjk, text))


def runs_on(before: str, after: str) -> bool:
    """Whether a line end between two characters stands for nothing, and not for a space.

    Korean puts spaces between its words. Full-width punctuation has its own space built in.
    """
    unspaced = [
        char
        for char in (before, after)
        if is_cjk(char) and not unicodedata.name(char, "").startswith("HANGUL")
    ]
    if len(unspaced) != 1:
        return len(unspaced) == 2
    is_punctuation = unicodedata.category(unspaced[0]).startswith("P")
    return is_punctuation or not set(_SHARED_PUNCTUATION).isdisjoint((before, after))


def _is_letter(char: str) -> bool:
    return is_cjk(char) and char.isalpha()


def _joined(before: str, after: str) -> str:
    left, right = before.removesuffix(" "), after.removeprefix(" ")
    if not (left[-1:].strip() and right[:1].strip()):  # an end, or spaces that align something
        return before + after
    if runs_on(left[-1], right[0]):
        return left + right
    ends = left[-1], right[0]
    is_mixed = any(map(_is_letter, ends)) and all(map(str.isalnum, ends))
    is_subscript = "₀" <= right[0] <= "₉"  # it belongs to what it follows
    return f"{left} {right}" if is_mixed and not is_subscript else before + after


def spaced_join(parts: Iterable[str]) -> str:
    """Text with no space where its parts meet in Chinese, and one between Chinese and a number."""
    return reduce(_joined, parts, "")


def without_needless_spaces(text: str) -> str:
    return _NEEDLESS_SPACE.sub("", text)


def needless_spaces(text: str) -> list[int]:
    """Where a single space follows a full-width stop, as when sentences have been joined."""
    return [found.start() for found in _NEEDLESS_SPACE.finditer(text)]


@lru_cache(maxsize=1024)
def unbroken_parts(line: str) -> tuple[str, ...]:
    """The line, cut wherever it may break. Each part keeps the spaces after it.

    CJK text breaks by Unicode's rules (UAX #14). Other text breaks only at spaces, because those
    rules would split P(a|x) at its bar.
    """
    if not has_cjk(line):
        return tuple(re.findall(r"\s*\S+\s*", line))
    # uniseg is slow, and a line may always break between two ideographs.
    pieces = re.split(_BETWEEN_IDEOGRAPHS, line)
    return tuple(part for piece in pieces for part in (_cut(piece) if piece[1:] else [piece]))


def _cut(line: str) -> list[str]:
    from uniseg.linebreak import line_break_units  # type: ignore[import-untyped]

    # uniseg's time is quadratic in a run of spaces or accents, so it is shown no long one.
    units: list[str] = []
    for text, run in re.findall(r"(?s)(.*?)(\W{40,}|\Z)", line):
        *others, last = [*line_break_units(text)] or [""]
        units += [*others, last + run]
    parts: list[str] = []
    for unit in filter(None, units):
        if parts and not (parts[-1][-1].isspace() or is_cjk(parts[-1][-1]) or has_cjk(unit[:2])):
            parts[-1] += unit
        else:
            parts.append(unit)
    return parts
