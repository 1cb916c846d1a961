"""Textual's option list, with a pointer that needs neither colour nor Unicode."""

from rich.segment import Segment
from rich.style import Style
from textual.binding import Binding
from textual.reactive import reactive
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tutor.terminal.lines import Lines
from tutor.terminal.window import POINTER_STYLE, POINTER_WIDTH, pointer
from tutor.tui.widgets.lines import look_of

_POINTER = Style.parse(POINTER_STYLE)


class Rows(OptionList):
    """A list of one-line rows. The caller fits them to the width."""

    BINDINGS = [Binding("k,shift+tab", "cursor_up"), Binding("j,tab", "cursor_down")]  # noqa: RUF012

    # Only two rows change when the pointer moves, which matters on a slow link.
    highlighted: reactive[int | None] = reactive(None, repaint=False)

    def _watch_highlighted(self, before: int | None, after: int | None) -> None:
        for row in {before or 0, after or 0}:
            self.refresh_line(row)

    def show(self, lines: Lines) -> None:
        """Put these in place of the rows, and keep the pointer's place. An empty line is a gap."""
        if len(lines) != self.option_count:
            highlighted = self.highlighted or 0
            self.set_options(Option(line, disabled=not line) for line in lines)
            self.highlighted = highlighted
        for k, line in enumerate(lines):
            if line != self.options[k].prompt:
                self.replace_option_prompt_at_index(k, line)

    def _margin(self, index: int) -> str:
        is_chosen = index == self.highlighted and (self.has_focus or not self.can_focus)
        return pointer(look_of(self)) if is_chosen else " " * POINTER_WIDTH

    def render_line(self, y: int) -> Strip:
        line, index = OptionList.render_line(self, y), self.scroll_offset.y + y
        if index >= self.option_count:
            return line
        margin = Strip([Segment(self._margin(index), _POINTER)]).apply_meta({"option": index})
        return Strip.join([margin, line.crop(margin.cell_length)])
