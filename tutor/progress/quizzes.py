"""The quizzes that a learner has begun. Their answers are in the log, under their sittings."""

import json
import time
from typing import Any, NamedTuple

from tutor.progress.store import Store


class QuizScore(NamedTuple):
    at: float
    score: float  # a close answer earns half
    questions: int


class StoredQuiz(NamedTuple):
    sitting: str
    plan: Any  # all that is needed to set it again, as JSON holds it
    questions: int
    score: float | None  # None until it is handed in
    at: float


def add_quiz(store: Store, course: str, quiz: StoredQuiz) -> None:
    row = (quiz.sitting, course, json.dumps(quiz.plan), quiz.questions, quiz.score, quiz.at)
    store.write("INSERT INTO quizzes VALUES (?, ?, ?, ?, ?, ?)", row)


def set_score(store: Store, sitting: str, score: float, questions: int) -> None:
    statement = "UPDATE quizzes SET score = ?, questions = ?, at = ? WHERE sitting = ?"
    store.write(statement, (score, questions, time.time(), sitting))


def is_handed_in(store: Store, sitting: str) -> bool:
    query = "SELECT 1 FROM quizzes WHERE sitting = ? AND score IS NOT NULL"
    return bool(store.read(query, [sitting]))


def stored_quizzes(store: Store, course: str, count: int = -1) -> list[StoredQuiz]:
    """The latest begun comes first."""
    query = (
        "SELECT sitting, plan, questions, score, at FROM quizzes WHERE course = ? "
        "ORDER BY rowid DESC LIMIT ?"
    )
    rows = store.read(query, (course, count))
    return [StoredQuiz(sitting, json.loads(plan), *rest) for sitting, plan, *rest in rows]


def scores(store: Store, course: str) -> list[QuizScore]:
    query = (
        "SELECT at, score, questions FROM quizzes WHERE course = ? AND score IS NOT NULL "
        "ORDER BY at"
    )
    return [QuizScore(*row) for row in store.read(query, [course])]
