"""Compressed frames to their stored samples, with no colour conversion. Damage that shows is an exception."""

import struct
from itertools import pairwise
from typing import Any

import imagecodecs
import numpy as np
import simplejpeg
from numpy.typing import NDArray
from pydicom.uid import RLELossless

from dicom_io.conformance import JPEG_2000_SYNTAXES, JPEG_LOSSY_SYNTAXES, JPEG_LS_SYNTAXES

Samples = NDArray[np.unsignedinteger[Any]]

_END_OF_IMAGE = b"\xff\xd9"


def decompress(stream: bytes, syntax: str, like: Samples) -> Samples:
    """A frame of the shape and type of `like`. A stream that declares another size is refused before it is decoded."""
    if syntax in JPEG_2000_SYNTAXES:
        return _jpeg_2000(stream, like)
    if syntax in JPEG_LS_SYNTAXES:
        return _jpeg_ls(stream, like)
    if syntax == RLELossless:
        return _run_lengths(stream, like)
    samples = _jpeg(stream, like)
    if syntax in JPEG_LOSSY_SYNTAXES and like.itemsize == 1:
        _check_jpeg(stream)
    elif not _ends_with_its_picture(stream, samples):
        raise ValueError("the JPEG data does not end where its picture does")
    return samples


def _check_jpeg(stream: bytes) -> None:
    """Raise ValueError on a damaged lossy 8-bit JPEG. Other decoders fill in what is missing, and at most warn."""
    simplejpeg.decode_jpeg(stream, "GRAY", min_height=1, min_width=1, strict=True)


def _jpeg(stream: bytes, like: Samples) -> Samples:
    space = "RGB" if like.ndim == 3 else "GRAYSCALE"  # The same in and out: libjpeg's guess at the colours is not used.
    return imagecodecs.jpeg8_decode(stream, colorspace=space, outcolorspace=space, out=np.empty_like(like))


def _ends_with_its_picture(stream: bytes, samples: Samples) -> bool:
    """In a whole stream, bytes added at the end change nothing, and bytes changed there do."""
    body = stream.rpartition(_END_OF_IMAGE)[0].rstrip(b"\xff")
    ending = b"\x5a" * 64 + _END_OF_IMAGE
    longer, changed = _jpeg(body + ending, samples), _jpeg(body[:-32].rstrip(b"\xff") + ending, samples)
    return np.array_equal(longer, samples) and not np.array_equal(changed, samples)


def _jpeg_ls(stream: bytes, like: Samples) -> Samples:
    _check_size(struct.unpack_from(">2H", stream, stream.index(b"\xff\xf7") + 5), like)
    # With no end marker, CharLS takes many seconds to notice that the data has run out.
    samples = imagecodecs.jpegls_decode(stream + _END_OF_IMAGE)
    return samples if samples.shape == like.shape else np.moveaxis(samples, 0, -1)


def _jpeg_2000(stream: bytes, like: Samples) -> Samples:
    right, bottom, left, top = struct.unpack_from(">4L", stream, stream.index(b"\xff\x4f\xff\x51") + 8)
    _check_size((bottom - top, right - left), like)
    return imagecodecs.jpeg2k_decode(stream)


def _run_lengths(stream: bytes, like: Samples) -> Samples:
    """PS3.5 G: a plane for each byte of each sample. pydicom takes planes that are too long, shearing the picture."""
    count, *starts = struct.unpack_from("<16L", stream)
    rows, columns = like.shape[:2]
    planes = []
    for start, end in pairwise([*starts[:count], len(stream)]):
        plane = np.frombuffer(imagecodecs.packbits_decode(stream[start:end], out=rows * columns + 2), np.uint8)
        if not 0 <= len(plane) - rows * columns <= 1:
            raise ValueError("the RLE data has another size than the header")
        planes.append(plane[: rows * columns])
    return np.stack(planes, axis=-1).view(like.dtype.newbyteorder(">")).reshape(like.shape).astype(like.dtype)


def _check_size(rows_and_columns: tuple[int, ...], like: Samples) -> None:
    if rows_and_columns != like.shape[:2]:
        raise ValueError("the compressed data has another size than the header")
