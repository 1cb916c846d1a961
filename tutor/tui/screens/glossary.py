"""The glossary: a search line, the terms that fit it, and the meaning of the chosen one."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input

from tutor.course.catalogue import Course
from tutor.course.glossary import Glossary, Term
from tutor.learning.consulting import consult
from tutor.progress.store import Store
from tutor.terminal.lines import Lines, fit, paragraph, styled
from tutor.terminal.render import render
from tutor.terminal.window import POINTER_WIDTH
from tutor.text.look import ACCENT, MUTED
from tutor.text.messages import N_, _, ngettext
from tutor.tui.screens.base import QUIT, Bindings, TutorScreen
from tutor.tui.screens.reader import MAX_TEXT_WIDTH
from tutor.tui.screens.session import SessionScreen
from tutor.tui.widgets.lines import Drawing, LineView
from tutor.tui.widgets.rows import Rows
from tutor.tui.widgets.search import FoundRows, search_line
from tutor.views.glossary import nothing_found, term_view

_FOR_MEANING = 14  # rows


class GlossaryScreen(TutorScreen[None]):
    """A course's glossary. With a `store`, Enter opens the page that teaches a term."""

    BINDINGS: ClassVar[Bindings] = [
        Binding("down", "choose(1)", N_("choose")),
        Binding("up", "choose(-1)"),
        Binding("enter", "read", N_("open its page"), priority=True),
        Binding("pagedown", "scroll_meaning(1)"),
        Binding("pageup", "scroll_meaning(-1)"),
        Binding("escape,f2", "back", N_("back")),
        QUIT,
    ]

    def __init__(self, course: Course | None = None, store: Store | None = None) -> None:
        super().__init__()
        self.glossary, self.store = Glossary(course), store
        self._query = ""
        self._found = self.glossary.find("")

    @property
    def has_glossary(self) -> bool:
        return not self.is_active

    def compose_body(self) -> ComposeResult:
        yield Horizontal(Drawing("symbol"), search_line(), id="search")
        yield FoundRows()
        yield VerticalScroll(LineView("text"), id="reader", can_focus=False)

    def _search(self) -> None:
        """Catch up with the search line. Keys that are typed ahead may come before a redraw."""
        if (query := self.query_one(Input).value) != self._query:
            self._query, self._found = query, self.glossary.find(query)
            self.query_one(Rows).highlighted = 0
            self.draw()

    @property
    def _chosen(self) -> Term | None:
        self._search()
        return self._found[self.query_one(Rows).highlighted or 0] if self._found else None

    def draw(self) -> None:
        look, (width, height), listing = self.look, self.room, self.query_one(Rows)
        self._search()
        count = ngettext("{n} term", "{n} terms", len(self._found)).format(n=len(self._found))
        self.show_title(styled(look, (_("Glossary"), "bold")), styled(look, (count, MUTED)))
        label = styled(look, (" " + _("Word or symbol:") + " ", f"bold {ACCENT}"))
        self.query_one("#symbol", Drawing).show([label])
        listing.styles.height = max(height - _FOR_MEANING - 3, 3)
        titles = (styled(look, term.title) for term in self._found)
        listing.show([fit(title, width - POINTER_WIDTH - 1, look) for title in titles])
        self.query_one("#text", LineView).show(self._meaning(min(width - 4, MAX_TEXT_WIDTH)))

    def _meaning(self, width: int) -> Lines:
        if term := self._chosen:
            rule = Text(self.look.pick("─", "-") * width, MUTED)
            return [rule, *render(term_view(self.glossary, term), self.look, width)]
        return paragraph(nothing_found(self._query), self.look, width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "read":
            return True
        term = self._chosen
        return bool(self.store and term and self.glossary.lesson_of(term))

    def action_choose(self, step: int) -> None:
        self._search()
        listing = self.query_one(Rows)
        listing.highlighted = max((listing.highlighted or 0) + step, 0)
        self.query_one(VerticalScroll).scroll_home(immediate=True)

    def action_scroll_meaning(self, step: int) -> None:
        meaning = self.query_one(VerticalScroll)
        meaning.scroll_relative(y=step * meaning.size.height, immediate=True)

    def action_read(self) -> None:
        if self.store and self._chosen and (page := self.glossary.page_of(self._chosen)):
            self.app.push_screen(SessionScreen(consult(*page, self.store)))
