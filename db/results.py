"""Turning findings into rows."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version

from sqlalchemy import select
from sqlalchemy.orm import Session

from db import outbox
from db.models import Job, Output, Patch, Profile, Result, Segment
from pipeline.findings import Findings


@dataclass(frozen=True)
class OutputFile:
    kind: str
    path: str
    sop_class_uid: str
    sop_instance_uid: str
    series_instance_uid: str


@dataclass(frozen=True)
class Frame:
    """The findings for one frame, counted from 1, and the durable files made from them."""

    number: int
    findings: Findings
    pixel_sha256: str | None
    report: str
    outputs: tuple[OutputFile, ...]


def current(session: Session, job: Job) -> Sequence[Result]:
    query = select(Result).where(Result.instance_id == job.instance_id, Result.is_current)
    return session.scalars(query.order_by(Result.frame)).all()


def next_run(earlier: Sequence[Result]) -> int:
    return earlier[0].run + 1 if earlier else 1


def store(session: Session, job: Job, frames: Sequence[Frame]) -> None:
    """Add a run of results, which replaces the photograph's current one."""
    earlier = current(session, job)
    for result in earlier:
        result.is_current = False
        outbox.cancel(session, result)
    session.flush()
    replaced = {result.frame: result.id for result in earlier}
    for frame in frames:
        result = _result(frame)
        result.instance_id, result.job_id, result.run = job.instance_id, job.id, next_run(earlier)
        result.replaces_id = replaced.get(frame.number)
        session.add(result)
        outbox.owe(session, result, job.priority)


def _result(frame: Frame) -> Result:
    findings = frame.findings
    result = Result(
        **findings.summary(),
        frame=frame.number,
        software_version=version("fundus-pacs"),
        pixel_sha256=frame.pixel_sha256,
        report=frame.report,
        outputs=[Output(**asdict(output)) for output in frame.outputs],
        segments=[Segment(label=segment.label, rings=segment.rings) for segment in findings.segments],
    )
    if glaucoma := findings.glaucoma:
        result.rnfld_decides = glaucoma.rnfld_decides
        result.prediagnosis_probability = glaucoma.prediagnosis_probability
        result.svm_probability = glaucoma.svm_probability
        result.profile = Profile(ratios=glaucoma.profile)
    if findings.retina:
        result.patches = [Patch(**asdict(patch)) for patch in findings.retina.patches]
    return result
