"""The page of a session, with its answer line."""

import re
from collections.abc import Hashable
from typing import Any

from rich.text import Text
from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.scrollbar import ScrollBar

from tutor.learning.session import Session
from tutor.terminal.asks import PROSE_ROWS
from tutor.terminal.figures import cell_in
from tutor.terminal.layout import Frame, Layout
from tutor.terminal.lines import fit, indent, styled
from tutor.terminal.questions import differs
from tutor.text.look import ACCENT, MUTED
from tutor.tui.entry import Entry
from tutor.tui.widgets.lines import LineView, look_of


class PageView(LineView, can_focus=True):
    """It owns only the scroll, the plot's place, and half-typed text."""

    class Clicked(Message):
        """`meta` is what the layout has marked the text under the mouse with."""

        def __init__(self, meta: dict[str, Any]) -> None:
            super().__init__()
            self.meta = meta

    class Edited(Message):
        """A key or a paste has gone to the answer line."""

    def __init__(self, session: Session) -> None:
        super().__init__("body")
        self.session = session
        # The screen mounts these two over the page, so a selection keeps to its own column.
        self.side = LineView("side")
        self.scrollbar = ScrollBar()
        self.scrollbar.id = "text-scrollbar"
        self.scrollbar.display = False
        self.room = Size(80, 22)
        self.top: int | None = None  # None scrolls the text to where it is needed
        self.has_plot = False
        self.entries: dict[Hashable, Entry] = {}  # by question
        self._frame: Frame | None = None

    @property
    def entry(self) -> Entry | None:
        """The answer line, if a question is open."""
        session = self.session
        if not session.is_open:
            return None
        if session.focus not in self.entries:
            self.entries[session.focus] = Entry(session.typed)
        entry, question = self.entries[session.focus], session.open_question
        last = session.log.record(question).last if question else None
        if last and entry.selected and entry.text == last.typed:
            entry.wrong = session.log.span(last)
        if self._takes_prose:  # sentences are gone on with, never typed over
            entry.selected = False
        return entry

    @property
    def typed(self) -> str:
        return self.entry.text if self.entry else ""

    @property
    def frame(self) -> Frame:
        """Laid out on demand, so that keys typed ahead act on the page as it is by then."""
        if self._frame is None:
            layout = Layout(self.session, look_of(self), *self.room)
            self._frame = layout.frame(self.top, self.has_plot)
        return self._frame

    def forget_layout(self) -> None:
        self._frame = None

    def scroll_text_to(self, top: int) -> None:
        self.top, self._frame = max(top, 0), None

    def scroll_text(self, rows: int) -> None:
        self.scroll_text_to(self.frame.top + rows)

    def page_text(self, direction: int) -> None:
        self.scroll_text(direction * max(self.frame.text_rows - 3, 1))

    def draw(self) -> None:
        """While the learner only types, all but that line is kept from the last time."""
        frame, entry = self.frame, self.entry
        lines = list(frame.lines)
        if entry and frame.entry is not None and frame.entry < len(lines):
            rows = self._answer_rows(entry, frame.entry)
            lines[frame.entry : frame.entry + len(rows)] = rows
        self.show(lines)
        self.side.display = bool(frame.side)
        self.side.styles.offset = (frame.side_start, 1)
        self.side.show(frame.side[: self.room.height])
        self._place_scrollbar(frame)

    @property
    def _takes_prose(self) -> bool:
        question = self.session.open_question
        return question is not None and question.takes_prose

    def _answer_rows(self, entry: Entry, top: int) -> list[Text]:
        question = self.session.open_question
        if question and (cell := cell_in(self.frame.lines[top], question)):
            return [self._in_cell(entry, top, *cell)]
        if not self._takes_prose:
            return [self._answer_line(entry, top)]
        lead, count = self.frame.lines[top], min(PROSE_ROWS, len(self.frame.lines) - top)
        rows, column, row = entry.lines(self.frame.entry_end - lead.cell_len, count)
        self.app.cursor_position = Offset(lead.cell_len + column, top + row + 1)
        return indent(rows, lead.cell_len, lead)

    def _in_cell(self, entry: Entry, row: int, start: int, end: int) -> Text:
        """The row of a figure, with the answer in its cell. A long one pushes the rest aside."""
        line = self.frame.lines[row]
        before, after = line[: start + 1], line[end:]
        typed, column = entry.line(max(self.frame.entry_end - before.cell_len, end - start - 1))
        typed.append("_" * (end - start - 1 - typed.cell_len), ACCENT)
        self.app.cursor_position = Offset(before.cell_len + column, row + 1)
        if spare := re.search(r" +(?= .$)", after.plain):  # before the frame, which stays put
            taken = min(len(spare[0]), typed.cell_len - (end - start - 1))
            after = after[: spare.end() - taken] + after[spare.end() :]
        whole = Text.assemble(before, typed, after)
        whole.truncate(max(self.frame.entry_end, line.cell_len), overflow="crop")
        return whole

    def _answer_line(self, entry: Entry, row: int) -> Text:
        look, lead = look_of(self), self.frame.lines[row]
        value = self.session.reading(entry.text)
        reads = styled(look, (f" = {value}" if differs(entry.text, value) else "", MUTED))
        room = self.frame.entry_end - lead.cell_len
        reads = fit(reads, min(reads.cell_len, room // 2), look)
        typed, column = entry.line(room - reads.cell_len)
        self.app.cursor_position = Offset(lead.cell_len + column, row + 1)  # for input methods
        return Text.assemble(lead, typed, reads)

    def _place_scrollbar(self, frame: Frame) -> None:
        bar = self.scrollbar
        bar.display = 1 < frame.text_rows < frame.text_total
        if bar.display:
            bar.styles.offset = (frame.entry_end + 1, frame.text_top + 1)
            bar.styles.height = bar.window_size = frame.text_rows
            bar.window_virtual_size, bar.position = frame.text_total, frame.top

    def on_key(self, event: events.Key) -> None:
        # No sentence starts with a question mark, so on an empty line it still asks for help.
        asks_help = event.key == "question_mark" and not (self._takes_prose and self.typed)
        if not asks_help and self.entry and self.entry.press(event.key, event.character):
            event.stop()
            self.post_message(self.Edited())

    def on_paste(self, event: events.Paste) -> None:
        if self.entry:
            self.entry.insert(event.text)
            self.post_message(self.Edited())

    def on_click(self, event: events.Click) -> None:
        # The end of a drag is a click too. So is the second of two, which would hit what has
        # taken the place of the first's target.
        if self.text_selection is None and event.chain == 1:
            self.post_message(self.Clicked(event.style.meta))
