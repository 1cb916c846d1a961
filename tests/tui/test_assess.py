"""Practice, quizzes and the report, from the contents."""

import subprocess
import sys
import time
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.learning.learners import BATCH, WEIGHTS, by_hand, course_of
from tests.support import PHARMA, lesson_text
from tests.tui.driving import Desk
from tutor.course.catalogue import bundled
from tutor.learning.overview import Overview
from tutor.progress.store import Store
from tutor.terminal.contents_layout import ContentsLayout
from tutor.text.titles import mistake_title

FIXED = lesson_text(PHARMA, "posterior", "risk", "min_risk.decision")


@pytest.fixture(autouse=True, scope="module")
def repeatable_and_without_pauses():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tutor.learning.practice.practice.Random", lambda: Random(1))
        patch.setattr("tutor.tui.screens.session._TO_PAINT", 0)
        yield


@pytest.fixture
def desk(tmp_path, open_desk):
    return open_desk(course_of(tmp_path, pharma=FIXED).path, Store())


def test_practice_is_done_with_answers_and_enter_and_the_contents_follow(tmp_path, open_desk):
    desk = open_desk(course_of(tmp_path, batch=BATCH).path, Store())
    desk.choose("Practice")
    for _ in range(5):
        desk.answer(by_hand(desk.screen.session))
    assert "5 of 5 right at once" in desk.text
    assert "Enter next exercise" in desk.text
    desk.press("enter")
    for _ in range(2):
        desk.answer(by_hand(desk.screen.session, "posterior.joint"))
        desk.press("tab")
    desk.press("ctrl+n")
    for _ in range(4):
        desk.press("tab")
    desk.press("escape", "enter")
    assert "weakest: " in desk.text
    desk.choose("Report")
    assert mistake_title("posterior.joint") in desk.words
    desk.press("p")
    assert "Practice ›" in desk.text


def test_practice_that_must_wait_for_the_lessons_says_how_far_it_is(tmp_path, open_desk):
    course = course_of(tmp_path, batch=BATCH, pharma=FIXED)
    desk = open_desk(course.path, Store())
    contents, painted = desk.screen, []
    contents._laid_out = ContentsLayout(Overview(course, contents.store))
    paint = contents.paint_title

    def paint_and_note(title, status):
        paint(title, status)
        painted.append(" ".join(status.plain.split()))

    contents.paint_title = paint_and_note
    desk.press("p")
    assert painted == ["Reading the lessons 0%", "Reading the lessons 50%"]
    assert "Practice ›" in desk.text


def test_a_quiz_is_revised_left_resumed_handed_in_and_reviewed(desk):
    desk.choose("Quiz")
    desk.press("enter")
    assert "Give three significant digits" in " ".join(desk.text.split())
    desk.answer("92")
    assert "Did you mean 92%?" in desk.text
    desk.answer("0.95")
    desk.press("ctrl+s", "ctrl+t")
    desk.type("1-#1")
    assert "= 0.05" in desk.text
    assert not any(word in desk.text for word in ("prior", "Not yet", "0.9194", "✓", "✗"))
    desk.press("escape", "enter")
    assert "waiting to be finished" in desk.text
    desk.choose("Quiz")
    desk.choose("Go on")
    assert "question 3 of 5" in desk.text
    desk.press("ctrl+p", "ctrl+p")
    desk.answer("0.92")
    desk.press("ctrl+d")
    assert "3 questions have no answer" in desk.text
    for typed in ("0.3", "0.92", "1"):
        desk.press("enter")  # to the first question without an answer, and back
        desk.answer(typed)
    desk.press("enter")
    assert "Your score: 4 of 5" in desk.text
    desk.press("enter", "r", "enter")
    assert "1 of 1" in desk.text
    desk.press("escape", "enter", "escape")
    assert "last score 4 of 5" in desk.text
    desk.choose("Quiz")
    desk.choose("Review")
    assert "Your score: 4 of 5" in desk.text


def test_a_quiz_of_a_chosen_length_on_chosen_lessons(tmp_path, open_desk):
    desk = open_desk(course_of(tmp_path, batch=BATCH, weights=WEIGHTS).path, Store())
    desk.choose("Quiz")
    desk.choose("Weights")
    desk.press("left")
    desk.choose("5 questions on 1 lesson")
    assert "question 1 of 5" in desk.text
    assert "Three light parts" in desk.text


@pytest.mark.parametrize("label", ["Practice", "Quiz"])
def test_without_exercises_it_says_so(tmp_path, label, open_desk):
    desk = open_desk(course_of(tmp_path, words="# Words\n\nOnly words.\n").path, Store())
    desk.choose(label)
    assert "There are no exercises here" in desk.text


def test_the_contents_name_the_learner_and_show_all_that_can_be_done(open_desk):
    desk = open_desk(bundled(), Store(learner="李 [b]"))
    assert "Bayes Tutor  李 [b]" in desk.text
    assert "Digit pad" in desk.text


@pytest.mark.parametrize("count", [12, 13, 30])
def test_no_length_of_course_puts_an_activity_out_of_sight(tmp_path, count, open_desk):
    pages = {f"l{k:02}": f"# Topic {k}\n\nWords of {k}.\n" for k in range(1, count + 1)}
    desk = open_desk(course_of(tmp_path, **pages).path, Store())
    assert all(label in desk.text for label in ("Practice", "Digit pad", "Topic 12"))
    assert bool(desk.screen.query_one("Rows").max_scroll_y) == (count > 12)
    desk.press(*str(count), "enter")
    assert f"Words of {count}." in desk.text


def test_the_contents_import_nothing_heavy_before_they_are_painted():
    script = (
        "import sys, tutor.tui.app, tutor.tui.screens.contents;"
        "print({'numpy', 'fsrs', 'yaml', 'markdown_it', 'pygments'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


_KEYS = "enter enter enter tab shift+tab ctrl+d ctrl+s ctrl+t ctrl+n ctrl+g up down question_mark r"
_STEPS = st.sampled_from(_KEYS.split()) | st.sampled_from(["0.5", "1", "x", "#1", "9" * 90]).map(
    list
)


@settings(max_examples=15)
@given(
    st.sampled_from(["Practice", "Quiz"]),
    st.sampled_from([(50, 16), (80, 24), (140, 40)]),
    st.lists(_STEPS, min_size=10, max_size=30),
)
def test_any_keys_keep_it_within_the_window_and_in_ascii(tmp_path_factory, label, size, steps):
    course = course_of(tmp_path_factory.mktemp("any"), batch=BATCH, weights=WEIGHTS)
    with Desk(course.path, Store(), size, ascii=True) as desk:
        desk.choose(label)
        desk.press("enter")
        for step in steps:
            if len(desk.app.screen_stack) > 1:
                desk.press(step) if isinstance(step, str) else desk.answer(step)
            assert desk.fits
            assert desk.text.isascii()


def test_the_learner_says_what_the_exam_covers_and_what_to_practise(tmp_path, open_desk):
    desk = open_desk(course_of(tmp_path, batch=BATCH, weights=WEIGHTS).path, Store())
    desk.choose("Report")
    desk.press("s")
    desk.choose("fitting and moments")
    assert "Three light parts" in desk.text
    desk.press("ctrl+f")
    desk.choose("conditional risk")
    assert "Practice › conditional risk" in desk.text
    desk.press("escape", "enter")
    desk.choose("My exam covers")
    desk.answer("3")
    assert "numbered from 1 to 2" in desk.text
    desk.press("backspace")
    desk.answer("2")
    assert "My exam covers lesson 2" in desk.words
    desk.press("p")
    assert "Three light parts" in desk.text


def test_a_mock_exam_shows_its_clock_keeps_the_line_and_hands_itself_in(desk, monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    desk.choose("Quiz")
    desk.press("down", "left")
    desk.choose("30 minutes")
    assert "30 min left" in desk.text
    desk.type("0.92")
    screen = desk.screen
    for seconds, keys in ((1799, ["question_mark"]), (1, [])):
        now[0] += seconds
        screen.call_later(screen._tick)
        desk.press("up", *keys)
    assert "Your score: 1 of 5" in desk.text
    assert "The time ran out" in desk.text
