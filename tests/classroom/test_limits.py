"""The server's limits on time and on connections. It runs in this process, to make them small."""

import asyncio
import logging
import signal
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing

import asyncssh
import pytest

from tests.classroom.harness import (
    PATIENCE,
    RIGHT,
    Door,
    enrol,
    eventually,
    stored_answers,
    write_course,
)
from tutor.classroom import server
from tutor.classroom.connection import Room
from tutor.classroom.course_news import CourseNews
from tutor.classroom.forks import ForkServer
from tutor.course.catalogue import open_course


@pytest.fixture
def serving(tmp_path, monkeypatch, caplog):
    """Gives the room and its door, with some of the server's constants changed."""
    caplog.set_level(logging.INFO, "tutor.classroom")

    @asynccontextmanager
    async def start(**constants):
        for name, value in constants.items():
            monkeypatch.setattr(server, name, value)
        course, ready = write_course(tmp_path / "course"), asyncio.Future()
        with closing(ForkServer("tutor.cli.serve", course)) as forks:
            room = Room(forks, max_connections=5, idle_seconds=3600)
            news = CourseNews(open_course(course))
            task = asyncio.create_task(server.serve(room, "127.0.0.1", 0, ready.set_result, news))
            door = Door((await asyncio.wait_for(ready, PATIENCE)).port)
            try:
                yield room, door
            finally:
                signal.raise_signal(signal.SIGTERM)
                await task
                await door.hang_up()

    return start


async def test_idle_connections_end_with_or_without_a_session(serving, caplog):
    ada = enrol()
    async with serving() as (room, door):
        terminal = await door.open_lesson(ada)
        silent = await door.connect(ada.learner.login, ada.code)
        before_answering = time.monotonic()
        with closing(sqlite3.connect(ada.learner.progress_file)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            await terminal.answer(0)
        assert [one.last_input > before_answering for one in room.connections] == [True, False]

        room.idle_seconds = 0
        await terminal.shows("You were away")
        await terminal.ends()
        assert stored_answers(ada.learner) == RIGHT[:1]
        assert "saved only at the last try" in caplog.text
        await eventually(silent.is_closed)


class AwayAtThePrompt(asyncssh.SSHClient):
    async def password_auth_requested(self):
        await asyncio.sleep(PATIENCE)


async def test_time_to_log_in_runs_out_only_for_those_who_have_not(serving):
    ada = enrol()
    async with serving(_LOGIN_SECONDS=2) as (room, door):
        terminal = await door.open_lesson(ada)
        mute = await door.knock()
        with pytest.raises(asyncssh.ConnectionLost):
            await door.connect(ada.learner.login, None, client_factory=AwayAtThePrompt)
        await asyncio.wait_for(mute.read(), PATIENCE)  # to its end
        assert len(room.connections) == 1
        await terminal.answer(0)


async def test_a_client_that_stops_responding_is_let_go_but_not_one_that_is_quiet(serving, caplog):
    ada, bo = enrol(), enrol("Bo")
    async with serving(_SILENT_SECONDS=2) as (_room, door):
        quiet, gone = await door.open_lesson(bo), await door.open_lesson(ada)
        await gone.answer(0)
        gone.connection._transport.pause_reading()  # as when a laptop is shut
        await eventually(lambda: "ada.lovelace left (connection lost)" in caplog.text)
        assert stored_answers(ada.learner) == RIGHT[:1]
        await quiet.answer(0)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs several loopback addresses")
async def test_those_not_yet_logged_in_are_limited_in_all_and_by_address(serving):
    async with serving(_MAX_WAITING=4) as (_room, door):
        terminal = await door.open_lesson(enrol())  # which no longer counts
        knocks = [await door.knock(f"127.0.0.{k}") for k in (1, 1, 1, 2, 2, 3)]
        assert [each is not None for each in knocks] == [True, True, False, True, True, False]
        await terminal.answer(0)


async def test_in_a_full_room_a_spare_window_gives_way(serving):
    ada, bo = enrol(), enrol("Bo")
    async with serving() as (room, door):
        room.max_connections = 2
        older, newer = await door.open_lesson(ada), await door.open_lesson(ada)
        await door.open_lesson(bo)
        await older.shows("logged in somewhere else")
        await newer.answer(0)
