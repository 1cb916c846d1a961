"""The table of quantities, which `@quantity` fills."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from typing import Literal

from tutor.engine import RESERVED_RULE_NAMES, Problem
from tutor.errors import NotApplicable
from tutor.quantities.evaluation import Evaluation
from tutor.quantities.worked import Worked
from tutor.text.titles import skill_title


class Index(Enum):
    """What a quantity's index counts. Its value is the letter in the docs."""

    CLASS = "i"
    ACTION = "a"
    FEATURE = "j"
    PARAMETER = "name"  # of the class before it, and passed as that name


Owner = Literal["problem", "rule", "run", "run's rule"]
SpecialCase = Callable[..., Worked | None]

# All that can be asked of a problem with a single class.
_OF_ONE_CLASS = frozenset(
    """
    covariance determinant feature_probability inverse_covariance likelihood mahalanobis_squared
    mean mean_square parameter prior variance correlation eigenvalues eigenvectors entropy
    log_likelihood mahalanobis standard_deviation transformed_covariance transformed_mean
    transformed_x whitened whitening feature_likelihood feature_mean feature_variance
    """.split()  # noqa: SIM905 - a line for each name would fill a page
)


def _prefix(owner: Owner) -> str:
    return "run." if owner.startswith("run") else ""


@lru_cache(maxsize=4096)  # every step of every working is looked up by its key
def _key(owner: Owner, name: str, arguments: tuple[int | str, ...]) -> str:
    rules = [argument for argument in arguments[:1] if isinstance(argument, str)]
    places = ",".join(at if isinstance(at, str) else str(at + 1) for at in arguments[len(rules) :])
    path = _prefix(owner) + ".".join([*rules, name])
    return f"{path}({places})" if places else path


def _always(problem: Problem) -> bool:
    return True


def only_if_asked(problem: Problem) -> bool:
    """For `shown_if`: a side result, which would crowd every full solution."""
    return False


@dataclass(frozen=True)
class Quantity:
    """Something that can be asked.

    Call it with an evaluation, then a rule's name if it belongs to a rule, then its indices.
    """

    work: Callable[..., Worked]
    name: str
    indices: tuple[Index, ...]
    owner: Owner
    # Whether a full solution of a problem has it. If not, that does not even work it out.
    shown_if: Callable[[Problem], bool] = _always
    pairs: bool = False  # its two indices are a pair, in either order
    _special_cases: list[SpecialCase] = field(default_factory=list, compare=False, repr=False)

    def special_case(self, work: SpecialCase) -> SpecialCase:
        """Enter another way to work it, which gives None for the problems that it is not for."""
        self._special_cases.append(work)
        return work

    def _worked(self, evaluation: Evaluation, arguments: tuple[int | str, ...]) -> Worked:
        if len(evaluation.classes) == 1 and self.name not in _OF_ONE_CLASS:
            raise NotApplicable("With one class there is nothing to decide. Add another class.")
        for special in self._special_cases:
            if worked := special(evaluation, *arguments):
                return worked
        return evaluation.in_own_letters(self.work(evaluation, *arguments))

    @property
    def title(self) -> str:
        return skill_title(_prefix(self.owner) + self.name)

    def key(self, *arguments: int | str) -> str:
        """As `ask` names it, such as `min_risk.class_error(1)`."""
        return _key(self.owner, self.name, arguments)

    def skill(self, *arguments: int | str) -> str:
        """What mastery is counted by: the quantity, and its rule if that is built in."""
        if self.owner == "rule" and arguments[0] in RESERVED_RULE_NAMES:
            return f"{arguments[0]}.{self.name}"
        return _prefix(self.owner) + self.name

    def __call__(self, evaluation: Evaluation, *arguments: int | str) -> Worked:
        key = _key(self.owner, self.name, arguments)
        if key not in evaluation.done:
            worked = self._worked(evaluation, arguments)
            if worked.key:  # It is another quantity, under a second name.
                return evaluation.done.setdefault(key, worked)
            # It is new, so it is safe to finish in place.
            worked.key, worked.skill = key, self.skill(*arguments)
            worked.again = Reference(self, arguments)
            evaluation.done[key] = evaluation.settle(worked)
        return evaluation.done[key]

    def answered(self, evaluation: Evaluation, *arguments: int | str) -> bool:
        """Whether the learner's answer stands in for it."""
        return bool(evaluation.answers) and self.key(*arguments) in evaluation.answers


@dataclass(frozen=True, slots=True)
class Reference:
    """One quantity with its rule and indices: it can be worked in any evaluation of its problem."""

    quantity: Quantity
    arguments: tuple[int | str, ...]

    @property
    def key(self) -> str:
        return self.quantity.key(*self.arguments)

    def __call__(self, evaluation: Evaluation) -> Worked:
        return self.quantity(evaluation, *self.arguments)


QUANTITIES: list[Quantity] = []  # those that an author can name
STEPS: list[Quantity] = []  # those that only appear on the way to others
_BY_NAME: dict[str, list[Quantity]] = {}  # of the first list

# An author's rule, class or action may take the name of any other, so a new one breaks no lesson.
RESERVED_QUANTITIES = frozenset(
    """
    boundaries break_even_loss class_error confusion count covariance decision determinant
    discriminant error_rate errors evidence expected_loss feature_probability hyperplane
    inverse_covariance joint likelihood likelihood_ratio mahalanobis_squared mean mean_loss
    posterior prior regions reject_rate rejects risk shrinkage test threshold train
    training_rows variance
    """.split()  # noqa: SIM905 - a line for each name would fill a page
)


def all_named(name: str) -> list[Quantity]:
    """The quantities with this last name, such as a rule's error rate and a run's."""
    return _BY_NAME.get(name, [])


def named(name: str) -> Quantity:
    """A quantity by its name, for a module that the quantity's own module imports."""
    return all_named(name)[0]


def quantity(
    *indices: Index,
    of: Owner = "problem",
    name: str = "",
    step: bool = False,
    shown_if: Callable[[Problem], bool] = _always,
    pairs: bool = False,
) -> Callable[[Callable[..., Worked]], Quantity]:
    """Enter a function in the table. Its title belongs in `tutor.text.titles`."""

    def register(work: Callable[..., Worked]) -> Quantity:
        entry = Quantity(work, name or work.__name__, indices, of, shown_if, pairs)
        (STEPS if step else QUANTITIES).append(entry)
        if not step:
            _BY_NAME.setdefault(entry.name, []).append(entry)
        return entry

    return register
