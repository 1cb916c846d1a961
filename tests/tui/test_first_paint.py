"""The screen that is shown before Textual is loaded, on a real pty."""

import os
import signal

import pexpect
import pytest

from tests.support import FIRST_LESSON, PHARMA, ROOT, lesson_text, write
from tests.tui.real_terminal import Terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pty")

# The command, which rings the bell and waits for a signal when it comes to import Textual.
HELD = """
import os, signal, sys
from tutor.cli import main

class Gate:
    def find_spec(self, name, *_):
        if name == "textual":
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
            os.write(1, b"\\a")
            while not signal.sigtimedwait([signal.SIGUSR1], 1):
                pass
            if "BROKEN" in os.environ:
                raise ImportError("no Textual")

sys.meta_path.insert(0, Gate())
sys.exit(main())
"""
ENTER_SCREEN, LEAVE_SCREEN, SHOW_CURSOR = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25h"


@pytest.fixture
def lesson(tmp_path):
    return write(tmp_path / "a.md", lesson_text(PHARMA, "posterior", "risk"))


@pytest.fixture
def held():
    started = []

    def start(*arguments, **options):
        started.append(terminal := Terminal("-c", HELD, *arguments, **options))
        while b"\a" not in terminal.raw:
            terminal.read()
        return terminal

    yield start
    for terminal in started:
        terminal.child.close(force=True)


def looks(screen):
    """Each character that shows, with its place, colour and weight."""
    cells = ((x, y, cell) for y, row in screen.buffer.items() for x, cell in row.items())
    return {(x, y, cell.data, cell.fg, cell.bold) for x, y, cell in cells if cell.data.strip()}


@pytest.mark.parametrize(
    ("arguments", "size"),
    [
        (["learn", FIRST_LESSON], (80, 24)),
        (["learn", FIRST_LESSON, "--lang", "zh"], (80, 24)),
        (["learn", FIRST_LESSON, "--ascii"], (50, 16)),
        (["learn", next((ROOT / "lessons").glob("06-*.md"))], (180, 50)),
        ([], (80, 24)),
        (["--lang", "zh"], (120, 60)),  # all the rows fit, under a margin
        (["--ascii"], (50, 16)),
        (["practice"], (80, 24)),
        (["quiz", "--seed", "1", "--questions", "2"], (100, 30)),
    ],
)
def test_the_app_moves_and_recolours_nothing_of_it(held, arguments, size):
    terminal = held(*arguments, size=size)
    first = looks(terminal.screen)
    assert "^Q" in terminal.screen.display[-1]
    terminal.screen.reset()
    terminal.child.kill(signal.SIGUSR1)
    terminal.wait_for("^Q")
    while not first <= looks(terminal.screen):
        try:
            terminal.read()
        except pexpect.TIMEOUT:
            break
    assert not first - looks(terminal.screen)
    assert terminal.raw.count(ENTER_SCREEN) == 1  # a second would clear the page


def test_keys_typed_before_the_app_is_up_are_all_taken_in_order(held, lesson):
    terminal = held("learn", lesson)
    terminal.send(b"57/62\r\x13\x11")  # Ctrl+S and Ctrl+Q would otherwise be flow control
    terminal.child.kill(signal.SIGUSR1)
    terminal.child.expect(pexpect.EOF)
    assert terminal.child.wait() == 0
    assert terminal.child.before.count(LEAVE_SCREEN) == 1
    assert terminal.child.getecho()
    assert "57/62" in "".join(held("learn", lesson).screen.display)


def test_a_lesson_can_be_chosen_from_the_contents_before_the_app_is_up(held):
    terminal = held()
    terminal.send(b"2\r")
    terminal.child.kill(signal.SIGUSR1)
    terminal.wait_for("Priors ›")


def test_a_finished_lesson_is_not_offered_again_before_the_app_is_up(held, tmp_path):
    for name in ("Alpha", "Beta", "Gamma"):
        write(tmp_path / "course" / f"{name}.md", f"# {name}\n\nWhy?\n\n- [x] So\n- [ ] No\n")
    for finished, offered in (("Alpha", "Beta"), ("Beta", "Gamma")):
        terminal = held("learn", tmp_path / "course")
        terminal.send(b"\r")
        terminal.child.kill(signal.SIGUSR1)
        terminal.wait_for("Why?")
        assert finished in terminal.screen.display[0]
        terminal.send(b"a\r")
        terminal.wait_for("Right")
        terminal.send(b"\x11")
        terminal.child.expect(pexpect.EOF)
        assert f"Start  {offered}" in "".join(held("learn", tmp_path / "course").screen.display)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_before_the_app_is_up_restores_the_terminal(held, lesson, number):
    terminal = held("learn", lesson)
    assert not terminal.child.getecho()
    terminal.child.kill(number)
    terminal.child.expect(pexpect.EOF)
    assert LEAVE_SCREEN in terminal.child.before
    assert SHOW_CURSOR in terminal.child.before
    assert terminal.child.getecho()


def test_a_fault_before_the_app_is_up_is_told_on_the_restored_terminal(held, lesson):
    terminal = held("learn", lesson, BROKEN="1")
    terminal.child.kill(signal.SIGUSR1)
    terminal.child.expect(pexpect.EOF)
    assert b"no Textual" in terminal.child.before.partition(LEAVE_SCREEN)[2]
    assert terminal.child.getecho()


def test_a_window_that_is_too_small_is_left_to_the_app(held, lesson):
    terminal = held("learn", lesson, size=(40, 10))
    assert terminal.raw == b"\a"


@pytest.mark.parametrize("front", ["minutes: 10", "opens: 2099-01-01", "due: 2099-01-01"])
def test_nothing_of_an_assignment_or_an_unopened_lesson_is_painted(held, tmp_path, front):
    text = f"---\n{front}\n---\n" + lesson_text(PHARMA, "posterior")
    assert held("learn", write(tmp_path / "a.md", text)).raw == b"\a"


def test_a_fault_that_is_found_behind_the_paint_is_told_at_its_line(held, tmp_path):
    text = lesson_text(PHARMA, "posterior") + "\n## More\n\n{{ nothing }}\n"
    terminal = held("learn", write(tmp_path / "a.md", text))
    terminal.child.kill(signal.SIGUSR1)
    terminal.child.expect(pexpect.EOF)
    assert b"a.md:20: 'nothing'" in terminal.child.before.partition(LEAVE_SCREEN)[2]
    assert terminal.child.wait() == 1
