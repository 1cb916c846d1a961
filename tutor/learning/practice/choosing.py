"""What to practise next: the skill, then an exercise that asks for it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import NamedTuple

from tutor.learning.exercise_outline import Aid
from tutor.learning.exercises import Posed, is_spent
from tutor.learning.practice.drawing import draw
from tutor.learning.practice.fading import Stage, stage_of
from tutor.learning.practice.focus import Focus
from tutor.learning.report.history import History
from tutor.learning.report.mastery import Level, OpenMistake, Skill
from tutor.learning.scopes import scope_of
from tutor.learning.syllabus import Candidate, Syllabus

SITTING = "practice/"  # how the name of each exercise's sitting starts

# How much a skill needs practice. Those just practised wait their turn, which mixes the topics.
_WEAK, _DUE, _LEARNING, _MET, _AHEAD = 4.0, 3.5, 2.5, 2.0, 1.0
_WAIT = (3.5, 1.75, 0.75)
_PASSED_OVER = 0.5  # for each time that a skill was set since it was last tried
_IN_A_ROW = 4  # exercises that follow up a mistake
_REMEMBERED, _REPEATS = 20, 2  # so many stories may come again, among so many exercises
_TRIED = 3  # exercises, in the search for one that can still earn

# By skill, the mistakes that would explain a wrong answer in the last exercise.
Slips = Mapping[str, set[str]]


class Selection(NamedTuple):
    """An exercise to practise, and the skill that it is for."""

    skill: Skill
    candidate: Candidate
    posed: Posed
    suspects: frozenset[str]  # the learner's own mistakes that it was chosen to show
    untested: frozenset[str]  # and those that are left for the next one


class Chooser:
    """Selects exercises by the learner's skills, and by what it has selected lately."""

    def __init__(self, syllabus: Syllabus, random: Random, focus: Focus) -> None:
        self._random, self.focus = random, focus
        self._selections: list[Selection] = []  # the latest first
        self._times_set: Counter[tuple[str, int]] = Counter()
        self.use(syllabus)
        answers = [answer for skill in self.skills.values() for answer in skill.answers[-20:]]
        answers.sort(key=lambda answer: -answer.outcome.turn)
        # A quiz in between must not push practice's own stories out of mind.
        practised = (a for a in answers if a.outcome.sitting.startswith(SITTING))
        met = {a.outcome.sitting: a.candidate.name for a in practised if a.candidate}
        self._recent = list(met.values())[: _REMEMBERED - 1]  # the latest first

    def use(self, syllabus: Syllabus) -> None:
        syllabus.require_exercises()
        self.syllabus, self.history = syllabus, History(syllabus)
        overview = syllabus.overview
        self._started = {
            k for k, row in enumerate(overview.rows) if scope_of(row.entry) in overview.bookmarks
        }
        self._reached = max(self._started, default=0)

    @property
    def skills(self) -> dict[str, Skill]:
        return self.history.skills

    def note(self, selection: Selection) -> None:
        self._selections = [selection, *self._selections][:_IN_A_ROW]
        self._recent = [selection.candidate.name, *self._recent][: _REMEMBERED - 1]
        self._times_set[_state(selection.skill)] += 1

    def _need(self, skill: Skill, now: float) -> float:
        if skill.level is Level.WEAK or skill.was_missed:
            need = _WEAK - skill.share_right / 4
        elif skill.is_due(now):
            need = _DUE
        elif skill.level is Level.NEW:
            places = [candidate.position for candidate in skill.demands.candidates]
            need = _MET if self._started.intersection(places) else _AHEAD
            need -= min(places) / len(self.syllabus.overview.rows) / 2
        else:
            need = _LEARNING if skill.level is Level.LEARNING else self._random.random() / 2
        need -= _PASSED_OVER * self._times_set[_state(skill)]
        waits = zip(_WAIT, self._selections, strict=False)
        return need - sum(wait for wait, selection in waits if selection.skill.name == skill.name)

    def _suspects(self, slips: Slips) -> dict[str, set[str]]:
        """The mistakes to look into now, less known habits and a skill that has had its turns."""
        left = {s.skill.name: set(s.untested) for s in self._selections[:1] if s.untested}
        latest = [selection.skill.name for selection in self._selections]
        return {
            name: suspects
            for name, suspects in {**left, **slips}.items()
            if name in self.skills
            and latest.count(name) < _IN_A_ROW
            and suspects.isdisjoint(m.mistake for m in self.skills[name].open_mistakes if m.recurs)
        }

    def _in_focus(self) -> list[Skill]:
        """Once no mistake is left, practice on mistakes goes on as a mix."""
        skills = list(self.skills.values())
        if self.focus.skill in self.skills:
            skills = [self.skills[self.focus.skill]]
        if self.focus.mistakes:
            return [skill for skill in skills if skill.open_mistakes] or skills
        return skills

    def _resting(self) -> Collection[tuple[str, str]]:
        """The stories that must not come now, where there are enough to go round."""
        repeats = len(self._recent) - len(set(self._recent))
        has_enough = len(self.syllabus.candidates) > _REMEMBERED
        return self._recent if has_enough and repeats >= _REPEATS else ()

    def _ranked(self, skill: Skill, suspects: set[str]) -> list[Candidate]:
        """A skill's exercises, the best first."""
        recent, demands, lead = self._recent, skill.demands, _lead(skill)
        reached = max(self._reached, demands.candidates[0].position)
        lots = {each.entry.id: self._random.random() for each in demands.candidates}
        to_repeat = skill.story_to_repeat(lead) if lead else None
        is_first = stage_of(skill) is Stage.LESSON

        def rank(each: Candidate) -> tuple[object, ...]:
            structures = skill.structures_to_pass(each)
            can_show = each is to_repeat or suspects & each.structures(skill.name)
            # Between two options, every wrong decision is the same answer.
            is_wide = any(blank.options > 2 for blank in each.blanks_on(skill.name))
            is_suited = each.is_in_lesson if is_first else each.outline.aid <= demands.aid
            return (
                not can_show,
                len(suspects) > 1 and not is_wide,
                not (is_first or structures or skill.is_story_to_pass(each)),
                not each.outline.varies and each.name in skill.stories_missed,
                not each.outline.varies and each.is_in_lesson,
                each.name in recent[:1],
                each.name in recent,
                not is_suited,
                max(each.position, reached),
                0 if is_first else -len(structures),
                -recent.index(each.name) if each.name in recent else 0,
                each.name in skill.stories_passed,
                not is_first and each.skills[-1] != skill.name,
                lots[each.entry.id],  # within a file, its own order stands
            )

        return sorted(demands.candidates, key=rank)

    def _options(self, skill: Skill, suspects: set[str], rests: bool) -> Iterator[Selection]:
        """The skill's best exercises, each with numbers."""
        resting = self._resting() if rests else ()
        suspects = suspects or _led_to(skill)
        for candidate in self._ranked(skill, suspects):
            if candidate.name not in resting:
                yield self._selection(skill, candidate, suspects)

    def _selection(self, skill: Skill, candidate: Candidate, suspects: set[str]) -> Selection:
        """With no `suspects`, the numbers suit a mistake on any other skill that is asked."""
        store, asked = self.syllabus.store, (self.skills[name] for name in candidate.skills)
        other = next(filter(_lead, asked), None)
        if other and not suspects and candidate.outline.aid is not Aid.NONE:
            posed, _shown = draw(candidate, other, _led_to(other), store, self._random)
            return Selection(skill, candidate, posed, frozenset(), frozenset())
        posed, shown = draw(candidate, skill, suspects, store, self._random)
        untested = suspects - shown if shown else set()
        return Selection(skill, candidate, posed, frozenset(shown), frozenset(untested))

    def choose(self, now: float, slips: Slips) -> Selection:
        urgent = self._suspects(slips)
        skills = sorted(
            self._in_focus(), key=lambda skill: (skill.name not in urgent, -self._need(skill, now))
        )
        spent = []
        for rests in (True, False):
            for skill in skills:
                options = self._options(skill, urgent.get(skill.name, set()), rests)
                for _count, selection in zip(range(_TRIED), options, strict=False):
                    if not is_spent(selection.posed, self.syllabus.store):
                        return selection
                    spent.append(selection)
            if spent:
                break
        return spent[0]


def _state(skill: Skill) -> tuple[str, int]:
    """What changes when a skill is tried."""
    return skill.name, skill.answers[-1].outcome.turn if skill.answers else 0


def _lead(skill: Skill) -> OpenMistake | None:
    """The mistake to look into: the latest sure one, or else the latest in doubt."""
    return max(reversed(skill.open_mistakes), key=lambda each: each.times > 0, default=None)


def _led_to(skill: Skill) -> set[str]:
    return {lead.mistake} if (lead := _lead(skill)) else set()
