"""How the questions on a skill have gone, read from the end of the history."""

from collections.abc import Collection
from typing import NamedTuple

from tutor.progress.store import Store


class Outcome(NamedTuple):
    lesson: str
    sitting: str
    question: str
    result: str
    mistake: str | None
    certain: bool
    feedback: str

    @property
    def exercise(self) -> tuple[str, str]:
        """Its lesson and problem. A question with an id of its own stands alone."""
        return self.lesson, self.question.partition("/")[0]

    @property
    def problem(self) -> tuple[str, ...]:
        """The same for the blanks of one exercise with one set of numbers."""
        return *self.exercise, self.sitting


class Day(NamedTuple):
    at: float  # of its last question
    share_right: float


def _of(courses: Collection[str]) -> str:
    # A carried answer rests on another's slip, so it says nothing either way.
    return (
        f"FROM outcomes WHERE course IN ({', '.join('?' * len(courses))}) "
        "AND skill = ? AND result != 'carried'"
    )


def skills_tried(store: Store, courses: Collection[str]) -> list[str]:
    query = "SELECT DISTINCT skill FROM outcomes WHERE course = ?"
    return sorted({skill for course in courses for (skill,) in store.read(query, [course])})


def latest_outcomes(
    store: Store, courses: Collection[str], skill: str, count: int
) -> list[Outcome]:
    """The oldest first."""
    query = (
        f"SELECT {', '.join(Outcome._fields)} {_of(courses)} "
        "ORDER BY day DESC, at DESC, rowid DESC LIMIT ?"
    )
    return [Outcome(*row) for row in store.read(query, [*courses, skill, count])[::-1]]


def latest_days(store: Store, courses: Collection[str], skill: str, count: int) -> list[Day]:
    """The days on which the skill was used, the oldest first."""
    query = (
        f"SELECT max(at), avg(result = 'right') {_of(courses)} "
        "GROUP BY day ORDER BY day DESC LIMIT ?"
    )
    return [Day(*row) for row in store.read(query, [*courses, skill, count])[::-1]]
