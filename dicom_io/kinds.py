"""The kinds of DICOM object that carry a result."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class Kind(StrEnum):
    SC = "sc"
    """The report picture, as a Secondary Capture."""
    SEG = "seg"
    """The outlined regions, as a Segmentation."""
    SR = "sr"
    """The measurements and conclusion, as a Structured Report."""


@dataclass(frozen=True)
class ResultObject:
    """A result that is on disk, ready to send."""

    kind: Kind
    path: Path
    sop_class_uid: str
    sop_instance_uid: str
    series_instance_uid: str
    study_instance_uid: str
