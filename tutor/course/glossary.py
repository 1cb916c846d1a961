"""A course's terms and formulas, each with the page that teaches it.

The file is read as a lesson is. A `##` heading is a term, a displayed formula under it goes on the
formula sheet, and a link that stands alone leads to the page.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import PurePosixPath
from time import time
from typing import NamedTuple
from urllib.parse import unquote

from tutor.course.catalogue import Course, Entry, bundled, read_entry
from tutor.course.lesson import Lesson, Page
from tutor.course.loader import load_lesson, read_lesson
from tutor.course.markdown import is_maths
from tutor.course.prose import Prose
from tutor.errors import Place, TutorError, nearest
from tutor.text.cjk import has_cjk
from tutor.text.transliterate import GREEK, to_ascii

_BUNDLED = "glossary.md"
_SPELT = str.maketrans(GREEK | {"-": " ", "–": " "})


class Link(NamedTuple):
    """Where a term is taught, as its author wrote it."""

    text: str
    file: str
    anchor: str  # empty for the lesson's first page
    place: Place


class Term(NamedTuple):
    """One entry of the glossary."""

    title: str
    meaning: tuple[Prose, ...]
    link: Link | None

    @property
    def name(self) -> str:
        return _names_in(self.title)[0]

    @property
    def formulas(self) -> list[Prose]:
        return [prose for prose in self.meaning if is_maths(prose.nodes[0])]


def _names_in(title: str) -> list[str]:
    """A heading's name, and its symbols and short forms: after commas, or in brackets."""
    parts = re.split(r"[,，](?![^()]*\))| \(|（", title)
    return [part.strip() if "(" in part else part.strip(" )）") for part in parts]


def anchor_of(title: str) -> str:
    """A heading as it stands after the # of a link, by GitHub's rule."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def _link_in(prose: Prose) -> Link | None:
    """The link to a lesson that is the whole of this paragraph."""
    block = prose.nodes[0]
    parts = block.children[0].children if block.type == "paragraph" else []
    if [part.type for part in parts] != ["link"]:
        return None
    file, _, anchor = unquote(str(parts[0].attrs["href"])).partition("#")
    if "://" in file or not file.lower().endswith(".md"):
        return None
    text = "".join(node.content for node in parts[0].walk())
    return Link(text, PurePosixPath(file).name, anchor, prose.place)


def _term(page: Page) -> Term:
    proses = [block for block in page.blocks if isinstance(block, Prose)]
    links = filter(None, map(_link_in, proses))
    return Term(page.title, tuple(p for p in proses if not _link_in(p)), next(links, None))


def _as_typed(text: str) -> str:
    """Text without what people type in many ways, so that `P(w1 | x)` finds P(ωᵢ|x)."""
    spelt = re.sub(r"[{}\\$*']", "", to_ascii(text.translate(_SPELT)))
    spelt = re.sub(r"_[\dijk]+\b|(?<=[A-Za-z])\d+|_", "", spelt)
    spelt = re.sub(r" ?\| ?", "|", " ".join(spelt.split()))
    return re.sub(r"(?<=[(|])w[ij]?(?=[|)])", "omega", spelt)


class Glossary:
    """The terms of a course, or those of the bundled course if it has no glossary of its own."""

    def __init__(self, course: Course | None = None) -> None:
        self._lessons: dict[str, Entry] = {}
        if course and course.glossary:
            self._lessons = {entry.path.name: entry for entry in course.entries}
        source = load_lesson((course and course.glossary) or read_entry(bundled() / _BUNDLED))
        self.title, self.parameters = source.title, source.parameters
        self.terms = [_term(page) for page in source.pages if page.title]
        self._searched = [
            (_as_typed(term.title), _as_typed(" ".join(map(self._plain, term.meaning))))
            for term in self.terms
        ]

    def _plain(self, prose: Prose) -> str:
        return prose.plain(self.parameters)

    def find(self, query: str) -> list[Term]:
        """The terms that a word or a symbol is in, the best first. Failing any, the nearest."""
        wanted = _as_typed(query)
        return self._matches(wanted) or self._matches(self._respelt(wanted))

    def is_name_of(self, term: Term, query: str) -> bool:
        return _as_typed(query).casefold() in _names_in(_as_typed(term.title).casefold())

    def _matches(self, wanted: str) -> list[Term]:
        start = r"(?<![A-Za-z])" + re.escape(wanted)
        whole = start + r"(?![A-Za-z])"
        patterns = [re.compile(whole), re.compile(whole, re.I), re.compile(start, re.I)]

        def rank(title: str, meaning: str) -> int | None:
            """Case comes first, since it tells P(x) from p(x), and Σ from σ."""
            names = _names_in(title)
            fits = [wanted in names, wanted.casefold() in map(str.casefold, names)]
            fits += [
                bool(pattern.search(text)) for text in (title, meaning) for pattern in patterns
            ]
            return fits.index(True) if any(fits) else None

        if not wanted:
            # Chinese has no alphabet, so its terms keep their author's order.
            return sorted(self.terms, key=lambda t: "" if has_cjk(t.title) else t.title.casefold())
        ranks = [(rank(*texts), k) for k, texts in enumerate(self._searched)]
        return [self.terms[k] for _, k in sorted((r, k) for r, k in ranks if r is not None)]

    def _respelt(self, wanted: str) -> str:
        known = {word for texts in self._searched for word in re.findall(r"\w+", " ".join(texts))}
        return " ".join(nearest(word, known, cutoff=0.75) or word for word in wanted.split())

    def lesson_of(self, term: Term) -> Entry | None:
        """The lesson that teaches a term, if it is in this course and anyone may read it now."""
        entry = self._lessons.get(term.link.file) if term.link else None
        if entry is None or entry.assignment.is_graded or (entry.assignment.opens or 0) > time():
            return None
        return entry

    def page_of(self, term: Term) -> tuple[Lesson, int] | None:
        """The lesson that teaches a term, and the page's number from 0."""
        if not term.link or not (entry := self.lesson_of(term)):
            return None
        lesson = load_lesson(entry)
        return lesson, _anchors(lesson).get(term.link.anchor, 0)


def _anchors(lesson: Lesson) -> dict[str, int]:
    """Each page's number, by its anchor. A translation's pages go by their original's too."""
    pages = [*enumerate(lesson.pages), *enumerate(lesson.original.pages if lesson.original else ())]
    return {anchor_of(page.title): k for k, page in reversed(pages)}


def _fault_of(link: Link, lessons: dict[str, Entry], read: Callable[[Entry], Lesson]) -> str:
    if link.file not in lessons:
        fault, near = f"The course has no lesson '{link.file}'.", nearest(link.file, lessons)
    else:
        anchors = _anchors(read(lessons[link.file]))
        if link.anchor in ("", *anchors):
            return ""
        fault, near = f"{link.file} has no page '#{link.anchor}'.", nearest(link.anchor, anchors)
    return f"{fault} Did you mean '{near}'?" if near else f"{fault} Mend the link."


def strayed_links(glossary: Lesson, original: Lesson) -> list[TutorError]:
    """Each link of a translated glossary that leads elsewhere than its original's."""
    found = []
    for page, their_page in zip(glossary.pages, original.pages, strict=True):
        own, theirs = _term(page).link, _term(their_page).link
        if theirs and (not own or own.file != theirs.file or own.anchor != theirs.anchor):
            message = f"Keep the original's link to {theirs.file}#{theirs.anchor}."
            found.append(TutorError(message, own.place if own else page.place))
    return found


def broken_links(course: Course) -> list[TutorError]:
    """Each link of a course's own glossary that leads to no lesson, or to no page of it."""
    pages = read_lesson(course.glossary)[0].pages if course.glossary else ()
    links = filter(None, (_term(page).link for page in pages))
    lessons = {entry.path.name: entry for entry in course.entries}
    read = cache(lambda entry: read_lesson(entry)[0])  # Many links lead to each lesson.
    faults = ((_fault_of(link, lessons, read), link) for link in links)
    return [TutorError(fault, link.place) for fault, link in faults if fault]
