"""Random problems, and SciPy's account of each density."""

import numpy as np
from scipy import stats

from tutor import engine
from tutor.engine import Problem

# Each takes a position, a width and a share from 0 to 1.
CURVES = {
    "normal": lambda at, width, _: engine.Normal(at, width),
    "uniform": lambda at, width, _: engine.Uniform(at - width, at + width),
    "triangular": lambda at, width, share: engine.Triangular(at, at + width, at + share * width),
    "laplace": lambda at, width, _: engine.Laplace(at, width),
    "cauchy": lambda at, width, _: engine.Cauchy(at, width),
    "exponential": lambda _, width, __: engine.Exponential(1 / width),
    "rayleigh": lambda _, width, __: engine.Rayleigh(width),
}


def in_scipy(density):
    match density:
        case engine.Normal(mean, sd):
            return stats.norm(mean, sd)
        case engine.Uniform(low, high):
            return stats.uniform(low, high - low)
        case engine.Triangular(low, high, mode):
            return stats.triang((mode - low) / (high - low), low, high - low)
        case engine.Laplace(location, scale):
            return stats.laplace(location, scale)
        case engine.Cauchy(location, scale):
            return stats.cauchy(location, scale)
        case engine.Exponential(rate):
            return stats.expon(scale=1 / rate)
        case engine.Rayleigh(scale):
            return stats.rayleigh(scale=scale)
        case engine.Poisson(rate):
            return stats.poisson(rate)
        case engine.Binomial(n, p):
            return stats.binom(n, p)
    raise AssertionError(density)


def problem_of(*densities, **given):
    return Problem([f"w{i + 1}" for i in range(len(densities))], densities=densities, **given)


def random_problem(seed, kinds=tuple(CURVES), scale=1.0, shift=0.0):
    """Two to four classes, losses for right decisions too, and sometimes a reject action."""
    rng = np.random.default_rng(seed)
    classes = int(rng.integers(2, 5))
    densities = [
        CURVES[rng.choice(kinds)](
            rng.uniform(-3, 3) * scale + shift,
            np.exp(rng.uniform(-2, 1.5)) * scale,
            rng.choice([0, 1, rng.random()]),
        )
        for _ in range(classes)
    ]
    loss = np.where(np.eye(classes), 0.3, 5) * rng.random((classes, classes))
    if rng.random() < 0.5:
        loss = np.vstack([loss, np.full(classes, rng.uniform(0.3, 1))])
    return problem_of(*densities, priors=rng.dirichlet(np.full(classes, 2)), loss=loss)
