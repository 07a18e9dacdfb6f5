"""The C-STORE provider, which takes each object on the thread that reads the connection.

pynetdicom keeps the association, the commands and every other message. Its own provider holds an object in memory,
or in a file of any size that an abort leaves behind, and hands it between two polling threads, which takes longer
than storing it.
"""

import struct
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydicom import DataElement, config
from pydicom.datadict import dictionary_VR
from pydicom.filebase import DicomBytesIO
from pydicom.filewriter import write_data_element
from pynetdicom.association import Association
from pynetdicom.dimse import DIMSEServiceProvider
from pynetdicom.dimse_messages import C_STORE_RQ, DIMSEMessage
from pynetdicom.pdu_primitives import P_DATA

from dicom_io.conformance import StoreStatus
from dicom_io.identity import IMPLEMENTATION_CLASS_UID, IMPLEMENTATION_VERSION_NAME
from dicom_io.limits import MIB
from dicom_io.values import text, uid, whole_number

_MESSAGE_BYTES = 16 * MIB
_PDU_HEADER, _ITEM_HEADER = struct.Struct(">BxL"), struct.Struct(">LB")
_P_DATA_TF = 4
_COMMAND, _LAST = 1, 2
"""The bits of a fragment's first byte (PS3.8 E.2)."""
_C_STORE_RSP, _NO_DATA_SET = 0x8001, 0x0101
_INVALID_PDU = "Evt19"
"""The event by which pynetdicom aborts an association."""

Fragment = tuple[int, bytes | memoryview]
"""A presentation context's ID, and a piece of a message."""


class Interrupted(Exception):
    """The sender hung up, aborted or sent something else in mid-object."""


@dataclass(frozen=True)
class StoreRequest:
    file_header: bytes
    data_set: Iterator[memoryview]
    """Read from the connection as it is consumed, which must be to its end. It may raise Interrupted."""
    calling_ae_title: str
    address: str
    moved: bool


Store = Callable[[StoreRequest], tuple[StoreStatus, str]]
"""Takes an object, and gives the status and the comment to answer with."""


class StorageProvider(DIMSEServiceProvider):
    def __init__(self, association: Association, store: Store) -> None:
        super().__init__(association)
        self._store = store
        self._transport: Any = association.dul.socket

    def receive_primitive(self, primitive: P_DATA) -> None:
        # One at a time, since a command and the start of its data set may share a PDU.
        fragments = deque[Fragment](primitive.presentation_data_value_list)
        try:
            while fragments:
                super().receive_primitive(_primitive(*fragments.popleft()))
                message = self.message
                if isinstance(message, C_STORE_RQ):
                    self.message = None
                    self._serve(message, fragments)
                elif message and _size(message) > _MESSAGE_BYTES:
                    raise Interrupted
        except Exception:  # pynetdicom's parsers raise many kinds of error on a malformed message.
            self.dul.event_queue.put(_INVALID_PDU)

    def _serve(self, message: C_STORE_RQ, fragments: deque[Fragment]) -> None:
        command, sender, context_id = message.command_set, self.assoc.remote, message.context_id or 0
        sop_class, instance = (uid(command, f"AffectedSOP{of}UID")[:64] for of in ("Class", "Instance"))
        file_header = _file_header(sop_class, instance, self.assoc._accepted_cx[context_id].transfer_syntax[0])
        moved, message_id = (
            bool(text(command, "MoveOriginatorApplicationEntityTitle")),
            whole_number(command, "MessageID"),
        )
        request = StoreRequest(file_header, self._data_set(fragments), sender["ae_title"], sender["address"], moved)
        self.dul._idle_timer.stop()  # Each read has its own time-out, and a slow disk is not the sender's silence.
        status, comment = self._store(request)
        self.dul._idle_timer.restart()
        response = _group(
            "CommandGroupLength",
            AffectedSOPClassUID=sop_class,
            CommandField=_C_STORE_RSP,
            MessageIDBeingRespondedTo=message_id,
            CommandDataSetType=_NO_DATA_SET,
            Status=int(status),
            **({"ErrorComment": comment[:64]} if comment else {}),
            AffectedSOPInstanceUID=instance,
        )
        item = _ITEM_HEADER.pack(2 + len(response), context_id) + bytes([_COMMAND | _LAST]) + response
        self._transport.send(_PDU_HEADER.pack(_P_DATA_TF, len(item)) + item)

    def _data_set(self, fragments: deque[Fragment]) -> Iterator[memoryview]:
        while True:
            while not fragments:
                fragments.extend(self._read_pdu())
            _, piece = fragments.popleft()
            if not piece or piece[0] & _COMMAND:
                raise Interrupted
            yield memoryview(piece)[1:]
            if piece[0] & _LAST:
                return

    def _read_pdu(self) -> Iterator[Fragment]:
        try:
            kind, length = _PDU_HEADER.unpack(self._transport.recv(_PDU_HEADER.size))
            body = memoryview(self._transport.recv(length))
            if kind != _P_DATA_TF or len(body) < length:
                raise Interrupted
            while body:
                length, context_id = _ITEM_HEADER.unpack_from(body)
                if not 2 <= length <= len(body) - 4:
                    raise Interrupted
                yield context_id, body[_ITEM_HEADER.size : 4 + length]
                body = body[4 + length :]
        except (OSError, struct.error) as error:
            raise Interrupted from error


def _size(message: DIMSEMessage) -> int:
    return message.encoded_command_set.tell() + (message.data_set.tell() if message.data_set else 0)


def _primitive(context_id: int, piece: bytes | memoryview) -> P_DATA:
    primitive = P_DATA()
    primitive.presentation_data_value_list.append((context_id, bytes(piece)))
    return primitive


def _file_header(sop_class: str, instance: str, transfer_syntax: str) -> bytes:
    meta = _group(
        "FileMetaInformationGroupLength",
        FileMetaInformationVersion=b"\0\1",
        MediaStorageSOPClassUID=sop_class,
        MediaStorageSOPInstanceUID=instance,
        TransferSyntaxUID=transfer_syntax,
        ImplementationClassUID=IMPLEMENTATION_CLASS_UID,
        ImplementationVersionName=IMPLEMENTATION_VERSION_NAME,
    )
    return bytes(128) + b"DICM" + meta


def _group(length_keyword: str, **values: Hashable) -> bytes:
    """A command or a file's meta information, from values in the order of their tags."""
    elements = b"".join(_element(keyword, value) for keyword, value in values.items())
    return _element(length_keyword, len(elements)) + elements


@lru_cache(maxsize=256)
def _element(keyword: str, value: Hashable) -> bytes:
    element = DataElement(keyword, dictionary_VR(keyword), value, validation_mode=config.IGNORE)
    buffer = DicomBytesIO()
    buffer.is_little_endian, buffer.is_implicit_VR = True, element.tag.group == 0
    write_data_element(buffer, element)
    return buffer.getvalue()
