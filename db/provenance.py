"""How a result came about, and what has become of it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from db import reviews, trail
from db.columns import copy_into
from db.database import Database
from db.models import Delivery, DeliveryAttempt, Destination, Output, Result
from db.results import findings_of
from db.reviews import ReviewRow
from db.rows import ResultRow, all_rows, fetch, row_of
from db.states import DeliveryState, Purpose
from db.trail import Action, Entry
from pipeline.findings import Findings


@dataclass(frozen=True)
class Arrival:
    sha256: str
    size: int
    calling_ae_title: str
    address: str
    received_at: datetime
    transfer_syntax_uid: str


@dataclass(frozen=True)
class Attempt:
    attempted_at: datetime
    address: str
    dicom_status: int | None
    error: str | None


@dataclass(frozen=True)
class Sending:
    purpose: Purpose
    kind: str
    sop_instance_uid: str
    destination: str
    state: DeliveryState
    attempts: tuple[Attempt, ...]


@dataclass(frozen=True)
class Provenance:
    result: ResultRow
    findings: Findings
    arrival: Arrival
    software_version: str
    settings: dict[str, str]
    runs: tuple[ResultRow, ...]
    """Every analysis of this frame, oldest first."""
    sendings: tuple[Sending, ...]
    reviews: tuple[ReviewRow, ...]
    trail: tuple[Entry, ...]
    """Every entry that changed or showed its study, newest first."""


def read_provenance(database: Database, result_id: int, actor: str) -> Provenance:
    with database.read() as session:
        row = row_of(session, result_id)
        result = session.get_one(Result, row.id)
        runs = all_rows().where(Result.instance_id == row.instance_id, Result.frame == row.frame)
        found = Provenance(
            result=row,
            findings=findings_of(result),
            arrival=copy_into(Arrival, result.instance),
            software_version=result.software_version,
            settings=result.settings,
            runs=fetch(session, runs.order_by(Result.run)),
            sendings=_sendings(session, row.id),
            reviews=reviews.history(session, row),
            trail=tuple(trail.entries(session, study_id=row.study_id)),
        )
    trail.record(database, actor, Action.VIEWED, result_id=row.id, studies=[row.study_id], what="provenance")
    return found


def _sendings(session: Session, result_id: int) -> tuple[Sending, ...]:
    query = select(Delivery, Output, Destination.name).join_from(Delivery, Output).join(Destination)
    return tuple(
        Sending(
            output.purpose, output.kind, output.sop_instance_uid, name, delivery.state, _attempts(session, delivery)
        )
        for delivery, output, name in session.execute(
            query.where(Output.result_id == result_id).order_by(Delivery.id)
        ).all()
    )


def _attempts(session: Session, delivery: Delivery) -> tuple[Attempt, ...]:
    query = select(DeliveryAttempt).filter_by(delivery_id=delivery.id).order_by(DeliveryAttempt.id)
    return tuple(copy_into(Attempt, attempt) for attempt in session.scalars(query))
