"""The class server, from listening to shutting down."""

import asyncio
import errno
import os
import resource
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import asyncssh

from tutor.classroom.connection import Connection, Room
from tutor.classroom.course_news import CourseNews
from tutor.classroom.host_key import host_key
from tutor.classroom.learner_process import CLIENT_VARIABLES
from tutor.errors import TutorError

_SWEEP_SECONDS = 1
_LOGIN_SECONDS = 120
_SILENT_SECONDS, _PROBES = 120, 3  # before a client that answers nothing is given up
_MAX_WAITING = 1000  # connections that have not logged in yet; one address may have half
_FILES_PER_CONNECTION = 3


class Address(NamedTuple):
    """Where the server listens, and how a client can know it."""

    host: str
    port: int
    fingerprint: str


def _allow_files(connections: int) -> None:
    """Raise the limit on open files to what that many connections need."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _FILES_PER_CONNECTION * connections + _MAX_WAITING + 100
    if 0 <= soft < wanted:  # a negative limit is none
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < wanted else wanted, hard))


async def _listen(room: Room, host: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=partial(Connection, room),
            server_host_keys=[key],
            backlog=_MAX_WAITING,
            max_startups=_MAX_WAITING,
            per_source_max_startups=_MAX_WAITING // 2,
            login_timeout=_LOGIN_SECONDS,
            max_sessions=1,
            keepalive_interval=_SILENT_SECONDS / (_PROBES + 1),  # the last has its time too
            keepalive_count_max=_PROBES,
            gss_host=None,
            public_key_auth=False,
            kbdint_auth=True,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=CLIENT_VARIABLES,
            line_editor=False,
            encoding=None,
            window=1 << 18,
        )
    except (socket.gaierror, UnicodeError):
        raise TutorError(f"The host '{host}' is not known. Check --host.") from None
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            reason = os.strerror(error.errno)
            message = f"Port {port} cannot be used: {reason}. Choose another with --port."
        else:
            message = f"'{host}' is not an address of this machine. For all of them: --host 0.0.0.0"
        raise TutorError(message) from None


async def _keep_telling(news: CourseNews) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        await asyncio.to_thread(news.catch_up)


async def serve(
    room: Room, host: str, port: int, announce: Callable[[Address], None], news: CourseNews
) -> None:
    """Serve until a signal says to stop, then wait for every learner's last save."""
    stop, key = asyncio.Event(), host_key()
    _allow_files(room.max_connections)
    room.forks.wait_until_ready()
    listener = await _listen(room, host, port, key)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as by nohup
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    bound_host, bound_port = listener.get_addresses()[0][:2]
    announce(Address(bound_host, bound_port, key.get_fingerprint()))
    telling = asyncio.create_task(_keep_telling(news))
    while not stop.is_set():
        await room.sweep()
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), _SWEEP_SECONDS)
    telling.cancel()
    listener.close()
    while room.connections or room.closing:
        for connection in list(room.connections):
            connection.end("server stopped")
        await asyncio.sleep(0.02)
