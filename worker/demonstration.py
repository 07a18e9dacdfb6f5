"""The demonstration's parts: photographs to send, the real service to send them to, and the wait for its results."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import skimage.data

from db.models import DeliveryState
from db.queries import Filters, ResultRow, find_results
from db.status import count_unscreened
from dicom_io.identity import AE_TITLE
from dicom_io.peers import DimsePeer
from dicom_io.sending import echo
from dicom_io.wrapping import wrap_photograph
from pipeline.errors import PipelineError
from pipeline.photograph import read_photograph
from pipeline.simulation import simulate_retinopathy
from worker.errors import WorkerError
from worker.settings import PREFIX, Settings
from worker.site import open_site
from worker.sources import Form, Source

_PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class Exhibit:
    """A DICOM file to send, or the reason why there is none."""

    name: str
    path: Path
    fault: str = ""


def samples(scratch: Path) -> Iterator[Exhibit]:
    """scikit-image's CC0 photograph, and a copy with lesions drawn on it."""
    retina = skimage.data.retina()
    for name, simulated in (("sample", False), ("sample with simulated disease", True)):
        photograph = simulate_retinopathy(retina) if simulated else retina
        wrap_photograph(photograph, scratch / name, patient_id=name, simulated=simulated)
        yield Exhibit(name, scratch / name)


def users_photographs(sources: Sequence[Source], scratch: Path) -> Iterator[Exhibit]:
    """A wrapped picture lasts until the next is asked for."""
    for number, source in enumerate(sources, 1):
        exhibit = Exhibit(source.path.name, source.path, source.fault)
        if source.form is Form.PICTURE:
            try:
                wrap_photograph(read_photograph(source.path), scratch / "wrapped", patient_id=f"demo-{number}")
                exhibit = Exhibit(exhibit.name, scratch / "wrapped")
            except PipelineError as error:
                exhibit = Exhibit(exhibit.name, source.path, str(error))
        yield exhibit


@dataclass(frozen=True)
class Service:
    process: subprocess.Popen[bytes]
    peer: DimsePeer
    data: Path
    log: Path

    def results(self, on_progress: Callable[[int], object]) -> list[ResultRow]:
        """Every result, oldest first, once all have reached the PACS."""
        # Built without the user's variables, which may name the database of a real installation.
        with open_site(Settings.model_construct(data=self.data)) as site:
            while True:
                waiting, rows = count_unscreened(site.database), list(find_results(site.database, Filters()))
                delivered = sum(row.delivery == DeliveryState.DELIVERED for row in rows)
                on_progress(delivered)
                if not waiting and delivered == len(rows):
                    return rows[::-1]
                self.pause()

    def pause(self) -> None:
        """Wait a moment, unless the service has ended or has long been silent."""
        if self.process.poll() is not None or time.time() - self.log.stat().st_mtime > _PATIENCE_SECONDS:
            last_lines = "\n".join(self.log.read_text(errors="replace").splitlines()[-3:])
            raise WorkerError(f"The service stopped working. The end of {self.log}:\n{last_lines}")
        time.sleep(0.3)


@contextmanager
def running_service(folder: Path, pacs: DimsePeer, models: Path | None) -> Iterator[Service]:
    """`fundus-pacs serve`, with none of the user's settings, so that nothing can reach a real PACS."""
    peer, data, log = DimsePeer(AE_TITLE, "127.0.0.1", _free_port(), "DEMO_CAMERA"), folder / "data", folder / "log"
    command = [sys.executable, "-P", "-m", "worker", "serve", f"--data={data}", f"--port={peer.port}", f"--pacs={pacs}"]
    command += [f"--models={models}"] if models else []
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith(PREFIX)}
    with log.open("wb") as output, subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process:
        try:
            service = Service(process, peer, data, log)
            while not echo(peer).ok:
                service.pause()
            yield service
        finally:
            process.terminate()


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
