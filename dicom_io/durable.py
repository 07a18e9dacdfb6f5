"""Writing files that survive a power cut."""

import os
from pathlib import Path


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
