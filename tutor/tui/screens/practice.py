"""One exercise after another."""

import time
from collections.abc import Callable
from functools import partial

from rich.text import Text

from tutor.display.lines import styled
from tutor.look import MUTED
from tutor.study.practice import Practice
from tutor.tui.screen import Host
from tutor.tui.screens.dialogs import Item, Menu
from tutor.tui.screens.lesson import LessonScreen
from tutor.tui.screens.report import ReportScreen

_TO_PAINT, _TO_START_READING = 0.02, 0.1  # seconds


class PracticeScreen(LessonScreen):
    def __init__(self, host: Host, practice: Practice) -> None:
        super().__init__(host, practice.turn.study)
        self.practice = practice

    def title(self) -> Text:
        return styled(
            self.look, ("Practice › ", MUTED), (self.practice.turn.pick.skill.title, "bold")
        )

    def status(self) -> Text:
        right, asked = self.practice.tally
        says = f"{right} of {asked} right at once" if asked else self.practice.turn.reason
        return Text(says, MUTED)

    def _prepare_in(self, seconds: float) -> None:
        """The next exercise is made ready while the learner reads."""
        study, attempts = self.study, len(self.study.book.journal.attempts)

        def prepare(_: None) -> None:
            if self.study is study and len(study.book.journal.attempts) == attempts:
                self.practice.prepare()

        self.host.in_background(partial(time.sleep, seconds), prepare)

    def act(self, action: Callable[[], object]) -> None:
        super().act(action)
        if self.study.is_done(self.study.page):
            self._prepare_in(_TO_PAINT)

    def finish(self) -> None:
        self.practice.advance()
        self.study, self.entries = self.practice.turn.study, {}
        self.top, self.has_plot, self._frame, self._drawn = None, False, None, None
        self._prepare_in(_TO_START_READING)

    def _enter_label(self) -> str:
        return super()._enter_label().replace("finish", "next exercise")

    def menu(self) -> None:
        host, overview = self.host, self.practice.overview
        items = [
            Item("Contents", host.leave),
            Item("Another exercise", self.finish, "Ctrl+N"),
            Item("Report", lambda: host.show(ReportScreen(host, overview)), "your skills so far"),
            Item("Help", self.help, "keys, what counts as right, formulas"),
            Item("Quit", host.end, "your answers are saved"),
        ]
        host.show(Menu(host, "Menu", items))
