"""The one error that users see: where it is, what is wrong, and how to mend it."""

from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    """Where in a user's file something is."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class TutorError(ValueError):
    """A fault in the input. The message says what is wrong, then the remedy.

    `subject` names the class, rule or parameter at fault, so that its line can be found.
    """

    def __init__(
        self, message: str, place: Place | None = None, *, subject: str | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.place = place
        self.subject = subject

    def __str__(self) -> str:
        return self.message if self.place is None else f"{self.place}: {self.message}"


class NotApplicable(TutorError):
    """The problem is sound, but does not determine what was asked of it."""


class located:
    """Give `place` to any error from the block that has no nearer one."""

    # Every number that an author writes is worked in one, and `contextmanager` costs more.
    def __init__(self, place: Place) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, TutorError):
            error.place = error.place or self.place


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a misspelling of, if any."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    found = get_close_matches(word.casefold()[:100], names, n=1, cutoff=cutoff)
    return names[found[0]] if found else None
