"""What to practise next: the skill, then an exercise that asks for it, then its numbers."""

from collections.abc import Collection
from contextlib import suppress
from random import Random
from typing import NamedTuple

from tutor.errors import TutorError
from tutor.marking import mark
from tutor.study.excerpts import VARIANTS, Offer, Setting, offers_in, set_with
from tutor.study.mastery import Level, Skill, read_skills
from tutor.study.overview import Overview, scope_of

# How much a skill needs practice. Those just practised wait their turn, which mixes the topics.
_WEAK, _DUE, _LEARNING, _MET, _AHEAD = 4.0, 3.5, 2.5, 2.0, 1.0
_WAIT = (3.5, 1.75, 0.75)
_REMEMBERED = 10  # exercises
_EXERCISES_TRIED, _VARIANTS_TRIED = 3, 6  # in the search for where a past mistake would show


class Pick(NamedTuple):
    skill: Skill
    offer: Offer
    setting: Setting


def exposed(setting: Setting, mistakes: Collection[str]) -> set[str]:
    """Those of `mistakes` that these numbers would show for what they are."""
    found: set[str] = set()
    for blank in setting.exercise.blanks if mistakes else ():
        question = blank.question(setting.draw)
        with suppress(ArithmeticError, ValueError):  # a slip that cannot be made on this problem
            for mistake in question.worked.mistakes():
                if mistake.id in mistakes and mistake.id not in found:
                    marking = mark(question, question.worked.show(mistake.value))
                    if marking.certain and marking.mistake == mistake.id:
                        found.add(mistake.id)
    return found


def _past_mistakes(skill: Skill) -> set[str]:
    """Those in doubt too: the right numbers will settle them."""
    return {outcome.mistake for outcome in skill.recent if outcome.mistake}


class Chooser:
    def __init__(self, overview: Overview, random: Random) -> None:
        self._overview = overview
        self._random = random
        self._offers = offers_in(overview.rows)
        self.skills = read_skills(overview)
        self._started = {
            k for k, row in enumerate(overview.rows) if scope_of(row.entry) in overview.bookmarks
        }
        self._reached = max(self._started, default=0)
        self._picks: list[Pick] = []  # the latest first

    def note(self, pick: Pick) -> None:
        self._picks = [pick, *self._picks][:_REMEMBERED]

    def reread(self, skills: Collection[str]) -> None:
        self.skills |= read_skills(self._overview, skills)

    def _need(self, skill: Skill, now: float) -> float:
        if skill.level is Level.WEAK or skill.was_missed:
            need = _WEAK - skill.share_right / 4
        elif skill.is_due(now):
            need = _DUE
        elif skill.level is Level.NEW:
            places = [offer.position for offer in self._offers if skill.name in offer.topic.skills]
            need = _MET if self._started.intersection(places) else _AHEAD
            need -= min(places) / len(self._overview.rows) / 2
        else:
            need = _LEARNING if skill.level is Level.LEARNING else self._random.random() / 2
        waits = zip(_WAIT, self._picks, strict=False)
        return need - sum(wait for wait, pick in waits if pick.skill.name == skill.name)

    def _ranked(self, skill: Skill) -> list[Offer]:
        """Fresh numbers first; then lessons that have been reached; then a change of story."""
        recent = [pick.offer.name for pick in self._picks]
        return sorted(
            (offer for offer in self._offers if skill.name in offer.topic.skills),
            key=lambda offer: (
                not offer.topic.varies,
                offer.name in recent[:1],
                offer.position > self._reached,
                -recent.index(offer.name) if offer.name in recent else -len(recent),
                offer.position * (offer.position not in self._started),
                self._random.random(),
            ),
        )

    def _offers_for(self, skill: Skill) -> list[Offer]:
        """Not every exercise allows a mistake, so after the best comes where it was last made."""
        best, *others = self._ranked(skill)
        last = [outcome.exercise for outcome in skill.recent if outcome.mistake][-1:]
        others = [offer for offer in others if last and offer.topic.varies]
        there = [offer for offer in others if (offer.entry.id, offer.topic.key) in last]
        more = [offer for offer in others if offer.position <= self._reached and offer not in there]
        return [best, *there, *more][:_EXERCISES_TRIED]

    def _setting(self, offer: Offer) -> Setting:
        """Numbers that expose as many as they can of the past mistakes on its skills."""
        wanted = {name for s in offer.topic.skills for name in _past_mistakes(self.skills[s])}
        tried = []
        for _ in range(_VARIANTS_TRIED if offer.topic.varies else 1):
            setting = set_with(offer, self._random.randrange(1, VARIANTS))
            tried.append((len(exposed(setting, wanted)), setting))
            if tried[-1][0] == len(wanted):
                break
        return max(tried, key=lambda each: each[0])[1]

    def _pick(self, now: float) -> Pick:
        names = dict.fromkeys(name for offer in self._offers for name in offer.topic.skills)
        skill = max((self.skills[name] for name in names), key=lambda s: self._need(s, now))
        mistakes, picks = _past_mistakes(skill), []
        for offer in self._offers_for(skill):
            picks.append(Pick(skill, offer, self._setting(offer)))
            if exposed(picks[-1].setting, mistakes):
                return picks[-1]
        return picks[0]

    def choose(self, now: float) -> Pick:
        try:
            return self._pick(now)
        except TutorError:  # a lesson has been edited meanwhile
            self._offers = offers_in(self._overview.refresh().rows)
            self.skills = read_skills(self._overview)
            return self._pick(now)
