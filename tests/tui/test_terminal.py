"""The installed command on a real pty."""

import os
import signal
import subprocess
import sys
import threading

import pexpect
import pytest

from tests.support import PHARMA, lesson_text, write
from tests.tui.real_terminal import Terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pty")


@pytest.fixture
def lesson(tmp_path):
    return write(tmp_path / "a.md", lesson_text(PHARMA, "posterior", "risk"))


@pytest.fixture
def start(lesson):
    started = []

    def start(**environment):
        started.append(Terminal("-m", "tutor", "learn", lesson, **environment))
        started[-1].wait_for("Enter")
        return started[-1]

    yield start
    for terminal in started:
        terminal.child.close(force=True)


def test_typing_ahead_then_a_kill_loses_nothing(start):
    terminal = start()
    terminal.send(b"57/62\r5/62\r6*0.05\r")
    terminal.wait_for("abnormal. 0.3 weights the loss")
    terminal.child.kill(signal.SIGKILL)
    terminal = start()
    for kept in ("57/62", "5/62", "6*0.05", "abnormal. 0.3 weights the loss"):
        terminal.wait_for(kept)
    terminal.send(b"\x03")
    terminal.child.expect(pexpect.EOF)
    assert terminal.child.wait() == 0


def test_stray_bytes_are_dropped_and_composed_text_arrives(start):
    terminal = start()
    terminal.send(b"\xff\xb0\xa1\x1b[M \xe0\xe0" + "０。９２\r".encode())
    terminal.wait_for("Right.")
    assert b"\x1b[>" not in terminal.raw  # the keyboard protocol that input methods break under


def test_an_absurd_size_in_the_input_is_clamped(start):
    terminal = start()
    terminal.send(b"\x1b[48;60000;60000;0;0t\x1b[48;24;80;0;0t0.92\r")
    terminal.wait_for("Right.")
    assert len(terminal.raw) < 10**6


def test_an_ascii_locale_without_colour_gets_neither(start):
    terminal = start(LC_ALL="C", NO_COLOR="1")
    terminal.send(b"0.285\r")
    terminal.wait_for("Not yet.")
    terminal.send(b"\x1b")
    terminal.wait_for("Draw in Unicode")
    assert terminal.raw.isascii()
    assert {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()} == {
        "default"
    }


def test_it_exits_when_the_terminal_goes_without_a_signal(lesson):
    ours, theirs = os.openpty()
    # Not its controlling terminal, so closing it sends no SIGHUP.
    child = subprocess.Popen(
        [sys.executable, "-m", "tutor", "learn", lesson],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm"},
    )
    try:
        os.close(theirs)
        seen = b""
        while b"Enter" not in seen:
            seen += os.read(ours, 1 << 16)
        os.close(ours)
        assert child.wait(timeout=10) == 0
    finally:
        child.kill()


@pytest.mark.parametrize("number", ["SIGTERM", "SIGHUP"])
def test_a_signal_restores_the_terminal_and_loses_no_answer(start, number):
    terminal = start()
    terminal.send(b"57/62\r")
    terminal.wait_for("Right.")
    assert not terminal.child.getecho()
    terminal.child.kill(getattr(signal, number))
    terminal.child.expect(pexpect.EOF)
    for restored in (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l", b"\x1b[?2004l"):
        assert restored in terminal.child.before
    assert terminal.child.getecho()
    assert terminal.child.wait() == 0
    start().wait_for("57/62")


def test_a_huge_paste_that_is_not_bracketed_answers_nothing(start):
    terminal = start()
    data = b"0.285 and so on\r" * 6500 + b"1"

    def paste():
        sent = 0
        while sent < len(data):
            sent += os.write(terminal.child.child_fd, data[sent:])
        terminal.send(b"\x15" + b"0.92\x01\x05\r")

    threading.Thread(target=paste, daemon=True).start()
    terminal.wait_for("Right.")
    assert len(terminal.raw) < 20_000  # a verdict for each of its lines would be megabytes


def test_an_idle_app_sends_nothing_and_an_echo_is_small(start):
    terminal = start()
    terminal.send(b"0.9")
    terminal.wait_for("0.9")
    terminal.child.expect(pexpect.TIMEOUT, timeout=0.3)
    terminal.raw = b""
    terminal.send(b"1")
    terminal.wait_for("0.91")
    assert len(terminal.raw) < 200
    with pytest.raises(pexpect.TIMEOUT):
        terminal.child.read_nonblocking(1, timeout=0.7)
