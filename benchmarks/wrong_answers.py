"""A wrong answer to every blank of the bundled course, in the app on an 80×24 pty."""

import random
import statistics

from benchmarks.terminal import TUTOR, Session
from tutor.course.catalogue import open_course
from tutor.course.loader import load_lesson
from tutor.learning.session import Session as Shadow
from tutor.text.arithmetic import numbers_of

ENTER, TAB, CLEAR = "\r", "\t", "\x15"


def _wrong(question, rng) -> str:
    """A number that no typical mistake gives, so that the whole search is made."""
    value = question.worked.value if question.worked else None
    if value is None or not all(isinstance(each, float) for each in numbers_of(value)):
        return ""
    return "; ".join(f"{each * rng.uniform(0.4, 0.8):.4g}" for each in numbers_of(value))


def _lesson(entry, rng, times: dict[str, list[float]]) -> None:
    """Go through a lesson, with a session beside the app that knows where it is."""
    shadow = Shadow(load_lesson(entry))
    with Session(TUTOR, "learn", str(entry.path)) as app:
        app.until_running("quit")

        def press(keys: str) -> float:
            app.send(keys)
            return app.settle(0.06)

        while True:
            question = shadow.open_question
            if question and question.on_run:  # the two sessions draw different samples
                press(TAB)
                shadow.forward()
                continue
            if question and (wrong := _wrong(question, rng)):
                press(wrong)
                seconds = press(ENTER)
                if shadow.answer(wrong).verdict == "wrong":
                    times["wrong"].append(seconds)
                if shadow.open_question is not question:
                    continue
            typed = question.right_answer if question else ""
            press(CLEAR + typed)
            seconds = press(ENTER)
            if question:
                times["right"].append(seconds)
            if shadow.enter(typed):
                return


def _figures(times: list[float]) -> str:
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"{1000 * median:.0f}; {1000 * slow:.0f} ms"


def measure(quick: bool = False) -> list[tuple[str, str, str]]:
    rng, times = random.Random(0), {"wrong": [], "right": []}
    for entry in open_course().entries[:: 5 if quick else 1]:
        _lesson(entry, rng, times)
    return [
        ("Diagnosed, saved and drawn: median; 95th percentile", _figures(times["wrong"]), "30 ms"),
        ("The right answer that follows it", _figures(times["right"]), ""),
    ]
