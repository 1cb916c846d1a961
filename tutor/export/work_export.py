"""A learner's own work as a document to keep. It holds no answer that they have not seen."""

import re
from collections.abc import Iterator

from tutor.course.activities import Trial
from tutor.course.catalogue import Course
from tutor.course.choices import Choice
from tutor.course.loader import load_lesson
from tutor.export.markdown import markdown
from tutor.export.markup import escaped
from tutor.learning.answer_log import AnswerLog
from tutor.learning.assignments import access
from tutor.learning.assignments.logs import counted_log
from tutor.learning.assignments.terms import graded_scope
from tutor.learning.overview import Overview, Row, course_ids
from tutor.learning.questions import Question
from tutor.learning.questions.explain import judgements
from tutor.learning.quiz.quiz import reopened
from tutor.learning.report.report import read_report
from tutor.learning.scopes import scope_of
from tutor.progress.attempts import Attempt, Event
from tutor.progress.quizzes import stored_quizzes
from tutor.progress.store import Store
from tutor.text.look import Look
from tutor.text.messages import N_, _
from tutor.text.wording import between_facts, colon, comma
from tutor.views.blocks import Block, Heading, Items, Paragraph
from tutor.views.counts import counts_view
from tutor.views.givens import givens_view
from tutor.views.phrases import Phrase, Verbatim, fill, strong
from tutor.views.quiz_review import review_view
from tutor.views.readiness import when
from tutor.views.report import summary_view
from tutor.views.symbols import Symbols
from tutor.views.tallies import rules_of, run_picture

_HELP: dict[str, str] = {
    Event.HINT: N_("{time}, took a hint"),
    Event.SPLIT: N_("{time}, took it step by step"),
    Event.REVEAL: N_("{time}, saw the solution"),
    Event.SKIP: N_("{time}, skipped it"),
}
_VERDICTS = {
    # Translators: the verdict on an answer.
    "right": N_("right"),
    # Translators: the verdict on an answer.
    "close": N_("close"),
    # Translators: the verdict on an answer that rightly follows from an earlier wrong one.
    "carried": N_("carried"),
    "wrong": N_("wrong"),
    "unreadable": N_("unreadable"),
}


def _deed(attempt: Attempt, question: Question, log: AnswerLog) -> Phrase:
    if attempt.event != Event.ANSWER:
        return _(_HELP[attempt.event]).format(time=when(attempt.at))
    typed = attempt.typed
    if attempt.verdict == "written":
        return fill(_("{time}, wrote: {answer}"), time=when(attempt.at), answer=Verbatim(typed))
    if attempt.verdict == "judged":
        says = _("{time}, judged whether it makes the solution's point: {judgement}.")
        return fill(says, time=when(attempt.at), judgement=strong(judgements()[attempt.value]))
    if attempt.verdict != "unreadable" and isinstance(question.item, Choice):
        typed = between_facts().join(option.rstrip(".。") for option in attempt.value)
    answered = fill(
        _("{time}, step {step}: {answer}: {verdict}.")
        if attempt.step
        else _("{time}, {answer}: {verdict}."),
        time=when(attempt.at),
        step=attempt.step,
        answer=Verbatim(typed),
        verdict=strong(_(_VERDICTS[attempt.verdict or "unreadable"])),
    )
    return answered if attempt.verdict == "right" else (answered, " ", log.feedback(attempt))


def _run(trial: Trial, log: AnswerLog) -> Iterator[Block]:
    """The learner's latest run of an experiment, without the figures that are still asked."""
    run = log.trials.result(trial)
    assert run is not None
    hidden, before = log.hidden(trial.spec), log.trials.before_swap(trial)
    yield from counts_view(run, hidden, before)
    if before:
        yield Paragraph(_("The losses are swapped. What that changed is shown as before → after."))
    yield from (run_picture(run, rule, hidden) for rule in rules_of(run) if rule.is_worth_showing)


def _attempts(log: AnswerLog) -> Iterator[Block]:
    """Each run; and each question that was tried, under its givens, with all that was done."""
    lesson = log.lesson
    made: dict[tuple[str, str], list[Attempt]] = {}
    for attempt in log.history:
        made.setdefault((attempt.question, attempt.fingerprint), []).append(attempt)
    for page in lesson.pages:
        tried = [each for each in log.on(page) if (each.id, each.fingerprint) in made]
        runs = [each for each in page.blocks if isinstance(each, Trial) and log.trials.latest(each)]
        done: list[Trial | Question] = [*runs, *tried]
        if done and page.title:
            yield Heading(page.title, 3)
        spec = None
        for each in done:
            if each.spec and each.spec is not spec:
                spec = each.spec
                variant, symbols = lesson.parameters.of(spec), Symbols.of(page.blanks, spec)
                yield from givens_view(variant, log.hidden(spec), symbols=symbols)
            if isinstance(each, Trial):
                yield from _run(each, log)
            else:
                attempts = made[each.id, each.fingerprint]
                yield Paragraph(strong(each.title))
                yield Items([Paragraph(_deed(attempt, each, log)) for attempt in attempts])


def lesson_view(row: Row, store: Store) -> Iterator[Block]:
    """A lesson's counts, and every attempt in it."""
    yield Heading(row.title)
    if done := row.standing:
        says = _("{right} of {total} right, {first} at the first try, {unaided} unaided.")
        yield Paragraph(
            says.format(
                right=done.right, total=done.questions, first=done.first_try, unaided=done.unaided
            )
        )
    if row.error:
        yield Paragraph(str(row.error))
    elif row.is_withheld:
        yield Paragraph(access.refusal(row.terms).message)
    elif row.terms.assignment.is_graded:
        yield from _attempts(counted_log(load_lesson(row.entry), store))
    else:  # an instructor reads the work on a lesson that has been hidden since
        yield from _attempts(AnswerLog(load_lesson(row.entry), store, is_cleared=True))


def quizzes_view(course: Course, store: Store) -> Iterator[Block]:
    """The review of each quiz that was handed in."""
    for stored in reversed(stored_quizzes(store, course_ids(course))):
        if stored.score is not None and (quiz := reopened(stored, course, store)):
            yield Heading(_("Quiz of {time}").format(time=when(stored.at)))
            yield from review_view(quiz, level=3)


def work_view(learner: str, overview: Overview) -> Iterator[Block]:
    """The learner's report, then every attempt in each lesson, then each quiz."""
    report, course, store = read_report(overview), overview.course, overview.store
    yield Heading(("Bayes Tutor", colon(), Verbatim(learner), comma(), when(report.now)), 1)
    yield from summary_view(report)
    not_begun = []
    for row in report.lessons:
        scope = graded_scope(row.entry) if row.terms.assignment.is_graded else scope_of(row.entry)
        if row.error or store.firsts(scope, since_restart=False):
            yield from lesson_view(row, store)
        else:
            not_begun.append(Paragraph(row.title))
    if not_begun:
        yield Heading(_("Lessons not begun"))
        yield Items(not_begun)
    yield from quizzes_view(course, store)


def work_markdown(learner: str, overview: Overview, look: Look) -> str:
    """What `report --markdown` prints."""
    text = markdown(work_view(learner, overview)).rstrip()
    # In ASCII a sign such as × turns into a star, which must not be taken for markup.
    return re.sub(r"[^\0-\x7f]+", lambda found: escaped(look.text(found[0])), text)
