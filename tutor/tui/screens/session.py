"""A session on screen: a lesson, practice, a quiz or a preview.

What only practice or a quiz needs is imported when it is shown, so that a lesson opens sooner.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, cast

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.scrollbar import ScrollTo
from textual.timer import Timer

from tutor.learning.clock import seconds_left, until_it_changes
from tutor.learning.consulting import consult
from tutor.learning.modes import Ending
from tutor.learning.paper import Paper
from tutor.learning.progression import REVIEW
from tutor.learning.session import Session
from tutor.terminal.page import relabelled, title_bar
from tutor.text.actions import Action
from tutor.text.messages import _, pgettext
from tutor.text.phrases import Words
from tutor.tui.background import in_thread
from tutor.tui.entry import Entry
from tutor.tui.screens.base import Bindings
from tutor.tui.screens.dialogs import Item, Menu
from tutor.tui.screens.menu import ActionScreen
from tutor.tui.widgets.page import PageView

if TYPE_CHECKING:
    from tutor.learning.practice.focus import Focus
    from tutor.learning.practice.practice import Practice
    from tutor.learning.quiz.quiz import Quiz
    from tutor.learning.quiz.review import Reading
    from tutor.tui.screens.quiz import Review
    from tutor.tui.screens.reader import Notice

_TO_PAINT = 0.02  # seconds
_LAST_TICK = 1.5  # seconds before a deadline, at which the answer line is kept
_PAUSE = 1.5  # seconds without a key, after which it is kept too


class SessionScreen(ActionScreen[bool]):
    """Its result is True if the learner goes on to the lesson titled `next_lesson`."""

    BINDINGS: ClassVar[Bindings] = [
        Binding("up", "scroll_text(-1)"),
        Binding("down", "scroll_text(1)"),
    ]

    def __init__(self, session: Session, next_lesson: Words = "") -> None:
        super().__init__()
        self.page = PageView(session)
        self.next_lesson = next_lesson
        self._actions: list[Action] | None = None
        self._drawn_for: object = None
        self._pause: Timer | None = None

    @property
    def session(self) -> Session:
        return self.page.session

    @property
    def _practice(self) -> "Practice | None":
        is_practice = self.session.mode.ending is Ending.ANOTHER_EXERCISE
        return cast("Practice", self.session.material) if is_practice else None

    @property
    def _paper(self) -> Paper | None:
        material = self.session.material
        return material if isinstance(material, Paper) else None

    @property
    def has_glossary(self) -> bool:
        return self.session.mode.marks_at_once

    def compose_body(self) -> ComposeResult:
        yield self.page
        yield self.page.side
        yield self.page.scrollbar

    def forget_layout(self) -> None:
        """The session has changed, by more than typing."""
        self._actions = self._drawn_for = None
        self.page.forget_layout()

    def reword(self) -> None:
        """What is half typed stays. An answer that was given comes back in the new words."""
        page, session = self.page, self.session
        if page.typed == session.typed:
            page.entries.pop(session.focus, None)
        become = session.follow_language() or {}
        page.entries = {
            new: page.entries[old] for old, new in become.items() if old in page.entries
        }
        page.top = None
        self.forget_layout()

    def draw(self) -> None:
        if self._drawn_for != (self.room, self.look):
            self.forget_layout()
            self._drawn_for, self.page.room = (self.room, self.look), self.room
            self._draw_title()
        self.page.draw()

    def _draw_title(self) -> None:
        self.show_title(*title_bar(self.session, self.look))

    def on_mount(self) -> None:
        self._wind_clock()

    def _wind_clock(self) -> None:
        """Tick when the clock's text next changes."""
        if (left := seconds_left(self.session.material)) is not None:
            self.set_timer(min(until_it_changes(left), left) + _TO_PAINT, self._tick)

    def _tick(self) -> None:
        with self.refusals():
            left = seconds_left(self.session.material)
            if left == 0:
                self.session.material.time_up()
                self.pop_until_active()
                self.app.call_later(self.show, REVIEW)
                return
            if left is not None and left <= _LAST_TICK:
                self._keep_draft()
            self._draw_title()
            self._wind_clock()

    @property
    def _enter_reads_on(self) -> bool:
        return not self.page.typed.strip() and self.page.frame.more_below

    def actions(self) -> list[Action]:
        """The session's, with the labels that depend on what is in view."""
        if self._actions is None:
            self._actions = self.session.actions()
        reads_on = not self.session.is_open and self._enter_reads_on
        return relabelled(self._actions, reads_on=reads_on, has_plot=self.page.has_plot)

    def perform(self, action: Action) -> None:
        if action.id == "enter" and self._enter_reads_on:
            self.page.page_text(1)
            return
        self._stop_pause()  # the action keeps the line, and its refusal must stay in view
        focus, typed = self.session.focus, self.page.typed
        sequel = self._change(partial(self.session.perform, action.id, typed))
        if self.session.refusal:
            self.page.entries[focus] = Entry(typed)  # to be mended, or typed over
        elif action.id == "enter" and typed.strip():
            self.page.entries.pop(focus, None)
        elif action.id == "restart":
            self.page.entries.clear()
        if sequel:
            self.show(sequel)

    def _change(self, change: Callable[[], str | None]) -> str | None:
        """After a change, the text scrolls to where it is needed, and new text hides the plot."""
        session, page = self.session, self.page
        lesson, before = session.lesson, (session.page, len(session.blocks))
        focus, typed = session.focus, page.typed
        try:
            sequel = change()
        finally:
            self.forget_layout()
        if session.lesson is not lesson:
            page.entries.clear()
        elif session.focus != focus and focus in page.entries:
            page.entries[focus] = Entry(typed)  # on coming back, typing replaces it
        if not sequel:
            page.top = None
        is_same_text = session.lesson is lesson and before == (session.page, len(session.blocks))
        page.has_plot = page.has_plot and is_same_text
        if session.lesson is not lesson or session.is_done(session.page):
            self._prepare_next_exercise()
        return sequel

    def show(self, sequel: str) -> None:
        """Do what an action has left to the front end."""
        match sequel:
            case "plot":
                self.page.has_plot = not self.page.has_plot
            case "activity":
                self._open_activity()
            case "pages":
                self._choose_page()
            case "end":
                self._offer_ways_on()
            case "help":
                self._open_help()
            case "report" if self._practice:
                self._open_report(self._practice)
            case "focus" if self._practice:
                self._choose_focus(self._practice)
            case "answers" if self._paper:
                self._take_last_look(self._paper)
            case "review" if self._paper:
                self.app.switch_screen(_after_hand_in(self._paper))
            case "contents":
                self.action_back()

    def _open_help(self) -> None:
        from tutor.terminal.help import session_help
        from tutor.tui.screens.reader import TextReader

        self.app.push_screen(TextReader(_("Help"), partial(session_help, self.session)))

    def _open_report(self, practice: "Practice") -> None:
        from tutor.tui.screens.report import ReportScreen

        self.ask(ReportScreen(practice.overview), partial(self._keep_to, practice))

    def _choose_focus(self, practice: "Practice") -> None:
        from tutor.tui.screens.steering import focus_menu

        self.ask(focus_menu(practice.skills), partial(self._keep_to, practice))

    def _keep_to(self, practice: "Practice", focus: "Focus") -> None:
        if practice.keep_to(focus):
            self._change(self.session.finish)

    def _open_activity(self) -> None:
        from tutor.tui.screens.activities import activity_screen

        if activity := self.session.activity:
            self.app.push_screen(activity_screen(activity, self.session.lesson.parameters))

    def _choose_page(self) -> None:
        session, items = self.session, []
        for k, page in enumerate(session.lesson.pages):
            note = pgettext("a page", "done") if page.questions and session.is_done(page) else ""
            note = _("you are here") if k == session.page_number else note
            items.append(Item(f"{k + 1}  {page.title or session.lesson.title}", k, note))
        menu = Menu(session.lesson.title, items, chosen=session.page_number)
        self.ask(menu, lambda k: self._change(partial(session.go_to_page, k)))

    def _offer_ways_on(self) -> None:
        items = []
        if self.next_lesson:
            items.append(Item(_("Next lesson"), "dismiss(True)", str(self.next_lesson)))
        available = {action.id: action for action in self.actions() if action.available}
        for name in ("contents", "resume", "restart"):
            if name in available:
                items.append(Item(available[name].label, f"perform({name!r})"))
        self.ask(Menu(self.session.lesson.title, items, self.session.summary), self.run_action)

    def _take_last_look(self, paper: Paper) -> None:
        from tutor.tui.screens.quiz import HAND_IN, LastLook

        def go_on(chosen: int) -> None:
            if chosen == HAND_IN:
                paper.hand_in()
                self.show("review")
            else:
                self._change(partial(self.session.go_to_question, chosen))

        self.ask(LastLook(paper, self.look), go_on)

    def action_scroll_text(self, rows: int) -> None:
        self.page.scroll_text(rows)

    def on_mouse_scroll_down(self) -> None:
        self.page.scroll_text(1)

    def on_mouse_scroll_up(self) -> None:
        self.page.scroll_text(-1)

    def on_scroll_up(self) -> None:
        self.page.page_text(-1)

    def on_scroll_down(self) -> None:
        self.page.page_text(1)

    def on_scroll_to(self, message: ScrollTo) -> None:
        self.page.scroll_text_to(round(message.y or 0))

    def on_page_view_clicked(self, message: PageView.Clicked) -> None:
        """On an offer, an option or a blank."""
        meta, session, typed = message.meta, self.session, self.page.typed
        with self.refusals():
            if "action" in meta:
                self.action_perform(meta["action"])
            elif "option" in meta:
                self._pick(meta["question"], meta["option"])
            elif "question" in meta:
                self._change(partial(session.focus_on, meta["question"], typed))

    def _pick(self, question: str, option: int) -> None:
        def pick() -> None:
            focus = self.session.focus
            text = self.session.pick(question, option, self.page.typed)
            if focus and focus.key == question:
                self.page.entries.pop(focus, None)
            if text and self.page.entry:
                self.page.entry.set(text)

        self._change(pick)

    def on_screen_resume(self) -> None:
        self.forget_layout()
        self._load_diagnosis()
        self._prepare_next_exercise()

    def _keep_draft(self) -> None:
        """A quiz keeps what is on the answer line, however the learner leaves."""
        if self.page.typed != self.session.typed:
            self.session.keep(self.page.typed)
            self.forget_layout()

    def on_page_view_edited(self) -> None:
        """A draft is kept at a pause in the typing, since a lost link gives no notice."""
        self._stop_pause()
        if self._paper:
            self._pause = self.set_timer(_PAUSE, self._keep_at_pause)

    def _stop_pause(self) -> None:
        if self._pause:
            self._pause.stop()
        self._pause = None

    def _keep_at_pause(self) -> None:
        self._pause = None
        with self.refusals():
            if self.page.typed != self.session.typed:
                self._keep_draft()
                self.session.refusal = ""  # it may only be half typed
                self.redraw()

    def action_menu(self) -> None:
        self._keep_draft()
        super().action_menu()

    def on_unmount(self) -> None:
        self._keep_draft()

    def _prepare_next_exercise(self) -> None:
        if practice := self._practice:
            self._prepare(practice)

    @work(exclusive=True, group="prepare")
    async def _prepare(self, practice: "Practice") -> None:
        """While the learner reads."""
        await asyncio.sleep(_TO_PAINT)
        with self.refusals():
            practice.prepare()

    @work
    async def _load_diagnosis(self) -> None:
        """Once the page is painted, so that neither it nor the first wrong answer waits."""
        await asyncio.sleep(_TO_PAINT)
        await in_thread(partial(import_module, "tutor.marking.unmatched"))


def review_screen(quiz: "Quiz") -> "Review":
    """The review of a quiz, from which the pages to read again open."""
    from tutor.tui.screens.quiz import Review

    def page_screen(reading: "Reading") -> SessionScreen:
        return SessionScreen(consult(reading.lesson, reading.page, quiz.store))

    return Review(quiz, page_screen)


def _after_hand_in(paper: Paper) -> "Review | Notice":
    """A quiz has a review. An exam says only why it is over."""
    from tutor.learning.quiz.quiz import Quiz
    from tutor.tui.screens.reader import Notice

    if isinstance(paper, Quiz):
        return review_screen(paper)
    return Notice(paper.title(0, None)[0], paper.closed_because())


def quiz_screen(quiz: "Quiz") -> "SessionScreen | Review":
    return review_screen(quiz) if quiz.is_handed_in else SessionScreen(Session(quiz))
