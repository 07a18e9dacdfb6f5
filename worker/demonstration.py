"""The demonstration's parts: photographs to send, the real service to send them to, and the wait for its results."""

import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import skimage.data

from db import accounts
from db.filters import Filters
from db.queries import find_results
from db.rows import ResultRow
from db.status import read_status
from dicom_io.identity import AE_TITLE
from dicom_io.peers import DimsePeer
from dicom_io.sending import echo
from dicom_io.wrapping import wrap_photograph
from pipeline.errors import PipelineError
from pipeline.photograph import read_photograph
from pipeline.simulation import simulate_retinopathy
from worker.actor import local_actor
from worker.errors import WorkerError
from worker.settings import PREFIX, Settings
from worker.site import Site, open_site
from worker.sources import Form, Source
from worker.web.passwords import hash_password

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
        """Every result, oldest first, once all have reached the PACS. A photograph that is set aside has one too."""
        with self._site() as site:
            while True:
                status = read_status(site.database)
                waiting = sum(queue.waiting + queue.running for queue in status.queues)
                on_progress(status.received - waiting)
                if not waiting and not any(outbox.pending for outbox in status.destinations):
                    return list(find_results(site.database, Filters(), local_actor()))[::-1]
                self.pause()

    def add_account(self, name: str) -> str:
        """Make an admin, and return its new password."""
        password = secrets.token_hex(10)
        with self._site() as site:
            accounts.add(site.database, name, accounts.Role.ADMIN, hash_password(password), local_actor())
        return password

    def _site(self) -> AbstractContextManager[Site]:
        # Built without the user's variables, which may name the database of a real installation.
        return open_site(Settings.model_construct(data=self.data))

    def run_until(self, stop: Event) -> None:
        while not stop.wait(0.5):
            if self.process.poll() is not None:
                raise self._stopped()

    def pause(self) -> None:
        """Wait a moment, unless the service has ended or has long been silent."""
        if self.process.poll() is not None or time.time() - self.log.stat().st_mtime > _PATIENCE_SECONDS:
            raise self._stopped()
        time.sleep(0.3)

    def _stopped(self) -> WorkerError:
        last_lines = "\n".join(self.log.read_text(errors="replace").splitlines()[-3:])
        return WorkerError(f"The service stopped working. The end of {self.log}:\n{last_lines}")


@contextmanager
def running_service(folder: Path, pacs: DimsePeer, models: Path | None, web_port: int | None) -> Iterator[Service]:
    """`fundus-pacs serve`, with none of the user's settings, so that nothing can reach a real PACS."""
    peer, data, log = DimsePeer(AE_TITLE, "127.0.0.1", free_port(), "DEMO_CAMERA"), folder / "data", folder / "log"
    command = [sys.executable, "-P", "-m", "worker", "serve", f"--data={data}", f"--port={peer.port}", f"--pacs={pacs}"]
    command += [f"--models={models}"] if models else []
    command += [f"--web-port={web_port}"] if web_port else []
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith(PREFIX)}
    with log.open("wb") as output, subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process:
        try:
            service = Service(process, peer, data, log)
            while not echo(peer).ok:
                service.pause()
            yield service
        finally:
            process.terminate()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
