import time

import pytest

from tests.learning.learners import (
    BATCH,
    FIXED,
    WEIGHTS,
    by_hand,
    course_of,
    key_of,
    numbers,
    practice_on,
    practise,
    report_on,
    work,
)
from tests.support import PHARMA, lesson_text
from tutor.course.prose import Prose
from tutor.errors import TutorError
from tutor.learning.outline import NothingToAsk
from tutor.learning.overview import Overview
from tutor.learning.practice.practice import Practice
from tutor.learning.session import Session
from tutor.progress.store import Store
from tutor.terminal.report import report_lines
from tutor.text.look import Look

WHOLE = ["posterior(1)", "posterior(2)", "risk(1)", "risk(2)", "min_risk.decision"]
SLIPS = [
    "posterior.prior",
    "posterior.likelihood",
    "posterior.joint",
    "posterior.priors_ignored",
    "posterior.priors_swapped",
    "posterior.other_class",
    "risk.weighted_by_priors",
    "risk.weighted_by_likelihoods",
    "risk.weighted_by_joints",
    "risk.table_transposed",
    "risk.correct_loss_left_out",
    "variance.n_minus_1_for_n",
]


@pytest.fixture
def batches(tmp_path):
    return course_of(tmp_path, batch=BATCH)


@pytest.fixture
def both(tmp_path):
    return course_of(tmp_path, batch=BATCH, weights=WEIGHTS)


def story(session):
    blocks = [block for block in session.page.blocks if isinstance(block, Prose)]
    return " ".join(block.plain(session.lesson.parameters) for block in blocks)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("slip", SLIPS)
def test_a_held_mistake_is_named_within_five_questions_on_its_skill(both, slip, seed):
    store, asked = Store(), 0
    practice = practice_on(both, store, seed)
    while asked < 5:
        session = Session(practice)
        if not (question := session.focus):
            practice.advance()
            continue
        is_on_skill = key_of(session).startswith(slip.partition(".")[0])
        asked += is_on_skill
        session.answer(by_hand(session, slip if is_on_skill else None))
        if session.focus == question:
            session.answer(by_hand(session))
    assert [habit.mistake for _, habit in report_on(both, store).habits] == [slip]


def test_a_sound_learner_is_blamed_for_nothing_and_masters_everything(both):
    store = Store()
    practise(practice_on(both, store), 14)
    report = report_on(both, store)
    assert report.habits == []
    assert {skill.level for skill in report.skills} == {"mastered"}


def test_a_mistake_that_is_overcome_is_forgotten(batches):
    store = Store()
    practise(practice := practice_on(batches, store), 2, "posterior.joint")
    assert report_on(batches, store).habits
    practise(practice, 2)
    assert report_on(batches, store).skills[0].level == "learning"
    practise(practice, 3)
    assert report_on(batches, store).skills[0].level == "mastered"
    assert report_on(batches, store).habits == []


def test_steps_fade_and_return_after_a_miss(batches):
    practice = practice_on(batches, Store())
    assert practise(practice, 4) == [WHOLE, WHOLE, WHOLE, ["min_risk.decision"]]
    session = Session(practice)
    assert "left out" in story(session)
    session.answer({"ship": "scrap", "scrap": "ship"}[by_hand(session)])
    practice.advance()
    assert practise(practice, 2) == [WHOLE, ["min_risk.decision"]]


def test_a_miss_brings_steps_that_the_author_did_not_ask(batches):
    practice = practice_on(batches, Store())
    Session(practice).answer("0.123")
    practice.advance()
    assert work(Session(practice)) == [
        *("joint(1)", "evidence", "posterior(1)", "joint(2)"),
        *WHOLE[1:],
    ]


def test_an_authors_own_route_to_a_decision_fades_and_is_not_added_to(tmp_path):
    text = BATCH.replace("- posterior\n- risk\n", "- likelihood_ratio\n- min_risk.threshold\n")
    practice, sizes = practice_on(course_of(tmp_path, batch=text), Store()), []
    for turn in range(5):
        session = Session(practice)
        sizes.append(len(session.questions))
        while session.focus and turn != 3:
            session.answer(session.focus.worked.show())
        session.reveal()
        practice.advance()
    assert sizes == [3, 3, 3, 1, 3]


def test_a_faded_step_stays_off_the_plots_but_is_in_the_solution(batches):
    practise(practice := practice_on(batches, Store()), 3)
    session = Session(practice)
    assert "posterior(1)" in session.log.hidden(session.spec)
    session.reveal()
    assert any(line.startswith("P(ω₁|x) = ") for line in session.focus.solution())


def test_a_faded_step_is_asked_again_when_it_is_due(batches, monkeypatch):
    store = Store()
    practise(practice_on(batches, store), 3)
    later = time.time() + 30 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    practice = practice_on(batches, store)
    assert practice.reason == "due for review"
    assert work(Session(practice)) == WHOLE


def test_the_weak_skill_comes_first_and_then_waits_its_turn(both):
    store = Store()
    practise(practice_on(both, store), 14, "variance.n_minus_1_for_n")
    practice, skills = practice_on(both, store), []
    for _ in range(6):
        skills.append(practice.selection.skill.name)
        practise(practice, 1, "variance.n_minus_1_for_n")
    assert skills[0] == "fitting"
    assert 2 <= skills.count("fitting") <= 4


def test_numbers_are_chosen_on_which_a_past_mistake_would_show(tmp_path):
    text = BATCH.replace("[waste, 1]", "[waste, kept]").replace("let:", "let:\n  kept: 1 in 0..1")
    course = course_of(tmp_path, batch=text.replace("- posterior\n- risk\n", "- risk(2)\n"))
    store = Store()

    def kept(practice):
        drawn = []
        for _ in range(30):
            drawn.append(numbers(Session(practice))["kept"])
            practice.advance()
        return drawn

    practice = practice_on(course, store)
    assert 7 < sum(kept(practice)) < 23
    while not (lets := numbers(Session(practice)))["kept"]:
        practice.advance()
    normal, abnormal = lets["p"] * lets["a"], (1 - lets["p"]) * lets["b"]
    marking = Session(practice).answer(str(lets["waste"] * normal / (normal + abnormal)))
    assert marking.mistake == "risk.correct_loss_left_out"
    practice.advance()
    assert sum(kept(practice)) >= 28


def test_each_learner_has_numbers_of_their_own_and_the_story_follows_them(batches):
    sessions = [Session(Practice(Overview(batches, Store()))) for _ in range(4)]
    assert len({tuple(numbers(session).values()) for session in sessions}) > 1
    for session in sessions:
        assert f"A share {numbers(session)['p']:g} of" in story(session)


def test_practice_leaves_the_lesson_itself_untouched(batches):
    practise(practice_on(batches, store := Store()), 2)
    assert report_on(batches, store).lessons[0].standing.right == 0


def test_an_exercise_prepared_early_is_chosen_again_after_a_miss(batches):
    practise(practice := practice_on(batches, Store()), 3)
    practice.prepare()
    Session(practice).reveal()
    practice.advance()
    assert work(Session(practice)) == WHOLE


def test_nothing_to_vary_is_said(tmp_path):
    session = Session(practice_on(course_of(tmp_path, batch=FIXED), Store()))
    assert "no other numbers" in story(session)
    assert numbers(session)["p"] == 0.95


def test_no_exercises_is_said(tmp_path):
    with pytest.raises(NothingToAsk, match="no exercises"):
        practice_on(course_of(tmp_path, words="# Words\n\nOnly words.\n"), Store())


def test_a_broken_lesson_is_passed_over_unless_it_is_all_there_is(tmp_path):
    broken = lesson_text(PHARMA, "posterier")
    with pytest.raises(TutorError, match="posterier"):
        practice_on(course_of(tmp_path, broken=broken), Store())
    course = course_of(tmp_path, broken=broken, batch=BATCH)
    assert work(Session(practice_on(course, Store()))) == WHOLE


def test_a_lesson_that_breaks_during_practice_is_dropped(both):
    practice = practice_on(both, Store())
    both.entries[0].path.write_text(BATCH.replace("- risk", "- rusk"), encoding="utf-8")
    for _ in range(4):
        practice.advance()
        assert Session(practice).lesson.title == "Weights"


def test_a_sure_mistake_is_followed_up_at_once_until_it_is_known_to_recur(tmp_path):
    course = course_of(tmp_path, weights=WEIGHTS.replace("- mean(light)\n", ""), batch=BATCH)
    practice, skills = practice_on(course, Store()), []
    for _ in range(3):
        skills.append(practice.selection.skill.name)
        practise(practice, 1, "variance.n_minus_1_for_n")
    assert skills == ["fitting", "fitting", "posterior"]


def test_passing_over_new_skills_reaches_those_of_later_lessons(tmp_path):
    text = BATCH.replace("- posterior\n", "- joint\n- evidence\n- posterior\n")
    practice, lessons = practice_on(course_of(tmp_path, batch=text, weights=WEIGHTS), Store()), []
    for _ in range(4):
        lessons.append(Session(practice).lesson.title)
        practice.advance()
    assert lessons == ["Batches"] * 3 + ["Weights"]


TWO_ACTIONS = BATCH.replace("- posterior\n- risk\n", "").replace("6 in 2..20", "40 in 40..60")
THREE_ACTIONS = (
    TWO_ACTIONS.replace("# Batches", "# Retests")
    .replace("[waste, 1]", "[waste, 1]\n  retest: [fee, fee]")
    .replace("let:", "let:\n  fee: 9 in 3..30")
)


@pytest.mark.parametrize("seed", range(3))
def test_a_decision_in_doubt_is_settled_among_three_actions(tmp_path, seed):
    """Shipping goes with the likelier class, and of two actions also has the larger risk."""
    texts = (text.replace("0.55..0.95", "0.85..0.93") for text in (TWO_ACTIONS, THREE_ACTIONS))
    course, store = course_of(tmp_path, two=next(texts), three=next(texts)), Store()
    practice, lessons = practice_on(course, store, seed), []
    while len(lessons) < 5 and not report_on(course, store).habits:
        lessons.append((session := Session(practice)).lesson.title)
        while key_of(session) != "min_risk.decision":
            session.answer(session.focus.worked.show())
        session.answer("ship")
        practice.advance()
    assert lessons[:2] == ["Batches", "Retests"]
    habits = report_on(course, store).habits
    assert [habit.mistake for _, habit in habits] == ["decision.min_error_for_min_risk"]


SQUARES = """\
# Squares

```problem
let:
  side: 5 in 3..30
```

A square's side is {{ side }}.

```ask
- answer: side^2
  mistakes:
    - {answer: 2 * side, feedback: That is twice the side.}
```
"""


def test_an_authors_formulas_are_a_skill_of_their_lesson(tmp_path):
    cubes = SQUARES.replace("Squares", "Cubes").replace("^2", "^3")
    course, store = course_of(tmp_path, squares=SQUARES, cubes=cubes), Store()
    practice = practice_on(course, store)
    for _ in range(2):
        Session(practice).answer(str(2 * numbers(Session(practice))["side"]))
        practice.advance()
    report = report_on(course, store)
    assert [(skill.title, skill.level) for skill in report.skills] == [
        ("Squares", "weak"),
        ("Cubes", "not tried"),
    ]
    text = "\n".join(line.plain for line in report_lines(report, Look(), 80))
    assert "Squares: 2 of your last 2" in text
    assert "That is twice the side." in text
    assert "2 * side" not in text


def test_a_follow_up_asks_only_where_the_mistake_can_show(tmp_path):
    # Only scrapping costs anything when it is the right call.
    practice = practice_on(course_of(tmp_path, batch=BATCH), Store())
    first, second = practise(practice, 2, "risk.correct_loss_left_out")
    assert "risk(1)" in first
    assert "risk(2)" in second
    assert "risk(1)" not in second


def test_preparing_early_does_not_change_the_next_exercise(batches):
    def next_numbers(prepares):
        practice = practice_on(batches, Store())
        if prepares:
            practice.prepare()
        work(Session(practice))
        practice.advance()
        return numbers(Session(practice))

    assert next_numbers(True) == next_numbers(False)
