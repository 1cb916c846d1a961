"""Mutated lessons: each is refused at a line, or else shows and can be answered.

HYPOTHESIS_PROFILE=long runs it at length.
"""

import re
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from tests.course.reading import block, read
from tests.support import write
from tutor.authoring.reviewing import answer_lines
from tutor.course.blanks import Blank
from tutor.course.catalogue import read_entry
from tutor.course.loader import read_lesson, skim_lesson
from tutor.errors import TutorError
from tutor.export.handouts import key_view, worksheet_view
from tutor.export.markdown import markdown
from tutor.learning.session import Session
from tutor.progress.store import Store
from tutor.quantities import QUANTITIES
from tutor.terminal.layout import Layout
from tutor.text.look import Look

STORY = (
    "A *b* {{ p }} $\\frac{ {{ c }} }{2}$ [d](e)\n\n| a | b |\n|---|---|\n| 1 | "
    "{{ prior(1) }} |\n\n"
)
LETS = "id: one\nlet:\n  p: 0.7 in 0.6..0.9\n  c: 4 in 2..9\nrequire: c > p\n"
CLASSES = (
    "classes:\n  a: {prior: p, %s}\n  b: {prior: 1 - p, %s}\nloss:\n  go: [0, c]\n  stop: [1, 0]\n"
)
KINDS = [
    ("likelihood: 0.3", "likelihood: 0.5", "", "risk", "frequencies"),
    (
        "density: normal, mean: 0, sd: 1",
        "density: normal, samples: [1, 2, 4]",
        "  wait: 0.4\nx: 1\nrules: {mine: {boundaries: [1], regions: [a, b]}}",
        "min_risk.boundaries\n- mine.error_rate",
        "errors",
    ),
    (
        "density: uniform, low: 0, high: 3",
        "density: laplace, location: 2, scale: 1",
        "x: 1",
        "min_error.regions\n- discriminant",
        "risks",
    ),
    (
        "density: normal, mean: [0, 0], covariance: [[2, 1], [1, 2]]",
        "density: normal, mean: [2, 1], covariance: [[2, 1], [1, 2]]",
        "x: [1, 1]",
        "inverse_covariance(a)\n- min_error.hyperplane",
        "regions",
    ),
    (
        "density: table, p: {u: 0.2, v: 0.8}",
        "density: table, p: {u: 0.6, v: 0.4}",
        "x: u",
        "min_risk.expected_loss",
        "densities",
    ),
    (
        "density: bernoulli, p: [0.2, 0.7]",
        "density: bernoulli, rows: 8, ones: [1, 5]",
        "x: [1, 0]",
        "feature_probability(b)",
        "posteriors",
    ),
    ("density: poisson, rate: 2", "density: binomial, n: 9, p: 0.5", "x: 3", "joint", "errors"),
]
OWN = (
    "- answer: 2 * posterior(a)\n  prompt: Twice?\n  hint: See {{ c }}\n  tolerance: 2%\n"
    "  mistakes: [{answer: prior(a), feedback: No.}]"
)
SEEDS = [
    "---\nid: l\n---\n# T\n\n## P\n\n"
    + block("problem", LETS + CLASSES % (a, b) + rest)
    + STORY
    + block("plot", plot)
    + block("ask", f"- {ask}\n- min_risk.decision\n{OWN}")
    + "Why?\n\n- [x] Yes\n  > So {{ evidence }}\n- [ ] No\n\n## Q\n\n"
    + block("problem", "from: one\nlet: {c: one.risk(go)}")
    + block("ask", "- break_even_loss(go, b)")
    for a, b, rest, ask, plot in KINDS
]
ODD = [
    *("0", "1", "-1", "0.5", "1e308", "-1e308", "1e-320", "1e9", "1/3", "[]", "{}", "''", "[1]"),
    *("[[1]]", "[1, [2]]", "{a: 1}", "x", "p", "a", "go", "one", "run", "é", "中", "\x1b", "\n"),
    *("", " ", "$", "$$", "{{", "}}", "`", "```", "|", "#", "> ", "- ", "<!--", "\\", ":", ","),
    *("variance", "samples", "normal", "triangular", "cauchy", "estimator", "percent(p)", "1 < 2"),
    *("min_risk.decision", "min_risk.regions", "say a is b", "x_label", "\n## R\n", "test(1)"),
    *(quantity.name for quantity in QUANTITIES),
]


@st.composite
def lessons(draw):
    tokens = re.findall(r"(?s)\d+\.\d+|\w+|.", draw(st.sampled_from(SEEDS)))
    places = [k for k, token in enumerate(tokens) if token != " "]
    numbers = [k for k, token in enumerate(tokens) if token[0].isdigit()]
    for _ in range(draw(st.integers(1, 3))):
        if draw(st.booleans()):
            tokens[draw(st.sampled_from(numbers))] = draw(st.sampled_from(ODD[:18]))
        else:
            tokens[draw(st.sampled_from(places))] = draw(st.sampled_from(ODD + tokens))
    lines = "".join(tokens).split("\n")
    dropped = draw(st.sets(st.integers(0, len(lines)), max_size=1))
    return "\n".join(line for k, line in enumerate(lines) if k not in dropped)


def work_through(lesson):
    session = Session(lesson, Store())
    for _ in lesson.pages:
        answer_lines(session, Look(), 76)
        while question := session.focus:
            session.hint()
            Layout(session, Look(), 80, 22).frame(None, False)
            if isinstance(question.item, Blank):
                worked = question.worked
                exact = (
                    item if isinstance(item, str) else repr(float(item)) for item in worked.numbers
                )
                marking = session.answer(";".join(exact) or "none")
                assert marking.verdict == "right", (worked.key, worked.value, marking)
            else:
                session.reveal()
                session.forward()
        Layout(session, Look(ascii=True), 130, 40).frame(None, True)
        session.next_page()


def test_the_seeds_are_sound():
    assert [read(seed)[1] for seed in SEEDS] == [[]] * len(SEEDS)


@given(lessons())
def test_a_mutated_lesson_is_refused_at_a_line_or_works(text):
    lesson, faults = read(text)
    assert all(1 <= fault.place.line <= text.count("\n") + 2 for fault in faults)
    if lesson.pages:
        work_through(lesson)
    if lesson.exercises:
        excerpt = lesson.with_only(lesson.exercises[0], lesson.parameters)
        assert "1. " in markdown(worksheet_view(excerpt, 1))
        assert "1. " in markdown(key_view([excerpt]))


@given(lessons())
def test_skimming_a_lesson_first_changes_nothing_of_what_is_read(text):
    def summary(lesson, faults):
        return [(q.id, q.fingerprint) for q in lesson.questions], list(map(str, faults))

    with tempfile.TemporaryDirectory() as folder:
        entry = read_entry(write(Path(folder) / "lesson.md", text))
        expected = summary(*read_lesson(entry))
        if skimmed := skim_lesson(entry):
            with suppress(TutorError):
                Layout(Session(skimmed, Store()), Look(), 80, 22).frame(None, False)
        assert summary(*read_lesson(entry)) == expected
