"""Practice and the report with a long history, and how soon simulated learners are diagnosed."""

import select
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.terminal import TUTOR, Session, environment, milliseconds
from tutor.course.catalogue import Course, open_course
from tutor.course.loader import load_lesson
from tutor.course.variants import families
from tutor.learning.exercises import PosedExercise, pose
from tutor.learning.overview import Overview
from tutor.learning.practice.practice import Practice
from tutor.learning.report.report import read_report
from tutor.learning.scopes import scope_of
from tutor.learning.session import Session as LearnerSession
from tutor.learning.syllabus import Syllabus
from tutor.marking import showing_mistakes
from tutor.progress.attempts import Attempt, Event
from tutor.progress.store import Store
from tutor.terminal.report import report_lines
from tutor.text.look import Look

Row = tuple[str, str, str]


def fill(store: Store, course: Course, attempts: int) -> None:
    """A year of work, of which a tenth is in the lessons and a third is wrong."""
    random, start = Random(0), time.time() - 365 * 86_400
    blanks = [
        (lesson.entry, blank, blank.question(lesson.parameters).worked)
        for lesson in map(load_lesson, course.entries)
        for exercise in lesson.exercises
        for blank in exercise.blanks
    ]
    slips = {blank: [mistake.id for mistake in worked.mistakes()] for _, blank, worked in blanks}
    with store.together():
        for k in range(attempts):
            entry, blank, worked = random.choice(blanks)
            attempt = Attempt(
                Event.ANSWER, blank.id, "", blank.fingerprint, worked.skill, "0.5", 0.5
            )
            attempt = attempt._replace(verdict="right", at=start + k * 365 * 86_400 / attempts)
            if random.random() < 1 / 3:
                mistake = random.choice(slips[blank] or [None])
                attempt = attempt._replace(verdict="wrong", mistake=mistake, certain=bool(mistake))
            store.add(scope_of(entry, f"practice/{k // 4}" if k % 10 else ""), attempt)


def _times(action: Callable[[], object], count: int) -> list[float]:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return times


def _spread(times: list[float]) -> str:
    worst = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"{milliseconds(times)} (95%: {milliseconds([worst])})"


def _next_on_screen(home: str, count: int, wait: float, reading: float) -> list[float]:
    """Ctrl+N, `wait` seconds after the start, and then `reading` seconds after each exercise."""
    with Session(TUTOR, "practice", home=home) as session:
        session.until_running("Practice")
        time.sleep(wait)
        session.settle(quiet=0.01)
        times = []
        for _ in range(count):
            before, taken = session.text, 0.0
            session.send("\x0e")
            while session.text == before and select.select([session.child.child_fd], [], [], 5)[0]:
                taken = session.settle(quiet=0.002)
            times.append(taken)
            time.sleep(reading)
    return times


def speed(attempts: int, repeats: int) -> list[Row]:
    course, stored = open_course(), f"{attempts:,} attempts"
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Store(Path(home, "progress.sqlite"))) as store,
    ):
        fill(store, course, attempts)

        def command() -> None:
            subprocess.run(
                [TUTOR, "report"], env=environment(home), check=True, capture_output=True
            )

        def screen() -> None:
            overview = Overview(course, store, since_restart=False).read_all()
            report_lines(read_report(overview), Look(), 76)

        command()
        screen()
        paces = {
            "Next exercise, after half a second on each": (10 * repeats, 0.5, 0.5),
            "The same with no pause at all, from a cold start": (10 * repeats, 0, 0),
        }
        return [
            *(
                (f"{what}, {stored}", _spread(_next_on_screen(home, *pace)), "50 ms")
                for what, pace in paces.items()
            ),
            (f"Report screen, {stored}", milliseconds(_times(screen, repeats)), "200 ms"),
            (
                f"`report`, whole process, {stored}",
                milliseconds(_times(command, repeats)),
                "200 ms",
            ),
        ]


def diagnosed(course: Course, skill: str, held: str | None, limit: int) -> tuple[int, set[str]]:
    """How many questions on the skill it takes until a mistake is named, and which are.

    The learner makes the mistake `held` wherever it can be made, and then mends it.
    """
    with closing(Store()) as store:
        practice, asked = Practice(Overview(course, store), Random(0)), 0
        named: set[str] = set()
        exercises = 0  # a step that has faded is not asked again, so these are limited too
        while asked < limit and exercises < 3 * limit and not named:
            session = LearnerSession(practice)
            if not (question := session.focus):
                practice.advance()
                exercises += 1
                continue
            worked = question.worked
            for mistake in [m for m in worked.mistakes() if m.id == held][:1]:
                session.answer(worked.show(mistake.value))
            if session.focus == question:
                session.answer(worked.show())
            on_skill = practice.selection.candidate.blanks_on(skill)
            asked += any(blank.id == question.id for blank in on_skill)
            named = {habit.mistake for _, habit in read_report(practice.overview).habits}
        return asked, named


def _mistakes(course: Course) -> dict[tuple[str, str], Course]:
    """By skill and id, each with the lesson where it shows most often."""
    counts: dict[tuple[str, str], dict[Path, int]] = {}
    with closing(Store()) as store:
        candidates = Syllabus(Overview(course, store)).candidates
    for candidate in (each for each in candidates if each.is_in_lesson):
        for posed in (pose(candidate, number) for number in range(1, 6)):
            assert isinstance(posed, PosedExercise)
            for blank, skill in zip(posed.blanks, candidate.skills, strict=True):
                for name in sorted(showing_mistakes(blank.question(posed.parameters))):
                    lessons = counts.setdefault((skill, name), {})
                    lessons[candidate.entry.path] = lessons.get(candidate.entry.path, 0) + 1
    return {key: open_course(max(found, key=found.__getitem__)) for key, found in counts.items()}


def diagnosis(every: int) -> list[Row]:
    learners = list(_mistakes(open_course()).items())[::every]
    runs = [(held, *diagnosed(course, skill, held, 20)) for (skill, held), course in learners]
    skills = {skill: course for (skill, _), course in learners}
    runs_sound = [diagnosed(course, skill, None, 20) for skill, course in skills.items()]
    blamed = sum(bool(named - {held}) for held, _, named in runs)
    blamed += sum(bool(named) for _, named in runs_sound)
    rows = [
        (
            f"Learners whose mistake is named within {limit} questions",
            f"{sum(held in named and asked <= limit for held, asked, named in runs)} of "
            f"{len(runs)}",
            "all",
        )
        for limit in (5, 20)
    ]
    everyone = len(runs) + len(runs_sound)
    return [*rows, ("Learners blamed for a mistake not theirs", f"{blamed} of {everyone}", "none")]


def drawing(variants: int) -> Row:
    lessons = [load_lesson(entry) for entry in open_course().entries]
    start = time.process_time()
    for family in (family for lesson in lessons for family in families(lesson) if family.exercises):
        for number in range(1, variants + 1):
            family.variant(number)
    count = sum(len(lesson.exercises) for lesson in lessons)
    return (
        f"Draw {variants} variants of {count} exercises",
        f"{time.process_time() - start:.1f} s of CPU",
        "",
    )


def measure(quick: bool = False) -> list[Row]:
    if quick:
        return [*speed(10_000, 2), *diagnosis(every=20), drawing(10)]
    return [*speed(10_000, 7), *speed(100_000, 7), *diagnosis(every=1), drawing(200)]
