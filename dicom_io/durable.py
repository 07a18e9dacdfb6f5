"""Writing files that survive a power cut."""

import os
import sys
from pathlib import Path
from typing import BinaryIO


def write_durably(path: Path, content: bytes) -> None:
    """After this the file is whole and on the disk; if it fails, the file does not exist."""
    make_folder(path.parent)
    partial = path.with_name(f".{path.name}.part")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        move_durably(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def start_sync(file: BinaryIO, offset: int) -> None:
    """Have Linux start writing a file's end, so that `fsync` has less to wait for. Pages on their way stay cached."""
    file.flush()
    if sys.platform == "linux":
        os.posix_fadvise(file.fileno(), offset, 0, os.POSIX_FADV_DONTNEED)


def move_durably(synced: Path, target: Path) -> None:
    make_folder(target.parent)
    synced.replace(target)
    _sync_folder(target.parent)


def make_folder(folder: Path) -> None:
    """Create a folder and its parents, private to their owner."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
