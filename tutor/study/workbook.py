"""A learner's answers to one lesson's questions, and the help that they have had."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tutor import quantities
from tutor.course.activities import Trial
from tutor.course.blanks import Blank
from tutor.course.choices import Choice
from tutor.course.lesson import Lesson, questions_in
from tutor.course.source import Source
from tutor.errors import TutorError
from tutor.expression import Value
from tutor.marking import Earlier, Marking, Question, Verdict, follow, mark, mark_choice, read
from tutor.progress.attempts import Attempt, Event, Record
from tutor.quantities import Form, Line, Worked
from tutor.study.borrowed import carried_in, given_away
from tutor.study.journal import Journal
from tutor.study.trials import Trials

_MAX_TYPED = 2000  # what is longer cannot be an answer, and is not worth the disk


class Slot(NamedTuple):
    """Something to answer: a question, or one step of a question that was split."""

    item: Blank | Choice
    step: str = ""


class Workbook:
    def __init__(self, lesson: Lesson, journal: Journal) -> None:
        self.lesson = lesson
        self.journal = journal
        self.trials = Trials(journal)
        self.blanks = [question for question in lesson.questions if isinstance(question, Blank)]
        self.numbers = {blank: k + 1 for k, blank in enumerate(self.blanks)}
        self.trial_of: dict[Blank | Choice, Trial] = dict(self._trials_before())

    def _trials_before(self) -> Iterator[tuple[Blank, Trial]]:
        latest: dict[Source, Trial] = {}
        for block in (block for page in self.lesson.pages for block in page.blocks):
            if isinstance(block, Trial):
                latest[block.source] = block
            for item in questions_in(block):
                if isinstance(item, Blank) and item.on_run:
                    yield item, latest[item.source]

    def record(self, slot: Slot) -> Record:
        return self.journal.records.of(slot.item.id, slot.item.fingerprint, slot.step)

    def question(self, slot: Slot) -> Question:
        assert isinstance(slot.item, Blank)
        run = self.trials.result(self.trial_of[slot.item]) if slot.item.on_run else None
        question = slot.item.question(self.lesson.draw, run)
        if not slot.step:
            return question
        step = question.worked.find(slot.step)
        assert step and step.again
        return Question(question.sheet, step.again)

    def worked(self, slot: Slot) -> Worked:
        return self.question(slot).worked

    def with_steps(self, item: Blank | Choice) -> list[Slot]:
        """The question, after its steps if it was split."""
        whole = Slot(item)
        keys = self.record(whole).steps
        return [*(Slot(item, key) for key in keys if self.worked(whole).find(key)), whole]

    def _can_be_worked(self, blank: Blank) -> bool:
        return not blank.on_run or self.trials.latest(self.trial_of[blank]) is not None

    def _related(self, source: Source) -> Iterator[tuple[Slot, Worked]]:
        """The blanks and steps whose true value is also true of `source`, in order."""
        sheet = self.lesson.draw.of(source).sheet
        for blank in self.blanks:
            if blank.source.root is source.root and self._can_be_worked(blank):
                for slot in self.with_steps(blank):
                    worked = self.worked(slot)
                    if blank.source is source or worked.holds_on(sheet):
                        yield slot, worked

    def is_of_earlier_run(self, slot: Slot) -> bool:
        """Whether the experiment has been run again since this was answered."""
        trial, answer = self.trial_of.get(slot.item), self.record(slot).last
        run = self.trials.latest(trial) if trial else None
        return bool(run and answer and run.at > answer.at)

    def answers(self, source: Source, slot: Slot | None = None) -> dict[str, tuple[Slot, Earlier]]:
        """The learner's answers by quantity. Wrong ones count only before `slot`."""
        found: dict[str, tuple[Slot, Earlier]] = {}
        trial = self.trial_of.get(slot.item) if slot else None
        is_before = True
        for other, worked in self._related(source):
            record, is_before = self.record(other), is_before and other != slot
            answer, its_trial = record.marked, self.trial_of.get(other.item, trial)
            # An answer about one run says nothing of another.
            if other == slot or its_trial is not trial or self.is_of_earlier_run(other):
                continue
            if record.revealed:
                found[worked.key] = other, Earlier(worked.as_shown, True, worked.symbol)
            elif answer and (record.is_closed or (is_before and not _is_right(found, worked.key))):
                found[worked.key] = other, Earlier(answer.value, record.is_closed, worked.symbol)
        return found

    def _earlier(self, slot: Slot) -> dict[str, Earlier]:
        assert slot.item.source

        def of(source: Source) -> dict[str, Earlier]:
            return {key: earlier for key, (_, earlier) in self.answers(source, slot).items()}

        return carried_in(self.lesson.draw.of(slot.item.source), of) | of(slot.item.source)

    def _known(self, slot: Slot) -> dict[str, Value]:
        return {key: earlier.value for key, earlier in self._earlier(slot).items() if earlier.right}

    def hidden(self, source: Source) -> frozenset[str]:
        """The quantities still to be answered, which nothing on screen may give away."""
        return self._open(source) | given_away(self.lesson.draw.of(source), self._open)

    def _open(self, source: Source) -> frozenset[str]:
        return frozenset(
            w.key for slot, w in self._related(source) if not self.record(slot).is_closed
        )

    def memory(self) -> dict[str, Value]:
        """What `#1`, `#2` and `ans` stand for."""
        found: dict[str, Value] = {}
        for blank, number in self.numbers.items():
            record = self.record(Slot(blank))
            if record.revealed:
                found[f"#{number}"] = self.worked(Slot(blank)).as_shown
            elif record.marked:
                found[f"#{number}"] = record.marked.value
        values = (a.value for a in reversed(self.journal.attempts) if isinstance(a.value, float))
        return found | ({} if (last := next(values, None)) is None else {"ans": last})

    def reading(self, slot: Slot, typed: str) -> str:
        """The value that half-typed text stands for so far, if any."""
        if isinstance(slot.item, Choice) or not typed.strip():
            return ""
        question = self.question(slot)
        try:
            value = read(typed, question.worked, question.sheet.problem.classes, self.memory())
        except TutorError:
            return ""
        return question.worked.show(value)

    def options(self, choice: Choice) -> list[str]:
        return [option.text.plain(self.lesson.draw) for option in choice.options]

    def _note(self, slot: Slot, event: Event, **details: Any) -> None:
        skill = self.worked(slot).skill if isinstance(slot.item, Blank) else ""
        item = slot.item
        self.journal.add(Attempt(event, item.id, slot.step, item.fingerprint, skill, **details))

    def _mark_choice(self, choice: Choice, typed: str) -> Marking:
        texts = self.options(choice)
        marking = mark_choice(typed, texts, choice.right)
        chosen = marking.value if isinstance(marking.value, tuple) else ()
        picked = [o for o, text in zip(choice.options, texts, strict=True) if text in chosen]
        about = [o for o in picked if o.right != (marking.verdict is Verdict.WRONG)]
        remarks = [option.feedback.plain(self.lesson.draw) for option in about if option.feedback]
        if remarks and marking.verdict is Verdict.WRONG:
            return marking._replace(feedback=" ".join(remarks))
        return marking._replace(feedback=" ".join([marking.feedback, *remarks]))

    def answer(self, slot: Slot, typed: str) -> Marking:
        typed = typed[:_MAX_TYPED].encode(errors="replace").decode()
        if isinstance(slot.item, Choice):
            marking = self._mark_choice(slot.item, typed)
        else:
            marking = mark(self.question(slot), typed, self._earlier(slot), self.memory())
        self._note(slot, Event.ANSWER, typed=typed, **marking._asdict())
        return marking

    def _as_taken(self, slot: Slot) -> Worked:
        """A decision has three forms: explain it in the one that the learner has worked."""
        question = self.question(slot)
        if question.worked.form is not Form.OPTION:
            return question.worked
        own = follow(question, self._known(slot)) or question.worked
        true = (
            p if isinstance(p, str) or not p.again else p.again(question.sheet) for p in own.working
        )
        return question.worked._replace(working=tuple(true))

    def all_hints(self, slot: Slot) -> list[str]:
        if isinstance(slot.item, Choice):
            return []
        return quantities.hints(
            self._as_taken(slot), self._known(slot), self.hidden(slot.item.source)
        )

    def hints(self, slot: Slot) -> list[str]:
        """Those that have been asked for."""
        return self.all_hints(slot)[:count] if (count := self.record(slot).hints) else []

    def hint(self, slot: Slot) -> bool:
        if has_more := self.record(slot).hints < len(self.all_hints(slot)):
            self._note(slot, Event.HINT)
        return has_more

    def steps_left(self, slot: Slot) -> list[str]:
        """The steps that splitting the question would open."""
        if slot.step or isinstance(slot.item, Choice) or self.record(slot).steps:
            return []
        return [step.key for step in quantities.steps(self.worked(slot), self._known(slot))]

    def split(self, slot: Slot) -> bool:
        if keys := self.steps_left(slot):
            self._note(slot, Event.SPLIT, value=tuple(keys))
        return bool(keys)

    def skip(self, slot: Slot) -> None:
        if not self.record(slot).is_passed:
            self._note(slot, Event.SKIP)

    def reveal(self, slot: Slot) -> None:
        """Open questions whose answers are on the way to this one are shown too, and so lost."""
        if isinstance(slot.item, Blank):
            worked, known = self.worked(slot), self._known(slot)
            shown = {step.key for step in quantities.solution_steps(worked, known)}
            for other, its in list(self._related(slot.item.source)):
                if its.key in shown and not self.record(other).is_closed:
                    self._note(other, Event.REVEAL)
        self._note(slot, Event.REVEAL)

    def solution(self, slot: Slot) -> list[Line]:
        """For a closed blank: its steps and result, less whatever is still to be asked."""
        assert slot.item.source
        worked, hidden = self.worked(slot), self.hidden(slot.item.source)
        steps = quantities.solution_steps(worked, self._known(slot))
        if hidden & {
            part.part_of or part.key
            for step in (*steps, worked)
            for part in step.inputs
            if part.key not in self._known(slot)
        }:
            return [self.summary(slot)]
        return [quantities.line(step) for step in (*steps, worked)]

    def summary(self, slot: Slot) -> Line:
        """A closed blank's solution in one line."""
        assert slot.item.source
        return quantities.guarded_line(
            self._as_taken(slot), self._known(slot), self.hidden(slot.item.source)
        )

    def is_reopened(self, item: Blank | Choice) -> bool:
        """Whether it was answered before the author changed its problem's numbers."""
        if not isinstance(item, Blank) or self.record(Slot(item)).last:
            return False
        current = {(question.id, question.fingerprint) for question in self.lesson.questions}
        is_named = "id" in item.source.keys or item.id.startswith("id:")
        return any(
            record.earned
            and (name, fingerprint) not in current
            and (
                name == item.id if is_named else name.partition("/")[2] == item.id.partition("/")[2]
            )
            for (name, fingerprint, _), record in self.journal.records.items()
        )


def _is_right(found: dict[str, tuple[Slot, Earlier]], key: str) -> bool:
    return key in found and found[key][1].right
