"""The lab: a bench with a problem on it, the controls that change it, and each rule's figures."""

from tutor.study.lab.bench import Bench

__all__ = ["Bench"]
