"""Finds numbers that an exercise's text spells out, although its variants change them."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from tutor.authoring.findings import Finding
from tutor.course.lesson import Exercise, Lesson
from tutor.course.markdown import PLACEHOLDER, is_maths
from tutor.course.prose import Prose
from tutor.course.variant import Parameters, Variant
from tutor.errors import Place, TutorError
from tutor.text.yaml_tree import Node

_NUMBER = re.compile(
    r"(?<![\w.#])(?<!esson )(?<!page )(?<!class )(\d+(?:\.\d+)?)(?![\w-]|\.\d)( ?\\?%)?", re.ASCII
)
_SCRIPT = re.compile(r"[_^](?:\{[^{}]*\}|\d)")
# These are part of too many formulas and phrases to be taken for a problem's numbers.
_COMMON = ("0", "1", "2")


def _stated(variant: Variant) -> list[Node]:
    """Each value in a problem that may be one of its numbers."""
    keys = variant.spec.keys
    stated = [node for key, node in keys.items() if key in ("classes", "loss", "x", "rules")]
    return [scalar for node in stated for scalar in node.scalars()]


def _givens(variant: Variant, scalars: Iterable[Node]) -> dict[str, float]:
    """The problem's names and these of its numbers, each by the expression that would show it."""
    found = {name: variant.let(name) for name in variant.spec.lets}
    for scalar in scalars:
        with suppress(TutorError):  # a word, such as the name of a density
            found[str(scalar.value)] = variant.evaluate(scalar)
    return {text: value for text, value in found.items() if isinstance(value, float)}


def _texts(exercise: Exercise) -> Iterator[tuple[str, Place]]:
    proses = [*exercise.story, *(prose for blank in exercise.blanks for prose in blank.proses)]
    for prose in proses:
        for node, place in prose.leaves() if isinstance(prose, Prose) else ():
            if is_maths(node):
                yield _SCRIPT.sub("", PLACEHOLDER.sub("", node.content)), place
            elif node.type == "text":
                yield node.content, place


def spelt_out(lesson: Lesson, exercise: Exercise, draws: list[Parameters]) -> Iterator[Finding]:
    """Warn of each number in the text that is a given which differs in the other `draws`."""
    variant = lesson.parameters.of(exercise.spec)
    own = _givens(variant, scalars := _stated(variant))
    numbers = [scalar for scalar in scalars if scalar.value in own]
    others = [_givens(parameters.of(exercise.spec), numbers) for parameters in draws]
    varying = [text for text in own if any(other.get(text) != own[text] for other in others)]
    page = lesson.pages[exercise.page]
    for text, place in (*_texts(exercise), (page.title, page.place)):
        for found in _NUMBER.finditer(text):
            value = float(found[1]) / (100 if found[2] else 1)
            same = [name for name in own if math.isclose(abs(own[name]), value)]
            if same and found[0] not in _COMMON and all(name in varying for name in same):
                shown = f"percent({same[0]})" if found[2] else same[0]
                is_heading = text is page.title
                remedy = "Leave it out of the heading" if is_heading else f"Write {{{{ {shown} }}}}"
                says = f"{found[0]} is spelt out here, but changes in other variants. {remedy}."
                yield Finding(place, says)
