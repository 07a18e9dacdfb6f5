"""One photograph's findings as DICOM files."""

from collections.abc import Mapping
from pathlib import Path

from pydicom import Dataset

from dicom_io.capture import secondary_capture
from dicom_io.colour import Picture
from dicom_io.durable import write_all_durably
from dicom_io.encoding import encode
from dicom_io.kinds import Kind, ResultObject
from dicom_io.origin import Origin
from dicom_io.segmentation import segmentation
from dicom_io.structured_report import structured_report
from pipeline.findings import Findings


def write_results(
    origin: Origin, findings: Findings, report: Picture, remarks: list[str], out: Path
) -> tuple[ResultObject, ...]:
    """An SC always, so that silence never means normal; a SEG if anything is outlined; an SR if anything was assessed.

    `remarks` are sentences that each object carries as a comment.
    """
    assessed = findings.glaucoma or findings.retina
    built = {
        Kind.SC: secondary_capture(origin, findings, report, remarks),
        Kind.SEG: segmentation(origin, findings, remarks),
        Kind.SR: structured_report(origin, findings, remarks) if assessed else None,
    }
    return write_objects(built, origin, out)


def write_objects(built: Mapping[Kind, Dataset | None], origin: Origin, out: Path) -> tuple[ResultObject, ...]:
    objects = {
        _described(kind, dataset, origin, out): dataset for kind, dataset in built.items() if dataset is not None
    }
    write_all_durably(out, ((each.path.name, encode(dataset)) for each, dataset in objects.items()))
    return tuple(objects)


def _described(kind: Kind, dataset: Dataset, origin: Origin, out: Path) -> ResultObject:
    uids = (str(dataset.SOPClassUID), str(dataset.SOPInstanceUID), str(dataset.SeriesInstanceUID))
    return ResultObject(kind, out / f"{kind}-{dataset.SOPInstanceUID}.dcm", *uids, origin.header.study_instance_uid)
