"""Welch's t for each sample of two groups of traces, and the level that it must stay below."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]
Scores = NDArray[np.float64]

ONE_SAMPLE_THRESHOLD = 4.5


def threshold(samples: int) -> float:
    """The |t| that some sample passes by chance as rarely as a single one passes 4.5.

    Bonferroni's correction, which holds however the samples are correlated.
    """
    normal = NormalDist()
    return -normal.inv_cdf(normal.cdf(-ONE_SAMPLE_THRESHOLD) / samples)


class Moments:
    """Sums over a group's traces. They are integers, so a constant's variance is exactly zero."""

    def __init__(self, samples: int) -> None:
        self.count = 0
        self._sums: Counts = np.zeros(samples, np.int64)
        self._squares: Counts = np.zeros(samples, np.int64)

    def add(self, trace: Counts) -> None:
        self.count += 1
        self._sums += trace
        self._squares += trace * trace

    def mean(self) -> Scores:
        return self._sums / self.count

    def variance_of_mean(self) -> Scores:
        n = self.count
        if n < 2:
            raise ValueError(f"a variance needs two traces in each group, but one has {n}")
        spread = n * self._squares.astype(object) - self._sums.astype(object) ** 2
        scores: Scores = spread.astype(np.float64) / (n * n * (n - 1))
        return scores


def t_scores(a: Moments, b: Moments) -> Scores:
    """Where neither group varies, equal constants give zero and unequal ones infinity."""
    error = np.sqrt(a.variance_of_mean() + b.variance_of_mean())
    difference = a.mean() - b.mean()
    constant = np.where(difference == 0, 0.0, np.copysign(math.inf, difference))
    scores: Scores = np.divide(difference, error, out=constant, where=error > 0)
    return scores
