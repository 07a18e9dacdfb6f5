"""The SOP classes, transfer syntaxes and statuses that docs/conformance.md declares."""

from enum import IntEnum

from pydicom import uid

from dicom_io.kinds import Kind

PHOTOGRAPH_CLASSES = (
    uid.OphthalmicPhotography8BitImageStorage,
    uid.OphthalmicPhotography16BitImageStorage,
    uid.VLPhotographicImageStorage,
    uid.SecondaryCaptureImageStorage,
    uid.MultiFrameTrueColorSecondaryCaptureImageStorage,
)
RESULT_CLASSES = {
    Kind.SC: uid.SecondaryCaptureImageStorage,
    Kind.SEG: uid.SegmentationStorage,
    Kind.SR: uid.ComprehensiveSRStorage,
}

# Secondary Capture carries anything, so it is screened unless its modality is plainly another device's.
OTHER_MODALITIES = frozenset(
    ["CR", "CT", "DOC", "DX", "ECG", "MG", "MR", "NM", "OPM", "OPT", "OPV", "PT", "RF", "SEG", "SR", "US", "XA"]
)

UNCOMPRESSED_SYNTAXES = (uid.ExplicitVRLittleEndian, uid.ImplicitVRLittleEndian)
JPEG_LOSSY_SYNTAXES = (uid.JPEGBaseline8Bit, uid.JPEGExtended12Bit)
JPEG_LOSSLESS_SYNTAXES = (uid.JPEGLossless, uid.JPEGLosslessSV1)
JPEG_LS_SYNTAXES = (uid.JPEGLSLossless, uid.JPEGLSNearLossless)
JPEG_2000_SYNTAXES = (uid.JPEG2000Lossless, uid.JPEG2000)
DECODED_SYNTAXES = (
    *UNCOMPRESSED_SYNTAXES,
    uid.ExplicitVRBigEndian,
    uid.DeflatedExplicitVRLittleEndian,
    *JPEG_LOSSY_SYNTAXES,
    *JPEG_LOSSLESS_SYNTAXES,
    *JPEG_LS_SYNTAXES,
    *JPEG_2000_SYNTAXES,
    uid.RLELossless,
)


class StoreStatus(IntEnum):
    """The receiver's answers to C-STORE."""

    SUCCESS = 0x0000
    OUT_OF_RESOURCES = 0xA700
    CANNOT_UNDERSTAND = 0xC000
    OVER_LIMIT = 0xC001
