"""Incoming objects go to disk as they arrive, so that memory stays flat whatever is sent."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from pynetdicom.association import Association
from pynetdicom.dimse import DIMSEServiceProvider
from pynetdicom.dimse_messages import C_STORE_RQ
from pynetdicom.dsutils import create_file_meta, encode_file_meta
from pynetdicom.pdu_primitives import P_DATA

from dicom_io.conformance import StoreStatus
from dicom_io.durable import make_folder, move_durably
from dicom_io.errors import DicomError
from dicom_io.limits import MIB, Limits

_ABANDONED_SECONDS = 3600
_MESSAGE_BYTES = 16 * MIB


class Refusal(DicomError):
    """Why an object is not taken, with the status that tells its sender."""

    def __init__(self, status: StoreStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Spool(BytesIO):
    """One object on its way to disk. It is a BytesIO because pynetdicom collects a data set in nothing else.

    After a refusal the rest is thrown away as it arrives, so that the sender gets a status and its batch goes on.
    """

    def __init__(self, folder: Path, limits: Limits, file_header: bytes) -> None:
        super().__init__()
        self._folder, self._limits = folder, limits
        self._digest, self._size = hashlib.sha256(), 0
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

    def write(self, fragment: Any, /) -> int:
        self._size += len(fragment)
        if not self._refusal:
            try:
                self._append(fragment)
            except OSError as error:
                self._refuse_for(error)
        return len(fragment)

    def finish(self) -> Path:
        """The whole file, still under its temporary name."""
        if self._refusal:
            raise self._refusal
        assert self._path
        self._file.flush()
        return self._path

    def keep(self, target: Path) -> None:
        path = self.finish()
        os.fsync(self._file.fileno())
        move_durably(path, target)

    def close(self) -> None:
        """Remove the temporary file, if it is still there. Python calls this too for a spool that is dropped."""
        if self._path:
            self._path.unlink(missing_ok=True)
            with suppress(OSError):  # Closing flushes, which fails on a full disk.
                self._file.close()

    def _append(self, fragment: bytes) -> None:
        if self._size > self._limits.object_bytes:
            self._refuse(StoreStatus.OVER_LIMIT, f"the object is over the limit of {self._limits.object_bytes} bytes")
        elif shutil.disk_usage(self._folder).free < self._limits.free_bytes:
            self._refuse(StoreStatus.OUT_OF_RESOURCES, "the disk is nearly full")
        else:
            self._file.write(fragment)
            self._digest.update(fragment)

    def _refuse_for(self, error: OSError) -> None:
        self._refuse(StoreStatus.OUT_OF_RESOURCES, f"the object cannot be written: {error.strerror}")

    def _refuse(self, status: StoreStatus, reason: str) -> None:
        self._refusal = Refusal(status, reason)
        self.close()


class SpoolingProvider(DIMSEServiceProvider):
    """Collects each C-STORE in a Spool, and bounds the size of every other message.

    pynetdicom's own chunked mode is a global switch, has no size limit, and leaves a file behind after an abort.
    """

    def __init__(self, association: Association, open_spool: Callable[[bytes], Spool]) -> None:
        super().__init__(association)
        self._open_spool = open_spool
        self._arriving: Spool | None = None

    def receive_primitive(self, primitive: P_DATA) -> None:
        # One at a time, since a command and the start of its data set may share a PDU.
        for value in primitive.presentation_data_value_list:
            single = P_DATA()
            single.presentation_data_value_list.append(value)
            super().receive_primitive(single)
            self._direct_data_set()

    def discard_arriving(self) -> None:
        if self._arriving:
            self._arriving.close()

    def _direct_data_set(self) -> None:
        message = self.message
        if message is None:
            self._arriving = None
        elif isinstance(message, C_STORE_RQ) and not isinstance(message.data_set, Spool):
            message.data_set = self._arriving = self._open_spool(self._file_header(message))
        elif message.data_set and message.data_set.tell() + message.encoded_command_set.tell() > _MESSAGE_BYTES:
            self.dul.event_queue.put("Evt19")  # An invalid PDU, which aborts the association.

    def _file_header(self, message: C_STORE_RQ) -> bytes:
        contexts = {context.context_id: context for context in self.assoc.accepted_contexts}
        meta = create_file_meta(
            sop_class_uid=message.command_set.AffectedSOPClassUID,
            sop_instance_uid=message.command_set.AffectedSOPInstanceUID,
            transfer_syntax=contexts[message.context_id].transfer_syntax[0],
        )
        return bytes(128) + b"DICM" + encode_file_meta(meta)


def remove_abandoned(folder: Path) -> None:
    """Remove what a killed receiver left. Newer files may belong to another receiver that shares the folder."""
    for path in folder.glob("*.part"):
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()
