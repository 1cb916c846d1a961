"""Where in the store a lesson's work is kept."""

from tutor.course.catalogue import Entry
from tutor.progress.attempts import Scope


def scope_of(entry: Entry, sitting: str = "") -> Scope:
    return Scope(entry.course_id, entry.id, sitting)
