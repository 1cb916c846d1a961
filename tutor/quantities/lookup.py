"""From a name that an author writes, such as `min_risk.class_error(ill)`, to a quantity."""

from collections.abc import Iterator
from itertools import product

from tutor.engine import Independent, OwnRule, Problem
from tutor.errors import NotApplicable, TutorError
from tutor.quantities.table import QUANTITIES, Index, Quantity, Reference, all_named
from tutor.text.arithmetic import Name
from tutor.text.notation import position
from tutor.text.wording import suggest


def paths(
    problem: Problem, only: str = ""
) -> Iterator[tuple[tuple[str, ...], Quantity, tuple[str, ...]]]:
    """Every quantity's dotted name on this problem, with its rule. `only` picks by last name."""
    rules = {
        "rule": [rule.name for rule in problem.all_rules],
        "run's rule": [rule.name for rule in problem.all_rules if not isinstance(rule, OwnRule)],
    }
    for entry in all_named(only) if only else QUANTITIES:
        if entry.owner == "problem" and entry.name in problem.stated_rules and not only:
            continue  # in a list of everything, the author's rule keeps its name
        lead = ("run",) if entry.owner.startswith("run") else ()
        owners: list[tuple[str, ...]] = [(name,) for name in rules.get(entry.owner, [])]
        for rule in owners or [()]:
            yield (*lead, *rule, entry.name), entry, rule


def index_names(problem: Problem, index: Index) -> tuple[str, ...]:
    """What an index can be, by name."""
    if index is Index.FEATURE:
        first = problem.densities[0] if problem.densities else None
        if isinstance(first, Independent):
            return tuple(first.parts)
        return tuple(str(k + 1) for k in range(first.features if first else 1))
    return problem.classes if index is Index.CLASS else problem.actions


def find(problem: Problem, name: Name) -> list[Reference]:
    """The quantities that `name` stands for: without an index, one per class or action."""
    for path, entry, rule in paths(problem, name.path[-1]):
        if path == name.path:
            if len(name.indices) > len(entry.indices):
                letters = ", ".join(index.value for index in entry.indices)
                form = ".".join(path) + (f"({letters})" if letters else "")
                raise TutorError(
                    f"'{name}' has too many indices. Write it as {form}; "
                    f"for one number of a list, use entry({form}, k)."
                )
            return [Reference(entry, (*rule, *at)) for at in _indices(problem, entry, name)]
    written, known = ".".join(name.path), [".".join(path) for path, _, _ in paths(problem)]
    ruled = [f"{rule.name}.{written}" for rule in problem.all_rules if rule.is_standard]
    if ruled[0] in known:
        raise TutorError(f"Say which rule: {' or '.join(ruled)}.")
    raise TutorError(f"'{written}' is not a quantity. {suggest(written, known)}")


def parameter_names(problem: Problem, i: int) -> list[str]:
    """What `parameter` can name for class i. Of several observations, it is about each one."""
    densities = problem.observations.each if problem.observations else problem.densities
    return list(densities[i].parameters) if densities else []


def _parameters(
    problem: Problem, classes: list[int], wanted: tuple[str, ...]
) -> Iterator[tuple[int, str]]:
    every = [(i, name) for i in classes for name in parameter_names(problem, i)]
    found = [(i, name) for i, name in every if wanted in ((), (name,))]
    if wanted and not found:
        remedy = suggest(wanted[0], dict.fromkeys(name for i, name in every))
        if wanted[0] in ("mean", "variance", "covariance") or not every:
            remedy = "Ask for mean(i), variance(i), covariance(i) or feature_probability(i, j)."
        raise TutorError(f"There is no parameter '{wanted[0]}' that is one number. {remedy}")
    if not found:
        raise NotApplicable("This needs a density with a parameter that is one number.")
    return iter(found)


def _indices(problem: Problem, entry: Quantity, name: Name) -> Iterator[tuple[int | str, ...]]:
    choices: list[list[int]] = []
    for k, index in enumerate(entry.indices):
        if index is Index.PARAMETER:
            return _parameters(problem, choices[0], name.indices[k:])
        names = index_names(problem, index)
        if k >= len(name.indices):
            choices.append(list(range(len(names))))
        elif (found := position(name.indices[k], names)) is not None or (
            index is Index.ACTION
            and (found := position(name.indices[k], problem.classes)) is not None
        ):
            choices.append([found])
        else:
            word = name.indices[k]
            raise TutorError(f"There is no {index.name.lower()} '{word}'. {suggest(word, names)}")
    if entry.pairs and len(name.indices) < 2:
        return iter(sorted({(min(at), max(at)) for at in product(*choices) if at[0] != at[1]}))
    return product(*choices)
