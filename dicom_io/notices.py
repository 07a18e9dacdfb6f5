"""A person's word on a photograph, which supersedes the objects sent before it: a correction or a withdrawal."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import highdicom as hd
from pydicom import Dataset
from pydicom.uid import ExplicitVRLittleEndian

from dicom_io import codes
from dicom_io.capture import picture_object
from dicom_io.colour import Picture
from dicom_io.kinds import Kind, ResultObject
from dicom_io.origin import Origin
from dicom_io.results import write_objects
from dicom_io.series import finish, private_scheme, titled_series
from pipeline.findings import EYE_NAMES, Eye, Recommendation


@dataclass(frozen=True)
class Notice:
    recommendation: Recommendation | None
    """None withdraws the photograph."""
    eye: Eye | None
    statement: str
    comment: str
    signature: str
    """Who said so, and when."""
    superseded: Sequence[ResultObject]

    @property
    def title(self) -> str:
        return f"CORRECTED to {self.recommendation.replace('_', ' ')}" if self.recommendation else "WITHDRAWN"


def write_notice(origin: Origin, notice: Notice, page: Picture, out: Path) -> tuple[ResultObject, ...]:
    """An SC for people and an SR for programs."""
    description = f"{EYE_NAMES[notice.eye]}: AI result {notice.title}"
    image = picture_object(origin, page, notice.eye, titled_series(Kind.SC, description))
    image.ImageComments = f"{notice.title}. {notice.statement} {notice.signature} {notice.comment}"
    document = hd.sr.ComprehensiveSR(
        evidence=[origin.stand_in()],
        content=_content(origin, notice),
        is_complete=True,
        previous_versions=[_identity(each) for each in notice.superseded if each.kind is Kind.SR] or None,
        transfer_syntax_uid=ExplicitVRLittleEndian,
        coding_schemes=private_scheme(),
        **titled_series(Kind.SR, description),
    )
    return write_objects({Kind.SC: image, Kind.SR: finish(document, origin)}, origin, out)


def _content(origin: Origin, notice: Notice) -> Dataset:
    header = origin.header
    source = (header.sop_class_uid, header.sop_instance_uid, origin.frame_numbers)
    recommendation = codes.RECOMMENDATIONS[notice.recommendation] if notice.recommendation else codes.WITHDRAWN
    conclusion = f"{EYE_NAMES[notice.eye]}: {notice.title}. {notice.statement} {notice.signature}"
    root = hd.sr.ContainerContentItem(codes.NOTICE, is_content_continuous=False)
    items = [
        hd.sr.TextContentItem(codes.CONCLUSION, conclusion, "CONTAINS"),
        hd.sr.CodeContentItem(codes.RECOMMENDATION, recommendation, "CONTAINS"),
        hd.sr.TextContentItem(codes.COMMENT, notice.comment, "CONTAINS"),
        hd.sr.ImageContentItem(codes.SOURCE_IMAGE, *source, relationship_type="CONTAINS"),
    ]
    root.ContentSequence = hd.sr.ContentSequence(items)
    return root


def _identity(earlier: ResultObject) -> Dataset:
    dataset = Dataset()
    dataset.StudyInstanceUID, dataset.SeriesInstanceUID = earlier.study_instance_uid, earlier.series_instance_uid
    dataset.SOPClassUID, dataset.SOPInstanceUID = earlier.sop_class_uid, earlier.sop_instance_uid
    return dataset
