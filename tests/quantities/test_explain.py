import math
import re

import pytest

from tests.support import PHARMA, cases, study_of, variant_of
from tutor.errors import TutorError
from tutor.expression import parse_typed
from tutor.quantities import Form, hints, line, survey

SHEETS = [pytest.param(variant_of(c["problem"]).sheet, id=c["id"]) for c in cases("problems")]


def derived(sheet):
    found = (worked for _, _, results in survey(sheet) for worked in results)
    return [
        w for w in found if w and not w.given and (w.options or all(map(math.isfinite, w.numbers)))
    ]


def unknown(name):
    raise TutorError("not arithmetic")


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_working_comes_to_the_value(sheet):
    """What a solution or the last hint prints must be true when typed into a calculator."""
    checked = 0
    for worked in derived(sheet):
        for text in (line(worked).working, hints(worked, {}, ())[-1].partition(" = ")[2]):
            if (
                worked.form is Form.NUMBER
                and not worked.argued
                and not re.search("[;…|F!ωₐ-ₜ₀-₉]|[A-EG-Z]", text)
                and re.search(r"\d", text)
            ):
                try:
                    value = parse_typed(text).evaluate(unknown)
                except TutorError:
                    continue
                assert value == pytest.approx(worked.number, rel=0.01, abs=1e-5), (worked.key, text)
                checked += 1
    assert checked


@pytest.mark.parametrize("sheet", SHEETS)
def test_every_quantity_has_an_idea_a_formula_and_mistakes_that_work(sheet):
    for worked in derived(sheet):
        assert len(hints(worked, {}, ())) >= 2, worked.key
        assert all("{" not in m.says.replace("{answer}", "") for m in worked.mistakes())


def test_three_hints_end_in_the_givens():
    study = study_of(PHARMA, "posterior(1)")
    _, formula, numbers = study.book.all_hints(study.focus)
    assert formula.startswith("P(ω₁|x) = p(x|ω₁) P(ω₁) / p(x)")
    assert numbers == "P(ω₁|x) = (0.3 × 0.95) / (0.3 × 0.95 + 0.5 × 0.05)"


def test_a_hint_uses_the_learners_answer_and_hides_an_open_one():
    study = study_of(PHARMA, "posterior(2)", "risk(1)")
    first, second = study.slots
    assert study.book.all_hints(second)[-1] == "R(α₁|x) = 6 × P(ω₂|x)"
    study.book.answer(first, "0.081")
    assert study.book.all_hints(second)[-1] == "R(α₁|x) = 6 × 0.081"


def test_a_prior_from_counts_is_worked_from_the_counts():
    problem = (
        "let: {ill: 30, all: 120}\nclasses:\n  A: {prior: ill/all}\n  B: {prior: 1 - ill/all}\n"
    )
    study = study_of(problem, "prior(1)")
    assert study.book.all_hints(study.focus)[-1] == "P(ω₁) = 30 / 120"


@pytest.mark.parametrize(
    ("density", "shown"),
    [
        ("uniform, low: 1, high: 5", "p(x|ω₁) = 0"),
        (
            "triangular, low: 0, high: 2, mode: 0",
            "p(x|ω₁) = 2 × (2 − 0.5) / ((2 − 0) × (2 − 0)) = 0.75",
        ),
    ],
)
def test_a_likelihood_is_worked_by_the_piece_that_holds(density, shown):
    problem = (
        f"classes:\n  A: {{density: {density}}}\n  B: {{density: exponential, rate: 1}}\nx: 0.5\n"
    )
    study = study_of(problem, "likelihood(1)")
    assert str(line(study.book.worked(study.focus))) == shown
