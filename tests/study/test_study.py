import pytest

from tests.support import PHARMA, lesson_at, lesson_of, lesson_text, study_of, write
from tutor.course.prose import Prose
from tutor.progress.store import Store
from tutor.study.study import Study

TWO_PAGES = lesson_text(f"id: batch\n{PHARMA}", "posterior") + (
    "\nAfterwards.\n\n## Risks\n\n```ask\n- risk\n```\n"
)
CHOICE = "# T\n\nWhy?\n\n- [ ] Luck\n  > No luck.\n- [x] Priors\n  > Just so.\n- [ ] Magic\n"
TRIAL = """\
# T

```problem
classes:
  A: {density: normal, mean: 0, sd: 1}
  B: {density: normal, mean: 1, sd: 1}
loss: [[0, 4], [2, 0]]
```

```experiment
samples: 50
seed: 3
```

## Count

```ask
- run.min_risk.errors
- run.min_risk.error_rate
- run.min_risk.mean_loss
```
"""


def symbol(study):
    return study.book.worked(study.focus).symbol


def prose(study):
    return [block.text for block in study.blocks if isinstance(block, Prose)]


@pytest.mark.parametrize(
    ("typed", "moves", "tries"),
    [
        ("0.92", True, 0),
        ("0.9", False, 0),
        ("abc", False, 0),
        ("0.285", False, 1),
        ("0.63", False, 1),
    ],
)
def test_only_a_right_answer_moves_on_and_only_a_wrong_one_costs_a_try(typed, moves, tries):
    study = study_of(PHARMA, "posterior")
    first = study.focus
    study.answer(typed)
    assert (study.focus != first, study.book.record(first).tries) == (moves, tries)


def test_what_follows_an_ask_waits_until_it_is_answered_or_skipped():
    study = Study(lesson_of(TWO_PAGES), Store())
    study.answer("0.92")
    assert prose(study) == ["Story."]
    study.forward()
    assert prose(study) == ["Story.", "Afterwards."]


def test_a_split_question_is_marked_step_by_step():
    study = study_of(PHARMA, "posterior")
    study.answer("0.63")
    study.split()
    for expected, typed in [
        ("p(x,ω₁)", "0.285"),
        ("p(x,ω₂)", "0.025"),
        ("p(x)", "0.31"),
        ("P(ω₁|x)", "0.285/ans"),
    ]:
        assert symbol(study) == expected
        assert study.answer(typed).verdict == "right"
    assert symbol(study) == "P(ω₂|x)"
    assert len(study.slots) == 2


def test_a_revealed_answer_earns_nothing_and_can_be_built_on():
    study = study_of(PHARMA, "posterior(2)", "risk(1)")
    first = study.focus
    study.reveal()
    assert study.answer("0.08065") is None
    assert str(study.book.solution(first)[-1]) == "P(ω₂|x) = 0.025 / 0.31 = 0.08065"
    assert not study.book.record(first).earned
    study.forward()
    assert study.answer("6 * #1").verdict == "right"


def test_a_solution_that_shows_another_open_answer_costs_that_one_too():
    study = study_of(PHARMA, "posterior(2)", "risk(1)")
    study.forward()
    study.reveal()
    assert study.book.record(study.slots[0]).revealed


def test_the_solution_of_a_right_answer_keeps_an_open_one_secret():
    study = study_of(PHARMA, "posterior(1)", "evidence")
    study.answer("0.92")
    assert not any("0.31" in str(line) for line in study.book.solution(study.slots[0]))


@pytest.mark.parametrize(
    ("typed", "verdict", "says"),
    [
        ("2", "right", "Just so."),
        ("b", "right", "Just so."),
        ("priors", "right", "Just so."),
        ("1", "wrong", "No luck."),
        ("4", "unreadable", "1, 2, 3"),
        ("1 2", "unreadable", "one of"),
    ],
)
def test_choices(typed, verdict, says):
    marking = Study(lesson_of(CHOICE), Store()).answer(typed)
    assert marking.verdict == verdict
    assert says in marking.feedback


def test_a_choice_with_several_right_options_wants_them_all():
    study = Study(lesson_of(CHOICE.replace("[ ] Magic", "[x] Magic")), Store())
    assert [study.answer(typed).verdict for typed in ("2", "1 2 3", "3, 2")] == [
        "close",
        "wrong",
        "right",
    ]


def test_it_resumes_where_it_stopped(tmp_path):
    path, file = write(tmp_path / "a.md", TWO_PAGES), tmp_path / "progress.sqlite"
    study = Study(lesson_at(path), Store(file))
    study.answer("57 / 62")
    study.turn(1)
    study.answer("0.3")
    again = Study(lesson_at(path), Store(file))
    assert (again.page.title, symbol(again)) == ("Risks", "R(α₁|x)")
    assert again.book.record(again.focus).last.typed == "0.3"
    again.turn(-1)
    assert again.book.record(again.slots[0]).last.typed == "57 / 62"


def test_starting_again_opens_everything_and_keeps_the_history():
    study = Study(lesson_of(TWO_PAGES), Store())
    study.answer("0.92")
    study.turn(1)
    study.restart()
    assert (study.page_number, symbol(study)) == (0, "P(ω₁|x)")
    assert study.store.attempts(study.scope)[0].typed == "0.92"


def test_questions_on_a_run_are_marked_by_its_own_counts():
    store, lesson = Store(), lesson_of(TRIAL)
    study = Study(lesson, store)
    study.turn(1)
    assert (study.awaits_run, study.focus) == (True, None)
    study.run()
    study.swap()
    study = Study(lesson, store)
    run = study.book.trials.result(study.trial)
    missed = [int(((run.test.labels == i) & (run.min_risk.decisions != i)).sum()) for i in (0, 1)]
    answers = [f"{sum(missed)}", "#1 / 50", f"(4 * {missed[0]} + 2 * {missed[1]}) / 50"]
    assert study.answer(f"{sum(missed) + 1}").verdict == "wrong"
    assert [study.answer(typed).verdict for typed in answers] == ["right"] * 3


def test_drawing_again_gives_other_samples():
    study = Study(lesson_of(TRIAL), Store())
    seeds = set()
    for _ in range(4):
        study.run()
        seeds.add(study.book.trials.result(study.trial).experiment.seed)
    assert 3 in seeds
    assert len(seeds) > 1


def test_an_answer_about_an_earlier_run_is_not_carried():
    study = Study(lesson_of(TRIAL), Store())
    study.run()
    study.turn(1)
    first, second, _ = study.slots
    study.answer("49")
    assert study.book.answer(second, "49/50").verdict == "carried"
    study.swap()
    assert study.book.is_of_earlier_run(first)
    assert study.book.answer(second, "49/50").verdict == "wrong"
