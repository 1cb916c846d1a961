"""A worksheet and its key, as Markdown."""

from collections.abc import Iterator, Sequence

from tutor.authoring.markup import code_block, item, maths, prose_markup, table, words
from tutor.course import Variant
from tutor.course.activities import Plot
from tutor.course.blanks import Blank
from tutor.course.lesson import Lesson, Page
from tutor.course.prose import Prose
from tutor.display.givens import _columns as class_cells
from tutor.display.givens import _rules, _title, class_label
from tutor.display.page import picture
from tutor.look import Look
from tutor.notation import stated
from tutor.progress.store import Store
from tutor.quantities import Form, Worked, line, solution_steps
from tutor.study.study import Study
from tutor.study.workbook import Slot

_PLOT_WIDTH, _PLOT_HEIGHT = 64, 14  # as wide as LaTeX's usual page takes in a fixed font
_SPACE = r"$\underline{\hspace{4cm}}$"
_UNWRAPPED = 10_000


def _grid(rows: Sequence[Sequence[str]]) -> str:
    return table(rows, [":--", *["--:"] * (len(rows[0]) - 1)])


def _givens(variant: Variant, hidden: frozenset[str]) -> Iterator[str]:
    if not variant.source.shows_givens:
        return
    problem, sheet, look = variant.problem, variant.sheet, Look()
    yield words(_title(variant, None, look).plain).replace("Given", "**Given**", 1)
    cells = [class_cells(variant, i, hidden) for i in sheet.classes]
    headings = list(dict.fromkeys(heading for own in cells for heading in own))
    yield _grid(
        [["Class", *map(maths, headings)]]
        + [
            [words(class_label(sheet, i, look).plain), *(words(own.get(h, "")) for h in headings)]
            for i, own in enumerate(cells)
        ]
    )
    if problem.states_loss:
        yield _grid(
            [[words("Loss λ"), *(words(f"is {name}") for name in problem.classes)]]
            + [
                [words(f"{sheet.alpha(a)} {name}"), *(words(stated(loss)) for loss in row)]
                for a, (name, row) in enumerate(
                    zip(problem.actions, problem.loss.tolist(), strict=True)
                )
            ]
        )
    yield from (words(rule.plain) for rule in _rules(problem, look, _UNWRAPPED))


def _how_to_answer(worked: Worked) -> str:
    options = " / ".join(worked.options)
    return {
        Form.NUMBER: "",
        Form.OPTION: f"({options})",
        Form.OPTIONS: f"(one for each, from the left: {options})",
        Form.SET: "(give every value, or none)",
    }.get(worked.form, "(row by row)" * bool(worked.columns))


def _question(study: Study, blank: Blank) -> str:
    worked, draw = study.book.worked(Slot(blank)), study.lesson.draw
    is_own = blank.prompt is not None and worked.meaning == blank.prompt.plain(draw)
    meaning = worked.meaning[:1].upper() + worked.meaning[1:]
    says = prose_markup(blank.prompt, draw) if blank.prompt and is_own else words(meaning)
    lead = " ".join(filter(None, (says, words(_how_to_answer(worked)))))
    sign = ":" if worked.options else " ="
    return item(f"{study.book.numbers[blank]}. ", [lead, f"{maths(worked.symbol)}{sign} {_SPACE}"])


def _exercise(study: Study, page: Page) -> Iterator[str]:
    blanks = [blank for blank in page.questions if isinstance(blank, Blank)]
    draw, source = study.lesson.draw, blanks[0].source
    for block in page.blocks:
        if isinstance(block, Prose):
            yield prose_markup(block, draw)
        elif isinstance(block, Plot):
            drawn = picture(study, block, Look(ascii=True), _PLOT_WIDTH, _PLOT_HEIGHT)
            yield code_block("\n".join(row.plain.rstrip() for row in drawn.lines))
    yield from _givens(draw.of(source), study.book.hidden(source))
    yield from (_question(study, blank) for blank in blanks)


def _heading(level: int, page: Page, k: int) -> str:
    return f"{'#' * level} Exercise {k}{': ' * bool(page.title)}{words(page.title)}"


def _document(parts: list[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def worksheet_text(sheet: Lesson, number: int) -> str:
    study = Study(sheet, Store())
    parts = [f"# {words(sheet.title)}: worksheet {number}", f"Name: {_SPACE}"]
    for k, page in enumerate(sheet.pages, start=1):
        parts += [_heading(2, page, k), *_exercise(study, page)]
    return _document(parts)


def _solutions(sheet: Lesson) -> Iterator[str]:
    number = 0
    for k, page in enumerate(sheet.pages, start=1):
        yield _heading(3, page, k)
        done: set[str] = set()
        for blank in page.questions:
            assert isinstance(blank, Blank)
            worked, number = blank.question(sheet.draw).worked, number + 1
            steps = [*solution_steps(worked, done), worked]
            done |= {step.key for step in steps}
            answer = f"{maths(worked.symbol)}: **{words(line(worked).value)}**"
            working = "\\\n".join(maths(str(line(step))) for step in steps if step.working)
            yield item(f"{number}. ", [answer, working])


def key_text(sheets: Sequence[Lesson]) -> str:
    """The sheets are numbered from 1."""
    name = sheets[0].entry.path.name
    parts = [
        f"# {words(sheets[0].title)}: key",
        "To mark worksheet N and have its mistakes named, give its answers in order:",
        code_block(f"bayes-tutor mark {name} --variant N -- ANSWER..."),
    ]
    for number, sheet in enumerate(sheets, start=1):
        parts += [f"## Worksheet {number}", *_solutions(sheet)]
    return _document(parts)
