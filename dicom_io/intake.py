"""The one way in for a photograph, pushed or fetched: to disk, then to the caller, and only then "success"."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import structlog
from pydicom import Dataset
from pynetdicom import evt
from pynetdicom.dimse_primitives import C_STORE
from pynetdicom.events import Event, EventHandlerType

from dicom_io.conformance import StoreStatus
from dicom_io.errors import HeaderError
from dicom_io.header import Header, Role, read_header
from dicom_io.limits import DEFAULT_LIMITS, Limits
from dicom_io.spool import Refusal, Spool, SpoolingProvider, remove_abandoned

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
        return [(evt.EVT_CONN_OPEN, self._spool_to_disk), (evt.EVT_C_STORE, self._store)]

    def _spool_to_disk(self, event: Event) -> None:
        provider = SpoolingProvider(event.assoc, lambda start: Spool(self._incoming, self.limits, start))
        event.assoc.dimse = provider
        event.assoc.bind(evt.EVT_CONN_CLOSE, lambda _: provider.discard_arriving())

    def _store(self, event: Event) -> Dataset:
        sender = event.assoc.remote
        try:
            self._take(cast(C_STORE, event.request), sender["ae_title"], sender["address"])
        except Refusal as refusal:
            log.warning("store_refused", sender=sender["ae_title"], reason=str(refusal))
            return _answer(refusal.status, str(refusal))
        except Exception as error:
            # Only the type: a database's message may quote the row.
            log.error("store_failed", sender=sender["ae_title"], error=type(error).__name__)
            return _answer(StoreStatus.OUT_OF_RESOURCES, "the object could not be recorded: send it again later")
        return _answer(StoreStatus.SUCCESS)

    def _take(self, request: C_STORE, ae_title: str, address: str) -> None:
        spool, moved = request.DataSet, bool(request.MoveOriginatorApplicationEntityTitle)
        if not isinstance(spool, Spool):
            raise Refusal(StoreStatus.CANNOT_UNDERSTAND, "the request has no data set")
        with closing(spool):
            header = self._checked_header(spool.finish())
            if header.role is not Role.PHOTOGRAPH:
                log.info("object_ignored", sender=ae_title, role=str(header.role), sop_class=header.sop_class_uid[:64])
                return
            path = self._folder / spool.sha256[:2] / f"{spool.sha256}.dcm"
            spool.keep(path)
        self._on_arrival(Arrival(path, spool.sha256, path.stat().st_size, header, ae_title, address, moved))

    def _checked_header(self, path: Path) -> Header:
        try:
            header = read_header(path)
        except HeaderError as error:
            raise Refusal(StoreStatus.CANNOT_UNDERSTAND, str(error)) from None
        excess = self.limits.excess(header.rows, header.columns, header.frames)
        if excess and header.role is Role.PHOTOGRAPH:
            raise Refusal(StoreStatus.OVER_LIMIT, excess)
        return header


def _answer(status: StoreStatus, comment: str | None = None) -> Dataset:
    answer = Dataset()
    answer.Status = int(status)
    if comment:
        answer.ErrorComment = comment[:64]
    return answer
