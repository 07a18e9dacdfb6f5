"""What the rest of the product needs to know about a DICOM object, without its pixels."""

from dataclasses import dataclass, field
from datetime import date, datetime, time
from enum import StrEnum
from itertools import chain
from pathlib import Path

from pydicom import Dataset
from pydicom.uid import UID

from dicom_io.conformance import OTHER_MODALITIES, PHOTOGRAPH_CLASSES
from dicom_io.errors import HeaderError
from dicom_io.files import read_attributes
from dicom_io.identity import PRODUCT, derived_uid, is_own_uid
from dicom_io.values import parse_date, parse_time, text, uid, whole_number
from pipeline.findings import Eye

_EYES = {"R": Eye.RIGHT, "RIGHT": Eye.RIGHT, "OD": Eye.RIGHT, "L": Eye.LEFT, "LEFT": Eye.LEFT, "OS": Eye.LEFT}


class Role(StrEnum):
    PHOTOGRAPH = "photograph"
    OWN_RESULT = "own_result"
    OTHER = "other"


@dataclass(frozen=True)
class Header:
    """Text that the object lacks is "". A missing study or series UID is derived from the instance's."""

    role: Role
    sop_class_uid: str
    sop_instance_uid: str
    series_instance_uid: str
    study_instance_uid: str
    transfer_syntax_uid: str
    patient_id: str = field(repr=False)
    issuer: str
    patient_name: str = field(repr=False)
    accession_number: str = field(repr=False)
    manufacturer: str
    model: str
    station: str
    birth_date: date | None = field(repr=False)
    study_date: date | None
    acquired_at: datetime | None
    """By the camera's clock, with no time zone."""
    eye: Eye | None
    rows: int
    columns: int
    frames: int


def read_header(path: Path) -> Header:
    return header_of(read_attributes(path))


def header_of(dataset: Dataset) -> Header:
    meta = dataset.file_meta
    sop_class = uid(dataset, "SOPClassUID") or uid(meta, "MediaStorageSOPClassUID")
    instance = uid(dataset, "SOPInstanceUID") or uid(meta, "MediaStorageSOPInstanceUID")
    if not (sop_class and instance):
        raise HeaderError("The DICOM file has no SOP Class UID or no SOP Instance UID.")
    return Header(
        role=_role(dataset, sop_class, instance),
        sop_class_uid=sop_class,
        sop_instance_uid=instance,
        series_instance_uid=uid(dataset, "SeriesInstanceUID") or derived_uid(f"series {instance}"),
        study_instance_uid=uid(dataset, "StudyInstanceUID") or derived_uid(f"study {instance}"),
        transfer_syntax_uid=uid(meta, "TransferSyntaxUID"),
        patient_id=text(dataset, "PatientID").strip(),
        issuer=text(dataset, "IssuerOfPatientID").strip(),
        patient_name=text(dataset, "PatientName"),
        accession_number=text(dataset, "AccessionNumber").strip(),
        manufacturer=text(dataset, "Manufacturer"),
        model=text(dataset, "ManufacturerModelName"),
        station=text(dataset, "StationName"),
        birth_date=parse_date(text(dataset, "PatientBirthDate")),
        study_date=parse_date(text(dataset, "StudyDate")),
        acquired_at=_acquired_at(dataset),
        eye=_eye(dataset),
        rows=whole_number(dataset, "Rows") or 0,
        columns=whole_number(dataset, "Columns") or 0,
        frames=whole_number(dataset, "NumberOfFrames") or 1,
    )


def _role(dataset: Dataset, sop_class: str, instance: str) -> Role:
    if is_own_uid(instance) or text(dataset, "Manufacturer") == PRODUCT:
        return Role.OWN_RESULT
    if sop_class not in PHOTOGRAPH_CLASSES:
        return Role.OTHER
    if "SecondaryCapture" in UID(sop_class).keyword and text(dataset, "Modality") in OTHER_MODALITIES:
        return Role.OTHER
    return Role.PHOTOGRAPH


def _eye(dataset: Dataset) -> Eye | None:
    """The image's laterality, else the series'. "B", for both eyes, names neither."""
    laterality = text(dataset, "ImageLaterality").strip().upper()
    if laterality not in _EYES and laterality != "B":
        laterality = text(dataset, "Laterality").strip().upper()
    return _EYES.get(laterality)


def _acquired_at(dataset: Dataset) -> datetime | None:
    stamp = text(dataset, "AcquisitionDateTime")
    pairs = ((text(dataset, f"{of}Date"), text(dataset, f"{of}Time")) for of in ("Acquisition", "Content", "Study"))
    for day, clock in chain([(stamp[:8], stamp[8:])], pairs):
        if parsed := parse_date(day):
            return datetime.combine(parsed, parse_time(clock) or time())
    return None
