"""Reading DICOM files, however sloppy, in bounded memory."""

import logging
import warnings
import zlib
from io import SEEK_CUR, BufferedReader, BytesIO, FileIO
from pathlib import Path
from typing import BinaryIO

from pydicom import Dataset, FileMetaDataset, config
from pydicom.filereader import read_dataset, read_preamble
from pydicom.uid import UID, DeflatedExplicitVRLittleEndian
from pydicom.uid import ExplicitVRBigEndian as BigEndian
from pydicom.uid import ExplicitVRLittleEndian as Explicit
from pydicom.uid import ImplicitVRLittleEndian as Implicit

from dicom_io.errors import HeaderError
from dicom_io.limits import MIB
from dicom_io.values import text

# These libraries quote sloppy values and query keys, a patient's name or birth date among them, in warnings and logs.
for _library in ("pydicom", "pynetdicom", "highdicom"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", category=UserWarning, module=_library)
config.settings.reading_validation_mode = config.IGNORE  # It only warns, and is slow.

_HEADER_BYTES = 16 * MIB
_PIXEL_GROUP = 0x7FE0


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
            return _parse(file, inflated_bytes, pixels=pixels)
    except (HeaderError, MemoryError):
        raise
    except Exception as error:  # pydicom has no root exception, and its messages may quote values.
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise HeaderError(f"The DICOM file cannot be read: {cause}.") from None


def _starts_as_dicom(file: BinaryIO) -> bool:
    start = _peek(file, 132)
    return start[128:] == b"DICM" or start[:2] in (b"\x02\x00", b"\x08\x00", b"\x00\x08")


def _parse(file: BinaryIO, inflated_bytes: int, *, pixels: bool) -> Dataset:
    """`dcmread` would inflate a file whole, whatever its size, and fail on a truncated one whose header is intact."""
    read_preamble(file, force=True)
    meta = FileMetaDataset(read_dataset(file, False, True, stop_when=lambda tag, *_: tag >> 16 != 2))
    if _peek(file, 2) == b"\0\0":  # Some archives keep the C-STORE's command.
        read_dataset(file, True, True, stop_when=lambda tag, *_: tag >> 16 != 0)
    if not (syntax := text(meta, "TransferSyntaxUID")):
        syntax = meta.TransferSyntaxUID = _evident_syntax(_peek(file, 6))
    if syntax == DeflatedExplicitVRLittleEndian:
        file = _inflate(file, inflated_bytes)
    stop_when, longest_value = (None, None) if pixels else (lambda tag, *_: tag >> 16 == _PIXEL_GROUP, MIB)
    dataset = read_dataset(file, syntax == Implicit, syntax != BigEndian, stop_when=stop_when, defer_size=longest_value)
    dataset.file_meta = meta
    return dataset


def _evident_syntax(first_element: bytes) -> UID:
    if not first_element[4:].isalpha():
        return Implicit
    return BigEndian if first_element[0] == 0 else Explicit


def _peek(file: BinaryIO, size: int) -> bytes:
    ahead = file.read(size)
    file.seek(-len(ahead), SEEK_CUR)
    return ahead


def _inflate(file: BinaryIO, limit: int) -> BytesIO:
    inflater, inflated = zlib.decompressobj(-zlib.MAX_WBITS), BytesIO()
    while inflated.tell() < limit and not inflater.eof and (chunk := file.read(MIB)):
        inflated.write(inflater.decompress(chunk, limit - inflated.tell()))
    inflated.seek(0)
    return inflated
