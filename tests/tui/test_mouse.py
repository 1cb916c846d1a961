"""Clicks, the scrollbars, and selecting and copying text."""

import pytest
from textual import events

from tests.learning.learners import BATCH, WEIGHTS, course_of
from tests.support import PHARMA, lesson_text, write
from tutor.course.catalogue import bundled
from tutor.progress.store import Store
from tutor.tui.screens.lab import LabScreen

CHOICE = "# T\n\nWhy?\n\n- [ ] No reason\n- [x] Because\n"
LONG = "# T\n\n" + "\n\n".join(f"Paragraph {k} 很长 ends." for k in range(60))


@pytest.fixture
def lesson(tmp_path, open_desk):
    return lambda text, **options: open_desk(write(tmp_path / "a.md", text), Store(), **options)


def thumb(desk, x):
    """The rows of column `x` that a scrollbar's thumb is on."""
    with desk.app._context():
        return [y for y in range(desk.size[1]) if desk.screen.get_style_at(x, y).reverse]


def test_a_click_answers_a_choice(lesson):
    desk = lesson(CHOICE)
    desk.click("No reason")
    assert "Not yet" in desk.text
    desk.click("Because")
    assert "Right" in desk.text


def test_a_click_moves_to_a_blank_and_half_typed_text_waits(lesson):
    desk = lesson(lesson_text(PHARMA, "posterior"))
    desk.type("57/")
    desk.click("#2")
    desk.answer("5/62")
    assert "✓ #2" in desk.text
    desk.click("#1")
    desk.press("end")
    desk.answer("62")
    assert "✓ #1" in desk.text


def test_footer_keys_menu_rows_and_contents_rows_take_clicks(open_desk):
    desk = open_desk(bundled(), Store())
    desk.click("Priors")
    assert desk.lines[0].startswith(" Priors")
    desk.click("menu")
    desk.click("Draw in ASCII")
    assert desk.text.isascii()
    desk.click("menu")
    desk.drag((0, 0), (0, 0))  # beside the menu
    assert "Draw in" not in desk.text
    desk.click("quit")
    assert desk.ended


def test_a_quiz_is_set_up_with_the_mouse(tmp_path, open_desk):
    desk = open_desk(course_of(tmp_path, batch=BATCH, weights=WEIGHTS).path, Store())
    desk.click("Quiz")
    desk.click("Weights")
    assert "[x] Lesson 2" in desk.text
    desk.click("←")
    desk.click("5 questions on 1 lesson")
    assert "question 1 of 5" in desk.text


def test_the_lab_s_views_take_clicks(open_desk):
    desk = open_desk(screens=[LabScreen()])
    desk.click("posteriors")
    assert desk.screen.state.view == "posteriors"


@pytest.mark.parametrize("ascii", [False, True])
def test_a_long_page_has_a_scrollbar_to_drag(lesson, ascii):
    desk = lesson(LONG.replace("很长", "so"), ascii=ascii)
    top = thumb(desk, 79)[0]
    assert top <= 2
    desk.mouse(events.MouseScrollDown, 5, 5, 0)
    assert desk.screen.page.frame.top == 1
    desk.drag((79, top), (79, 22))
    assert "Paragraph 59" in desk.text
    assert thumb(desk, 79)[-1] == 22
    assert desk.text.isascii() == ascii


def test_a_look_at_the_plot_keeps_the_place_in_a_long_page(lesson):
    fish = "classes: {a: {density: normal, mean: 0, sd: 1}, b: {density: normal, mean: 2, sd: 1}}"
    desk = lesson(f"{LONG}\n\n```problem\n{fish}\n```\n\nThe end.\n")
    desk.press("enter", "enter")
    read = desk.text
    desk.press("ctrl+g")
    assert "Paragraph" not in desk.text
    assert "more above" not in desk.text
    desk.press("ctrl+g")
    assert "more above" in read
    assert desk.text == read


def test_a_short_page_has_no_scrollbar(lesson):
    assert thumb(lesson("# T\n\nShort."), 79) == []


def test_a_reader_has_a_scrollbar_in_ascii_too(open_desk):
    desk = open_desk(bundled(), Store(), ascii=True)
    desk.press("?")
    first = thumb(desk, 79)
    desk.press("space")
    assert first[0] < thumb(desk, 79)[0]
    assert desk.text.isascii()


def test_ctrl_c_copies_a_selection_and_otherwise_quits(lesson):
    desk = lesson(LONG)
    (x, y), end = desk.find("Paragraph 2"), desk.find("Paragraph 3 很长 e")
    desk.drag((x + 10, y), (end[0] + 14, end[1]))
    assert "^C copy" in desk.text
    desk.press("ctrl+c")
    assert desk.app.clipboard == "2 很长 ends.\n\n  Paragraph 3 很长"
    assert not desk.ended
    desk.press("ctrl+c")
    assert desk.ended


def test_text_is_copied_from_a_reader_that_has_scrolled(open_desk):
    desk = open_desk(bundled(), Store())
    desk.press("?", "end")
    x, y = desk.find("Evidence")
    desk.drag((x, y), (x + 7, y))
    desk.press("ctrl+c")
    assert desk.app.clipboard == "Evidence"


def test_selecting_an_option_s_text_does_not_answer(lesson):
    desk = lesson(CHOICE)
    x, y = desk.find("No reason")
    desk.drag((x, y), (x + 5, y))
    assert "Not yet" not in desk.text


def test_on_a_wide_screen_the_text_is_selected_without_the_givens_beside_it(lesson):
    text = lesson_text(PHARMA, "posterior").replace("```ask", "One.\n\nTwo.\n\n```ask")
    desk = lesson(text, size=(130, 35))
    (x, y), end = desk.find("One."), desk.find("Two.")
    assert "│" in desk.lines[y + 1]
    desk.drag((x, y), (end[0] + 3, end[1]))
    desk.press("ctrl+c")
    assert desk.app.clipboard == "One.\n\n  Two."


def test_clicks_tick_several_options_and_enter_answers(lesson):
    desk = lesson("# T\n\nWhich?\n\n- [x] First\n- [ ] Second\n- [x] Third\n")
    for option in ("First", "Second", "Third", "Second"):
        desk.click(option)
    desk.press("enter")
    assert "Right" in desk.text


def test_an_offer_in_the_text_takes_a_click(lesson):
    desk = lesson(f"# T\n\n```problem\n{PHARMA}```\n\n```lab\n```\n")
    desk.click("opens the lab")
    assert desk.lines[0].startswith(" Lab")
