"""An answer that is one number. Its class says what its accuracy is measured against."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tutor.answers.answer_type import AnswerType, Memory, NearMiss, Tolerance
from tutor.errors import TutorError
from tutor.text.arithmetic import Formatted, Name, Value, as_number, parse_typed
from tutor.text.messages import _
from tutor.text.notation import magnitude, number, probability, stated

# Each is a share of the value's scale.
MATCH, _CLOSE, _ADDS_UP = 0.01, 0.05, 0.001
_NOISE = 1e-9
_PLAIN_DECIMAL = re.compile(r"(−?)([0-9]{1,20}(?:\.[0-9]{1,20})?(?:e-[0-9]{1,3})?)")


def _within(answer: float, value: float, distance: float) -> bool:
    return abs(answer - value) <= distance * (1 + _NOISE) + 1e-14 * abs(value)


def _last_digit(answer: float, value: float, digits: int) -> float:
    """The unit of the last digit of `value` as shortened to `answer`, at `digits` or more."""
    mantissa, exponent = f"{answer:.14e}".split("e")
    written = len(mantissa.replace(".", "").lstrip("-").rstrip("0"))
    return float(f"1e{min(int(exponent) - written + 1, magnitude(value) - digits + 1)}")


def read_number(typed: str, memory: Memory) -> float:
    """The value of a learner's arithmetic."""
    # Most answers are plain, and so are most terms of a printed line.
    if plain := _PLAIN_DECIMAL.fullmatch(typed):
        return 0.0 - float(plain[2]) if plain[1] else float(typed)

    def recall(name: Name) -> Value:
        word = str(name).casefold()
        if word in memory:
            return memory[word]
        if word == "ans" or word.startswith("#"):
            says = _("There is no earlier answer for {name} to stand for.")
        elif name.path == ("log",):
            says = _("log can mean two things. Type ln for the natural logarithm.")
        else:
            says = _("'{name}' is not a number. Type one, or arithmetic such as 3/4 + 0.1.")
        raise TutorError(says.format(name=name))

    return float(as_number(parse_typed(typed).evaluate(recall)))


def to_two_digits(value: float) -> float:
    return float(f"{value:.2g}")


class Number(AnswerType):
    """A number that is judged against its own size."""

    def scale(self, value: float) -> float:
        """What an answer's distance from `value` is measured against."""
        return abs(value)

    def _can_be_shortened(self, answer: float, value: float) -> bool:
        return answer != 0 and value != 0

    def _reach_of_rounding(self, value: float) -> float:
        return 0.051 * abs(value)

    def _rounds(self, answer: float, value: float, digits: int) -> bool:
        """Whether `value` rounds to `answer`. A half may go either way."""
        return self._can_be_shortened(answer, value) and _within(
            answer, value, _last_digit(answer, value, digits) / 2
        )

    def _cuts(self, answer: float, value: float) -> bool:
        return (
            self._can_be_shortened(answer, value)
            and answer * value > 0
            and 0 < abs(value) - abs(answer) < _last_digit(answer, value, 2)
        )

    def read(self, typed: str, memory: Memory) -> Value:
        return read_number(typed, memory)

    def matches(self, answer: Value, value: Value, tolerance: Tolerance | None = None) -> bool:
        if not (isinstance(answer, float) and isinstance(value, float) and math.isfinite(value)):
            return False
        if tolerance:
            unit = abs(value) if tolerance.relative else 1
            return _within(answer, value, tolerance.amount * unit)
        return _within(answer, value, MATCH * self.scale(value)) or (
            _within(answer, value, self._reach_of_rounding(value))
            and self._rounds(answer, value, 2)
        )

    def near_miss(
        self, answer: Value, value: Value, tolerance: Tolerance | None = None
    ) -> NearMiss | None:
        answer, value = as_number(answer), as_number(value)
        if not math.isfinite(value):
            return None
        if self._rounds(answer, value, 1):
            return NearMiss.ROUNDED
        if self._cuts(answer, value):
            return NearMiss.CUT
        return NearMiss.NEAR if _within(answer, value, _CLOSE * self.scale(value)) else None

    def adds_up(self, result: Value, value: Value) -> bool:
        result, value = as_number(result), as_number(value)
        distance = _ADDS_UP * min(self.scale(value), abs(value) or math.inf)
        return result == value or _within(result, value, distance)

    def show(self, value: Value, *, given: bool = False, digits: int = 4) -> str:
        if isinstance(value, Formatted):
            return value.text
        if given:
            return stated(as_number(value), digits)
        return self._rounded(as_number(value), digits)

    def _rounded(self, value: float, digits: int) -> str:
        return number(value, digits)

    def precision(self, tolerance: Tolerance | None = None) -> str:
        if not tolerance:
            return self._usual_precision()
        if not tolerance.amount:
            return _("Give the exact value.")
        amount = number(tolerance.amount)
        if tolerance.relative:
            amount = f"{number(100 * tolerance.amount)}%"
        return _("Be within {amount} of the value.").format(amount=amount)

    def _usual_precision(self) -> str:
        return _("Give three significant digits.")

    def can_be_typed(self, value: Value) -> bool:
        return math.isfinite(as_number(value))

    def typings(self, value: Value) -> Iterator[Value]:
        if self.can_be_typed(value):
            yield value
            if self.matches(short := to_two_digits(as_number(value)), value):
                yield short

    def from_author(self, value: Value) -> Value:
        return float(as_number(value))

    def to_json(self, value: Value) -> Any:
        return value if self.can_be_typed(value) else None


class Probability(Number):
    """A number that is judged against its distance from 0 or 1, whichever is nearer."""

    def scale(self, value: float) -> float:
        return min(value, 1 - value) if 0 <= value <= 1 else abs(value)

    def _can_be_shortened(self, answer: float, value: float) -> bool:
        return super()._can_be_shortened(answer, value) and not (answer == 1 and 0 <= value <= 1)

    def objection(self, answer: Value) -> str:
        answer = as_number(answer)
        if 0 <= answer <= 1:
            return ""
        if 1 < answer <= 100:
            says = _("A probability lies between 0 and 1. Did you mean {answer}%?")
            return says.format(answer=number(answer, 7))
        return _("A probability lies between 0 and 1.")

    def allows_rounding_to(self, answer: Value) -> bool:
        return 0 < as_number(answer) < 1

    def _rounded(self, value: float, digits: int) -> str:
        return probability(value, digits)

    def _usual_precision(self) -> str:
        return _("Give three significant digits, and never round to 0 or 1.")


@dataclass(frozen=True)
class Position(Number):
    """A place on an axis, which is judged against a spread, however far it is from 0."""

    spread: float

    @property
    def unit(self) -> str:
        """A power of ten to which it is always safe to round."""
        return number(10.0 ** magnitude(2 * MATCH * self.spread))

    def scale(self, value: float) -> float:
        return self.spread

    def _reach_of_rounding(self, value: float) -> float:
        return min(super()._reach_of_rounding(value), _CLOSE * self.spread)

    def _rounded(self, value: float, digits: int) -> str:
        return number(value, digits, self.spread)

    def _usual_precision(self) -> str:
        return _("Round to the nearest {unit}.").format(unit=self.unit)


class Count(Number):
    """A whole number, which must be exact."""

    def scale(self, value: float) -> float:
        return 0.0

    def _can_be_shortened(self, answer: float, value: float) -> bool:
        return False

    def _usual_precision(self) -> str:
        return _("Give a whole number.")


SIZE, PROBABILITY, COUNT = Number(), Probability(), Count()
LOGARITHM = Position(1.0)
