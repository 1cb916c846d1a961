import os
import sys

import pytest

from tests.classroom.harness import Server, write_course


def _start(folder, *flags):
    if sys.platform != "linux":
        pytest.skip("processes are counted in /proc")
    return Server(folder / "home", write_course(folder / "course"), *flags)


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    server = _start(tmp_path_factory.mktemp("class"))
    yield server
    server.stop()


@pytest.fixture
async def server(_shared_server, monkeypatch):
    """One server outlives all the tests that use it, as it must outlive their faults."""
    monkeypatch.setenv("BAYES_TUTOR_HOME", os.fspath(_shared_server.home))
    yield _shared_server
    await _shared_server.everyone_leaves()
    assert "Traceback" not in _shared_server.log


@pytest.fixture
async def start_server(tmp_path):
    servers = []

    def start(*flags):
        servers.append(_start(tmp_path, *flags))
        return servers[-1]

    yield start
    for server in servers:
        await server.everyone_leaves()
        server.stop()
