"""A result as every search, export and page gives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Select, case, func, literal, select, type_coerce
from sqlalchemy.orm import Session

from db.columns import enumerated, search_key
from db.errors import NotFoundError
from db.filters import LARGEST_ID
from db.models import STANDING_REVIEW, UNFINISHED, Delivery, Instance, Output, Result, Review, Study
from db.states import DeliveryState, Outcome, ReviewState
from pipeline.findings import ConfidenceRegion, Eye, Glaucoma, Recommendation


@dataclass(frozen=True)
class ResultRow:
    """The names are those of the exports, of the API and of the view `screening_results`."""

    id: int
    source: str
    frame: int
    patient_id: str
    issuer: str
    patient_name: str
    accession_number: str
    study_instance_uid: str
    study_date: date | None
    visit_date: date
    camera: str
    station: str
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
    verdict: Recommendation
    """The grader's recommendation if there is one, else the model's."""
    verdict_eye: Eye | None
    review: ReviewState
    reviewer: str | None
    reviewed_at: datetime | None
    review_comment: str | None
    graded_glaucoma: bool | None
    graded_retinal_disease: bool | None
    eye_outcome: Outcome | None
    study_outcome: Outcome | None
    run: int
    is_current: bool
    replaces_id: int | None
    uid_conflict: bool
    flagged_at: datetime | None
    delivery: DeliveryState | None
    """The state of the least advanced delivery of its latest report."""
    received_at: datetime
    analysed_at: datetime
    withdrawn_at: datetime | None
    purged_at: datetime | None
    instance_id: int
    study_id: int
    path: str
    report: str


def _least_advanced_delivery() -> ColumnElement[DeliveryState]:
    order = (*UNFINISHED, DeliveryState.CANCELLED, DeliveryState.DELIVERED)
    rank = case({str(state): place for place, state in enumerate(order)}, value=Delivery.state)
    states = select(Delivery.state).join(Output).where(Output.result_id == Result.id)
    return states.order_by(Output.edition.desc(), rank).limit(1).scalar_subquery()


CAMERA = func.trim(Instance.manufacturer + literal(" ") + Instance.camera_model)
VERDICT = func.coalesce(Review.recommendation, Result.recommendation)
VERDICT_EYE = func.coalesce(Review.eye, Result.eye)
DELIVERY = _least_advanced_delivery()
REVIEW = type_coerce(
    case((Review.id.is_(None), "unreviewed"), (Review.agrees, "agreed"), else_="corrected"), enumerated(ReviewState)
)
STANDS = Result.is_current & Instance.withdrawn_at.is_(None)


def joined(*columns: Any) -> Select[*tuple[Any, ...]]:
    """From each result with its photograph, its study and any review."""
    return select(*columns).select_from(Result).join(Instance).join(Study).outerjoin(Review, STANDING_REVIEW)


@cache
def all_rows() -> Select[*tuple[Any, ...]]:
    columns = {
        **dict(Instance.__table__.columns.items()),
        **dict(Result.__table__.columns.items()),
        "source": Instance.sop_instance_uid.expression,
        "visit_date": Study.visit_date.expression,
        "camera": CAMERA,
        "verdict": VERDICT,
        "verdict_eye": VERDICT_EYE,
        "review": REVIEW,
        "reviewer": Review.reviewer.expression,
        "reviewed_at": Review.reviewed_at.expression,
        "review_comment": Review.comment.expression,
        "graded_glaucoma": Review.glaucoma.expression,
        "graded_retinal_disease": Review.retinal_disease.expression,
        "eye_outcome": case({"R": Study.right_outcome, "L": Study.left_outcome}, value=VERDICT_EYE),
        "study_outcome": Study.outcome.expression,
        "delivery": DELIVERY,
    }
    return joined(*(columns[name].label(name) for name in ResultRow.__annotations__))


def same_patient(row: ResultRow) -> ColumnElement[bool]:
    """Photographs with no patient ID have nothing in common."""
    if not row.patient_id:
        return Study.id == row.study_id
    named = (Study.patient_id == row.patient_id) & (Study.issuer == row.issuer)
    return (Study.patient_key == search_key(row.patient_id)) & named


def fetch(session: Session, query: Select[*tuple[Any, ...]]) -> tuple[ResultRow, ...]:
    """Run a query that narrows `all_rows`."""
    return tuple(ResultRow(*row) for row in session.execute(query))


def rows_of(session: Session, ids: Sequence[int]) -> tuple[ResultRow, ...]:
    """In the order of `ids`."""
    found = {row.id: row for row in fetch(session, all_rows().where(Result.id.in_(ids)))}
    return tuple(found[each] for each in ids if each in found)


def row_of(session: Session, result_id: int) -> ResultRow:
    for row in rows_of(session, [result_id] if 0 < result_id <= LARGEST_ID else []):
        return row
    raise NotFoundError(f"There is no result {result_id}.")
