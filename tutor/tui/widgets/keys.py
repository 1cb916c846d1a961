"""The footer."""

from collections.abc import Sequence

from textual import events

from tutor.terminal.window import FooterKey, footer_line
from tutor.tui.widgets.lines import Drawing, look_of


class KeyBar(Drawing):
    """The keys that are of most use just now. A click on one presses it.

    Unlike Textual's, it is painted with its screen and not after, and it fits a narrow window.
    """

    _offered: object = None

    def offer(self, keys: Sequence[FooterKey], width: int) -> None:
        """Show those that fit."""
        if self._offered != (offered := (keys, width, look_of(self))):
            self._offered = offered
            self.show([footer_line(*offered)])

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
