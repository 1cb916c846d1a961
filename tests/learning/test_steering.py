"""Word problems in practice and quizzes, and the ways in which a learner steers them."""

import time

import pytest

from benchmarks.readiness import Learner, sit, work
from tests.learning.learners import (
    BATCH,
    CONCEPT,
    STORIES,
    WEIGHTS,
    by_hand,
    course_of,
    numbers,
    practice_on,
    practise,
    report_on,
    with_stories,
)
from tests.support import write
from tutor.course.catalogue import open_course
from tutor.errors import TutorError
from tutor.learning.clock import time_left_text
from tutor.learning.coverage import cover, covered, lessons_named, spans_text
from tutor.learning.outline import NothingToAsk
from tutor.learning.overview import Overview
from tutor.learning.practice.focus import Focus
from tutor.learning.practice.practice import Practice
from tutor.learning.quiz.quiz import new_quiz, resumed_or_new
from tutor.learning.quiz.review import to_reread
from tutor.learning.session import Session
from tutor.learning.skills import skill_of
from tutor.learning.syllabus import Syllabus
from tutor.progress.store import Store
from tutor.terminal.quiz import review_lines
from tutor.text.look import Look
from tutor.text.titles import SKILLS


@pytest.fixture
def course(tmp_path):
    return with_stories(course_of(tmp_path, batch=BATCH, weights=WEIGHTS), STORIES + CONCEPT)


@pytest.fixture
def overview(course):
    return Overview(course, Store())


@pytest.fixture
def clock(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def review(quiz):
    return " ".join(" ".join(line.plain for line in review_lines(quiz, Look(), 80)).split())


def test_every_quantity_that_can_be_asked_belongs_to_a_skill():
    named = (name for name in SKILLS if not name.startswith("run.") and name != "calculation")
    assert [name for name in named if not skill_of(name)] == []


def test_help_fades_from_the_page_to_a_set_up_to_the_story_alone_and_returns(overview):
    practice, met = Practice(overview, focus=Focus("posterior")), []
    for turn in range(5):
        session = Session(practice)
        asked = [each.figure or each.worked.key for each in session.log.questions]
        met.append((session.lesson.title, asked[0], len(asked)))
        if turn == 3:
            session.reveal()
        else:
            work(practice, Learner())
        practice.advance()
    set_up = ("Stories", "setup", 10)  # two priors, two likelihoods, four losses, two posteriors
    alone = ("Stories", "posterior(2)", 1)
    assert met == [("Batches", "posterior(1)", 5), set_up, alone, alone, set_up]


def test_a_quiz_prefers_word_problems_and_adds_no_set_up(overview):
    for seed in range(4):
        quiz = new_quiz(overview, seed=seed)
        titles = [each.log.lesson.title for each in quiz.exercises]
        assert titles.count("Stories") > titles.count("Batches")
        assert not any(each.question.figure for each in quiz.questions)
        assert quiz.total == 10


def test_word_problems_keep_their_numbers_and_lead_back_to_their_lesson(course, overview):
    def drawn(quiz):
        return [(each.posed.key, each.posed.parameters.values) for each in quiz.exercises]

    quiz = new_quiz(overview, lessons=[0])
    with_stories(course, (STORIES + CONCEPT).replace("0.5..0.9", "0.91..0.99"))
    again = resumed_or_new(overview)
    assert drawn(again) == drawn(quiz)
    again.hand_in()
    assert {reading.lesson.title for reading in to_reread(again)} == {"Batches"}


def test_word_problems_wait_for_their_lesson_and_are_no_lesson_themselves(course, overview):
    assert [row.entry.id for row in overview.rows] == ["batch", "weights"]
    cover(overview, [1])
    assert {each.entry.id for each in Syllabus(overview).candidates} == {"weights"}


def test_word_problems_of_a_lesson_that_has_not_opened_stay_out(course):
    write(course.entries[0].path, "---\nopens: 2099-01-01 09:00\n---\n" + BATCH)
    syllabus = Syllabus(Overview(open_course(course.path), Store()))
    assert {each.entry.id for each in syllabus.candidates} == {"weights"}


def test_a_broken_file_of_word_problems_is_named_and_passed_over(course, overview):
    with_stories(course, STORIES, after="botch")
    syllabus = Syllabus(overview)
    assert "Did you mean 'batch'?" in str(syllabus.faults[0][1])
    assert {each.entry.id for each in syllabus.candidates} == {"batch", "weights"}


def test_credit_for_word_problems_moves_with_the_course(course, tmp_path):
    practice = Practice(Overview(course, store := Store()), focus=Focus("posterior"))
    for _ in range(4):
        work(practice, Learner())
        practice.advance()
    (tmp_path / "new").mkdir()
    moved = open_course(course.path.rename(tmp_path / "new" / "course"))
    assert report_on(moved, store).skills[0].level == "mastered"


@pytest.mark.parametrize(
    ("text", "numbered"),
    [("1-3,5", "1-3,5"), ("5 1 2", "1-2,5"), ("２－４", "2-4"), ("1 – 3", "1-3"), ("ALL", "1-6")],
)
def test_lessons_are_named_by_their_numbers(text, numbered):
    assert spans_text(lessons_named(text, 6)) == numbered


@pytest.mark.parametrize("text", ["", "0", "7", "3-1", "1-", "one", "1-" + "9" * 30])
def test_other_text_names_no_lessons(text):
    with pytest.raises(TutorError, match="from 1 to 6"):
        lessons_named(text, 6)


def test_what_the_exam_covers_follows_its_lessons_and_survives_one_opened_alone(course):
    cover(Overview(course, store := Store()), [1])
    cover(Overview(open_course(course.entries[0].path), store), [0])
    write(course.path / "0-first.md", "# First\n\nWords.\n")
    assert covered(Overview(open_course(course.path), store)) == {2}


@pytest.mark.parametrize("name", ["conditional-risk", "Conditional risk", "risk", "condit"])
def test_a_skill_is_found_by_its_id_title_or_quantity(overview, name):
    assert Syllabus(overview).skill_named(name) == "conditional-risk"


def test_practice_on_mistakes_keeps_to_them_until_they_are_overcome(tmp_path):
    course, store = course_of(tmp_path, batch=BATCH, weights=WEIGHTS), Store()
    with pytest.raises(NothingToAsk, match="no mistakes"):
        Practice(Overview(course, store), focus=Focus(mistakes=True))
    practise(practice_on(course, store), 8, "variance.n_minus_1_for_n")
    practice, titles = Practice(Overview(course, store), focus=Focus(mistakes=True)), []
    assert practice.reason == "1 mistake to overcome"
    for _ in range(2):
        titles.append(Session(practice).lesson.title)
        practise(practice, 1)
    assert titles == ["Weights"] * 2
    assert not any(skill.open_mistakes for skill in report_on(course, store).skills)
    assert "overcome every mistake" in Session(practice).page.blocks[-2].text


def test_a_mock_exam_has_whole_problems_and_a_concept_question(overview):
    quiz = new_quiz(overview, minutes=30)
    assert quiz.total >= 10
    assert all(posed.asked == posed.whole for posed, _log in quiz.exercises)
    [concept] = [each for each in quiz.questions if not each.question.worked]
    session = Session(quiz)
    session.go_to_question(quiz.questions.index(concept))
    session.keep("2")
    quiz.hand_in()
    assert "known before anything is seen. The right answer: The posterior" in review(quiz)


def test_without_word_problems_a_mock_exam_takes_a_lessons_choice(tmp_path):
    overview = Overview(course_of(tmp_path, batch=BATCH + CONCEPT), Store())
    sit(quiz := new_quiz(overview, minutes=15), Learner())
    assert [each.question.label for each in quiz.questions].count("Your choice") == 1
    assert quiz.score == quiz.total


def test_a_restart_gives_no_more_time_and_a_late_answer_does_not_count(tmp_path, clock):
    course, path = course_of(tmp_path, weights=WEIGHTS), tmp_path / "p.sqlite"
    session = Session(first := new_quiz(Overview(course, Store(path)), minutes=10))
    session.perform("enter", by_hand(session))
    clock[0] += 599
    session = Session(again := resumed_or_new(Overview(course, Store(path)), minutes=10))
    assert again.deadline == first.deadline
    assert numbers(session) == numbers(Session(first))
    clock[0] += 1
    assert session.perform("enter", by_hand(session)) == "review"
    assert again.score == 1
    assert "The time ran out" in review(again)


def test_a_mock_exam_that_ran_out_while_nobody_was_there_is_handed_in(tmp_path, clock):
    course, store = course_of(tmp_path, weights=WEIGHTS), Store()
    session = Session(new_quiz(Overview(course, store), minutes=10))
    session.perform("enter", by_hand(session))
    assert report_on(course, store).quizzes == []
    clock[0] += 600
    assert [quiz.score for quiz in report_on(course, store).quizzes] == [1]


@pytest.mark.parametrize(
    ("seconds", "text"), [(2700, "45 min"), (119, "1 min"), (59, "50 s"), (9, "9 s")]
)
def test_the_clock_promises_no_time_that_is_not_there(seconds, text):
    assert time_left_text(seconds) == f"{text} left"


def test_concept_questions_that_were_missed_make_way_for_fresh_ones(tmp_path):
    pages = (CONCEPT.replace("The posterior", f"The posterior, number {k}") for k in range(8))
    course, store = with_stories(course_of(tmp_path, batch=BATCH), "".join(pages)), Store()
    for answer in "2222111":
        Session(Practice(Overview(course, store), focus=Focus("concepts"))).answer(answer)
    assert report_on(course, store).skills[-1].level == "mastered"


def test_no_set_up_is_added_to_a_story_that_is_answered_by_a_formula(tmp_path):
    text = STORIES.replace("- posterior\n", "- answer: posterior(1)\n  in: [p]\n")
    practice = practice_on(course_of(tmp_path, stories=text), Store())
    assert [question.figure for question in Session(practice).log.questions] == [""]
