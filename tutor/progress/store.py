"""One learner's progress file."""

import json
import sqlite3
import time
import weakref
from collections.abc import Iterator, Sequence, Sized
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from tutor.errors import Place, TutorError
from tutor.progress import schema
from tutor.progress.attempts import Attempt, Scope, skill_in
from tutor.progress.files import make_private, own_progress_file
from tutor.text.messages import _

_LOCK_WAIT_SECONDS = 1.5

_COLUMNS = ", ".join(Attempt._fields)
_VALUE = Attempt._fields.index("value")
_PLACES = ", ".join("?" * len(Scope._fields + Attempt._fields))
_INSERT = f"INSERT INTO attempts (course, lesson, sitting, {_COLUMNS}) VALUES ({_PLACES})"
# The first result stands, unless the question was only put off. So does the first sure mistake.
_FIRST_RESULT = (
    "INSERT OR IGNORE INTO outcomes "
    "VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, 0, ?, ?, (SELECT max(id) FROM attempts))"
)
_QUESTION = "(course, lesson, sitting, question, step, fingerprint) = (?, ?, ?, ?, ?, ?)"
_TAKE_UP = f"DELETE FROM outcomes WHERE {_QUESTION} AND result = 'skipped'"
_MISTAKE = f"UPDATE outcomes SET mistake = ?, certain = ? WHERE {_QUESTION} AND NOT certain"


class Bookmark(NamedTuple):
    """Where a learner stopped in a lesson."""

    page: int
    outline: str  # of the lesson as it was: after an edit, the page number means nothing


def one_of(values: Sized) -> str:
    """The SQL test for being among `values`, with a parameter for each."""
    return f"IN ({', '.join('?' * len(values))})"


def _copy(path: Path, into: sqlite3.Connection) -> None:
    """Not opened read-only: only a writer can undo the half-made write of a killed process."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    with closing(sqlite3.connect(uri, timeout=_LOCK_WAIT_SECONDS, uri=True)) as db:
        db.execute("BEGIN")
        schema.format_of(db)  # takes the lock, for which `backup` would wait without end
        db.backup(into)


def _attempt(row: Sequence[Any]) -> Attempt:
    fields, value = list(row), json.loads(row[_VALUE])
    fields[_VALUE] = tuple(value) if isinstance(value, list) else value
    return Attempt._make(fields)


class Store:
    """One learner's progress. Without a path, nothing outlives the process.

    If it `is_copy`, it starts as the file is now, and whatever is written stays in memory.
    The journal is SQLite's default one, not WAL, which is unsafe in a home folder on NFS.
    """

    def __init__(
        self, path: Path | None = None, learner: str = "", *, is_copy: bool = False
    ) -> None:
        self.path = path
        self.learner = learner  # on a class server, whose it is
        self.failure: str | None = None  # why the latest writes are not on disk yet
        self._unsaved: list[tuple[str, Sequence[Any]]] = []
        self._later: list[tuple[str, Sequence[Any]]] = []
        self._depth = 0  # of `together` blocks
        with self._reading():
            file = None if is_copy else path
            if file:
                make_private(file)
            # A store that is dropped is closed by the collector, which may run on any thread.
            self._db = sqlite3.connect(
                file or ":memory:", timeout=_LOCK_WAIT_SECONDS, check_same_thread=False
            )
            weakref.finalize(self, self._db.close)
            if is_copy and path and path.exists():
                _copy(path, self._db)
            found = schema.format_of(self._db)
            if found > schema.FORMAT:
                message = _(
                    "This progress is from a newer Bayes Tutor, and was left as it is. Upgrade."
                )
                raise TutorError(message, Place(str(path)))
            if found < schema.FORMAT:
                schema.bring_up_to_date(self._db)

    @classmethod
    def own(cls) -> "Store":
        """The progress of the user who runs the tutor."""
        return cls(own_progress_file())

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            message = _(
                "Progress cannot be opened ({reason}). Try again, "
                "or set BAYES_TUTOR_HOME to a folder that you can write to."
            ).format(reason=getattr(error, "strerror", error))
            raise TutorError(message, Place(str(self.path))) from None
        except (sqlite3.DatabaseError, json.JSONDecodeError):
            message = _(
                "This progress file is damaged, and was left as it is. Restore a backup, "
                "or move it away to start afresh."
            )
            raise TutorError(message, Place(str(self.path))) from None

    def read(self, query: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._reading():
            return self._db.execute(query, parameters).fetchall()

    def columns(self, table: str) -> list[str]:
        with self._reading():
            return schema.columns_of(self._db, table)

    def write(self, statement: str, parameters: Sequence[Any]) -> None:
        """Write to disk now. If that fails, `failure` says why, and the next write tries again."""
        with self.together():
            self._unsaved.append((statement, parameters))

    def write_later(self, statement: str, parameters: Sequence[Any]) -> None:
        """Write along with the next write, so that nobody waits on the disk for it."""
        self._later.append((statement, parameters))

    @contextmanager
    def together(self) -> Iterator[None]:
        """Make the block's writes one: they reach the disk at its end, all or none."""
        before = len(self._unsaved)
        self._depth += 1
        try:
            yield
        except BaseException:
            del self._unsaved[before:]
            raise
        finally:
            self._depth -= 1
        if not self._depth:
            self.flush()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """As `together`, and no other terminal writes between the block's reads and its writes."""
        with self.together():
            with suppress(sqlite3.OperationalError):  # the write will fail too, and say why
                self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
            except BaseException:
                self._db.rollback()
                raise

    def flush(self) -> None:
        """Try to save whatever is not on disk yet."""
        if self._unsaved:
            self._unsaved, self._later = [*self._later, *self._unsaved], []
        try:
            with self._db:
                for statement, parameters in self._unsaved:
                    self._db.execute(statement, parameters)
        except sqlite3.DatabaseError as error:
            message = _("Your work was not saved ({reason}). It is tried again with each answer.")
            self.failure = message.format(reason=error)
        else:
            self._unsaved, self.failure = [], None

    def close(self) -> None:
        """Make a last try to save, and raise if it fails."""
        self.flush()
        self._db.close()
        if self.failure:
            message = _(
                "Your last answers were not saved. Free the disk, or close what locks this file."
            )
            raise TutorError(message, Place(str(self.path)))

    def add(self, scope: Scope, attempt: Attempt) -> None:
        """Log an attempt, and what it shows of a skill."""
        question, at = (*scope, attempt.question, attempt.step, attempt.fingerprint), attempt.at
        with self.together():
            self.write(_INSERT, (*scope, *attempt._replace(value=json.dumps(attempt.value))))
            if attempt.skill and (result := attempt.result):
                skill = skill_in(scope.lesson, attempt.skill)
                self.write(_TAKE_UP, question)
                self.write(_FIRST_RESULT, (*question, skill, result, at, schema.local_day(at)))
            if attempt.mistake:
                self.write(_MISTAKE, (attempt.mistake, attempt.certain, *question))

    def attempts(self, scope: Scope) -> list[Attempt]:
        query = (
            f"SELECT {_COLUMNS} FROM attempts WHERE course = ? AND lesson = ? AND sitting = ? "
            f"ORDER BY id"
        )
        rows = self.read(query, scope)
        with self._reading():
            return [_attempt(row) for row in rows]

    def firsts(self, scope: Scope, *, since_restart: bool) -> list[Attempt]:
        """The first attempt of each kind on each question: enough to tell what was earned."""
        here = "FROM attempts WHERE course = ? AND lesson = ? AND sitting = ?"
        latest = f"SELECT id {here} AND event = 'restart' ORDER BY id DESC LIMIT 1"
        restarts = self.read(latest, scope) if since_restart else []
        query = f"SELECT event, question, fingerprint, verdict {here} AND id > ? AND step = ''"
        rows = self.read(f"{query} ORDER BY id", (*scope, restarts[0][0] if restarts else 0))
        return [Attempt(e, q, fingerprint=f, verdict=v) for e, q, f, v in dict.fromkeys(rows)]

    def set_bookmark(self, scope: Scope, page: int, outline: str) -> None:
        row = (scope.course, scope.lesson, page, outline, time.time())
        turn = "(SELECT coalesce(max(turn), 0) + 1 FROM bookmarks)"
        self.write(f"INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?, {turn})", row)

    def bookmarks(self) -> dict[Scope, Bookmark]:
        """Every lesson's, the one that was set last at the end."""
        rows = self.read("SELECT course, lesson, page, outline FROM bookmarks ORDER BY turn")
        return {Scope(*row[:2]): Bookmark(*row[2:]) for row in rows}
