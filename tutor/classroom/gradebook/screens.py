"""The gradebook in the app. It is here, above `tui`, so that no learner's app can reach it."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.events import Click
from textual.widgets import Input

from tutor.classroom import roster
from tutor.classroom.gradebook import class_views
from tutor.classroom.gradebook.book import Gradebook
from tutor.classroom.gradebook.listing import Line, Listing, Reading
from tutor.classroom.people import sections
from tutor.course.catalogue import open_course
from tutor.terminal.lines import Lines, fit, grid, styled, width_of, wrap
from tutor.terminal.phrases import phrase_text
from tutor.terminal.render import render
from tutor.terminal.window import POINTER_WIDTH
from tutor.text.charset import unaccented
from tutor.text.look import ACCENT, MUTED, Look
from tutor.tui.background import in_thread
from tutor.tui.screens.base import BACK, QUIT, Bindings, TutorScreen
from tutor.tui.screens.dialogs import Item, Menu
from tutor.tui.screens.reader import TextReader
from tutor.tui.widgets.lines import Drawing, LineView
from tutor.tui.widgets.rows import Rows
from tutor.tui.widgets.search import FoundRows, search_line
from tutor.views.blocks import Group

_NOTE_LINES = 3
_NARROWEST = 6  # cells, of a column of words that is cut short
_ROOM_FOR_NOTE = 16  # cells beside a row, below which none of its note is shown there
_TABS: dict[str, Callable[[Gradebook], Listing]] = {
    "Learners": class_views.learners,
    "Stuck": class_views.stuck,
    "Not started": class_views.not_started,
    "Scores": class_views.assignments,
    "Questions": class_views.hardest,
    "Mistakes": class_views.commonest,
    "Lessons": class_views.lessons,
    "Totals": class_views.totals,
}
_MOVES: Bindings = [
    Binding("enter", "open", "open", priority=True),
    Binding("down", "move(1)"),
    Binding("up", "move(-1)"),
    Binding("pagedown", "turn(1)"),
    Binding("pageup", "turn(-1)"),
]


def _folded(text: str) -> str:
    """Text without its case and accents, so that `nunez` finds Núñez."""
    letters = unicodedata.normalize("NFKC", text).casefold()
    return "".join(letter if letter.isascii() else unaccented(letter) for letter in letters)


def _searched(line: Line) -> str:
    shown = [phrase_text(phrase, Look()).plain for phrase in (*line.cells, line.note)]
    details = (line.learner.login, *line.learner.person) if line.learner else ()
    return _folded(" ".join([*shown, *details]))


def _laid_out(listing: Listing, look: Look, width: int) -> Lines:
    """The header and one row for each line. The widest columns of words give way first."""
    rows = [[styled(look, (heading, MUTED)) for heading in listing.header]]
    rows += [[phrase_text(cell, look) for cell in line.cells] for line in listing.lines]
    widths = [width_of(column) for column in zip(*rows, strict=True)]
    for _cell in range(sum(widths) + 2 * (len(widths) - 1) - width):
        widest = max(range(listing.left), key=widths.__getitem__)
        widths[widest] = max(widths[widest] - 1, min(widths[widest], _NARROWEST))
    for row in rows:
        for k, cell in enumerate(row):
            if cell.cell_len > widths[k]:
                row[k] = fit(cell, widths[k], look)
    header, *laid = grid(rows, listing.left)
    used = width_of([header, *laid])
    if width - used >= _ROOM_FOR_NOTE:
        laid = [
            Text.assemble(fit(row, used + 2, look), phrase_text(line.note, look, MUTED))
            for row, line in zip(laid, listing.lines, strict=True)
        ]
    return [row if row.cell_len <= width else fit(row, width, look) for row in (header, *laid)]


class _Answers(TextReader):
    @property
    def has_glossary(self) -> bool:
        return False


class ListingScreen(TutorScreen[None]):
    """A listing under a search line. Enter follows the chosen row."""

    BINDINGS: ClassVar[Bindings] = [*_MOVES, BACK, QUIT]
    DEFAULT_CSS = """
    ListingScreen FoundRows { height: 1fr; max-height: 100%; }
    ListingScreen #about, ListingScreen #note { padding-left: 1; }
    ListingScreen #header { padding-left: 3; }
    ListingScreen #find { height: 1; margin-bottom: 1; }
    """

    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self.listing = listing
        self._drawn: tuple[Listing, Look, int] | None = None
        self._rows: Lines = []
        self._texts: list[str] = []  # in which a search looks, made at the first search
        self._query: str | None = None
        self._found: list[int] = []

    @property
    def has_glossary(self) -> bool:
        return False

    def compose_body(self) -> ComposeResult:
        yield LineView("about")
        yield Horizontal(Drawing("symbol"), search_line(), id="find")
        yield LineView("header")
        yield FoundRows()
        yield LineView("note")

    def _matching(self, query: str) -> list[int]:
        """The lines that have every word of the query."""
        lines, words = self.listing.lines, _folded(query).replace(",", " ").split()
        if words and not self._texts:
            self._texts = [_searched(line) for line in lines]
        return [k for k in range(len(lines)) if all(word in self._texts[k] for word in words)]

    def _catch_up(self) -> None:
        """Fill the list for the listing and the search. Keys may come before a redraw."""
        look, width, rows = self.look, self.room.width - POINTER_WIDTH - 1, self.query_one(Rows)
        query, drawn = self.query_one(Input).value, self._drawn
        is_new = drawn is None or drawn[0] is not self.listing
        if is_new:
            self._texts = []
        if is_new or (drawn and drawn[1:] != (look, width)):
            self._drawn, self._rows = (
                (self.listing, look, width),
                _laid_out(self.listing, look, width),
            )
        elif query == self._query:
            return
        is_moved, self._query, self._found = (
            is_new or query != self._query,
            query,
            self._matching(query),
        )
        chosen = rows.highlighted
        rows.set_options(self._rows[k + 1] for k in self._found)
        rows.highlighted = (0 if query else self.listing.start) if is_moved else chosen

    @property
    def _chosen(self) -> Line | None:
        self._catch_up()
        position = self.query_one(Rows).highlighted or 0
        return self.listing.lines[self._found[position]] if self._found else None

    def title_and_status(self) -> tuple[str, str]:
        return self.listing.title, ""

    def lines_above(self) -> Lines:
        return []

    def draw(self) -> None:
        look, width, listing, chosen = self.look, self.room.width - 2, self.listing, self._chosen
        title, status = self.title_and_status()
        if self._query:
            status = f"{len(self._found)} of {len(listing.lines)} found  {status}".rstrip()
        self.show_title(styled(look, (title, "bold")), styled(look, (status, MUTED)))
        about = render([Group(listing.about)], look, width)
        self.query_one("#about", LineView).show([*self.lines_above(), *about])
        self.query_one("#symbol", Drawing).show([styled(look, (" Search: ", f"bold {ACCENT}"))])
        nothing = "Nothing here has those words." if listing.lines else listing.empty
        header = self._rows[:1] if chosen else wrap(styled(look, nothing), width - 2)
        self.query_one("#header", LineView).show(header)
        note: Lines = []
        if any(line.note for line in listing.lines):
            note = wrap(phrase_text(chosen.note if chosen else "", look), width)
            note = [Text(), *note, *(Text() for _line in range(_NOTE_LINES))][: _NOTE_LINES + 1]
        self.query_one("#note", LineView).show(note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "open" or self._chosen is not None

    def action_move(self, step: int) -> None:
        self._catch_up()
        rows = self.query_one(Rows)
        rows.highlighted = max((rows.highlighted or 0) + step, 0)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * self.query_one(Rows).size.height)

    def action_open(self) -> None:
        if chosen := self._chosen:
            self.app.push_screen(screen_for(chosen.leads_to()))

    def on_option_list_option_selected(self) -> None:
        with self.refusals():
            self.action_open()

    def action_back(self) -> None:
        """A search is cleared first."""
        if self.query_one(Input).value:
            self.query_one(Input).value = ""
        else:
            super().action_back()


def screen_for(view: Listing | Reading) -> TutorScreen[None]:
    if isinstance(view, Listing):
        return ListingScreen(view)
    return _Answers(view.title, partial(render, view.blocks))


class GradebookScreen(ListingScreen):
    """The class's listings, as tabs. Only the first is read before the screen is shown."""

    BINDINGS: ClassVar[Bindings] = [
        *_MOVES,
        Binding("tab", "next_tab(1)", "next list", priority=True),
        Binding("shift+tab", "next_tab(-1)", priority=True),
        Binding("ctrl+s", "section", "section"),
        Binding("ctrl+r", "read_again", "refresh"),
        Binding("escape", "back", "clear"),
        QUIT,
    ]

    def __init__(self, book: Gradebook) -> None:
        self.book, self.tab = book, next(iter(_TABS))
        self._listings = {self.tab: _TABS[self.tab](book)}
        super().__init__(self._listings[self.tab])

    def on_mount(self) -> None:
        self.call_after_refresh(self._prepare)

    @work(group="prepare", exclusive=True)
    async def _prepare(self) -> None:
        """Make the other listings, with the one that is awaited first."""
        book, listings = self.book, self._listings
        while left := [tab for tab in _TABS if tab not in listings]:
            tab = self.tab if self.tab in left else left[0]
            listings[tab] = await in_thread(partial(_TABS[tab], book))
            if tab == self.tab:
                self._turn_to(tab)
                self.redraw()

    def _turn_to(self, tab: str) -> None:
        waiting = Listing(tab, [""], [], empty="Reading the learners' work…")
        self.tab, self.listing = tab, self._listings.get(tab, waiting)

    def _show(self, book: Gradebook) -> None:
        self.book, self._listings = book, {}
        self._turn_to(self.tab)
        self._prepare()

    def title_and_status(self) -> tuple[str, str]:
        title = f"Gradebook: {class_views.course_label(self.book)}"
        return title, f"Section: {self.book.section}" if self.book.section else ""

    def lines_above(self) -> Lines:
        """The tabs. In a narrow window, the earlier ones make room for the chosen one."""
        labels = []
        for tab in _TABS:
            label = (
                Text(f"[{tab}]", f"bold {ACCENT}") if tab == self.tab else Text(f" {tab} ", MUTED)
            )
            label.apply_meta({"tab": tab})
            labels.append(label)
        end, width = list(_TABS).index(self.tab) + 1, self.room.width - 2
        wanted = min(end + 1, len(labels))  # with the next, so that a cut never falls in this one
        start = next(k for k in range(end) if Text.assemble(*labels[k:wanted]).cell_len <= width)
        return [fit(Text.assemble(*labels[start:]), width, self.look), Text()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "section":
            return bool(self._sections)
        if action == "back":
            return bool(self.query_one(Input).value)
        return super().check_action(action, parameters)

    def action_next_tab(self, step: int) -> None:
        tabs = list(_TABS)
        self._turn_to(tabs[(tabs.index(self.tab) + step) % len(tabs)])

    def on_click(self, event: Click) -> None:
        if tab := event.style.meta.get("tab"):
            self._turn_to(tab)

    @property
    def _sections(self) -> list[str]:
        return sections(learner.person for learner in self.book.everyone)

    def action_section(self) -> None:
        items = [Item("Everyone", ""), *(Item(name, name) for name in self._sections)]
        self.ask(Menu("Section", items), lambda name: self._show(self.book.in_section(name)))

    def action_read_again(self) -> None:
        course = open_course(self.book.course.path)
        self._show(Gradebook.open(course, roster.learners(), self.book.section))
