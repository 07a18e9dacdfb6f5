"""Estimates with 95% intervals, by the HDLS paper's methods."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit
from scipy.stats import binomtest, norm, rankdata


@dataclass(frozen=True)
class Estimate:
    value: float
    n: int
    interval: tuple[float, float] | None = None


def share(outcomes: Iterable[bool]) -> Estimate | None:
    """With the Clopper-Pearson interval."""
    hits = list(outcomes)
    if not hits:
        return None
    low, high = binomtest(sum(hits), len(hits)).proportion_ci(method="exact")
    return Estimate(sum(hits) / len(hits), len(hits), (float(low), float(high)))


def mean(values: Iterable[float | None]) -> Estimate | None:
    """Of the values that are known."""
    known = [value for value in values if value is not None]
    return Estimate(float(np.mean(known)), len(known)) if known else None


def correlation(pairs: Sequence[tuple[float, float]]) -> Estimate | None:
    if len(pairs) < 3 or not np.ptp(pairs, axis=0).all():
        return None
    return Estimate(float(np.corrcoef(np.transpose(pairs))[0, 1]), len(pairs))


def auc(scored: Sequence[tuple[bool, float]]) -> Estimate | None:
    """The area under the ROC curve of (label, score) pairs, with DeLong's variance on the logit scale."""
    ill, well = ([score for label, score in scored if label == side] for side in (True, False))
    if not ill or not well:
        return None
    ranks = rankdata(ill + well)
    above = (ranks[: len(ill)] - rankdata(ill)) / len(well)
    below = (ranks[len(ill) :] - rankdata(well)) / len(ill)
    area = float(above.mean())
    if area in (0, 1) or min(len(ill), len(well)) < 2:
        return Estimate(area, len(scored))
    error = np.sqrt(above.var(ddof=1) / len(ill) + below.var(ddof=1) / len(well)) / (area * (1 - area))
    low, high = expit(logit(area) + norm.ppf([0.025, 0.975]) * error)
    return Estimate(area, len(scored), (float(low), float(high)))
