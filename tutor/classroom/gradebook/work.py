"""One learner's work, read from a copy of their file: at a glance, and in full."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from tutor.classroom.roster import Learner
from tutor.course.catalogue import Course, forerunners, with_neighbours
from tutor.errors import TutorError
from tutor.learning.assignments.editions import Questions
from tutor.learning.assignments.score import Score, counted_attempts, score_from
from tutor.learning.assignments.terms import (
    GRADED,
    REVIEW,
    Phase,
    Terms,
    graded_scope,
    review_scope,
    terms_from,
)
from tutor.learning.overview import Row, Standing, course_ids
from tutor.learning.scopes import scope_of
from tutor.learning.splits import take_credit
from tutor.learning.takeover import take_over
from tutor.progress.attempts import Attempt, Event, Record, Records
from tutor.progress.quizzes import QuizScore, scores
from tutor.progress.store import Store, one_of

MISSES_TO_BE_STUCK = 2


class Grade(NamedTuple):
    """Where a learner stands with an assignment."""

    terms: Terms
    earned: Score
    is_started: bool

    @property
    def score(self) -> float | None:
        """None while there is no grade: the work is not started and not due, or is being sat."""
        phase = self.terms.phase
        is_being_sat = phase is Phase.OPEN and self.terms.assignment.is_exam
        is_graded = phase is Phase.DUE or (self.is_started and not is_being_sat)
        return self.earned.score if is_graded else None


class Miss(NamedTuple):
    """A wrong answer."""

    lesson: str
    sitting: str
    question: str
    typed: str
    mistake: str | None
    certain: bool

    @classmethod
    def of(cls, lesson: Row, row: Attempt) -> "Miss":
        """From an answer in the lesson itself."""
        sitting = GRADED if lesson.entry.assignment.is_graded else ""
        return cls(lesson.entry.id, sitting, row.question, row.typed, row.mistake, row.certain)


class Stuck(NamedTuple):
    """A question that a learner has missed again and again, and has not got past."""

    lesson: int  # its position in the course
    question: str
    misses: int
    last: Miss
    at: float


class Glance(NamedTuple):
    """As much of a learner's work as is quick to read."""

    learner: Learner
    last_seen: float | None = None
    is_started: bool = False
    stuck: Stuck | None = None
    grade: Grade | None = None  # in the latest assignment
    error: TutorError | None = None  # the file cannot be read, so the rest means nothing


class LessonWork(NamedTuple):
    """What a learner has done in one lesson."""

    standing: Standing
    tried: dict[str, Record]  # the marked questions that were answered or given up, by id
    is_started: bool
    grade: Grade | None = None


class Work(NamedTuple):
    """All that one learner has done."""

    learner: Learner
    lessons: list[LessonWork]
    quizzes: list[QuizScore]
    misses: list[Miss]
    error: TutorError | None = None  # the file cannot be read, so the counts mean nothing

    @property
    def total(self) -> Standing:
        return Standing(*map(sum, zip(*(each.standing for each in self.lessons), strict=True)))

    @property
    def best_and_last_quiz(self) -> tuple[QuizScore | None, QuizScore | None]:
        if not self.quizzes:
            return None, None
        return max(self.quizzes, key=share_right), self.quizzes[-1]


def share_right(quiz: QuizScore) -> float:
    return quiz.score / max(quiz.questions, 1)


def questions_of(lesson: Row) -> Questions:
    return lesson.outline.questions if lesson.outline else {}


@contextmanager
def copy_of_progress(learner: Learner, course: Course) -> Iterator[Store]:
    """The learner's progress as they would find it at their next login. Their file is only read."""
    with closing(Store(learner.progress_file, is_copy=True)) as store:
        kept_under = {name for (name,) in store.read("SELECT DISTINCT course FROM attempts")}
        if not kept_under <= course_ids(course):
            take_over(store, course.entries)
        yield store


def _grade(lesson: Row, logged: list[Attempt]) -> Grade:
    assignment = lesson.entry.assignment
    is_started = any(row.question or row.event == Event.BEGIN for row in logged)
    earned = score_from(assignment, logged, questions_of(lesson))
    return Grade(terms_from(assignment, logged), earned, is_started)


def _last_seen(store: Store) -> float | None:
    """When they last did anything or turned a page. An extension is the instructor's doing."""
    acted = "SELECT at FROM attempts WHERE event != ? AND at > 0 ORDER BY id DESC LIMIT 1"
    turned = "SELECT at FROM bookmarks ORDER BY turn DESC LIMIT 1"
    return max(
        (at for (at,) in store.read(acted, [Event.EXTEND]) + store.read(turned)), default=None
    )


def _stuck_in(k: int, lesson: Row, attempts: list[Attempt]) -> Iterator[Stuck]:
    """A miss at one of a question's steps is a miss at the question."""
    wrong = [attempt for attempt in attempts if attempt.verdict == "wrong"]
    questions = questions_of(lesson)
    for question, misses in Counter(attempt.question for attempt in wrong).items():
        if misses >= MISSES_TO_BE_STUCK and question in questions:
            records = Records(attempt for attempt in attempts if attempt.question == question)
            record = records.of(question, questions[question])
            if record.tries and not (record.earned or record.revealed):
                last = [each for each in wrong if each.question == question and not each.step][-1]
                yield Stuck(k, question, misses, Miss.of(lesson, last), last.at)


def _attempts_and_review(lesson: Row, store: Store) -> list[Attempt]:
    entry = lesson.entry
    if not entry.assignment.is_graded:
        return store.attempts(scope_of(entry))
    counted = counted_attempts(store.attempts(graded_scope(entry)), questions_of(lesson))
    return counted + store.attempts(review_scope(entry))


def _may_be_stuck(lesson: Row, store: Store) -> bool:
    """A quick test, so that few logs are read where a whole term's assignments are open."""
    entry = lesson.entry
    sittings = [GRADED, REVIEW] if entry.assignment.is_graded else [""]
    query = (
        f"SELECT 1 FROM attempts WHERE course = ? AND lesson = ? AND sitting {one_of(sittings)} "
        "GROUP BY question, fingerprint HAVING total(verdict = 'wrong') >= ? "
        "AND NOT total(step = '' AND (verdict = 'right' OR event = 'reveal'))"
    )
    return bool(store.read(query, [entry.course_id, entry.id, *sittings, MISSES_TO_BE_STUCK]))


def _stuck(
    course: Course, lessons: list[Row], current: Sequence[int], store: Store
) -> Stuck | None:
    """Where they are stuck, in a current assignment or in the lesson that they last worked on."""
    query = (
        "SELECT course, lesson FROM attempts NOT INDEXED "
        "WHERE question != '' AND sitting IN ('', ?, ?) ORDER BY id DESC LIMIT 1"
    )
    latest = store.read(query, (GRADED, REVIEW))
    last = [k for k, each in enumerate(course.entries) if (each.course_id, each.id) in latest]
    found = [
        stuck
        for k in {*current, *last}
        if _may_be_stuck(lessons[k], store)
        for stuck in _stuck_in(k, lessons[k], _attempts_and_review(lessons[k], store))
    ]
    return max(found, key=lambda stuck: stuck.at, default=None)


def _is_started(course: Course, store: Store) -> bool:
    ids = course_ids(course)
    query = f"SELECT 1 FROM attempts WHERE course {one_of(ids)} AND question != ''"
    own = [course.entries[0].id] if course.is_one_lesson else []
    if own:
        query += " AND lesson = ?"
    return bool(store.read(f"{query} LIMIT 1", [*ids, *own]))


def read_glance(
    learner: Learner, course: Course, lessons: list[Row], current: Sequence[int]
) -> Glance:
    """`current` are the positions of the assignments that matter now, the latest first."""
    try:
        with copy_of_progress(learner, course) as store:
            latest = lessons[current[0]] if current else None
            return Glance(
                learner,
                _last_seen(store),
                _is_started(course, store),
                _stuck(course, lessons, current, store),
                _grade(latest, store.attempts(graded_scope(latest.entry))) if latest else None,
            )
    except TutorError as error:
        return Glance(learner, error=error)


def _lesson_work(lesson: Row, attempts: list[Attempt], grade: Grade | None = None) -> LessonWork:
    records, questions = Records(attempts), questions_of(lesson)
    own = {name: records.of(name, questions[name]) for name in questions} if attempts else {}
    tried = {name: each for name, each in own.items() if each.marked or each.revealed}
    standing = Standing.of(list(tried.values()))._replace(questions=len(questions))
    return LessonWork(standing, tried, any(each.question for each in attempts), grade)


def _has_credit_elsewhere(lesson: Row, course: Course, store: Store) -> bool:
    """Whether its questions were answered in a lesson that it was split from. This is quick."""
    ids, questions = course_ids(course), questions_of(lesson)
    formers = forerunners(lesson.entry, with_neighbours(course.entries))
    query = (
        f"SELECT 1 FROM attempts WHERE course {one_of(ids)} AND lesson {one_of(formers)} "
        f"AND question {one_of(questions)} LIMIT 1"
    )
    return bool(store.read(query, [*ids, *formers, *questions]))


def _ungraded_misses(course: Course, store: Store) -> list[Miss]:
    """Those of lessons, practice and quizzes. A step's has the id of no question."""
    ids = course_ids(course)
    query = (
        "SELECT lesson, sitting, question || step, typed, mistake, certain FROM attempts "
        f"NOT INDEXED WHERE verdict = 'wrong' AND sitting != ? AND course {one_of(ids)} ORDER BY id"
    )
    misses = map(Miss._make, store.read(query, [GRADED, *ids]))
    if course.is_one_lesson:
        return [miss for miss in misses if miss.lesson == course.entries[0].id]
    return list(misses)


def _work(learner: Learner, course: Course, lessons: list[Row], store: Store) -> Work:
    for lesson in lessons:
        if lesson.entry.was and _has_credit_elsewhere(lesson, course, store):
            take_credit(store, lesson.entry, course.entries)
    done, misses = [], _ungraded_misses(course, store)
    for lesson in lessons:
        entry = lesson.entry
        if entry.assignment.is_graded and not lesson.error:
            logged = store.attempts(graded_scope(entry))
            counted = counted_attempts(logged, questions_of(lesson))
            done.append(_lesson_work(lesson, counted, _grade(lesson, logged)))
            misses += [Miss.of(lesson, row) for row in counted if row.verdict == "wrong"]
        else:
            done.append(_lesson_work(lesson, store.firsts(scope_of(entry), since_restart=False)))
    return Work(learner, done, scores(store, course_ids(course)), misses)


def read_work(learner: Learner, course: Course, lessons: list[Row]) -> Work:
    try:
        with copy_of_progress(learner, course) as store:
            return _work(learner, course, lessons, store)
    except TutorError as error:
        return Work(learner, [_lesson_work(lesson, []) for lesson in lessons], [], [], error)
