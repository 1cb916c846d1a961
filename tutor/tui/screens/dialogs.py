"""Dialogs: a menu, a question to confirm, and a value to type. Esc gives None."""

from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.events import Click
from textual.screen import ModalScreen

from tutor.terminal.lines import Lines, fit, grid, paragraph, styled, width_of
from tutor.terminal.window import POINTER_WIDTH
from tutor.text.look import ACCENT, MUTED, Look
from tutor.text.messages import N_, _
from tutor.tui.screens.base import BACK, QUIT, Bindings, TutorScreen
from tutor.tui.widgets.keys import KeyBar
from tutor.tui.widgets.lines import LineView
from tutor.tui.widgets.rows import Rows

T = TypeVar("T")
# Translators: to move the pointer in a list.
CHOOSE = Binding("down", "focused.cursor_down", N_("choose"))
# Translators: to take the row that the pointer is on.
SELECT = Binding("enter", "focused.select", N_("select"))
_LEAST_WIDTH, _TEXT_WIDTH = 36, 74
_AROUND_ROWS = POINTER_WIDTH + 2  # with a gap and a scrollbar
_LEAST_MARGINS = 16  # narrower ones would show scraps of words


class Item(NamedTuple, Generic[T]):
    """A row of a menu, and the result of choosing it."""

    label: str
    value: T
    note: str = ""
    key: str = ""  # that does the same outside the menu


def item_lines(items: Sequence[Item[T]], look: Look) -> Lines:
    """Labels, keys and notes, in columns."""
    has_keys = any(item.key for item in items)
    rows = []
    for item in items:
        keys = [styled(look, (item.key, ACCENT))] if has_keys else []
        rows.append([styled(look, item.label), *keys, styled(look, (item.note, MUTED))])
    return grid(rows, left=3)


class Dialog(TutorScreen[T], ModalScreen[T]):
    """Stands over the screen that opened it."""

    DEFAULT_CSS = "Dialog:ansi { background: transparent; }"


class Menu(Dialog[T]):
    """Gives the value of the chosen item."""

    BINDINGS: ClassVar[Bindings] = [CHOOSE, SELECT, BACK, QUIT]

    def __init__(
        self, heading: str, items: Sequence[Item[T]], text: str = "", chosen: int = 0
    ) -> None:
        super().__init__()
        self.heading = heading
        self.items = items
        self.text = text
        self._chosen = chosen

    def compose(self) -> ComposeResult:
        rows = Rows(*[Text(" ")] * len(self.items))
        rows.highlighted = self._chosen
        yield Vertical(LineView("heading"), rows, LineView("note"), id="box")
        yield KeyBar()

    def draw(self) -> None:
        """Notes stand beside their rows where they fit. Otherwise the chosen row's is below."""
        look, (width, height), listing = self.look, self.room, self.query_one(Rows)
        heading, rows = styled(look, (self.heading, "bold")), item_lines(self.items, look)
        notes = [styled(look, (item.note, MUTED)) for item in self.items]
        if width_of(rows) + _AROUND_ROWS <= width - 2:
            notes = []
        else:
            rows = item_lines([item._replace(note="") for item in self.items], look)
        wanted = max(
            width_of(rows) + _AROUND_ROWS,
            width_of([heading, *notes]) + 2,
            _TEXT_WIDTH if self.text else _LEAST_WIDTH,
        )
        inner = wanted if wanted + _LEAST_MARGINS <= width else width - 2
        above = [fit(heading, inner - 2, look), *paragraph(self.text, look, inner - 2), Text()]
        below = [Text(), fit(notes[listing.highlighted or 0], inner - 2, look)] if notes else []
        self.query_one("#box").styles.width = inner + 2
        self.query_one("#heading", LineView).show(above)
        self.query_one("#note", LineView).show(below)
        listing.styles.max_height = max(height - 1 - len(above) - len(below), 2)
        listing.show([fit(row, inner - POINTER_WIDTH - 1, look) for row in rows])

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        self.dismiss(self.items[event.option_index].value)

    def on_click(self, event: Click) -> None:
        if event.widget is self:  # beside the box
            self.dismiss()


class Confirm(Menu[bool]):
    """The safe answer comes first, so that a stray Enter does no harm."""

    def __init__(self, heading: str, question: str) -> None:
        super().__init__(heading, [Item(_("No, go back"), False), Item(_("Yes"), True)], question)
