"""A DICOM image's frames as 8-bit RGB, or the reason why one cannot be trusted."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from pydicom import Dataset
from pydicom.encaps import get_frame
from pydicom.pixels.utils import get_expected_length, pixel_array

from dicom_io.colour import COLOUR_SPACES, PALETTE, Picture, colour_space, to_rgb
from dicom_io.compression import Samples, decompress
from dicom_io.conformance import DECODED_SYNTAXES
from dicom_io.errors import HeaderError, PixelError
from dicom_io.files import read_whole
from dicom_io.header import Header
from dicom_io.limits import DEFAULT_LIMITS, Limits
from dicom_io.values import whole_number

_ADVICE = "Send the photograph again, or take another."


def decode_frames(path: Path, header: Header, limits: Limits = DEFAULT_LIMITS) -> Iterator[Picture | PixelError]:
    """Each frame in turn, or the fault in its place. A fault of the whole image is given once."""
    try:
        dataset = _read(path, header, limits)
    except PixelError as error:
        yield error
        return
    for index in range(header.frames):
        try:
            frame: Picture | PixelError = to_rgb(_samples(dataset, header, index), dataset)
        except MemoryError:
            raise
        except Exception as error:  # The codecs share no root exception.
            frame = PixelError(f"The image data is truncated or corrupt ({_brief(error)}). {_ADVICE}")
        yield frame


def _read(path: Path, header: Header, limits: Limits) -> Dataset:
    if excess := limits.excess(header.rows, header.columns, header.frames):
        raise PixelError(f"The image is too large: {excess}.")
    if header.transfer_syntax_uid not in DECODED_SYNTAXES:
        raise PixelError("The image's compression is not supported. Have it sent uncompressed or as JPEG.")
    try:
        dataset = read_whole(path, limits.object_bytes)
    except HeaderError:
        raise PixelError(f"The file is truncated or corrupt. {_ADVICE}") from None
    if "PixelData" not in dataset or not (header.rows and header.columns):
        raise PixelError(f"The file holds no image, and may be truncated. {_ADVICE}")
    if colour_space(dataset) not in COLOUR_SPACES or whole_number(dataset, "PixelRepresentation"):
        raise PixelError("The image is not a colour photograph: it is greyscale, or in an unsupported colour space.")
    return dataset


def _samples(dataset: Dataset, header: Header, index: int) -> Samples:
    shape = (header.rows, header.columns) if colour_space(dataset) == PALETTE else (header.rows, header.columns, 3)
    syntax = dataset.file_meta.TransferSyntaxUID
    if syntax.is_encapsulated:
        stream = get_frame(dataset.PixelData, index, number_of_frames=header.frames)
        samples = decompress(stream, syntax, np.empty(shape, np.uint8 if dataset.BitsAllocated == 8 else np.uint16))
    else:
        samples = _uncompressed_samples(dataset, header, index)
    if samples.shape != shape or samples.dtype.kind != "u":
        raise ValueError("its samples do not match its colour space")
    return samples


def _uncompressed_samples(dataset: Dataset, header: Header, index: int) -> Samples:
    _fill_in_defaults(dataset, header)
    # pydicom drops surplus bytes, and a wrong width would then shear the picture.
    if not 0 <= len(dataset.PixelData) - get_expected_length(dataset) < min(header.rows, header.columns):
        raise ValueError("its length does not match its rows, columns and frames")
    return pixel_array(dataset, index=index, raw=True)


def _fill_in_defaults(dataset: Dataset, header: Header) -> None:
    """What pydicom insists on, and sloppy devices leave out."""
    dataset.add_new("NumberOfFrames", "IS", header.frames)
    dataset.add_new("PhotometricInterpretation", "CS", colour_space(dataset))
    defaults = {"PlanarConfiguration": 0, "PixelRepresentation": 0, "BitsStored": dataset.BitsAllocated}
    for keyword, default in defaults.items():
        dataset.add_new(keyword, "US", whole_number(dataset, keyword) or default)


def _brief(error: Exception) -> str:
    return " ".join(str(error).split())[:70].strip() or type(error).__name__
