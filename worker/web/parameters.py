"""The query strings and bodies that the pages and the API share. A misspelt name is an error, never a wider search."""

from collections.abc import Callable
from dataclasses import fields
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from db.columns import LARGEST_ID
from db.dates import first_day, last_day
from db.filters import Filters, Order
from db.states import DeliveryState, Grouping, Outcome, ReviewState, Sort
from db.trail import Action
from db.worklist import StudyFilters
from pipeline.findings import ConfidenceRegion, Eye, Recommendation

PAGE = 50


def _typed(parse: Callable[[str], date]) -> BeforeValidator:
    return BeforeValidator(lambda value: parse(value) if isinstance(value, str) else value)


Since = Annotated[date, _typed(first_day), WithJsonSchema({"type": "string"})]
Until = Annotated[date, _typed(last_day), WithJsonSchema({"type": "string"})]
Text = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")]
Number = Annotated[int, Field(ge=0, le=LARGEST_ID)]
Limit = Annotated[int, Field(ge=1, le=1000)]


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends its empty boxes too."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if not isinstance(value, str) or value.strip()}


class _Visits(Parameters):
    patient: Text | None = None
    """A whole patient ID, in any case."""
    accession: Text | None = None
    """A whole accession number."""
    since: Since | None = None
    """The first day: 2026-03-01, 1.3.2026, March 2026 or today."""
    until: Until | None = None
    """The last day, likewise."""


class _Matching(_Visits):
    issuer: Text | None = None
    """The issuer of the patient ID."""
    study: Text | None = None
    """A Study Instance UID."""
    source: Text | None = None
    """A photograph's SOP Instance UID."""
    eye: Eye | None = None
    camera: Text | None = None
    """A camera's maker and model, its model, or its station."""
    recommendation: Recommendation | None = None
    """The model's."""
    verdict: Recommendation | None = None
    """The grader's if reviewed, else the model's."""
    confidence_region: ConfidenceRegion | None = None
    mcdr_min: float | None = None
    mcdr_max: float | None = None
    isnt_min: float | None = None
    isnt_max: float | None = None
    model_version: Text | None = None
    delivery: DeliveryState | None = None
    review: ReviewState | None = None
    flagged: bool | None = None
    """Whether the same pixels are filed under another patient or eye."""
    replaced: bool = False
    """Include results that a reanalysis has replaced."""
    withdrawn: bool = False
    """List withdrawn results, and no others."""

    def filters(self) -> Filters:
        return Filters(**{name: getattr(self, name) for name in _Matching.model_fields})


class _Sorted(_Matching):
    sort: Sort = Sort.ID
    descending: bool = True

    def order(self) -> Order:
        return Order(self.sort, self.descending)


class _Paged(Parameters):
    offset: Number = 0
    limit: Limit = PAGE


class ResultsQuery(_Paged, _Sorted):
    pass


class ExportQuery(_Sorted):
    format: Literal["csv", "json"] = "csv"
    """JSON is one object a line."""


class SummaryQuery(_Matching):
    by: Grouping = Grouping.MONTH


class WorklistQuery(_Paged, _Visits):
    outcome: Outcome | None = None
    everything: bool = False
    """Include reviewed studies and all routine ones."""

    def filters(self) -> StudyFilters:
        return StudyFilters(**{field.name: getattr(self, field.name) for field in fields(StudyFilters)})


class PeriodQuery(Parameters):
    since: Since | None = None
    """The first day. Left out, the period is 30 days long."""
    until: Until | None = None
    """The last day. Left out, it is today."""

    def days(self) -> tuple[date, date]:
        until = self.until or date.today()
        return self.since or date.fromordinal(max(1, until.toordinal() - 29)), until


class TrailQuery(Parameters):
    by: Text | None = None
    """An account's name."""
    action: Action | None = None
    study_id: Number | None = None
    before: Number | None = None
    """Only entries with a lower number, for the next page."""
    limit: Limit = PAGE


class Withdrawal(Parameters):
    reason: Text
