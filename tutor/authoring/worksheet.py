"""A numbered variant of a lesson: the same sheet for `export`, `mark` and `preview`."""

from dataclasses import replace

from tutor.course.drawing import lesson_variant
from tutor.course.lesson import Lesson


def worksheet(lesson: Lesson, number: int) -> Lesson:
    """The exercises alone, a page each. Choices and later prose hold only for variant 0."""
    draw = lesson_variant(lesson, number)
    pages = tuple(lesson.excerpt(exercise, draw).pages[0] for exercise in lesson.exercises)
    return replace(lesson, pages=pages, draw=draw)
