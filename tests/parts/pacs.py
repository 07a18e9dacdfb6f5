"""A PACS that misbehaves to order, for what Orthanc cannot be made to do."""

from pathlib import Path

from pynetdicom import AE, ALL_TRANSFER_SYNTAXES, AllStoragePresentationContexts, evt
from pynetdicom.sop_class import Verification

from dicom_io.peers import DimsePeer


class FakePacs:
    """Answers each C-STORE with `status(dataset)`, and keeps the object after a success or a warning."""

    def __init__(self, folder, port=0, status=lambda dataset: 0x0000, refuse=(), syntaxes=None):
        self.folder, self.port, self.status = Path(folder), port, status
        self.received = []
        self._entity = AE("PACS")
        self._entity.add_supported_context(Verification)
        for context in AllStoragePresentationContexts:
            if context.abstract_syntax not in refuse:
                self._entity.add_supported_context(context.abstract_syntax, syntaxes or ALL_TRANSFER_SYNTAXES)

    @property
    def peer(self):
        return DimsePeer("PACS", "127.0.0.1", self.port)

    def __enter__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        handlers = [(evt.EVT_C_STORE, self._store)]
        server = self._entity.start_server(("127.0.0.1", self.port), block=False, evt_handlers=handlers)
        self.port = server.server_address[1]
        return self

    def __exit__(self, *exception):
        self._entity.shutdown()

    def _store(self, event):
        dataset = event.dataset
        dataset.file_meta = event.file_meta
        status = self.status(dataset)
        if status == 0 or status >> 12 == 0xB:
            (self.folder / f"{len(self.received)}.dcm").write_bytes(event.encoded_dataset())
            self.received.append(dataset)
        return status
