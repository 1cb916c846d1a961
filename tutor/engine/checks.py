"""Turn the parts of a problem into sound, read-only values, or say what to mend."""

import math
from collections.abc import Mapping, Sequence, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.engine.bayes import zero_one_loss
from tutor.engine.density import (
    LARGEST,
    Array,
    Continuous,
    Density,
    check_position,
    check_probability,
    check_total,
    numbers,
    read_only,
    vectors,
)
from tutor.engine.discrete import Bernoulli, Count, Table, every_outcome
from tutor.engine.independent import Independent, by_part, is_scalar
from tutor.engine.normal import MultivariateNormal
from tutor.engine.partition import Partition
from tutor.errors import TutorError
from tutor.text.messages import _
from tutor.text.notation import number
from tutor.text.wording import labelled, suggest, with_commas

Names = tuple[str, ...]
Values = Sequence[float] | NDArray[Any]
Rows = Sequence[Values] | NDArray[Any]
Observation = float | NDArray[Any] | str | None

MAX_POINTS = 50
_LOWEST_LOG = -1e24  # About 10¹² standard deviations from a normal's mean.


def class_names(classes: Sequence[str]) -> Names:
    """The classes' names, which must differ. One class is enough to ask about a density."""
    if not len(classes):
        raise TutorError(_("There are no classes. Give at least one."))
    return _distinct(classes, _("Two classes are called '{name}'. Give each its own name."))


def positive(name: str, classes: Names) -> None:
    """Refuse a class to detect that is not one of two."""
    if len(classes) != 2:
        raise TutorError(
            _("A positive class is one of two, but there are {count}. Leave positive: out.").format(
                count=len(classes)
            )
        )
    if name not in classes:
        raise TutorError(
            _("There is no class '{name}' to be positive. {suggestion}").format(
                name=name, suggestion=suggest(name, classes)
            )
        )


def priors(given: Values | None, classes: Names) -> Array:
    """The priors, which are equal if none are given."""
    if given is None:
        return read_only(np.full(len(classes), 1 / len(classes)))
    values = _one_each(given, classes, _("The list of priors"))
    for name, prior in zip(classes, values, strict=True):
        check_probability(_("The prior of class '{name}'").format(name=name), prior, subject=name)
    check_total(_("The priors of {names}").format(names=with_commas(classes)), values)
    return read_only(np.array(values))


def likelihoods(given: Values, classes: Names) -> Array:
    """The likelihoods at one x."""
    values = _one_each(given, classes, _("The list of likelihoods"))
    for name, value in zip(classes, values, strict=True):
        if value < 0:
            message = _("The likelihood of class '{name}' is {value}. Give 0 or more.")
            raise TutorError(message.format(name=name, value=number(value)), subject=name)
    return read_only(np.array(values))


def likelihood_lists(given: Rows, classes: Names) -> Array:
    """Each class's likelihood at each of several points. Shape (points, classes)."""
    _check_length(given, classes, _("The list of likelihoods"))
    for name, row in zip(classes, given, strict=True):
        if np.ndim(row) != 1 or np.shape(row) != np.shape(given[0]):
            raise TutorError(
                _(
                    "The likelihoods of class '{name}' do not match the others. Give every "
                    "class a list, with one likelihood for each point."
                ).format(name=name),
                subject=name,
            )
    check_points(given[0])
    return read_only(np.array([likelihoods(row, classes) for row in zip(*given, strict=True)]))


def check_points(points: Any) -> None:
    """Refuse what is not a list of a few points."""
    if not isinstance(points, list | tuple | np.ndarray) or not 1 <= len(points) <= MAX_POINTS:
        raise TutorError(
            _(
                "Give a list of 1 to {most_points} points, as in [0.5, 2]. For more, run "
                "an experiment."
            ).format(most_points=MAX_POINTS)
        )


def densities(given: Sequence[Density], classes: Names) -> tuple[Density, ...]:
    """The densities, which must all be of one kind of x."""
    _check_length(given, classes, _("The list of densities"))
    first = given[0]
    for name, density in zip(classes, given, strict=True):
        if density.observes != first.observes:
            raise TutorError(
                _(
                    "In class '{first}' x is {observes}, but in class '{name}' it is "
                    "{other}. Give every class a density for the same kind of x."
                ).format(
                    first=classes[0],
                    observes=_(first.observes),
                    name=name,
                    other=_(density.observes),
                )
            )
        if density.features != first.features:
            raise TutorError(
                _(
                    "In class '{first}' x has length {features}, but in class '{name}' it "
                    "has length {features2}. Give every class the same features."
                ).format(
                    first=classes[0],
                    features=first.features,
                    name=name,
                    features2=density.features,
                )
            )
    return _same_features(given, classes) if isinstance(first, Independent) else tuple(given)


def _same_features(given: Sequence[Any], classes: Names) -> tuple[Density, ...]:
    """Independent features, in the order of the first class's."""
    names = list(given[0].parts)
    for name, density in zip(classes, given, strict=True):
        if density.parts.keys() != set(names):
            raise TutorError(
                _(
                    "Class '{first}' has the features {names}, but class '{name}' has "
                    "{names2}. Give every class the same features."
                ).format(
                    first=classes[0],
                    names=with_commas(names),
                    name=name,
                    names2=with_commas(density.parts),
                ),
                subject=name,
            )
    for feature, parts in by_part(given).items():
        try:
            densities(parts, classes)
        except TutorError as error:
            raise TutorError(
                labelled(_("Feature '{name}'").format(name=feature), error.message)
            ) from None
    if all(list(each.parts) == names for each in given):
        return tuple(given)  # so that what is cached for them is found again
    return tuple(Independent({name: each.parts[name] for name in names}) for each in given)


def action_names(given: Sequence[str] | None, rows: int, classes: Names) -> Names:
    """A name for each row of the loss table: by default, those of the classes."""
    if rows < len(classes):
        raise TutorError(
            _(
                "The loss table has no row for deciding '{classes}'. Give one row for "
                "each class, in order, and then any extra actions."
            ).format(classes=classes[rows])
        )
    if given is None and rows == len(classes):
        return classes
    if given is None:
        extra = [f"action {row + 1}" for row in range(len(classes), rows)]
        given = [*classes, *(["reject"] if len(extra) == 1 and "reject" not in classes else extra)]
    if len(given) != rows:
        raise TutorError(
            _(
                "The loss table has {rows} rows, but the list of actions has length "
                "{count}. Give one row for each action."
            ).format(rows=rows, count=len(given))
        )
    names = _distinct(given, _("Two actions are called '{name}'. Give each its own name."))
    for row, name in enumerate(names):
        if name in classes and classes.index(name) != row:
            raise TutorError(
                _(
                    "'{name}' is row {row} of the loss table, but it is class {name2}. Put "
                    "the rows in the order of the classes."
                ).format(name=name, row=row + 1, name2=classes.index(name) + 1),
                subject=name,
            )
    return names


def loss(given: Rows | None, actions: Names, classes: Names) -> Array:
    """The loss table, which is 0-1 if none is given. Shape (actions, classes)."""
    if given is None:
        return read_only(zero_one_loss(len(classes)))
    rows = zip(given, actions, strict=True)
    what = _("The loss row '{action}'")
    table = [_one_each(row, classes, what.format(action=action)) for row, action in rows]
    return read_only(np.array(table))


def observation(x: Any, densities: Sequence[Density]) -> Observation:
    """x in the form that the densities take."""
    if x is None or (isinstance(x, str) and not densities):
        return x
    first = densities[0] if densities else None
    if isinstance(first, Independent):
        return _of_features(x, densities)
    if isinstance(first, Bernoulli) and first.features == 1 and isinstance(x, int | float):
        x = [x]
    if isinstance(first, Table):
        name, known = f"{x:g}" if isinstance(x, float) else str(x), every_outcome(densities)
        if name not in known:
            raise TutorError(
                _("x is '{name}', which no class lists. {suggestion}").format(
                    name=name, suggestion=suggest(name, known.tolist())
                )
            )
        return name
    if isinstance(first, Continuous | Count) or (first is None and np.ndim(x) == 0):
        return _scalar(x, is_count=isinstance(first, Count))
    vector = numbers(x, 1, _("x is not a list of numbers. Give one for each feature, like [1, 0]."))
    check_position("x", float(np.abs(vector).max()))
    if isinstance(first, Bernoulli) and (vector * (1 - vector)).any():
        raise TutorError(_("The features are binary, but x is not. Give 0 or 1 for each feature."))
    return vectors(vector, first.features) if first else vector


def _of_features(x: Any, densities: Sequence[Density]) -> NDArray[Any]:
    parts, first = by_part(densities), densities[0]
    assert isinstance(first, Independent)
    if isinstance(x, Mapping) and x.keys() == parts.keys():
        x = [x[name] for name in parts]
    if not isinstance(x, list | tuple | np.ndarray) or len(x) != first.features:
        raise TutorError(
            _("Give one value for each feature, in order or by name: {names}.").format(
                names=with_commas(parts)
            )
        )
    values: list[Any] = []
    for name, part in parts.items():
        share = x[len(values) : len(values) + part[0].features]
        try:
            value = observation(share[0] if is_scalar(part[0]) else share, part)
        except TutorError as error:
            raise TutorError(
                labelled(_("Feature '{name}'").format(name=name), error.message), subject=name
            ) from None
        values += value.tolist() if isinstance(value, np.ndarray) else [value]
    return read_only(np.array(values, dtype=object))


def several(given: Any, densities: Sequence[Density], what: str) -> tuple[Observation, ...]:
    """Several values of x. `what` names one by `number`, and a fault's subject is its number."""
    values = []
    for k, x in enumerate(given, start=1):
        try:
            values.append(observation(x, densities))
        except TutorError as error:
            raise TutorError(
                labelled(what.format(number=k), error.message), subject=str(k)
            ) from None
    return tuple(values)


def rule(name: str, partition: Partition, actions: Names, densities: Sequence[Density]) -> None:
    """Refuse boundaries and regions that do not suit the problem."""
    regions(partition, actions, name)
    if densities and isinstance(densities[0], Independent):
        raise TutorError(
            _(
                "The rule '{name}' has boundaries on one axis, but here no one number "
                "decides, as the mean does for normal classes with one spread. Remove the "
                "rule, or change the classes."
            ).format(name=name)
        )
    if densities and not isinstance(densities[0], Continuous | Count):
        raise TutorError(
            _(
                "The rule '{name}' has boundaries on one axis, but x is {observes}. "
                "Remove the rule, or use densities of one number."
            ).format(name=name, observes=_(densities[0].observes))
        )
    if densities and isinstance(densities[0], Count):
        for boundary in filter(float.is_integer, partition.boundaries):
            message = _(
                "The rule '{name}' does not say what to do at the count {count}. "
                "Put the boundary between two counts, such as {between}."
            )
            count, between = number(boundary), number(boundary + 0.5, 8)
            raise TutorError(message.format(name=name, count=count, between=between))


def regions(partition: Partition, actions: Names, name: str | None = None) -> None:
    """Refuse regions whose actions do not exist. `name` is their rule's, if they have one."""
    if all(0 <= action < len(actions) for action in partition.regions):
        return
    if name is None:
        message = _(
            "The partition takes an action that the problem does not have. Choose from: {actions}."
        )
    else:
        message = _(
            "The rule '{name}' takes an action that the problem does not have. "
            "Choose from: {actions}."
        )
    raise TutorError(message.format(name=name, actions=with_commas(actions)))


def possible(log_likelihoods: Array, priors: Array, classes: Names) -> None:
    """Refuse an x that no class can produce, since the Bayes formula divides by the evidence."""
    able = [j for j, log in enumerate(log_likelihoods.tolist()) if log > -math.inf]
    if not able:
        message = _(
            "Every likelihood is 0: none of {classes} can produce this x. "
            "Change x, or give a class a likelihood above 0."
        )
        raise TutorError(message.format(classes=with_commas(classes)))
    if not any(priors[j] for j in able):
        message = _(
            "Class '{name}' can produce this x, but its prior is 0, and no class "
            "with a higher prior can. Raise that prior, or change x."
        )
        raise TutorError(message.format(name=classes[able[0]]), subject=classes[able[0]])
    if max(log_likelihoods[j] for j in able if priors[j]) < _LOWEST_LOG:
        raise TutorError(
            _(
                "x is so far from every class that rounding would hide which is nearer. "
                "Check x and its units."
            )
        )


def _scalar(x: Any, is_count: bool) -> float:
    try:
        value = float(x if isinstance(x, int | float) else np.asarray(x).item())
    except (TypeError, ValueError):
        raise TutorError(_("The classes have one feature. Give a single number for x.")) from None
    check_position("x", value)
    if is_count and (value < 0 or not value.is_integer()):
        message = _("x is {value}, but it is a count. Give a whole number from 0 up.")
        raise TutorError(message.format(value=number(value)))
    return value


def _distinct(given: Sequence[str], complaint: str) -> Names:
    names = tuple(map(str, given))
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise TutorError(complaint.format(name=twice), subject=twice)
    return names


def _check_length(values: Sized, classes: Names, what: str) -> None:
    if len(values) != len(classes):
        raise TutorError(
            _(
                "{what} has length {count}, but there are {count2} classes. Give one "
                "entry for each of {names}."
            ).format(what=what, count=len(values), count2=len(classes), names=with_commas(classes))
        )


def _one_each(given: Values, classes: Names, what: str) -> list[float]:
    try:
        values = list(map(float, given.tolist() if isinstance(given, np.ndarray) else given))
    except (TypeError, ValueError):
        raise TutorError(
            _("{what} is not a list of numbers. Give one for each class.").format(what=what)
        ) from None
    _check_length(values, classes, what)
    for name, value in zip(classes, values, strict=True):
        if math.isnan(value) or abs(value) > LARGEST:
            message = _("{what} has {value} for class '{name}'. Give a number of size up to 1e50.")
            raise TutorError(
                message.format(what=what, value=number(value), name=name), subject=name
            )
    return values


def transform(given: Any, densities: Sequence[Density]) -> Array:
    """The matrix T of y = T x. A plain list is its one row."""
    if not densities or not all(isinstance(each, MultivariateNormal) for each in densities):
        raise TutorError(_("A transform needs normal classes with several features. Leave it out."))
    features = densities[0].features
    complaint = _(
        "Give the transform as a list of {features} numbers, or as up to {features} such rows."
    ).format(features=features)
    is_rows = isinstance(given, Sequence | np.ndarray) and any(map(np.iterable, given))
    rows = numbers(given if is_rows else [given], 2, complaint)
    if rows.shape[1] != features or len(rows) > features:
        raise TutorError(complaint)
    check_position("transform", float(np.abs(rows).max()))
    if np.linalg.matrix_rank(rows) < len(rows):
        raise TutorError(
            _("A row of the transform is 0, or follows from the others. Leave it out.")
        )
    return rows
