"""What every screen shares: a title, a footer made of its bindings, and a least size."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import iscoroutine
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.actions import parse
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.scrollbar import ScrollBarRender

from tutor.errors import TutorError
from tutor.terminal.lines import paragraph
from tutor.terminal.window import LEAST_WINDOW, FooterKey, title_line
from tutor.text.look import Look
from tutor.text.messages import N_, _
from tutor.tui.widgets.keys import KeyBar
from tutor.tui.widgets.lines import Drawing, look_of

T = TypeVar("T")
R = TypeVar("R")
Bindings = list[BindingType]

MIN_SIZE = Size(*LEAST_WINDOW)
BACK = Binding("escape", "back", N_("back"))
QUIT = Binding("ctrl+q", "app.quit", N_("quit"))

ScrollBarRender.VERTICAL_BARS = [" "]  # whole cells, which need neither Unicode nor colour


class Refused(Message):
    """What the learner asked for could not be done."""

    def __init__(self, error: TutorError) -> None:
        super().__init__()
        self.error = error


class TutorScreen(Screen[T], inherit_bindings=False):
    """A screen that draws its state in `draw`. The app calls that after any input.

    A binding's description is its label in the footer: mark it with `N_`.
    """

    BINDINGS: ClassVar[Bindings] = []
    _window_drawn: Size | None = None

    @property
    def look(self) -> Look:
        return look_of(self)

    @property
    def room(self) -> Size:
        """The size of the body, between the title and the footer."""
        width, height = self.app.size
        return Size(max(width, MIN_SIZE.width), max(height, MIN_SIZE.height) - 2)

    @property
    def has_glossary(self) -> bool:
        """Whether the glossary may be opened while this screen is up, or under another."""
        return True

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield from self.compose_body()
        yield KeyBar()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self) -> None:
        """Bring the title and the body's widgets up to date."""
        raise NotImplementedError

    def reword(self) -> None:
        """Let go of any text that was made in the language before. `draw` follows."""

    def show_title(self, title: Text, status: Text | str = "") -> None:
        line = title_line(title, status, self.room.width, self.look)
        self.query_one("#title", Drawing).show([line])

    def footer_keys(self) -> list[FooterKey]:
        """The keys that work now, with the most useful first."""
        return [
            FooterKey(binding.key.split(",")[0], _(binding.description))
            for binding in self.BINDINGS
            if isinstance(binding, Binding)
            and binding.description
            and self.check_action(*parse(binding.action)[1:])
        ]

    def redraw(self) -> None:
        """Draw the screen and its footer."""
        if not self.is_attached:
            return
        self._window_drawn = self.app.size
        self._ask_for_room()
        try:
            self.draw()
            keys = self.footer_keys()
        except TutorError as error:
            # A screen that cannot be drawn is left, or its notice would come back for ever.
            if self is self.app.screen_stack[0]:
                raise
            if self.is_active:
                self.dismiss()
                self.app.post_message(Refused(error))
            return
        if self.selections:
            keys.insert(0, FooterKey("ctrl+c", _("copy")))
        self.query_one(KeyBar).offer(keys, self.room.width)

    def paint_title(self, title: Text, status: Text | str) -> None:
        """Show the title bar at once, from work that holds up Textual's own painting."""
        self.show_title(title, status)
        self._compositor.update_widgets({self.query_one("#title")})
        super()._compositor_refresh()

    def _ask_for_room(self) -> None:
        """Cover the screen while the window is too small."""
        (width, height), cover = self.app.size, self.query_one_optional("#too-small", Drawing)
        is_small = width < MIN_SIZE.width or height < MIN_SIZE.height
        if is_small and cover is None:
            self.mount(cover := Drawing("too-small"))
        if cover is not None:
            cover.display = is_small
            note = _("Please make the window at least {width} by {height}. Nothing is lost.")
            note = note.format(width=MIN_SIZE.width, height=MIN_SIZE.height)
            cover.show(paragraph(note, self.look, width))

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.refresh()  # as Textual will, but before it lays the screen out
            self.redraw()

    def _compositor_refresh(self) -> None:
        """Skip a paint that a full one will follow. Textual paints after every step of layout."""
        if not (self.is_active and self._repaint_required):
            super()._compositor_refresh()

    def on_resize(self) -> None:
        # Textual sends several of these as a screen opens, though the window has not changed.
        if self.is_current and self._window_drawn != self.app.size:
            self.redraw()

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show a `TutorError` as a notice. The app does the same for every action."""
        try:
            yield
        except TutorError as error:
            self.post_message(Refused(error))

    def ask(self, dialog: Screen[R], then: Callable[[R], object]) -> None:
        """Open a dialog, and act on its result unless it was cancelled."""

        async def closed(result: R | None) -> None:
            with self.refusals():
                if result is not None and iscoroutine(outcome := then(result)):
                    await outcome

        self.app.push_screen(dialog, closed)

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.exit()
