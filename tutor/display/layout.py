"""Where a page's parts go. The givens and the open question come first; the text takes the rest."""

from typing import NamedTuple

from rich.text import Text

from tutor.course.activities import Lab, Pad, Plot, Trial
from tutor.course.blanks import Blank
from tutor.course.choices import Choice
from tutor.course.lesson import Ask, Block, questions_in
from tutor.course.prose import Prose
from tutor.display import page
from tutor.display.asks import FOLDS, AskRows, Rows
from tutor.display.lines import Lines, beside, indent, paragraph, spaced, styled, window, wrap
from tutor.display.prose import prose_lines
from tutor.look import ACCENT, MUTED, WRONG, Look
from tutor.study.study import Study
from tutor.study.trials import can_swap

WIDE = 120
_MAX_TEXT, _MAX_SIDE = 88, 110
_LEAST_PLOT, _BEST_PLOT = 8, 15
_LEAST_TEXT = 4


class Frame(NamedTuple):
    lines: Lines
    entry: int | None  # the row that the typed text goes at the end of
    entry_end: int
    side: Lines  # on a wide screen, what stands to the right
    top: int  # the text's scroll
    text_rows: int
    more_below: bool


class Layout:
    rows_kind: type[AskRows] = AskRows

    def __init__(self, study: Study, look: Look, width: int, height: int) -> None:
        self.study = study
        self.look = look
        self.height = height
        self.blocks = study.blocks
        self.is_wide = width >= WIDE and (
            study.source is not None or any(isinstance(b, Plot) for b in self.blocks)
        )
        self.width = min(max(width // 2, 66) if self.is_wide else width, _MAX_TEXT + 4)
        self.side_width = min(width - self.width - 1, _MAX_SIDE)
        focus = study.focus.item if study.focus else None
        asked = [k for k, block in enumerate(self.blocks) if focus in questions_in(block)]
        self.active = asked[0] if asked else None

    def _offer(self, key: str, says: str) -> Lines:
        lead = styled(self.look, (f"{self.look.pick('▸', '>')} {key} ", f"bold {ACCENT}"))
        return wrap(styled(self.look, says), self.width - 4, lead)

    def _trial(self, trial: Trial) -> Lines:
        if not (lines := page.run_lines(self.study, trial, self.look, self.width - 4)):
            return self._offer("Enter", "runs the experiment.")
        keys = ["Ctrl+G plot"] + ["Ctrl+R draw again"] * page.can_redraw(self.study, trial)
        keys += ["Ctrl+X swap the losses"] * can_swap(trial)
        return lines + [Text("   ".join(keys), MUTED)] * (trial is self.study.trial)

    def _block(self, block: Block, plot_rows: int) -> Lines:
        study, look, width = self.study, self.look, self.width - 4
        match block:
            case Prose():
                return prose_lines(block, study.lesson.draw, look, width)
            case Ask() | Choice():
                return self.rows_kind(study, block, look, width).rows().lines
            case Plot() if self.is_wide and block is page.current_plot(study):
                return []
            case Plot() if plot_rows < _LEAST_PLOT:
                return self._offer("Ctrl+G", "shows the plot.")
            case Plot():
                return page.picture(study, block, look, width, plot_rows).lines
            case Trial():
                return self._trial(block)
            case Lab():
                return self._offer("Ctrl+L", "opens the lab on this problem.")
            case Pad():
                return self._offer("Ctrl+L", "opens the digit pad.")

    def _question(self, room: int) -> Rows:
        """The block with the focus, folded until it leaves the text some rows."""
        rows = Rows([])
        if self.active is not None:
            block = self.blocks[self.active]
            assert isinstance(block, Ask | Choice)
            for fold in range(FOLDS):
                rows = self.rows_kind(self.study, block, self.look, self.width - 4, fold).rows()
                if len(rows.lines) <= room:
                    break
        return rows

    def _text(self, room: int) -> tuple[Lines, int]:
        """All that stands above the open question, and the line where its new part starts."""
        above = self.blocks[: self.active]
        run = self._pinned_run()
        above = [block for block in above if block is not run]
        gates = [k for k, block in enumerate(above) if isinstance(block, Ask | Choice)]
        start = gates[-1] + 1 if gates else 0
        groups = [[] if isinstance(b, Plot) else self._block(b, 0) for b in above]
        news = self._news(above[start - 1]) if gates else 0
        spare = room - len(spaced(groups[start:])) - 1 - news
        plot_rows = min(spare, _BEST_PLOT)
        if self.active is None and spare < _LEAST_PLOT:  # nothing competes: it can scroll
            plot_rows = min(max(room - 2, _LEAST_PLOT), _BEST_PLOT)
        groups = [
            self._block(b, plot_rows) if isinstance(b, Plot) else g
            for b, g in zip(above, groups, strict=True)
        ]
        before = len(spaced(groups[:start]))
        return indent(spaced(groups), 2), before - news

    def _news(self, block: Block) -> int:
        """How many of a finished block's last rows hold feedback that has not been seen yet."""
        acted = self.study.acted_on
        if (
            not isinstance(block, Ask | Choice)
            or not acted
            or acted.item not in questions_in(block)
        ):
            return 0
        rows = self.rows_kind(self.study, block, self.look, self.width - 4)
        return len(rows.details(acted)) + 2

    def _pinned_run(self) -> Trial | None:
        item = self.study.focus.item if self.study.focus else None
        return self.study.book.trial_of.get(item) if isinstance(item, Blank) else None

    def _head(self, has_plot: bool) -> Lines:
        study, look = self.study, self.look
        warning = (
            indent(paragraph(study.warning, look, self.width - 2, WRONG), 1)
            if study.warning
            else []
        )
        run = self._pinned_run()
        pinned = indent(self._trial(run), 2) if run and not has_plot else []
        is_shown = not self.is_wide and (study.is_open or not has_plot)
        givens = indent(page.given_lines(study, look, self.width - 2), 1) if is_shown else []
        if has_plot and self.height - len(givens) < _LEAST_PLOT + 4:
            givens = []
        return warning + ((givens + pinned)[: self.height - 6] or [Text()] * (not warning))

    def _picture(self, width: int, height: int) -> Lines:
        picture = page.main_picture(self.study, self.look, width, height)
        return picture.lines if picture else [Text("There is no plot here.", MUTED)]

    def _side(self) -> Lines:
        givens = page.given_lines(self.study, self.look, min(self.side_width, 78))
        has_plot = any(isinstance(block, Plot | Trial) for block in self.blocks)
        room = min(self.height - len(givens) - 2, 24)
        picture = (
            self._picture(self.side_width - 1, room) if has_plot and room >= _LEAST_PLOT else []
        )
        return [Text(), *spaced([givens, picture])]

    def frame(self, top: int | None, has_plot: bool) -> Frame:
        """Without a `top`, the text scrolls to where the learner's eyes belong."""
        head = self._head(has_plot)
        room = self.height - len(head)
        question = self._question(room - (_BEST_PLOT if has_plot else _LEAST_TEXT + 1))
        if (
            self.active is not None
            and not has_plot
            and len(question.lines) + 1 + len(self._text(0)[0]) > room
        ):
            text, start = self._text(0)
            question = self._question(
                max(room - 1 - (len(text) - start), min(room - _LEAST_TEXT, 8))
            )
        cut = max(0, min(len(question.lines) - room, (question.entry or 0) - 1))
        asked = indent(question.lines[cut : cut + room], 2)
        text_rows = max(room - len(asked) - bool(asked), 0)
        if has_plot:
            picture = self._picture(self.width - 4, min(text_rows + bool(asked), 24))
            text, start, text_rows = indent(picture, 2), 0, text_rows + bool(asked)
        else:
            text, start = self._text(text_rows)
            if (
                self.study.acted_on
                and self.active is not None
                and self.study.acted_on.item in questions_in(self.blocks[self.active])
            ):
                start = len(text)
        shown, top = window(text, start if top is None else top, text_rows, self.look)
        gap = [Text()] * (bool(asked) and len(shown) + len(asked) < room and bool(shown))
        lines = [*head, *shown, *gap, *asked]
        entry = None if question.entry is None else len(lines) - len(asked) + question.entry - cut
        more = text_rows > 0 and top + text_rows < len(text)
        return Frame(
            lines, entry, self.width - 2, self._side() if self.is_wide else [], top, text_rows, more
        )


def compose(frame: Frame, lines: Lines) -> Lines:
    return beside(lines, frame.side, frame.entry_end + 2) if frame.side else lines
