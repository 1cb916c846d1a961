"""Endless exercises with fresh numbers, on the skills that need them most."""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from tutor.errors import TutorError
from tutor.marking import mark
from tutor.progress.attempts import Result
from tutor.study.excerpts import VARIANTS, Excerpt, Offer, Setting, offers_in, set_with
from tutor.study.fading import to_ask
from tutor.study.mastery import Level, Skill, read_skills
from tutor.study.overview import Overview, scope_of
from tutor.study.workbook import Slot

# How much a skill needs practice. Those just practised wait their turn, which mixes the topics.
_WEAK, _DUE, _LEARNING, _MET, _AHEAD = 4.0, 3.5, 2.5, 2.0, 1.0
_WAIT = (3.0, 1.75, 0.75)
# Where to look for numbers on which a past mistake would show.
_EXERCISES_TRIED, _VARIANTS_TRIED = 2, 4


class Turn(NamedTuple):
    study: Excerpt
    skill: Skill  # that it was chosen for
    reason: str


def exposed(setting: Setting, mistakes: set[str]) -> set[str]:
    """Those of `mistakes` that these numbers would show for what they are."""
    found: set[str] = set()
    for blank in setting.exercise.blanks:
        question = blank.question(setting.draw)
        with suppress(ArithmeticError, ValueError):  # a slip that cannot be made on this problem
            for mistake in question.worked.mistakes():
                if mistake.id in mistakes - found:
                    marking = mark(question, question.worked.show(mistake.value))
                    if marking.certain and marking.mistake == mistake.id:
                        found.add(mistake.id)
    return found


def _past_mistakes(skill: Skill) -> set[str]:
    return {outcome.mistake for outcome in skill.recent if outcome.mistake}


def _reason(skill: Skill, now: float) -> str:
    if skill.is_due(now):
        return "due for review"
    reasons = {Level.NEW: "a new skill", Level.WEAK: "a weak skill", Level.MASTERED: "mastered"}
    return reasons.get(skill.level, "not mastered yet")


class Practice:
    def __init__(self, overview: Overview, random: Random | None = None) -> None:
        self.overview = overview.read_all()
        self._random = random or Random()
        self._offers = offers_in(overview.rows)
        self._skills = read_skills(overview)
        self._started = {
            k for k, row in enumerate(overview.rows) if scope_of(row.entry) in overview.bookmarks
        }
        self._chosen: list[tuple[str, Offer]] = []  # the latest first
        self._right = self._asked = 0
        self._next: Turn | None = None
        self.turn = self._choose()

    @property
    def tally(self) -> tuple[int, int]:
        """The questions that were right at once and without help, of all that were tried."""
        book = self.turn.study.book
        firsts: dict[str, Result] = {}
        for attempt in book.journal.attempts:
            if attempt.result not in (None, Result.SKIPPED) and not attempt.step:
                firsts.setdefault(attempt.question, attempt.result)
        right = sum(result is Result.RIGHT for result in firsts.values())
        return self._right + right, self._asked + len(firsts)

    def prepare(self) -> Turn:
        """Choose the next exercise now, so that it is there when it is wanted."""
        if self._next is None:
            book = self.turn.study.book
            used = {book.worked(Slot(blank)).skill for blank in book.blanks}
            used |= {attempt.skill for attempt in book.journal.attempts}
            self._skills |= read_skills(self.overview, used)
            self._next = self._choose()
        return self._next

    def advance(self) -> None:
        self._right, self._asked = self.tally
        self.turn, self._next = self.prepare(), None

    def _need(self, skill: Skill, now: float) -> float:
        places = [offer.position for offer in self._offers if skill.name in offer.topic.skills]
        if skill.level is Level.WEAK or skill.was_missed:
            need = _WEAK - skill.share_right / 4
        elif skill.is_due(now):
            need = _DUE
        elif skill.level is Level.NEW:
            need = _MET if self._started.intersection(places) else _AHEAD
            need -= min(places) / len(self.overview.rows) / 2
        else:
            need = _LEARNING if skill.level is Level.LEARNING else self._random.random() / 2
        waits = zip(_WAIT, self._chosen, strict=False)
        return need - sum(wait for wait, (name, _) in waits if name == skill.name)

    def _ranked(self, skill: Skill) -> list[Offer]:
        """Fresh numbers first; then lessons that have been reached; then a change of story."""
        recent = [offer.name for _, offer in self._chosen]
        reached = max(self._started, default=0)
        return sorted(
            (offer for offer in self._offers if skill.name in offer.topic.skills),
            key=lambda offer: (
                not offer.topic.varies,
                offer.name in recent[:1],
                offer.position not in self._started and offer.position > reached,
                -recent.index(offer.name) if offer.name in recent else -len(recent),
                offer.position * (offer.position not in self._started),
                self._random.random(),
            ),
        )

    def _settings(self, offers: list[Offer]) -> Iterator[tuple[Offer, Setting]]:
        for offer in offers[:_EXERCISES_TRIED]:
            if offer.topic.varies or offer is offers[0]:
                for _ in range(_VARIANTS_TRIED if offer.topic.varies else 1):
                    yield offer, set_with(offer, self._random.randrange(1, VARIANTS))

    def _set(self, skill: Skill) -> tuple[Offer, Setting]:
        mistakes, tried = _past_mistakes(skill), []
        for offer, setting in self._settings(self._ranked(skill)):
            tried.append((len(exposed(setting, mistakes)) if mistakes else 0, offer, setting))
            if tried[-1][0] == len(mistakes):
                break
        return max(tried, key=lambda each: each[0])[1:]

    def _neediest(self, now: float) -> Skill:
        names = dict.fromkeys(name for offer in self._offers for name in offer.topic.skills)
        return max((self._skills[name] for name in names), key=lambda s: self._need(s, now))

    def _choose(self) -> Turn:
        now = time.time()
        try:
            offer, setting = self._set(skill := self._neediest(now))
        except TutorError:  # a lesson has been edited meanwhile
            self.overview.refresh()
            self._offers, self._skills = offers_in(self.overview.rows), read_skills(self.overview)
            offer, setting = self._set(skill := self._neediest(now))
        self._chosen = [(skill.name, offer), *self._chosen[:9]]
        blanks, note = to_ask(setting, self._skills, now)
        if not setting.is_fresh:
            note = f"This exercise has no other numbers, so these are the lesson's own. {note}"
        sitting = f"practice/{secrets.token_hex(8)}"
        study = Excerpt(setting, blanks, self.overview.store, sitting, note.strip())
        return Turn(study, skill, _reason(skill, now))
