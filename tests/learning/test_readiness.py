"""Whether "Ready? Yes" is true, and whether it can be reached."""

import shutil
import time

import pytest

from benchmarks.readiness import (
    Copier,
    Guesser,
    Holder,
    Learner,
    Slipper,
    fewest_stories,
    sit,
    study,
    work,
)
from tests.learning.learners import (
    BATCH,
    FIXED,
    STORIES,
    WEIGHTS,
    by_hand,
    course_of,
    key_of,
    numbers,
    practice_on,
    practise,
    report_on,
    with_stories,
)
from tests.support import ROOT
from tutor.course.catalogue import bundled, open_course
from tutor.course.loader import load_lesson
from tutor.learning.assignments.opening import open_lesson
from tutor.learning.coverage import cover
from tutor.learning.overview import Overview
from tutor.learning.quiz.quiz import new_quiz
from tutor.learning.session import Session
from tutor.progress.store import Store
from tutor.terminal.quiz import review_lines
from tutor.terminal.report import report_lines
from tutor.text.look import Look

DAY = 86_400


def words(lines):
    return " ".join(" ".join(line.plain for line in lines).split())


def report_text(course, store):
    return words(report_lines(report_on(course, store), Look(), 80))


def levels(course, store):
    return {skill.name: skill.level for skill in report_on(course, store).skills}


def first_lessons(folder, count):
    """The bundled course's first lessons, with their word problems."""
    for entry in open_course().entries[:count]:
        for name in (entry.path.name, f"exercises/{entry.path.name}"):
            if (bundled() / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(bundled() / name, folder / name)
    return open_course(folder)


@pytest.fixture
def both(tmp_path):
    return course_of(tmp_path, batch=BATCH, weights=WEIGHTS)


@pytest.fixture
def mastered(both):
    practise(practice_on(both, store := Store()), 14)
    assert set(levels(both, store).values()) == {"mastered"}
    return store


def test_a_sound_learner_is_ready_on_ten_lessons_within_70_exercises_that_differ(tmp_path):
    run = study(first_lessons(tmp_path / "ten", 10), range(10), Learner(), seed=0, limit=70)
    assert run.exercises <= 70
    assert fewest_stories(run.stories) >= 18
    assert sum(name.startswith("exercises/") for name, _key in run.stories) > len(run.stories) / 2


@pytest.mark.parametrize(
    "learner",
    [Copier(), Guesser(0), Holder("posterior.joint"), Holder("decision.largest_prior")],
    ids=["copier", "guesser", "joint", "largest prior"],
)
def test_nobody_else_is_ready_in_twice_the_time(tmp_path, learner):
    course = first_lessons(tmp_path / "one", 1)
    needed = study(course, range(1), Learner(), seed=0, limit=40).exercises
    assert study(course, range(1), learner, seed=0, limit=2 * needed).exercises is None


def test_lessons_with_no_word_problems_can_be_mastered():
    course = open_course(ROOT / "tests" / "released" / "lessons")
    assert study(course, range(6), Learner(), seed=0, limit=70).exercises


def test_lessons_with_fixed_numbers_can_be_mastered(tmp_path):
    assert study(course_of(tmp_path, batch=FIXED), range(1), Learner(), seed=0, limit=3).exercises


SOMETIMES_FREE = BATCH.replace("[waste, 1]", "[waste, kept]").replace(
    "let:", "let:\n  kept: 0 in 0..1"
)


@pytest.mark.parametrize("seed", range(3))
def test_a_structure_that_only_some_numbers_have_must_be_passed(tmp_path, seed):
    course = course_of(tmp_path, batch=SOMETIMES_FREE)
    assert study(course, range(1), Learner(), seed, limit=15).exercises
    holder = Holder("risk.correct_loss_left_out")
    assert study(course, range(1), holder, seed, limit=15).exercises is None


PIXELS = """\
# Pixels

```problem
let:
  p: 0.7 in 0.6..0.9
  q: 0.3 in 0.1..0.4
  second: 1 in 0..1
classes:
  a: {density: bernoulli, p: [p, 0.8]}
  b: {density: bernoulli, p: [q, 0.3]}
x: [1, second]
```

Two pixels are read.

```ask
- posterior(a)
```
"""


def test_a_feature_at_zero_must_be_passed_even_if_no_likelihood_is_asked(tmp_path):
    course, store = course_of(tmp_path, pixels=PIXELS), Store()
    practice = practice_on(course, store)
    for _ in range(12):
        session = Session(practice)
        lets = numbers(session)
        a, b = lets["p"] * 0.8 ** lets["second"], lets["q"] * 0.3 ** lets["second"]
        while key_of(session) != "posterior(1)":
            session.answer(session.focus.right_answer)
        session.answer(str(a / (a + b)))
        practice.advance()
        assert levels(course, store) != {"posterior": "mastered"}
    assert "density.zeros_ignored" in report_on(course, store).skills[0].structures_left


def test_a_mistake_is_overcome_only_where_it_would_have_shown(tmp_path):
    course, store = course_of(tmp_path, batch=SOMETIMES_FREE), Store()
    practice = practice_on(course, store, seed=1)

    def do(kept, slip=None):
        while numbers(Session(practice))["kept"] != kept:
            practice.advance()
        practise(practice, 1, slip)
        return [each.mistake for each in report_on(course, store).skills[1].open_mistakes]

    assert do(1, "risk.correct_loss_left_out") == ["risk.correct_loss_left_out"]
    lesson = Session(load_lesson(course.entries[0]), store)  # where a right decision is free
    while lesson.focus:
        lesson.answer(by_hand(lesson))
    assert sum(len(skill.open_mistakes) for skill in report_on(course, store).skills) == 1
    assert do(1) == []


def test_a_copied_quiz_earns_nothing_and_says_so(both):
    overview, copier = Overview(both, store := Store()), Copier()
    for _ in range(4):
        sit(quiz := new_quiz(overview, seed=7), copier)
    assert quiz.score == 10
    assert "this quiz counts as 0 of 10" in words(review_lines(quiz, Look(), 80))
    assert set(levels(both, store).values()) == {"weak"}


def test_a_copied_quiz_does_not_complete_a_yes(both, mastered):
    overview, copier = Overview(both, mastered), Copier()
    for _ in range(2):
        sit(new_quiz(overview, seed=7), copier)
    practise(practice_on(both, mastered), 14)
    assert set(levels(both, mastered).values()) == {"mastered"}
    assert not report_on(both, mastered).is_ready
    assert "Your last one earned 0 of 10" in report_text(both, mastered)


@pytest.mark.parametrize(
    ("quiz", "is_ready"),
    [({"questions": 9}, False), ({"lessons": [0]}, False), ({}, True), ({"minutes": 30}, True)],
)
def test_only_a_full_quiz_across_the_syllabus_completes_a_yes(both, mastered, quiz, is_ready):
    sit(new_quiz(Overview(both, mastered), **quiz), Learner())
    assert report_on(both, mastered).is_ready == is_ready
    assert ("Score 80% in a full quiz" in report_text(both, mastered)) != is_ready


def test_a_yes_is_for_the_lessons_that_the_exam_covers(both):
    cover(overview := Overview(both, store := Store()), [1])
    practise(practice_on(both, store), 4)
    sit(new_quiz(overview), Learner())
    assert levels(both, store) == {"fitting": "mastered"}
    assert report_on(both, store).is_ready
    cover(overview, [0, 1])
    assert not report_on(both, store).is_ready


def test_fixed_numbers_that_were_shown_count_again_only_days_later(tmp_path, monkeypatch):
    course, store = course_of(tmp_path, batch=FIXED), Store()
    work(practice := practice_on(course, store), Copier())
    practice.advance()
    practise(practice, 3)
    lesson = Session(load_lesson(course.entries[0]), store)
    while lesson.focus:
        lesson.answer(by_hand(lesson))
    assert set(levels(course, store).values()) == {"weak"}
    assert "counts again 3 days after" in report_text(course, store)
    later = time.time() + 3 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    practise(practice_on(course, store), 1)
    assert set(levels(course, store).values()) == {"mastered"}


def test_a_lessons_page_does_not_master_a_skill_that_has_word_problems(tmp_path):
    course, store = course_of(tmp_path, batch=BATCH), Store()
    practise(practice_on(course, store), 6)
    assert levels(course, store)["posterior"] == "mastered"
    with_stories(course, STORIES)
    assert levels(course, store)["posterior"] == "learning"
    assert "posterior: 3 more exercises to get right" in report_text(course, store)


MATRIX = """\
# Matrices

```problem
classes:
  a: {density: normal, mean: [0, 0], covariance: [[2, 1], [1, 3]]}
  b: {density: normal, mean: [2, 1], covariance: [[2, 1], [1, 3]]}
x: [1, 2]
```

```ask
- determinant(a)
- inverse_covariance(a)
- mahalanobis_squared(a)
- posterior(a)
```
"""


def test_the_weakest_skill_is_what_was_missed_and_not_a_step_that_was_skipped(tmp_path):
    course, store = course_of(tmp_path, matrix=MATRIX), Store()
    session = Session(load_lesson(course.entries[0]), store)
    for _ in range(3):
        session.forward()
    session.answer("0.123")
    report = report_on(course, store)
    assert [skill.title for skill in report.skills] == ["Mahalanobis distance", "posterior"]
    assert report.weakest.title == "posterior"


def test_a_learner_who_slips_now_and_then_still_gets_there(tmp_path):
    course = first_lessons(tmp_path / "six", 6)  # the sixth has set-ups and trees
    assert study(course, range(6), Slipper(1), seed=1, limit=200).exercises


def test_answers_in_the_review_of_an_assignment_earn_nothing(tmp_path):
    course, store = course_of(tmp_path, batch="---\ndue: 2020-01-01 09:00\n---\n" + BATCH), Store()
    review = Session(open_lesson(course.entries[0], store))
    assert review.answer(review.focus.right_answer).verdict == "right"
    assert set(levels(course, store).values()) == {"not tried"}


def test_stories_stay_varied_across_quizzes_and_new_starts():
    run = study(open_course(), range(10), Slipper(8), seed=8, limit=300)
    assert fewest_stories(run.stories) >= 18
