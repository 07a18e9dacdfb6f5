"""Reading DICOM files, however sloppy, in bounded memory."""

import logging
import warnings
import zlib
from io import SEEK_CUR, BufferedReader, BytesIO, FileIO
from pathlib import Path
from typing import BinaryIO

from pydicom import Dataset, FileMetaDataset, config, dcmread
from pydicom.filereader import read_dataset, read_preamble
from pydicom.uid import DeflatedExplicitVRLittleEndian, ExplicitVRBigEndian
from pydicom.uid import ExplicitVRLittleEndian as Explicit
from pydicom.uid import ImplicitVRLittleEndian as Implicit

from dicom_io.errors import HeaderError
from dicom_io.limits import MIB

# These libraries quote sloppy values and query keys, a patient's name or birth date among them, in warnings and logs.
for _library in ("pydicom", "pynetdicom", "highdicom"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", category=UserWarning, module=_library)
config.settings.reading_validation_mode = config.IGNORE  # It only warns, and is slow.

_HEADER_BYTES = 16 * MIB


class _Reader(BufferedReader):
    def tell(self) -> int:
        """With no system call, which would hand the GIL to another sender at every attribute that pydicom reads."""
        return self.seek(0, SEEK_CUR)


def looks_like_dicom(path: Path) -> bool:
    """Whether a file has DICOM's marker or, lacking the preamble, starts as a data set does."""
    with path.open("rb") as file:
        return _starts_as_dicom(file)


def read_attributes(path: Path) -> Dataset:
    """A file's data set without its pixels."""
    return _read(path, _HEADER_BYTES, pixels=False)


def read_whole(path: Path, inflated_bytes: int) -> Dataset:
    """A file's data set, of which a deflated one is cut off after `inflated_bytes`."""
    return _read(path, inflated_bytes, pixels=True)


def _read(path: Path, inflated_bytes: int, *, pixels: bool) -> Dataset:
    try:
        with _Reader(FileIO(path)) as file:
            if not _starts_as_dicom(file):
                raise HeaderError("The file is not DICOM.")
            dataset = _parse(file, inflated_bytes, pixels=pixels)
    except (HeaderError, MemoryError):
        raise
    except Exception as error:  # pydicom has no root exception, and its messages may quote values.
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise HeaderError(f"The DICOM file cannot be read: {cause}.") from None
    if not dataset.file_meta.get("TransferSyntaxUID"):
        implicit, little = dataset.original_encoding
        dataset.file_meta.TransferSyntaxUID = Implicit if implicit else Explicit if little else ExplicitVRBigEndian
    return dataset


def _starts_as_dicom(file: BinaryIO) -> bool:
    start = file.read(132)
    file.seek(0)
    return start[128:] == b"DICM" or start[:2] in (b"\x02\x00", b"\x08\x00", b"\x00\x08")


def _parse(file: BinaryIO, inflated_bytes: int, *, pixels: bool) -> Dataset:
    read_preamble(file, force=True)
    meta = FileMetaDataset(read_dataset(file, False, True, stop_when=lambda tag, vr, length: tag.group != 2))
    if meta.get("TransferSyntaxUID") == DeflatedExplicitVRLittleEndian:
        # pydicom would inflate it whole, whatever its size, and fail on a truncated file whose header is intact.
        file = _inflate(file, inflated_bytes)
    file.seek(0)
    dataset = dcmread(file, force=True, stop_before_pixels=not pixels, defer_size=None if pixels else MIB)
    dataset.file_meta = meta
    return dataset


def _inflate(file: BinaryIO, limit: int) -> BytesIO:
    inflater, inflated = zlib.decompressobj(-zlib.MAX_WBITS), BytesIO()
    while inflated.tell() < limit and not inflater.eof and (chunk := file.read(MIB)):
        inflated.write(inflater.decompress(chunk, limit - inflated.tell()))
    return inflated
