import time
from datetime import UTC, date, datetime

import pytest
from fsrs import Card, Rating, Scheduler

from tests.learning.learners import (
    BATCH,
    by_hand,
    course_of,
    practice_on,
    practise,
    report_on,
    work,
)
from tests.support import lesson_text
from tutor.course.loader import load_lesson
from tutor.learning.overview import Overview, Standing
from tutor.learning.quiz.quiz import new_quiz
from tutor.learning.scopes import scope_of
from tutor.learning.session import Session
from tutor.progress.attempts import Attempt
from tutor.progress.store import Store
from tutor.views.readiness import next_step, readiness

DAY = 86_400


@pytest.fixture
def course(tmp_path):
    return course_of(tmp_path, batch=BATCH)


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def session(course, store):
    return Session(load_lesson(course.entries[0]), store)


def results(course, store, skill=0):
    return [outcome.result for outcome in report_on(course, store).skills[skill].recent]


@pytest.mark.parametrize("help_", ["hint", "split", "reveal", "forward"])
def test_help_and_skips_never_add_up_to_mastery(course, store, help_):
    practice = practice_on(course, store)
    for _ in range(4):
        session = Session(practice)
        while slot := session.focus:
            getattr(session, help_)()
            if help_ == "split" and session.focus == slot:
                session.hint()
            while help_ in ("hint", "split") and not session.log.record(slot).is_closed:
                session.answer(by_hand(session))
            if help_ == "reveal":
                session.forward()
        practice.advance()
    assert {skill.level for skill in report_on(course, store).skills} == {"weak"}


def test_only_the_first_real_try_counts(course, store, session):
    for typed in ("abc", "0.9", "0.92", "0.05", "0.081"):
        session.answer(typed)
    assert results(course, store) == ["right", "wrong"]


def test_a_question_put_off_and_then_answered_counts(course, store, session):
    session.forward()
    session.back()
    session.answer("0.92")
    assert results(course, store) == ["right"]


def test_a_carried_answer_counts_neither_way(course, store, session):
    session.answer("0.92")
    session.answer("0.2")
    session.forward()
    assert session.answer("1.2").verdict == "carried"
    assert results(course, store, skill=1) == []


def test_starting_again_keeps_the_history_and_adds_no_mastery(course, store, session):
    work(session, "posterior.joint")
    before = report_on(course, store)
    for _ in range(3):
        session.restart()
        assert Overview(course, store).read_all().rows[0].standing.right == 0
        assert report_on(course, store).lessons[0].standing == Standing(5, 5, 3, 5, 5)
        work(session)
    after = report_on(course, store)
    assert [s.answers for s in after.skills] == [s.answers for s in before.skills]
    assert [habit.times for _, habit in after.habits] == [2]


def test_a_number_that_two_mistakes_explain_never_recurs(tmp_path, store):
    text = BATCH.replace("0.3 in 0.1..0.4", "p").replace("0.5 in 0.5..0.9", "1 - p")
    practice = practice_on(course := course_of(tmp_path, batch=text), store)
    practise(practice, 3, "posterior.prior")
    report = report_on(course, store)
    assert report.skills[0].level == "weak"
    assert report.habits == []


def due_date(course, store):
    return date.fromtimestamp(report_on(course, store).skills[0].due)


@pytest.fixture(params=["UTC", "CST-8", "PST8"])
def zone(request, monkeypatch):
    monkeypatch.setenv("TZ", request.param)
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def practise_at(moment, course, store, monkeypatch):
    monkeypatch.setattr(time, "time", moment.timestamp)
    right = Attempt("answer", "q", skill="posterior", verdict="right", at=time.time())
    store.add(scope_of(course.entries[0], str(moment)), right)


@pytest.mark.parametrize("hour", [0, 8, 16, 23])
@pytest.mark.parametrize("drift", [-5, 5])
def test_the_time_of_day_does_not_move_the_due_date(course, store, monkeypatch, zone, hour, drift):
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = Card()
    for day in range(5):
        card, _ = scheduler.review_card(card, Rating.Good, datetime(2026, 3, 2 + day, tzinfo=UTC))
        minute = 30 + day * drift
        practise_at(datetime(2026, 3, 2 + day, hour, minute), course, store, monkeypatch)
    assert due_date(course, store) == card.due.date()


def test_an_answer_with_the_clock_a_year_ahead_counts_where_it_was_logged(
    course, store, monkeypatch
):
    monkeypatch.setattr(time, "time", datetime(2027, 3, 2, 12).timestamp)
    practise(practice_on(course, store), 1, "posterior.joint")
    monkeypatch.setattr(time, "time", datetime(2026, 3, 2, 12).timestamp)
    assert due_date(course, store) == date(2026, 3, 3)
    practise(practice_on(course, store), 6)
    assert report_on(course, store).skills[0].level == "mastered"
    due = due_date(course, store)
    monkeypatch.setattr(time, "time", datetime(2026, 6, 2, 12).timestamp)
    assert due_date(course, store) == due < date(2026, 4, 1)


def test_mastery_needs_more_than_one_problem(tmp_path, store):
    three = "classes: {a: {likelihood: 0.1}, b: {likelihood: 0.2}, c: {likelihood: 0.7}}\n"
    course = course_of(tmp_path, one=lesson_text(three, "posterior"), two=BATCH)
    first, second = (Session(load_lesson(entry), store) for entry in course.entries)
    for typed in ("0.1", "0.2", "0.7"):
        first.answer(typed)
    assert results(course, store) == ["right"] * 3
    assert report_on(course, store).skills[0].level == "learning"
    second.answer("0.92")
    assert report_on(course, store).skills[0].level == "learning"
    practise(practice_on(course, store), 4)
    assert report_on(course, store).skills[0].level == "mastered"


def test_dates_are_those_of_fsrs_with_one_review_a_day(course, store, monkeypatch):
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, start = Card(), 20_000.5 * DAY
    for day, slip, rating in [
        (0, None, Rating.Good),
        (3, None, Rating.Good),
        (30, "posterior.joint", Rating.Again),
    ]:
        monkeypatch.setattr(time, "time", lambda now=start + day * DAY: now)
        practise(practice_on(course, store), 2, slip)
        card, _ = scheduler.review_card(card, rating, datetime.fromtimestamp(time.time(), UTC))
        assert due_date(course, store) == date.fromtimestamp(card.due.timestamp())


def test_the_way_from_untried_to_ready_and_back(course, store, session, monkeypatch):
    def advice():
        report = report_on(course, store)
        return f"{readiness(report)} {next_step(report)}"

    assert "too early" in advice()
    assert "lesson 1" in advice()
    work(session, "risk.weighted_by_priors")
    assert "your weakest skill: conditional risk" in advice()
    practise(practice_on(course, store), 6)
    assert "Take a full quiz" in advice()
    quiz = new_quiz(Overview(course, store), 10)
    for k in range(10):
        (session := Session(quiz)).go_to_question(k)
        session.keep(by_hand(session))
    quiz.hand_in()
    assert advice().startswith("Yes")
    later = time.time() + 30 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    assert advice().startswith("Nearly")
    assert "3 skills are due" in advice()
