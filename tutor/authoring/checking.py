"""Every fault of a lesson, and all that its author should be warned of."""

from pathlib import Path

from tutor.authoring.findings import Finding
from tutor.authoring.rehearsal import rehearse
from tutor.authoring.variants import variant_findings
from tutor.catalogue import MAX_FILE_BYTES, Entry
from tutor.course.drawing import families
from tutor.course.loader import read_lesson
from tutor.errors import Place, read_text

ACCEPTED = "check: ok"  # in a comment, it silences the warnings about its line


def _accepted_lines(path: Path) -> set[int]:
    lines = read_text(path, MAX_FILE_BYTES).split("\n")
    return {number for number, line in enumerate(lines, start=1) if ACCEPTED in line}


def check_lesson(entry: Entry) -> list[Finding]:
    """In the order of their lines. Warnings wait until the lesson can be read."""
    lesson, faults = read_lesson(entry)
    if faults:
        return [Finding.of(fault, Place(str(entry.path))) for fault in faults]
    found = [finding for family in families(lesson) for finding in variant_findings(family)]
    found += rehearse(lesson)
    accepted = _accepted_lines(entry.path)
    kept = [f for f in dict.fromkeys(found) if f.is_error or f.place.line not in accepted]
    return sorted(kept, key=lambda finding: finding.place.line or 0)
