"""Graders' verdicts. One belongs to a photograph's frame, so it outlasts any reanalysis."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from db import notices, studies, trail
from db.columns import copy_into
from db.database import Database
from db.errors import ConflictError, RequestError
from db.models import Result, Review
from db.notices import Subject
from db.outcomes import GRADABLE
from db.results import OutputFile
from db.rows import ResultRow
from db.states import Purpose
from db.trail import Action
from pipeline.findings import ConfidenceRegion, Eye, Glaucoma, Recommendation


@dataclass(frozen=True)
class Verdict:
    """None means that it is not stated."""

    recommendation: Recommendation
    eye: Eye | None = None
    glaucoma: bool | None = None
    retinal_disease: bool | None = None

    def contradicts(self, other: "Verdict") -> bool:
        """Naming a disease that the other leaves open counts. Leaving one open does not."""
        labels = ((self.glaucoma, other.glaucoma), (self.retinal_disease, other.retinal_disease))
        relabelled = any(new is not None and new != bool(old) for new, old in labels)
        return relabelled or (self.recommendation, self.eye) != (other.recommendation, other.eye)


@dataclass(frozen=True)
class ReviewRow:
    id: int
    result_id: int
    reviewer: str
    reviewed_at: datetime
    agrees: bool
    recommendation: Recommendation
    eye: Eye | None
    glaucoma: bool | None
    retinal_disease: bool | None
    comment: str


@dataclass(frozen=True)
class Draft:
    """A review that has been checked, and is not yet stored."""

    subject: Subject
    verdict: Verdict
    comment: str

    @property
    def supersedes(self) -> bool:
        """Whether the PACS has been told otherwise."""
        row = self.subject.row
        graded = Verdict(row.verdict, row.verdict_eye, row.graded_glaucoma, row.graded_retinal_disease)
        return self.verdict.contradicts(graded if row.reviewed_at else proposal(row))


def proposal(row: ResultRow) -> Verdict:
    """The model's verdict. Agreeing that a case is in doubt confirms no diagnosis."""
    if row.recommendation not in (Recommendation.REFER, Recommendation.ROUTINE):
        return Verdict(row.recommendation, row.eye)
    sure = row.confidence_region not in (None, ConfidenceRegion.SUSPICIOUS)
    return Verdict(
        row.recommendation, row.eye, row.glaucoma is Glaucoma.REFERABLE if sure else None, row.retinal_disease
    )


def draft(database: Database, result_id: int, verdict: Verdict | None, comment: str) -> Draft:
    """No verdict means agreement with the model."""
    subject = notices.subject_of(database, result_id)
    if not subject.row.is_current:
        raise ConflictError(f"Result {result_id} has been replaced by a reanalysis. Review the new one.")
    completed = _completed(verdict, subject.row) if verdict else proposal(subject.row)
    drafted = Draft(subject, completed, notices.clean(comment))
    if drafted.supersedes and not drafted.comment:
        raise RequestError("This changes the verdict that the PACS has, so say why in a comment.")
    return drafted


def store(database: Database, drafted: Draft, reviewer: str, outputs: Sequence[OutputFile] = ()) -> ReviewRow:
    """Store the review, and owe the superseding report in `outputs`, all or nothing."""
    row = drafted.subject.row
    agrees = not drafted.verdict.contradicts(proposal(row))
    values = {**asdict(drafted.verdict), "reviewer": reviewer, "agrees": agrees, "comment": drafted.comment}
    with trail.recording(database) as session:
        notices.require_unchanged(session, row)
        result = session.get_one(Result, row.id)
        if result.review:
            result.review.is_current = False
            session.flush()
        review = Review(**values, result_id=row.id, instance_id=row.instance_id, frame=row.frame)
        session.add(review)
        if outputs:
            notices.issue(session, result, Purpose.CORRECTION, outputs)
        studies.refresh(session, row.study_id)
        action = Action.CORRECTED if outputs else Action.REVIEWED
        trail.append(
            session.connection(), reviewer, action, result_id=row.id, studies=[row.study_id], id=review.id, **values
        )
        return copy_into(ReviewRow, review)


def history(session: Session, row: ResultRow) -> tuple[ReviewRow, ...]:
    """Newest first."""
    query = select(Review).filter_by(instance_id=row.instance_id, frame=row.frame).order_by(Review.id.desc())
    return tuple(copy_into(ReviewRow, review) for review in session.scalars(query))


def _completed(verdict: Verdict, row: ResultRow) -> Verdict:
    verdict = replace(verdict, eye=verdict.eye or row.verdict_eye)
    diseased = verdict.glaucoma or verdict.retinal_disease
    if diseased and verdict.recommendation not in (Recommendation.REFER, Recommendation.REVIEW):
        raise RequestError(f"Referable disease cannot be `{verdict.recommendation}`. Choose `refer`, or unmark it.")
    if verdict.recommendation not in GRADABLE:
        return Verdict(verdict.recommendation, verdict.eye)
    if verdict.recommendation != Recommendation.ROUTINE:
        return verdict
    if verdict.eye is None:
        raise RequestError("Say which eye this photograph clears.")
    return replace(verdict, glaucoma=False, retinal_disease=False)
