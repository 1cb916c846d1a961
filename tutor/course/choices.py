"""A GitHub task list as a choice question."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from tutor.course.prose import Prose, read_prose
from tutor.course.source import Source, digest
from tutor.errors import Place, TutorError

MAX_OPTIONS = 26
_BOX = re.compile(r"\[([ xX]?)\]\s+(.*)", re.DOTALL)
# "Yes" or "0.5" may be the right option of many questions; a phrase is one question's own.
_DISTINCTIVE = 16


class Option(NamedTuple):
    text: Prose
    right: bool
    feedback: Prose | None


@dataclass(frozen=True, eq=False)
class Choice:
    id: str
    fingerprint: str
    place: Place
    source: Source | None
    options: tuple[Option, ...]
    prompt: Prose | None  # the paragraph before it, which is also a block of its page

    @property
    def right(self) -> list[int]:
        return [k for k, option in enumerate(self.options) if option.right]


def _box(item: SyntaxTreeNode) -> re.Match[str] | None:
    first = item.children[0] if item.children else None
    return _BOX.match(first.children[0].content) if first and first.type == "paragraph" else None


def is_choice(node: SyntaxTreeNode) -> bool:
    return node.type.endswith("_list") and any(map(_box, node.children))


def _option(item: SyntaxTreeNode, file: str, source: Source | None) -> Option:
    place = Place(file, item.map[0] + 1 if item.map else None)
    if not (box := _box(item)):
        raise TutorError("Start every option with [ ], or with [x] if it is right.", place)
    rest = [
        n
        for node in item.children[1:]
        for n in (node.children if node.type == "blockquote" else [node])
    ]
    at = Place(file, rest[0].map[0] + 1) if rest and rest[0].map else place
    feedback = Prose("", tuple(rest), at, source) if rest else None
    return Option(read_prose(box[2], place, source, inline=True), box[1].lower() == "x", feedback)


def read_choice(
    node: SyntaxTreeNode, place: Place, source: Source | None, prompt: Prose | None, id: str | None
) -> Choice:
    """Known by its right options, so that the others and the prose can change freely."""
    options = tuple(_option(item, place.file, source) for item in node.children)
    right = sorted(" ".join(option.text.text.split()) for option in options if option.right)
    if not right:
        raise TutorError("No option of this choice is right. Mark one with [x].", place)
    if not 2 <= len(options) <= MAX_OPTIONS:
        raise TutorError(f"A choice needs from 2 to {MAX_OPTIONS} options.", place)
    texts = [option.text.text for option in options]
    for k, option in enumerate(options):
        if option.text.text in texts[:k]:
            raise TutorError("This option is given twice. Remove one.", option.text.place)
    content = right if len("".join(right)) >= _DISTINCTIVE else [right, sorted(texts)]
    return Choice(
        f"id:{id}" if id else f"choice/{digest(content)}", "", place, source, options, prompt
    )
