import io
import json

import pytest

from tests.support import PHARMA, lesson_at, lesson_text, write
from tests.tui.driving import Desk
from tutor.cli import main
from tutor.learning.scopes import scope_of
from tutor.progress.store import Store


class Typed(io.StringIO):
    pass


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    def play(text, *lines):
        path = write(tmp_path / "a.md", text)
        monkeypatch.setattr("sys.stdin", Typed("".join(f"{line}\n" for line in lines)))
        assert main(["learn", str(path), "--ascii"]) == 0
        return " ".join(capsys.readouterr().out.split())

    return play


LESSON = (
    lesson_text(PHARMA, "posterior")
    + "## Words\n\nOnly words.\n\n## Risks\n\n```ask\n- risk\n```\n"
)


def test_each_line_answers_the_open_blank_across_pages(play, tmp_path, capsys):
    out = play(LESSON, "0.285", "", "0.92", "0.08", "0.48")
    assert "0.285 is the joint probability" in out
    assert "Only words." in out
    assert out.isascii()
    main(["report", str(tmp_path / "a.md"), "--json"])
    (row,) = json.loads(capsys.readouterr().out)
    assert (row["lesson"], row["questions"], row["right"], row["first_try"]) == ("a", 4, 3, 2)


def test_a_solution_is_printed_before_the_text_that_follows_its_question(play):
    out = play(lesson_text(PHARMA, "evidence") + "\nAnd afterwards.\n", "solution")
    assert out.index("= 0.31") < out.index("And afterwards.")


def test_it_resumes_after_the_input_ends(play):
    play(LESSON, "0.92", "0.08", "0.48")
    out = play(LESSON, "0.92")
    assert "Only words." not in out
    assert "4 of 4 right" in out


def test_commands(play):
    out = play(
        LESSON, "?", "hint", "HINT", "hint", "steps", "0.285", "solution", "help", "quit", "0.31"
    )
    assert "Hint 3/3 P(w1|x) = (0.3 * 0.95) /" in out
    assert "no further hint" in out
    assert "p(x,w2) = 0.5 * 0.05 = 0.025" in out
    assert "What counts as right" in out
    assert "0.31" not in out


def test_going_back_to_a_finished_page_waits_there(play):
    out = play(LESSON, "0.92", "0.08", "previous", "previous")
    assert out.count("Story.") == 2
    assert out.count("Only words.") == 2
    assert out.endswith("type a command:")


def test_an_option_wins_over_a_command_of_its_name(play):
    text = lesson_text(PHARMA.replace("ship", "skip"), "min_risk.decision")
    assert "0 of 1 right" in play(text, ":skip")
    assert "1 of 1 right" in play(text, "skip")


def test_a_plot_comes_with_a_sentence(play):
    assert "Seeing x turns the priors" in play(
        f"# T\n```problem\n{PHARMA}```\n```plot\nposteriors\n```\n"
    )


def test_one_script_stores_the_same_attempts_through_both_front_ends(play, tmp_path):
    play(
        LESSON,
        "0.375",
        "hint",
        "skip",
        "0.625",
        "oops",
        "steps",
        "0.285",
        "0.02",
        "skip",
        "solution",
    )
    store = Store()
    with Desk(tmp_path / "a.md", store) as desk:
        desk.answer("0.375")
        desk.press("question_mark", "tab")
        desk.answer("0.625")
        desk.press("enter", "enter")
        desk.answer("oops")
        desk.press("ctrl+t")
        desk.answer("0.285")
        desk.answer("0.02")
        desk.press("tab", "ctrl+s")
    scope = scope_of(lesson_at(tmp_path / "a.md").entry)
    plain, app = ([a._replace(at=0) for a in each.attempts(scope)] for each in (Store.own(), store))
    assert plain == app
    assert len(plain) >= 10


def test_at_a_terminal_a_page_without_questions_waits(play, monkeypatch):
    monkeypatch.setattr(Typed, "isatty", lambda self: True)
    assert "Risks" not in play(LESSON, "0.92", "0.08")
    assert "Risks" in play(LESSON, "")


def test_a_page_is_chosen_by_its_number_and_resume_returns_to_what_is_open(play):
    out = play(LESSON, "pages", "3", "resume")
    assert out.index("Risks (page 3 of 3)") < out.rindex("(page 1 of 3)")


def test_a_command_that_does_not_apply_says_so_and_is_no_answer(play):
    out = play(LESSON, "swap")
    assert "That cannot be done here." in out
    assert "Cannot mark" not in out
