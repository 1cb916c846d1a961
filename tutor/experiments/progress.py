"""How a long run says where it has got to."""

from collections.abc import Callable

Progress = Callable[[str, float], None]  # What is being done, and the share of it that is done.


def silent(stage: str, share: float) -> None:
    """The progress of a run that nobody watches."""
