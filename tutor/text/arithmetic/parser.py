"""Text to an expression tree, each node of which knows where it was typed."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tutor.errors import TutorError
from tutor.text.arithmetic.operators import (
    BOTH,
    COMPARISONS,
    CONSTANTS,
    EITHER,
    FACTORIAL,
    FUNCTIONS,
    NEGATION,
    PER_CENT,
    POWER,
    PRODUCT,
    QUOTIENT,
    SUM,
    UNRESERVED_FUNCTIONS,
    Operator,
    comparison,
    too_large,
)
from tutor.text.arithmetic.tree import (
    Constant,
    Name,
    Operation,
    Span,
    Tree,
    Variable,
    checked_value,
)
from tutor.text.arithmetic.typed import Rewritten, learners_form, plain_form
from tutor.text.arithmetic.values import Value
from tutor.text.arithmetic.writing import Written
from tutor.text.messages import _

MAX_DEPTH = 30
_MAX_HEIGHT = 100  # of the tree, which also grows with each division in a row
RESERVED = frozenset({*FUNCTIONS, *CONSTANTS, "and", "or"})
CALLABLE = FUNCTIONS | UNRESERVED_FUNCTIONS

Token = str | Name


class Expression(NamedTuple):
    """Arithmetic that a person wrote. Its tokens identify it, however it was spaced."""

    tokens: tuple[Token, ...]
    tree: Tree
    takes_lists: bool = True

    @property
    def names(self) -> list[Name]:
        return [token for token in self.tokens if isinstance(token, Name)]

    @property
    def lone_name(self) -> Name | None:
        return self.names[0] if len(self.tokens) == len(self.names) == 1 else None

    def evaluate(self, resolve: Callable[[Name], Value]) -> Value:
        """The value, with `resolve` to say what each name stands for."""

        def one_value(name: Name) -> Value:
            if isinstance(value := resolve(name), tuple) and len(value) != 1:
                says = _("{name} is a list of {count} values. Type the one you need.")
                raise TutorError(says.format(name=name, count=len(value)))
            return value

        return checked_value(self.tree, resolve if self.takes_lists else one_value)


@lru_cache(maxsize=4096)
def parse(text: str) -> Expression:
    """Read an author's expression, which may also compare values."""
    parser = _AuthorsParser(_tokens(plain_form(text)))
    level = parser.atom if is_number(text) else parser.either  # most are only a number
    return Expression(parser.tokens, parser.whole(level))


def parse_typed(text: str) -> Expression:
    """Read a learner's arithmetic."""
    parser = Parser(_tokens(learners_form(text)))
    return Expression(parser.tokens, parser.whole(parser.sum), takes_lists=False)


NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_NUMBER = re.compile(NUMBER)
_WORD = r"#[0-9]+|[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_TOKEN = re.compile(rf"({NUMBER})|({_WORD})|([<>=!]=|\S)")
_INDICES = re.compile(r"\(([^()]*)\)")


def is_built_in(word: str, is_called: bool) -> bool:
    """Whether a word is a function or a constant. `is_called` says that a bracket follows."""
    if word.lower() in RESERVED:
        return word != "E"  # so that E can name a class or a number
    # q(1 - q) is more likely meant as a product.
    return is_called and word != "q" and word.lower() in UNRESERVED_FUNCTIONS


def _tokens(source: Rewritten) -> Iterator[tuple[Token, Span]]:
    at = 0
    while found := _TOKEN.search(source.text, at):
        at, word = found.end(), found[2]
        token: Token
        if word is None:
            token = found[0]
        elif is_built_in(word, source.text[at:].lstrip().startswith("(")):
            token = word.lower()
        elif indices := _INDICES.match(source.text, at):
            at = indices.end()
            token = Name(tuple(word.split(".")), tuple(i.strip() for i in indices[1].split(",")))
        else:
            token = Name(tuple(word.split(".")))
        yield token, source.span(found.start(), at)


def is_number(token: Token) -> bool:
    return isinstance(token, str) and _NUMBER.fullmatch(token) is not None


def _too_deep() -> TutorError:
    return TutorError(_("This nests more than {limit} deep. Simplify it.").format(limit=MAX_DEPTH))


class Parser:
    """Recursive descent: each method reads one level of precedence, the loosest first."""

    def __init__(self, tokens: Iterable[tuple[Token, Span]]) -> None:
        found = list(tokens)
        self.tokens = tuple(token for token, span in found)
        self.spans = [span for token, span in found]
        self.at = 0
        self.depth = 0
        self.heights: dict[Tree, int] = {}

    def whole(self, level: Callable[[], Tree]) -> Tree:
        tree = level()
        if self.next != "":
            raise self.unexpected()
        return tree

    @property
    def next(self) -> Token:
        return self.tokens[self.at] if self.at < len(self.tokens) else ""

    def take(self, *signs: str) -> str:
        token = self.next
        if not isinstance(token, str) or token not in signs:
            return ""
        self.at += 1
        return token

    def unexpected(self) -> TutorError:
        if not self.tokens:
            says = _("There is no number here.")
        elif self.next == "":
            says = _("This stops too soon: a number or a closing bracket is missing.")
        elif self.next == ",":
            says = _("A comma does not belong here. Write decimals with a point: 0.5")
        elif is_number(self.next):
            says = _("An operator such as * or + is missing before {token}.")
        else:
            says = _("'{token}' does not belong here. Use numbers and + - * / ^ ( ).")
        return TutorError(says.format(token=self.next))

    def node(self, start: int, operator: Operator, *operands: Tree) -> Tree:
        """An operation that was typed from the token `start` to the last one taken."""
        span = self.spans[start][0], self.spans[self.at - 1][1]
        node = Operation(operator, *operands, span=span)
        self.heights[node] = 1 + max(self.heights.get(operand, 0) for operand in operands)
        if self.heights[node] > _MAX_HEIGHT:
            raise _too_deep()
        return node

    def joined(self, start: int, operator: Operator, operands: list[Tree]) -> Tree:
        return self.node(start, operator, *operands) if len(operands) > 1 else operands[0]

    def series(self, level: Callable[[], Tree], sign: str) -> list[Tree]:
        operands = [level()]
        while self.take(sign):
            operands.append(level())
        return operands

    def either(self) -> Tree:
        return self.joined(self.at, EITHER, self.series(self.both, "or"))

    def both(self) -> Tree:
        return self.joined(self.at, BOTH, self.series(self.comparison, "and"))

    def comparison(self) -> Tree:
        start, sides, signs = self.at, [self.sum()], []
        while sign := self.take(*COMPARISONS):
            signs.append(sign)
            sides.append(self.sum())
        return self.joined(start, comparison(signs), sides)

    def sum(self) -> Tree:
        start, terms = self.at, [self.product()]
        while sign := self.take("+", "-"):
            at_sign, term = self.at - 1, self.product()
            terms.append(self.node(at_sign, NEGATION, term) if sign == "-" else term)
        return self.joined(start, SUM, terms)

    def starts_factor(self) -> bool:
        """Whether what comes next multiplies without a sign, as in 2pi and 6(0.08)."""
        return self.next in ("(", "√", *CALLABLE, *CONSTANTS)

    def product(self) -> Tree:
        start, factors, has_divided = self.at, [self.signed()], False
        while self.next in ("*", "/") or self.starts_factor():
            if self.next == "/":
                top = self.joined(start, PRODUCT, factors)
                self.at += 1
                factors, has_divided = [self.node(start, QUOTIENT, top, self.signed())], True
            elif self.take("*") or not has_divided:
                factors, has_divided = [*factors, self.signed()], False
            else:
                raise TutorError(_("Add brackets or a * to show where the division ends."))
        return self.joined(start, PRODUCT, factors)

    def signed(self) -> Tree:
        start = self.at
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise _too_deep()
        if self.take("+"):
            tree = self.signed()
        elif self.take("-"):
            tree = self.node(start, NEGATION, self.signed())
        else:
            tree = self.atom()
            if self.take("%"):
                tree = self.node(start, PER_CENT, tree)
            if self.take("^"):
                tree = self.node(start, POWER, tree, self.signed())
        self.depth -= 1
        return tree

    def atom(self) -> Tree:
        start, is_decimal = self.at, is_number(self.next) and "." in self.next
        tree = self.bare_atom()
        return self.node(start, FACTORIAL, tree) if not is_decimal and self.take("!") else tree

    def bare_atom(self) -> Tree:
        start, token = self.at, self.next
        if isinstance(token, Name):
            self.at += 1
            return Variable(token, self.spans[start])
        if is_number(token) or token in CONSTANTS:
            self.at += 1
            value, text = CONSTANTS.get(token) or (float(token), token)
            if math.isinf(value):
                raise too_large()
            return Constant(value, Written(text), self.spans[start])
        if self.take("("):
            return self.closed(self.sum())
        if self.take("√"):
            return self.node(start, FUNCTIONS["sqrt"], self.radicand())
        if not self.take(*CALLABLE):
            raise self.unexpected()
        return self.node(start, CALLABLE[token], *self.arguments(token))

    def arguments(self, function: str) -> list[Tree]:
        start, has_pi = self.at, self.tokens[self.at + 1 : self.at + 2] == ("pi",)
        end = start + (2 if has_pi else 1)
        if is_number(self.next) and self.tokens[end : end + 1] in ((), ("+",), ("-",), (")",)):
            factors = [self.atom() for _token in range(start, end)]  # ln 0.4 + ln 2π
            return [self.joined(start, PRODUCT, factors)]
        if not self.take("("):
            raise TutorError(_("Put brackets after {name}, as in {name}(2).").format(name=function))
        *others, last = self.series(self.sum, ",")
        return [*others, self.closed(last)]

    def radicand(self) -> Tree:
        if self.take("("):
            return self.closed(self.sum())
        tree = self.signed()
        if self.next in CONSTANTS:
            raise TutorError(_("Add brackets to show where the root ends."))
        return tree

    def closed(self, tree: Tree) -> Tree:
        if not self.take(")"):
            raise self.unexpected()
        return tree


class _AuthorsParser(Parser):
    """Names and lists are at home here, so their slips have remedies of their own."""

    def unexpected(self) -> TutorError:
        if isinstance(self.next, Name):
            return TutorError(
                _("An operator such as * or + is missing before {next}.").format(next=self.next)
            )
        if self.next == "[" and self.at and isinstance(name := self.tokens[self.at - 1], Name):
            return TutorError(
                _("To take one value of a list, write entry({name}, 1).").format(name=name)
            )
        return super().unexpected()
