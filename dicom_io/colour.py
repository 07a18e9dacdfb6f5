"""Stored samples to 8-bit RGB."""

import cv2
import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset

from dicom_io.compression import Samples
from dicom_io.conformance import JPEG_LOSSY_SYNTAXES
from dicom_io.values import text, whole_number

Picture = NDArray[np.uint8]
"""RGB, (rows, columns, 3)."""

PALETTE = "PALETTE COLOR"
_YCBCR = ("YBR_FULL", "YBR_FULL_422")
# JPEG 2000's decoder undoes the last two itself.
COLOUR_SPACES = ("RGB", *_YCBCR, PALETTE, "YBR_ICT", "YBR_RCT")
_TO_RGB = np.array([[1, 0, 1.402], [1, -0.344136, -0.714136], [1, 1.772, 0]])
_NEUTRAL = np.array([0.0, 128, 128])


def colour_space(dataset: Dataset) -> str:
    return text(dataset, "PhotometricInterpretation").strip().upper()


def to_rgb(samples: Samples, dataset: Dataset) -> Picture:
    space = colour_space(dataset)
    if space == PALETTE:
        colours = np.stack([_look_up(samples, dataset, channel) for channel in ("Red", "Green", "Blue")], axis=-1)
        # Some devices put 8-bit colours in the low byte of the palette's 16-bit entries.
        return _to_8_bits(colours, 16 if colours.max() > 255 else 8)
    components = _to_8_bits(samples, whole_number(dataset, "BitsStored") or 8 * samples.itemsize)
    may_be_ycbcr = space in _YCBCR or dataset.file_meta.TransferSyntaxUID in JPEG_LOSSY_SYNTAXES
    if may_be_ycbcr and _is_ycbcr(components, labelled_so=space in _YCBCR):
        return np.asarray(cv2.transform(components, np.column_stack([_TO_RGB, -_TO_RGB @ _NEUTRAL])), np.uint8)
    return components


def _look_up(indices: Samples, dataset: Dataset, channel: str) -> Samples:
    """pydicom's own wraps 16-bit indices round an 8-bit palette, and reads a big-endian one in the wrong order."""
    count, first, _ = dataset[f"{channel}PaletteColorLookupTableDescriptor"].value
    count = count or 2**16
    stored = "<u2" if dataset.file_meta.TransferSyntaxUID.is_little_endian else ">u2"
    words = np.frombuffer(dataset[f"{channel}PaletteColorLookupTableData"].value, stored).astype("<u2")
    table: Samples = words if len(words) == count else words.view(np.uint8)
    return np.asarray(table[np.clip(indices.astype(np.int32) - first, 0, count - 1)])


def _to_8_bits(samples: Samples, bits: int) -> Picture:
    if not 8 <= bits <= 8 * samples.itemsize:
        raise ValueError("Bits Stored does not fit the samples")
    return np.ascontiguousarray(samples if bits == 8 else samples >> (bits - 8), np.uint8)


def _is_ycbcr(components: Picture, *, labelled_so: bool) -> bool:
    """Judge by the samples, because a JPEG's label and its markers are each often wrong.

    RGB taken for YCbCr gives impossible colours, the black surround above all. And YCbCr taken for RGB has no less
    blue than green, which a retina has.
    """
    step = max(1, min(components.shape[:2]) // 64)
    centred = components[::step, ::step].reshape(-1, 3) - _NEUTRAL
    impossible = (np.abs(centred @ _TO_RGB.T - 127.5) > 127.5 + 32).any(axis=1).mean()
    _, blue, red = centred.mean(axis=0)
    return bool(impossible < 0.02 and (labelled_so or red > blue - 2))
