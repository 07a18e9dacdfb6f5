"""What pynetdicom's connections need in order to run unattended, in either direction."""

import queue
import select
import socket
import threading
from contextlib import suppress
from typing import Any, cast

from pynetdicom import AE, _config, evt
from pynetdicom.association import Association
from pynetdicom.events import Event
from pynetdicom.transport import AssociationSocket

from dicom_io.identity import IMPLEMENTATION_CLASS_UID, IMPLEMENTATION_VERSION_NAME
from dicom_io.limits import MIB

PDU_BYTES = MIB
_TOLERATED_PDU_BYTES = 16 * MIB
_WAIT_SECONDS, _REST_SECONDS = 0.001, 0.1

_config.LOG_HANDLER_LEVEL = "none"  # It would describe every PDU, even to a log that is off.


def application_entity(ae_title: str, timeout: float) -> AE:
    entity = AE(ae_title)
    entity.implementation_class_uid = IMPLEMENTATION_CLASS_UID
    entity.implementation_version_name = IMPLEMENTATION_VERSION_NAME
    entity.maximum_pdu_size = PDU_BYTES
    entity.connection_timeout = entity.acse_timeout = entity.dimse_timeout = entity.network_timeout = timeout
    return entity


def guard_connection(event: Event) -> None:
    """Handle EVT_CONN_OPEN: no read or write waits for ever, and no PDU is larger than memory should hold."""
    transport: Any = event.assoc.dul.socket
    transport.socket.settimeout(event.assoc.network_timeout)
    transport.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    transport.__class__ = _ReadAhead
    event.assoc.dul._run_loop_delay = _WAIT_SECONDS / 20


class _ReadAhead(AssociationSocket):
    """Takes all that has arrived in one call. pynetdicom's own reads 4 kB at a time."""

    _unread = memoryview(b"")

    @property
    def ready(self) -> bool:
        """Waits a moment for data, in place of the sleep between pynetdicom's polls, which data does not end."""
        if self._unread or super().ready:
            return True
        with suppress(OSError, ValueError):
            return bool(self.socket and select.select([self.socket], [], [], _WAIT_SECONDS)[0])
        return False

    def recv(self, nr_bytes: int) -> bytearray:
        """So many bytes, or fewer if the peer hangs up."""
        if nr_bytes > _TOLERATED_PDU_BYTES:
            raise ConnectionAbortedError("The peer announced a PDU far above the agreed size.")
        received = bytearray()
        while (wanted := nr_bytes - len(received)) and (unread := self._unread or self._arrived()):
            received += unread[:wanted]
            self._unread = unread[wanted:]
        return received

    def _arrived(self) -> memoryview:
        return memoryview(self.socket.recv(MIB // 4) if self.socket else b"")


def stop_waiting_for_request(event: Event) -> None:
    """Handle EVT_CONN_CLOSE: pynetdicom would keep a thread waiting for the request until its time-out."""
    if event.assoc.requestor.primitive is None:
        cast("queue.Queue[Any]", event.assoc.dul.to_user_queue).put(None)


def rest_between_requests(event: Event) -> None:
    """Handle EVT_ACCEPTED: pynetdicom's thread would look for work every millisecond, and take the GIL each time."""
    provider: Any = event.assoc.dimse
    next_message, work = provider.get_msg, threading.Event()

    def look_for_work(_: Event) -> None:
        if provider.msg_queue.qsize() or provider.dul.peek_next_pdu():
            work.set()

    def wait_for_message(block: bool = False) -> Any:
        work.clear()
        look_for_work(event)
        work.wait(0 if block else _REST_SECONDS)
        return next_message(block)

    event.assoc.bind(evt.EVT_FSM_TRANSITION, look_for_work)
    provider.get_msg = wait_for_message


def keep_responses_for_caller(association: Association) -> None:
    """On a busy machine pynetdicom's background thread can take a response and drop it, and the caller times out.

    Only that thread reads without blocking, and it has nothing to serve on an association that we opened.
    """
    provider: Any = association.dimse
    next_message = provider.get_msg
    provider.get_msg = lambda block=False: next_message(block) if block else (None, None)
