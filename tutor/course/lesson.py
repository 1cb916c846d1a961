"""A lesson as read from its file: pages of blocks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tutor.catalogue import Entry
from tutor.course.activities import Lab, Pad, Plot, Trial
from tutor.course.blanks import Blank
from tutor.course.choices import Choice
from tutor.course.prose import Prose
from tutor.course.source import Source, digest
from tutor.course.variant import Draw
from tutor.errors import Place


class Ask(NamedTuple):
    place: Place
    source: Source
    blanks: tuple[Blank, ...]


Block = Prose | Ask | Choice | Plot | Trial | Lab | Pad


def questions_in(block: Block) -> tuple[Blank | Choice, ...]:
    return block.blanks if isinstance(block, Ask) else (block,) if isinstance(block, Choice) else ()


class Page(NamedTuple):
    title: str
    place: Place
    blocks: tuple[Block, ...]

    @property
    def questions(self) -> list[Blank | Choice]:
        return [question for block in self.blocks for question in questions_in(block)]


class Exercise(NamedTuple):
    """What is varied and taken into practice."""

    source: Source
    page: int  # where its first blank is
    story: tuple[Prose | Plot, ...]
    blanks: tuple[Blank, ...]


@dataclass(frozen=True, eq=False)
class Lesson:
    entry: Entry
    title: str
    pages: tuple[Page, ...]
    sources: tuple[Source, ...]
    draw: Draw  # the numbers that it is shown with
    files: frozenset[Path] = frozenset()  # the data, problems and loss tables that it names

    @cached_property
    def questions(self) -> list[Blank | Choice]:
        return [question for page in self.pages for question in page.questions]

    @cached_property
    def outline(self) -> str:
        """Changes when pages or questions do."""
        return digest([(p.title, [(q.id, q.fingerprint) for q in p.questions]) for p in self.pages])

    @cached_property
    def exercises(self) -> list[Exercise]:
        """One for each problem that has blanks, in the order of their first blanks."""
        asked: dict[Source, tuple[int, list[Blank]]] = {}
        for k, page in enumerate(self.pages):
            for question in page.questions:
                if isinstance(question, Blank) and not question.on_run:
                    asked.setdefault(question.source, (k, []))[1].append(question)
        return [
            Exercise(source, k, tuple(_story(self.pages[k], source)), tuple(blanks))
            for source, (k, blanks) in asked.items()
        ]

    def excerpt(self, exercise: Exercise, draw: Draw) -> "Lesson":
        """The exercise alone, as a lesson of one page with other numbers."""
        ask = Ask(exercise.blanks[0].place, exercise.source, exercise.blanks)
        page = self.pages[exercise.page]._replace(blocks=(*exercise.story, ask))
        return replace(self, pages=(page,), draw=draw)


def _story(page: Page, source: Source) -> Iterator[Prose | Plot]:
    prompts = {block.prompt for block in page.blocks if isinstance(block, Choice)}
    for block in page.blocks:
        if block.source is source:
            if isinstance(block, Ask):
                return
            if isinstance(block, Prose | Plot) and block not in prompts:
                yield block
