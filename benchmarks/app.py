"""The app and the command line on an 80×24 pty, side by side with the peer and the floor."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from benchmarks import inputs
from benchmarks.terminal import TUTOR, Session, environment, milliseconds

PEER = "regexexercises==2.1.0"
FLOOR = """
from textual.app import App
from textual.widgets import Static

class Floor(App):
    def compose(self):
        yield Static("ready")

Floor().run()
"""
FIRST_LESSON = Path(__file__).parents[1] / "lessons" / "01-first-decision.md"
Samples = dict[str, list[float]]


def peer() -> str:
    """In an environment of its own, since it pins another Textual."""
    folder = Path(sys.prefix, "peer")
    if not (command := folder / "bin" / "regexexercises").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", PEER], check=True)
    return str(command)


def _typing(session: Session, name: str, samples: Samples) -> None:
    session.settle(0.3)
    for key in "0.375":
        samples[f"{name} echo"].append(session.redraw_after(key, 0.06))
        samples[f"{name} bytes"].append(session.bytes)


def _idle(session: Session, name: str, samples: Samples) -> None:
    session.send("")
    session.settle(quiet=1, limit=1)
    samples[f"{name} idle"].append(session.bytes)


def _process(folder: Path, *arguments: object, text: str = "") -> float:
    start = time.perf_counter()
    with tempfile.TemporaryDirectory(dir=folder) as home:
        command = [TUTOR, *map(str, arguments)]
        subprocess.run(
            command, input=text.encode(), env=environment(home), check=True, capture_output=True
        )
        return time.perf_counter() - start


def _round(folder: Path, samples: Samples) -> None:
    with Session(peer()) as session:
        samples["peer"].append(session.until("Quit"))
        _typing(session, "peer", samples)
        _idle(session, "peer", samples)
    with Session(sys.executable, "-c", FLOOR) as session:
        samples["floor"].append(session.until("ready"))
    with Session(TUTOR) as session:
        samples["contents"].append(session.until("quit"))
        samples["contents key"].append(session.taking("2", shown="▸  2"))
    with Session(TUTOR, "--lang", "zh") as session:
        samples["chinese"].append(session.until("退出"))
    with Session(TUTOR) as session:  # anew, since the counts may come with the first paint
        samples["counts"].append(session.until("answered"))
    for language, word in (("en", "quit"), ("zh", "退出")):
        with Session(TUTOR, "learn", str(FIRST_LESSON), "--lang", language) as session:
            samples[f"{language} lesson"].append(session.until(word))
    with Session(TUTOR, "learn", str(inputs.own_course(folder))) as session:
        samples["own counts"].append(session.until("answered"))
    for command in ("practice", "quiz", "report"):
        samples[command].append(_process(folder, command))
    samples["help"].append(_process(folder, "--help"))
    for size, pages, classes in (("usual", 8, 2), ("large", 80, 20)):
        lesson, problem = inputs.lesson(folder, pages), inputs.problem(folder, classes)
        with Session(TUTOR, "learn", str(lesson)) as session:
            samples[f"{size} page"].append(session.until("quit"))
            samples[f"{size} key"].append(session.taking("987"))
            session.send("\x15")  # Ctrl+U
            _typing(session, size, samples)
            for name, keys in (("mark", "\r"), ("hint", "?"), ("turn", "\x0e")):
                samples[f"{size} {name}"].append(session.redraw_after(keys, 0.06))
            _idle(session, size, samples)
        answers = ["0.5"] * 3 * pages
        samples[f"{size} solve"].append(_process(folder, "solve", problem))
        samples[f"{size} json"].append(_process(folder, "solve", problem, "--json"))
        samples[f"{size} sheet"].append(_process(folder, "mark", lesson, "--", *answers))
        samples[f"{size} plain"].append(
            _process(folder, "learn", lesson, text="0.5\nsolution\n" * len(answers))
        )


def measure(quick: bool = False) -> list[tuple[str, str, str]]:
    samples: Samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        _round(Path(folder), defaultdict(list))  # to warm the disk cache
        for _ in range(3 if quick else 9):
            _round(Path(folder), samples)
    median = {name: statistics.median(values) for name, values in samples.items()}

    def plain(name: str) -> str:
        return milliseconds(samples[name])

    def of_peer(name: str) -> str:
        return f"{plain(name)} ({median[name] / median['peer']:.2f})"

    def count(name: str) -> str:
        return f"{median[name]:.0f}"

    def both(name: str, show: Callable[[str], str] = plain) -> str:
        return f"{show(f'usual {name}')}; {show(f'large {name}')}"

    return [
        ("The peer's start", of_peer("peer"), ""),
        ("A bare Textual app's start", of_peer("floor"), ""),
        ("Start to the contents", of_peer("contents"), "0.5 of the peer"),
        ("  the same in Chinese", of_peer("chinese"), "the same"),
        ("  and to a first key's effect", of_peer("contents key"), ""),
        ("  and to its counts, on a first run", of_peer("counts"), "1 of the peer"),
        (
            "  the same in an instructor's own course, as large",
            of_peer("own counts"),
            "1 of the peer",
        ),
        ("A first practice, in plain mode", of_peer("practice"), ""),
        ("A first quiz", of_peer("quiz"), ""),
        ("A first report", of_peer("report"), ""),
        (
            "Start to a page with a plot, 8; 80 pages",
            both("page", of_peer),
            "0.65; 0.7 of the peer",
        ),
        ("  and to the echo of its first key", both("key", of_peer), ""),
        (
            "Start to lesson 1 alone, in English; in Chinese",
            f"{of_peer('en lesson')}; {of_peer('zh lesson')}",
            "the same",
        ),
        ("A key to its echo", both("echo"), f"the peer: {plain('peer echo')}"),
        ("  bytes", both("bytes", count), f"the peer: {count('peer bytes')}"),
        ("Bytes in an idle second", both("idle", count), f"0; the peer: {count('peer idle')}"),
        ("An answer marked, saved and drawn", both("mark"), "30 ms"),
        ("A hint", both("hint"), ""),
        ("The next page", both("turn"), ""),
        ("--help", of_peer("help"), "0.25 of the peer"),
        ("solve, 2; 20 classes", both("solve", of_peer), "0.5; 0.7 of the peer"),
        ("solve --json", both("json"), ""),
        ("mark, 24; 240 answers", both("sheet"), ""),
        ("Plain mode, a whole lesson of 24; 240 blanks", both("plain"), ""),
    ]
