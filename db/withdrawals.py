"""Taking a misfiled photograph out of the record. Its rows stay, for the audit."""

from collections.abc import Sequence

from sqlalchemy import select, update

from db import notices, outbox, studies, trail, twins
from db.columns import now
from db.database import Database
from db.models import Job, JobState, Result
from db.results import OutputFile
from db.rows import ResultRow
from db.states import Purpose
from db.trail import Action


def withdraw(database: Database, row: ResultRow, reason: str, actor: str, outputs: Sequence[OutputFile]) -> None:
    """Stop every analysis and delivery of the result's photograph, and owe the report in `outputs`, all or nothing."""
    with trail.recording(database) as session:
        notices.require_unchanged(session, row)
        results = session.scalars(select(Result).filter_by(instance_id=row.instance_id).order_by(Result.id)).all()
        instance = results[0].instance
        instance.withdrawn_at, instance.withdrawn_by, instance.withdrawal_reason = now(), actor, reason
        owed = update(Job).where(Job.instance_id == instance.id, Job.state != JobState.DONE)
        session.execute(owed.values(state=JobState.DONE, holder=None, error="The photograph was withdrawn."))
        for result in results:
            outbox.cancel(session, result)
            twins.unflag(session, result)
        latest = [result for result in results if result.frame == row.frame][-1]
        notices.issue(session, latest, Purpose.WITHDRAWAL, outputs)
        studies.refresh(session, row.study_id)
        trail.append(
            session.connection(), actor, Action.WITHDRAWN, result_id=row.id, studies=[row.study_id], reason=reason
        )
