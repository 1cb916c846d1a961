"""A page of a lesson. It owns only the scroll, the plot's place, and half-typed text."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from tutor.catalogue import Entry as LessonEntry
from tutor.course.blanks import Blank
from tutor.course.loader import load_lesson
from tutor.display.layout import Frame, Layout, compose
from tutor.display.lines import Lines, fit, styled
from tutor.display.page import can_redraw, current_plot, farewell, page_dots
from tutor.display.questions import differs
from tutor.look import MUTED
from tutor.progress.store import Store
from tutor.study.ledger import Slot
from tutor.study.study import Study
from tutor.tui.entry import Entry
from tutor.tui.screen import Host, Key, Screen
from tutor.tui.screens.dialogs import Item, Menu, confirm
from tutor.tui.screens.help import Help


class LessonScreen(Screen):
    layout_kind: type[Layout] = Layout

    def __init__(self, host: Host, study: Study) -> None:
        super().__init__(host)
        self.study = study
        self.entries: dict[Slot, Entry] = {}
        self.top: int | None = None
        self.has_plot = False
        self.onward: list[Item] = []  # what the end of the lesson offers first
        self._room = 80, 22
        self._frame: Frame | None = None
        self._drawn: tuple[object, Lines] | None = None

    @property
    def entry(self) -> Entry | None:
        slot = self.study.focus
        if slot is None or not self.study.is_open:
            return None
        if slot not in self.entries:
            last = self.study.book.record(slot).last
            self.entries[slot] = Entry(last.typed if last else "")
        return self.entries[slot]

    def title(self) -> Text:
        lesson, page = self.study.lesson.title, self.study.page.title
        return styled(
            self.look, *((f"{lesson} › ", MUTED), (page, "bold")) if page else ((lesson, "bold"),)
        )

    def status(self) -> Text:
        return page_dots(self.study, self.look)

    @property
    def frame(self) -> Frame:
        """Laid out on demand, so that keys typed ahead act on the page as it is by then."""
        if self._frame is None:
            layout = self.layout_kind(self.study, self.look, *self._room)
            self._frame = layout.frame(self.top, self.has_plot)
        return self._frame

    def body(self, width: int, height: int) -> Lines:
        self._room, self._frame = (width, height), None
        return compose(self.frame, self.frame.lines)

    def draw(self, width: int, height: int) -> Lines:
        """While the learner only types, all but that line is kept from the last time."""
        if self._drawn is None or self._drawn[0] != (width, height, self.look):
            self._drawn = (width, height, self.look), super().draw(width, height)
        lines, frame, self.cursor = list(self._drawn[1]), self.frame, None
        if frame.entry is not None and frame.entry < height - 2:
            beside = frame._replace(side=frame.side[frame.entry :][:1])
            lines[frame.entry + 1] = compose(beside, [self._typing(frame)])[0]
        return lines

    def _typing(self, frame: Frame) -> Text:
        entry, slot = self.entry, self.study.focus
        assert entry and slot and frame.entry is not None
        lead = frame.lines[frame.entry]
        value = self.study.book.reading(slot, entry.text)
        reads = styled(self.look, (f" = {value}" if differs(entry.text, value) else "", MUTED))
        room = frame.entry_end - lead.cell_len
        reads = fit(reads, min(reads.cell_len, room // 2), self.look)
        typed, column = entry.line(room - reads.cell_len)
        self.cursor = (lead.cell_len + column, frame.entry + 1)
        return Text.assemble(lead, typed, reads)

    def press(self, key: str, character: str | None) -> None:
        key = "question_mark" if character == "？" else key
        if key == "question_mark" or not self.entry or not self.entry.press(key, character):
            super().press(key, character)
            self._frame = self._drawn = None

    def paste(self, text: str) -> None:
        if self.entry:
            self.entry.insert(text)

    def appear(self) -> None:
        self._drawn = None

    def lay_out_afresh(self) -> None:
        self.top = self._frame = self._drawn = None

    def act(self, action: Callable[[], object]) -> None:
        """After a change, the text scrolls to where it is needed, and new text hides the plot."""
        before = self.study.page, len(self.study.blocks)
        action()
        self.lay_out_afresh()
        self.has_plot &= before == (self.study.page, len(self.study.blocks))

    def scroll(self, rows: int) -> None:
        self.top = max(self.frame.top + rows, 0)

    def enter(self) -> None:
        study, entry, slot = self.study, self.entry, self.study.focus
        if entry and slot and entry.text.strip():
            self.act(partial(study.answer, entry.text))
            del self.entries[slot]
        elif self.frame.more_below:
            self.scroll(max(self.frame.text_rows - 3, 1))
        elif entry:
            study.notice = "Type an answer first."
        elif slot:
            self.act(study.forward)
        elif study.awaits_run:
            self.act(study.run)
        else:
            self.next_page()

    def next_page(self) -> None:
        if self.study.page_number + 1 < len(self.study.lesson.pages):
            self.act(partial(self.study.turn, 1))
        else:
            self.finish()

    def finish(self) -> None:
        study, items = self.study, [*self.onward, Item("Contents", self.host.leave)]
        if not all(map(study.is_done, study.lesson.pages)):
            items.append(Item("Go to the first open question", partial(self.act, study.resume)))
        items.append(Item("Start this lesson again", self.restart))
        self.host.show(Menu(self.host, study.lesson.title, items, farewell(study)))

    def back(self) -> None:
        self.act(lambda: self.study.back() or self.study.turn(-1))

    def solution(self) -> None:
        """With nothing open, it shows how the last answer is worked."""
        self.act(self.study.reveal if self.study.focus else self.study.back)

    def toggle_plot(self) -> None:
        self.has_plot, self.top = not self.has_plot, None

    def open_activity(self) -> None:
        if activity := self.study.activity:
            from tutor.tui.screens.lab import activity_screen

            self.host.show(activity_screen(self.host, activity, self.study.lesson.draw))

    def help(self) -> None:
        self.host.show(Help(self.host))

    def restart(self) -> None:
        def again() -> None:
            self.entries.clear()
            self.act(self.study.restart)

        text = "Every question in this lesson opens again. Your history and your report are kept."
        confirm(self.host, "Start again?", text, Item("Yes, start again", again))

    def menu(self) -> None:
        study, host = self.study, self.host
        pages = [
            Item(
                f"{k + 1}  {page.title or study.lesson.title}",
                partial(self.act, partial(study.turn, k - study.page_number)),
                "you are here"
                if k == study.page_number
                else "done" * bool(page.questions and study.is_done(page)),
            )
            for k, page in enumerate(study.lesson.pages)
        ]
        items = [
            Item("Contents", host.leave),
            Item("Help", self.help, "keys, what counts as right, formulas"),
            Item("Go to a page", lambda: host.show(Menu(host, study.lesson.title, pages))),
            Item("Start this lesson again", self.restart),
            Item(self.look.pick("Draw in ASCII", "Draw in Unicode"), host.toggle_ascii, "Ctrl+Y"),
            Item("Quit", host.end, "your answers are saved"),
        ]
        host.show(Menu(host, "Menu", items))

    def _enter_label(self) -> str:
        study = self.study
        if study.is_open:
            return "check"
        if self.frame.more_below:
            return "read on"
        if study.focus or study.awaits_run:
            return "go on" if study.focus else "run"
        return "finish" if study.page is study.lesson.pages[-1] else "next page"

    def keys(self) -> list[Key]:
        study, act, is_open = self.study, self.act, self.study.is_open
        has_steps = is_open and study.focus is not None and bool(study.book.steps_left(study.focus))
        has_hints = is_open and study.focus is not None and isinstance(study.focus.item, Blank)
        has_picture = current_plot(study) or study.trial
        redraws = study.trial is not None and can_redraw(study, study.trial)
        return [
            Key("enter", self.enter, "Enter", self._enter_label()),
            Key(
                "question_mark",
                partial(act, study.hint) if has_hints else self.help,
                "?",
                "hint" if has_hints else "help",
            ),
            Key(
                "ctrl+s",
                self.solution,
                "^S" * (is_open or bool(study.slots and not study.focus)),
                "solution",
            ),
            Key("tab", partial(act, study.forward), "Tab" * is_open, "skip"),
            Key(
                "ctrl+g" * bool(has_picture),
                self.toggle_plot,
                "^G" * bool(has_picture),
                "text" if self.has_plot else "plot",
            ),
            Key("ctrl+t", partial(act, study.split), "^T" * has_steps, "steps"),
            Key(
                "ctrl+p pageup",
                partial(act, partial(study.turn, -1)),
                "^P" * (not is_open and study.page_number > 0),
                "back",
            ),
            Key("ctrl+l", self.open_activity),
            Key("ctrl+n pagedown", self.next_page),
            Key("shift+tab", self.back),
            Key("up", partial(self.scroll, -1)),
            Key("down", partial(self.scroll, 1)),
            Key("ctrl+r" * redraws, partial(act, study.run)),
            Key("ctrl+x", partial(act, study.swap)),
            Key("escape", self.menu, "Esc", "menu"),
            Key("ctrl+q", self.host.end, "^Q", "quit"),
        ]


def open_lesson(host: Host, entry: LessonEntry, store: Store) -> LessonScreen:
    return LessonScreen(host, Study(load_lesson(entry), store))
