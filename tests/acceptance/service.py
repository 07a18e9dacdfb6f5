"""The real commands as processes, and what can be seen of them from outside."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from pydicom import dcmread
from sqlalchemy import select

from db.filters import Filters
from db.models import Instance, Job, Output, Result
from db.queries import matching
from db.rows import rows_of
from db.status import read_status
from db.trail import recording
from tests.parts.programs import free_port, storescu, wait_until
from worker.settings import Settings
from worker.site import Site

IMPATIENT = {"lease_seconds": 6, "retry_seconds": 0.1}


class Process:
    """A long-running command, with its children and its log."""

    def __init__(self, words, environment, log):
        self.log = log
        with log.open("wb") as stream:
            command = [sys.executable, "-m", "worker", *words]
            self.main = psutil.Popen(command, env=environment, stdout=stream, stderr=stream)

    def entries(self, action):
        lines = self.log.read_text().split("\n")[:-1]
        return [json.loads(line) for line in lines if f'"action": "{action}"' in line]

    def await_entries(self, action, count=1):
        def logged():
            assert self.main.poll() is None, self.log.read_text()
            return len(self.entries(action)) >= count

        wait_until(logged, f"{action} in {self.log}", timeout=300)
        return self.entries(action)

    def family(self):
        return [self.main, *self.main.children(recursive=True)] if self.main.poll() is None else []

    def stop(self):
        self.main.terminate()
        return self.main.wait(120)

    def kill(self):
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.main.wait(60)


class Service:
    """One installation. Every process started through it has the same settings, and is killed when it closes."""

    def __init__(self, folder, **settings):
        self.folder, self.processes = Path(folder), []
        self.settings = {"data": str(self.folder / "data"), "port": free_port(), **IMPATIENT, **settings}
        self.port, self.site = self.settings["port"], Site.of(Settings(**self.settings))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            process.kill()
        self.site.close()

    def launch(self, *words, **settings):
        log = self.folder / f"{len(self.processes)}-{words[0]}.log"
        self.processes.append(Process(words, self._environment(settings), log))
        return self.processes[-1]

    def serve(self, **settings):
        process = self.launch("serve", **settings)
        process.await_entries("service_started")
        return process

    def command(self, *words):
        command = [sys.executable, "-m", "worker", *map(str, words)]
        done = subprocess.run(command, env=self._environment({}), capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def send(self, path):
        """Send a file with DCMTK, and return its SOP Instance UID once it is acknowledged."""
        storescu(self.port, path)
        return str(dcmread(path, stop_before_pixels=True).SOPInstanceUID)

    def results(self, uid=None):
        """Replaced ones too, newest first. It writes no audit entry, so it works while a writer is frozen."""
        ids = self.scalars(matching(Filters(source=uid, replaced=True), Result.id).order_by(Result.id.desc()))
        with self.site.database.read() as session:
            return list(rows_of(session, ids))

    def await_results(self, uid, delivery="delivered", count=1):
        def arrived():
            rows = self.results(uid)
            return len(rows) >= count and all(row.delivery == delivery for row in rows if row.is_current) and rows

        return wait_until(arrived, f"a result that is {delivery}, see {self.folder}", timeout=300)

    def outputs(self, uid):
        """The SOP Instance UIDs of the objects made from a photograph."""
        query = select(Output.sop_instance_uid).join(Result).join(Instance).where(Instance.sop_instance_uid == uid)
        return sorted(self.scalars(query))

    def status(self):
        return read_status(self.site.database)

    def outbox(self, name):
        return next(outbox for outbox in self.status().destinations if outbox.name == name)

    def scalars(self, query):
        with self.site.database.read() as session:
            return session.scalars(query).all()

    def freeze_analyser(self, uid, attempt=1):
        """Pause the process that has begun on this photograph, and return it."""
        query = select(Job.holder).join(Instance).where(Instance.sop_instance_uid == uid, Job.attempts == attempt)
        deadline = time.monotonic() + 300
        while not any(holders := self.scalars(query)):
            assert time.monotonic() < deadline, f"No analysis began, see {self.folder}"
            time.sleep(0.02)
        analyser = psutil.Process(int(holders[0].rpartition(":")[2]))
        with recording(self.site.database) as session:
            # Holding the locks shows that the analyser does not, so it is not frozen in the middle of a commit.
            assert session.scalars(query.with_for_update()).all() == holders
            analyser.suspend()
        return analyser

    def _environment(self, settings):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("FUNDUS_PACS_")}
        return inherited | {
            f"FUNDUS_PACS_{name.upper()}": value if isinstance(value, str) else json.dumps(value)
            for name, value in (self.settings | settings).items()
        }
