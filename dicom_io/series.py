"""What every result object has in common: its series, its maker, the eye, and the warning that nobody checked it."""

from typing import Any

import highdicom as hd
from pydicom import Dataset
from pydicom.uid import UID

from dicom_io import codes
from dicom_io.identity import IMPLEMENTATION_CLASS_UID, IMPLEMENTATION_VERSION_NAME, PRODUCT, VERSION, new_uid
from dicom_io.kinds import Kind
from dicom_io.origin import Origin
from pipeline.findings import EYE_NAMES, EyeSource, Findings

UNVERIFIED = "Automatic result, not verified by a clinician."
SERIES_NUMBERS = {Kind.SC: 9001, Kind.SEG: 9002, Kind.SR: 9003}
_TITLES = {Kind.SC: "report", Kind.SEG: "outlines", Kind.SR: "values"}
_LONG_STRING = 64


def new_series(kind: Kind, findings: Findings) -> dict[str, Any]:
    return titled_series(kind, f"{eye_in_words(findings)}: AI {_TITLES[kind]}, unverified", model_version(findings))


def titled_series(kind: Kind, description: str, *versions: str) -> dict[str, Any]:
    """The arguments that highdicom's constructors share. Each object is a series of its own."""
    return {
        "series_instance_uid": new_uid(),
        "series_number": SERIES_NUMBERS[kind],
        "series_description": description,
        "sop_instance_uid": new_uid(),
        "instance_number": 1,
        "manufacturer": PRODUCT,
        "manufacturer_model_name": PRODUCT,
        "software_versions": [VERSION, *versions],
        "device_serial_number": "none",
    }


def eye_in_words(findings: Findings) -> str:
    """It opens the series description, because OHIF shows laterality nowhere else."""
    side = EYE_NAMES[findings.eye]
    return f"{side} (inferred)" if findings.eye and findings.eye_source is EyeSource.PICTURE else side


def model_version(findings: Findings) -> str:
    """A long name loses its start, so that the content hash at its end stays."""
    return findings.model_version.replace("\\", "/")[-_LONG_STRING:]


def finish(result: Dataset, origin: Origin) -> Dataset:
    origin.point_at_source(result)
    origin.copy_identity(result)
    result.SeriesDate, result.SeriesTime = result.InstanceCreationDate, result.InstanceCreationTime
    result.file_meta.ImplementationClassUID = UID(IMPLEMENTATION_CLASS_UID)
    result.file_meta.ImplementationVersionName = IMPLEMENTATION_VERSION_NAME
    return result


def describe_image(image: Dataset, remarks: list[str]) -> None:
    """What highdicom leaves out of both kinds of image."""
    image.PatientOrientation = ""
    image.ImageComments = " ".join([UNVERIFIED, *remarks])


def private_scheme() -> list[hd.coding_schemes.CodingSchemeIdentificationItem]:
    return [hd.coding_schemes.CodingSchemeIdentificationItem(codes.PRIVATE_SCHEME, name=f"{PRODUCT} private codes")]
