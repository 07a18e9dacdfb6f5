"""The query strings and bodies that the pages and the API share. A misspelt name is an error, never a wider search."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    WithJsonSchema,
    create_model,
    model_validator,
)

from db.columns import copy_into
from db.dates import first_day, last_day
from db.filters import LARGEST_ID, Filters, Order, Visits
from db.states import Grouping, Sort
from db.trail import Action
from db.worklist import StudyFilters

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


def _extended(base: type[Parameters], filters: type[Visits]) -> Any:
    """A model with a parameter for each field that the dataclass itself declares, taking text and dates as typed."""
    # TypeAdapter takes a configuration only for a type that contains the dataclass.
    optional: Any = filters | None
    schema = TypeAdapter(optional, config=Parameters.model_config).json_schema()
    described = schema["$defs"][filters.__name__]["properties"]
    dates = {"since": Since | None, "until": Until | None}
    parameters: dict[str, Any] = {
        name: (
            Text | None if kind == str | None else dates.get(name, kind),
            Field(getattr(filters, name), description=described[name].get("description")),
        )
        for name, kind in filters.__annotations__.items()
    }
    return create_model(filters.__name__, __base__=base, **parameters)


_Visits = _extended(Parameters, Visits)


class _Matching(_extended(_Visits, Filters)):  # type: ignore[misc]
    def filters(self) -> Filters:
        return copy_into(Filters, self)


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


class WorklistQuery(_Paged, _extended(_Visits, StudyFilters)):  # type: ignore[misc]
    def filters(self) -> StudyFilters:
        return copy_into(StudyFilters, self)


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
