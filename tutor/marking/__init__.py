"""A typed answer and a question give a verdict."""

from tutor.marking.accuracy import Tolerance, precision_wanted
from tutor.marking.choices import labels, mark_choice
from tutor.marking.marker import Earlier, Question, follow, mark, passing_mistakes
from tutor.marking.reading import read
from tutor.marking.verdicts import Marking, Verdict

__all__ = [
    "Earlier",
    "Marking",
    "Question",
    "Tolerance",
    "Verdict",
    "follow",
    "labels",
    "mark",
    "mark_choice",
    "passing_mistakes",
    "precision_wanted",
    "read",
]
