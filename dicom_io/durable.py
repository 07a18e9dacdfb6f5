"""Writing files that survive a power cut."""

import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO


def write_durably(path: Path, content: bytes) -> None:
    write_all_durably(path.parent, [(path.name, content)])


def write_all_durably(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """After this the files are on the disk, which writes each while the next is made. None is ever there in part."""
    make_folder(folder)
    with ExitStack() as stack:
        written = {}
        for name, content in files:
            partial = folder / f".{name}.part"
            stack.callback(partial.unlink, missing_ok=True)
            file = written[name] = stack.enter_context(partial.open("wb"))
            file.write(content)
            start_sync(file, 0)
        for name, file in written.items():
            os.fsync(file.fileno())
            Path(file.name).replace(folder / name)
    _sync_folder(folder)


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
