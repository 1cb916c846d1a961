"""The parts of a page in progress that are not questions: givens, plots, experiments, status."""

from rich.text import Text

from tutor import plots
from tutor.course.activities import Plot, Trial, samples_of
from tutor.course.problem_spec import ProblemSpec
from tutor.course.variant import Variant
from tutor.learning.answer_log import AnswerLog
from tutor.learning.clock import HURRY, seconds_left, time_left_text
from tutor.learning.session import Session
from tutor.quantities.setup import SETUP
from tutor.terminal.figures import figure_lines
from tutor.terminal.givens import givens
from tutor.terminal.lines import Lines, paragraph, styled
from tutor.text.actions import Action
from tutor.text.hidden import Hidden
from tutor.text.look import ACCENT, MUTED, NOTICE, RIGHT, Look
from tutor.text.messages import _, cached_by_language, pgettext
from tutor.views.symbols import Symbols

_MAX_PAGE_DOTS, _MAX_QUESTION_DOTS = 16, 20


def _needed_again(session: Session, spec: ProblemSpec) -> list[str]:
    """The answers from other pages that this page's questions are worked from."""
    here = session.log.on(session.page)
    asked = [worked for q in here if q.spec is spec and not q.on_run and (worked := q.worked)]
    answers = {k: a for k, a in session.log.answers(spec).items() if a[0].whole not in here}
    needed: dict[str, str] = {}
    pending = [part for worked in asked for part in worked.inputs] if answers else []
    seen = {worked.key for worked in asked}
    for worked in pending:
        if worked.key in seen:
            continue
        seen.add(worked.key)
        if worked.key not in answers:
            pending += worked.inputs
        elif not worked.given or not answers[worked.key][1].right:
            question, earlier = answers[worked.key]
            number = f"#{question.number} " if question.number else ""
            says = f"{number}{earlier.symbol} = {worked.show(earlier.value)}"
            doubted = _("{answer} (not right yet)").format(answer=says)
            needed[worked.key] = says if earlier.right else doubted
    return [needed[key] for key in answers if key in needed]


def given_lines(session: Session, look: Look, width: int) -> Lines:
    """The givens of the problem at hand, and the learner's earlier answers that it needs."""
    if (spec := session.spec) is None:
        return []
    variant, hidden = session.lesson.parameters.of(spec), session.log.hidden(spec)
    asked = [worked for q in session.log.on(session.page) if not q.on_run and (worked := q.worked)]
    is_worked = any(part.given for worked in asked for part in (worked, *worked.inputs))
    trial, trials = session.pinned or session.trial, session.log.trials
    run = (
        trials.result(trial) if trial and trial.spec is spec and trials.is_swapped(trial) else None
    )
    known = tuple(_needed_again(session, spec))
    if session.focus and session.focus.figure == SETUP:  # it is drawn where it is typed in
        return []
    if (setup := session.log.cells(spec, SETUP)) and (hidden.has_setup or not spec.shows_givens):
        is_begun = any(session.log.record(each).is_passed for each in setup)
        if is_begun or not session.mode.marks_at_once:
            return figure_lines(session, setup[0], look, width, known)
        return []
    return _givens(
        variant,
        look,
        width,
        hidden,
        known,
        brief=not is_worked,
        swapped=run.fitted if run else None,
        symbols=Symbols.of(session.page.blanks, spec),
    )


_givens = cached_by_language(16)(givens)


def picture(log: AnswerLog, plot: Plot, look: Look, width: int, height: int) -> plots.Picture:
    """A lesson's plot, without what is still to be asked."""
    variant, hidden = log.lesson.parameters.of(plot.spec), log.hidden(plot.spec)
    if hidden.plot(plot.name):
        says = _("The plot would give answers away, so it waits until every cell is right.")
        return plots.Picture(paragraph(says, look, width, MUTED), "")
    return _picture(variant, plot.name, plot.rule, hidden, look, width, height)


@cached_by_language(16)
def _picture(
    variant: Variant,
    name: str,
    rule: str | None,
    hidden: Hidden,
    look: Look,
    width: int,
    height: int,
) -> plots.Picture:
    return plots.draw(
        name,
        variant.problem,
        width=width,
        height=height,
        look=look,
        hidden=hidden,
        rule=rule,
        samples=samples_of(variant),
    )


def run_lines(session: Session, trial: Trial, look: Look, width: int) -> Lines:
    """The learner's own run, without the figures that they are still to work out."""
    from tutor.terminal.counts import count_lines

    if (run := session.log.trials.result(trial)) is None:
        return []
    before = session.log.trials.before_swap(trial)
    lines = count_lines(run, look, width, session.log.hidden(trial.spec), before)
    if before:
        note = _("The losses are swapped. What that changed is shown as before → after.")
        lines += paragraph(note, look, width, NOTICE)
    return lines


def main_picture(session: Session, look: Look, width: int, height: int) -> plots.Picture | None:
    """The picture that belongs with the learner's place: of their run, or of the problem."""
    latest = next((b for b in session.blocks[::-1] if isinstance(b, Plot | Trial)), None)
    if isinstance(latest, Trial) and (run := session.log.trials.result(latest)):
        from tutor.terminal.counts import pictured_rule, run_picture

        worked = session.focus.worked if session.focus and session.pinned else None
        asked = Hidden([worked.key] if worked else [])
        about = (name for name in run.tallies if asked.of_run(rule=name))
        rule = next(about, pictured_rule(run))
        return run_picture(run, rule, look, width, height, session.log.hidden(latest.spec))
    plot = session.plot
    return picture(session.log, plot, look, width, height) if plot else None


def _dots(done: list[bool], here: int, colour: str, look: Look) -> Text:
    dots = [
        (look.pick("●", "*"), colour) if is_done else (look.pick("○", "."), MUTED)
        for is_done in done
    ]
    dots[here] = look.pick("◐", "@"), ACCENT
    return Text.assemble(*dots)


def _page_status(session: Session, look: Look) -> Text:
    pages, here = session.pages, session.page_number
    place = _("{page} of {pages}").format(page=here + 1, pages=len(pages))
    done = [each.is_done and bool(each.page.questions or k < here) for k, each in enumerate(pages)]
    dots = _dots(done, here, RIGHT, look) if len(pages) <= _MAX_PAGE_DOTS else Text()
    return styled(look, dots, (f"  {place}", MUTED))


def _draft_status(session: Session, look: Look) -> Text:
    drafts = {q: log.drafts.get(q.id) for log, page in session.pages for q in log.on(page)}
    done = [bool(draft) for draft in drafts.values()]
    if len(done) > _MAX_QUESTION_DOTS or not session.focus:
        return styled(look, (_("{count} answered").format(count=sum(done)), MUTED))
    return _dots(done, list(drafts).index(session.focus), ACCENT, look)


def status(session: Session, look: Look) -> Text:
    """The right end of the title bar: how far the learner has come."""
    if says := session.material.status:
        return styled(look, (says, MUTED))
    if not session.mode.marks_at_once:
        return _draft_status(session, look)
    badge = f"{session.badge}  " if session.badge else ""
    return styled(look, (badge, NOTICE), _page_status(session, look))


def title_bar(session: Session, look: Look) -> tuple[Text, Text]:
    """Its two ends: what the page is, and the progress with any time left."""
    context, name = session.title
    lead = f"{context} › " if context and name else ""
    progress = status(session, look)
    if (left := seconds_left(session.material)) is not None:
        clock = time_left_text(left), f"bold {NOTICE}" if left <= HURRY else "bold"
        progress = styled(look, progress, "  ", clock)
    return styled(look, (lead, MUTED), (name or context, "bold")), progress


def relabelled(actions: list[Action], *, reads_on: bool, has_plot: bool = False) -> list[Action]:
    """A session's actions, with the footer's labels that depend on what is in view."""
    labels = {}
    if has_plot:
        labels["plot"] = pgettext("in place of the plot", "text")
    if reads_on:
        labels["enter"] = _("read on")
    return [each._replace(footer=labels.get(each.id, each.footer)) for each in actions]
