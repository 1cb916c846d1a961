"""A course at a glance. It starts from titles alone, so that it can be shown at once."""

from collections.abc import Callable
from typing import NamedTuple

from tutor.course.assignment import Assignment
from tutor.course.catalogue import BY_PIN, Course, Entry
from tutor.course.translation_files import shown_title
from tutor.errors import TutorError
from tutor.learning.assignments import access
from tutor.learning.assignments.score import Score, counted_attempts, score_from
from tutor.learning.assignments.terms import Phase, Terms, graded_scope, read_terms
from tutor.learning.outline import Outline, read_outline
from tutor.learning.scopes import scope_of
from tutor.learning.splits import take_credit
from tutor.learning.takeover import take_over
from tutor.progress.attempts import Attempt, Record, Records
from tutor.progress.store import Store
from tutor.text.messages import _
from tutor.text.titles import mistake_title


class Standing(NamedTuple):
    """How many of a lesson's questions a learner has done, and how well."""

    questions: int = 0
    right: int = 0
    first_try: int = 0
    settled: int = 0  # right, or revealed
    unaided: int = 0  # right before any hint, steps or solution

    @classmethod
    def of(cls, records: list[Record]) -> "Standing":
        """From a record for each question."""
        return cls(
            len(records),
            sum(record.earned for record in records),
            sum(record.first_try for record in records),
            sum(record.earned or record.revealed for record in records),
            sum(record.unaided for record in records),
        )

    @property
    def is_done(self) -> bool:
        return 0 < self.questions == self.settled


def course_name(course: Course) -> str:
    """The id that a new quiz is kept under: a pinned one if there is any, since it will last."""
    pinned = (entry for entry in course.entries if entry.course_id.startswith(BY_PIN))
    return next(pinned, course.entries[0]).course_id


def course_ids(course: Course) -> set[str]:
    """What its progress is kept under: more than one id, if only some lessons pin a course."""
    return {entry.course_id for entry in course.entries}


def standing(outline: Outline, attempts: list[Attempt]) -> Standing:
    records = Records(attempts)
    return Standing.of([records.of(*question) for question in outline.questions.items()])


class Row(NamedTuple):
    """One lesson in the overview."""

    entry: Entry
    title: str
    standing: Standing | None = None  # None until the lesson is read
    error: TutorError | None = None
    outline: Outline | None = None
    terms: Terms = Terms(Assignment())
    phase: Phase = Phase.LESSON  # by its terms, when it was counted
    is_withheld: bool = False  # nothing may be made from its lesson: see `assignments.access`
    score: Score | None = None  # of an assignment, unless that is withheld too

    @property
    def has_work_left(self) -> bool:
        """Whether the learner can go on with it now."""
        if self.error or self.phase in (Phase.UNOPENED, Phase.SAT, Phase.DUE):
            return False
        return not (self.standing and self.standing.is_done)


class Overview:
    """A learner's standing in each lesson of a course.

    The contents count from a lesson's last restart; a report counts all of its history.
    Only an instructor `sees_all`: the learner's rows leave out whatever is withheld from them.
    """

    def __init__(
        self, course: Course, store: Store, *, since_restart: bool = True, sees_all: bool = False
    ) -> None:
        self.course = course
        self.store = store
        self.since_restart = since_restart
        self.sees_all = sees_all
        take_over(store, course.entries)
        self.rows = [
            self._shown(
                Row(entry, shown_title(entry), error=entry.error, terms=read_terms(entry, store))
            )
            for entry in course.entries
        ]
        self.bookmarks = store.bookmarks()

    @property
    def unread(self) -> list[int]:
        return [k for k, row in enumerate(self.rows) if not (row.standing or row.error)]

    def _shown(self, row: Row) -> Row:
        """The row, less what is withheld from the learner."""
        row = row._replace(phase=row.terms.phase)
        if self.sees_all:
            return row
        if row.error:
            row = row._replace(error=access.shown_error(row.error, row.entry, self.store))
        if not access.withholds(row.terms):
            return row
        row = row._replace(title=access.shown_title(row.title, row.terms), is_withheld=True)
        if row.outline and row.standing:
            outline = access.shown_outline(row.outline, row.terms)
            row = row._replace(outline=outline)
            if access.withholds_marks(row.terms):
                row = row._replace(standing=Standing(len(outline.questions)), score=None)
        return row

    def _counted(self, row: Row, outline: Outline) -> Row:
        entry, assignment = row.entry, row.terms.assignment
        row = row._replace(title=outline.title, outline=outline)
        if assignment.is_graded:
            logged = self.store.attempts(graded_scope(entry))
            attempts = counted_attempts(logged, outline.questions)
            row = row._replace(score=score_from(assignment, logged, outline.questions))
        else:
            take_credit(self.store, entry, self.course.entries)
            attempts = self.store.firsts(scope_of(entry), since_restart=self.since_restart)
        return row._replace(standing=standing(outline, attempts))

    def fill(self, k: int, outline: Outline | TutorError) -> None:
        entry = self.rows[k].entry
        row = Row(entry, entry.title, terms=access.terms_of(entry, self.store))
        if isinstance(outline, TutorError):
            self.rows[k] = self._shown(row._replace(error=outline))
        else:
            self.rows[k] = self._shown(self._counted(row, outline))

    def read_all(self, progress: Callable[[str, float], None] | None = None) -> "Overview":
        """Read the lessons that are left, which takes seconds on a first run."""
        for k in self.unread:
            if progress:
                progress(_("Reading the lessons"), k / len(self.rows))
            self.fill(k, read_outline(self.rows[k].entry))
        return self

    def read_to_next_up(self) -> None:
        """Read no more than `next_up` needs: a lesson that has been started may be finished."""
        k, page = self.next_up
        while page is not None and k in self.unread:
            self.fill(k, read_outline(self.rows[k].entry))
            k, page = self.next_up

    def refresh(self) -> "Overview":
        """Count again: any lesson may have been worked on since, or edited."""
        self.bookmarks = self.store.bookmarks()
        for k, row in enumerate(self.rows):
            self.fill(k, read_outline(row.entry))
        return self

    def dates_have_changed(self) -> bool:
        """Whether a lesson has opened, fallen due or got other dates since it was counted."""
        dated = (row for row in self.rows if row.terms.assignment != Assignment())
        now = ((row, access.terms_of(row.entry, self.store)) for row in dated)
        return any((terms, terms.phase) != (row.terms, row.phase) for row, terms in now)

    def mistake_title(self, lesson: str, mistake: str) -> str:
        """What a mistake is: in its author's words, if it is one of the lesson's own."""
        outline = next((row.outline for row in self.rows if row.entry.id == lesson), None)
        return (outline and outline.own_mistakes.get(mistake)) or mistake_title(mistake)

    @property
    def next_up(self) -> tuple[int, int | None]:
        """The lesson to go on with, and its page if it has been started."""
        marks = [self.bookmarks.get(scope_of(row.entry)) for row in self.rows]
        places = {scope_of(row.entry): k for k, row in enumerate(self.rows)}
        latest = next((places[scope] for scope in reversed(self.bookmarks) if scope in places), 0)
        for k in (*range(latest, len(marks)), *range(latest)):
            row, mark = self.rows[k], marks[k]
            if row.has_work_left:
                return k, mark.page if mark else None
        return latest, None
