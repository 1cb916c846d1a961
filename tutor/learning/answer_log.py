"""What a learner has done at a lesson's questions, and what that makes known or leaves hidden."""

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from tutor.answers import PROBABILITY
from tutor.course.activities import Trial
from tutor.course.lesson import Item, Lesson, Page, questions_in
from tutor.course.problem_spec import ProblemSpec
from tutor.learning.assignments.access import check_is_free
from tutor.learning.hidden_givens import with_givens
from tutor.learning.linked_givens import carried_in
from tutor.learning.questions import KINDS, Question
from tutor.learning.questions.cell import SetupQuestion
from tutor.learning.scopes import scope_of
from tutor.learning.translated_answers import TranslatedAnswers, names_in
from tutor.learning.trials import Trials
from tutor.learning.twins import are_twins
from tutor.marking import Earlier, Marking, Verdict, discreet
from tutor.progress.attempts import Attempt, Event, Record, Records, since_restart
from tutor.progress.store import Store
from tutor.quantities import Worked
from tutor.quantities.setup import SETUP
from tutor.text.arithmetic import Value
from tutor.text.arithmetic.tree import Span
from tutor.text.hidden import Hidden
from tutor.text.messages import _, current_language

if TYPE_CHECKING:
    from tutor.experiments import Run

_MAX_TYPED = 2000  # what is longer cannot be an answer, and is not worth the disk


def storable(typed: str) -> str:
    return typed[:_MAX_TYPED].encode(errors="replace").decode()


class AnswerLog:
    """The attempts of one sitting at a lesson. Without a store, they are only kept in memory.

    `unasked` are quantities that stay hidden while any question is open, though none asks them.
    With a store it is a learner's, and refuses a lesson that is withheld from them, unless that
    `is_cleared`: it is the assignment itself with its answers taken out, or an author's preview.
    """

    def __init__(
        self,
        lesson: Lesson,
        store: Store | None = None,
        sitting: str = "",
        unasked: frozenset[str] = frozenset(),
        *,
        is_cleared: bool = False,
    ) -> None:
        if store and not is_cleared:
            check_is_free(lesson.entry, store)
        self.lesson = lesson
        self.store = store
        self.scope = scope_of(lesson.entry, sitting)
        self._unasked = unasked
        self._translated = TranslatedAnswers(lesson)
        self._wholes = {item: KINDS[type(item)](item, self) for item in lesson.questions}
        self._steps: dict[tuple[Question, str], Question | None] = {}
        self._markings: dict[tuple[Attempt, str], Marking | None] = {}  # by answer and language
        self._drafted: tuple[object, AnswerLog] | None = None
        self.questions = list(self._wholes.values())
        self.numbered = [question for question in self.questions if question.is_numbered]
        for number, question in enumerate(self.numbered, start=1):
            question.number = number
        self._by_root: dict[ProblemSpec, list[Question]] = {}
        for question in self.questions:
            if question.spec:
                self._by_root.setdefault(question.spec.root, []).append(question)
        self._twins: dict[ProblemSpec, list[Question]] = {}
        self._calculations = [question for question in self.questions if question.calculation]
        self.trial_of = dict(self._trials_before())
        self.trials = Trials(lambda: self.attempts, self.add)
        self.replay(self._stored())

    def _stored(self) -> list[Attempt]:
        return self.in_own_words(self.store.attempts(self.scope)) if self.store else []

    def in_own_words(self, rows: list[Attempt]) -> list[Attempt]:
        """Rows of the store, with the names that they have in this lesson's language."""
        return list(map(self._translated.as_shown, rows)) if self.lesson.original else rows

    def replay(self, history: list[Attempt]) -> None:
        """Take these for all that the learner has done."""
        self.history = history
        self.attempts = since_restart(history)
        self.records = Records(self.attempts)

    def reload(self) -> None:
        """Take in what another terminal has added, unless something of ours is still unsaved."""
        if self.store and not self.store.failure:
            self.replay(self._stored())

    def add(self, attempt: Attempt) -> None:
        """Write an attempt to the store, and then count it."""
        attempt = attempt._replace(at=time.time())
        if self.store:
            self.store.add(self.scope, self._translated.as_stored(attempt))
        self.history.append(attempt)
        if attempt.event == Event.RESTART:
            self.replay(self.history)
        else:
            self.attempts.append(attempt)
            self.records.add(attempt)

    # The questions

    def question(self, item: Item) -> Question:
        return self._wholes[item]

    def on(self, page: Page) -> list[Question]:
        return [self._wholes[item] for item in page.questions]

    def step(self, whole: Question, key: str) -> Question | None:
        """A step of a question, by the key that it is stored under."""
        if (whole, key) not in self._steps:
            self._steps[whole, key] = SetupQuestion.step_of(whole, key, self) or whole.step_for(key)
        return self._steps[whole, key]

    def with_steps(self, whole: Question) -> list[Question]:
        """The question, after its steps if it was split."""
        if not (keys := self.record(whole).steps):
            return [whole]
        return [*filter(None, (self.step(whole, key) for key in keys)), whole]

    def cells(self, spec: ProblemSpec, figure: str) -> list[Question]:
        """The cells of a problem's set-up or trees, less steps that were left open for good."""
        wholes = (each for each in self._by_root.get(spec.root, ()) if each.spec is spec)
        return [
            each
            for whole in wholes
            for each in self.with_steps(whole)
            if each.figure == figure and (self._is_open(each) or self.record(each).is_closed)
        ]

    def record(self, question: Question) -> Record:
        return self.records.of(question.id, question.fingerprint, question.step)

    def tries_left(self, question: Question) -> int | None:
        """None where tries are unlimited."""
        return None

    def news(self, question: Question) -> str:
        """What has become of the question since the learner last worked on it."""
        if not self.is_reopened(question):
            return ""
        if not question.spec:
            return _("The author has changed this question, so it is open again.")
        return _("The author has changed this problem's numbers, so its questions are open again.")

    def is_reopened(self, question: Question) -> bool:
        """Whether it was answered before the author changed its numbers, or its right option."""
        if self.record(question.whole).last:
            return False
        current = {(each.id, each.fingerprint) for each in self.questions}
        is_named = not question.spec or "id" in question.spec.keys or question.id.startswith("id:")

        def is_same(name: str) -> bool:
            if is_named:
                return name == question.id
            return name.partition("/")[2] == question.id.partition("/")[2]

        return any(
            record.earned and (name, fingerprint) not in current and is_same(name)
            for (name, fingerprint, _step), record in self.records.items()
        )

    # Experiments

    def _trials_before(self) -> Iterator[tuple[Item, Trial]]:
        latest: dict[ProblemSpec | None, Trial] = {}
        for block in (block for page in self.lesson.pages for block in page.blocks):
            if isinstance(block, Trial):
                latest[block.spec] = block
            for item in questions_in(block):
                if self._wholes[item].on_run:
                    yield item, latest[item.spec]

    def run_for(self, question: Question) -> "Run | None":
        """The learner's run that a question asks about, once it is made."""
        trial = self.trial_of.get(question.item)
        return self.trials.result(trial) if trial else None

    def awaits_run(self, question: Question) -> bool:
        return question.on_run and not self.trials.latest(self.trial_of[question.item])

    def is_of_earlier_run(self, question: Question) -> bool:
        """Whether the experiment has been run again since this was answered."""
        trial, answer = self.trial_of.get(question.item), self.record(question).last
        run = self.trials.latest(trial) if trial else None
        latest = (each for each in reversed(self.attempts) if each is run or each is answer)
        return bool(run and answer and next(latest) is run)

    # What is known, and what is hidden

    def _related(
        self,
        spec: ProblemSpec,
        is_wanted: Callable[[Question], bool],
        among: list[Question] | None = None,
    ) -> Iterator[tuple[Question, Worked]]:
        """The wanted questions and steps whose true value is true of this problem too, in order.

        They are sought in the problems that share its root, unless `among` says where.
        """
        evaluation = self.lesson.parameters.of(spec).evaluation
        for whole in self._by_root.get(spec.root, ()) if among is None else among:
            if not self.awaits_run(whole):
                for question in filter(is_wanted, self.with_steps(whole)):
                    worked = question.worked
                    if worked and (whole.spec is spec or worked.holds_on(evaluation)):
                        yield question, worked

    def _is_open(self, question: Question) -> bool:
        is_needless = bool(question.figure) and self.record(question.whole).is_closed
        return not (self.record(question).is_closed or is_needless)

    def _open_setup(self, spec: ProblemSpec) -> list[Question]:
        """The open cells of this problem's set-up, and those that it takes over with `from`."""
        owners = [spec]
        while parent := owners[-1].parent:
            owners.append(parent)
        related = self._related(spec, lambda each: each.figure == SETUP and self._is_open(each))
        return [question for question, _worked in related if question.spec in owners]

    def awaits_setup(self, spec: ProblemSpec) -> bool:
        """Whether a given of this problem is still to be found in a story."""
        return bool(self._open_setup(spec))

    def _has_value(self, question: Question) -> bool:
        record = self.record(question)
        return record.revealed or record.marked is not None

    def answers(
        self, spec: ProblemSpec, asked: Question | None = None
    ) -> dict[str, tuple[Question, Earlier]]:
        """The learner's answers to a problem, by quantity. Wrong ones count only before `asked`."""
        found: dict[str, tuple[Question, Earlier]] = {}
        trial = self.trial_of.get(asked.item) if asked else None
        is_before = True
        related = self._related(spec, lambda each: each is asked or self._has_value(each))
        for other, worked in related:
            is_before = is_before and other is not asked
            # An answer about one run says nothing of another.
            is_of_other_run = self.trial_of.get(other.item, trial) is not trial
            if other is asked or is_of_other_run or self.is_of_earlier_run(other):
                continue
            record, key = self.record(other), worked.key
            is_known = key in found and found[key][1].right
            if record.revealed:
                found[key] = other, Earlier(worked.as_shown, True, worked.symbol)
            elif record.marked and (record.is_closed or (is_before and not is_known)):
                is_plain = other.figure == SETUP and worked.kind is not PROBABILITY
                value = record.marked.value
                found[key] = other, Earlier(value, record.is_closed, worked.symbol, is_plain)
        return found

    def earlier(self, question: Question) -> dict[str, Earlier]:
        """The answers that this one may be worked from, those to earlier problems included."""

        def of(spec: ProblemSpec) -> dict[str, Earlier]:
            answers, implied = self.answers(spec, question), dict[str, Earlier]()
            for other, answer in answers.values():
                implied |= other.implies(answer) if other.spec is spec else {}
            return implied | {key: found[1] for key, found in answers.items()}

        if not question.spec:
            return {}
        return carried_in(self.lesson.parameters.of(question.spec), of) | of(question.spec)

    def _of_twins(self, spec: ProblemSpec) -> list[Question]:
        """The questions of other problems that state the same case as this one."""
        if spec not in self._twins:
            self._twins[spec] = [
                question
                for question in self.questions
                if question.spec
                and question.spec.root is not spec.root
                and are_twins(spec, question.spec, self.lesson.parameters)
            ]
        return self._twins[spec]

    def _open_keys(self, spec: ProblemSpec) -> frozenset[str]:
        keys = {worked.key for _question, worked in self._related(spec, self._is_open)}
        twins = self._related(spec, self._is_open, self._of_twins(spec))
        # What a twin asks of its givens stays on show here: this problem may need it.
        return frozenset(keys | {worked.key for _question, worked in twins if not worked.given})

    def hidden(self, spec: ProblemSpec, *, asked_only: bool = False) -> Hidden:
        """What nothing on screen may give away about a problem."""
        parameters = self.lesson.parameters
        calculations = [
            (parameters.of(question.spec), question.calculation)
            for question in self._calculations
            if question.spec and question.calculation and not self.record(question).is_closed
        ]
        hidden = with_givens(parameters.of(spec), self._open_keys, calculations)
        if self.awaits_setup(spec):
            hidden = hidden.with_setup()
        return Hidden(hidden | self._unasked) if hidden and not asked_only else hidden

    def memory(self) -> dict[str, Value]:
        """What `#1`, `#2` and `ans` stand for."""
        found: dict[str, Value] = {}
        for question in self.numbered:
            record = self.record(question)
            if record.revealed and question.worked:
                found[f"#{question.number}"] = question.worked.as_shown
            elif record.marked:
                found[f"#{question.number}"] = record.marked.value
        for attempt in reversed(self.attempts):
            if isinstance(attempt.value, float):
                return found | {"ans": attempt.value}
        return found

    # What a learner does

    def note(self, question: Question, event: Event, **details: Any) -> None:
        """Record something that was done at a question."""
        skill = question.worked.skill if question.worked else ""
        self.add(Attempt(event, question.id, question.step, question.fingerprint, skill, **details))

    def _mark(self, question: Question, typed: str) -> Marking:
        marking = question.mark(typed)
        # What is said of a cell names no other.
        if question.figure or not (marking.mistake and question.spec and question.worked):
            return marking
        related = self._related(question.spec, self._is_open)
        still_open = (worked for other, worked in related if other is not question)
        return discreet(marking, question.worked, still_open)

    def answer(self, question: Question, typed: str) -> Marking:
        """Mark an answer, and record it."""
        marking = self._mark(question, typed := storable(typed))
        self.note(
            question,
            Event.ANSWER,
            typed=typed,
            value=marking.value,
            verdict=marking.verdict,
            mistake=marking.mistake,
            certain=marking.certain,
        )
        self._markings[self.history[-1], current_language()] = marking
        return marking

    def skip(self, question: Question) -> None:
        if not self.record(question).is_passed:
            self.note(question, Event.SKIP)

    def reveal(self, question: Question) -> None:
        """Give up a question, and with it any open one whose answer its solution shows."""
        shown = question.solution_keys()
        if question.spec and question.figure != SETUP and not question.own_solution():
            for cell in self._open_setup(question.spec):  # a working is full of givens
                self.note(cell, Event.REVEAL)
        related = list(self._related(question.spec, self._is_open)) if question.spec else []
        for other, worked in related:
            if worked.key in shown and self._is_open(other):
                self.note(other, Event.REVEAL)
        self.note(question, Event.REVEAL)

    def feedback(self, answer: Attempt) -> str:
        """What the tutor says to a stored answer."""
        marking = self._marking(answer)
        return marking.feedback if marking else ""

    def span(self, answer: Attempt) -> Span | None:
        """The wrong part of a stored answer's text."""
        marking = self._marking(answer)
        return marking.span if marking else None

    def _marking(self, answer: Attempt) -> Marking | None:
        """A stored answer marked again, as things stood then.

        The stored verdict stands. If today's marking differs from it, there is none.
        """
        key = (answer, current_language())
        if key not in self._markings:
            self._markings[key] = self._marked_again(answer)
        return self._markings[key]

    def _marked_again(self, answer: Attempt) -> Marking | None:
        then = AnswerLog(self.lesson)
        then.trials.made = dict(self.trials.made)
        then.replay(self.history[: self.history.index(answer)])
        whole = next((each for each in then.questions if each.id == answer.question), None)
        if whole is None or then.awaits_run(whole):
            return None
        if not (question := then.step(whole, answer.step) if answer.step else whole):
            return None
        if answer.verdict == Verdict.UNREADABLE and (refusal := question.refusal(answer.typed)):
            return Marking(Verdict.UNREADABLE, refusal)
        marking = then._mark(question, answer.typed)
        is_same = (marking.verdict, marking.value) == (answer.verdict, answer.value)
        return marking if is_same else None

    # Answers that are marked only when they are handed in

    @property
    def drafts(self) -> dict[str, str]:
        """The latest text for each question, by its id. What came after the hand-in is left out."""
        found = {}
        for attempt in self.attempts:
            if attempt.event != Event.DRAFT:
                break
            found[attempt.question] = attempt.typed
        return found

    def draft(self, question: Question, typed: str) -> str:
        """Keep an answer unmarked, or say why it cannot be read. Empty text withdraws it."""
        named = None  # by which a decision can be shown in another language
        if typed := storable(typed.strip()):
            drafted = self.as_drafted(question).question(question.item)
            if refusal := drafted.refusal(typed):
                return refusal
            value = drafted.mark(typed).value
            named = value if names_in(value) else None
        if typed != self.drafts.get(question.id, ""):
            self.add(Attempt(Event.DRAFT, question.id, typed=typed, value=named))
        return ""

    def mark_drafts(self, drafts: dict[str, str], before: Question | None = None) -> None:
        """Mark the drafts in order, one try each, so that errors are carried forward."""
        for question in self.questions:
            if before and question.item is before.item:
                break
            if typed := drafts.get(question.id):
                self.answer(question, typed)
            else:
                self.skip(question)

    def as_drafted(self, before: Question) -> "AnswerLog":
        """A copy in which the drafts before a question are marked, for `#1` and `ans` to use."""
        state = before, self.drafts
        if self._drafted is None or self._drafted[0] != state:
            copy = AnswerLog(self.lesson)
            copy.mark_drafts(self.drafts, before)
            self._drafted = state, copy
        return self._drafted[1]
