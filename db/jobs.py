"""The queue of analyses."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from db import leases, results, trail
from db.columns import now
from db.database import Database
from db.leases import Lease
from db.models import Instance, Job, JobAttempt, JobState, Priority, Result
from db.results import Frame
from pipeline.findings import Recommendation

VANISHED = "The analyser stopped without an answer: it crashed, was killed or ran out of time."
LONGEST_BACK_OFF = 60


@dataclass(frozen=True)
class Earlier:
    """A current result that the claimed job will replace."""

    id: int
    recommendation: Recommendation
    analysed_at: datetime


@dataclass(frozen=True)
class Claim:
    lease: Lease
    instance_id: int
    path: str
    uid_conflict: bool
    run: int
    attempt: int
    """Counted from 1, and from the last `retry`."""
    earlier: tuple[Earlier, ...]


def count_due(database: Database, most: int) -> int:
    due = select(Job.id).where(Job.state == JobState.PENDING, Job.due_at <= now()).limit(most)
    with database.read() as session:
        return session.execute(select(func.count()).select_from(due.subquery())).scalar_one()


def claim(database: Database, worker: str, lease_seconds: float) -> Claim | None:
    """Take the most urgent job that is due. The attempt counts from here, so that a crash counts too."""
    with database.write() as session:
        job = leases.next_due(session, Job, Job.state == JobState.PENDING, Job.priority.asc(), Job.id.asc())
        if job is None:
            return None
        if job.holder:
            _note_error(session, job, VANISHED)
        lease = leases.grant(job, worker, lease_seconds)
        job.attempts += 1
        session.add(JobAttempt(job_id=job.id, token=job.token, worker=worker))
        current = results.current(session, job)
        return Claim(
            lease=lease,
            instance_id=job.instance_id,
            path=job.instance.path,
            uid_conflict=job.instance.uid_conflict,
            run=results.next_run(current),
            attempt=job.attempts,
            earlier=tuple(Earlier(result.id, result.recommendation, result.analysed_at) for result in current),
        )


def finish(database: Database, lease: Lease, frames: Sequence[Frame]) -> None:
    """Store the results, owe their deliveries and close the job, all or nothing."""
    with trail.recording(database) as session:
        job = leases.held(session, Job, lease)
        job.state, job.holder, job.error = JobState.DONE, None, None
        results.store(session, job, frames)


def set_aside(database: Database, lease: Lease, notice: Frame | None) -> None:
    """Give up on the job until it is retried. The notice becomes the photograph's result."""
    with trail.recording(database) as session:
        job = leases.held(session, Job, lease)
        if notice:
            results.store(session, job, [notice])
        job.state, job.holder = JobState.FAILED, None


def fail(database: Database, lease: Lease, error: str, retry_seconds: float, *, counts: bool = True) -> None:
    """End the attempt and back off. One that failed through no fault of the photograph does not count."""
    with database.write() as session:
        job = leases.held(session, Job, lease)
        _note_error(session, job, error)
        job.holder, job.due_at = None, leases.back_off(retry_seconds, job.attempts, most=LONGEST_BACK_OFF)
        job.attempts -= not counts


def leases_of(database: Database, worker: str) -> list[Lease]:
    with database.read() as session:
        rows = session.execute(select(Job.id, Job.token).where(Job.state == JobState.PENDING, Job.holder == worker))
        return [Lease(Job, job_id, token) for job_id, token in rows]


def retry(database: Database) -> int:
    """Queue again every job that was set aside, and say how many."""
    revive = update(Job).filter_by(state=JobState.FAILED).values(state=JobState.PENDING, attempts=0, due_at=now())
    with database.write() as session:
        return len(session.scalars(revive.returning(Job.id)).all())


def reanalyse(database: Database, result_id: int) -> bool:
    """Owe this result's photograph a new analysis, unless one is owed already, or it is purged or withdrawn."""
    source = select(Instance).join(Result).where(Result.id == result_id).with_for_update(of=Instance)
    with database.write() as session:
        instance = session.scalars(source).one()
        owed = select(Job.id).where(Job.instance_id == instance.id, Job.state != JobState.DONE)
        gone = instance.purged_at or instance.withdrawn_at
        if gone or session.scalar(owed) or not session.get_one(Result, result_id).is_current:
            return False
        session.add(Job(instance=instance, priority=Priority.BULK))
        return True


def _note_error(session: Session, job: Job, error: str) -> None:
    job.error = error
    session.execute(update(JobAttempt).filter_by(job_id=job.id, token=job.token).values(error=error))
