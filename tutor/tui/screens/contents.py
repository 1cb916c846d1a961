"""The first screen of a course. It paints from titles alone; the counts fill in behind it.

The other screens are imported when they are opened, since most need NumPy.
"""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding

from tutor.course.assignment import Assignment
from tutor.course.catalogue import Entry
from tutor.errors import TutorError
from tutor.learning.assignments.terms import Phase
from tutor.learning.outline import NothingToAsk, Outline, read_outline, read_with_exercises
from tutor.learning.overview import Overview
from tutor.learning.practice.focus import MIXED, Focus
from tutor.terminal.contents import course_title
from tutor.terminal.contents_layout import FIRST_ROW, ContentsLayout, top_margin
from tutor.terminal.lines import styled
from tutor.terminal.window import FooterKey
from tutor.text.actions import Action
from tutor.text.look import MUTED
from tutor.text.messages import N_, _
from tutor.text.phrases import Later
from tutor.tui.background import in_thread
from tutor.tui.screens.base import Bindings, TutorScreen
from tutor.tui.screens.dialogs import CHOOSE
from tutor.tui.screens.menu import ActionScreen
from tutor.tui.widgets.rows import Rows

if TYPE_CHECKING:
    from tutor.learning.syllabus import Syllabus

_BATCH_SECONDS = 0.1
_REDRAW_SECONDS = 0.5  # while lessons are read, from which each paint takes time
_DATES_SECONDS = 5
_HELP = (
    (N_("Up, Down, Enter"), N_("choose a row and open it; or click on it, or type its number")),
    (N_("Esc"), N_("the menu of all that can be done here; in a lesson too")),
    (N_("F2"), N_("look up a word or a symbol")),
    (N_("Ctrl+Y"), N_("switch between Unicode and ASCII")),
    (N_("Ctrl+C"), N_("copy the text that the mouse has selected, or else quit")),
    (N_("Ctrl+Q"), N_("quit")),
)


class Contents(ActionScreen[None]):
    """Continue, the lessons, and the other things to do."""

    BINDINGS: ClassVar[Bindings] = [CHOOSE, Binding("enter", "focused.select")]

    def __init__(self, overview: Overview) -> None:
        super().__init__()
        self.course = overview.course
        self.store = overview.store
        self._laid_out = ContentsLayout(overview)
        self._digits = ""
        self._opened: int | None = None
        self._unread_files: list[Entry] | None = None  # for their exercises
        self._reading = asyncio.Lock()

    @property
    def overview(self) -> Overview:
        return self._laid_out.overview

    def reword(self) -> None:
        self._laid_out, self._unread_files = ContentsLayout(Overview(self.course, self.store)), None
        self.call_after_refresh(self._count)

    def compose_body(self) -> ComposeResult:
        yield Rows(id="body")

    def actions(self) -> list[Action]:
        runs: dict[str, Callable[[], None]] = {
            "practice": self._practise,
            "quiz": self._set_up_quiz,
            "report": self._report,
            "covers": self._choose_coverage,
            "problem": self._own_problem,
            "lab": self._lab,
            "pad": self._pad,
            "help": self._help,
            "quit": self.app.exit,
        }
        return [each._replace(run=runs.get(each.id)) for each in self._laid_out.actions(self.look)]

    def footer_keys(self) -> list[FooterKey]:
        return self._laid_out.footer_keys(self.look)

    def draw(self) -> None:
        look, rows = self.look, self.query_one(Rows)
        self.show_title(course_title(self.store, look), self._laid_out.tally(look))
        lines = self._laid_out.lines(look, self.room.width)
        rows.styles.margin = (top_margin(lines, self.room.height), 0, 0, 0)
        rows.show(lines)

    def on_mount(self) -> None:
        if any(row.terms.assignment != Assignment() for row in self.overview.rows):
            self.set_interval(_DATES_SECONDS, self._follow_dates)

    def _follow_dates(self) -> None:
        """An exam may open, or be extended, while the learner waits here."""
        if self.is_active and not self.overview.unread:
            with self.refusals():
                if self.overview.dates_have_changed():
                    self._count()

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._count)

    @work(group="count")
    async def _count(self) -> None:
        """Bring the counts up to date. Any lesson may have been worked on since, or edited."""
        async with self._reading:
            with self.refusals():
                await self._read_lessons()

    async def _read_lessons(self) -> None:
        overview = self.overview
        if not self.is_active:
            return
        if not overview.unread:
            overview.refresh()
        elif self._opened is not None:
            overview.bookmarks = self.store.bookmarks()
            overview.fill(self._opened, read_outline(self.course.entries[self._opened]))
        drawn = 0.0
        while overview.unread:
            if not self.is_active:
                return
            for k, outline in (await in_thread(partial(self._read_some, overview.unread))).items():
                overview.fill(k, outline)
            if not overview.unread or time.monotonic() > drawn + _REDRAW_SECONDS:
                self.redraw()
                drawn = time.monotonic()
        from tutor.views.readiness import needs_word_problems

        if not needs_word_problems(overview):
            self._write_notes()
        self._load_what_lessons_need()
        if await self._read_exercises():
            self._write_notes()

    def _write_notes(self) -> None:
        from tutor.views.readiness import contents_notes

        self._laid_out.notes = contents_notes(self.overview)
        self.redraw()

    async def _read_exercises(self) -> bool:
        """Once, and a file at a time. False if the learner has gone elsewhere meanwhile."""
        from tutor.course.exercise_files import exercise_files

        if self._unread_files is None:
            word_problems = (file.entry for file in exercise_files(self.course))
            self._unread_files = [*self.course.entries, *word_problems]
        while self._unread_files and self.is_active:
            await in_thread(partial(read_with_exercises, self._unread_files.pop(0)))
        return not self._unread_files

    @work
    async def _load_what_lessons_need(self) -> None:
        """Outlines that were kept from last time have loaded none of it."""
        await in_thread(partial(import_module, "tutor.tui.screens.opening"))

    def _read_some(self, unread: list[int]) -> dict[int, Outline | TutorError]:
        """In short batches, so that the reading stops soon once a lesson is open."""
        outlines, until = {}, time.monotonic() + _BATCH_SECONDS
        for k in unread:
            outlines[k] = read_outline(self.course.entries[k])
            if time.monotonic() > until:
                break
        return outlines

    def on_key(self, event: events.Key) -> None:
        """Digits jump to the lesson with that number."""
        digits, self._digits = self._digits, ""
        if event.key.isdecimal() and event.key.isascii():
            for number in (digits + event.key, event.key):
                if 0 < int(number) <= len(self.overview.rows):
                    self._digits = number
                    self.query_one(Rows).highlighted = self._laid_out.first_lesson + int(number) - 1
                    return

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        row, layout = event.option_index, self._laid_out
        with self.refusals():
            if row < FIRST_ROW:
                self._open(self.overview.next_up[0])
            elif 0 <= row - layout.first_lesson < len(self.overview.rows):
                self._open(row - layout.first_lesson)
            else:
                self.perform(self.actions()[row - layout.first_activity])

    def perform(self, action: Action) -> None:
        try:
            super().perform(action)
        except NothingToAsk as error:
            from tutor.tui.screens.reader import Notice

            self.app.push_screen(Notice(_("No exercises"), error.message))

    def lesson_screen(self, k: int) -> TutorScreen[Any]:
        from tutor.tui.screens.opening import opening_screen

        self._opened = k
        rows = self.overview.rows
        has_next = k + 1 < len(rows) and rows[k + 1].phase is not Phase.UNOPENED
        if not has_next:
            return opening_screen(rows[k], self.store)
        return opening_screen(rows[k], self.store, Later(lambda: self.overview.rows[k + 1].title))

    def _open(self, k: int) -> None:
        self.ask(self.lesson_screen(k), lambda goes_on: self._open(k + 1))
        self.query_one(Rows).highlighted = 0

    def _whole_syllabus(self) -> "Syllabus":
        """Finish the reading now. Keys wait, since they are meant for the screen that follows."""
        from tutor.learning.syllabus import Syllabus

        def show(stage: str, share: float) -> None:
            status = styled(self.look, (f"{stage} {share:4.0%}", MUTED))
            self.paint_title(course_title(self.store, self.look), status)

        is_read = not self.overview.unread and self._unread_files == []
        return Syllabus(self.overview, progress=None if is_read else show)

    def _practise(self, focus: Focus = MIXED) -> None:
        from tutor.learning.practice.practice import Practice
        from tutor.learning.session import Session
        from tutor.tui.screens.session import SessionScreen

        self.app.push_screen(SessionScreen(Session(Practice(self._whole_syllabus(), focus=focus))))

    def _set_up_quiz(self) -> None:
        from tutor.tui.screens.quiz_setup import QuizSetup
        from tutor.tui.screens.session import quiz_screen

        self.ask(
            QuizSetup(self._whole_syllabus()), lambda quiz: self.app.push_screen(quiz_screen(quiz))
        )

    def _report(self) -> None:
        from tutor.tui.screens.report import ReportScreen

        self.ask(ReportScreen(self._whole_syllabus().overview), self._practise)

    def _choose_coverage(self) -> None:
        from tutor.tui.screens.steering import coverage_prompt

        self.app.push_screen(coverage_prompt(self.overview))

    def _own_problem(self) -> None:
        from tutor.learning.own_problem.form import form_of
        from tutor.tui.screens.own_problem import FormScreen

        self.app.push_screen(FormScreen(form_of(self.store)))

    def _lab(self) -> None:
        from tutor.tui.screens.lab import LabScreen

        self.app.push_screen(LabScreen())

    def _pad(self) -> None:
        from tutor.tui.screens.pad import PadScreen

        self.app.push_screen(PadScreen())

    def _help(self) -> None:
        from tutor.terminal.help import help_lines
        from tutor.tui.screens.reader import TextReader

        keys = [(_(term), _(meaning)) for term, meaning in _HELP]
        self.app.push_screen(TextReader(_("Help"), partial(help_lines, _("Keys"), keys)))
