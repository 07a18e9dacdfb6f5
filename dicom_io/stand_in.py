"""The demonstration's PACS: it keeps what it is sent in a folder, and listens on loopback only."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pynetdicom import ALL_TRANSFER_SYNTAXES, evt
from pynetdicom.events import Event

from dicom_io.conformance import RESULT_CLASSES, StoreStatus
from dicom_io.durable import write_durably
from dicom_io.peers import DimsePeer
from dicom_io.transport import application_entity, guard_connection


@contextmanager
def stand_in_pacs(folder: Path) -> Iterator[DimsePeer]:
    kinds = {sop_class: kind for kind, sop_class in RESULT_CLASSES.items()}

    def store(event: Event) -> int:
        content = event.encoded_dataset()
        name = f"{kinds[event.context.abstract_syntax]}-{hashlib.sha256(content).hexdigest()[:16]}.dcm"
        write_durably(folder / name, content)
        return StoreStatus.SUCCESS

    entity = application_entity("DEMO_PACS", timeout=60)
    for sop_class in kinds:
        entity.add_supported_context(sop_class, ALL_TRANSFER_SYNTAXES)
    handlers: list[evt.EventHandlerType] = [(evt.EVT_CONN_OPEN, guard_connection), (evt.EVT_C_STORE, store)]
    server = entity.start_server(("127.0.0.1", 0), block=False, evt_handlers=handlers)
    assert server
    try:
        yield DimsePeer(entity.ae_title, "127.0.0.1", server.server_address[1])
    finally:
        entity.shutdown()
