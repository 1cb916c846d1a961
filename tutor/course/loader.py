"""A Markdown file to a Lesson, with every fault at its line."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from markdown_it.tree import SyntaxTreeNode

from tutor.catalogue import MAX_FILE_BYTES, Entry, split_front_matter
from tutor.course import activities
from tutor.course.activities import Trial
from tutor.course.blanks import Blank, read_item
from tutor.course.choices import Choice, is_choice, read_choice
from tutor.course.lesson import Ask, Block, Lesson, Page
from tutor.course.prose import Prose, markdown, read_prose
from tutor.course.source import Source, read_source
from tutor.course.variant import Draw, Variant
from tutor.document import Node, read_yaml
from tutor.errors import Place, TutorError, located, nearest, read_text

FENCES = ("problem", "ask", "plot", "experiment", "lab", "pad")
_Named = TypeVar("_Named", Blank, Choice, Trial)


def _fence(node: SyntaxTreeNode) -> str:
    return node.info.strip().lower() if node.type == "fence" else ""


class _Reader:
    """Goes on after a fault, but says nothing of the blocks that hang on a broken problem."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.lines = text.split("\n")
        self.draw = Draw()
        self.faults: list[TutorError] = []
        self.sources: list[Source] = []
        self.source: Source | None = None
        self.broken = False
        self.broken_ids: list[str] = []
        self.tried: set[Source] = set()  # the problems that have had an experiment
        self.ids: Counter[str] = Counter()

    def place(self, node: SyntaxTreeNode, offset: int = 0) -> Place:
        return Place(str(self.path), (node.map[0] if node.map else 0) + 1 + offset)

    @contextmanager
    def noting(self, place: Place) -> Iterator[None]:
        try:
            with located(place):
                yield
        except TutorError as error:
            self.faults.append(error)

    def yaml(self, node: SyntaxTreeNode) -> Node:
        return read_yaml(node.content, self.place(node, 1))

    def checked(self, *proses: Prose | None) -> None:
        for prose in filter(None, proses):
            self.faults += [] if self.broken else prose.faults(self.draw)

    def unique(self, block: _Named) -> _Named:
        self.ids[block.id] += 1
        if (count := self.ids[block.id]) > 1 and block.id.startswith("id:"):
            raise TutorError(
                f"Another question has the id '{block.id[3:]}'. Rename one.", block.place
            )
        return block if count == 1 else replace(block, id=f"{block.id}#{count}")

    def title(self, heading: SyntaxTreeNode) -> str:
        prose = read_prose(
            heading.children[0].content, self.place(heading), self.source, inline=True
        )
        self.checked(prose)
        return prose.text if self.faults else prose.plain(self.draw)

    def start_problem(self, tree: Node) -> None:
        source = read_source(tree, self.path.parent, self.sources)
        self.draw.of(source).check()
        self.draw.of(source).meets_requirements()
        self.sources.append(source)
        self.source, self.broken = source, False

    def problem(self, node: SyntaxTreeNode) -> None:
        self.broken = True
        if not any(
            re.search(rf"from: *{name}\b|\b{name}\.", node.content) for name in self.broken_ids
        ):
            with self.noting(self.place(node)):
                self.start_problem(self.yaml(node))
        if self.broken:
            self.broken_ids += re.findall(r"^id: *(\w+)", node.content, re.MULTILINE)

    def page(self, heading: SyntaxTreeNode | None, nodes: list[SyntaxTreeNode]) -> Page:
        # Prose above a page's first problem already speaks of that problem.
        first = next((node for node in nodes if _fence(node) == "problem"), None)
        if first:
            self.problem(first)
        title = self.title(heading) if heading else ""
        blocks: list[Block] = []
        for node in nodes:
            if _fence(node) != "problem":
                with self.noting(self.place(node)):
                    blocks += self.block(node, blocks[-1] if blocks else None)
            elif node is not first:
                self.problem(node)
        place = self.place(heading) if heading else Place(str(self.path), 1)
        return Page(title, place, tuple(blocks))

    def block(self, node: SyntaxTreeNode, before: Block | None) -> list[Block]:
        kind = _fence(node)
        if kind in FENCES:
            return self.fenced(kind, self.yaml(node))
        if kind and (near := nearest(kind.split()[0], FENCES, cutoff=0.8)):
            raise TutorError(
                f"There is no block '{kind}'. Did you mean '{near}' alone on this line?"
            )
        if is_choice(node):
            return [self.choice(node, before if isinstance(before, Prose) else None)]
        if node.type == "html_block" and re.fullmatch(r"(?s)\s*<!--.*-->\s*", node.content):
            return []
        for inner in node.walk(include_self=False):
            if _fence(inner) in FENCES:
                message = (
                    f"Move this {_fence(inner)} block out of its list or quote: remove its indent."
                )
                raise TutorError(message, self.place(inner))
        start, end = node.map or (0, 0)
        prose = Prose(
            "\n".join(self.lines[start:end]).rstrip(), (node,), self.place(node), self.source
        )
        self.checked(prose)
        return [prose]

    def choice(self, node: SyntaxTreeNode, prompt: Prose | None) -> Choice:
        above = node.previous_sibling
        comment = above.content if above and above.type == "html_block" else ""
        named = re.fullmatch(r"\s*<!--\s*id:\s*(.+?)\s*-->\s*", comment)
        choice = read_choice(
            node, self.place(node), self.source, prompt, named[1] if named else None
        )
        self.checked(
            *(prose for option in choice.options for prose in (option.text, option.feedback))
        )
        return self.unique(choice)

    def fenced(self, kind: str, tree: Node) -> list[Block]:
        if kind == "experiment" and "source" in (keys := activities.experiment_keys(tree)):
            data = {key: node for key, node in keys.items() if key in ("model", "label")}
            self.start_problem(Node({"data": keys["source"], **data}, tree.place))
        if self.broken:
            return []
        if kind == "pad":
            return [activities.read_pad(tree, self.source)]
        if self.source is None:
            raise TutorError(f"This {kind} block needs a problem. Put a problem block before it.")
        variant = self.draw.of(self.source)
        if kind == "experiment":
            self.tried.add(self.source)
            return [self.unique(activities.read_experiment(tree, variant))]
        if kind == "ask":
            return [self.ask(tree, variant)]
        return [(activities.read_plot if kind == "plot" else activities.read_lab)(tree, variant)]

    def ask(self, tree: Node, variant: Variant) -> Ask:
        if not tree.value:
            raise TutorError("This ask block is empty. List what to ask, as in '- posterior'.")
        blanks = []
        for item in tree.one_or_more():
            with self.noting(item.place):
                for blank in read_item(item, variant):
                    known = len(self.faults)
                    self.checked(*blank.proses)
                    if len(self.faults) > known:
                        break
                    if blank.on_run and variant.source not in self.tried:
                        raise TutorError(
                            "run.* needs an experiment block on this problem before it."
                        )
                    blank.check(self.draw)
                    blanks.append(self.unique(blank))
        return Ask(tree.place, variant.source, tuple(blanks))


def _sections(
    nodes: list[SyntaxTreeNode],
) -> list[tuple[SyntaxTreeNode | None, list[SyntaxTreeNode]]]:
    sections: list[tuple[SyntaxTreeNode | None, list[SyntaxTreeNode]]] = [(None, [])]
    for node in nodes:
        if node.type == "heading" and node.tag == "h2":
            sections.append((node, []))
        else:
            sections[-1][1].append(node)
    return sections


def read_lesson(entry: Entry) -> tuple[Lesson, list[TutorError]]:
    """As much of the lesson as could be read, and all its faults in the order of their lines."""
    try:
        if entry.error:
            raise entry.error
        _, text = split_front_matter(read_text(entry.path, MAX_FILE_BYTES))
    except TutorError as error:
        return Lesson(entry, entry.title, (), (), Draw()), [error]
    reader, nodes = _Reader(entry.path, text), SyntaxTreeNode(markdown().parse(text)).children
    heading = next((node for node in nodes if node.type == "heading" and node.tag == "h1"), None)
    title = reader.title(heading) if heading else entry.title
    pages = [reader.page(*section) for section in _sections([n for n in nodes if n is not heading])]
    shown = tuple(page for page in pages if page.blocks)
    if not shown and not reader.faults:
        reader.faults.append(TutorError("This lesson is empty. Write a page.", pages[0].place))
    faults = {str(fault): fault for fault in reader.faults}.values()
    lesson = Lesson(entry, title, shown, tuple(reader.sources), reader.draw)
    return lesson, sorted(faults, key=lambda fault: (fault.place and fault.place.line) or 0)


@lru_cache(maxsize=1024)
def _read_once(entry: Entry, _stamp: object) -> tuple[Lesson, list[TutorError]]:
    return read_lesson(entry)


def load_lesson(entry: Entry) -> Lesson:
    """Raises the first fault. A lesson is read again only when its file has changed."""
    status = entry.path.stat() if entry.path.exists() else None
    lesson, faults = _read_once(entry, status and (status.st_mtime_ns, status.st_size))
    if faults:
        raise faults[0].with_traceback(None)
    return lesson
