"""What the contents, the report and practice need to know of a lesson without opening it.

Reading a lesson loads NumPy and solves its problems, so outlines are kept between runs.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tutor.catalogue import MAX_FILE_BYTES, Entry
from tutor.errors import TutorError, read_text
from tutor.progress.store import data_folder


class NothingToAsk(TutorError):
    """The lessons are sound, but have no exercises."""


class Topic(NamedTuple):
    """An exercise, by what it asks."""

    key: str  # of its problem
    skills: list[str]  # one for each blank
    varies: bool


class Outline(NamedTuple):
    title: str
    questions: dict[str, str]  # fingerprints, by id
    topics: list[Topic]
    skills: dict[str, str]  # titles, by skill


def _from_lesson(entry: Entry) -> Outline:
    from tutor.course.drawing import varies
    from tutor.course.loader import load_lesson
    from tutor.quantities import skill_title

    lesson = load_lesson(entry)
    topics = [
        Topic(
            exercise.source.key,
            [blank.question(lesson.draw).worked.skill for blank in exercise.blanks],
            varies(exercise.source),
        )
        for exercise in lesson.exercises
    ]
    return Outline(
        lesson.title,
        {question.id: question.fingerprint for question in lesson.questions},
        topics,
        {skill: skill_title(skill) for topic in topics for skill in topic.skills},
    )


def _digest(text: str) -> str:
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:24]


def _stamp(entry: Entry) -> str:
    """Changes with the lesson, with the files beside it, and when the tutor is installed anew."""
    changed = [path.stat().st_mtime_ns for path in (entry.path.parent, Path(__file__))]
    return _digest(f"{changed}{read_text(entry.path, MAX_FILE_BYTES)}")


def _kept_at(entry: Entry) -> Path:
    return data_folder() / "outlines" / f"{_digest(str(entry.path.absolute()))}.json"


def kept_outline(entry: Entry) -> Outline | None:
    with suppress(OSError, ValueError, TypeError):
        stamp, fields = json.loads(_kept_at(entry).read_bytes())
        if stamp == _stamp(entry) and not entry.error:
            outline = Outline(*fields)
            return outline._replace(topics=[Topic(*topic) for topic in outline.topics])
    return None


def fresh_outline(entry: Entry) -> Outline | TutorError:
    """The slow part: it parses the lesson. It touches no store, so any thread may call it."""
    try:
        stamp, outline = _stamp(entry), _from_lesson(entry)
    except OSError as error:
        return TutorError(f"{entry.path}: {error.strerror}. Check the path.")
    except TutorError as error:
        return error
    with suppress(OSError):  # without it, the next start is only slower
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        _kept_at(entry).parent.mkdir(exist_ok=True)
        _kept_at(entry).write_text(json.dumps([stamp, outline]), encoding="ascii")
    return outline


def read_outline(entry: Entry) -> Outline | TutorError:
    return kept_outline(entry) or fresh_outline(entry)
