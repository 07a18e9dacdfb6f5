"""The same pixels under another patient or eye: at least one of the two is misfiled."""

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from db import studies, trail
from db.columns import now
from db.models import Instance, Result
from db.outcomes import GRADABLE
from db.trail import SERVICE, Action

# Blank frames are alike whoever sat at the camera.
_COMPARED = Result.is_current & Result.recommendation.in_(GRADABLE) & Instance.withdrawn_at.is_(None)


def twins_of(result: Result) -> Select[Result]:
    own = result.instance
    elsewhere = (Instance.patient_id != own.patient_id) | (Instance.issuer != own.issuer) | (Result.eye != result.eye)
    same_pixels = Result.pixel_sha256 == (result.pixel_sha256 or "")
    return select(Result).join(Instance).where(_COMPARED, same_pixels, Instance.id != own.id, elsewhere)


def flag(session: Session, result: Result) -> None:
    if result.recommendation not in GRADABLE or not session.scalar(twins_of(result).limit(1)):
        return
    for each in [result, *session.scalars(twins_of(result).where(Instance.flagged_at.is_(None)))]:
        if each.instance.flagged_at is None:
            each.instance.flagged_at = now()
            trail.append(
                session.connection(), SERVICE, Action.FLAGGED, result_id=each.id, studies=[each.instance.study_id]
            )
            studies.refresh(session, each.instance.study_id)


def unflag(session: Session, withdrawn: Result) -> None:
    """Clear the photographs whose only twin has been withdrawn."""
    for twin in session.scalars(twins_of(withdrawn)).all():
        frames = session.scalars(select(Result).filter_by(instance_id=twin.instance_id, is_current=True)).all()
        if not any(session.scalar(twins_of(frame).limit(1)) for frame in frames):
            twin.instance.flagged_at = None
            studies.refresh(session, twin.instance.study_id)
