"""The lab's controls for how to decide: losses, a reject cost, thresholds and boundaries."""

from collections.abc import Iterator

import numpy as np

from tutor.engine import (
    LikelihoodRatio,
    NeymanPearson,
    Partition,
    Problem,
    Rule,
    RuleSpec,
)
from tutor.engine.count_partition import listed_partition
from tutor.errors import TutorError
from tutor.lab.classes import positions, usual_x
from tutor.lab.control import Control, with_entry
from tutor.lab.slider_stops import SHARES, Stops, growing, tidy
from tutor.quantities import Evaluation
from tutor.text.messages import N_, _
from tutor.text.notation import ordinal, subscript

HAND = "by hand"  # The id of the rule whose boundaries the learner moves.
RATIO = "by ratio"  # That of the rule whose threshold they move.

_REJECT_NAMES = (N_("reject"), N_("abstain"), N_("refer"))
_REJECT_SHARE = 0.2  # Of the smallest loss: cheap enough for the band to be seen.


def own_rule_names() -> dict[str, str]:
    """What the rules that the lab adds are called, by their ids."""
    return {HAND: _("by hand"), RATIO: _("by ratio")}


def rule_name(rule: Rule) -> str:
    """What the lab calls a rule."""
    return own_rule_names().get(rule.name, rule.short_title)


def stated_partitions(problem: Problem) -> dict[str, Partition]:
    """The boundaries and regions of each rule that is given by them, by its name."""
    stated = problem.stated_rules.items()
    return {name: rule for name, rule in stated if isinstance(rule, Partition)}


def _sizes(problem: Problem) -> tuple[float, float]:
    """The smallest and the largest size of the losses that are not 0."""
    sizes = np.abs(problem.loss[problem.loss != 0]).tolist() or [1.0]
    return min(sizes), max(sizes)


def _loss_stops(problem: Problem) -> Stops:
    least, most = _sizes(problem)
    losses = growing(least / 10, most * 50)
    gains = [-loss for loss in losses[::-1] if problem.loss.min() < 0]
    return (*gains, 0, *losses)


def _reject_row(problem: Problem) -> int:
    """The row of the reject action: the last, if that is an extra one of one cost, or a new one."""
    rows = len(problem.actions)
    return rows - 1 if rows > len(problem.classes) and not np.ptp(problem.loss[-1]) else rows


def losses(evaluation: Evaluation) -> tuple[list[Control], list[Control]]:
    """The controls of the losses: of mistakes and extra actions, and of right decisions."""
    start, stops = evaluation.problem, _loss_stops(evaluation.problem)

    def loss(a: int, i: int) -> Control:
        row = ordinal(start.classes if a in evaluation.classes else start.actions, a)
        return Control(
            f"loss({row},{ordinal(start.classes, i)})",
            evaluation.lambda_(a, i),
            _("The loss of choosing {action} when it is {name}").format(
                action=start.actions[a], name=evaluation.name(i)
            ),
            stops,
            lambda problem: float(problem.loss[a, i]),
            lambda problem, value: problem.replace(loss=with_entry(problem.loss, (a, i), value)),
            rule=start.min_risk.name,
        )

    wrong = [loss(a, i) for a in range(_reject_row(start)) for i in evaluation.classes if a != i]
    return wrong, [loss(i, i) for i in evaluation.classes]


def reject(start: Problem) -> Control:
    """The control that adds a reject action, and sets its cost."""
    row = _reject_row(start)
    free = [name for name in map(_, _REJECT_NAMES) if name not in (*start.actions, *start.classes)]
    actions = (*start.actions, *free, _("action {number}").format(number=row + 1))[: row + 1]
    least, most = _sizes(start)

    def read(problem: Problem) -> float | None:
        return float(problem.loss[row, 0]) if len(problem.actions) > row else None

    def write(problem: Problem, value: float) -> Problem:
        costs = np.full(len(problem.classes), value)
        return problem.replace(loss=np.vstack([problem.loss[:row], costs]), actions=actions)

    def switch(problem: Problem) -> Problem:
        if read(problem) is None:
            return write(problem, tidy(_REJECT_SHARE * _sizes(problem)[0]))
        return problem.replace(loss=problem.loss[:row], actions=actions[:row])

    about = _("The cost of choosing {action}").format(action=actions[row])
    stops = (0, *growing(least / 50, most))
    return Control(
        "reject", _("reject"), about, stops, read, write, switch, rule=start.min_risk.name
    )


def partition_of(rule: Rule) -> Partition:
    """A rule's boundaries along one axis. Those of a count lie half-way between two counts."""
    if rule.problem.is_count and not rule.is_given:
        return listed_partition(rule, rule.problem.usual_counts)
    return rule.partition


def _first_try(problem: Problem, stops: Stops) -> Partition:
    """Where the hand's rule starts: at minimum error, less any boundary far out in a tail."""
    best = partition_of(problem.min_error)
    first = sum(boundary < stops[0] for boundary in best.boundaries)
    if near := tuple(b for b in best.boundaries if stops[0] <= b <= stops[-1]):
        return Partition(near, best.regions[first : first + len(near) + 1])
    always = best.regions[first]
    other = next(i for i in np.argsort(-problem.priors).tolist() if i != always)
    x = usual_x(problem)
    middle = min(stops, key=lambda stop: abs(stop - x))
    either = Partition((middle,), (always, other)), Partition((middle,), (other, always))
    return min(either, key=lambda partition: problem.performance_of(partition).error_rate)


def _with_rule(problem: Problem, name: str, stated: Partition | RuleSpec | None) -> Problem:
    rules = {**problem.stated_rules, name: stated}
    return problem.replace(rules={key: rule for key, rule in rules.items() if rule})


def _parameter(problem: Problem, rule: str, name: str) -> float | None:
    stated = problem.stated_rules.get(rule)
    return float(stated.parameters[name]) if isinstance(stated, RuleSpec) else None


def _threshold(evaluation: Evaluation, rule: str) -> Control:
    """The control of the likelihood ratio above which a rule decides the class on top."""

    def write(problem: Problem, value: float) -> Problem:
        return _with_rule(problem, rule, RuleSpec(LikelihoodRatio.type, {"above": value}))

    def switch(problem: Problem) -> Problem:
        return (
            _with_rule(problem, rule, None) if rule in problem.stated_rules else write(problem, 1)
        )

    about = _("The likelihood ratio needed to decide {name}")
    return Control(
        "threshold" if rule == RATIO else f"threshold({'_'.join(rule.split())})",
        _("threshold") if rule == RATIO else rule,
        about.format(name=evaluation.name(evaluation.problem.ratio_order[0])),
        growing(1e-3, 1e3),
        lambda problem: _parameter(problem, rule, "above"),
        write,
        switch if rule == RATIO else None,
        rule=rule,
    )


def _false_alarm_rate(rule: str) -> Control:
    """The control of a Neyman–Pearson rule's limit."""

    def write(problem: Problem, value: float) -> Problem:
        stated = problem.stated_rules[rule]
        assert isinstance(stated, RuleSpec)
        parameters = {**stated.parameters, "false_alarm_rate": value}
        return _with_rule(problem, rule, RuleSpec(stated.type, parameters))

    return Control(
        f"limit({'_'.join(rule.split())})",
        _("{rule} limit").format(rule=rule),
        _("The false-alarm rate that the rule '{name}' allows").format(name=rule),
        SHARES,
        lambda problem: _parameter(problem, rule, "false_alarm_rate"),
        write,
        rule=rule,
    )


def detection(evaluation: Evaluation) -> Iterator[Control]:
    """The controls of each rule that has a limit or a threshold, and of a threshold to try."""
    start = evaluation.problem
    for rule in start.all_rules:
        if isinstance(rule, NeymanPearson):
            yield _false_alarm_rate(rule.name)
        elif isinstance(rule, LikelihoodRatio) and rule.name != RATIO:
            yield _threshold(evaluation, rule.name)
    if start.positive is not None and start.has_likelihoods:
        yield _threshold(evaluation, RATIO)


def _boundary(start: Problem, rule: str, k: int, count: int) -> Control:
    """The control of boundary k of a rule that has `count` of them."""
    offset = 0.5 if start.is_count else 0
    stops = tuple(place + offset for place in positions(start))

    def read(problem: Problem) -> float | None:
        partition = stated_partitions(problem).get(rule)
        return partition.boundaries[k] if partition else None

    def write(problem: Problem, value: float) -> Problem:
        stated = stated_partitions(problem).get(rule)
        partition = stated or _first_try(problem, stops)
        old = np.array(partition.boundaries)
        new = with_entry(old, k if stated else int(abs(old - value).argmin()), value)
        if (np.diff(new) <= 0).any():
            raise TutorError(_("A boundary cannot pass the next one. Move that one first."))
        return _with_rule(problem, rule, Partition(tuple(new), partition.regions))

    def switch(problem: Problem) -> Problem:
        partition = None if rule in problem.stated_rules else _first_try(problem, stops)
        return _with_rule(problem, rule, partition)

    if rule != HAND:
        about = _("Boundary {number} of the rule '{name}'").format(number=k + 1, name=rule)
        symbol = rule + subscript(k + 1) if count > 1 else rule
        return Control(
            f"{'_'.join(rule.split())}({k + 1})", symbol, about, stops, read, write, rule=rule
        )
    name = f"boundary({k + 1})" if k else "boundary"
    symbol = _("hand{number}").format(number=subscript(k + 1)) if count > 1 else _("by hand")
    return Control(
        name, symbol, _("A boundary to move by hand"), stops, read, write, switch, rule=rule
    )


def boundaries(start: Problem, problem: Problem) -> Iterator[Control]:
    """The controls of the boundaries of every rule of one's own, if x lies along one axis."""
    if start.is_continuous or start.is_count:
        stated = stated_partitions(problem).items()
        counts = {HAND: 1} | {name: len(partition.boundaries) for name, partition in stated}
        for rule, count in counts.items():
            yield from (_boundary(start, rule, k, count) for k in range(count))
