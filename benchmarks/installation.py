"""The real `serve` with a real Orthanc as its PACS, and photographs timed on their way through both."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.commands import peak_memory
from benchmarks.senders import Sending, send
from db.rows import ResultRow
from tests.acceptance.service import IMPATIENT, Process, Service
from tests.parts.orthanc import Orthanc
from tests.parts.programs import wait_until
from worker.settings import Settings

OBJECTS = 3
"""An SC, a SEG and an SR."""

# A file's time says when the PACS had stored a result. Asking it again and again would slow what is being timed.
_MARK = """
function OnStoredInstance(instanceId, tags)
  if tags['Modality'] ~= 'OP' then io.open([[%s/]] .. tags['SOPInstanceUID'], 'w'):close() end
end
"""


@dataclass(frozen=True)
class Trip:
    sending: Sending
    stored: float
    """When the PACS had the last object, since the epoch."""
    results: list[ResultRow]

    @property
    def seconds(self) -> float:
        return self.stored - self.sending.started


@dataclass(frozen=True)
class Installation:
    service: Service
    serve: Process
    orthanc: Orthanc
    marks: Path

    def screen(self, files: Sequence[Path], senders: int = 1) -> Trip:
        """Send photographs, and check that each was assessed and that the PACS has just its objects."""
        before, expected = set(self.marks.iterdir()), OBJECTS * len(files)
        sending = send(self.service.port, files, senders)

        def marks() -> set[Path]:
            new = set(self.marks.iterdir()) - before
            return new if len(new) >= expected else set()

        stored = wait_until(marks, f"{expected} objects in the PACS", timeout=120 + 5 * len(files))
        results = [row for file in files for row in self.service.await_results(file.stem)]
        assert all(row.mcdr is not None for row in results), [row.reason for row in results]
        assert {mark.name for mark in stored} == {uid for file in files for uid in self.service.outputs(file.stem)}
        return Trip(sending, max(mark.stat().st_mtime for mark in stored), results)

    def store_in_pacs(self, files: Sequence[Path], senders: int = 1) -> Sending:
        return send(self.orthanc.dicom_port, files, senders, self.orthanc.peer.ae_title)

    def peak_memory(self) -> int:
        """Of `serve` and its children, since they started."""
        return peak_memory(self.serve.family())


@contextmanager
def installed(folder: Path, **settings: object) -> Iterator[Installation]:
    """With the default settings but for those given, and ready to analyse unless it has a broker."""
    marks, script = folder / "marks", folder / "mark.lua"
    marks.mkdir()
    script.write_text(_MARK % marks)
    settings = {name: Settings.model_fields[name].default for name in IMPATIENT} | settings
    with (
        Orthanc(folder / "orthanc", LuaScripts=[str(script)], SyncStorageArea=True) as orthanc,
        Service(folder, pacs=str(orthanc.peer), **settings) as service,
    ):
        serve = service.serve()
        if "broker" not in settings:
            serve.await_entries("analyser_ready")
        yield Installation(service, serve, orthanc, marks)
