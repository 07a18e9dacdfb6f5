"""Taking photographs in, and letting their files go."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, exists, insert, select, update

from db import studies, trail
from db.columns import now, search_key
from db.database import Database
from db.models import UNFINISHED, Delivery, Instance, Job, JobState, Output, Priority, Result, Review
from db.prepared import run
from db.states import DeliveryState
from db.trail import SERVICE, Action

PAGE = 500

_NAMESAKES = select(Instance.sha256, Instance.id, Instance.study_id, Instance.uid_conflict).filter_by(
    sop_instance_uid=bindparam("uid")
)
_ADD_INSTANCE, _ADD_JOB = insert(Instance).returning(Instance.id), insert(Job).inline()


@dataclass(frozen=True)
class Photograph:
    """A file that is already durable, and what its header says."""

    sop_instance_uid: str
    sha256: str
    path: str
    size: int
    calling_ae_title: str
    address: str
    sop_class_uid: str
    transfer_syntax_uid: str
    series_instance_uid: str
    study_instance_uid: str
    patient_id: str
    issuer: str
    patient_name: str
    birth_date: date | None
    accession_number: str
    study_date: date | None
    acquired_at: datetime | None
    manufacturer: str
    camera_model: str
    station: str


@dataclass(frozen=True)
class Receipt:
    instance_id: int
    repeated: bool
    uid_conflict: bool


def register(connection: Connection, photograph: Photograph, priority: Priority) -> Receipt:
    """Record the photograph and owe it an analysis, once however often it is sent. Callers hold the trail's lock."""
    namesakes = {sha256: rest for sha256, *rest in run(connection, _NAMESAKES, {"uid": photograph.sop_instance_uid})}
    if known := namesakes.get(photograph.sha256):
        instance_id, study_id, conflict = known
        connection.execute(update(Instance).filter_by(id=instance_id).values(purged_at=None))
    else:
        conflict = bool(namesakes)
        instance_id, study_id = _admit(connection, photograph, priority, conflict)
    sent: dict[str, Any] = {"instance": instance_id, "sha256": photograph.sha256, "address": photograph.address}
    trail.append(connection, f"ae:{photograph.calling_ae_title}", Action.RECEIVED, studies=[study_id], **sent)
    return Receipt(instance_id, repeated=known is not None, uid_conflict=bool(conflict))


def _admit(connection: Connection, photograph: Photograph, priority: Priority, conflict: bool) -> tuple[int, int]:
    """The new instance's id, and its study's."""
    header = vars(photograph)
    if conflict:
        namesakes = update(Instance).filter_by(sop_instance_uid=photograph.sop_instance_uid)
        connection.execute(namesakes.values(uid_conflict=True))
    study_id = studies.study_for(connection, header)
    keys = {"study_id": study_id, "accession_key": search_key(photograph.accession_number), "uid_conflict": conflict}
    [(instance_id,)] = run(connection, _ADD_INSTANCE, header | keys)
    run(connection, _ADD_JOB, {"instance_id": instance_id, "priority": priority})
    studies.derive(connection, study_id)
    return instance_id, study_id


def known_uids(database: Database, uids: Iterable[str]) -> set[str]:
    """Those of the SOP Instance UIDs under which a photograph has been received."""
    wanted, column = list(uids), Instance.sop_instance_uid
    pages = (wanted[start : start + PAGE] for start in range(0, len(wanted), PAGE))
    with database.read() as session:
        return {uid for page in pages for uid in session.scalars(select(column).where(column.in_(page)))}


def purge(database: Database, received_before: datetime, remove: Callable[[str], None]) -> int:
    """Remove the files of some old photographs on which nothing is owed, and say how many. Every row stays."""
    old = select(Instance).where(Instance.purged_at.is_(None), Instance.received_at < received_before, _settled())
    with database.read() as session:
        # The search is long, and photographs cannot be received while the trail is locked.
        due = session.scalars(old.with_only_columns(Instance.id).limit(50)).all()
    with trail.recording(database) as session:
        instances = session.scalars(old.where(Instance.id.in_(due)).with_for_update(skip_locked=True)).all()
        for instance in instances:
            remove(instance.path)
            for result in session.scalars(select(Result).filter_by(instance_id=instance.id)):
                for path in (result.report, *(output.path for output in result.outputs)):
                    remove(path)
            instance.purged_at = now()
            trail.append(
                session.connection(), SERVICE, Action.PURGED, studies=[instance.study_id], instance=instance.id
            )
        return len(instances)


def _settled() -> ColumnElement[bool]:
    """Analysed, with nothing left to send, and with its current result or its review in at least one PACS."""
    deliveries = select(Delivery.id).join(Output).join(Result).where(Result.instance_id == Instance.id)
    reviewed = exists().where(Review.instance_id == Result.instance_id, Review.is_current)
    return (
        ~exists().where(Job.instance_id == Instance.id, Job.state != JobState.DONE)
        & ~deliveries.where(Delivery.state.in_(UNFINISHED)).exists()
        & deliveries.where(Delivery.state == DeliveryState.DELIVERED, Result.is_current | reviewed).exists()
    )
