"""Turning findings into rows, and back."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from importlib.metadata import version

from sqlalchemy import select
from sqlalchemy.orm import Session

from db import outbox, studies, trail, twins
from db.columns import copy_into
from db.models import Job, Output, Patch, Profile, Result, Segment
from db.outcomes import GRADABLE, is_partial
from db.trail import SERVICE, Action
from pipeline.findings import Findings, GlaucomaAssessment, RetinaAssessment
from pipeline.findings import Patch as FoundPatch
from pipeline.findings import Segment as FoundSegment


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
    settings: dict[str, str] = field(default_factory=dict)
    """Those that bore on the analysis."""


def current(session: Session, job: Job) -> Sequence[Result]:
    query = select(Result).where(Result.instance_id == job.instance_id, Result.is_current)
    return session.scalars(query.order_by(Result.frame)).all()


def next_run(earlier: Sequence[Result]) -> int:
    return earlier[0].run + 1 if earlier else 1


def store(session: Session, job: Job, frames: Sequence[Frame]) -> None:
    """Add a run of results, which replaces the photograph's current one. A graded frame's is not sent."""
    earlier = current(session, job)
    graded = {result.frame for result in earlier if _retire(session, result)}
    session.flush()
    replaced = {result.frame: result.id for result in earlier}
    for frame in frames:
        result = _result(frame)
        result.instance_id, result.job_id, result.run = job.instance_id, job.id, next_run(earlier)
        result.replaces_id = replaced.get(frame.number)
        session.add(result)
        session.flush()
        if frame.number not in graded:
            outbox.owe(session, result.outputs, job.priority)
        found = {"id": result.id, **frame.findings.summary()}
        trail.append(
            session.connection(),
            SERVICE,
            Action.ANALYSED,
            result_id=result.id,
            studies=[job.instance.study_id],
            **found,
        )
        twins.flag(session, result)
    studies.refresh(session, job.instance.study_id)


def _retire(session: Session, result: Result) -> bool:
    """Say whether a grader's verdict stands. Agreeing that nothing could be assessed does not outlast an assessment."""
    result.is_current, review = False, result.review
    if review and (review.recommendation in GRADABLE or not review.agrees):
        return True
    if review:
        review.is_current = False
    outbox.cancel(session, result)
    return False


def findings_of(result: Result) -> Findings:
    """The findings as they were stored."""
    segments = tuple(
        FoundSegment(row.label, tuple(tuple((x, y) for x, y in ring) for ring in row.rings)) for row in result.segments
    )
    said = (result.recommendation, result.reason, result.model_version, result.eye, result.eye_source)
    return Findings(*said, _glaucoma(result), _retina(result), segments)


def _glaucoma(result: Result) -> GlaucomaAssessment | None:
    if result.profile is None:
        return None
    columns = {name: name for name in GlaucomaAssessment.__annotations__}
    columns |= {"diagnosis": "glaucoma", "probability": "glaucoma_probability"}
    values = {name: getattr(result, column) for name, column in columns.items()}
    values["profile"] = tuple(result.profile.ratios)
    return GlaucomaAssessment(**values)


def _retina(result: Result) -> RetinaAssessment | None:
    if result.retinal_disease is None or result.retinal_disease_probability is None:
        return None
    patches = tuple(copy_into(FoundPatch, patch) for patch in result.patches)
    return RetinaAssessment(result.retinal_disease, result.retinal_disease_probability, patches)


def _result(frame: Frame) -> Result:
    found = frame.findings
    result = Result(
        **found.summary(),
        frame=frame.number,
        software_version=version("fundus-pacs"),
        settings=frame.settings,
        partial=is_partial(found),
        pixel_sha256=frame.pixel_sha256,
        report=frame.report,
        outputs=[Output(**asdict(output)) for output in frame.outputs],
        segments=[Segment(label=segment.label, rings=segment.rings) for segment in found.segments],
    )
    if glaucoma := found.glaucoma:
        result.rnfld_decides = glaucoma.rnfld_decides
        result.prediagnosis_probability = glaucoma.prediagnosis_probability
        result.svm_probability = glaucoma.svm_probability
        result.profile = Profile(ratios=glaucoma.profile)
    if found.retina:
        result.patches = [Patch(**asdict(patch)) for patch in found.retina.patches]
    return result
