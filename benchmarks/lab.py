"""The lab and the pad on a real pty: from a key to the last byte of its redraw, and a held key."""

import os
import select
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks import inputs
from benchmarks.drawings import HELD_OUT, drawings
from benchmarks.terminal import TUTOR, Session, milliseconds
from tutor.pad.sketchpad import MODEL_NAMES, Sketchpad

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
PAGE_DOWN = "\x1b[6~"
TARGETS = {(80, 24): "30 ms", (200, 60): "50 ms"}
# The keys that lead from the opening screen to the control that is then moved.
SCENES = {"a prior": "", "a mean, with a reject cost": DOWN * 5 + " " + DOWN * 2}
SCENES["a prior, two features"] = "e" + DOWN * 3 + "\r"
AT_THE_LIMITS = [
    (50, "normal", False),
    (100, "normal", False),
    (50, "cauchy", False),
    (100, "cauchy", True),
    (50, "laplace", False),
    (100, "poisson", False),
    (20, "gamma", True),
    (20, "cauchy", True),
]
REPEATS_A_SECOND = 100  # A keyboard repeats about 30 times a second.

Row = tuple[str, str, str]


def _to_and_fro(count: int) -> list[str]:
    return [RIGHT if k // 4 % 2 == 0 else LEFT for k in range(count)]


def _presses(session: Session, keys: list[str]) -> str:
    times = [session.redraw_after(key, 0.1) for key in keys]
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"{milliseconds(times)} (19 in 20 within {milliseconds([slow])})"


def _held(session: Session, seconds: float) -> float:
    """How long the screen goes on changing after the key is let go."""
    for key in _to_and_fro(int(seconds * REPEATS_A_SECOND)):
        until = time.perf_counter() + 1 / REPEATS_A_SECOND
        while (left := until - time.perf_counter()) > 0:
            # Read and dropped: the emulator is slower than the app, and would hold the keys up.
            if select.select([session.child.child_fd], [], [], left)[0]:
                os.read(session.child.child_fd, 1 << 16)
        session.send(key)
    return session.settle(0.3)


def _lab(size: tuple[int, int], quick: bool) -> list[Row]:
    rows, where = [], f"{size[0]}×{size[1]}"
    for scene, keys in SCENES.items():
        with Session(TUTOR, "lab", size=size) as session:
            session.until("min-risk")
            session.send(keys)
            session.settle(0.3)
            taken = _presses(session, _to_and_fro(8 if quick else 32))
            rows.append((f"Lab key, {where}, {scene}", taken, TARGETS[size]))
            for seconds in () if keys else (0.3,) if quick else (0.5, 5):
                what = f"Lab at rest after a key held for {seconds} s, {where}"
                rows.append((what, milliseconds([_held(session, seconds)]), "no backlog"))
    return rows


def _many_classes(classes: int, kind: str, has_losses: bool) -> Row:
    """A prior and a density's parameter are moved in each view."""
    in_each_view = [RIGHT, RIGHT, "v"] * 4
    keys = [*in_each_view, *[PAGE_DOWN] * (classes // 7 + 1), *in_each_view]  # 7 in a column
    with tempfile.TemporaryDirectory() as folder:
        problem = inputs.problem(Path(folder), classes, kind, has_losses)
        with Session(TUTOR, "lab", str(problem)) as session:
            session.until("quit")
            session.settle(0.3)
            worst = max(session.redraw_after(key, 0.1) for key in keys)
    what = f"{classes} {kind} classes{' under a full loss table' if has_losses else ''}"
    return f"The worst lab key, 80×24, {what}", milliseconds([worst]), "300 ms"


def _pad(quick: bool) -> list[Row]:
    with Session(TUTOR, "pad") as session:
        opened = session.until("Your drawing")
        session.send(" ")
        session.settle()
        stroke = [RIGHT] * 5 + [DOWN] * 10 + [LEFT] * 5 + [UP] * 9
        return [
            ("Pad, from the command to its screen", milliseconds([opened]), ""),
            ("Pad key, drawing", _presses(session, stroke[: 8 if quick else None]), ""),
        ]


def _reading() -> list[Row]:
    pad, held_out = Sketchpad(), drawings(HELD_OUT)
    right = dict.fromkeys(MODEL_NAMES, 0)
    for digit, cells in held_out:
        pad.draw().replace(cells)
        for model in right:
            right[model] += pad.reading(model).min_error.decision == digit
    return [
        (
            f"Held-out model-drawn digits read rightly, {name}",
            f"{right[model]} of {len(held_out)}",
            "",
        )
        for model, name in MODEL_NAMES.items()
    ]


def measure(quick: bool = False) -> list[Row]:
    rows = [row for size in TARGETS for row in _lab(size, quick)]
    rows += [_many_classes(*problem) for problem in AT_THE_LIMITS]
    return [*rows, *_pad(quick), *_reading()]
