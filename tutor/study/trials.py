"""The learner's own runs of a lesson's experiments. Only their seeds are stored."""

import secrets
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from tutor.course.activities import Trial
from tutor.errors import located
from tutor.progress.attempts import Attempt, Event
from tutor.study.journal import Journal

if TYPE_CHECKING:
    from tutor.experiments import Run


@lru_cache(maxsize=8)
def _run(trial: Trial, seed: int, swapped: bool) -> "Run":
    from tutor.experiments import run_experiment

    experiment = replace(trial.experiment, seed=seed)
    if swapped and experiment.loss is not None:
        loss = experiment.loss.copy()
        loss[0, 1], loss[1, 0] = loss[1, 0], loss[0, 1]
        experiment = replace(experiment, loss=loss)
    with located(trial.place):
        return run_experiment(experiment)


def can_swap(trial: Trial) -> bool:
    """Whether there are two kinds of error, at different costs."""
    loss = trial.experiment.loss
    return loss is not None and loss.shape[1] == 2 and bool(loss[0, 1] != loss[1, 0])


class Trials:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def latest(self, trial: Trial) -> Attempt | None:
        runs = (a for a in reversed(self._journal.attempts) if a.event == Event.RUN)
        key = (trial.id, trial.source.fingerprint)
        return next((run for run in runs if (run.question, run.fingerprint) == key), None)

    def result(self, trial: Trial) -> "Run | None":
        latest = self.latest(trial)
        return _run(trial, *latest.value) if latest else None

    def is_swapped(self, trial: Trial) -> bool:
        latest = self.latest(trial)
        return bool(latest and latest.value[1])

    def _keep(self, trial: Trial, seed: int, swapped: bool) -> None:
        _run(trial, seed, swapped)  # a run that fails is not stored
        fingerprint = trial.source.fingerprint
        self._journal.add(Attempt(Event.RUN, trial.id, "", fingerprint, value=(seed, swapped)))

    def draw(self, trial: Trial) -> None:
        """Run it, or run it again on fresh samples."""
        stated = trial.states_seed and not self.latest(trial)
        seed = trial.experiment.seed if stated else secrets.randbelow(10**6)
        self._keep(trial, seed, self.is_swapped(trial))

    def swap(self, trial: Trial) -> None:
        """The same samples, with each kind of error at the other's cost."""
        if (latest := self.latest(trial)) and can_swap(trial):
            self._keep(trial, latest.value[0], not latest.value[1])
