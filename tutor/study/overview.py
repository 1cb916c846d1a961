"""A course at a glance. It starts from titles alone, so that it can be shown at once."""

from typing import NamedTuple

from tutor.catalogue import Course, Entry
from tutor.errors import TutorError
from tutor.progress.attempts import Attempt, Records, Scope, since_restart
from tutor.progress.store import Store


class Outline(NamedTuple):
    """All that the contents need of a lesson."""

    title: str
    pages: tuple[str, ...]
    questions: tuple[tuple[str, str], ...]  # id and fingerprint


class Standing(NamedTuple):
    questions: int
    right: int
    first_try: int
    settled: int  # right, or revealed

    @property
    def is_done(self) -> bool:
        return 0 < self.questions == self.settled


def scope_of(entry: Entry, sitting: str = "") -> Scope:
    return Scope(entry.course, entry.id, sitting)


def read_outline(entry: Entry) -> Outline | TutorError:
    """The slow part: it parses the lesson. It touches no store, so any thread may call it."""
    from tutor.course.loader import load_lesson

    try:
        lesson = load_lesson(entry)
    except TutorError as error:
        return error
    questions = tuple((question.id, question.fingerprint) for question in lesson.questions)
    return Outline(lesson.title, tuple(page.title for page in lesson.pages), questions)


def standing(outline: Outline, attempts: list[Attempt]) -> Standing:
    records = Records(attempts)
    own = [records.of(*question) for question in outline.questions]
    return Standing(
        len(own),
        sum(record.earned for record in own),
        sum(record.first_try for record in own),
        sum(record.earned or record.revealed for record in own),
    )


class Row(NamedTuple):
    entry: Entry
    title: str
    standing: Standing | None = None  # since the last restart; None until the lesson is read
    error: TutorError | None = None


class Overview:
    def __init__(self, course: Course, store: Store) -> None:
        self.store = store
        self.rows = [Row(entry, entry.title, error=entry.error) for entry in course.entries]
        self.bookmarks = store.bookmarks()

    @property
    def unread(self) -> list[int]:
        return [k for k, row in enumerate(self.rows) if not (row.standing or row.error)]

    def fill(self, k: int, outline: Outline | TutorError) -> None:
        entry = self.rows[k].entry
        if isinstance(outline, TutorError):
            self.rows[k] = Row(entry, entry.title, error=outline)
        else:
            attempts = since_restart(self.store.attempts(scope_of(entry)))
            self.rows[k] = Row(entry, outline.title, standing(outline, attempts))

    def refresh(self, k: int) -> None:
        self.bookmarks = self.store.bookmarks()
        self.fill(k, read_outline(self.rows[k].entry))

    @property
    def next_up(self) -> tuple[int, int | None]:
        """The lesson to go on with, and its page if it has been started."""
        marks = [self.bookmarks.get(scope_of(row.entry)) for row in self.rows]
        latest = max(range(len(marks)), key=lambda k: mark.at if (mark := marks[k]) else 0)
        for k in (*range(latest, len(marks)), *range(latest)):
            row, mark = self.rows[k], marks[k]
            if not row.error and not (row.standing and row.standing.is_done):
                return k, mark.page if mark else None
        return latest, None
