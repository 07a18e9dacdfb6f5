"""Finding results."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, case, select

from db.database import Database
from db.models import UNFINISHED, Delivery, DeliveryState, Instance, Output, Result
from pipeline.findings import ConfidenceRegion, Eye, Glaucoma, Recommendation

PAGE = 500


@dataclass(frozen=True)
class Filters:
    """What a result must match. Text matches whole and exactly; the dates are study dates, both included."""

    patient: str | None = None
    issuer: str | None = None
    accession: str | None = None
    study: str | None = None
    source: str | None = None
    since: date | None = None
    until: date | None = None
    eye: Eye | None = None
    recommendation: Recommendation | None = None
    model_version: str | None = None
    replaced: bool = False
    """Whether to include results that a later run has replaced."""


@dataclass(frozen=True)
class ResultRow:
    """A result with its photograph. The names are those of the SQL columns and of the exports."""

    id: int
    source: str
    frame: int
    patient_id: str
    issuer: str
    patient_name: str
    accession_number: str
    study_instance_uid: str
    study_date: date | None
    recommendation: Recommendation
    reason: str | None
    eye: Eye | None
    eye_source: str | None
    glaucoma: Glaucoma | None
    glaucoma_probability: float | None
    mcdr: float | None
    vcdr: float | None
    isnt_score: float | None
    rnfld: bool | None
    confidence_region: ConfidenceRegion | None
    retinal_disease: bool | None
    retinal_disease_probability: float | None
    model_version: str
    run: int
    is_current: bool
    replaces_id: int | None
    uid_conflict: bool
    delivery: DeliveryState | None
    """The state of its least advanced delivery."""
    received_at: datetime
    analysed_at: datetime
    purged_at: datetime | None
    path: str
    report: str


def find_results(database: Database, filters: Filters) -> Iterator[ResultRow]:
    """Newest first, read a page at a time so that a slow reader holds neither memory nor a transaction."""
    query = page = _rows().where(*_conditions(filters)).order_by(Result.id.desc()).limit(PAGE)
    while True:
        with database.read() as session:
            rows = [ResultRow(**row) for row in session.execute(page).mappings()]
        yield from rows
        if len(rows) < PAGE:
            return
        page = query.where(Result.id < rows[-1].id)


def _rows() -> Select[*tuple[Any, ...]]:
    columns = {
        **dict(Instance.__table__.columns.items()),
        **dict(Result.__table__.columns.items()),
        "source": Instance.sop_instance_uid.expression,
        "delivery": _least_advanced_delivery(),
    }
    return select(*(columns[name].label(name) for name in ResultRow.__annotations__)).join_from(Result, Instance)


def _least_advanced_delivery() -> ColumnElement[DeliveryState]:
    order = (*UNFINISHED, DeliveryState.CANCELLED, DeliveryState.DELIVERED)
    rank = case({str(state): place for place, state in enumerate(order)}, value=Delivery.state)
    states = select(Delivery.state).join(Output).where(Output.result_id == Result.id)
    return states.order_by(rank).limit(1).scalar_subquery()


def _conditions(filters: Filters) -> Iterator[ColumnElement[bool]]:
    for column, wanted in (
        (Instance.patient_id, filters.patient),
        (Instance.issuer, filters.issuer),
        (Instance.accession_number, filters.accession),
        (Instance.study_instance_uid, filters.study),
        (Instance.sop_instance_uid, filters.source),
        (Result.eye, filters.eye),
        (Result.recommendation, filters.recommendation),
        (Result.model_version, filters.model_version),
    ):
        if wanted is not None:
            yield column == wanted
    if filters.since:
        yield Instance.study_date >= filters.since
    if filters.until:
        yield Instance.study_date <= filters.until
    if not filters.replaced:
        yield Result.is_current.expression
