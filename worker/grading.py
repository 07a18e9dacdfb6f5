"""Reviews and withdrawals. As with an analysis, the report is durable before the one commit that owes it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from db import notices, reviews, withdrawals
from db.columns import now
from db.errors import ConflictError, RequestError
from db.notices import Subject
from db.results import OutputFile
from db.reviews import Draft, ReviewRow, Verdict
from dicom_io.colour import Picture
from dicom_io.errors import HeaderError
from dicom_io.kinds import Kind, ResultObject
from dicom_io.notices import Notice, write_notice
from dicom_io.origin import Origin, read_origin, remembered_origin
from pipeline.findings import Recommendation
from pipeline.report.wording import NOT_EXCLUDED
from worker.errors import WorkerError
from worker.notice_page import draw_notice
from worker.pictures import stored_photograph
from worker.site import Site

SUPERSEDES = "This supersedes every earlier report, outline and value for this photograph."
WITHDRAWN = (
    "This photograph has been withdrawn. Disregard it, and every report, outline and value made from it: "
    "they say nothing about this patient. The eye has not been screened by it."
)


def grade(site: Site, result_id: int, verdict: Verdict | None, comment: str, actor: str) -> ReviewRow:
    """No verdict means agreement. The PACS is told if the verdict differs from the one that it has."""
    draft = reviews.draft(site.database, result_id, verdict, comment)
    if not draft.supersedes:
        return reviews.store(site.database, draft, actor)
    subject, graded = draft.subject, draft.verdict
    notice = Notice(
        graded.recommendation, graded.eye, _statement(draft), draft.comment, *_closing(site, subject, actor)
    )
    with _published(site, subject, notice, stored_photograph(site, subject.row)) as outputs:
        return reviews.store(site.database, draft, actor, outputs)


def withdraw(site: Site, result_id: int, reason: str, actor: str) -> None:
    """The report leaves the photograph out, because it may be another patient's."""
    subject, reason = notices.subject_of(site.database, result_id), notices.clean(reason)
    if not reason:
        raise RequestError("Say why the photograph is withdrawn. The reason goes to the PACS.")
    notice = Notice(None, subject.row.verdict_eye, WITHDRAWN, reason, *_closing(site, subject, actor))
    with _published(site, subject, notice, None) as outputs:
        withdrawals.withdraw(site.database, subject.row, reason, actor, outputs)


def _statement(draft: Draft) -> str:
    row, verdict = draft.subject.row, draft.verdict
    labels = {"Referable glaucoma": verdict.glaucoma, "Retinal disease": verdict.retinal_disease}
    found = [f"{name}: {'yes' if seen else 'not seen'}." for name, seen in labels.items() if seen is not None]
    limits = [NOT_EXCLUDED] if verdict.recommendation == Recommendation.ROUTINE else []
    before = f"A grader has corrected result {row.id}, which was {row.verdict.replace('_', ' ')}."
    return " ".join([before, *found, *limits, SUPERSEDES])


def _closing(site: Site, subject: Subject, actor: str) -> tuple[str, list[ResultObject]]:
    study = subject.row.study_instance_uid
    superseded = [
        ResultObject(Kind(o.kind), site.file(o.path), o.sop_class_uid, o.sop_instance_uid, o.series_instance_uid, study)
        for o in subject.earlier
    ]
    return f"By {actor}, {now():%Y-%m-%d %H:%M} UTC.", superseded


@contextmanager
def _published(site: Site, subject: Subject, notice: Notice, photograph: Picture | None) -> Iterator[list[OutputFile]]:
    folder = site.results_folder(subject.row.instance_id) / f"notice-{uuid4().hex}"
    try:
        objects = write_notice(_origin(site, subject), notice, draw_notice(notice, photograph), folder)
    except OSError as error:
        raise WorkerError(
            f"The report cannot be written to {folder}: {error.strerror}. Nothing has changed."
        ) from error
    try:
        yield [site.output_file(made) for made in objects]
    except ConflictError:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _origin(site: Site, subject: Subject) -> Origin:
    row = subject.row
    try:
        return read_origin(site.file(row.path), row.frame)
    except HeaderError:
        return remembered_origin(
            row.frame,
            SOPClassUID=subject.sop_class_uid,
            SOPInstanceUID=row.source,
            SeriesInstanceUID=subject.series_instance_uid,
            StudyInstanceUID=row.study_instance_uid,
            PatientID=row.patient_id,
            IssuerOfPatientID=row.issuer,
            PatientName=row.patient_name,
            PatientBirthDate=subject.birth_date,
            AccessionNumber=row.accession_number,
            StudyDate=row.study_date,
        )
