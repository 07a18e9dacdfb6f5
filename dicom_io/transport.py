"""What pynetdicom's connections need in order to run unattended, in either direction."""

import queue
import socket
from functools import partial
from typing import Any, cast

from pynetdicom import AE
from pynetdicom.association import Association
from pynetdicom.events import Event

from dicom_io.identity import IMPLEMENTATION_CLASS_UID, IMPLEMENTATION_VERSION_NAME
from dicom_io.limits import MIB

PDU_BYTES = MIB
_TOLERATED_PDU_BYTES = 16 * MIB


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
    transport.recv = partial(_receive, transport.socket)


def _receive(connection: socket.socket, count: int) -> bytes:
    """So many bytes, or fewer if the peer hangs up. pynetdicom's own reads 4 kB at a time."""
    if count > _TOLERATED_PDU_BYTES:
        raise ConnectionAbortedError("The peer announced a PDU far above the agreed size.")
    parts = []
    while count and (part := connection.recv(count)):
        parts.append(part)
        count -= len(part)
    return b"".join(parts)


def stop_waiting_for_request(event: Event) -> None:
    """Handle EVT_CONN_CLOSE: pynetdicom would keep a thread waiting for the request until its time-out."""
    if event.assoc.requestor.primitive is None:
        cast("queue.Queue[Any]", event.assoc.dul.to_user_queue).put(None)


def keep_responses_for_caller(association: Association) -> None:
    """On a busy machine pynetdicom's background thread can take a response and drop it, and the caller times out.

    Only that thread reads without blocking, and it has nothing to serve on an association that we opened.
    """
    provider: Any = association.dimse
    next_message = provider.get_msg
    provider.get_msg = lambda block=False: next_message(block) if block else (None, None)
