"""What `check` has to say about one line."""

from typing import NamedTuple

from tutor.errors import Place, TutorError


class Finding(NamedTuple):
    place: Place
    message: str
    is_error: bool = False  # otherwise a warning: the lesson works, but could teach better

    @classmethod
    def of(cls, error: TutorError, otherwise: Place) -> "Finding":
        return cls(error.place or otherwise, error.message, is_error=True)

    def __str__(self) -> str:
        return f"{self.place}: {'' if self.is_error else 'warning: '}{self.message}"
