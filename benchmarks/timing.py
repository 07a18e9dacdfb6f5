"""Timing work in this process."""

import statistics
import time
from collections.abc import Callable, Sequence


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def medians(works: Sequence[Callable[[], object]], repeats: int) -> list[float]:
    """In seconds, after one round that warms up. They take turns, so that a busy moment slows them all."""
    rounds = [[seconds(work) for work in works] for _ in range(1 + repeats)]
    return column_medians(rounds[1:])


def column_medians(rounds: Sequence[Sequence[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rounds, strict=True)]
