"""An author's text, with the values of its `{{ }}` placeholders."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from markdown_it.tree import SyntaxTreeNode

from tutor.course.cjk_markdown import JOINED
from tutor.course.markdown import PLACEHOLDER, first_line, is_comment, is_maths, parse_markdown
from tutor.course.problem_spec import ProblemSpec
from tutor.course.variant import Parameters
from tutor.errors import Place, TutorError, located
from tutor.quantities import show_value
from tutor.text import latex
from tutor.text.arithmetic import Expression, Matrix, Name, Value, parse
from tutor.text.look import Look
from tutor.text.yaml_tree import each


def _no_problem(name: Name) -> Value:
    raise TutorError(f"'{name}' needs a problem. Put a problem block on this page or before it.")


def _value(
    text: str, spec: ProblemSpec | None, parameters: Parameters
) -> tuple[Value, Callable[[], str]]:
    """A placeholder's value, and a way to show it."""
    expression = parse(text)
    if spec is None:
        value = expression.evaluate(_no_problem)
        return value, partial(show_value, value)
    variant, name = parameters.of(spec), expression.lone_name
    if name and len(references := variant.references(name)) == 1:
        return variant.resolve(name), references[0](variant.evaluation).show
    value = variant.value(expression)
    is_stated = name is not None and len(name.path) == 1
    return value, partial(show_value, value, given=is_stated or not expression.names)


def stack_matrices(latex: str) -> str:
    """Set out in rows each matrix that is written as it is typed: [[a; b]; [b; c]]."""

    def stacked(found: re.Match[str]) -> str:
        rows = re.sub(r"\];\\? ?\[", r" \\\\ ", found[1])
        return r"\begin{bmatrix} " + re.sub(r";\\? ?", " & ", rows) + r" \end{bmatrix}"

    return re.sub(r"\[\[(.+?)\]\]", stacked, latex)


def _placeholders(node: SyntaxTreeNode) -> list[str]:
    if node.type == "placeholder":
        return [node.content]
    return PLACEHOLDER.findall(node.content) if is_maths(node) else []


@dataclass(frozen=True, eq=False)
class Prose:
    """One or more blocks of Markdown, or one phrase. Its placeholders speak of `spec`."""

    nodes: tuple[SyntaxTreeNode, ...]
    place: Place
    spec: ProblemSpec | None

    @property
    def text(self) -> str:
        """The source, less the marks of lists, quotes and headings."""
        nodes = (node for top in self.nodes for node in top.walk())
        return "\n".join(n.content for n in nodes if n.type == "inline" or (n.block and n.content))

    def value(self, expression: str, parameters: Parameters) -> str:
        """What a placeholder shows."""
        return _value(expression, self.spec, parameters)[1]()

    def work_out(self, parameters: Parameters) -> None:
        """Raise unless each placeholder has a value. Showing them is far more work."""
        for expression in self.placeholders:
            _value(expression, self.spec, parameters)

    def latex(self, written: str, parameters: Parameters) -> str:
        """A formula with its placeholders filled in."""

        def fill(found: re.Match[str]) -> str:
            value, show = _value(found[1], self.spec, parameters)
            shown = re.sub(r"[%&#_$]", r"\\\g<0>", re.sub(r"[\\{}^~]", "", show()))
            if isinstance(value, str) or (isinstance(value, tuple) and str in map(type, value)):
                return rf"\text{{{shown}}}"
            if isinstance(value, Matrix) and written in self._displayed:
                return stack_matrices(shown)
            # Unbracketed, a negative value would change the meaning of x − μ or of μ².
            before, after = written[: found.start()].rstrip(), written[found.end() :].lstrip()
            is_tied = after.startswith("^") or before.endswith(("-", "−", "+", "times", "cdot"))
            is_loose = shown.startswith("−") or ("e" in shown and after.startswith("^"))
            return f"({shown})" if is_tied and is_loose else f"{{{shown}}}"

        return PLACEHOLDER.sub(fill, written)

    def leaves(self) -> Iterator[tuple[SyntaxTreeNode, Place]]:
        """Each node without children, and its line."""
        first, line = first_line(self.nodes[0]), 0
        for node in (node for top in self.nodes for node in top.walk()):
            line = node.map[0] - first if node.map else line
            if not node.children:
                yield node, Place(self.place.file, (self.place.line or 1) + line)
                is_line_end = node.type.endswith("break") or JOINED in node.meta
                line += 1 if is_line_end else node.content.count("\n")

    @cached_property
    def _displayed(self) -> set[str]:
        """The formulas between double dollars, which have room for rows."""
        nodes = (node for node, _ in self.leaves() if is_maths(node))
        return {node.content for node in nodes if node.type != "math_inline"}

    @cached_property
    def placeholders(self) -> list[str]:
        """The expression in each `{{ }}`."""
        return [text for node, _ in self.leaves() for text in _placeholders(node)]

    def plain(self, parameters: Parameters) -> str:
        """The text as one line without styles, with its values filled in."""
        return self._plain(parameters) if self.placeholders else self._always

    @cached_property
    def _always(self) -> str:
        return self._plain(Parameters())

    def _plain(self, parameters: Parameters) -> str:
        def text(node: SyntaxTreeNode) -> str:
            if node.type == "placeholder":
                return self.value(node.content, parameters)
            if is_maths(node):
                return latex.inline(self.latex(node.content, parameters), Look())
            if node.children:
                between = " " if node.children[0].block else ""
                return between.join(map(text, node.children))
            return " " if node.type.endswith("break") or is_comment(node) else node.content

        return " ".join(" ".join(map(text, self.nodes)).split())

    def check(
        self, parameters: Parameters, instead: Callable[[Expression], None] | None = None
    ) -> None:
        """Raise all its faults. Where there are no values, `instead` judges the placeholders."""

        def check_value(text: str) -> object:
            return instead(parse(text)) if instead else self.value(text, parameters)

        def check_leaf(leaf: tuple[SyntaxTreeNode, Place]) -> None:
            node, place = leaf
            with located(place):
                each(check_value, _placeholders(node))
                if is_maths(node):
                    written = PLACEHOLDER.sub("{1}", node.content) if instead else node.content
                    latex.check_formula(self.latex(written, parameters))
                elif node.type == "text" and "{{" in node.content:
                    meant = re.search(r"\{\{([^{}]{1,60})\}\}", node.content)
                    example = f"{{{{ {meant[1].strip() if meant else 'p'} }}}}"
                    raise TutorError(f"Write a value with spaces inside its braces: {example}.")

        each(check_leaf, self.leaves())


def read_phrase(text: str, place: Place, spec: ProblemSpec | None) -> Prose:
    """Read a prompt, a hint or an option: text that has no blocks."""
    return Prose(tuple(parse_markdown(text, place, inline=True)), place, spec)
