"""What a search asks for. Importing this loads no database library."""

import math
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from db.errors import RequestError
from db.states import DeliveryState, ReviewState, Sort
from pipeline.findings import ConfidenceRegion, Eye, Recommendation


@dataclass(frozen=True)
class Filters:
    """Text matches whole, in any case and without its outer spaces. A range includes both of its ends."""

    patient: str | None = None
    issuer: str | None = None
    accession: str | None = None
    study: str | None = None
    source: str | None = None
    since: date | None = None
    until: date | None = None
    eye: Eye | None = None
    camera: str | None = None
    """Its maker and model, either alone, or its station name."""
    recommendation: Recommendation | None = None
    verdict: Recommendation | None = None
    """The grader's recommendation if there is one, else the model's."""
    confidence_region: ConfidenceRegion | None = None
    mcdr_min: float | None = None
    mcdr_max: float | None = None
    isnt_min: float | None = None
    isnt_max: float | None = None
    model_version: str | None = None
    delivery: DeliveryState | None = None
    review: ReviewState | None = None
    flagged: bool | None = None
    replaced: bool = False
    """Whether to include results that a later run has replaced."""
    withdrawn: bool = False
    """Whether to find the withdrawn photographs in place of the others."""

    def __post_init__(self) -> None:
        check_range("dates", self.since, self.until)
        check_range("MCDR", self.mcdr_min, self.mcdr_max)
        check_range("ISNT score", self.isnt_min, self.isnt_max)


@dataclass(frozen=True)
class Order:
    """Values that are missing come last, and ties newest first."""

    by: Sort = Sort.ID
    descending: bool = True


NEWEST_FIRST = Order()


def check_range(name: str, low: Any, high: Any) -> None:
    if any(isinstance(end, float) and not math.isfinite(end) for end in (low, high)):
        raise RequestError(f"The range of {name} needs numbers at its ends.")
    if low is not None and high is not None and low > high:
        raise RequestError(f"The range of {name} starts at {low}, after its end at {high}. Swap them.")


def given(filters: Any) -> dict[str, object]:
    """The fields of a dataclass that are not at their defaults."""
    return {each.name: value for each in fields(filters) if (value := getattr(filters, each.name)) != each.default}
