"""Markdown as terminal text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.text import Text

from tutor.course.markdown import COMMENT, is_comment, is_maths
from tutor.course.prose import Prose
from tutor.course.variant import Parameters
from tutor.terminal.lines import GLUE, Lines, indent, lines_of, spaced, styled, wrap
from tutor.text import latex
from tutor.text.cjk import has_cjk, unbroken_parts
from tutor.text.look import ACCENT, MUTED, Look
from tutor.text.messages import N_, _, cached_by_language

_STYLES = {"strong": "bold", "em": "italic", "s": "strike", "link": "underline"}
_ALERTS = {  # GitHub's
    "[!NOTE]": N_("Note:"),
    "[!TIP]": N_("Tip:"),
    "[!IMPORTANT]": N_("Important:"),
    "[!WARNING]": N_("Warning:"),
    "[!CAUTION]": N_("Caution:"),
}
_UNBROKEN = 32  # the longest inline formula that is kept on one line


@dataclass(frozen=True)
class _CjkCell:
    """A table's cell that `wrap` breaks, since Rich would split its numbers."""

    text: Text

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        longest = max(map(cell_len, unbroken_parts(self.text.plain)))
        return Measurement(longest, Measurement.get(console, options, self.text).maximum)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Lines:
        return wrap(self.text, options.max_width)


def _style(node: SyntaxTreeNode, text: str) -> str:
    """Chinese has no italics: a term is underlined, and a whole sentence, a note, is dimmed."""
    if node.type == "em" and has_cjk(text):
        return MUTED if text.endswith("。") else "underline"
    return _STYLES.get(node.type, "")


class _Writer(NamedTuple):
    """Draws the nodes of one text, with one set of numbers."""

    prose: Prose
    parameters: Parameters
    look: Look

    def phrase(self, node: SyntaxTreeNode) -> Text:
        look = self.look
        if node.type == "placeholder":
            return styled(look, self.prose.value(node.content, self.parameters))
        if is_maths(node):
            shown = latex.inline(self.prose.latex(node.content, self.parameters), look)
            return styled(look, shown.replace(" ", GLUE) if len(shown) <= _UNBROKEN else shown)
        if node.type == "softbreak":
            return Text(" ")
        if node.type == "hardbreak" or (
            node.type == "html_inline" and node.content.startswith("<br")
        ):
            return Text("\n")
        if is_comment(node):
            return Text()
        if node.type == "image":
            alt = "".join(self.phrase(child).plain for child in node.children)
            label = _("[Image: {description}]").format(description=alt) if alt else _("[Image]")
            return styled(look, (label, "" if has_cjk(label) else "italic"))
        if node.type == "text" and node.content in _ALERTS:
            return styled(look, (_(_ALERTS[node.content]), "bold"))
        if not node.children:
            return styled(look, (node.content, ACCENT if node.type == "code_inline" else ""))
        text = Text.assemble(*map(self.phrase, node.children))
        text.stylize(_style(node, text.plain))
        if node.type == "link" and node.markup != "autolink":
            text.append_text(styled(look, (f" ({node.attrs['href']})", MUTED)))
        return text

    def formula(self, node: SyntaxTreeNode, width: int) -> Lines:
        shown = latex.display(
            self.prose.latex(node.content, self.parameters), self.look, max(width - 4, 8)
        )
        return indent([styled(self.look, line) for line in shown], 4)

    def paragraph(self, inline: SyntaxTreeNode, width: int) -> Lines:
        """Wrap a paragraph. A $$ formula in the middle of it still stands on lines of its own."""
        lines, text = [], Text()
        for node in inline.children:
            if node.type == "math_inline_double":
                lines += [
                    *(wrap(text, width) if text.plain.strip() else []),
                    *self.formula(node, width),
                ]
                text = Text()
            elif text or node.type != "softbreak":
                text.append_text(self.phrase(node))
        return lines + (wrap(text, width) if text.plain.strip() else [])

    def items(self, node: SyntaxTreeNode, width: int) -> Lines:
        start, lines = int(node.attrs.get("start", 1)), []
        for k, item in enumerate(node.children):
            mark = f"{start + k}. " if node.type == "ordered_list" else self.look.pick("• ", "- ")
            body = [
                line for child in item.children for line in self.block(child, width - len(mark))
            ]
            lines += indent(body or [Text()], len(mark), Text(mark, MUTED))
        return lines

    def table(self, node: SyntaxTreeNode, width: int) -> Lines:
        from rich import box
        from rich.table import Table

        header, *rows = [row.children for part in node.children for row in part.children]
        rule = (
            box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n")
            if self.look.ascii
            else box.SIMPLE_HEAD
        )
        table = Table(box=rule, show_edge=False, pad_edge=False, border_style=MUTED)
        for cell in header:
            side = str(cell.attrs.get("style", ""))
            justify = "right" if "right" in side else "center" if "center" in side else "left"
            table.add_column(self.cell(cell), justify=justify, overflow="fold")  # type: ignore[arg-type]
        for row in rows:
            table.add_row(*map(self.cell, row))
        return indent(lines_of(table, width - 2), 2)

    def cell(self, node: SyntaxTreeNode) -> Text | _CjkCell:
        text = self.phrase(node)
        text.plain = text.plain.replace(GLUE, " ")
        return _CjkCell(text) if has_cjk(text.plain) else text

    def block(self, node: SyntaxTreeNode, width: int) -> Lines:
        if is_maths(node):
            return self.formula(node, width)
        match node.type:
            case "inline":
                return wrap(self.phrase(node), width)
            case "paragraph":
                return self.paragraph(node.children[0], width)
            case "heading":
                return wrap(Text.assemble(self.phrase(node.children[0]), style="bold"), width)
            case "bullet_list" | "ordered_list":
                return self.items(node, width)
            case "blockquote":
                body = spaced(self.block(child, width - 2) for child in node.children)
                return indent(body, Text(self.look.pick("▎ ", "| "), ACCENT))
            case "table":
                return self.table(node, width)
            case "hr":
                return [Text(self.look.pick("─", "-") * width, MUTED)]
        code = COMMENT.sub("", node.content).strip() if node.type == "html_block" else node.content
        rows = [styled(self.look, line) for line in code.expandtabs(4).splitlines()]
        return indent((row for line in rows for row in wrap(line, width - 2)), 2)


@lru_cache(8)  # and no more, since numbers keep all that was worked out from them
def _layout_for(parameters: Parameters) -> Callable[[Prose, Look, int], Lines]:
    @cached_by_language(512)
    def lay_out(prose: Prose, look: Look, width: int) -> Lines:
        writer = _Writer(prose, parameters, look)
        return spaced(writer.block(node, width) for node in prose.nodes)

    return lay_out


def prose_lines(prose: Prose, parameters: Parameters, look: Look, width: int) -> Lines:
    """An author's text as lines of at most `width` cells."""
    return _layout_for(parameters)(prose, look, width)
