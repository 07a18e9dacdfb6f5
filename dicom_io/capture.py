"""The report picture as a Secondary Capture, which every viewer shows."""

from typing import Any

import highdicom as hd
from pydicom import Dataset
from pydicom.uid import JPEGBaseline8Bit

from dicom_io import codes
from dicom_io.colour import Picture
from dicom_io.kinds import Kind
from dicom_io.origin import Origin
from dicom_io.series import describe_image, finish, new_series
from pipeline.findings import Eye, Findings


def secondary_capture(origin: Origin, findings: Findings, report: Picture, remarks: list[str]) -> Dataset:
    image = picture_object(origin, report, findings.eye, new_series(Kind.SC, findings))
    verdict = f"{codes.RECOMMENDATIONS[findings.recommendation].meaning}."
    describe_image(image, [verdict, *filter(None, [findings.reason]), *remarks])
    return image


def picture_object(origin: Origin, report: Picture, eye: Eye | None, series: dict[str, Any]) -> Dataset:
    image = hd.sc.SCImage(
        pixel_array=report,
        photometric_interpretation="YBR_FULL_422",
        bits_allocated=8,
        coordinate_system="PATIENT",
        patient_orientation=("L", "F"),  # Required here, and emptied below: a report has no orientation.
        study_instance_uid=origin.header.study_instance_uid,
        transfer_syntax_uid=JPEGBaseline8Bit,
        **series,
    )
    image.PatientOrientation = []
    image.Laterality = eye.value if eye else ""
    image.ConversionType = "WSD"
    image.BurnedInAnnotation = "YES"
    image.LossyImageCompression, image.LossyImageCompressionMethod = "01", "ISO_10918_1"
    image.LossyImageCompressionRatio = f"{report.nbytes / len(image.PixelData):.1f}"
    image.SourceImageSequence = [_reference(origin)]
    return finish(image, origin)


def _reference(origin: Origin) -> Dataset:
    item = Dataset()
    item.ReferencedSOPInstanceUID = origin.header.sop_instance_uid
    item.PurposeOfReferenceCodeSequence = [hd.sr.CodedConcept.from_code(codes.SOURCE_IMAGE)]
    return item
