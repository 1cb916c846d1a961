"""Endless exercises with fresh numbers, on the skills that need them most."""

import secrets
import time
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from tutor.errors import TutorError
from tutor.learning.answer_log import AnswerLog
from tutor.learning.exercises import Posed, PosedExercise, is_spent, note, posed_again
from tutor.learning.material import Material, OpenPage
from tutor.learning.modes import PRACTICE
from tutor.learning.outline import NothingToAsk
from tutor.learning.overview import Overview
from tutor.learning.practice.choosing import SITTING, Chooser, Selection, Slips
from tutor.learning.practice.fading import to_ask
from tutor.learning.practice.focus import MIXED, Focus
from tutor.learning.questions import Question
from tutor.learning.report.mastery import Level, Skill
from tutor.learning.skills import skill_of
from tutor.learning.syllabus import Syllabus
from tutor.progress.attempts import Result, skill_in
from tutor.text.messages import _, ngettext


class _Prepared(NamedTuple):
    selection: Selection
    page: OpenPage
    ruled_out: dict[str, set[str]]
    attempts: int  # how many had been made on the exercise before it


def _slips(log: AnswerLog, selection: Selection) -> Slips:
    """The mistakes behind the wrong answers. Several may lead to the same decision."""
    asked = {question.id: question.worked for question in log.questions}
    candidate, slips = selection.candidate, {}
    skills = dict(zip((b.id for b in candidate.outline.blanks), candidate.skills, strict=True))
    for attempt in reversed(log.attempts):
        if attempt.mistake:
            worked = asked[attempt.question]
            rivals = worked.mistakes() if worked and worked.options and not attempt.step else ()
            suspects = {attempt.mistake, *(m.id for m in rivals if m.value == attempt.value)}
            own = None if attempt.step else skills.get(attempt.question)
            slips[own or skill_of(attempt.skill) or ""] = suspects
    return slips


class Practice(Material):
    """Material of one page, which `advance` replaces with another exercise."""

    mode = PRACTICE

    def __init__(
        self, source: Overview | Syllabus, random: Random | None = None, focus: Focus = MIXED
    ) -> None:
        syllabus = source if isinstance(source, Syllabus) else Syllabus(source)
        self.overview, self.store = syllabus.overview, syllabus.store
        self._random = random or Random()
        self._chooser = Chooser(syllabus, self._random, focus)
        self._check(focus)
        self._right = self._asked = 0
        self._next: _Prepared | None = None
        self._begin(self._choose({}, 0))

    @property
    def skills(self) -> list[Skill]:
        """As they stand now."""
        self._take_in_answers()
        return list(self._chooser.skills.values())

    def _mistakes_in(self, focus: Focus) -> int:
        skills = (s for s in self._chooser.skills.values() if focus.skill in (None, s.name))
        return sum(len(skill.open_mistakes) for skill in skills)

    def _check(self, focus: Focus) -> None:
        if focus.mistakes and not self._mistakes_in(focus):
            raise NothingToAsk(_("You have no mistakes left to overcome. Try mixed practice."))

    def keep_to(self, focus: Focus) -> bool:
        """Have the next exercises be on this, and say whether that is a change."""
        if focus == self._chooser.focus:
            return False
        self._take_in_answers()
        self._check(focus)
        self._chooser.focus, self._next = focus, None
        return True

    def _take_in_answers(self) -> None:
        log = self.pages[0].log
        lesson = log.lesson.entry.id
        self._chooser.history.reread({skill_in(lesson, each.skill) for each in log.attempts})

    def _begin(self, prepared: _Prepared) -> None:
        self.selection, self.pages, self._next = prepared.selection, [prepared.page], None
        note(self.selection.posed, self.store, prepared.page.log.scope.sitting, prepared.ruled_out)
        self._chooser.note(self.selection)
        self._lots = self._random.getstate()

    def _notes(self, posed: Posed, selection: Selection) -> Iterator[str]:
        if (focus := self._chooser.focus).mistakes and not self._mistakes_in(focus):
            yield _("You have overcome every mistake, so practice is mixed from here on.")
        skills, now = self._chooser.skills.values(), time.time()
        if all(skill.level is Level.MASTERED and not skill.is_due(now) for skill in skills):
            yield _("You have mastered every skill. The report says whether a quiz is left to do.")
        if not selection.candidate.outline.varies and selection.candidate.is_in_lesson:
            yield _("This exercise has no other numbers, so these are the lesson's own.")
        if is_spent(posed, self.store):
            yield _("You have seen the answers to these numbers, so they earn nothing for now.")

    def _prepared(self, slips: Slips, attempts: int) -> _Prepared:
        now, skills = time.time(), self._chooser.skills
        selection = self._chooser.choose(now, slips)
        skill, candidate, posed, suspects, _untested = selection
        notes = list(self._notes(posed, selection))
        if isinstance(posed, PosedExercise):
            just_made = suspects if skill.name in slips else ()
            asked = to_ask(posed, candidate, skill, skills, now, just_made)
            posed = posed._replace(blanks=asked.blanks)
            notes.append(asked.note)
        page = posed.page(self.store, SITTING + secrets.token_hex(8), " ".join(notes).strip())
        return _Prepared(selection._replace(posed=posed), page, posed.ruled_out(), attempts)

    def _read_syllabus_again(self) -> None:
        self._chooser.use(Syllabus(self.overview.refresh(), self._chooser.syllabus.lessons))

    def _choose(self, slips: Slips, attempts: int) -> _Prepared:
        try:
            return self._prepared(slips, attempts)
        except TutorError:  # a lesson has been edited meanwhile
            self._read_syllabus_again()
            return self._prepared(slips, attempts)

    @property
    def reason(self) -> str:
        """Why this skill is being practised."""
        skill = self.selection.skill
        if (focus := self._chooser.focus).mistakes and (left := self._mistakes_in(focus)):
            return ngettext("{n} mistake to overcome", "{n} mistakes to overcome", left).format(
                n=left
            )
        if skill.is_due(time.time()):
            return _("due for review")
        reasons = {
            Level.NEW: _("a new skill"),
            Level.WEAK: _("a weak skill"),
            Level.MASTERED: _("mastered"),
        }
        return reasons.get(skill.level, _("not mastered yet"))

    @property
    def tally(self) -> tuple[int, int]:
        """The questions that were right at once and without help, of all that were tried."""
        firsts: dict[str, Result] = {}
        for attempt in self.pages[0].log.attempts:
            if attempt.result and attempt.result is not Result.SKIPPED and not attempt.step:
                firsts.setdefault(attempt.question, attempt.result)
        right = sum(result is Result.RIGHT for result in firsts.values())
        return self._right + right, self._asked + len(firsts)

    def title(self, page_number: int, focus: Question | None) -> tuple[str, str]:
        return _("Practice"), self.selection.skill.title

    def heading(self, page_number: int) -> str:
        says = _("Practice › {skill} ({reason})")
        return says.format(skill=self.selection.skill.title, reason=self.reason)

    @property
    def status(self) -> str:
        right, asked = self.tally
        says = _("{right} of {asked} right at once").format(right=right, asked=asked)
        return says if asked else self.reason

    @property
    def greeting(self) -> str:
        return _("Practice goes on until you type quit. Type help to see the commands.")

    @property
    def summary(self) -> str:
        right, asked = self.tally
        says = _("So far, {right} of {asked} right at once.").format(right=right, asked=asked)
        return says if asked else ""

    def prepare(self) -> None:
        """Choose the next exercise, as things stand, so that `advance` has nothing to wait for."""
        log = self.pages[0].log
        if self._next is None or self._next.attempts != len(log.attempts):
            self._take_in_answers()
            self._random.setstate(self._lots)  # so that preparing early changes nothing
            self._next = self._choose(_slips(log, self.selection), len(log.attempts))

    def reworded(self) -> "Practice":
        posed, sitting = posed_again(self.selection.posed), self.pages[0].log.scope.sitting
        self._read_syllabus_again()
        skill = self._chooser.skills.get(self.selection.skill.name, self.selection.skill)
        self.selection, self._next = self.selection._replace(posed=posed, skill=skill), None
        self.pages = [posed.page(self.store, sitting)]
        return self

    def advance(self) -> None:
        self.prepare()
        assert self._next
        self._right, self._asked = self.tally
        self._begin(self._next)
