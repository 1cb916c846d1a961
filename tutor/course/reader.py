"""A lesson's Markdown to its pages, with every fault at its line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from markdown_it.tree import SyntaxTreeNode

from tutor.course import activities, error_recovery
from tutor.course.activities import Trial
from tutor.course.asks import ASK_KEYS, FIGURES, needs_problem, read_items
from tutor.course.blanks import Blank
from tutor.course.catalogue import Entry
from tutor.course.choices import Choice, is_choice, is_help, read_choice
from tutor.course.items import Item
from tutor.course.lesson import Ask, Block, Fence, Lesson, Page, questions_in
from tutor.course.markdown import first_line, is_comment
from tutor.course.problem_spec import (
    KEYS,
    FileDigest,
    ProblemSpec,
    data_of,
    read_spec,
)
from tutor.course.prose import Prose
from tutor.course.variant import Parameters
from tutor.errors import Place, TutorError, located, nearest
from tutor.text.yaml_tree import Node, each, faults_in, read_yaml

FENCES = ("problem", "ask", "plot", "experiment", "lab", "pad")
MAX_PROBLEMS = 1000
MAX_QUESTIONS = 5000
MAX_ON_PAGE = 500  # questions: every one is laid out again after each answer
MAX_FAULTS = 200
Check = Callable[[], object]  # raises a fault, if it finds one
_Named = TypeVar("_Named", bound=Item | Trial)


def _fence(node: SyntaxTreeNode) -> str:
    return node.info.strip().lower() if node.type == "fence" else ""


def _question_lines(node: SyntaxTreeNode) -> list[int]:
    """The lines of a block that surely start a question. One may open several blanks."""
    if _fence(node) == "ask":
        return [k for k, line in enumerate(node.content.split("\n"), 1) if line.startswith("- ")]
    return [0] if _fence(node) == "experiment" or is_choice(node) else []


def _questions_and_trials(pages: Iterable[Page]) -> Iterator[Item | Trial]:
    for block in (block for page in pages for block in page.blocks):
        yield from [block] if isinstance(block, Trial) else questions_in(block)


class Stop(Exception):
    """A limit is passed: reading on would only take long."""


class Reader:
    """Reads one lesson. It notes each fault and leaves that block out, so all it keeps works.

    A translation has an `original`, whose problems and questions lend it their ids, in order.
    Given a list `put_off`, it skims: the checks of text and answers go there, for later.
    """

    def __init__(
        self,
        path: Path,
        text: str,
        digest_of: FileDigest,
        original: Lesson | None,
        put_off: list[Check] | None,
    ) -> None:
        self.put_off = put_off
        self.path = path
        self.original = original
        self.folder = (original.entry.path if original else path).parent  # of its data
        self.original_specs = iter(original.specs if original else ())
        self.original_questions = _questions_and_trials(original.pages if original else ())
        self.fences: list[Fence] = []
        self.digest_of = digest_of
        self.text, self.lines = text, text.split("\n")
        self.parameters = Parameters()
        self.faults: dict[str, TutorError] = {}
        self.specs: list[ProblemSpec] = []
        self.spec: ProblemSpec | None = None
        self.broken = False  # the current problem has a fault
        self.broken_ids: set[str] = set()
        self.words: set[str] = set()  # of the problems so far
        # Whether a problem's last experiment is sound.
        self.can_run: dict[ProblemSpec | None, bool] = {}
        self.ids: Counter[str] = Counter()
        self.questions = self.on_page = 0
        self.files: set[Path] = set()
        self.last_blanks: dict[ProblemSpec, Blank] = {}

    def place(self, node: SyntaxTreeNode, offset: int = 0) -> Place:
        return Place(str(self.path), first_line(node) + 1 + offset)

    def stop(self, message: str, place: Place) -> None:
        self.faults[message] = TutorError(message, place)
        raise Stop

    @contextmanager
    def noting(self, place: Place) -> Iterator[None]:
        """Note the faults of a block, and go on after it."""
        try:
            with located(place):
                yield
        except TutorError as error:
            self.faults |= {str(fault): fault for fault in faults_in(error)[:MAX_FAULTS]}
            if len(self.faults) >= MAX_FAULTS:
                self.stop("There are too many faults to go on. Mend those above first.", place)

    def yaml(self, node: SyntaxTreeNode) -> Node:
        if re.search(r"(?m)^ {0,3}```", node.content):
            message = f"This {_fence(node)} block is not closed. End it with a line of ```."
            raise TutorError(message, self.place(node))
        return read_yaml(node.content, self.place(node, 1))

    def verify(self, check: Check) -> None:
        if self.put_off is None:
            check()
        else:
            self.put_off.append(check)

    def check(self, *proses: Prose) -> None:
        spelling = partial(error_recovery.check_spelling, words=self.words) if self.broken else None
        self.verify(lambda: each(lambda prose: prose.check(self.parameters, spelling), proses))

    def check_twins(self, choice: Choice) -> None:
        """Refuse options that are written differently, but that a learner cannot tell apart."""
        seen = set()
        for option in choice.options:
            if (shown := option.text.plain(self.parameters)) in seen:
                message = f"This option shows as '{shown}', and so does one above. Change one."
                raise TutorError(message, option.text.place)
            seen.add(shown)

    def check_size(self, problems: int, questions: int, on_page: int, place: Place) -> None:
        if problems > MAX_PROBLEMS:
            self.stop(f"This lesson is over the limit of {MAX_PROBLEMS} problems. Split it.", place)
        if on_page > MAX_ON_PAGE:
            self.stop(f"This page is over the limit of {MAX_ON_PAGE} questions. Split it.", place)
        if questions > MAX_QUESTIONS:
            self.stop(f"This is over the limit of {MAX_QUESTIONS} questions. Split it.", place)

    def check_size_as_written(self, nodes: list[SyntaxTreeNode]) -> None:
        """Refuse a lesson that is plainly too large, before any of it is worked out."""
        problems = questions = on_page = 0
        for node in nodes:
            if node.tag == "h2":
                on_page = 0
            if _fence(node) == "problem":
                problems += 1
                self.check_size(problems, questions, on_page, self.place(node, 1))
            for offset in _question_lines(node):
                questions, on_page = questions + 1, on_page + 1
                self.check_size(problems, questions, on_page, self.place(node, offset))

    def unique(self, block: _Named) -> _Named:
        """Count a question, and give it an id that no other has."""
        self.ids[block.id] += 1
        self.questions += 1
        self.on_page += 1
        self.check_size(len(self.specs), self.questions, self.on_page, block.place)
        if (count := self.ids[block.id]) > 1 and block.id.startswith("id:"):
            name = block.id.removeprefix("id:").partition("/")[0]
            raise TutorError(f"Another question has the id '{name}'. Rename one.", block.place)
        original = next(self.original_questions, None)
        if isinstance(original, type(block)):
            return block.translating(original)  # type: ignore[return-value, arg-type]
        return block if count == 1 else replace(block, id=f"{block.id}#{count}")

    def in_turn(self, item: Item) -> Item:
        """Tell a blank what its problem has asked before it."""
        if isinstance(item, Blank):
            if earlier := self.last_blanks.get(item.spec):
                item = item.after(earlier)
            self.last_blanks[item.spec] = item
        return item

    def heading(self, node: SyntaxTreeNode) -> Prose:
        return Prose(tuple(node.children), self.place(node), self.spec)

    def title(self, prose: Prose) -> str:
        with self.noting(prose.place):
            self.check(prose)
            if not self.broken:
                return prose.plain(self.parameters)
        return prose.text

    def start_problem(self, tree: Node) -> None:
        self.broken = True
        with self.noting(tree.place):
            tree.mapping("A problem", KEYS)
        self.check_size(len(self.specs) + 1, self.questions, self.on_page, tree.place)
        original = next(self.original_specs, None)
        spec = read_spec(tree.respelt(KEYS), self.folder, self.specs, self.digest_of, original)
        self.parameters.of(spec).check_as_written()
        self.specs.append(spec)
        self.spec, self.broken = spec, False

    def problem(self, node: SyntaxTreeNode) -> None:
        self.broken = True
        self.words |= error_recovery.words_of(node.content)
        with self.noting(self.place(node)):
            tree = self.yaml(node)
            if not (self.broken_ids and self.broken_ids & error_recovery.builds_on(node.content)):
                self.start_problem(tree)
                self.fences.append(Fence("problem", tree, self.spec))
        if self.broken:
            ids = re.findall(r"\bid: *['\"]?([\w-]+)", node.content)
            self.broken_ids |= set(ids) - {spec.key for spec in self.specs}

    def page(self, heading: SyntaxTreeNode | None, nodes: list[SyntaxTreeNode]) -> Page:
        self.on_page = 0
        # What stands above a page's first problem already speaks of that problem, unless
        # the page opens with questions on the one before.
        kinds = ("problem", "ask") if self.spec or self.broken else ("problem",)
        first = next((node for node in nodes if _fence(node) in kinds), None)
        if first and _fence(first) == "problem":
            self.problem(first)
        prose = self.heading(heading) if heading else None
        title = self.title(prose) if prose else ""
        blocks: list[Block] = []
        for above, node in zip([None, *nodes], nodes, strict=False):
            if _fence(node) != "problem":
                with self.noting(self.place(node)):
                    blocks += self.block(node, above, blocks[-1] if blocks else None)
            elif node is not first:
                self.problem(node)
        place = self.place(heading) if heading else Place(str(self.path), 1)
        return Page(title, place, tuple(blocks), prose)

    def check_structure(self, node: SyntaxTreeNode) -> None:
        """Refuse Markdown that would hide a block or drop a cell in silence."""
        kind = _fence(node)
        if kind and (near := nearest(kind.split()[0].strip("{}.:"), FENCES, cutoff=0.75)):
            raise TutorError(f"There is no block '{kind}'. Did you mean '{near}', alone?")
        if node.type == "code_block" and re.match(f"```({'|'.join(FENCES)})\n", node.content):
            raise TutorError("An indented block is shown as code. Remove its indent.")
        for inner in node.walk(include_self=False):
            if _fence(inner) in FENCES:
                message = f"Move this {_fence(inner)} block out of its list or quote."
                raise TutorError(f"{message} Remove its indent.", self.place(inner))
            if inner.type == "tr":  # Markdown would drop the cells that are too many
                cells = re.split(r"(?<!\\)\|", self.lines[first_line(inner)].strip(" >|"))
                if len(cells) > len(inner.children):
                    message = "This row has more cells than its table. Write a | in a cell as \\|."
                    raise TutorError(message, self.place(inner))

    def block(
        self, node: SyntaxTreeNode, above: SyntaxTreeNode | None, before: Block | None
    ) -> list[Block]:
        if (kind := _fence(node)) in FENCES:
            return self.fenced(kind, self.yaml(node))
        self.check_structure(node)
        if is_comment(node) or is_help(node):
            return []
        block: Prose | Choice
        if is_choice(node):
            prompt = before if isinstance(before, Prose) else None
            choice = read_choice(node, above, self.place(node), self.spec, prompt, self.lines)
            block = self.unique(choice)
            self.check(*block.proses)
            if not self.broken:
                self.verify(partial(self.check_twins, block))
        else:
            self.check(block := Prose((node,), self.place(node), self.spec))
        return [] if self.broken else [block]

    def fenced(self, kind: str, tree: Node) -> list[Block]:
        if kind == "experiment" and (own := activities.own_problem(tree, self.folder)):
            self.start_problem(own)
        self.fences.append(Fence(kind, tree, self.spec))
        if self.broken:
            if kind == "ask":
                error_recovery.check_ask(tree, ASK_KEYS, self.words | FIGURES)
            elif kind == "plot":
                activities.plot_name(tree)
            return []
        if kind == "pad":
            return [activities.read_pad(tree, self.spec)]
        if kind == "ask" and (self.spec or not needs_problem(tree)):
            return [ask] if (ask := self.ask(tree)).items else []
        if self.spec is None:
            raise TutorError(f"This {kind} block needs a problem. Put a problem block before it.")
        if self.spec.is_bare:
            raise TutorError(f"This {kind} block needs a problem with classes. Add classes: to it.")
        variant = self.parameters.of(self.spec)
        if kind == "experiment":
            self.can_run[self.spec] = False
            trial = self.unique(activities.read_experiment(tree, variant))
            self.can_run[self.spec] = True
            self.files |= activities.files_named(tree, self.folder)
            return [trial]
        return [(activities.read_plot if kind == "plot" else activities.read_lab)(tree, variant)]

    def ask(self, tree: Node) -> Ask:
        if not tree.value:
            raise TutorError("This ask block is empty. List what to ask, as in '- posterior'.")
        if isinstance(tree.value, str) and re.fullmatch(r"[\w.()]+( [\w.()]+)+", tree.value):
            raise tree.error("Start each question with a dash and a space, as in '- posterior'.")
        spec, items = self.spec, []
        for node in tree.one_or_more():
            with self.noting(node.place):
                for item in read_items(node, self.parameters.of(spec) if spec else None):
                    self.check(*item.proses)
                    if item.needs_run and spec not in self.can_run:
                        raise TutorError("Put an experiment block on this problem before run.*.")
                    self.verify(partial(item.check, self.parameters))
                    if not item.needs_run or self.can_run[spec]:
                        items.append(self.in_turn(self.unique(item)))
        return Ask(tree.place, spec, tuple(items))

    def check_exam(self, questions: list[Item]) -> None:
        if not questions:
            self.stop("This exam has no questions. Write one.", Place(str(self.path), 1))
        for question in questions:
            if question.needs_run:
                message = "An exam cannot ask about an experiment. Leave this out, or minutes:."
                self.stop(message, question.place)

    def lesson(self, entry: Entry, nodes: list[SyntaxTreeNode]) -> Lesson:
        self.check_size_as_written(nodes)
        heading = next((n for n in nodes if n.type == "heading" and n.tag == "h1"), None)
        title = self.title(self.heading(heading)) if heading else entry.title
        sections: list[tuple[SyntaxTreeNode | None, list[SyntaxTreeNode]]] = [(None, [])]
        for node in nodes:
            if node.type == "heading" and node.tag == "h2":
                sections.append((node, []))
            elif node is not heading:
                sections[-1][1].append(node)
        pages = tuple(page for section in sections if (page := self.page(*section)).blocks)
        if not pages and not self.faults:
            self.stop("This lesson has nothing to show. Write a page.", Place(str(self.path), 1))
        if entry.assignment.is_exam and not self.faults:
            self.check_exam([question for page in pages for question in page.questions])
        data = (data_of(s.keys, s.folder) for s in self.specs if "data" in s.keys)
        files = frozenset(self.files.union(path for path in data if isinstance(path, Path)))
        written = Lesson(entry, title, pages, tuple(self.specs), self.parameters, files, self.text)
        return replace(written, fences=tuple(self.fences), original=self.original)
