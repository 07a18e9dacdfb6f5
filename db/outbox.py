"""The objects owed to each destination.

A destination that cannot be reached is tried for ever. Only an object that it keeps refusing is given up on.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, exists, select, update
from sqlalchemy.orm import Session

from db import leases, trail
from db.columns import now
from db.database import Database
from db.leases import Lease
from db.models import (
    UNFINISHED,
    Delivery,
    DeliveryAttempt,
    Destination,
    Instance,
    Output,
    Priority,
    Result,
    Study,
)
from db.states import DeliveryState
from db.trail import SERVICE, Action

BATCH = 12
# The longest back-offs, as multiples of the first. An object waits longer than its destination, so that one which
# upsets the PACS lets the others pass.
DESTINATION_BACK_OFF, UNANSWERED_BACK_OFF, REFUSED_BACK_OFF = 12, 60, 720
SENDABLE = (DeliveryState.PENDING, DeliveryState.UNCONFIRMED)


@dataclass(frozen=True)
class Patience:
    retry_seconds: float
    refusals: int
    commitment_seconds: float


@dataclass(frozen=True)
class Parcel:
    delivery_id: int
    path: str
    sop_class_uid: str
    sop_instance_uid: str


@dataclass(frozen=True)
class Batch:
    lease: Lease
    destination: str
    parcels: tuple[Parcel, ...]


@dataclass(frozen=True)
class Answer:
    """What a destination made of one parcel. With no error, it has stored the object."""

    delivery_id: int
    dicom_status: int | None
    error: str | None = None
    unreachable: bool = False


def owe(session: Session, outputs: Sequence[Output], priority: int, overdue: Collection[int] = ()) -> None:
    """`overdue` are destinations that hold what these objects supersede, and so get one whatever their settings."""
    addressed = select(Destination).where(Destination.active | Destination.id.in_(overdue)).order_by(Destination.id)
    for destination in session.scalars(addressed).all():
        must = destination.id in overdue
        state = DeliveryState.HELD if destination.shadow and not must else DeliveryState.PENDING
        wanted = [output for output in outputs if output.kind in destination.kinds] or (outputs[:1] if must else [])
        session.add_all(
            Delivery(output=output, destination_id=destination.id, state=state, priority=priority) for output in wanted
        )


def informed(session: Session, instance_id: int) -> set[int]:
    """The destinations to which something about the photograph has been sent, whether or not they answered."""
    sent = (
        select(Delivery.destination_id)
        .join(Output)
        .join(Result)
        .where(exists().where(DeliveryAttempt.delivery_id == Delivery.id))
    )
    return set(session.scalars(sent.where(Result.instance_id == instance_id)))


def cancel(session: Session, result: Result) -> None:
    """Send no more of a result that no longer stands."""
    outputs = select(Output.id).filter_by(result_id=result.id)
    unsent = update(Delivery).where(Delivery.output_id.in_(outputs), Delivery.state.in_(UNFINISHED))
    session.execute(unsent.values(state=DeliveryState.CANCELLED))


def due_destinations(database: Database) -> list[str]:
    with database.read() as session:
        return list(session.scalars(select(Destination.name).where(_has_work(), Destination.due_at <= now())))


def claim(database: Database, names: Collection[str], worker: str, lease_seconds: float) -> Batch | None:
    """Take one of the named destinations that has work due, with its most urgent objects."""
    with database.write() as session:
        owed = _has_work() & Destination.name.in_(names)
        destination = leases.next_due(session, Destination, owed, Destination.due_at.asc())
        if destination is None:
            return None
        due = (
            select(Delivery.id, Output.path, Output.sop_class_uid, Output.sop_instance_uid)
            .join(Output)
            .where(Delivery.destination_id == destination.id, _is_due())
            .order_by(Delivery.priority, Delivery.due_at, Delivery.id)
        )
        parcels = tuple(Parcel(*row) for row in session.execute(due.limit(BATCH)))
        return Batch(leases.grant(destination, worker, lease_seconds), destination.name, parcels)


def record(
    database: Database, lease: Lease, answers: Sequence[Answer], patience: Patience, transaction_uid: str | None = None
) -> None:
    """Store the answers and free the destination. With a transaction UID, stored objects await their commitment."""
    with trail.recording(database) as session:
        destination = leases.held(session, Destination, lease)
        for answer in answers:
            delivery = session.get_one(Delivery, answer.delivery_id, with_for_update=True)
            _log(session, delivery, destination.address, answer)
            if answer.error is None:
                _stored(delivery, patience, transaction_uid)
                _attest(session, delivery, destination)
            elif answer.unreachable:
                delivery.due_at = leases.back_off(patience.retry_seconds, delivery.attempts, most=UNANSWERED_BACK_OFF)
            else:
                _refused(delivery, patience)
        _free(destination, answers, patience)


def confirm(
    database: Database, transaction_uid: str, committed: Collection[str], failed: Mapping[str, int], patience: Patience
) -> None:
    """Apply a Storage Commitment report, given by SOP Instance UID. What the PACS has not kept is sent again."""
    awaited = select(Delivery).filter_by(transaction_uid=transaction_uid, state=DeliveryState.UNCONFIRMED)
    with database.write() as session:
        for delivery in session.scalars(awaited.order_by(Delivery.id).with_for_update()).all():
            uid = delivery.output.sop_instance_uid
            if uid in failed:
                delivery.state, delivery.error = DeliveryState.PENDING, f"Not committed: 0x{failed[uid]:04X}."
                _refused(delivery, patience)
            elif uid in committed:
                delivery.state, delivery.committed_at, delivery.error = DeliveryState.DELIVERED, now(), None


def retry(database: Database) -> int:
    """Send at once, with fresh patience, whatever has failed or is backing off, and say how many objects that is."""
    stuck = update(Delivery).where(Delivery.state.in_([DeliveryState.FAILED, *SENDABLE]), Delivery.error.is_not(None))
    revive = stuck.values(state=DeliveryState.PENDING, attempts=0, refusals=0, due_at=now())
    with database.write() as session:
        session.execute(update(Destination).where(Destination.holder.is_(None)).values(due_at=now()))
        return len(session.scalars(revive.returning(Delivery.id)).all())


def release(database: Database, name: str | None = None, since: date | None = None, *, discard: bool = False) -> int:
    """Send, or discard, what shadow mode holds for a destination and from a study date on. Say how many objects."""
    chosen = update(Delivery).filter_by(state=DeliveryState.HELD)
    if name:
        chosen = chosen.where(Delivery.destination_id.in_(select(Destination.id).filter_by(name=name)))
    if since:
        recent = select(Output.id).join(Result).join(Instance).join(Study).where(Study.visit_date >= since)
        chosen = chosen.where(Delivery.output_id.in_(recent))
    state = DeliveryState.CANCELLED if discard else DeliveryState.PENDING
    with database.write() as session:
        changed = chosen.values(state=state, priority=Priority.BULK, due_at=now())
        return len(session.scalars(changed.returning(Delivery.id)).all())


def _is_due() -> ColumnElement[bool]:
    return Delivery.state.in_(SENDABLE) & (Delivery.due_at <= now())


def _has_work() -> ColumnElement[bool]:
    return Destination.active & exists().where(Delivery.destination_id == Destination.id, _is_due())


def _log(session: Session, delivery: Delivery, address: str, answer: Answer) -> None:
    delivery.attempts += 1
    delivery.dicom_status, delivery.error = answer.dicom_status, answer.error
    session.add(
        DeliveryAttempt(delivery_id=delivery.id, address=address, dicom_status=answer.dicom_status, error=answer.error)
    )


def _attest(session: Session, delivery: Delivery, destination: Destination) -> None:
    output = delivery.output
    study_id = session.get_one(Result, output.result_id).instance.study_id
    sent = {"kind": output.kind, "uid": output.sop_instance_uid, "to": destination.address}
    trail.append(
        session.connection(),
        SERVICE,
        Action.SENT,
        result_id=output.result_id,
        studies=[study_id],
        **sent,
        status=delivery.dicom_status,
    )


def _stored(delivery: Delivery, patience: Patience, transaction_uid: str | None) -> None:
    delivery.stored_at, delivery.transaction_uid = now(), transaction_uid
    if transaction_uid is None or delivery.state == DeliveryState.CANCELLED:
        delivery.state = DeliveryState.DELIVERED
        return
    if delivery.state == DeliveryState.UNCONFIRMED:
        delivery.error = "Stored, but no Storage Commitment report came. The PACS must know our AE title and port."
        delivery.refusals += 1
    delivery.state = DeliveryState.UNCONFIRMED if delivery.refusals < patience.refusals else DeliveryState.FAILED
    delivery.due_at = leases.after(patience.commitment_seconds)


def _refused(delivery: Delivery, patience: Patience) -> None:
    delivery.refusals += 1
    delivery.due_at = leases.back_off(patience.retry_seconds, delivery.refusals, most=REFUSED_BACK_OFF)
    if delivery.refusals >= patience.refusals and delivery.state != DeliveryState.CANCELLED:
        delivery.state = DeliveryState.FAILED


def _free(destination: Destination, answers: Sequence[Answer], patience: Patience) -> None:
    destination.holder, destination.due_at = None, now()
    if any(not answer.unreachable for answer in answers):
        destination.failures, destination.error, destination.reached_at = 0, None, now()
    elif answers:
        destination.failures, destination.error = destination.failures + 1, answers[0].error
        destination.due_at = leases.back_off(patience.retry_seconds, destination.failures, most=DESTINATION_BACK_OFF)
