"""The photograph that a result is about, and what the result inherits from it."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from pydicom import DataElement, Dataset, FileMetaDataset, config
from pydicom.datadict import dictionary_VR, keyword_for_tag
from pydicom.uid import ExplicitVRLittleEndian, SecondaryCaptureImageStorage
from pydicom.valuerep import STR_VR

from dicom_io.files import read_attributes
from dicom_io.header import Header, header_of
from dicom_io.values import items, text

ALWAYS_COPIED = (
    "PatientName",
    "PatientID",
    "PatientBirthDate",
    "PatientSex",
    "StudyDate",
    "StudyTime",
    "StudyID",
    "AccessionNumber",
    "ReferringPhysicianName",
)
COPIED_IF_PRESENT = (
    "IssuerOfPatientID",
    "IssuerOfPatientIDQualifiersSequence",
    "OtherPatientIDsSequence",
    "IssuerOfAccessionNumberSequence",
    "StudyDescription",
)
SIMULATED = "Simulated disease: the lesions were drawn on a healthy photograph."


@dataclass(frozen=True)
class Origin:
    """One frame of a source image."""

    header: Header
    attributes: Dataset = field(repr=False)
    frame: int = 1
    """From 1."""

    @property
    def frame_numbers(self) -> list[int] | None:
        """What a reference has to name: nothing, unless the source has several frames."""
        return [self.frame] if self.header.frames > 1 else None

    @property
    def caveats(self) -> list[str]:
        """What a reader of the result has to know about its source."""
        frame = [f"Frame {self.frame} of {self.header.frames}."] if self.frame_numbers else []
        return frame + ([SIMULATED] if text(self.attributes, "DerivationDescription") == SIMULATED else [])

    def stand_in(self) -> Dataset:
        """The source as highdicom can take it: one frame of a plain class, with no patient.

        highdicom raises on absent or sloppy patient and study values, and on a valid Ophthalmic Photography image.
        `copy_identity` and `point_at_source` put the real values into what it has built.
        """
        image = Dataset()
        image.file_meta = FileMetaDataset()
        image.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
        image.SOPClassUID, image.Modality = SecondaryCaptureImageStorage, "OT"
        image.SOPInstanceUID = self.header.sop_instance_uid
        image.SeriesInstanceUID = self.header.series_instance_uid
        image.StudyInstanceUID = self.header.study_instance_uid
        image.Rows, image.Columns = self.header.rows, self.header.columns
        for keyword in ALWAYS_COPIED:
            setattr(image, keyword, "")
        return image

    def copy_identity(self, result: Dataset) -> None:
        """Values are copied as they are, faults included, because a PACS splits a study whose objects disagree."""
        result.SpecificCharacterSet = "ISO_IR 192"
        present = [keyword for keyword in COPIED_IF_PRESENT if keyword in self.attributes]
        for keyword in (*ALWAYS_COPIED, *present):
            _copy(keyword, self.attributes, result)

    def point_at_source(self, parent: Dataset, within: str = "") -> None:
        """Give each reference to the stand-in the source's real class and, where one belongs, its frame."""
        if text(parent, "ReferencedSOPInstanceUID") == self.header.sop_instance_uid:
            parent.ReferencedSOPClassUID = self.header.sop_class_uid
            if within == "SourceImageSequence" and self.frame_numbers:
                parent.ReferencedFrameNumber = self.frame_numbers
        for element in parent:
            if element.VR == "SQ":
                for item in element.value:
                    self.point_at_source(item, element.keyword)


def read_origin(path: Path, frame: int = 1) -> Origin:
    attributes = read_attributes(path)
    return Origin(header_of(attributes), attributes, frame)


def remembered_origin(frame: int, **values: str | date | None) -> Origin:
    """For a source whose file is gone, from those of its values that were kept, by keyword."""
    attributes = Dataset()
    attributes.file_meta, attributes.NumberOfFrames = FileMetaDataset(), frame
    for keyword, value in values.items():
        if written := f"{value:%Y%m%d}" if isinstance(value, date) else value:
            attributes.add(DataElement(keyword, dictionary_VR(keyword), written, validation_mode=config.IGNORE))
    return Origin(header_of(attributes), attributes, frame)


def _copy(keyword: str, source: Dataset, target: Dataset) -> None:
    """As text, so that it is encoded anew: the source's bytes are in the source's character set."""
    kind = dictionary_VR(keyword)
    if kind == "SQ":
        if copies := [_copy_of(item) for item in items(source, keyword)]:
            target.add_new(keyword, kind, copies)
    elif kind in STR_VR and kind not in ("DS", "IS"):
        target.add(DataElement(keyword, kind, text(source, keyword), validation_mode=config.IGNORE))


def _copy_of(item: Dataset) -> Dataset:
    copy = Dataset()
    for keyword in map(keyword_for_tag, item.keys()):
        if keyword and keyword != "SpecificCharacterSet":
            _copy(keyword, item, copy)
    return copy
