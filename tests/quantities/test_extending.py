"""A new rule, and a new kind of answer, each take no more than is written here."""

import numpy as np
import pytest

from tests.support import marked, session_of, variant_of
from tutor.answers import AnswerType
from tutor.engine import RULE_TYPES, BayesRule, Rule
from tutor.errors import NotApplicable, TutorError
from tutor.quantities import QUANTITIES, find, line
from tutor.quantities.explanations import EXPLANATIONS, Explanation, Working, best_of
from tutor.quantities.likelihoods import likelihood
from tutor.quantities.posteriors import posterior
from tutor.quantities.table import all_named, quantity
from tutor.quantities.worked import Wording, Worked
from tutor.text.arithmetic import Name
from tutor.text.arithmetic.tree import as_tree

BELLS = """\
classes:
  A: {prior: 0.8, density: normal, mean: 0, sd: 1}
  B: {prior: 0.2, density: normal, mean: 2, sd: 1}
x: 1.5
loss: [[0, 12], [1, 0]]
"""


class MaxLikelihood(BayesRule):
    type = "ml"
    is_standard = True
    takes_actions = False

    @property
    def priors(self):
        return np.full(len(self.problem.classes), 1 / len(self.problem.classes))


class MostTypical(Explanation):
    def decision(self):
        fits = [likelihood(self.ev, j) for j in self.ev.classes]
        return Working(best_of(fits, self.rule, largest=True), "take the largest likelihood")

    def decision_mistakes(self):
        says = "'{answer}' goes by the priors, which this rule ignores."
        return self.by_largest("decision.largest_prior", self.ev.problem.priors, says)

    def threshold(self):
        return Working(as_tree(1))


class Stubborn(Rule):
    type = "stubborn"
    is_standard = True
    decisions = (0,)

    def decide(self, xs, posteriors=None):
        return np.zeros(len(xs), int)


@pytest.fixture(autouse=True)
def _rules(monkeypatch):
    for rule in (MaxLikelihood, Stubborn):
        monkeypatch.setitem(RULE_TYPES, rule.type, rule)


def printed(*path):
    variant = variant_of(BELLS)
    return str(line(find(variant.problem, Name(path))[0](variant.evaluation)))


def test_a_rule_with_its_explanation(monkeypatch):
    monkeypatch.setitem(EXPLANATIONS, "ml", MostTypical)
    # The standard normal density is 0.1295 at 1.5, and 0.3521 at 0.5.
    assert printed("ml", "decision") == "Decision: the larger of 0.1295 and 0.3521 → B"
    assert marked(BELLS, "ml.decision", "B").verdict == "right"
    assert marked(BELLS, "ml.decision", "A").mistake == "decision.largest_prior"


def test_a_rule_without_an_explanation_says_only_what_is_true():
    assert printed("ml", "decision") == "Decision: what the rule 'ml' gives at x → B"
    assert printed("ml", "threshold") == "θ = 1"
    assert printed("ml", "boundaries") == "Boundaries: x = (0 + 2) / 2 + 1 × ln(1) / (0 − 2) → 1"
    assert printed("ml", "class_error") == "P(error|ω₁) = 1 − Φ(1) = 0.1587"
    assert marked(BELLS, "ml.boundaries", "1").verdict == "right"
    assert marked(BELLS, "ml.threshold", "0.25").verdict == "wrong"


def test_a_rule_without_a_threshold_says_so():
    assert marked(BELLS, "stubborn.decision", "A").verdict == "right"
    with pytest.raises(NotApplicable, match="'stubborn' has no threshold"):
        printed("stubborn", "threshold")


class Odds(AnswerType):
    def read(self, typed, memory):
        try:
            ours, theirs = map(float, typed.split(":"))
        except ValueError:
            raise TutorError(self.how_to_type()) from None
        return ours / theirs

    def matches(self, answer, value, tolerance=None):
        return abs(answer / value - 1) < 0.01

    def show(self, value, *, given=False, digits=4):
        return f"{value:.{digits}g} : 1"

    def how_to_type(self):
        return "Type odds as 3 : 1."


def odds(ev):
    return Worked(posterior(ev, 0) / posterior(ev, 1), Odds(), Wording("Odds", "the odds"))


@pytest.fixture
def _odds():
    quantity()(odds)
    yield
    QUANTITIES.pop()
    all_named("odds").pop()


@pytest.mark.usefixtures("_odds")
def test_a_new_kind_of_answer():
    problem = "classes:\n  A: {prior: 0.8, likelihood: 0.3}\n  B: {prior: 0.2, likelihood: 0.4}\n"
    session = session_of(problem, "odds")
    question = session.focus
    assert question.guidance == "Find the odds. Type odds as 3 : 1."
    assert question.mark("3").feedback == "Type odds as 3 : 1."
    assert question.mark("1 : 4").feedback == "It is not 0.25 : 1."
    assert session.answer("6:2").verdict == "right"
    assert question.solution()[-1] == "Odds = 0.75 / 0.25 = 3 : 1"
