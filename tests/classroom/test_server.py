"""Who gets in, what they get, and what they do not."""

import asyncio
import json
import re
import stat
from pathlib import Path

import asyncssh
import pytest

from tests.classroom.harness import (
    LESSON,
    RIGHT,
    Server,
    enrol,
    eventually,
    stored_answers,
)
from tests.support import write
from tutor.classroom import roster
from tutor.cli import main


async def test_it_announces_a_loopback_address_and_its_real_fingerprint(server):
    ada = enrol()
    connection = await server.connect(ada.learner.login, ada.code)
    key = connection.get_server_host_key()
    assert key.get_algorithm() == "ssh-ed25519"
    assert key.get_fingerprint() in server.greeting
    assert f"on 127.0.0.1:{server.port}" in server.greeting
    assert f"ssh -p {server.port} LOGIN@127.0.0.1" in server.greeting
    assert stat.S_IMODE((server.home / "host_key").stat().st_mode) == 0o600


async def test_each_learner_works_under_their_own_name_in_their_own_file(server):
    ada, wei = enrol(), enrol("王伟")
    first = await server.open_lesson(ada)
    await first.answer(0)
    second = await server.log_in(wei)
    await second.shows("王")
    await second.shows("0 of 5 answered")
    first.type("\x11")
    assert await first.ends() == 0
    assert stored_answers(ada.learner) == RIGHT[:1]
    assert stored_answers(wei.learner) == []
    await eventually(lambda: f"{ada.learner.login} left" in server.log)
    assert f"{ada.learner.login} logged in from 127.0.0.1" in server.log
    assert ada.code not in server.log


async def test_each_learner_gets_numbers_of_their_own(server):
    """All are forked from one process, and must not share its random state."""
    exercises = set()
    for _ in range(4):
        terminal = await server.log_in(enrol(), None)
        terminal.type("quiz 2\n")
        terminal.channel.write_eof()
        assert await terminal.ends() == 0
        exercises.add(tuple(re.findall(rb"0\.\d+", terminal.received)))
    assert len(exercises) > 1


async def test_only_the_roster_gets_in_and_slips_lock_nobody_out(server):
    ada, bo = enrol(), enrol("Bo")
    login = ada.learner.login
    wrong = [(login, bo.code), (login, ""), ("root", ada.code), ("../roster", ada.code)]
    for attempt in wrong + [(f"stranger{k}", "guess") for k in range(10)]:
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect(*attempt)
    assert f"{login} gave a wrong code from 127.0.0.1" in server.log
    await server.connect(bo.learner.login, bo.code)
    await server.connect(login.upper(), ada.code.upper())


async def test_a_try_after_a_wrong_code_has_to_wait(server):
    ada, clock = enrol(), asyncio.get_running_loop().time
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect(ada.learner.login, "wrong")
    start = clock()
    await server.connect(ada.learner.login, ada.code)
    assert clock() - start >= 0.5  # a busy machine can only make it longer


async def test_forty_who_connect_at_once_all_get_in(server):
    passes = roster.add([roster.Person("Twin")] * 40)
    connections = await asyncio.gather(*(server.connect(p.learner.login, p.code) for p in passes))
    assert not any(connection.is_closed() for connection in connections)


@pytest.mark.parametrize("withdraw", [roster.remove, roster.reset])
async def test_a_withdrawn_code_ends_the_session_and_works_no_more(server, withdraw):
    ada = enrol()
    terminal = await server.open_lesson(ada)
    withdraw(ada.learner.login)
    await terminal.shows("Your code no longer works")
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect(ada.learner.login, ada.code)


async def test_commands_files_and_forwarding_are_refused(server, tmp_path):
    ada = enrol()
    requests = [
        lambda ssh: ssh.run(f"touch {tmp_path / 'ran'}"),
        lambda ssh: ssh.start_sftp_client(),
        lambda ssh: ssh.open_connection("127.0.0.1", server.port),
        lambda ssh: ssh.open_unix_connection(str(tmp_path / "socket")),
        lambda ssh: ssh.start_server(lambda *_: None, "127.0.0.1", 0),
        lambda ssh: ssh.start_unix_server(lambda *_: None, str(tmp_path / "socket")),
    ]
    for request in requests:
        async with await server.connect(ada.learner.login, ada.code) as connection:
            with pytest.raises(
                (asyncssh.ChannelOpenError, asyncssh.ChannelListenError),
                match=r"(?i)request failed|refused|failed to create",
            ):
                await request(connection)
    assert not list(tmp_path.iterdir())
    assert not server.tutors


async def test_an_agent_a_display_and_a_second_session_are_refused(server):
    ada = enrol()
    connection = await server.connect(ada.learner.login, ada.code)
    channel, _ = await connection.create_session(asyncssh.SSHClientSession)
    # The public interface does not wait for the answers to these two.
    assert not await channel._make_request(b"auth-agent-req@openssh.com")
    assert not await channel._make_request(b"x11-req", bytes(13))
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.create_session(asyncssh.SSHClientSession)


async def test_a_learners_process_holds_nothing_of_the_server_or_of_others(server):
    await server.open_lesson(enrol("Bo"))
    before, ada = server.tutors, enrol()
    await server.open_lesson(ada)
    (process,) = (Path(f"/proc/{pid}") for pid in server.tutors - before)
    assert b"SECRET" not in (process / "environ").read_bytes()
    held = {str(fd.readlink()) for fd in (process / "fd").iterdir()}
    assert {name for name in held if name.endswith(".sqlite")} == {str(ada.learner.progress_file)}
    assert len([name for name in held if name.startswith("/dev/pt")]) == 1
    assert len([name for name in held if name.startswith("socket")]) <= 3  # its line, and asyncio's
    assert "cryptography" not in (process / "maps").read_text()


@pytest.mark.parametrize("term", [None, "dumb"])
async def test_without_a_screen_it_is_plain_and_ends_with_its_input(server, term):
    ada = enrol()
    terminal = await server.log_in(ada, term)
    terminal.type(f"1\n{RIGHT[0]}\n{RIGHT[1]}")
    terminal.channel.write_eof()
    assert await terminal.ends() == 0
    assert b"Story." in terminal.received
    assert b"\x1b" not in terminal.received
    assert stored_answers(ada.learner) == RIGHT[:2]


@pytest.mark.parametrize(("term", "times"), [(None, 0), ("dumb", 1)])
async def test_a_typed_line_is_echoed_only_where_the_learners_terminal_does_not(
    server, term, times
):
    terminal = await server.log_in(enrol(), term)
    terminal.type("zebra\n")
    terminal.channel.write_eof()
    assert await terminal.ends() == 0
    assert terminal.received.count(b"zebra") == times


async def test_a_key_switches_to_ascii_and_the_window_can_change(server):
    terminal = await server.open_lesson(enrol())
    await terminal.shows("ω₁")
    terminal.type("0.12\x19")
    await eventually(lambda: terminal.text.isascii() and "w1" in terminal.text)
    terminal.channel.change_terminal_size(30, 10)
    await terminal.shows("Please make")
    terminal.channel.change_terminal_size(2**31, 2**31)
    await eventually(lambda: "Please make" not in terminal.text)
    terminal.channel.change_terminal_size(80, 24)
    await terminal.shows("0.12")


async def test_the_clients_locale_and_no_color_are_honoured(server):
    terminal = await server.open_lesson(enrol(), env={"LANG": "C", "NO_COLOR": "1"})
    assert terminal.received.isascii()
    assert {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()} == {
        "default"
    }


async def test_edited_and_new_lessons_need_no_restart(server):
    ada, lesson = enrol(), server.course / "3-new.md"
    try:
        for story in ("Fresh tale.", "An edited tale."):
            write(lesson, LESSON.replace("Story.", story))
            terminal = await server.log_in(ada)
            terminal.type("3\r")
            await terminal.shows(story)
    finally:
        lesson.unlink()


async def test_a_fourth_window_replaces_the_oldest(server):
    ada = enrol()
    windows = [await server.open_lesson(ada) for _ in range(4)]
    await windows[0].shows("logged in somewhere else")
    await windows[1].answer(0)


async def test_a_full_server_says_so_until_a_place_is_free(start_server):
    server, ada, bo = start_server("--max-connections", "1"), enrol(), enrol("Bo")
    first = await server.open_lesson(ada)
    with pytest.raises(asyncssh.Error):
        await server.log_in(bo)
    await eventually(lambda: "bo left (server full)" in server.log)
    first.connection.close()
    await eventually(lambda: f"{ada.learner.login} left" in server.log)
    await server.open_lesson(bo)


def test_a_port_in_use_is_one_clear_message(server, capsys):
    assert main(["serve", str(server.course), "--port", str(server.port)]) == 1
    assert "Choose another with --port" in capsys.readouterr().err


async def test_a_client_with_only_keyboard_interactive_gets_in(server):
    ada, only = enrol(), {"preferred_auth": "keyboard-interactive", "password_auth": False}
    await server.connect(ada.learner.login, ada.code, **only)
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect(ada.learner.login, "wrong", **only)


async def test_report_is_of_the_served_course_unless_told_otherwise(server, run):
    enrol()
    _, out, err = run("report", "--json")
    assert {record["lesson"] for record in json.loads(out)} == {"first", "second"}
    assert str(server.course) in err
    own = json.loads(run("report", "--mine", "--json").out)
    assert len({record["learner"] for record in own}) == 1
    assert "first-decision" in {record["lesson"] for record in own}


@pytest.mark.parametrize("served", ["current", "current/lessons"])
@pytest.mark.parametrize("by_link", [True, False])
async def test_a_swapped_folder_is_followed_and_keeps_its_progress(tmp_path, run, served, by_link):
    current, ada = tmp_path / "current", enrol()
    for version in ("old", "new"):
        folder = tmp_path / served.replace("current", version)
        write(folder / "1-first.md", LESSON.replace("Story.", f"Story. {version}"))
        write(folder / "week1" / "more.md", LESSON)
    put = current.symlink_to if by_link else lambda folder: folder.rename(current)
    put(tmp_path / "old")
    server = Server(tmp_path / "home", tmp_path / served)
    try:
        assert "week1: The lessons in this folder" in server.log
        await (await server.open_lesson(ada)).answer(0)
        current.rename(tmp_path / "before")
        put(tmp_path / "new")
        terminal = await server.open_lesson(ada)
        await terminal.shows("Story. new")
        await terminal.answer(1)
        assert json.loads(run("report", "--json").out)[0]["right"] == 2
    finally:
        await server.everyone_leaves()
        server.stop()
