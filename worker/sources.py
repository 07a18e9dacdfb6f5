"""Which of the files and folders that a user names are photographs. Content decides, not the extension."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from dicom_io.errors import HeaderError
from dicom_io.files import looks_like_dicom
from dicom_io.header import Role, read_header
from worker.errors import WorkerError

_PICTURE_STARTS = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_PHOTOGRAPH_SUFFIXES = {".dcm", ".dicom", ".jpg", ".jpeg", ".png", ".tif", ".tiff"}
_OWN_OUTPUT = re.compile(r"(report|source)-2\.25\.[0-9]+\.(png|dcm)$")


class Form(Enum):
    DICOM = auto()
    PICTURE = auto()
    FAULTY = auto()
    """It may have been a photograph, so it is reported."""
    OTHER = auto()


@dataclass(frozen=True)
class Source:
    path: Path
    form: Form
    fault: str = ""


def find_sources(paths: Sequence[Path]) -> tuple[list[Source], int]:
    """The files to report on, and how many others the folders hold. A file that is named is always reported on."""
    named = [path.parent if path.name.upper() == "DICOMDIR" else path for path in paths]
    files = dict.fromkeys(file for path in named for file in (_files_in(path) if path.is_dir() else [path]))
    sources = [source for source in map(_identify, files) if source.form is not Form.OTHER or source.path in named]
    if not sources:
        raise WorkerError(f"No DICOM, JPEG, PNG or TIFF photographs are in {', '.join(map(str, paths))}.")
    return sources, len(files) - len(sources)


def _files_in(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise WorkerError(f"The folder {error.filename} cannot be read: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(".") and not _OWN_OUTPUT.search(name):
                yield Path(parent, name)


def _identify(path: Path) -> Source:
    try:
        if path.exists() and not path.is_file():
            return Source(path, Form.OTHER, "It is not a regular file.")
        # DICOM first, because its preamble may hold a TIFF header.
        if looks_like_dicom(path):
            if read_header(path).role is Role.PHOTOGRAPH:
                return Source(path, Form.DICOM)
            return Source(path, Form.OTHER, "This DICOM object is not a photograph.")
        with path.open("rb") as file:
            if file.read(4).startswith(_PICTURE_STARTS):
                return Source(path, Form.PICTURE)
    except HeaderError as error:
        return Source(path, Form.FAULTY, str(error))
    except OSError as error:
        return Source(path, Form.FAULTY, f"The file cannot be read: {error.strerror}.")
    form = Form.FAULTY if path.suffix.lower() in _PHOTOGRAPH_SUFFIXES else Form.OTHER
    return Source(path, form, "The file is not DICOM, JPEG, PNG or TIFF.")
