"""What a search asks for. Importing this loads no database library.

The API's query parameters are made from these fields, and described by their docstrings.
"""

import math
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from db.errors import RequestError
from db.states import DeliveryState, ReviewState, Sort
from pipeline.findings import ConfidenceRegion, Eye, Recommendation

LARGEST_ID = 2**31 - 1
"""PostgreSQL refuses to compare a row's ID with more."""


@dataclass(frozen=True, kw_only=True)
class Visits:
    """Text matches whole, in any case and without its outer spaces. A range includes both of its ends."""

    patient: str | None = None
    """A whole patient ID, in any case."""
    accession: str | None = None
    """A whole accession number."""
    since: date | None = None
    """The first day: 2026-03-01, 1.3.2026, March 2026 or today."""
    until: date | None = None
    """The last day, likewise."""

    def __post_init__(self) -> None:
        _check_range("dates", self.since, self.until)


@dataclass(frozen=True, kw_only=True)
class Filters(Visits):
    issuer: str | None = None
    """The issuer of the patient ID."""
    study: str | None = None
    """A Study Instance UID."""
    source: str | None = None
    """A photograph's SOP Instance UID."""
    eye: Eye | None = None
    camera: str | None = None
    """A camera's maker, its model, both, or its station."""
    recommendation: Recommendation | None = None
    """The model's."""
    verdict: Recommendation | None = None
    """The grader's if reviewed, else the model's."""
    confidence_region: ConfidenceRegion | None = None
    mcdr_min: float | None = None
    mcdr_max: float | None = None
    isnt_min: float | None = None
    isnt_max: float | None = None
    model_version: str | None = None
    delivery: DeliveryState | None = None
    review: ReviewState | None = None
    flagged: bool | None = None
    """Whether the same pixels are filed under another patient or eye."""
    replaced: bool = False
    """Include results that a reanalysis has replaced."""
    withdrawn: bool = False
    """List withdrawn results, and no others."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_range("MCDR", self.mcdr_min, self.mcdr_max)
        _check_range("ISNT score", self.isnt_min, self.isnt_max)


@dataclass(frozen=True)
class Order:
    """Values that are missing come last, and ties newest first."""

    by: Sort = Sort.ID
    descending: bool = True


NEWEST_FIRST = Order()


def _check_range(name: str, low: Any, high: Any) -> None:
    if any(isinstance(end, float) and not math.isfinite(end) for end in (low, high)):
        raise RequestError(f"The range of {name} needs numbers at its ends.")
    if low is not None and high is not None and low > high:
        raise RequestError(f"The range of {name} starts at {low}, after its end at {high}. Swap them.")


def given(filters: Visits) -> dict[str, object]:
    """The fields that are not at their defaults."""
    return {each.name: value for each in fields(filters) if (value := getattr(filters, each.name)) != each.default}
