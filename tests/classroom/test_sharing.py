"""What the fork server does once for the whole class."""

import ast
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import grimp
import numpy as np
import pytest

from tests.classroom.harness import enrol, write_course
from tutor.classroom import immortal
from tutor.classroom.last_good import LastGood
from tutor.course import loader
from tutor.course.variants import families
from tutor.quantities.vectors import flat

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

# One object in 40 is dropped, which leaves a gap in every page. Then as many are made again.
GAPS = """
import sys
from tutor.classroom.heap import settle
old = [bytes(40) for _ in range(400_000)]
old[::40] = [None] * 10_000
if sys.argv[1] == "settled":
    settle()
print(len({id(new) // 4096 for new in [bytes(40) for _ in range(10_000)]}))
"""
CACHES = """
from functools import lru_cache
from tutor.classroom.heap import settle
scraps, lessons = lru_cache(4096)(str), lru_cache(4096)(str)
for _ in range(2):
    [*map(scraps, range(1000)), *map(lessons, range(100))]
    settle()
    print(scraps.cache_info().currsize, lessons.cache_info().currsize)
"""
# A copy reads about 30 MB of texts, numbers and constants, and the kernel says what that cost it.
READING = """
import os, re, sys
from pathlib import Path
from tutor.classroom.heap import settle
def own():
    return int(re.search(r"Private_Dirty: +(\\d+)", Path("/proc/self/smaps_rollup").read_text())[1])
table = {f"key {k}": (k + 0.5, str(k)) for k in range(100_000)}
functions = [eval(f"lambda: '{k} {'x' * 400}'") for k in range(10_000)]
settle(for_good=sys.argv[1] == "for good")
if os.fork() == 0:
    before = own()
    assert sum(number - int(text) for key in table for number, text in [table[key]]) == 50_000
    assert all(function().endswith("x") for function in functions)
    print(own() - before)
else:
    os.wait()
"""
LATER = """
import weakref
from tutor.classroom.heap import settle
settle(for_good=True)
saved = set()
watch = weakref.ref(saved)
settle()
del saved
print(watch())
"""
PRELOADED = """
import sys
import tutor.cli.serve, tutor.classroom.forks
from tutor.classroom.warm_up import load_everything
load_everything()
print(*sys.modules)
"""


def pages_written(how):
    return int(subprocess.check_output([sys.executable, "-c", GAPS, how]))


def test_new_objects_are_kept_out_of_the_shared_pages():
    needed = 10_000 * 80 / 4096
    assert pages_written("settled") < 2 * needed
    assert pages_written("as loaded") > 10 * needed


@pytest.mark.skipif(not immortal.IS_POSSIBLE, reason="this Python has no immortal objects")
def test_a_copy_does_not_pay_for_reading_what_is_settled_for_good():
    def kilobytes(how):
        return int(subprocess.check_output([sys.executable, "-c", READING, how]))

    assert kilobytes("for now") > 20_000
    assert kilobytes("for good") < kilobytes("for now") / 5


def test_what_is_loaded_later_can_still_be_freed():
    assert subprocess.check_output([sys.executable, "-c", LATER]).strip() == b"None"


async def test_running_the_app_beforehand_leaves_nothing_open_for_the_copies(server):
    await server.open_lesson(enrol())
    process = Path(f"/proc/{server.fork_server}")
    assert len(list((process / "task").iterdir())) == 1
    assert sorted(os.listdir(process / "fd")) == ["0", "1", "2"]  # noqa: PTH208


def libraries_in_functions(module):
    tree = ast.parse(Path(find_spec(module).origin).read_text(encoding="utf-8"))
    functions = (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef))
    for node in (node for function in functions for node in ast.walk(function)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.fixture(scope="module")
def preloaded():
    return set(subprocess.check_output([sys.executable, "-c", PRELOADED], text=True).split())


def test_all_that_a_learner_can_reach_is_loaded_however_lazily_it_is_imported(preloaded):
    own = grimp.build_graph("tutor", cache_dir=None).find_upstream_modules("tutor.cli.learn")
    reached = own | {name for module in own for name in libraries_in_functions(module)}
    assert {"tutor.tui.screens.lab", "scipy.special"} < reached
    assert not reached - preloaded, "add these to _LAZY_LIBRARIES in warm_up.py"


def test_neither_what_runs_a_learners_code_nor_what_prints_pages_is_loaded(preloaded):
    assert not {"tutor.coding", "tutor.export", "matplotlib", "asyncssh"} & preloaded


def test_a_crowded_cache_is_emptied_each_time_and_a_small_one_is_kept():
    assert subprocess.check_output([sys.executable, "-c", CACHES]).split() == 2 * [b"0", b"100"]


def test_each_exercises_first_draw_is_made_for_the_whole_class(tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "_keeps_last_good", False)  # to be put back
    lessons = LastGood(write_course(tmp_path / "course"))
    lessons.catch_up(tmp_path / "course")
    (family,) = families(loader.load_lesson(lessons.course.entries[1]))
    assert family._verdicts


def test_a_matrix_as_large_as_a_digits_is_held_once():
    matrix = np.arange(64 * 64).reshape(64, 64)
    assert flat(matrix) is flat(matrix.astype(np.float32))
    assert flat(matrix) == tuple(range(64 * 64))
    assert flat(matrix.T)[:3] == (0, 64, 128)
