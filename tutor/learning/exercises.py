"""An exercise posed on its own, in practice or a quiz."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.course.blanks import Blank
from tutor.course.catalogue import Entry
from tutor.course.concepts import concept_alone
from tutor.course.lesson import Exercise, Item, Lesson
from tutor.course.loader import load_lesson
from tutor.course.problem_spec import digest
from tutor.course.setup import setup_blanks
from tutor.course.story import standalone
from tutor.course.variant import Parameters
from tutor.course.variants import builds_on, family_of
from tutor.errors import TutorError
from tutor.learning.answer_log import AnswerLog
from tutor.learning.material import OpenPage
from tutor.learning.scopes import scope_of
from tutor.learning.structures import ruled_out
from tutor.learning.syllabus import Candidate
from tutor.progress.attempts import CONCEPT, Attempt
from tutor.progress.posed import OWN_NUMBERS, note_posed, was_shown
from tutor.progress.store import Store
from tutor.text.messages import _

VARIANTS = 10**9
_REDRAWS = 8  # in the search for numbers that the learner has not been shown


class PosedExercise(NamedTuple):
    """An exercise with one set of numbers, and the blanks to ask of it."""

    lesson: Lesson
    exercise: Exercise
    parameters: Parameters
    blanks: Sequence[Blank]

    @property
    def key(self) -> str:
        return self.exercise.spec.key

    @property
    def asked(self) -> Sequence[Item]:
        return self.blanks

    @property
    def whole(self) -> Sequence[Item]:
        """All that its author asks."""
        return self.exercise.blanks

    def _values(self, parameters: Parameters) -> list[object]:
        specs = [*builds_on(self.exercise.spec), self.exercise.spec]
        drawn = ((spec, name) for spec in specs for name, let in spec.lets.items() if let.range)
        return [parameters.of(spec).let(name) for spec, name in drawn]

    @property
    def numbers(self) -> str:
        """What tells these numbers from any others."""
        values = self._values(self.parameters)
        return OWN_NUMBERS if values == self._values(self.lesson.parameters) else digest(values)

    def ruled_out(self) -> dict[str, set[str]]:
        """By each question's id, the mistakes that a right answer rules out."""
        return {blank.id: ruled_out(blank, self.parameters) for blank in self.blanks}

    def _unasked(self) -> frozenset[str]:
        """What the lesson has the learner work out, which stays off the plots here too."""
        specs = [self.exercise.spec, *builds_on(self.exercise.spec)]
        blanks = (b for each in self.lesson.exercises if each.spec in specs for b in each.blanks)
        results = (blank.question(self.parameters).worked for blank in blanks)
        asked = {blank.question(self.parameters).worked.key for blank in self.blanks}
        return frozenset(worked.key for worked in results if not worked.given) - asked

    def page(self, store: Store, sitting: str, note: str = "") -> OpenPage:
        """The exercise on a page of its own, with its answers kept under `sitting`."""
        lesson = standalone(self.lesson, self.exercise, self.parameters, self.blanks, note)
        return OpenPage(AnswerLog(lesson, store, sitting, self._unasked()), lesson.pages[0])


class _ConceptLog(AnswerLog):
    """Here a choice counts towards a skill, as it does not in its lesson."""

    def add(self, attempt: Attempt) -> None:
        super().add(attempt._replace(skill=CONCEPT))


class PosedConcept(NamedTuple):
    """A concept question. Its lesson has that one page, and always its own numbers."""

    lesson: Lesson

    @property
    def parameters(self) -> Parameters:
        return self.lesson.parameters

    @property
    def key(self) -> str:
        return self.asked[0].id

    @property
    def asked(self) -> Sequence[Item]:
        return self.lesson.questions

    @property
    def whole(self) -> Sequence[Item]:
        return self.asked

    @property
    def numbers(self) -> str:
        return OWN_NUMBERS

    def ruled_out(self) -> dict[str, set[str]]:
        return {self.key: set()}

    def page(self, store: Store, sitting: str, note: str = "") -> OpenPage:
        return OpenPage(_ConceptLog(self.lesson, store, sitting), self.lesson.pages[0])


Posed = PosedExercise | PosedConcept


def as_written(entry: Entry, key: str) -> Posed:
    """The whole of an exercise, with the numbers that its author wrote."""
    lesson = load_lesson(entry)
    for exercise in lesson.exercises:
        if exercise.spec.key == key:
            return PosedExercise(lesson, exercise, lesson.parameters, exercise.blanks)
    if alone := concept_alone(lesson, key):
        return PosedConcept(alone)
    says = _("'{lesson}' has just been edited. Go back to the contents.")
    raise TutorError(says.format(lesson=lesson.title))


def posed_again(posed: Posed) -> Posed:
    """The same questions on the same numbers, in the language now in use."""
    again = as_written(posed.lesson.entry, posed.key)
    if not isinstance(again, PosedExercise):
        return again
    blanks = {b.id: b for b in (*setup_blanks(again.exercise.spec, whole=True), *again.blanks)}
    if not all(item.id in blanks for item in posed.asked):  # its lesson has been edited
        return posed
    asked = [blanks[item.id] for item in posed.asked]
    return again._replace(parameters=Parameters(posed.parameters.values), blanks=asked)


def pose(candidate: Candidate, variant: int) -> Posed:
    """The whole exercise, with the numbers of this variant if it has any that vary."""
    posed = as_written(candidate.entry, candidate.outline.key)
    if isinstance(posed, PosedExercise) and candidate.outline.varies:
        family = family_of(posed.lesson, posed.exercise.spec)
        return posed._replace(parameters=family.variant(variant))
    return posed


def is_spent(posed: Posed, store: Store, sitting: str = "none") -> bool:
    """Whether the learner has been shown an answer to these numbers, outside `sitting`."""
    questions = {item.id for item in (*posed.whole, *posed.asked)}
    return was_shown(store, scope_of(posed.lesson.entry, sitting), questions, posed.numbers)


def pose_afresh(candidate: Candidate, store: Store, chance: Callable[[], float]) -> Posed:
    """The exercise with numbers that are not spent, if a few draws find any; else its own."""
    for _draw in range(_REDRAWS if candidate.outline.varies else 0):
        posed = pose(candidate, 1 + int(chance() * (VARIANTS - 1)))
        if not is_spent(posed, store):
            return posed
    return pose(candidate, 0)


def note(posed: Posed, store: Store, sitting: str, ruled: dict[str, set[str]]) -> bool:
    """Keep what the answers in `sitting` will be evidence of. True if they can earn nothing."""
    spent = is_spent(posed, store, sitting)
    note_posed(store, sitting, posed.numbers, spent, ruled)
    return spent
