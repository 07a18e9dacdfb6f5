"""The outlined regions as a Segmentation on the source's own pixel grid."""

import highdicom as hd
import numpy as np
from pydicom import Dataset
from pydicom.uid import ExplicitVRLittleEndian, JPEGLSLossless

from dicom_io import codes
from dicom_io.identity import PRODUCT
from dicom_io.kinds import Kind
from dicom_io.masks import rasterise
from dicom_io.origin import Origin
from dicom_io.series import describe_image, finish, model_version, new_series, private_scheme
from dicom_io.values import decimals, text
from pipeline.findings import Findings, Label

COLOURS = {
    Label.DISC: (0, 200, 83),
    Label.CUP: (41, 121, 255),
    Label.RNFL_DEFECT: (213, 0, 249),
    Label.PATCHES: (255, 214, 0),
    Label.LESION: (0, 229, 255),
}


def segmentation(origin: Origin, findings: Findings, remarks: list[str]) -> Dataset | None:
    """None if no region covers a pixel."""
    rows, columns = origin.header.rows, origin.header.columns
    drawn = ((segment.label, rasterise(segment.rings, rows, columns)) for segment in findings.segments)
    masks = {label: mask for label, mask in drawn if mask.any()}
    if not masks:
        return None
    # Orthanc and OHIF cannot unpack one bit a pixel unless each row is a whole number of bytes.
    # Bits are left uncompressed: only deflating would shrink them, and dciodvfy cannot read that.
    binary = columns % 8 == 0
    image = hd.seg.Segmentation(
        source_images=[_source(origin)],
        pixel_array=np.stack(list(masks.values()), axis=-1)[np.newaxis],
        segmentation_type="BINARY" if binary else "FRACTIONAL",
        fractional_type="OCCUPANCY",
        segment_descriptions=[_description(number, label, findings) for number, label in enumerate(masks, 1)],
        transfer_syntax_uid=ExplicitVRLittleEndian if binary else JPEGLSLossless,
        content_label="UNVERIFIED_AI",
        coding_schemes=private_scheme(),
        **new_series(Kind.SEG, findings),
    )
    describe_image(image, remarks)
    if findings.eye:
        image.ImageLaterality = findings.eye.value  # The series' Laterality is not allowed in a Segmentation.
    _add_geometry(image.SharedFunctionalGroupsSequence[0], origin.attributes)
    return finish(image, origin)


def _source(origin: Origin) -> Dataset:
    source = origin.stand_in()
    source.LossyImageCompression = "01" if text(origin.attributes, "LossyImageCompression") == "01" else "00"
    return source


def _description(number: int, label: Label, findings: Findings) -> hd.seg.SegmentDescription:
    retina = hd.sr.CodedConcept.from_code(codes.RETINA)
    if findings.eye:
        retina.AnatomicRegionModifierSequence = [hd.sr.CodedConcept.from_code(codes.EYES[findings.eye])]
    return hd.seg.SegmentDescription(
        segment_number=number,
        segment_label=label.value,
        segmented_property_category=codes.category(label),
        segmented_property_type=codes.REGIONS[label],
        algorithm_type="AUTOMATIC",
        algorithm_identification=hd.AlgorithmIdentificationSequence(
            PRODUCT, codes.ARTIFICIAL_INTELLIGENCE, model_version(findings)
        ),
        anatomic_regions=[retina],
        display_color=hd.color.CIELabColor.from_rgb(*COLOURS[label]),
    )


def _add_geometry(shared: Dataset, source: Dataset) -> None:
    """OHIF shows no Segmentation without these. A spacing of 1 stands for "unknown", not for a millimetre."""
    measures, orientation = Dataset(), Dataset()
    spacing = decimals(source, "PixelSpacing", 2)
    measures.PixelSpacing = spacing if spacing and min(spacing) > 0 else [1, 1]
    orientation.ImageOrientationPatient = decimals(source, "ImageOrientationPatient", 6) or [1, 0, 0, 0, 1, 0]
    shared.PixelMeasuresSequence, shared.PlaneOrientationSequence = [measures], [orientation]
