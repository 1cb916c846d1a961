"""The app: its look, the keys that work everywhere, and what happens to errors."""

import gc
import os
import string
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from textual import events, work
from textual.actions import ActionParseResult
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.driver import Driver
from textual.screen import Screen
from textual.worker import WorkerFailed

from tutor.errors import TutorError
from tutor.progress.language import switch_language
from tutor.text.look import ACCENT, MUTED, Look, printable
from tutor.text.messages import _, next_language
from tutor.tui.entry import MAX_LENGTH
from tutor.tui.input_queue import Checkpoint, InputQueue
from tutor.tui.screens.base import Refused, TutorScreen
from tutor.tui.widgets.lines import ASCII_CLASS

# Textual's own actions take screenshots, open links and suspend the process. On a class server,
# that process is not the learner's.
_ACTIONS = frozenset({"quit", "copy_or_quit", "toggle_ascii", "glossary", "language"})
# An input method's characters work as the keys that they were typed on. In a text they stay wide.
_FULL_WIDTH_KEYS = {"？": "question_mark", "\u3000": "space"} | {
    chr(ord(key) - ord("0") + ord("０")): key for key in string.digits + string.ascii_letters
}


def _driver(is_painted: bool) -> type[Driver] | None:
    if os.name != "posix":
        return None
    from tutor.tui.driver import SturdyDriver, TakeoverDriver

    return TakeoverDriver if is_painted else SturdyDriver


class TutorApp(App[None], inherit_bindings=False):
    """Shows the last of `screens`, with the others under it to go back to."""

    CSS_PATH = "tutor.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [  # noqa: RUF012
        Binding("ctrl+q", "quit", priority=True),
        Binding("ctrl+c", "copy_or_quit", priority=True),
        Binding("ctrl+y", "toggle_ascii", priority=True),
        Binding("f2", "glossary", priority=True),
    ]

    def __init__(
        self, screens: Sequence[TutorScreen[Any]], look: Look, *, is_painted: bool = False
    ) -> None:
        super().__init__(driver_class=_driver(is_painted), ansi_color=True)
        self.animation_level = "none"
        self._disable_tooltips = self._disable_notifications = True  # two widgets on each screen
        self.set_class(look.ascii, ASCII_CLASS, update=False)
        self.inputs = InputQueue(self)
        self.failure: BaseException | None = None
        self._first_screens = screens

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"tutor-accent": ACCENT, "tutor-muted": MUTED}

    def get_default_screen(self) -> TutorScreen[Any]:
        return self._first_screens[0]

    def on_mount(self) -> None:
        for screen in self._first_screens[1:]:
            self.push_screen(screen)
        self._feed_input()
        self.call_after_refresh(_resume_collecting)

    @work
    async def _feed_input(self) -> None:
        await self.inputs.feed(self._handle_input, self._redraw)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur):  # it would take the focus from the keys to come
            return
        is_input = isinstance(event, events.InputEvent | events.Paste | Checkpoint)
        if is_input and not event.is_forwarded:
            self.inputs.put(event)
        else:
            await super().on_event(event)

    async def _handle_input(self, event: events.Event) -> None:
        match event:
            case events.Paste():
                event.text = printable(" ".join(event.text[: 2 * MAX_LENGTH].splitlines()))
                event.text = event.text[:MAX_LENGTH]
            case events.Key(key="ctrl+j"):
                event = events.Key("enter", None)
            case events.Key(character=str(typed)) if typed in _FULL_WIDTH_KEYS:
                event = events.Key(_FULL_WIDTH_KEYS[typed], typed)
        if isinstance(event, events.Key) and event.key != "ctrl+c" and self.screen.selections:
            self.clear_selection()
        await super().on_event(event)

    @property
    def _background_screens(self) -> list[Screen[Any]]:
        """Only a dialog lets another screen show. Textual would keep painting a covered one."""
        is_dialog = len(self.screen_stack) > 1 and self.screen.is_modal
        return super()._background_screens if is_dialog else []

    async def _replace_screen(self, screen: Screen[Any]) -> Screen[Any]:
        """Paint once when a screen has closed, and not also while it is taken down."""
        pause = ExitStack()
        pause.enter_context(self.batch_update())
        try:
            return await super()._replace_screen(screen)
        finally:  # after the refresh that the removal has queued
            self.call_next(pause.close)
            self.call_next(self.refresh)

    def _redraw(self) -> None:
        if self.screen_stack and isinstance(self.screen, TutorScreen):
            self.screen.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "glossary":
            return all(s.has_glossary for s in self.screen_stack if isinstance(s, TutorScreen))
        return action in _ACTIONS

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except TutorError as error:
            self.post_message(Refused(error))
            return True

    def action_copy_or_quit(self) -> None:
        if text := self.screen.get_selected_text():
            self.copy_to_clipboard(text)
            self.clear_selection()
        else:
            self.exit()

    def action_toggle_ascii(self) -> None:
        self.toggle_class(ASCII_CLASS)
        for screen in self.screen_stack[-2:-1]:  # it shows around a dialog
            if isinstance(screen, TutorScreen) and self.screen.is_modal:
                screen.redraw()

    def action_language(self) -> None:
        switch_language(next_language())
        for screen in self.screen_stack:
            if isinstance(screen, TutorScreen):
                screen.reword()
        self._redraw()

    def action_glossary(self) -> None:
        from tutor.tui.screens.contents import Contents
        from tutor.tui.screens.glossary import GlossaryScreen

        if isinstance(contents := self._first_screens[0], Contents):
            self.push_screen(GlossaryScreen(contents.course, contents.store))
        else:
            self.push_screen(GlossaryScreen())

    def on_refused(self, message: Refused) -> None:
        from tutor.tui.screens.reader import Notice

        self.push_screen(Notice(_("That did not work"), str(message.error)))

    def _handle_exception(self, error: Exception) -> None:
        """Keep a fault for `run_app`. Textual's report would print local variables."""
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        self.exit()


def _resume_collecting() -> None:
    """The garbage collector may have been off, for a quick start."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()


def run_app(screens: Sequence[TutorScreen[Any]], look: Look, *, is_painted: bool = False) -> None:
    """Run until the learner quits. A fault is raised once the terminal is restored.

    `is_painted` says that `first_paint` holds the terminal.
    """
    app = TutorApp(screens, look, is_painted=is_painted)
    app.run()
    if app.failure:
        raise app.failure
