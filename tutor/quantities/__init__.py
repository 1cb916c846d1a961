"""All that can be asked. Each quantity is one function, which gives its working and mistakes."""

# Importing a module enters its quantities in the table.
from tutor.quantities import factors, hyperplanes, performance, points, runs, statistic  # noqa: F401

# isort: split
from tutor.quantities import bounds, detection, quadrics, regions, unknown_priors  # noqa: F401

# isort: split
from tutor.quantities import (  # noqa: F401
    design,
    doubt,
    features,
    information,
    linear,
    other_rates,
    spreads,
    transforms,
    whitening,
)
from tutor.quantities.evaluation import MANY, Evaluation
from tutor.quantities.explain import Line, guarded_line, hints, line, solution_steps, steps
from tutor.quantities.lookup import find
from tutor.quantities.samples import BY_HAND
from tutor.quantities.survey import as_json, survey
from tutor.quantities.table import QUANTITIES, RESERVED_QUANTITIES, Reference, all_named
from tutor.quantities.terms import show_value
from tutor.quantities.worked import Mistake, Worked

__all__ = [
    "BY_HAND",
    "MANY",
    "QUANTITIES",
    "RESERVED_QUANTITIES",
    "Evaluation",
    "Line",
    "Mistake",
    "Reference",
    "Worked",
    "all_named",
    "as_json",
    "find",
    "guarded_line",
    "hints",
    "line",
    "show_value",
    "solution_steps",
    "steps",
    "survey",
]
