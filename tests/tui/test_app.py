"""The real Textual app, driven through its pilot."""

import subprocess
import sys

import pytest
from textual import events

from tests.support import FIRST_LESSON, PHARMA, lesson_text, write
from tests.tui.driving import key_event, shown
from tutor.course.catalogue import open_course
from tutor.errors import TutorError
from tutor.learning.overview import Overview
from tutor.learning.scopes import scope_of
from tutor.progress.store import Store
from tutor.text.look import Look
from tutor.tui.app import TutorApp
from tutor.tui.screens.contents import Contents
from tutor.tui.screens.lab import LabScreen


def app_on(path):
    return TutorApp([Contents(Overview(open_course(path), Store()))], Look())


async def press(pilot, *keys):
    """Typed ahead, all at once. Gives the screen's words."""
    for key in keys:
        pilot.app.post_message(key_event(key))
    await pilot.app.inputs.join()
    await pilot.pause()
    return " ".join(" ".join(shown(pilot.app)).split())


async def answer(pilot, text):
    return await press(pilot, *text, "enter")


async def test_the_first_lesson_from_end_to_end():
    async with app_on(FIRST_LESSON).run_test(size=(80, 24)) as pilot:
        assert "● p(X|ω₂) = 0.5" in await press(pilot, "enter", "enter")
        await press(pilot, "enter")
        assert "0.285 is the joint probability" in await answer(pilot, "0.285")
        assert "Right." in await answer(pilot, "ans/0.31")
        for typed in ("0.081", "1", "2", "", "0.48", "0.92"):
            await answer(pilot, typed)
        assert "→ ship" in await answer(pilot, "1")
        for typed in ("", "1.21", "0.92"):
            await answer(pilot, typed)
        assert "→ scrap" in await answer(pilot, "2")
        for typed in ("2", "", "", "0.28", "1.12", "2"):
            await answer(pilot, typed)
        assert "14 of 14 right, 13 at the first try" in await answer(pilot, "")
        await press(pilot, "enter")
        assert "done" in await press(pilot)


async def test_typed_text_outlives_a_window_that_is_too_small(tmp_path):
    path = write(tmp_path / "a.md", lesson_text(PHARMA, "posterior"))
    async with app_on(path).run_test(size=(80, 24)) as pilot:
        await press(pilot, "enter", *"57/")
        await pilot.resize_terminal(30, 8)
        assert "Please make the window" in await press(pilot)
        await pilot.resize_terminal(130, 40)
        await press(pilot, *"62")
        assert "57/62  = 0.9194" in "\n".join(shown(pilot.app))


async def test_markup_and_escape_codes_stay_text(tmp_path):
    text = lesson_text(PHARMA.replace("ship", "'[bold]x'"), "risk").replace(
        "Title", "E[X] [/ \x1b[2J"
    )
    async with app_on(write(tmp_path / "a.md", text)).run_test(size=(80, 24)) as pilot:
        await press(pilot, "enter")
        pilot.app.post_message(events.Paste("[@click=app.quit]\x1b[31m\n" + "9" * 10**6))
        screen = await press(pilot, "home")
        assert all(part in screen for part in ("E[X] [/", "[bold]x", "[@click=app.quit]"))
        assert "\x1b" not in screen
        assert "Cannot mark" in await answer(pilot, "")


async def test_a_broken_lesson_says_why_and_the_others_open(tmp_path):
    write(tmp_path / "1-bad.md", lesson_text(PHARMA, "posterier"))
    write(tmp_path / "2-good.md", lesson_text(PHARMA, "posterior"))
    async with app_on(tmp_path).run_test(size=(80, 24)) as pilot:
        assert "Did you mean 'posterior'?" in await answer(pilot, "1")
        await press(pilot, "escape")
        assert "P(ω₁|x)" in await answer(pilot, "2")


async def test_the_end_of_a_lesson_leads_to_the_next(tmp_path):
    write(tmp_path / "1-a.md", "# First\n\nWords.\n")
    write(tmp_path / "2-b.md", "# Second\n\nOther words.\n")
    async with app_on(tmp_path).run_test(size=(80, 24)) as pilot:
        await press(pilot, "enter", "enter")
        assert "Other words." in await answer(pilot, "")
        assert len(pilot.app.screen_stack) == 2


def test_keys_typed_ahead_pass_through_the_contents_menus_and_pages(tmp_path, open_desk):
    page = "\n## Costs\n\n```ask\n- risk\n```\n"
    write(tmp_path / "1-a.md", "# First\n\nWords.\n")
    write(tmp_path / "2-b.md", lesson_text(PHARMA, "posterior") + page)
    desk = open_desk(tmp_path, store := Store())
    keys = ["1", "enter", "enter", "enter", *"57/62", "enter", "escape", "escape", *"5/62"]
    desk.send(*map(key_event, [*keys, "enter", "enter", *"0.48", "enter", *"0.9"]))
    scope = scope_of(open_course(tmp_path).entries[1])
    answers = [(each.typed, each.verdict) for each in store.attempts(scope)]
    assert answers == [("57/62", "right"), ("5/62", "right"), ("0.48", "right")]
    x, y = desk.cursor
    assert desk.lines[y][:x].endswith("R(α₂|x)  0.9")


def test_a_held_key_is_drawn_once(open_desk, monkeypatch):
    desk, drawn = open_desk(screens=[LabScreen()]), []
    monkeypatch.setattr(desk.screen, "draw", lambda: drawn.append(desk.screen.chosen))
    desk.send(*[key_event("down") for _ in range(5)])
    assert drawn == [5]


def test_markup_stays_text_in_lists_menus_and_titles(tmp_path, open_desk):
    title = "[b]x[/i] [@click=app.quit]y"
    for name in ("1-a.md", "2-b.md"):
        write(tmp_path / name, lesson_text(PHARMA, "posterior").replace("Title", title))
    desk = open_desk(tmp_path, Store())
    assert desk.text.count(title) == 3
    desk.choose("Quiz")
    assert desk.text.count(title) == 2
    desk.press("escape", "1", "enter", "ctrl+n")
    assert desk.text.count(title) == 3  # the title line, the menu's heading, the next lesson


@pytest.mark.parametrize(
    "action",
    [
        "command_palette",
        "screenshot",
        "suspend_process",
        "show_help_panel",
        "change_theme",
        "open_link('http://localhost')",
    ],
)
async def test_none_of_textual_s_own_actions_can_be_run(action, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    async with app_on(FIRST_LESSON).run_test() as pilot:
        assert not await pilot.app.run_action(action)


def test_no_key_leads_out_of_the_tutor(tmp_path, open_desk):
    text = lesson_text(PHARMA, "posterior").replace("# Title", "# T\n\n[a link](http://localhost)")
    desk = open_desk(write(tmp_path / "a.md", text), Store())
    desk.app.open_url = desk.app.deliver_screenshot = desk.app.suspend = None  # a call would fail
    desk.click("a link")
    keys = [f"ctrl+{letter}" for letter in "abdefghijklmnoprstuvwxz"]
    for key in (*keys, "ctrl+backslash", *(f"f{k}" for k in range(1, 13))):
        desk.press(key)
        assert type(desk.screen).__module__.startswith("tutor.")
        assert not desk.screen.query("HelpPanel, KeyPanel")
    assert set(desk.app._bindings.key_to_bindings) == {"ctrl+q", "ctrl+c", "ctrl+y", "f2"}
    assert desk.app.devtools is None


@pytest.mark.parametrize(("system", "expected"), [("posix", "1"), ("nt", "None")])
def test_the_kitty_keys_are_turned_off_only_where_textual_does_not_ask_for_them(system, expected):
    name = "TEXTUAL_DISABLE_KITTY_KEY"
    script = (
        f"import os, tutor; os.environ.pop({name!r}, 0); os.name = {system!r}; import tutor.tui;"
        f"print(os.environ.get({name!r}))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == expected


def test_a_page_that_cannot_be_drawn_says_why_and_is_left(open_desk, monkeypatch):
    def refuse(*arguments):
        raise TutorError("No room for that.")

    desk = open_desk(FIRST_LESSON, Store())
    monkeypatch.setattr("tutor.terminal.layout.Layout.frame", refuse)
    desk.press("ctrl+n")
    assert "No room for that." in desk.text
    desk.press("escape")
    assert "Digit pad" in desk.text


@pytest.mark.parametrize("size", [(50, 16), (500, 200)])
def test_every_screen_and_its_menu_fit_the_least_and_the_largest_window(open_desk, size):
    desk = open_desk(FIRST_LESSON, Store(), size, ascii=True)
    for row in ("Practice", "Quiz", "Report", "Lab", "Digit pad"):
        while not isinstance(desk.screen, Contents):
            desk.press("escape")
            assert desk.fits
            assert desk.text.isascii()
            desk.press(*["enter"] if desk.screen.is_modal else [])
        desk.choose(row)
        assert desk.lines[0].startswith(f" {row[:4]}")
        assert desk.fits
        assert desk.text.isascii()
