"""A lesson, line by line. From a pipe, it reads only where there is something to answer."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.text import Text

from tutor.course.activities import Lab, Pad, Plot, Trial
from tutor.course.blanks import Blank
from tutor.course.choices import Choice
from tutor.course.lesson import Block
from tutor.course.prose import Prose
from tutor.display import page, questions
from tutor.display.help import help_lines
from tutor.display.lines import Lines, paragraph, styled, wrap
from tutor.display.prose import prose_lines
from tutor.look import MUTED, WRONG, Look
from tutor.plain.terminal import Terminal
from tutor.plots import Picture
from tutor.study.ledger import Slot
from tutor.study.study import Study
from tutor.study.trials import can_swap

_PLOT_ROWS = 13


class Command(NamedTuple):
    action: Callable[[], object]
    does: str


def _name(activity: Lab | Pad) -> str:
    return "lab" if isinstance(activity, Lab) else "pad"


class PlainLesson:
    def __init__(self, study: Study, terminal: Terminal) -> None:
        self.study = study
        self.out = terminal
        self.is_over = False
        self._page: int | None = None
        self._shown: list[Block] = []
        self._givens: Lines = []
        self._asked: Slot | None = None
        self._lingers = False  # on a page that the learner went back to

    @property
    def look(self) -> Look:
        return self.out.look

    def commands(self) -> dict[str, Command]:
        study = self.study
        commands = {
            "hint": Command(self.hint, "the idea, then the formula, then its numbers (or type ?)"),
            "steps": Command(study.split, "take the question one step at a time"),
            "solution": Command(self.solution, "show the worked solution"),
            "skip": Command(study.forward, "leave this question for now"),
            "back": Command(self.back, "go to the question before"),
            "next": Command(self.next_page, "go to the next page"),
            "previous": Command(self.previous_page, "go to the page before"),
            "again": Command(self.forget, "print this page again"),
            "plot": Command(self.plot, "draw the plot"),
        }
        if study.trial and page.can_redraw(study, study.trial):
            commands["run"] = Command(partial(self.rerun, study.run), "draw fresh samples")
        if study.trial and can_swap(study.trial):
            commands["swap"] = Command(partial(self.rerun, study.swap), "swap the losses")
        if study.activity:
            commands[_name(study.activity)] = Command(self.open_activity, "open it on this problem")
        return commands | {
            "ascii": Command(self.toggle_ascii, "switch between Unicode and ASCII"),
            "restart": Command(self.restart, "start this lesson again"),
            "contents": Command(self.leave, "leave this lesson"),
            "help": Command(self.help, "show this"),
            "quit": Command(self.out.quit, "leave; every answer is already saved"),
        }

    def run(self) -> None:
        while not self.is_over:
            self._catch_up()
            if self.study.awaits_run:
                self.study.run()
            elif self.study.focus and not self.study.is_open:
                self.out.write(
                    questions.solution(self.study.book, self.study.focus, self.look, self.out.width)
                )
                self.study.forward()
            elif self.study.focus:
                self._ask(self.study.focus)
            elif self._lingers or (self.out.is_live and self._has_more_to_do()):
                self._linger()
            else:
                self.next_page()

    def _has_more_to_do(self) -> bool:
        """Whether a person would want time here, although no question is open."""
        page = self.study.page
        return not page.questions or any(isinstance(b, Trial | Lab | Pad) for b in page.blocks[-2:])

    def _linger(self) -> None:
        line = self.out.ask("Press Enter to go on, or type a command:")
        if command := self.commands().get(line.casefold().lstrip(":/") or "next"):
            command.action()
        else:
            self.out.say("There is no open question here. Type help to see the commands.")

    def _picture(self, picture: Picture | None) -> Lines:
        if picture is None:
            return [Text("There is no plot here.")]
        return picture.lines + paragraph(picture.caption, self.look, self.out.width, MUTED)

    def _block(self, block: Block) -> Lines:
        study, look, width = self.study, self.look, self.out.width
        match block:
            case Prose():
                return prose_lines(block, study.lesson.draw, look, width)
            case Plot():
                return self._picture(page.picture(study, block, look, width, _PLOT_ROWS))
            case Trial():
                does = {
                    name: c.does for name, c in self.commands().items() if name in ("run", "swap")
                }
                offers = " ".join(f"Type {name} to {what}." for name, what in does.items())
                return page.run_lines(study, block, look, width) + paragraph(offers, look, width)
            case Lab() | Pad():
                return paragraph(f"Type {_name(block)} to open it.", look, width)
        done = [slot for slot in study.slots_of(block) if study.book.record(slot).is_settled]
        options = (
            questions.options(study.book, block, look, width) if isinstance(block, Choice) else []
        )
        return options + [self._row(slot) for slot in done]

    def _row(self, slot: Slot) -> Text:
        book, look = self.study.book, self.look
        state = questions.word(questions.state(book.record(slot)))
        return Text.assemble(
            questions.label(book, slot, look),
            ": ",
            questions.given_answer(book, slot, look),
            ", ",
            state,
        )

    def heading(self) -> str:
        study = self.study
        title = " › ".join(filter(None, (study.lesson.title, study.page.title)))
        return f"{title} (page {study.page_number + 1} of {len(study.lesson.pages)})"

    def _catch_up(self) -> None:
        """Print whatever has come into view."""
        study, out = self.study, self.out
        if self._page != study.page_number:
            self._page, self._shown, self._givens, self._asked = study.page_number, [], [], None
            out.section(wrap(styled(self.look, (self.heading(), "bold")), out.width))
        if (
            givens := page.given_lines(study, self.look, min(out.width, 79))
        ) and givens != self._givens:
            self._givens = givens
            out.section(givens)
        for block in study.blocks:
            if block not in self._shown and not (block is study.trial and study.awaits_run):
                self._shown.append(block)
                out.section(self._block(block))

    def _ask(self, slot: Slot) -> None:
        study, out = self.study, self.out
        if self._asked != slot:
            self._asked = slot
            out.section(
                paragraph(questions.guidance(study.book, slot), self.look, out.width, MUTED)
            )
        if study.warning:
            out.say(study.warning, WRONG)
        if line := out.ask(f"{questions.label(study.book, slot, self.look).plain.strip()}:"):
            self._obey(line, slot)
        if study.notice:
            out.say(study.notice)
            study.notice = ""

    def _obey(self, line: str, slot: Slot) -> None:
        """An option wins over a command of the same name; a colon in front makes a command."""
        book = self.study.book
        word = "hint" if line in ("?", "？") else line.casefold().lstrip(":/")
        names = (
            book.worked(slot).options if isinstance(slot.item, Blank) else book.options(slot.item)
        )
        if word in (commands := self.commands()) and line.casefold() not in map(
            str.casefold, names
        ):
            commands[word].action()
        else:
            self.answer(line, slot)

    def answer(self, line: str, slot: Slot) -> None:
        book = self.study.book
        self.study.answer(line)
        if answer := book.record(slot).last:
            if questions.differs(
                line,
                value := ""
                if answer.value is None or isinstance(slot.item, Choice)
                else book.worked(slot).show(answer.value),
            ):
                self.out.say(f"= {value}", MUTED)
            self.out.write(
                questions.verdict_lines(book, slot, answer, self.look, self.out.width, "Type steps")
            )
        if self.study.store.failure and not self.study.is_open:
            self.out.say(self.study.store.failure, WRONG)

    def hint(self) -> None:
        study = self.study
        study.hint()
        if study.focus and not study.notice:
            self.out.write(
                questions.hint_lines(
                    study.book, study.focus, self.look, self.out.width, latest=True
                )
            )

    def solution(self) -> None:
        study = self.study
        study.reveal()
        if study.focus and isinstance(study.focus.item, Choice):
            self.out.write([self._row(study.focus)])

    def back(self) -> None:
        if not self.study.back():
            self.previous_page()

    def previous_page(self) -> None:
        self._lingers = True
        if not self.study.turn(-1):
            self.out.say("This is the first page.")

    def next_page(self) -> None:
        self._lingers = False
        if not self.study.turn(1):
            self.finish()

    def finish(self) -> None:
        self.out.section(paragraph(page.farewell(self.study), self.look, self.out.width, "bold"))
        self.leave()

    def leave(self) -> None:
        self.is_over = True

    def toggle_ascii(self) -> None:
        self.out.look = Look(not self.look.ascii)
        self.forget()

    def forget(self) -> None:
        self._page = None

    def plot(self) -> None:
        self.out.write(
            self._picture(page.main_picture(self.study, self.look, self.out.width, _PLOT_ROWS))
        )

    def rerun(self, action: Callable[[], None]) -> None:
        action()
        self._shown = [block for block in self._shown if block is not self.study.trial]

    def open_activity(self) -> None:
        from tutor.plain.lab import run_activity

        if self.study.activity:
            run_activity(self.out, self.study.activity, self.study.lesson.draw)
        self._asked = None

    def restart(self) -> None:
        if self.out.confirm("Open every question again? Your history is kept."):
            self.study.restart()
            self.forget()

    def help(self) -> None:
        rows = [(name, command.does) for name, command in self.commands().items()]
        self.out.section(
            help_lines("Type an answer, or one of these", rows, self.look, self.out.width)
        )
