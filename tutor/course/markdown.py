"""The dialect of a lesson: CommonMark with tables, LaTeX between dollars, and `{{ }}`."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from tutor.errors import Place, TutorError

PLACEHOLDER = re.compile(r"\{\{\s((?:(?!\{\{).){1,1000}?)\s\}\}", re.DOTALL)
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
MAX_NESTING = 24
MAX_PARAGRAPH = 20_000  # characters: some of the parser's searches are quadratic in this
_MATHS = ("math_inline", "math_inline_double", "math_block")


def _placeholder(state: StateInline, silent: bool) -> bool:
    """Claim `{{ a*b*c }}` before Markdown reads emphasis into it."""
    found = PLACEHOLDER.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.push("placeholder", "", 0).content = found[1]
        state.pos = found.end()
    return found is not None


@cache
def _parser() -> MarkdownIt:
    # Past its own limit the parser drops text in silence, so that limit lies beyond ours.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 4})
    parser.enable(["table", "strikethrough"])
    # Pandoc's rules for dollars, under which "$6 or $15" is money.
    dollarmath_plugin(
        parser,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    parser.inline.ruler.before("emphasis", "placeholder", _placeholder)
    return parser


def _depth(tokens: list[Token]) -> int:
    depth = deepest = 0
    for token in tokens:
        depth += token.nesting
        deepest = max(deepest, depth + _depth(token.children or []))
    return deepest


def parse_markdown(text: str, first: Place, *, inline: bool = False) -> list[SyntaxTreeNode]:
    """With `inline`, the text is one phrase, in which "1." or "-" starts no list."""

    def fault(message: str, line: int) -> TutorError:
        return TutorError(message, Place(first.file, (first.line or 1) + line))

    length, is_fenced = 0, False
    for k, line in enumerate(text.split("\n")):
        is_fenced ^= re.fullmatch(r"```\w*\s*", line) is not None
        length = length + len(line) + 1 if line.strip() and not is_fenced else 0
        if length > MAX_PARAGRAPH:
            limit = f"{MAX_PARAGRAPH} characters"
            raise fault(f"This runs for over {limit} without a blank line. Split it.", k)
    tokens = _parser().parseInline(text) if inline else _parser().parse(text)
    for token in tokens:
        if token.map and token.level + _depth(token.children or []) > MAX_NESTING:
            raise fault(f"This nests more than {MAX_NESTING} deep. Flatten it.", token.map[0])
    return SyntaxTreeNode(tokens).children


def is_maths(node: SyntaxTreeNode) -> bool:
    return node.type in _MATHS or (node.type == "fence" and node.info.strip() == "math")


def is_comment(node: SyntaxTreeNode) -> bool:
    return node.type.startswith("html_") and not COMMENT.sub("", node.content).strip()


def first_line(node: SyntaxTreeNode) -> int:
    """From 0, in the text that was parsed."""
    return node.map[0] if node.map else 0
