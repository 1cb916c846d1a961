"""Where one learner stands with a lesson's dates, by this machine's clock.

All of an assignment is rows of the learner's log, under two sittings: what counts, and the review.
"""

import time
from enum import Enum, auto
from typing import NamedTuple

from tutor.course.assignment import Assignment
from tutor.course.catalogue import Entry
from tutor.learning.scopes import scope_of
from tutor.progress.attempts import Attempt, Event, Scope
from tutor.progress.store import Store

GRADED, REVIEW = "assignment", "review"


class Phase(Enum):
    """What a lesson is to a learner at this moment."""

    UNOPENED = auto()
    LESSON = auto()  # an ordinary one
    OPEN = auto()  # answers count
    UNBEGUN = auto()  # an exam that waits for the learner to start it
    SAT = auto()  # an exam whose sitting is over, while others may still sit it
    DUE = auto()  # open for review


class Terms(NamedTuple):
    """A lesson's front matter as it holds for one learner, with any extension."""

    assignment: Assignment
    began: float | None = None
    is_handed_in: bool = False

    @property
    def deadline(self) -> float | None:
        """When answers stop counting."""
        due, minutes = self.assignment.due, self.assignment.minutes
        if minutes is None or self.began is None:
            return due
        end = self.began + 60 * minutes
        return end if due is None else min(end, due)

    @property
    def phase(self) -> Phase:
        now, assignment = time.time(), self.assignment
        if assignment.opens is not None and now < assignment.opens:
            return Phase.UNOPENED
        if not assignment.is_graded:
            return Phase.LESSON
        if assignment.due is not None and now >= assignment.due:
            return Phase.DUE
        if assignment.is_exam and self.began is None:
            return Phase.UNBEGUN
        is_late = self.deadline is not None and now >= self.deadline
        return Phase.SAT if assignment.is_exam and (is_late or self.is_handed_in) else Phase.OPEN


def graded_scope(entry: Entry) -> Scope:
    return scope_of(entry, GRADED)


def review_scope(entry: Entry) -> Scope:
    return scope_of(entry, REVIEW)


def terms_from(assignment: Assignment, rows: list[Attempt]) -> Terms:
    """The terms that the rows of the graded sitting make. An extension never takes time away."""
    extensions = [row.value for row in rows if row.event == Event.EXTEND]
    for key in ("due", "minutes"):
        own = next((each[key] for each in reversed(extensions) if key in each), None)
        if own is not None and (everyones := getattr(assignment, key)) is not None:
            assignment = assignment._replace(**{key: max(own, everyones)})
    began = next((row.at for row in rows if row.event == Event.BEGIN), None)
    return Terms(assignment, began, any(row.event == Event.HAND_IN for row in rows))


def read_terms(entry: Entry, store: Store) -> Terms:
    rows = store.attempts(graded_scope(entry)) if entry.assignment.is_graded else []
    return terms_from(entry.assignment, rows)


def note(entry: Entry, store: Store, event: Event, value: object = None) -> None:
    """Log something that happened to the assignment as a whole."""
    store.add(graded_scope(entry), Attempt(event, value=value, at=time.time()))


def extend(entry: Entry, store: Store, due: float | None, minutes: float | None) -> None:
    """Give one learner a due time, or an exam's length, of their own."""
    asked = {"due": due, "minutes": minutes}
    note(entry, store, Event.EXTEND, {key: asked[key] for key in asked if asked[key] is not None})
