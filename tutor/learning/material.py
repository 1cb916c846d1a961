"""What a session works through: the pages of a lesson, of practice or of a quiz."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import NamedTuple

from tutor.course.activities import Trial
from tutor.course.lesson import Block, Lesson, Page, questions_in
from tutor.course.loader import load_lesson
from tutor.course.variant import Parameters
from tutor.learning.answer_log import AnswerLog
from tutor.learning.modes import Mode
from tutor.learning.questions import Question
from tutor.learning.scopes import scope_of
from tutor.learning.splits import take_credit
from tutor.learning.takeover import take_over
from tutor.progress.store import Store
from tutor.text.messages import _


class OpenPage(NamedTuple):
    """A page, with the log that holds its answers."""

    log: AnswerLog
    page: Page

    @property
    def is_done(self) -> bool:
        return all(self.log.record(question).is_settled for question in self.log.on(self.page))

    def holds_back(self, block: Block) -> bool:
        """Whether what follows this block must wait for the learner."""
        if isinstance(block, Trial):
            return not self.log.trials.latest(block)
        questions = map(self.log.question, questions_in(block))
        return not all(self.log.record(question).is_passed for question in questions)

    @property
    def blocks(self) -> list[Block]:
        """The page as far as its first open question or experiment."""
        shown: list[Block] = []
        trial_of = self.log.trial_of
        for block in self.page.blocks:
            # Someone who jumped ahead must still run the experiment that is asked about.
            needed = dict.fromkeys(trial_of[q] for q in questions_in(block) if q in trial_of)
            for next_ in (*[trial for trial in needed if trial not in shown], block):
                shown.append(next_)
                if self.holds_back(next_):
                    return shown
        return shown

    def questions_in(self, block: Block) -> list[Question]:
        """A block's questions, each after its steps for as long as it needs them."""
        return [
            question
            for whole in map(self.log.question, questions_in(block))
            for question in self.log.with_steps(whole)
            if question is whole or not self.log.record(whole).is_closed
        ]


class Material(ABC):
    """Pages, and what they are called. A session owns the learner's place in them."""

    mode: Mode
    store: Store
    pages: list[OpenPage]

    @abstractmethod
    def title(self, page_number: int, focus: Question | None) -> tuple[str, str]:
        """For a title bar: what this belongs to, and its own name. The first may be empty."""

    @abstractmethod
    def heading(self, page_number: int) -> str:
        """For a page that is printed."""

    @property
    def status(self) -> str:
        """For a title bar, where there are no pages or questions to count."""
        return ""

    @property
    def badge(self) -> str:
        """A few words for a title bar, where this is not an ordinary lesson."""
        return ""

    @property
    def greeting(self) -> str:
        """What plain mode says first."""
        return ""

    @property
    def summary(self) -> str:
        """How the learner has done."""
        return ""

    def start(self) -> tuple[int, Question | None]:
        """The page to open at; and the question, if not the first that is open."""
        return 0, None

    def visit(self, page_number: int) -> None:
        """Remember where the learner is."""
        return

    def reworded(self) -> "Material":
        """The same pages, with the same numbers and answers, in the language now in use."""
        return self

    def advance(self) -> None:
        """Replace the pages with others, in a mode that goes on without end."""
        return

    @property
    def deadline(self) -> float | None:
        """When a timed sitting ends, while it goes on."""
        return None

    def time_up(self) -> None:
        """End a timed sitting with its answers as they are. To do it twice is harmless."""
        return

    def closed_because(self) -> str:
        """Why answers count no longer, if they do not: a hand-in, say, or a deadline."""
        return ""


def loaded_again(lesson: Lesson) -> Lesson:
    """The whole lesson in the language now in use, with these numbers."""
    return replace(load_lesson(lesson.entry), parameters=Parameters(lesson.parameters.values))


class WholeLesson(Material):
    """A lesson, which resumes where the learner stopped. An assignment brings its own `log`."""

    def __init__(
        self, lesson: Lesson, store: Store, mode: Mode, log: AnswerLog | None = None
    ) -> None:
        self.lesson, self.store, self.mode = lesson, store, mode
        if log is None:
            take_over(store, [lesson.entry])
            take_credit(store, lesson.entry, [lesson.entry])
        self.log = log or AnswerLog(lesson, store, is_cleared=not mode.keeps_work)
        self.pages = [OpenPage(self.log, page) for page in lesson.pages]
        self._bookmarked: int | None = None

    def reworded(self) -> Material:
        if not self.mode.keeps_work:  # a preview shows the file that its author named
            return self
        return type(self)(loaded_again(self.lesson), self.store, self.mode)

    def title(self, page_number: int, focus: Question | None) -> tuple[str, str]:
        own = self.lesson.pages[page_number].title
        return (self.lesson.title, own) if own else ("", self.lesson.title)

    def heading(self, page_number: int) -> str:
        return _("{title} (page {page} of {pages})").format(
            title=" › ".join(filter(None, self.title(page_number, None))),
            page=page_number + 1,
            pages=len(self.pages),
        )

    @property
    def summary(self) -> str:
        marked = [question for question in self.log.questions if question.item.is_marked]
        if not (records := [self.log.record(question) for question in marked]):
            return _("That is the end of the lesson.")
        return _(
            "That is the end of the lesson: {right} of {questions} right, {first} at the first try."
        ).format(
            right=sum(record.earned for record in records),
            questions=len(records),
            first=sum(record.first_try for record in records),
        )

    def start(self) -> tuple[int, Question | None]:
        bookmark = self.store.bookmarks().get(scope_of(self.lesson.entry))
        if bookmark and bookmark.outline == self.lesson.outline:
            return bookmark.page, None
        return first_open(self.pages) if self.log.attempts else 0, None

    def visit(self, page_number: int) -> None:
        if self._bookmarked != page_number:
            self._bookmarked = page_number
            self.store.set_bookmark(self.log.scope, page_number, self.lesson.outline)


def first_open(pages: list[OpenPage]) -> int:
    """The first page with a question left, or else the last."""
    return next((k for k, page in enumerate(pages) if not page.is_done), len(pages) - 1)
