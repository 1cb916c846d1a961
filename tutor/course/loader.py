"""A lesson's file as a Lesson, in the learner's language. It is kept until the file changes."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tutor.course.catalogue import Entry, lesson_text, read_entry, stamp_of
from tutor.course.drift import drift_of
from tutor.course.lesson import Lesson
from tutor.course.markdown import parse_markdown
from tutor.course.problem_spec import FileDigest, digest_of_bytes, digest_of_lines
from tutor.course.reader import Check, Reader, Stop
from tutor.course.translation_files import source_of, translation_of
from tutor.course.variant import Parameters
from tutor.errors import Place, TutorError
from tutor.text.messages import current_language
from tutor.text.yaml_tree import faults_in

_SKIMMED: dict[Path, tuple[Lesson, list[Check]]] = {}  # each with the checks that were put off


def _finished(path: Path, entry: Entry, text: str, original: Lesson | None) -> Lesson | None:
    """This very lesson, if it has been skimmed, and now passes the rest of its checks."""
    lesson, checks = _SKIMMED.pop(path, (None, []))
    if lesson and (lesson.entry, lesson.text, lesson.original) == (entry, text, original):
        with suppress(TutorError):
            for check in checks:
                check()
            return lesson
    return None


def _read(
    path: Path,
    entry: Entry,
    digest_of: FileDigest,
    original: Lesson | None = None,
    put_off: list[Check] | None = None,
) -> tuple[Lesson, list[TutorError]]:
    lesson, top = Lesson(entry, entry.title, (), (), Parameters()), Place(str(path), 1)
    try:
        front, text = lesson_text(path)
        if original is None:  # The file may have become an assignment since it was listed.
            entry = entry._replace(assignment=front.assignment)
        if finished := _finished(path, entry, text, original):
            return finished, []
        nodes = parse_markdown(text, top)
    except TutorError as error:
        return lesson, [error]
    reader = Reader(path, text, digest_of, original, put_off)
    with suppress(Stop):
        lesson = reader.lesson(entry, nodes)
    faults = list(reader.faults.values())
    if original and not faults:
        faults = drift_of(lesson, original, top).errors
    return lesson, sorted(faults, key=lambda fault: (fault.place and fault.place.line) or 0)


def read_lesson(
    entry: Entry, digest_of: FileDigest = digest_of_lines
) -> tuple[Lesson, list[TutorError]]:
    """As much of this very file as could be read, and all its faults in the order of their lines.

    A translation is read with its original, and where it has drifted from that is a fault.
    """
    unread = Lesson(entry, entry.title, (), (), Parameters())
    if entry.error:
        return unread, faults_in(entry.error)
    if not (source := source_of(entry.path)):
        return _read(entry.path, entry, digest_of)
    original, faults = read_lesson(read_entry(source.path), digest_of)
    if faults:
        message = f"The original has an error. Mend that first: {faults[0]}"
        return unread, [TutorError(message, Place(str(entry.path)))]
    return _read(entry.path, original.entry, digest_of, original)


def _skim(path: Path, entry: Entry, original: Lesson | None) -> Lesson | None:
    checks: list[Check] = []
    lesson, faults = _read(path, entry, digest_of_lines, original, checks)
    if not faults:
        _SKIMMED[path] = lesson, checks
    return None if faults else lesson


def skim_lesson(entry: Entry) -> Lesson | None:
    """The lesson with no answer worked out, or None if a fault shows even so.

    It is only to be looked at while `load_lesson` does the rest, which may yet find a fault.
    """
    original = None if entry.error else _skim(entry.path, entry, None)
    path = translation_of(entry.path, current_language())
    return _skim(path, original.entry, original) if original and path else original


def released_lesson(lesson: Lesson) -> Lesson | None:
    """The lesson with the ids and fingerprints that version 0.1.0 gave it, if they were others.

    They were if a data file has CRLF line ends. Problems and questions pair off in order.
    """
    if all(digest_of_bytes(path) == digest_of_lines(path) for path in lesson.files):
        return None
    released, faults = read_lesson(lesson.entry, digest_of_bytes)
    return None if faults else released


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    return {path: stamp_of(path) for path in paths}


class _Loaded(NamedTuple):
    stamps: dict[Path, object]
    lesson: Lesson
    fault: TutorError | None = None  # of the file as it is now, if this is an earlier version


_LOADED: dict[Entry, _Loaded] = {}
_keeps_last_good = False


def keep_last_good() -> None:
    """From now on, a lesson that is saved with an error loads as it was before. For a server."""
    global _keeps_last_good
    _keeps_last_good = True


def passed_over_fault(entry: Entry) -> TutorError | None:
    """The error in the lesson's file, if its last good version was loaded in its place."""
    return _LOADED[entry].fault if entry in _LOADED else None


def _redated(kept: Lesson) -> Lesson | None:
    """The lesson under other dates, if that is all that changed: a class need not read it again."""
    with suppress(TutorError):
        front, text = lesson_text(kept.entry.path)
        if text == kept.text and front.assignment.is_exam == kept.entry.assignment.is_exam:
            return replace(kept, entry=kept.entry._replace(assignment=front.assignment))
    return None


def load_original(entry: Entry) -> Lesson:
    """The lesson, or its first fault raised. It is read again only when its files change."""
    kept = _LOADED.get(entry)
    if kept and _stamps(kept.stamps) == kept.stamps:
        return kept.lesson
    # First, or an edit in mid-read would be missed for good.
    before = _stamps(kept.stamps if kept else [entry.path])
    lesson = None
    if (
        kept
        and not kept.fault
        and all(before[path] == kept.stamps[path] for path in kept.lesson.files)
    ):
        lesson = _redated(kept.lesson)
    lesson, faults = (lesson, []) if lesson else read_lesson(entry)
    if not faults:
        _LOADED[entry] = _Loaded(_stamps(lesson.files) | {entry.path: before[entry.path]}, lesson)
    elif kept and _keeps_last_good:
        _LOADED[entry] = _Loaded(before, kept.lesson, faults[0])
    else:
        raise faults[0]
    return _LOADED[entry].lesson


class _Translated(NamedTuple):
    original: Lesson
    stamp: object
    lesson: Lesson  # the original, if the translation has a fault
    fault: TutorError | None


_TRANSLATED: dict[tuple[Entry, Path], _Translated] = {}


def _translated(entry: Entry, path: Path) -> _Translated:
    original = load_original(entry)
    kept, stamp = _TRANSLATED.get((entry, path)), stamp_of(path)
    if kept is None or (kept.original, kept.stamp) != (original, stamp):
        lesson, faults = _read(path, original.entry, digest_of_lines, original)
        kept = _TRANSLATED[entry, path] = _Translated(
            original, stamp, original if faults else lesson, next(iter(faults), None)
        )
    return kept


def translation_fault(entry: Entry, language: str) -> TutorError | None:
    """Why the lesson's translation is not used, if it has one that is not."""
    path = translation_of(entry.path, language)
    return _translated(entry, path).fault if path else None


def load_lesson(entry: Entry) -> Lesson:
    """The lesson in the learner's language, if it has a sound translation; else as it is written.

    Either has the same entry, ids and fingerprints, so nothing else needs to know which it is.
    """
    path = translation_of(entry.path, current_language())
    return _translated(entry, path).lesson if path else load_original(entry)
