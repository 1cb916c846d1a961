"""The dialect of a lesson: CommonMark with tables, LaTeX, and `{{ }}`."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from tutor.course.cjk_markdown import cjk_plugin
from tutor.course.maths_delimiters import PLACEHOLDER as PLACEHOLDER
from tutor.course.maths_delimiters import maths_plugin
from tutor.errors import Place, TutorError

COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
MAX_NESTING = 24
MAX_PARAGRAPH = 20_000  # characters: some of the parser's searches are quadratic in this
_MATHS = ("math_inline", "math_inline_double", "math_block")
_FENCE = re.compile(r"```\w*\s*")
_WRAPPER = re.compile(r"</?(?:center|div|p)(?:\s[^<>\n]*)?>", re.IGNORECASE)
_CENTER = re.compile(r"</?center>", re.IGNORECASE)
_VERBATIM = re.compile(r"\s*<(?:pre|script|style|textarea)", re.IGNORECASE)
_DELIMITER = re.compile(r"\$.*\$|\\[(\[]", re.DOTALL)


def _placeholder(state: StateInline, silent: bool) -> bool:
    """Claim `{{ a*b*c }}` before Markdown reads emphasis into it."""
    found = PLACEHOLDER.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.push("placeholder", "", 0).content = found[1]
        state.pos = found.end()
    return found is not None


def _open_html(state: StateCore) -> None:
    """Make a paragraph of an HTML block that holds formulas, or whose tags only place its text."""
    tokens: list[Token] = []
    for token in state.tokens:
        html = COMMENT.sub("", token.content) if token.type == "html_block" else ""
        if _VERBATIM.match(html) or not (_WRAPPER.search(html) or _DELIMITER.search(html)):
            tokens.append(token)
            continue
        text = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), token.content)
        text = _WRAPPER.sub("", text).rstrip()
        if token.map and text:
            blank_lines = text[: -len(text.lstrip())].count("\n")
            lines, level = [token.map[0] + blank_lines, token.map[1]], token.level
            tokens += [
                Token("paragraph_open", "p", 1, map=lines, level=level, block=True),
                Token("inline", "", 0, map=lines, level=level + 1, content=text.strip()),
                Token("paragraph_close", "p", -1, level=level, block=True),
            ]
    state.tokens[:] = tokens


def _center(state: StateInline, silent: bool) -> bool:
    """Pass over <center> inside a paragraph."""
    found = _CENTER.match(state.src, state.pos, state.posMax)
    if found:
        state.pos = found.end()
    return found is not None


@cache
def _parser() -> MarkdownIt:
    # Past its own limit the parser drops text in silence, so that limit lies beyond ours.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 4})
    parser.enable(["table", "strikethrough"])
    parser.use(maths_plugin).use(cjk_plugin)
    parser.core.ruler.after("block", "open_html", _open_html)
    parser.inline.ruler.before("html_inline", "center", _center)
    parser.inline.ruler.before("emphasis", "placeholder", _placeholder)
    return parser


def _depth(tokens: list[Token]) -> int:
    depth = deepest = 0
    for token in tokens:
        depth += token.nesting
        deepest = max(deepest, depth + _depth(token.children or []))
    return deepest


def parse_markdown(text: str, first: Place, *, inline: bool = False) -> list[SyntaxTreeNode]:
    """The text's blocks. With `inline`, it is one phrase, in which "1." or "-" starts no list."""

    def fault(message: str, line: int) -> TutorError:
        return TutorError(message, Place(first.file, (first.line or 1) + line))

    length, is_fenced = 0, False
    for k, line in enumerate(text.split("\n")):
        is_fenced ^= _FENCE.fullmatch(line) is not None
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
    """Whether the node is a formula, whose content is LaTeX."""
    return node.type in _MATHS or (node.type == "fence" and node.info.strip() == "math")


def is_comment(node: SyntaxTreeNode) -> bool:
    """Whether the node holds only HTML comments."""
    return node.type.startswith("html_") and not COMMENT.sub("", node.content).strip()


def first_line(node: SyntaxTreeNode) -> int:
    """The line where a block starts, from 0, in the text that was parsed."""
    return node.map[0] if node.map else 0
