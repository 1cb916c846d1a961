from typing import NamedTuple

import pytest

from tutor.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BAYES_TUTOR_DEBUG", "1")
    monkeypatch.setattr("tutor.cli._terminal_is_utf8", lambda: True)
    return lambda *argv: Result(main(list(map(str, argv))), *capsys.readouterr())
