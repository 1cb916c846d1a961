"""What keyboards produce, rewritten in the plain form that the parser reads."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from tutor.errors import TutorError
from tutor.text.arithmetic import chinese
from tutor.text.arithmetic.tree import Span
from tutor.text.messages import _

MAX_LENGTH = 1000

# Soft hyphens, zero-width characters and direction marks come along with pasted text.
_INVISIBLE = (0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xFEFF)
# Not NFKC: that would turn 10² into 102.
_NARROW = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict(zip(map(ord, "。｡、　−–—【】《》〈〉"), "..; ---[]<><>", strict=True))
    | dict.fromkeys(_INVISIBLE, "")
)
_SIGNS = str.maketrans(
    {"×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/", "⁄": "/", "∕": "/"}
    | dict.fromkeys("≤≦⩽", "<=")
    | dict.fromkeys("≥≧⩾", ">=")
    | {"≠": "!=", "π": " pi ", "Φ": " Phi"}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
# Only in 2e - 4, where the e keeps to its number and the sign stands apart, is it Euler's number.
_SPACED_EXPONENT = (
    r"(?<![\w#.])(?:\d+\.?\d*|\.\d+)(?:\s+[eE]\s*[-+]\s+|\s*[eE](?:\s*[-+]?|[-+]\s+))\d"
)
_FULL_STOPS = ".,… "
# All but the end of θ = 0.8/0.2 = 4. A second name, as in x = 1, y = 2, starts a second answer.
_LEAD_UP = r"^[^=≈<>!]+[=≈](?:(?:(?!,\s)[^=≈<>!;])*(?:(?<!\w)[0-9.]+|[)%]|\bpi)\s*[=≈])*"


class Rewritten(NamedTuple):
    """Text that remembers where in the typed text each of its characters came from."""

    text: str
    origins: list[Span]

    def sub(self, pattern: str, rewrite: Callable[[re.Match[str]], str]) -> "Rewritten":
        """As `re.sub`. All of a replacement comes from all of what it replaces."""
        text, origins, at = "", list[Span](), 0
        for found in re.finditer(pattern, self.text):
            start, end = found.span()
            if (new := rewrite(found)) == found[0]:
                continue
            text += self.text[at:start] + new
            origins += self.origins[at:start] + [self.span(start, end)] * len(new)
            at = end
        return Rewritten(text + self.text[at:], origins + self.origins[at:])

    def span(self, start: int, end: int) -> Span:
        return self.origins[start][0], self.origins[end - 1][1]


def narrow(text: str) -> str:
    """Full-width characters and dashes as their ASCII twins, with nothing invisible."""
    return text.translate(_NARROW).strip()


def without_full_stop(text: str) -> str:
    """An answer without the stop that ends it as a sentence."""
    return text.rstrip(_FULL_STOPS)


def check_length(text: str) -> None:
    if len(text.strip()) > MAX_LENGTH:
        says = _("This is over the limit of {limit} characters. Shorten it.")
        raise TutorError(says.format(limit=MAX_LENGTH))


def plain_form(typed: str, *, is_answer: bool = False) -> Rewritten:
    """With one spelling for each sign and number. An answer may have them in Chinese words."""
    check_length(typed)
    text = Rewritten(typed, [(k, k + 1) for k in range(len(typed))])
    if not typed.strip("0123456789."):  # as most of what an author writes is
        return text
    text = text.sub(r"[^\x00-\x7f]", lambda sign: sign[0].translate(_NARROW).translate(_SIGNS))
    if is_answer and not text.text.isascii():
        text = text.sub(chinese.LEAD_UP, lambda words: "")
    if is_answer and chinese.has_only_such_words(text.text):
        text = text.sub(chinese.WORD, chinese.as_signs)
    return (
        text.sub(r"\*\*|……(?=[-(0-9])", lambda power: "^")  # an input method types …… for ^
        .sub("[⁰¹²³⁴-⁹⁺⁻]+", lambda run: f"^({run[0].translate(_RAISED)})")
        .sub(r"([Pp]hi|Q)\^(?:-1|\(-1\))(?=\()", lambda inverse: f"{inverse[1]}inv")
        .sub(r"tan\^(?:-1|\(-1\))(?=\()", lambda inverse: "arctan")
        .sub(r"(?<![.\d])([0-9]*) ?([¼-¾⅐-⅞])", _mixed_number)
        .sub(_SPACED_EXPONENT, lambda number: "".join(number[0].split()))
    )


def _mixed_number(match: re.Match[str]) -> str:
    return f"({match[1] or 0}+{unicodedata.numeric(match[2])!r})"


def formula_form(typed: str, *, is_answer: bool = False) -> Rewritten:
    """As `plain_form`, but any bracket groups, and a sentence's = and full stop are dropped."""
    return (
        plain_form(typed, is_answer=is_answer)
        .sub(rf"^[=≈\s]+|[{_FULL_STOPS}\s]+$", lambda ends: "")
        .sub(r"[\[\]{}]", lambda bracket: "(" if bracket[0] in "[{" else ")")
        .sub(r"(?<![^\W\d])(?:ln|sqrt)(?=[0-9.])", lambda name: f"{name[0]} ")
    )


def learners_form(typed: str) -> Rewritten:
    """As `formula_form`, but a comma is a decimal comma, and x multiplies.

    Of a line with = in it, the last part is the answer.
    """
    # The / key of a Chinese input method types 、, which in one number can part no list.
    return (
        formula_form(typed.replace("、", "/"), is_answer=True)
        .sub(r"\s*[=≈]$", lambda sign: "")
        .sub(_LEAD_UP, lambda lead_up: "")
        .sub(r"(?<=[0-9)%])\s*[xX]\s*(?=[0-9(.])", lambda times: "*")
        .sub(r"(?<![^\W\d])C(?=\()", lambda letter: "choose")
        .sub(r"(?<![\w.#])([0-9]+)C([0-9]+)", lambda pair: f"choose({pair[1]},{pair[2]})")
        .sub(r"(?i)(choose\s*\((?:[^(),]|\([^()]*\))*,)|[0-9.]*,[0-9.,]*", _decimal_comma)
    )


def _decimal_comma(match: re.Match[str]) -> str:
    typed = match[0]
    if match[1]:  # the comma between the two numbers of `choose`
        return typed
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", typed):
        says = _("Is {typed} meant as {decimal} or as {whole}? Type one of those.")
        whole, decimal = typed.replace(",", ""), typed.replace(",", ".")
        raise TutorError(says.format(typed=typed, decimal=decimal, whole=whole))
    if not re.fullmatch(r"[0-9]*,[0-9]+", typed):
        raise TutorError(_("Leave out thousands commas, and separate several values with ;"))
    return typed.replace(",", ".")
