"""The DICOM receiver: C-ECHO, C-STORE, and the PACS's answers to Storage Commitment."""

import ipaddress
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self
from weakref import WeakSet

import structlog
from pynetdicom import build_context, evt
from pynetdicom.association import Association
from pynetdicom.events import Event, EventHandlerType
from pynetdicom.sop_class import Verification  # type: ignore[attr-defined]

from dicom_io.commitment import CommitmentReport, report_handler
from dicom_io.errors import ReceiverError
from dicom_io.identity import AE_TITLE
from dicom_io.intake import Intake
from dicom_io.listener import Listener
from dicom_io.negotiation import follow_sender
from dicom_io.peers import AllowedSender, Tls
from dicom_io.tls import server_context
from dicom_io.transport import application_entity, guard_connection, rest_between_requests, stop_waiting_for_request

log = structlog.get_logger()

# An A-ASSOCIATE-RJ's result, source and reason (PS3.8 9.3.4).
_CALLING_UNKNOWN = (1, 1, 3)
_CALLED_UNKNOWN = (1, 1, 7)
_TOO_BUSY = (2, 3, 2)


class Receiver:
    """Listens on threads of its own, between `start` and `stop` or inside a `with` block."""

    def __init__(
        self,
        intake: Intake,
        *,
        host: str = "127.0.0.1",
        port: int = 11112,
        ae_title: str = AE_TITLE,
        allowed: Sequence[AllowedSender] = (),
        tls: Tls | None = None,
        on_commitment: Callable[[CommitmentReport], object] | None = None,
    ) -> None:
        if not allowed and not _is_loopback(host):
            raise ReceiverError(
                f"Listening on {host or 'every address'} would take images from anyone on the network. "
                "List the senders that are allowed, each as AET@ADDRESS."
            )
        self.port = port
        self._intake, self._host, self._ae_title, self._allowed = intake, host, ae_title, allowed
        self._tls = server_context(tls) if tls else None
        self._on_commitment = on_commitment
        self._admitted: WeakSet[Association] = WeakSet()
        self._admitting = threading.Lock()
        self._listener: Listener | None = None

    def start(self) -> None:
        entity = application_entity(self._ae_title, self._intake.limits.idle_seconds)
        entity.maximum_associations = sys.maxsize  # `_admit` counts, leaving out connections that ask for nothing.
        try:
            listener = entity.make_server(
                (self._host, self.port),
                contexts=[build_context(Verification)],
                evt_handlers=self._handlers(),
                server_class=Listener,
                admits=self._admits_address,
                tls=self._tls,
            )
        except (OSError, OverflowError) as error:
            raise ReceiverError(
                f"Cannot listen on {self._host}:{self.port}: {error}. "
                "Stop the program that has the port, or choose another port or address."
            ) from error
        assert isinstance(listener, Listener)
        listener.contexts = []  # pynetdicom copies them for each association, and `_admit` sets its own.
        self._listener, self.port = listener, listener.server_address[1]
        threading.Thread(target=listener.serve_forever, args=(0.1,), name="dicom-listener", daemon=True).start()

    def stop(self, grace: float = 5.0) -> None:
        """Give open associations `grace` seconds to end, then cut them off. What was not answered is sent again."""
        listener, self._listener = self._listener, None
        if not listener:
            return
        listener.stop_listening()
        deadline = time.monotonic() + grace
        for association in listener.active_associations:
            association.join(max(0, deadline - time.monotonic()))
        for association in listener.active_associations:
            _hang_up(association)
            association.join(self._intake.limits.idle_seconds)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _handlers(self) -> list[EventHandlerType]:
        return [
            (evt.EVT_CONN_OPEN, guard_connection),
            (evt.EVT_CONN_CLOSE, stop_waiting_for_request),
            (evt.EVT_REQUESTED, self._admit),
            (evt.EVT_ACCEPTED, rest_between_requests),
            *self._intake.handlers(),
            *([report_handler(self._on_commitment)] if self._on_commitment else []),
        ]

    def _admits_address(self, address: str) -> bool:
        return not self._allowed or any(sender.covers(address) for sender in self._allowed)

    def _admit(self, event: Event) -> None:
        association = event.assoc
        request, address = association.requestor.primitive, association.requestor.address
        assert request
        with self._admitting:
            objection = self._objection(request.calling_ae_title, request.called_ae_title, address)
            if not objection:
                self._admitted.add(association)
        if objection:
            codes, reason = objection
            # The refusal comes first: pynetdicom accepts an association whose handler raised.
            association.acse.send_reject(*codes)
            association.kill()
            log.warning("association_refused", sender=request.calling_ae_title, address=address, reason=reason)
        else:
            association.acceptor.supported_contexts = follow_sender(request.presentation_context_definition_list)

    def _objection(self, calling: str, called: str, address: str) -> tuple[tuple[int, int, int], str] | None:
        if self._listener is None:
            return _TOO_BUSY, "the receiver is stopping"
        if self._allowed and not any(each.ae_title == calling and each.covers(address) for each in self._allowed):
            return _CALLING_UNKNOWN, "this AE title at this address is not on the allow-list"
        # On loopback with no allow-list, a first try with a tool's default called title should simply work.
        if self._allowed and called != self._ae_title:
            return _CALLED_UNKNOWN, f"it called {called}, and this receiver is {self._ae_title}"
        if sum(each.is_alive() for each in self._admitted) >= self._intake.limits.associations:
            return _TOO_BUSY, f"the limit of {self._intake.limits.associations} associations is reached"
        return None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _hang_up(association: Association) -> None:
    transport = association.dul.socket
    if transport and (connection := transport.socket):
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
