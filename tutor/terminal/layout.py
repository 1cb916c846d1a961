"""Where a page's parts go. The givens and the open question come first; the text takes the rest."""

from functools import cached_property
from typing import NamedTuple

from rich.text import Text

from tutor.course.activities import Lab, Pad, Plot, Trial
from tutor.course.lesson import Block, questions_in
from tutor.course.prose import Prose
from tutor.learning.session import Session
from tutor.terminal import page
from tutor.terminal.asks import FOLDS, AskRows, Rows, rows_of
from tutor.terminal.lines import Lines, indent, paragraph, spaced, styled, window, wrap
from tutor.terminal.prose import prose_lines
from tutor.text.actions import key_name
from tutor.text.look import ACCENT, MUTED, WRONG, Look
from tutor.text.messages import _

_WIDE = 120  # columns, from which the givens and the plot stand beside the text
_MAX_COLUMN, _MAX_SIDE = 92, 110
_LEAST_PLOT, _BEST_PLOT, _MAX_PLOT = 8, 15, 22
_LEAST_TEXT, _LEAST_QUESTION = 4, 6


class Frame(NamedTuple):
    """A page as it is to be drawn."""

    lines: Lines
    entry: int | None  # the row that the typed text goes at the end of
    entry_end: int
    side: Lines  # on a wide screen, what stands to the right
    top: int  # the text's scroll
    text_rows: int
    more_below: bool
    text_top: int  # the row of `lines` at which the scrolling text starts
    text_total: int  # all its lines

    @property
    def side_start(self) -> int:
        """The column at which `side` stands."""
        return self.entry_end + 2


class Layout:
    """Lays a session's page out in `width` by `height` cells. Offers carry the meta `action`."""

    def __init__(self, session: Session, look: Look, width: int, height: int) -> None:
        self.session = session
        self.look = look
        self.height = height
        blocks, focus = session.blocks, session.focus and session.focus.item
        self.has_picture = any(isinstance(block, Plot | Trial) for block in blocks)
        self.is_wide = width >= _WIDE and (self.has_picture or session.spec is not None)
        self.width = min(max(width // 2, 66) if self.is_wide else width, _MAX_COLUMN)
        self.inner = self.width - 4
        self.side_width = min(width - self.width - 1, _MAX_SIDE)
        self.asked = next((block for block in blocks if focus in questions_in(block)), None)
        above = blocks[: blocks.index(self.asked)] if self.asked else blocks
        done = [k + 1 for k, block in enumerate(above) if self._is_done(block)]
        self.old, self.fresh = (above[: done[-1]], above[done[-1] :]) if done else ([], above)

    def _is_done(self, block: Block) -> bool:
        return bool(
            self.session.log.trials.latest(block)
            if isinstance(block, Trial)
            else questions_in(block)
        )

    @cached_property
    def _keys(self) -> dict[str, str]:
        """The main key of each action that can be taken now."""
        actions = self.session.actions()
        return {a.id: key_name(a.keys[0]) for a in actions if a.keys and a.available}

    def _clickable(self, action_id: str, says: str) -> Text:
        """A sentence about an action, with its key in the place of `{key}`."""
        key = self._keys.get(action_id, "")
        text = styled(self.look, says.format(key=key))
        if key:
            text.highlight_words([key], f"bold {ACCENT}")
        text.apply_meta({"action": action_id})
        return text

    def _offer(self, action_id: str, says: str) -> Lines:
        lead = Text(self.look.pick("▸ ", "> "), f"bold {ACCENT}")
        return wrap(self._clickable(action_id, says), self.inner, lead)

    def _trial(self, trial: Trial) -> Lines:
        if not (lines := page.run_lines(self.session, trial, self.look, self.inner)):
            return self._offer("enter", _("{key} runs the experiment."))
        says = {"run": _("{key} draw again"), "swap": _("{key} swap the losses")}
        offers = [self._clickable(name, says[name]) for name in says if name in self._keys]
        if offers and trial is self.session.trial:
            lines.append(Text("   ").join(offers))
        return lines

    def _rows(self, block: Block, fold: int = 0) -> AskRows:
        return rows_of(self.session, block, self.look, self.inner, fold)

    def _block(self, block: Block, plot_rows: int) -> Lines:
        match block:
            case Prose():
                return prose_lines(block, self.session.lesson.parameters, self.look, self.inner)
            case Plot() if self.is_wide and block is self.session.plot:
                return []
            case Plot() if plot_rows < _LEAST_PLOT and block is self.session.plot:
                return self._offer("plot", _("{key} shows the plot."))
            case Plot():
                rows = max(plot_rows, _LEAST_PLOT)
                return page.picture(self.session.log, block, self.look, self.inner, rows).lines
            case Trial():
                return [] if block is self.session.pinned else self._trial(block)
            case Lab() | Pad() if self.session.is_withheld(block):
                return []
            case Lab():
                return self._offer("activity", _("{key} opens the lab on this problem."))
            case Pad():
                return self._offer("activity", _("{key} opens the digit pad."))
        return self._rows(block).rows().lines

    def _lines(self, blocks: list[Block], plot_rows: int = 0) -> Lines:
        return spaced(self._block(block, plot_rows) for block in blocks)

    def _acted_in(self, block: Block | None) -> bool:
        acted = self.session.acted_on
        return acted is not None and block is not None and acted.item in questions_in(block)

    @cached_property
    def _news(self) -> int:
        """The rows at the end of the answered part that hold what was not seen before."""
        last, acted = self.old[-1] if self.old else None, self.session.acted_on
        if isinstance(last, Trial):
            return len(self._block(last, 0))
        if not (acted and last and self._acted_in(last)):
            return 0
        return len(self._rows(last).details(acted)) + 2

    def _question(self, room: int) -> Rows:
        """The block with the focus, folded as far as it takes to fit in `room` rows."""
        rows = Rows([])
        for fold in range(FOLDS if self.asked else 0):
            assert self.asked
            if len((rows := self._rows(self.asked, fold).rows()).lines) <= room:
                break
        return rows

    def _text(self, room: int, spilt: Lines) -> tuple[Lines, int]:
        """All that stands above the open question, and the line where the learner's eyes belong."""
        words = self._lines([block for block in self.fresh if not isinstance(block, Plot)])
        plot_rows = room - len(words) - 1 - self._news
        if plot_rows < _LEAST_PLOT and not self.asked:  # nothing competes, so the page can scroll
            plot_rows = max(room - 2, _LEAST_PLOT)
        plot_rows = min(plot_rows, _BEST_PLOT)
        old = self._lines(self.old, plot_rows)
        text = indent(spaced([old, self._lines(self.fresh, plot_rows)]), 2)
        if spilt:
            return spaced([text, indent(spilt, 2)]), len(text)
        return text, len(text) if self._acted_in(self.asked) else len(old) - self._news

    def _head(self, has_plot: bool) -> Lines:
        session, lines = self.session, []
        if not self.is_wide and (session.is_open or not has_plot):
            lines += indent(page.given_lines(session, self.look, self.width - 2), 1)
        if has_plot and self.height - len(lines) < _LEAST_PLOT + 4:
            lines = []
        if session.warning:
            lines[:0] = indent(paragraph(session.warning, self.look, self.inner, WRONG), 2)
        return lines[: self.height - _LEAST_QUESTION] or [Text()]

    def _picture(self, width: int, height: int) -> Lines:
        picture = page.main_picture(self.session, self.look, width, min(height, _MAX_PLOT))
        return (
            picture.lines if picture else [styled(self.look, (_("There is no plot here."), MUTED))]
        )

    def _side(self) -> Lines:
        givens = page.given_lines(self.session, self.look, min(self.side_width, 78))
        room = min(self.height - len(givens) - 2, self.side_width // 4)
        is_drawn = self.has_picture and room >= _LEAST_PLOT
        return [
            Text(),
            *spaced([givens, self._picture(self.side_width - 1, room) if is_drawn else []]),
        ]

    def frame(self, top: int | None, has_plot: bool) -> Frame:
        """The page, with its text scrolled to `top`; or, without one, to where it is needed."""
        head = self._head(has_plot)
        # The run that the open blank asks about stays in view, as the givens do.
        run = self._trial(self.session.pinned) if self.session.pinned and not has_plot else []
        run = run[: max(self.height - len(head) - _LEAST_QUESTION + 2, 0)]
        room = self.height - len(head) - len(run)
        wanted = _BEST_PLOT if has_plot else len(self._lines(self.fresh)) + 1
        least = 0 if has_plot else min(room - _LEAST_TEXT, _LEAST_QUESTION + 2)
        question = self._question(max(room - wanted, least))
        spilt: Lines = []
        if len(question.lines) > room and (count := question.scrolls):  # a long solution
            spilt = question.lines[:count]
            question = Rows(question.lines[count:], question.entry and question.entry - count)
        cut = max(0, min(len(question.lines) - room, (question.entry or 0) - 1))
        asked = indent(question.lines[cut : cut + room], 2)
        rows = room - len(asked)
        if has_plot:
            text, start = indent(self._picture(self.inner, rows), 2), 0
        else:
            rows = max(rows - 1, 0) if asked else rows
            text, start = self._text(rows, spilt)
        shown, top = window(text, start if top is None else top, rows, self.look)
        parts = [shown, indent(run, 2), asked]
        is_roomy = len(head) + len(spaced(parts)) <= self.height
        lines = head + (spaced(parts) if is_roomy else [line for part in parts for line in part])
        entry = None if question.entry is None else len(lines) - len(asked) + question.entry - cut
        side = self._side() if self.is_wide else []
        has_more = 0 < rows < len(text) - top
        return Frame(lines, entry, self.width - 2, side, top, rows, has_more, len(head), len(text))
