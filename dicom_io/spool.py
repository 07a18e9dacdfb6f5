"""Incoming objects go to disk as they arrive, so that memory stays flat whatever is sent."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from dicom_io.conformance import StoreStatus
from dicom_io.durable import make_folder, move_durably, start_sync
from dicom_io.errors import DicomError
from dicom_io.limits import MIB, Limits

_ABANDONED_SECONDS = 3600
_BATCH_PIECES = 256


class Refusal(DicomError):
    """Why an object is not taken, with the status that tells its sender."""

    def __init__(self, status: StoreStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Spool:
    """One object on its way to disk.

    After a refusal the rest is thrown away as it arrives, so that the sender gets a status and its batch goes on.
    """

    def __init__(self, folder: Path, limits: Limits, file_header: bytes) -> None:
        self._folder, self._limits = folder, limits
        self._digest, self._start, self._size = hashlib.sha256(), len(file_header), 0
        self._refusal: Refusal | None = None
        self._path: Path | None = None
        try:
            make_folder(folder)
            descriptor, name = tempfile.mkstemp(dir=folder, suffix=".part")
            self._path, self._file = Path(name), os.fdopen(descriptor, "wb")
            self._file.write(file_header)
        except OSError as error:
            self._refuse_for(error)

    @property
    def sha256(self) -> str:
        return self._digest.hexdigest()

    @property
    def size(self) -> int:
        return self._start + self._size

    def fill(self, pieces: Iterable[memoryview]) -> Path:
        """The whole file, still under its temporary name."""
        for batch in _batches(pieces):
            self._write(batch)
        if self._refusal:
            raise self._refusal
        assert self._path
        return self._path

    def keep(self, target: Path) -> None:
        assert self._path
        os.fsync(self._file.fileno())
        move_durably(self._path, target)
        self._path = None
        self._file.close()

    def close(self) -> None:
        """Remove the temporary file, if it is still there."""
        if self._path:
            self._path.unlink(missing_ok=True)
            with suppress(OSError):  # Closing flushes, which fails on a full disk.
                self._file.close()

    def _write(self, batch: list[memoryview]) -> None:
        offset = self.size
        self._size += sum(map(len, batch))
        if not self._refusal:
            try:
                self._append(batch, offset)
            except OSError as error:
                self._refuse_for(error)

    def _append(self, batch: list[memoryview], offset: int) -> None:
        if self._size > self._limits.object_bytes:
            self._refuse(StoreStatus.OVER_LIMIT, f"the object is over the limit of {self._limits.object_bytes} bytes")
        elif shutil.disk_usage(self._folder).free < self._limits.free_bytes:
            self._refuse(StoreStatus.OUT_OF_RESOURCES, "the disk is nearly full")
        else:
            self._file.writelines(batch)
            start_sync(self._file, offset)
            for piece in batch:
                self._digest.update(piece)

    def _refuse_for(self, error: OSError) -> None:
        self._refuse(StoreStatus.OUT_OF_RESOURCES, f"the object cannot be written: {error.strerror}")

    def _refuse(self, status: StoreStatus, reason: str) -> None:
        self._refusal = Refusal(status, reason)
        self.close()


def _batches(pieces: Iterable[memoryview]) -> Iterator[list[memoryview]]:
    """About a mebibyte each, which the disk writes while it is hashed and the next arrives."""
    batch, size = [], 0
    for piece in pieces:
        batch.append(piece)
        size += len(piece)
        if size >= MIB or len(batch) == _BATCH_PIECES:
            yield batch
            batch, size = [], 0
    yield batch


def remove_abandoned(folder: Path) -> None:
    """Remove what a killed receiver left. Newer files may belong to another receiver that shares the folder."""
    for path in folder.glob("*.part"):
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()
