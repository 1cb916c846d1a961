"""The course as learners get it: each lesson as it was last saved without an error."""

import os
from contextlib import suppress
from pathlib import Path

from tutor.authoring.watching import stamps
from tutor.course.activities import Trial
from tutor.course.blanks import Blank
from tutor.course.catalogue import Course, Entry, open_course
from tutor.course.exercise_files import exercise_files
from tutor.course.loader import keep_last_good, load_lesson
from tutor.course.translation_files import translation_of
from tutor.course.variants import families
from tutor.errors import TutorError
from tutor.learning.outline import read_with_exercises
from tutor.learning.trials import share
from tutor.text.languages import ENGLISH, offered_languages
from tutor.text.messages import speaking


def _prepare(entry: Entry, is_lesson: bool) -> None:
    """Do once for the whole class what each learner's process would do, or raise the fault.

    Only a lesson is met with the numbers that it was written with.
    """
    lesson = load_lesson(entry)
    read_with_exercises(entry)
    for block in (block for page in lesson.pages for block in page.blocks):
        if isinstance(block, Trial):
            with suppress(TutorError):
                share(block)
    for blank in lesson.questions if is_lesson else ():
        if isinstance(blank, Blank) and not blank.on_run:
            with suppress(TutorError):
                blank.question(lesson.parameters).worked  # noqa: B018 - its problem keeps it
    for family in families(lesson):
        if family.exercises or entry.assignment.is_graded:
            family.variant(1)  # the first draw finds which flaws most draws have


class LastGood:
    """Keeps the lessons loaded, so that a process that is forked from this one has them too."""

    def __init__(self, path: Path) -> None:
        keep_last_good()
        self.course = open_course(path)
        self._good: dict[Path, Entry] = {}
        self._seen: object = None

    def _sound(self, entry: Entry, *, is_lesson: bool = True) -> Entry:
        try:
            for language in offered_languages():
                if language == ENGLISH or translation_of(entry.path, language):
                    with speaking(language):
                        _prepare(entry, is_lesson)
        except TutorError:
            return self._good.get(entry.path, entry)
        self._good[entry.path] = entry
        return entry

    def catch_up(self, path: Path) -> bool:
        """Read what has been saved since the last time, and say whether anything had."""
        seen = os.path.realpath(path), stamps(path)
        if seen == self._seen:
            return False
        self._seen = seen
        with suppress(Exception):  # learners keep what they had; the server tells the instructor
            course = open_course(path)
            files = [self._sound(each) for each in (*course.entries, course.glossary) if each]
            lessons = tuple(entry for entry in files if not entry.is_glossary)
            glossary = next((entry for entry in files if entry.is_glossary), None)
            self.course = Course(course.path, lessons, glossary)
            for file in exercise_files(course):
                self._sound(file.entry, is_lesson=False)
        return True
