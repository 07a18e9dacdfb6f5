"""What is waiting and what has gone wrong. Nothing here names a patient."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from db.columns import now
from db.database import Database
from db.models import UNFINISHED, Delivery, Destination, Instance, Job, JobState, Output, Priority
from db.outbox import SENDABLE
from db.states import DeliveryState

LISTED = 20


@dataclass(frozen=True)
class Queue:
    name: str
    waiting: int
    running: int
    oldest_seconds: float


@dataclass(frozen=True)
class Outbox:
    name: str
    address: str
    active: bool
    shadow: bool
    error: str | None
    """Why it could not be reached when last tried."""
    reached_at: datetime | None
    pending: int
    unconfirmed: int
    held: int
    failed: int
    oldest_seconds: float


@dataclass(frozen=True)
class Failure:
    instance_id: int
    path: str
    error: str


@dataclass(frozen=True)
class Refusal:
    """The objects of one kind that a destination has not taken, for one reason."""

    destination: str
    kind: str
    error: str
    objects: int


@dataclass(frozen=True)
class Status:
    received: int
    uid_conflicts: int
    set_aside: int
    queues: tuple[Queue, ...]
    destinations: tuple[Outbox, ...]
    failures: tuple[Failure, ...]
    """The latest of the photographs that are set aside."""
    refusals: tuple[Refusal, ...]


def read_status(database: Database) -> Status:
    with database.read() as session:
        destinations = session.scalars(select(Destination).order_by(Destination.id)).all()
        return Status(
            received=_count(session, Instance),
            uid_conflicts=_count(session, Instance, Instance.uid_conflict.is_(True)),
            set_aside=_count(session, Job, Job.state == JobState.FAILED),
            queues=tuple(_queue(session, priority) for priority in Priority),
            destinations=tuple(_outbox(session, destination) for destination in destinations),
            failures=_failures(session),
            refusals=_refusals(session),
        )


def count_unscreened(database: Database) -> int:
    with database.read() as session:
        return _count(session, Job, Job.state.in_([JobState.PENDING, JobState.FAILED]))


def _count(session: Session, table: type[Instance | Job | Delivery], *conditions: ColumnElement[bool]) -> int:
    return session.execute(select(func.count()).select_from(table).where(*conditions)).scalar_one()


def _oldest(session: Session, table: type[Job | Delivery], condition: ColumnElement[bool]) -> float:
    since = session.scalar(select(func.min(table.created_at)).where(condition))
    return (now() - since).total_seconds() if since else 0.0


def _queue(session: Session, priority: Priority) -> Queue:
    owed = (Job.state == JobState.PENDING) & (Job.priority == priority)
    running = Job.holder.is_not(None) & (Job.due_at > now())
    counts = select(func.count().filter(~running), func.count().filter(running)).where(owed)
    waiting, held = session.execute(counts).one()
    return Queue(priority.name.lower(), waiting, held, _oldest(session, Job, owed))


def _outbox(session: Session, destination: Destination) -> Outbox:
    its = Delivery.destination_id == destination.id
    states = select(Delivery.state, func.count()).where(its, Delivery.state.in_(UNFINISHED)).group_by(Delivery.state)
    counts = dict(session.execute(states).all())
    return Outbox(
        name=destination.name,
        address=destination.address,
        active=destination.active,
        shadow=destination.shadow,
        error=destination.error,
        reached_at=destination.reached_at,
        pending=counts.get(DeliveryState.PENDING, 0),
        unconfirmed=counts.get(DeliveryState.UNCONFIRMED, 0),
        held=counts.get(DeliveryState.HELD, 0),
        failed=counts.get(DeliveryState.FAILED, 0),
        oldest_seconds=_oldest(session, Delivery, its & Delivery.state.in_(SENDABLE)),
    )


def _failures(session: Session) -> tuple[Failure, ...]:
    jobs = session.scalars(select(Job).filter_by(state=JobState.FAILED).order_by(Job.id.desc()).limit(LISTED))
    return tuple(Failure(job.instance_id, job.instance.path, job.error or "") for job in jobs)


def _refusals(session: Session) -> tuple[Refusal, ...]:
    groups = (Destination.name, Output.kind, Delivery.error)
    refused = (
        select(*groups, func.count())
        .select_from(Delivery)
        .join(Destination)
        .join(Output)
        .where(Delivery.state.in_(UNFINISHED), Delivery.refusals > 0, Delivery.error.is_not(None))
    )
    rows = session.execute(refused.group_by(*groups).order_by(*groups).limit(LISTED))
    return tuple(Refusal(name, kind, error or "", objects) for name, kind, error, objects in rows)
