"""Samples and data sets: draw or load, split, fit, classify by both rules, count."""

from tutor.experiments.datasets import DIGITS, Dataset, load_dataset
from tutor.experiments.losses import load_loss
from tutor.experiments.models import MODELS
from tutor.experiments.progress import Progress
from tutor.experiments.results import figures, save_predictions
from tutor.experiments.runs import Experiment, Run, fit_data, run_experiment
from tutor.experiments.tally import Tally

__all__ = [
    "DIGITS",
    "MODELS",
    "Dataset",
    "Experiment",
    "Progress",
    "Run",
    "Tally",
    "figures",
    "fit_data",
    "load_dataset",
    "load_loss",
    "run_experiment",
    "save_predictions",
]
