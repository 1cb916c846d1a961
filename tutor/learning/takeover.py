"""Finding the progress that a course has under an id that it no longer goes by.

A course's id changes when it is moved or pinned, and when a link to it is pointed at a newer
copy. Format 1 kept progress under the folder's bare name, which several courses may share.
"""

import json
import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.course.catalogue import BY_FOLDER, BY_PIN, Entry, as_text, forerunners, with_neighbours
from tutor.learning.outline import Outline, read_outline
from tutor.learning.scopes import scope_of
from tutor.progress import quizzes, transfers
from tutor.progress.attempts import Scope
from tutor.progress.quizzes import StoredQuiz
from tutor.progress.store import Store

if TYPE_CHECKING:
    from tutor.course.lesson import Lesson


class FormerId(NamedTuple):
    """An id that a lesson's course may have had."""

    course: str
    is_in_use: bool  # another course may still go by it, so it keeps its rows too


class Match(NamedTuple):
    """The lessons that stored rows belong to: one, with any that were split from it."""

    course: str
    fingerprints: dict[str, str]  # of their questions, by id
    new_names: dict[str, str]


Folders = Sequence[tuple[str, str]]


def _path_of(entry: Entry) -> str:
    """The folder as it was named, links and all."""
    return as_text(os.path.abspath(entry.path.parent))  # noqa: PTH100 - it must not follow links


def _former_ids(entry: Entry, folders: Folders) -> Iterator[FormerId]:
    """The likeliest first."""
    is_pinned = entry.course_id.startswith(BY_PIN)
    for course, path in folders:
        if course == entry.course_id or (is_pinned and course.startswith(BY_PIN)):
            continue
        folder = Path(course.removeprefix(BY_FOLDER))
        is_namesake = course.startswith(BY_FOLDER) and folder.name == entry.course
        if path == _path_of(entry) or (is_namesake and not os.path.isdir(folder)):  # noqa: PTH112
            yield FormerId(course, is_in_use=False)
        elif is_namesake and is_pinned:
            yield FormerId(course, is_in_use=True)
    yield FormerId(entry.course, is_in_use=True)


def _new_names(entry: Entry) -> dict[str, str]:
    """Today's ids and fingerprints, by those that format 1 had where data has CRLF line ends."""
    from tutor.course.loader import load_lesson, released_lesson  # these load NumPy

    lesson = load_lesson(entry)
    released = released_lesson(lesson)
    return dict(zip(_names_in(released), _names_in(lesson), strict=True)) if released else {}


def _names_in(lesson: "Lesson") -> Iterator[str]:
    from tutor.course.activities import Trial

    yield lesson.outline
    for spec in lesson.specs:
        yield from (spec.key, spec.fingerprint)
    for question in lesson.questions:
        yield from (question.id, question.fingerprint)
    yield from (b.id for page in lesson.pages for b in page.blocks if isinstance(b, Trial))


def _heirs(lesson: str, entries: Sequence[Entry]) -> list[Entry]:
    """The lesson of this id if it is still there, and then those that were split from it."""
    folder = with_neighbours(entries)
    own = [entry for entry in folder if entry.id == lesson]
    return own + [entry for entry in folder if lesson in forerunners(entry, folder)]


def _match(heirs: Sequence[Entry], questions: Collection[str]) -> Match | None:
    """None if the first lesson is broken, or if these questions are all another lesson's."""
    fingerprints: dict[str, str] = {}
    new_names: dict[str, str] = {}
    for entry in reversed(heirs):
        if isinstance(outline := read_outline(entry), Outline):
            fingerprints |= dict.fromkeys(outline.unmarked, "") | outline.questions
            new_names |= _new_names(entry) if outline.names_files else {}
        elif entry is heirs[0]:
            return None
    asks_one = any(new_names.get(name, name) in fingerprints for name in questions)
    return Match(heirs[0].course_id, fingerprints, new_names) if asks_one or not questions else None


def _take_lesson(
    store: Store, own: Scope, entries: Sequence[Entry], former_ids: Sequence[FormerId]
) -> None:
    if transfers.has_progress(store, own):
        return
    for former in former_ids:
        old = Scope(former.course, own.lesson)
        if not transfers.has_progress(store, old):
            continue
        heirs = _heirs(own.lesson, entries)
        scopes = {old, *(Scope(former.course, heir.id) for heir in heirs)}
        met = {name for scope in scopes for name in transfers.questions_met(store, scope)}
        if match := _match(heirs, met):
            transfer = transfers.copy_lesson if former.is_in_use else transfers.move_lesson
            transfer(store, old, own.course)
            transfers.rename(store, own, match.new_names)
            transfers.add_fingerprints(store, own, match.fingerprints)
            return


def _matches(quiz: StoredQuiz, entries: Sequence[Entry]) -> Iterator[Match]:
    """The lessons whose questions the quiz asks. A lesson alone takes no quiz on several."""
    if len(entries) == 1 and quiz.plan["lessons"] != [entries[0].id]:
        return
    for part in quiz.plan["parts"]:
        asked = [question for question, _ in part["blanks"]]
        if match := _match(_heirs(part["lesson"], entries), asked):
            yield match


def _scopes(entries: Sequence[Entry]) -> dict[Scope, Entry]:
    """Where progress on these lessons may be kept, each with a lesson that names its course."""
    scopes = {scope_of(entry): entry for entry in entries}
    for entry in (entry for entry in entries if entry.was):
        folder = with_neighbours(entries)
        for name in forerunners(entry, folder):
            holder = next((each for each in folder if each.id == name), entry)
            scopes[Scope(holder.course_id, name)] = holder
    return scopes


def _renamed(plan: Any, matches: Sequence[Match]) -> Any:
    text = json.dumps(plan)
    for old, new in (pair for match in matches for pair in match.new_names.items()):
        text = text.replace(json.dumps(old), json.dumps(new))
    return json.loads(text)


def _take_quizzes(store: Store, entries: Sequence[Entry], former_ids: Sequence[FormerId]) -> None:
    own_ids = {entry.course_id for entry in entries}
    taken = quizzes.sittings(store, own_ids)
    for former in former_ids:
        if quizzes.sittings(store, [former.course]) <= taken:
            continue
        for quiz in reversed(quizzes.stored_quizzes(store, [former.course])):
            if quiz.sitting not in taken and (matches := list(_matches(quiz, entries))):
                taken.add(quiz.sitting)
                plan, course = _renamed(quiz.plan, matches), matches[0].course
                quizzes.add_quiz(store, quiz._replace(plan=plan, course=course))
                if not former.is_in_use:
                    quizzes.remove_quiz(store, quiz)


def take_over(store: Store, entries: Sequence[Entry]) -> None:
    """Give these lessons of one folder the progress that was theirs under another course id.

    Progress goes only to a lesson that has none yet, and that asks some of the same questions.
    """
    folders = transfers.known_folders(store)
    scopes = _scopes(entries)
    one_of_each = {entry.course_id: entry for entry in scopes.values()}
    former = {course: list(_former_ids(entry, folders)) for course, entry in one_of_each.items()}
    with store.together():
        for course, entry in one_of_each.items():
            if (course, _path_of(entry)) not in folders:
                transfers.note_folder(store, course, _path_of(entry))
        for scope in scopes:
            _take_lesson(store, scope, entries, former[scope.course])
        _take_quizzes(store, entries, [each for ids in former.values() for each in ids])
