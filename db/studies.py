"""Keeping each study's outcome in step with its photographs. Callers hold the trail's lock, and so take turns."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection, bindparam, exists, insert, select, update
from sqlalchemy.orm import Session

from db.columns import now, search_key
from db.models import STANDING_REVIEW, Instance, Job, JobState, Result, Review, Study
from db.outcomes import Evidence, judge_eye, judge_study, outcome_of
from db.prepared import run
from db.states import Outcome
from pipeline.findings import Eye

SAME_PIXELS = "The same picture is filed under another patient or eye."
REANALYSED = "A reanalysis is more urgent than the grader's verdict."

_IDENTITY = ("study_instance_uid", "patient_id", "issuer")
_FIND = select(Study.id).filter_by(**{name: bindparam(name) for name in _IDENTITY})
_ADD = insert(Study).returning(Study.id)
_CHANGE = update(Study).where(Study.id == bindparam("study"))
_ANALYSED = exists().where(Result.instance_id == Instance.id).label("analysed")
_HELD = select(Instance.id, _ANALYSED).where(Instance.study_id == bindparam("study"), Instance.withdrawn_at.is_(None))
_STANDINGS = (
    select(Result, Review, Instance.flagged_at, Job.state)
    .join_from(Instance, Result)
    .join(Job, Job.id == Result.job_id)
    .outerjoin(Review, STANDING_REVIEW)
    .where(Instance.study_id == bindparam("study"), Instance.withdrawn_at.is_(None), Result.is_current)
    .order_by(Result.id)
)


@dataclass(frozen=True)
class StudyRow:
    id: int
    study_instance_uid: str
    patient_id: str
    issuer: str
    patient_name: str
    accession_number: str
    visit_date: date
    received_at: datetime
    outcome: Outcome | None
    """None once every photograph is withdrawn."""
    right_outcome: Outcome | None
    left_outcome: Outcome | None
    reason: str | None
    photographs: int
    unreviewed: int
    flagged: bool


@dataclass(frozen=True)
class Standing:
    """A current result, with what has been said of it since."""

    result: Result
    review: Review | None
    flagged_at: datetime | None
    job_state: JobState

    @property
    def doubt(self) -> str | None:
        """What has come up that no grader has seen."""
        result, review = self.result, self.review
        if self.flagged_at and (review is None or review.reviewed_at < self.flagged_at):
            return SAME_PIXELS
        if review and review.result_id != result.id:
            model, grader = (outcome_of(each.recommendation).urgency for each in (result, review))
            return REANALYSED if model < min(grader, Outcome.RETAKE.urgency) else None
        return None

    @property
    def awaits_grader(self) -> bool:
        return self.review is None or self.doubt is not None

    @property
    def evidence(self) -> Evidence:
        result, review = self.result, self.review
        said = review or result
        outcome = outcome_of(said.recommendation)
        if self.doubt and outcome is not Outcome.REFER:
            return Evidence(said.eye, Outcome.REVIEW, self.doubt)
        if outcome is Outcome.ROUTINE:
            return Evidence(said.eye, outcome, None, clears_disc=True, clears_macula=True)
        if review and not (review.agrees and review.result_id == result.id):
            return Evidence(said.eye, outcome, f"{'Confirmed' if review.agrees else 'Corrected'} by {review.reviewer}.")
        partial = result.partial and outcome is Outcome.REVIEW
        disc, macula = result.glaucoma is not None, result.retinal_disease is not None
        return Evidence(said.eye, outcome, result.reason, partial and disc, partial and macula)


def study_for(connection: Connection, instance: Mapping[str, Any]) -> int:
    """A Study Instance UID that arrives under two patients makes two studies, so that their eyes never mix."""
    identity = {name: instance[name] for name in _IDENTITY}
    if known := run(connection, _FIND, identity):
        return int(known[0][0])
    study = {
        **identity,
        "patient_key": search_key(instance["patient_id"]),
        "patient_name": instance["patient_name"],
        "accession_number": instance["accession_number"],
        "visit_date": instance["study_date"] or (instance["acquired_at"] or now()).date(),
        "draw": random.random(),
    }
    return int(run(connection, _ADD, study)[0][0])


def standings(session: Session, study_id: int) -> list[Standing]:
    return [Standing(*row) for row in session.execute(_STANDINGS, {"study": study_id})]


def review_order(found: Sequence[Standing]) -> list[Standing]:
    """Those that await a grader first, and the most urgent first among them."""
    return sorted(found, key=lambda each: (not each.awaits_grader, each.evidence.outcome.urgency))


def refresh(session: Session, study_id: int) -> None:
    session.flush()
    derive(session.connection(), study_id)


def derive(connection: Connection, study_id: int) -> None:
    """Work out a study's outcome from its rows. One with no result yet needs no ORM, which a sender would wait for."""
    analysed = dict(run(connection, _HELD, {"study": study_id}))
    held, found = set(analysed), []
    if any(analysed.values()):
        with Session(connection) as session:
            found = standings(session, study_id)
    screened = {each.result.instance_id for each in found if each.review or each.job_state is JobState.DONE}
    evidence = [each.evidence for each in found]
    outcome, reason = judge_study(evidence, bool(held - screened)) if held else (None, None)
    right, left = judge_eye(evidence, Eye.RIGHT), judge_eye(evidence, Eye.LEFT)
    derived = {
        "outcome": outcome,
        "reason": reason,
        "urgency": outcome.urgency if outcome else None,
        "right_outcome": right.outcome if right else None,
        "left_outcome": left.outcome if left else None,
        "photographs": len(held),
        "unreviewed": sum(each.awaits_grader for each in found),
        "flagged": any(each.flagged_at for each in found),
    }
    run(connection, _CHANGE, {"study": study_id, **derived})
