"""The outlined regions as a Segmentation on the source's own pixel grid."""

from itertools import combinations

import highdicom as hd
import imagecodecs
import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset
from pydicom.encaps import encapsulate
from pydicom.uid import ExplicitVRLittleEndian, JPEGLSLossless

from dicom_io import codes
from dicom_io.identity import PRODUCT
from dicom_io.kinds import Kind
from dicom_io.masks import packed_mask, rasterise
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
_STAND_IN_SIDE = 8
"""highdicom describes masks this small, as it takes long to check real ones. Those are put in afterwards."""


def segmentation(origin: Origin, findings: Findings, remarks: list[str]) -> Dataset | None:
    """None if no region covers a pixel."""
    rows, columns = origin.header.rows, origin.header.columns
    # Orthanc and OHIF cannot unpack one bit a pixel unless each row is a whole number of bytes.
    # Bits are left uncompressed: only deflating would shrink them, and dciodvfy cannot read that.
    binary = columns % 8 == 0
    draw = packed_mask if binary else rasterise
    drawn = ((segment.label, draw(segment.rings, rows, columns)) for segment in findings.segments)
    masks = {label: mask for label, mask in drawn if mask.any()}
    if not masks:
        return None
    image = hd.seg.Segmentation(
        source_images=[_source(origin)],
        pixel_array=np.ones((1, _STAND_IN_SIDE, _STAND_IN_SIDE, len(masks)), np.uint8),
        segmentation_type="BINARY" if binary else "FRACTIONAL",
        fractional_type="OCCUPANCY",
        segment_descriptions=[_description(number, label, findings) for number, label in enumerate(masks, 1)],
        transfer_syntax_uid=ExplicitVRLittleEndian,
        content_label="UNVERIFIED_AI",
        coding_schemes=private_scheme(),
        **new_series(Kind.SEG, findings),
    )
    image.Rows, image.Columns = rows, columns
    _add_pixels(image, list(masks.values()))
    describe_image(image, remarks)
    if findings.eye:
        image.ImageLaterality = findings.eye.value  # The series' Laterality is not allowed in a Segmentation.
    _add_geometry(image.SharedFunctionalGroupsSequence[0], origin.attributes)
    return finish(image, origin)


def _source(origin: Origin) -> Dataset:
    source = origin.stand_in()
    source.Rows = source.Columns = _STAND_IN_SIDE
    source.LossyImageCompression = "01" if text(origin.attributes, "LossyImageCompression") == "01" else "00"
    return source


def _add_pixels(image: Dataset, masks: list[NDArray[np.uint8]]) -> None:
    image.SegmentsOverlap = "YES" if any((one & other).any() for one, other in combinations(masks, 2)) else "NO"
    if image.SegmentationType == "BINARY":
        image.PixelData = np.stack(masks).tobytes()
    else:
        image.file_meta.TransferSyntaxUID = JPEGLSLossless
        image.PixelData = encapsulate([bytes(imagecodecs.jpegls_encode(mask * 255)) for mask in masks])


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
