import json
import subprocess
import sys

import pytest

from tests.support import PHARMA, lesson_text, write
from tutor.cli import main


def imported_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], check=True, capture_output=True, text=True
    )
    return {name.partition(".")[0] for name in done.stdout.splitlines()[-1].split()}


def test_the_contents_paint_without_the_heavy_libraries():
    code = """
from tutor.cli.learn import Store, open_course
from tutor.learning.overview import Overview
from tutor.tui.screens.contents import Contents
from tests.tui.driving import Desk
Contents._count = lambda self: None  # it reads the lessons, once the screen is painted
with Desk(screens=[Contents(Overview(open_course(), Store()))]) as desk:
    assert "A first decision" in desk.text
"""
    assert not imported_by(code) & {"numpy", "scipy", "yaml", "asyncssh", "fsrs", "watchfiles"}


def test_solving_loads_no_app_and_no_markdown(tmp_path):
    path = write(tmp_path / "p.yaml", PHARMA)
    code = f"from tutor.cli import main\nassert main(['solve', {str(path)!r}]) == 0"
    assert not imported_by(code) & {"textual", "markdown_it", "scipy", "sqlite3"}
    imported_by(f"{code}\nassert not {{'numpy.random', 'tutor.marking'}} & sys.modules.keys()")


def test_a_plain_lesson_loads_only_what_it_uses(tmp_path):
    path = write(tmp_path / "a.md", lesson_text(PHARMA, "posterior"))
    unused = {"fsrs", "scipy", "textual", "tutor.course.formulas", "tutor.plots.roc"}
    unused |= {"tutor.marking.diagnosis", "tutor.marking.typed_working"}
    unused |= {"tutor.learning.assignments.materials", "tutor.learning.quiz.quiz"}
    imported_by(
        "import gc, io\nfrom tutor.cli import main\nsys.stdin = io.StringIO('quit')\n"
        f"assert main(['learn', {str(path)!r}]) == 0 and gc.isenabled()\n"
        f"assert not {unused} & sys.modules.keys()"
    )


def test_mark_takes_flags_and_negative_answers_and_stores_nothing(tmp_path, capsys, home):
    path = write(tmp_path / "a.md", lesson_text(PHARMA, "discriminant(1)", "posterior"))
    assert main(["mark", str(path), "--json", "--", "-1.26", "0.285"]) == 0
    first, second = json.loads(capsys.readouterr().out)
    assert (first["answer"], first["verdict"], first["mistake"]) == ("-1.26", "right", None)
    assert (second["question"], second["mistake"]) == ("posterior(1)", "posterior.joint")
    assert not home.exists()


@pytest.mark.parametrize(
    "command",
    ["learn", "solve", "mark", "report", "check", "quiz", "practice", "lab", "experiment"],
)
def test_a_missing_file_is_one_line_and_status_1(command, capsys):
    assert main([command, "nowhere.md"]) == 1
    out, err = capsys.readouterr()
    assert (out + err).startswith("nowhere.md: ")


@pytest.mark.parametrize(
    "arguments", [["solve"], ["nonsense"], ["mark", "a.md", "--variant", "-1"]]
)
def test_wrong_usage_is_status_2(arguments):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    assert stopped.value.code == 2


def test_a_fault_of_our_own_is_no_traceback(monkeypatch, capsys):
    monkeypatch.delenv("BAYES_TUTOR_DEBUG", raising=False)
    monkeypatch.setattr("tutor.cli.solve.load_variant", lambda path: 1 / 0)
    assert main(["solve", "p.yaml"]) == 1
    assert capsys.readouterr().err.count("\n") == 1


@pytest.mark.parametrize(
    ("locale", "is_ascii"),
    [
        ({"LC_ALL": "C"}, True),
        ({"LANG": "zh_CN.GBK", "LC_CTYPE": "C.UTF-8"}, True),
        ({"LC_ALL": "xx_XX.UTF-8", "LANG": "C"}, False),
        ({}, False),
    ],
)
def test_ascii_follows_the_locales_name(locale, is_ascii, tmp_path, monkeypatch, capsys):
    for key in ("LC_ALL", "LC_CTYPE", "LANG"):
        monkeypatch.setenv(key, locale.get(key, ""))
    main(["solve", str(write(tmp_path / "p.yaml", PHARMA))])
    assert capsys.readouterr().out.isascii() == is_ascii


def test_mark_takes_answers_without_the_double_dash(tmp_path, capsys):
    path = write(tmp_path / "a.md", lesson_text(PHARMA, "posterior"))
    assert main(["mark", str(path), "--json", "0.92", "0.08"]) == 0
    assert [row["verdict"] for row in json.loads(capsys.readouterr().out)] == ["right", "right"]
