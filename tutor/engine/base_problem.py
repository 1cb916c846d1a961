"""The givens of a decision problem, and all that follows from them without a rule."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tutor.engine import bayes, checks
from tutor.engine.density import Array, Continuous, Density, ln, read_only
from tutor.engine.discrete import Count
from tutor.engine.independent import Independent, every_pattern, is_scalar
from tutor.engine.observations import Observations
from tutor.engine.partition import Partition
from tutor.engine.performance import Performance, confusion_by_area, confusion_by_sum
from tutor.errors import NotApplicable, TutorError
from tutor.text.messages import _
from tutor.text.symbols import Notation, class_symbols

# Rows are classified a few at a time, so that the working arrays stay in the cache.
_CHUNK = 4096
_NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class RuleSpec:
    """A rule as a problem states it: a key of `RULE_TYPES`, and that type's parameters."""

    type: str
    parameters: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, init=False)
class BaseProblem:
    """Classes with priors, what is known of x in each, and what each action costs.

    This is the part of a `Problem` that its rules decide from.

    With neither likelihoods nor densities, the priors alone decide. With both, the likelihoods
    are the values read off the curves at x, and are the ones used there.

    With `observations`, the argument `densities` is of one observation. The attributes `x` and
    `densities` are then of their mean or sum, or of the list of them where neither decides.
    """

    classes: tuple[str, ...]
    priors: Array
    given_likelihoods: Array | None
    densities: tuple[Density, ...]
    x: checks.Observation
    x_label: str
    observations: Observations | None
    points: tuple[checks.Observation, ...]
    point_likelihoods: Array | None  # In place of points. Row = point, column = class.
    transform: Array | None  # T, for questions on y = T x. It moves no decision.
    symbols: tuple[str, ...]  # None, unless they are stated.
    positive: str | None  # The class to detect.
    actions: tuple[str, ...]
    loss: Array  # Row = action, column = true class.
    states_loss: bool
    stated_rules: Mapping[str, Partition | RuleSpec]  # The argument `rules`.
    _names_actions: bool = field(repr=False)

    def __init__(
        self,
        classes: Sequence[str],
        *,
        priors: checks.Values | None = None,
        likelihoods: checks.Values | checks.Rows | None = None,
        densities: Sequence[Density] | None = None,
        x: ArrayLike | Mapping[str, Any] | None = None,
        x_label: str = "x",
        observations: Sequence[Any] | float | Observations | None = None,
        points: Sequence[Any] | None = None,
        transform: ArrayLike | None = None,
        symbols: Sequence[str] | None = None,
        positive: str | None = None,
        loss: checks.Rows | None = None,
        actions: Sequence[str] | None = None,
        rules: Mapping[str, Partition | RuleSpec] | None = None,
    ) -> None:
        classes = checks.class_names(classes)
        densities = checks.densities(densities, classes) if densities else ()
        names = checks.action_names(actions, len(classes if loss is None else loss), classes)
        vars(self).update(
            classes=classes,
            priors=checks.priors(priors, classes),
            **_what_is_seen(classes, densities, likelihoods, x, observations, points),
            x_label=x_label,
            transform=None if transform is None else checks.transform(transform, densities),
            symbols=class_symbols(symbols, classes) if symbols else (),
            positive=positive,
            actions=names,
            loss=checks.loss(loss, names, classes),
            states_loss=loss is not None,
            stated_rules=MappingProxyType(dict(rules or {})),
            _names_actions=actions is not None,
        )
        if positive is not None:
            checks.positive(positive, classes)
        self._check_rules()
        if self.given_likelihoods is not None or (densities and self.x is not None):
            checks.possible(self.log_likelihoods, self.priors, classes)
        self._check_points()

    def _check_points(self) -> None:
        if self.point_likelihoods is not None:
            rows = ln(self.point_likelihoods)
        elif self.points:
            rows = self.log_likelihoods_at(np.array(self.points, dtype=object))
        else:
            return
        for k, logs in enumerate(rows, start=1):
            try:
                checks.possible(logs, self.priors, self.classes)
            except TutorError as error:
                message = _("Point {number}: {fault}").format(number=k, fault=error.message)
                raise TutorError(message, subject=str(k)) from None

    def _check_rules(self) -> None:
        """Refuse a stated rule that does not suit the problem. `Problem` knows the rule types."""

    @property
    def stated_densities(self) -> tuple[Density, ...]:
        """The densities as they are stated: those of one observation, where there are several."""
        return self.observations.each if self.observations else self.densities

    def with_densities(self, densities: Sequence[Density]) -> Self:
        """A copy with other `stated_densities`, and the same observations."""
        if not self.observations:
            return self.replace(densities=densities)
        observations = replace(self.observations, each=tuple(densities))
        return self.replace(observations=observations, x=self.x)

    def replace(self, **changes: Any) -> Self:
        """A copy with other arguments. What rests on the old x or the old curves lapses.

        That is values read off the curves, points, and the values of observations. New
        `densities` are those of x, unless `observations` come with them.
        """
        seen = changes.keys() & {"x", "observations", "points"}
        lapsed = self.densities and (seen or changes.get("densities"))
        lists, observations, densities = self.point_likelihoods, self.observations, self.densities
        if observations and "observations" in changes:
            densities = observations.each
        elif observations and "densities" in changes:
            observations = None
        elif observations and seen:
            observations = observations.unseen()
        likelihoods = self.given_likelihoods if lists is None else lists.T
        arguments: dict[str, Any] = {
            "classes": self.classes,
            "priors": self.priors,
            "likelihoods": None if lapsed else likelihoods,
            "densities": densities,
            "x": None if seen else self.x,
            "observations": observations,
            "points": None if seen else self.points or None,
            "transform": self.transform,
            "symbols": self.symbols,
            "positive": self.positive,
            "x_label": self.x_label,
            "loss": self.loss if self.states_loss else None,
            "actions": self.actions if self._names_actions else None,
            "rules": self.stated_rules,
        }
        return type(self)(**arguments | changes)

    def observation(self) -> Any:
        """x, for what cannot do without it."""
        self._refuse_points()
        if self.x is None and self.observations:
            raise NotApplicable(
                _("This needs the observations themselves. List them in the problem.")
            )
        if self.x is None:
            raise NotApplicable(_("This needs an observation. Add x: to the problem."))
        return self.x

    @property
    def ratio_order(self) -> tuple[int, int]:
        """The classes above and below in the likelihood ratio. A positive one goes on top."""
        return (1, 0) if self.positive in self.classes[1:] else (0, 1)

    def detected(self) -> tuple[int, int]:
        """The positive class and the other, for what cannot do without knowing which is which."""
        if len(self.classes) != 2:
            raise NotApplicable(_("Detection needs exactly two classes, with one as positive:."))
        if self.positive is None:
            raise NotApplicable(
                _(
                    "This needs to know which class is to be detected. Add positive: "
                    "{classes} or positive: {classes2} to the problem."
                ).format(classes=self.classes[0], classes2=self.classes[1])
            )
        return self.ratio_order

    def _refuse_points(self) -> None:
        if self.points or self.point_likelihoods is not None:
            raise NotApplicable(
                _(
                    "This needs one x, but the problem has several points. Ask for a rule's "
                    "decisions, or give x: in a problem of its own."
                )
            )

    @cached_property
    def at_points(self) -> tuple[Self, ...]:
        """The problem at each of its points."""
        if self.point_likelihoods is not None:
            return tuple(self.replace(likelihoods=row) for row in self.point_likelihoods)
        return tuple(self.replace(x=x) for x in self.points)

    @cached_property
    def notation(self) -> Notation:
        """The symbols of its classes and actions."""
        return Notation(self.classes, self.actions, self.symbols)

    @property
    def has_likelihoods(self) -> bool:
        """Whether anything tells the classes apart. If not, the priors alone decide."""
        is_stated = self.given_likelihoods is not None or self.point_likelihoods is not None
        return is_stated or bool(self.densities)

    def refuse_inexact(self) -> None:
        """Say why a list of observations or of features has no boundaries or exact rates."""
        if self.observations and not self.observations.statistic:
            raise NotApplicable(self.observations.why_no_statistic)
        if self.densities and isinstance(self.densities[0], Independent):
            raise NotApplicable(
                _(
                    "Independent features have no boundaries, and exact rates only when all are "
                    "discrete, or normal in two classes. Ask for the decision at one x."
                )
            )

    @cached_property
    def is_continuous(self) -> bool:
        """Whether x is one real number with a density."""
        return bool(self.densities) and isinstance(self.densities[0], Continuous)

    @cached_property
    def has_zero_one_loss(self) -> bool:
        """Whether every mistake costs 1 and nothing else costs anything, stated or not."""
        return np.array_equal(self.loss, bayes.zero_one_loss(len(self.classes)))

    @cached_property
    def curves(self) -> tuple[Continuous, ...]:
        """The densities, when they are of one real feature."""
        if not self.is_continuous:
            self.refuse_inexact()
            raise NotApplicable(
                _(
                    "This needs curves along one axis. Give each class a density of one real "
                    "feature."
                )
            )
        return tuple(density for density in self.densities if isinstance(density, Continuous))

    @property
    def spread(self) -> float:
        """The spread of the narrowest class, which sets how finely x must be shown."""
        return min(curve.spread for curve in self.curves)

    @cached_property
    def is_count(self) -> bool:
        """Whether x is a count."""
        return bool(self.densities) and isinstance(self.densities[0], Count)

    def listed(self) -> tuple[NDArray[Any], Array]:
        """Every value of a discrete x, and the log-likelihoods at each."""
        return _listed(self.densities, len(self.actions))

    @cached_property
    def usual_counts(self) -> NDArray[Any]:
        """The counts that some class gives now and then. Far-apart classes leave a gap."""
        counts, logs = self.listed()
        return read_only(counts[logs.max(axis=1) > math.log(_NEGLIGIBLE)])

    @cached_property
    def outcomes(self) -> tuple[Any, ...]:
        """The values of a discrete x, in order, without the counts that hardly ever occur."""
        if self.is_count:
            return tuple(range(self.usual_counts[0], self.usual_counts[-1] + 1))
        outcomes = every_pattern(self.densities)
        return tuple(map(tuple, outcomes.tolist()) if outcomes.ndim == 2 else outcomes.tolist())

    @cached_property
    def log_likelihoods(self) -> Array:
        """ln p(x|ω) at the problem's x. Shape (classes,)."""
        if self.given_likelihoods is not None:
            return read_only(ln(self.given_likelihoods))
        if self.observations and self.observations.values:
            return read_only(self.observations.log_likelihoods)
        self._refuse_points()
        if not self.densities:
            raise NotApplicable(
                _("This needs likelihoods. Give each class a likelihood or a density.")
            )
        x = self.observation()
        return read_only(np.array([density.log_likelihood(x) for density in self.densities]))

    @cached_property
    def likelihoods(self) -> Array:
        """p(x|ω). Shape (classes,)."""
        if self.given_likelihoods is not None:
            return self.given_likelihoods
        return read_only(np.exp(self.log_likelihoods))

    @cached_property
    def joints(self) -> Array:
        """p(x|ω) P(ω). Shape (classes,)."""
        return read_only(self.likelihoods * self.priors)

    @cached_property
    def evidence(self) -> float:
        """p(x)."""
        return float(self.joints.sum())

    @cached_property
    def discriminants(self) -> Array:
        """ln p(x|ω) + ln P(ω). Shape (classes,)."""
        return read_only(self.log_likelihoods + ln(self.priors))

    @cached_property
    def posteriors(self) -> Array:
        """P(ω|x), or the priors if nothing is known of x. Shape (classes,)."""
        if not self.has_likelihoods:
            return self.priors
        return read_only(bayes.posteriors(self.log_likelihoods, self.priors))

    @cached_property
    def risks(self) -> Array:
        """R(α|x). Shape (actions,)."""
        return read_only(bayes.conditional_risks(self.posteriors, self.loss))

    def log_likelihoods_at(self, xs: ArrayLike) -> Array:
        """ln p(x|ω) at each x. Shape (n, classes)."""
        return _by_chunks(self.densities, xs, lambda logs: logs)

    def posteriors_at(self, xs: ArrayLike) -> Array:
        """P(ω|x) at each x. Shape (n, classes), with NaN where no class can produce x."""
        return _by_chunks(self.densities, xs, lambda logs: bayes.posteriors(logs, self.priors))

    def risks_at(self, xs: ArrayLike) -> Array:
        """R(α|x) at each x. Shape (n, actions)."""
        return bayes.conditional_risks(self.posteriors_at(xs), self.loss)

    def performance_of(self, partition: Partition) -> Performance:
        """How any boundaries and regions would fare."""
        checks.regions(partition, self.actions)
        if self.is_count:
            counts, logs = self.listed()
            confusion = confusion_by_sum(logs, partition.decide(counts), len(self.actions))
        else:
            confusion = confusion_by_area(self.curves, partition, len(self.actions))
        return Performance.of(confusion, self.priors, self.loss)


def _by_chunks(
    densities: Sequence[Density], xs: ArrayLike, finish: Callable[[Array], Array]
) -> Array:
    if not densities:
        raise NotApplicable(_("This needs p(x|ω) at every x. Give each class a density."))
    first = densities[0]
    kind = object if isinstance(first, Independent) else None  # numbers beside words
    rows = np.ravel(xs) if is_scalar(first) else np.atleast_2d(np.asarray(xs, dtype=kind))
    if is_scalar(first) and np.ndim(xs) > 1 and len(rows) != np.shape(xs)[0]:
        raise TutorError(_("The classes have one feature. Give a single number for each x."))
    # Column-major arrays give NumPy long inner loops, however few the features or classes.
    result = np.empty((len(rows), len(densities)), order="F")
    for start in range(0, len(rows), _CHUNK):
        chunk = np.asfortranarray(rows[start : start + _CHUNK])
        logs = np.array([density.log_likelihood(chunk) for density in densities])
        result[start : start + _CHUNK] = finish(logs.T)
    return result


@lru_cache(maxsize=2)  # A problem is copied for each point, and the list may be long.
def _listed(densities: tuple[Density, ...], actions: int) -> tuple[NDArray[Any], Array]:
    outcomes = every_pattern(densities, actions)
    logs = _by_chunks(densities, outcomes, lambda logs: logs)
    return read_only(outcomes), read_only(logs)


def _what_is_seen(
    classes: tuple[str, ...],
    densities: tuple[Density, ...],
    likelihoods: Any,
    x: Any,
    observations: Any,
    points: Any,
) -> dict[str, Any]:
    """A problem's attributes that say what has been observed, and how each class would give it."""
    are_lists = np.iterable(likelihoods) and any(
        isinstance(each, list | tuple | np.ndarray) for each in likelihoods
    )
    if are_lists and (densities or x is not None or points is not None):
        raise TutorError(
            _(
                "Lists of likelihoods take the place of densities, x and points. Give one "
                "or the other."
            )
        )
    if observations is not None and not isinstance(observations, Observations):
        if x is not None or points is not None:
            raise TutorError(_("Give only one of x, observations and points."))
        observations = Observations.of(observations, densities)
    if likelihoods is not None and (observations or points is not None):
        raise TutorError(
            _("A stated likelihood holds at one x only. Give each class a density in its place.")
        )
    if observations:
        if observations.count == 1:  # which is no more than an x
            x, observations = next(iter(observations.values), None), None
        else:
            densities, x = observations.densities, observations.x if observations.values else x
    if points is not None:
        if x is not None:
            raise TutorError(_("Give only one of x, observations and points."))
        if not densities:
            raise TutorError(
                _(
                    "Points need a density for each class. Or leave them out, and give each "
                    "class a list as its likelihood."
                )
            )
        checks.check_points(points)
    is_one = likelihoods is not None and not are_lists
    return {
        "densities": densities,
        "given_likelihoods": checks.likelihoods(likelihoods, classes) if is_one else None,
        "point_likelihoods": checks.likelihood_lists(likelihoods, classes) if are_lists else None,
        "x": checks.observation(x, densities),
        "observations": observations,
        "points": () if points is None else checks.several(points, densities, _("Point {number}")),
    }
