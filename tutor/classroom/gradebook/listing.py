"""What the gradebook's views are: tables whose rows lead on, and the words that they share."""

import time
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from tutor.classroom.gradebook.book import Gradebook
from tutor.classroom.gradebook.work import Grade, Miss
from tutor.classroom.roster import Learner
from tutor.learning.assignments.terms import Phase
from tutor.progress.schema import local_day
from tutor.views.blocks import Block, FirstFit, Group, Heading, Paragraph, Table
from tutor.views.phrases import Phrase, Verbatim

UNREADABLE = "file unreadable"
NOT_STARTED = "not started"
_SHORTER = {"First try": "First", "Quizzes": "Quiz"}  # so that the longest logins fit too


class Reading(NamedTuple):
    """Where the rows end: something to read."""

    title: str
    blocks: Sequence[Block]


class Line(NamedTuple):
    """A row of a listing."""

    cells: Sequence[Phrase]
    leads_to: "Callable[[], Listing | Reading]"
    note: Phrase = ""
    learner: Learner | None = None  # whom it is about, so that a search finds them


class Listing(NamedTuple):
    """A table to print, or to move through on a screen."""

    title: str
    header: Sequence[str]
    lines: Sequence[Line]
    left: int = 1  # this many columns hold words, and the rest numbers
    about: Sequence[Block] = ()
    empty: str = "None so far."
    start: int = 0  # the line to point at first
    shortens: int = 0  # the column that may be cut short in print

    def block(self) -> Block:
        """The listing for print."""
        lines = self.lines
        notes = [line.note for line in lines] if any(line.note for line in lines) else []
        table = Table(self.header, [line.cells for line in lines], self.left, self.shortens, notes)
        narrow = table._replace(header=[_SHORTER.get(each, each) for each in self.header])
        body = FirstFit([table, narrow]) if lines else Paragraph(self.empty)
        return Group([Heading(Verbatim(self.title)), *self.about, body])


def who_header(book: Gradebook) -> list[str]:
    """The headings of `who`. A section is shown where it tells learners apart."""
    return ["Name", "Section"] if book.section_labels else ["Name"]


def who(book: Gradebook, learner: Learner) -> list[Phrase]:
    name = f"{learner.name} ({learner.login})" if learner.name in book.namesakes else learner.name
    if not book.section_labels:
        return [Verbatim(name)]
    return [Verbatim(name), Verbatim(book.section_labels[learner.person.section])]


def short_time(at: float | None) -> str:
    if at is None:
        return "never"
    then = datetime.fromtimestamp(at)
    day = {0: "today", 1: "yesterday"}.get(local_day(time.time()) - local_day(at))
    return f"{day} {then:%H:%M}" if day else f"{then:%Y-%m-%d}"


def score_text(grade: Grade | None) -> str:
    if grade is None:
        return "?"
    return "-" if grade.score is None else f"{grade.score:g}"


def state_of(grade: Grade) -> str:
    """How far a learner is with an assignment, in a word or two."""
    if not grade.is_started:
        return NOT_STARTED
    if grade.terms.is_handed_in:
        return "handed in"
    if grade.terms.assignment.is_exam:
        return "sitting it" if grade.terms.phase is Phase.OPEN else "time ran out"
    return "" if grade.terms.phase is Phase.DUE else "open"


def diagnosis(book: Gradebook, miss: Miss) -> str:
    """What the tutor made of a wrong answer, if anything."""
    if not miss.mistake:
        return ""
    title = book.overview.mistake_title(miss.lesson, miss.mistake)
    return title if miss.certain else f"Perhaps: {title}"
