"""What each action is expected to cost."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from tutor.answers import SIZE
from tutor.errors import NotApplicable
from tutor.quantities.evaluation import MANY, Evaluation
from tutor.quantities.likelihoods import likelihood
from tutor.quantities.posteriors import belief, joint, observed
from tutor.quantities.priors import prior
from tutor.quantities.table import Index, quantity
from tutor.quantities.worked import Mistake, Role, Wording, Worked
from tutor.text.arithmetic import Tree, total
from tutor.text.arithmetic.operators import ratio
from tutor.text.arithmetic.tree import as_tree, sum_of
from tutor.text.phrases import Later, _


def _weigh(losses: Sequence[float], weights: Sequence[float]) -> float:
    return total(loss * weight for loss, weight in zip(losses, weights, strict=True))


def _costs(ev: Evaluation, a: int, classes: Sequence[int]) -> list[Tree]:
    """λₐⱼ P(ωⱼ|x) for each of these classes whose loss is not 0."""
    return [ev.loss(a, j) * belief(ev, j) for j in classes if ev.loss(a, j).number]


def _risk_working(ev: Evaluation, a: int) -> Tree:
    losses = ev.problem.loss[a].tolist()
    if len(losses) > MANY and (usual := Counter(losses).most_common(1)[0][0]):
        # The classes with the usual loss go together, as what the others leave of 1.
        odd = [j for j in ev.classes if losses[j] != usual]
        rest = sum_of([as_tree(1), *(-belief(ev, j) for j in odd)])
        if sum(belief(ev, j).number for j in odd) < 1 - 1e-9:  # or it would lose its digits
            return sum_of([*_costs(ev, a, odd), ev.loss(a, losses.index(usual)) * rest])
    return sum_of(_costs(ev, a, ev.classes))


@quantity(Index.ACTION, Index.CLASS, shown_if=lambda problem: False)
def loss(ev: Evaluation, a: int, i: int) -> Worked:
    given, table = ev.stated_loss(a, i), ev.problem.loss
    action, name = ev.action(a), ev.bare_name(i)

    def mistakes() -> Iterator[Mistake]:
        if a in ev.classes and table[i, a] != table[a, i]:
            says = _("{answer} is the loss of the opposite mistake. Here the true class is {name}.")
            yield Mistake("risk.table_transposed", float(table[i, a]), says, name=name)

    idea = _("Suppose that the class is {name}, and you choose {action}. What does that cost?")
    meaning = Later(lambda: given.meaning)
    wording = Wording(given.symbol, meaning, idea.format(name=name, action=action))
    return Worked(given, SIZE, wording, mistakes, Role.GIVEN)


@quantity(Index.ACTION)
def risk(ev: Evaluation, a: int) -> Worked:
    action, beliefs = ev.action(a), [belief(ev, j) for j in ev.classes]
    symbol = f"R({ev.alpha(a)}|{ev.x})" if observed(ev) else f"R({ev.alpha(a)})"
    terms = [f"{ev.lambda_(a, j)} {beliefs[j].symbol}" for j in ev.classes[:MANY]]
    idea = _(
        "If you choose {action}, what would it cost under each class, "
        "and how probable is that class now?"
    )
    wording = Wording(
        symbol,
        _("the expected loss if you choose {action}").format(action=action),
        idea.format(action=action),
        f"{symbol} = {' + '.join(terms if len(terms) < MANY else [*terms[:2], '…'])}",
    )
    return Worked(
        _risk_working(ev, a),
        SIZE,
        wording,
        lambda: _risk_mistakes(ev, a, [worked.number for worked in beliefs]),
        Role.RESULT if ev.problem.states_loss else Role.ASIDE,
    )


def _risk_mistakes(ev: Evaluation, a: int, weights: list[float]) -> Iterator[Mistake]:
    problem, x = ev.problem, ev.x
    losses, action = problem.loss[a].tolist(), ev.action(a)
    square = problem.loss[: len(losses)]
    # A symmetric table with a reject row, or none at all, leaves nothing to transpose.
    can_transpose = problem.states_loss and (
        len(square) == len(problem.loss) or (square != square.T).any()
    )
    is_flat = len(set(losses)) == 1  # any weights that sum to 1 then give the same risk
    if a in ev.classes and can_transpose:
        says = _(
            "{answer} reads down a column of the loss table. The losses of {action} "
            "are in its row, one for each true class."
        )
        column = square[:, a].tolist()
        yield Mistake("risk.table_transposed", _weigh(column, weights), says, action=action)
    if observed(ev) and not is_flat:
        says = _(
            "{answer} weights the loss by the prior. You have seen {x} since then: "
            "which probability holds now?"
        )
        shares = [prior(ev, j).number for j in ev.classes]
        yield Mistake("risk.weighted_by_priors", _weigh(losses, shares), says, x=x)
        says = _(
            "{answer} weights the loss by the likelihood. A risk needs the probability of "
            "each class given {x}: the posterior."
        )
        fits = [likelihood(ev, j).number for j in ev.classes]
        yield Mistake("risk.weighted_by_likelihoods", _weigh(losses, fits), says, x=x)
        says = _(
            "{answer} weights the loss by the joint probability. One step is left: "
            "divide by the evidence p({x})."
        )
        joints = [joint(ev, j).number for j in ev.classes]
        yield Mistake("risk.weighted_by_joints", _weigh(losses, joints), says, x=x)
    if len(losses) == 2 and not is_flat:
        says = _(
            "{answer} pairs each loss with the other class's probability. "
            "Ask when {action} costs something: which class is true then?"
        )
        yield Mistake("risk.wrong_posterior", _weigh(losses, weights[::-1]), says, action=action)
    if sum(map(bool, losses)) > 1:
        says = _(
            "{answer} adds the losses as they are. Weight each by the probability of its class."
        )
        yield Mistake("risk.not_weighted", total(losses), says)
    says = _("{answer} is the risk of {other}. This asks for {action}.")
    for b in ev.actions:
        if b != a:
            other = _weigh(problem.loss[b].tolist(), weights)
            yield Mistake("risk.other_action", other, says, other=ev.action(b), action=action)
    if a in ev.classes and losses[a]:
        says = _(
            "{answer} leaves out {loss}. Here {action} has a cost even when "
            "it is the right call, and that counts too."
        )
        rest = _weigh([0 if j == a else loss for j, loss in enumerate(losses)], weights)
        yield Mistake(
            "risk.correct_loss_left_out", rest, says, loss=ev.lambda_(a, a), action=action
        )


@quantity(Index.ACTION, Index.CLASS)
def break_even_loss(ev: Evaluation, a: int, i: int) -> Worked:
    problem, symbol, weight = ev.problem, ev.lambda_(a, i), belief(ev, i)
    if not weight.number:
        raise NotApplicable(
            f"'{problem.classes[i]}' has probability 0, so {symbol} changes nothing."
        )
    rival = min((risk(ev, b) for b in ev.actions if b != a), key=lambda other: other.number)
    costs = _costs(ev, a, [j for j in ev.classes if j != i])
    to_match = rival - sum_of(costs) if costs else rival

    def mistakes() -> Iterator[Mistake]:
        says = _("{answer} is upside down. Set the two risks equal, and solve for {loss}.")
        yield Mistake("break_even.inverted", ratio(1, worked.number), says, loss=symbol)
        others = [0 if j == i else loss for j, loss in enumerate(problem.loss[a].tolist())]
        shares = [prior(ev, j).number for j in ev.classes]
        best = min(_weigh(problem.loss[b].tolist(), shares) for b in ev.actions if b != a)
        says = _("{answer} balances the risks before {x} was seen. Use the posteriors.")
        before = ratio(best - _weigh(others, shares), shares[i])
        yield Mistake("break_even.priors", before, says, x=ev.x)
        if not math.isclose(rival.number, 1 - weight.number):
            says = _(
                "{answer} compares the probabilities alone. The other action's losses count too."
            )
            yield Mistake("break_even.losses_left_out", 1 / weight.number - 1, says)
        says = _("{answer} is the risk to be matched. One step is left: divide by {symbol}.")
        yield Mistake("break_even.not_divided", to_match.evaluate(), says, symbol=weight.symbol)

    idea = _("The decision flips where {action} and its best rival have the same risk.")
    equation = f"{risk(ev, a).formula} = {rival.symbol}"
    wording = Wording(
        _("Break-even {loss}").format(loss=symbol),
        _("the value of {loss} at which the decision flips").format(loss=symbol),
        idea.format(action=problem.actions[a]),
        _("{equation}, solved for {loss}").format(equation=equation, loss=symbol),
    )
    worked = Worked(to_match / weight, SIZE, wording, mistakes)
    if not problem.states_loss or problem.loss.shape != (2, 2) or a == i or worked.number < 0:
        return worked.but(role=Role.ASIDE)
    return worked
