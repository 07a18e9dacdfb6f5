"""The one way in for a photograph, pushed or fetched: to disk, then to the caller, and only then "success"."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import structlog
from pynetdicom import evt
from pynetdicom.events import Event, EventHandlerType

from dicom_io.conformance import StoreStatus
from dicom_io.errors import HeaderError
from dicom_io.header import Header, Role, read_header
from dicom_io.limits import DEFAULT_LIMITS, Limits
from dicom_io.spool import Refusal, Spool, remove_abandoned
from dicom_io.storage import Interrupted, StorageProvider, StoreRequest

log = structlog.get_logger()


@dataclass(frozen=True)
class Arrival:
    """A photograph that is safely on disk."""

    path: Path
    sha256: str
    """Of the data set as it was sent, so the same object sent twice has the same hash and path."""
    size: int
    header: Header
    calling_ae_title: str
    address: str
    moved: bool = False
    """Whether it was asked for by C-MOVE, and so is no live photograph."""


class Intake:
    """Stores photographs under `folder`. `on_arrival` runs on the sender's thread, so several may run at once."""

    def __init__(self, folder: Path, on_arrival: Callable[[Arrival], object], limits: Limits = DEFAULT_LIMITS) -> None:
        self.limits = limits
        self._folder, self._incoming = folder, folder / "incoming"
        self._on_arrival = on_arrival
        remove_abandoned(self._incoming)

    def handlers(self) -> list[EventHandlerType]:
        """What an association needs in order to store into this intake."""
        return [(evt.EVT_CONN_OPEN, self._provide_storage), (evt.EVT_C_STORE, _without_data_set)]

    def _provide_storage(self, event: Event) -> None:
        event.assoc.dimse = StorageProvider(event.assoc, self._store)

    def _store(self, request: StoreRequest) -> tuple[StoreStatus, str]:
        try:
            self._take(request)
        except Refusal as refusal:
            log.warning("store_refused", sender=request.calling_ae_title, reason=str(refusal))
            return refusal.status, str(refusal)
        except Interrupted:
            raise
        except Exception as error:
            # Only the type: a database's message may quote the row.
            log.error("store_failed", sender=request.calling_ae_title, error=type(error).__name__)
            return StoreStatus.OUT_OF_RESOURCES, "the object could not be recorded: send it again later"
        return StoreStatus.SUCCESS, ""

    def _take(self, request: StoreRequest) -> None:
        sender = request.calling_ae_title
        with closing(Spool(self._incoming, self.limits, request.file_header)) as spool:
            header = self._checked_header(spool.fill(request.data_set))
            if header.role is not Role.PHOTOGRAPH:
                log.info("object_ignored", sender=sender, role=str(header.role), sop_class=header.sop_class_uid[:64])
                return
            path = self._folder / f"{spool.sha256[:2]}/{spool.sha256}.dcm"
            spool.keep(path)
        self._on_arrival(Arrival(path, spool.sha256, spool.size, header, sender, request.address, request.moved))

    def _checked_header(self, path: Path) -> Header:
        try:
            header = read_header(path)
        except HeaderError as error:
            raise Refusal(StoreStatus.CANNOT_UNDERSTAND, str(error)) from None
        excess = self.limits.excess(header.rows, header.columns, header.frames)
        if excess and header.role is Role.PHOTOGRAPH:
            raise Refusal(StoreStatus.OVER_LIMIT, excess)
        return header


def _without_data_set(_: Event) -> int:
    """Only such a request gets past the provider."""
    return int(StoreStatus.CANNOT_UNDERSTAND)
