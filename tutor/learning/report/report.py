"""One learner's progress through a course, and the step to take next."""

import time
from typing import Any, NamedTuple

from tutor.course.catalogue import Course
from tutor.learning.overview import Overview, Row, Standing, course_ids
from tutor.learning.quiz.overdue import hand_in_overdue
from tutor.learning.quiz.records import last_full_quiz, share_earned
from tutor.learning.report.history import History
from tutor.learning.report.mastery import Level, Skill
from tutor.learning.syllabus import Progress, Syllabus
from tutor.progress.quizzes import QuizScore as QuizScore
from tutor.progress.quizzes import StoredQuiz, scores
from tutor.progress.store import Store

READY_SCORE = 0.8
RECORD_KEYS = ("learner", "lesson", "questions", "right", "first_try", "unaided")


def lesson_record(learner: str, row: Row) -> dict[str, Any]:
    """A row of `report --json`: one lesson, with its counts or its `error`."""
    done = row.standing or Standing()
    values = (learner, row.entry.id, done.questions, done.right, done.first_try, done.unaided)
    error = {"error": str(row.error)} if row.error else {}
    score = row.score._asdict() if row.score else {}
    return dict(zip(RECORD_KEYS, values, strict=True)) | score | error


def lesson_records(learner: str, overview: Overview) -> list[dict[str, Any]]:
    return [lesson_record(learner, row) for row in overview.read_all().rows]


def quiz_scores(course: Course, store: Store) -> list[QuizScore]:
    """The scores of the quizzes that were handed in, the oldest first."""
    return scores(store, course_ids(course))


class Habit(NamedTuple):
    """A mistake that was made on several questions, and is not yet overcome."""

    mistake: str
    title: str
    times: int
    questions: int  # on its skill, since it was first made


class Report(NamedTuple):
    """All that a learner's report shows. Its skills are those of its syllabus."""

    syllabus: Syllabus
    skills: list[Skill]
    quizzes: list[QuizScore]
    full_quiz: StoredQuiz | None  # the last one across the syllabus
    now: float

    @property
    def lessons(self) -> list[Row]:
        return self.syllabus.overview.rows

    def at_level(self, level: Level) -> list[Skill]:
        return [skill for skill in self.skills if skill.level is level]

    @property
    def due(self) -> list[Skill]:
        return [skill for skill in self.skills if skill.is_due(self.now)]

    @property
    def weakest(self) -> Skill | None:
        return max(self.at_level(Level.WEAK), key=lambda skill: skill.missed, default=None)

    @property
    def habits(self) -> list[tuple[Skill, Habit]]:
        """The commonest first."""
        found = []
        for skill in self.skills:
            for each in (each for each in skill.open_mistakes if each.recurs):
                title = self.syllabus.mistake_title(each.made[-1].outcome.lesson, each.mistake)
                questions = len(skill.answers) - skill.answers.index(each.made[0])
                found.append((skill, Habit(each.mistake, title, each.times, questions)))
        return sorted(found, key=lambda pair: -pair[1].times)

    @property
    def unfinished(self) -> int | None:
        """The first lesson of the syllabus that has questions left."""
        rows = ((k, self.lessons[k]) for k in self.syllabus.lessons)
        left = (
            k for k, row in rows if row.has_work_left and row.standing and row.standing.questions
        )
        return next(left, None)

    @property
    def has_mastered_all(self) -> bool:
        return 0 < len(self.skills) == len(self.at_level(Level.MASTERED))

    @property
    def has_passed_quiz(self) -> bool:
        return self.full_quiz is not None and share_earned(self.full_quiz) >= READY_SCORE

    @property
    def is_ready(self) -> bool:
        return self.has_mastered_all and self.has_passed_quiz and not self.due


def read_report(overview: Overview, progress: Progress | None = None) -> Report:
    syllabus = Syllabus(overview, progress=progress)
    hand_in_overdue(overview)
    return Report(
        syllabus,
        list(History(syllabus).skills.values()),
        quiz_scores(overview.course, overview.store),
        last_full_quiz(syllabus),
        time.time(),
    )


def skill_records(report: Report) -> dict[str, Any]:
    """What `report --skills --json` prints."""
    skills = [
        {
            "skill": skill.name,
            "level": skill.level,
            "title": skill.title,
            "due": skill.is_due(report.now),
            "stories_left": skill.stories_left,
            "structures_left": skill.structures_left,
            "mistakes": [each.mistake for each in skill.open_mistakes],
        }
        for skill in report.skills
    ]
    lessons = [report.lessons[k].entry.id for k in report.syllabus.lessons]
    return {"ready": report.is_ready, "skills": skills, "lessons": lessons}
