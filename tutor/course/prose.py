"""Markdown with LaTeX and `{{ }}` in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from tutor import formula
from tutor.course.source import Source
from tutor.course.variant import Draw
from tutor.errors import Place, TutorError, located
from tutor.expression import Name, Value, parse
from tutor.look import Look
from tutor.quantities import show_value

PLACEHOLDER = re.compile(r"\{\{\s((?:(?!\{\{).){1,1000}?)\s\}\}", re.DOTALL)
MATHS = ("math_inline", "math_inline_double", "math_block", "math_block_label")


def _placeholder(state: StateInline, silent: bool) -> bool:
    """Claim `{{ a*b*c }}` before Markdown reads emphasis into it."""
    found = PLACEHOLDER.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.push("placeholder", "", 0).content = found[1]
        state.pos = found.end()
    return found is not None


@cache
def markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # Pandoc's rule for dollars, under which "$6 or $15" is money.
    dollarmath_plugin(parser, allow_space=False, allow_digits=False, double_inline=True)
    parser.inline.ruler.before("emphasis", "placeholder", _placeholder)
    return parser


def is_maths(node: SyntaxTreeNode) -> bool:
    return node.type in MATHS or (node.type == "fence" and node.info.strip() == "math")


def _no_problem(name: Name) -> Value:
    raise TutorError(f"'{name}' needs a problem. Put a problem block on this page or before it.")


def _value(text: str, source: Source | None, draw: Draw) -> tuple[Value, str]:
    expression = parse(text)
    if source is None:
        value = expression.evaluate(_no_problem)
        return value, show_value(value)
    variant, name = draw.of(source), expression.lone_name
    if name and len(references := variant.references(name)) == 1:
        worked = references[0](variant.sheet)
        return worked.value, worked.show()
    value = expression.evaluate(variant.resolve)
    is_stated = name is not None and len(name.path) == 1
    return value, show_value(value, 7 if is_stated or not expression.names else 4)


@dataclass(frozen=True, eq=False)
class Prose:
    """One or more blocks of Markdown. Its placeholders speak of `source`."""

    text: str
    nodes: tuple[SyntaxTreeNode, ...]
    place: Place
    source: Source | None

    def value(self, expression: str, draw: Draw) -> str:
        return _value(expression, self.source, draw)[1]

    def latex(self, written: str, draw: Draw) -> str:
        """A formula with its placeholders filled in."""

        def fill(found: re.Match[str]) -> str:
            value, shown = _value(found[1], self.source, draw)
            shown = re.sub(r"[%&#_$]", r"\\\g<0>", re.sub(r"[\\{}^~]", "", shown))
            if isinstance(value, str):
                return rf"\text{{{shown}}}"
            is_raised = written[found.end() :].lstrip().startswith("^")
            return f"({shown})" if is_raised and re.search("[−e]", shown) else f"{{{shown}}}"

        return PLACEHOLDER.sub(fill, written)

    def leaves(self) -> Iterator[tuple[SyntaxTreeNode, Place]]:
        """Each node without children, and its line."""
        first = self.nodes[0].map[0] if self.nodes and self.nodes[0].map else 0
        line = 0
        for node in (node for top in self.nodes for node in top.walk()):
            line = node.map[0] - first if node.map else line
            if not node.children:
                yield node, Place(self.place.file, (self.place.line or 1) + line)
            line += node.type in ("softbreak", "hardbreak")

    def plain(self, draw: Draw) -> str:
        """As one line of unstyled text."""

        def text(node: SyntaxTreeNode) -> str:
            if node.type == "placeholder":
                return self.value(node.content, draw)
            if is_maths(node):
                return formula.inline(self.latex(node.content, draw), Look())
            if node.children:
                return (" " * node.children[0].block).join(map(text, node.children))
            return " " if node.type.endswith("break") else node.content

        return " ".join(" ".join(map(text, self.nodes)).split())

    def faults(self, draw: Draw) -> Iterator[TutorError]:
        for node, place in self.leaves():
            try:
                with located(place):
                    if node.type == "placeholder":
                        self.value(node.content, draw)
                    elif is_maths(node):
                        formula.check_formula(self.latex(node.content, draw))
                    elif node.type == "text" and "{{" in node.content:
                        raise TutorError("Write a value with spaces inside its braces: {{ p }}.")
            except TutorError as error:
                yield error


def read_prose(text: str, place: Place, source: Source | None, *, inline: bool = False) -> Prose:
    """With `inline`, the text is one phrase, in which "1." or "-" starts no list."""
    tokens = markdown().parseInline(text) if inline else markdown().parse(text)
    return Prose(text, tuple(SyntaxTreeNode(tokens).children), place, source)
