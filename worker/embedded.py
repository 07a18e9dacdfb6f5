"""The embedded analyser: a supervised process, because a thread that hangs cannot be killed."""

import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Lock

import structlog

from db import jobs
from db.errors import DbError
from worker.analysis import analyse_next, has_room, load_models
from worker.heartbeat import worker_name
from worker.logs import configure_logs
from worker.processes import SPAWN, STOP_SIGNALS, die_with_parent, let_children_reuse_memory
from worker.settings import Settings
from worker.site import Site

log = structlog.get_logger()


class Analyser:
    """Keeps one process with its models loaded, tells it when there is work, and replaces it if it dies or hangs."""

    def __init__(self, site: Site, index: int, on_result: Callable[[], None]) -> None:
        self.ready = False
        self.refusal: str | None = None
        """Why the models could not be loaded the first time. No restart will cure that."""
        self._site, self._index, self._on_result = site, index, on_result
        self._child: tuple[BaseProcess, Connection] | None = None
        self._has_loaded = self._closed = False
        self._replacing = Lock()

    def step(self) -> bool:
        """Do the next thing, and say whether to call again at once."""
        if self._closed or self.refusal:
            return False
        process, pipe = self._child or self._spawn()
        try:
            return self._work(pipe) if self.ready else self._await_models(pipe)
        except TimeoutError:
            self._discard(f"The analysis was stopped after {self._site.settings.analysis_seconds:g} s.")
        except (EOFError, ConnectionError):
            process.join(5)
            self._discard(f"The analyser ended with exit code {process.exitcode}.")
        return False

    def close(self) -> None:
        self._closed = True
        self._discard("The service was stopped.")

    def _spawn(self) -> tuple[BaseProcess, Connection]:
        let_children_reuse_memory()
        ours, theirs = SPAWN.Pipe()
        with theirs:
            process = SPAWN.Process(target=_run, args=(self._site.settings, self._index, theirs), daemon=True)
            process.start()
        self._child = (process, ours)
        return self._child

    def _await_models(self, pipe: Connection) -> bool:
        if not pipe.poll(0.2):
            return True
        problem = pipe.recv()
        self.ready = problem is None
        self._has_loaded |= self.ready
        if problem and not self._has_loaded:
            self.refusal = problem
        return self.ready

    def _work(self, pipe: Connection) -> bool:
        if pipe.poll():
            raise EOFError
        if not (jobs.count_due(self._site.database, most=1) and has_room(self._site)):
            return False
        pipe.send(None)
        if not pipe.poll(self._site.settings.analysis_seconds):
            raise TimeoutError
        worked: bool = pipe.recv()
        self._on_result()
        return worked

    def _discard(self, cause: str) -> None:
        """Kill the process, and hand back its job without waiting for the lease to run out."""
        with self._replacing:
            child, self._child, self.ready = self._child, None, False
            if child is None:
                return
            process, _ = child
            process.kill()
            process.join()
            site = self._site
            if not self._closed:
                log.warning("analyser_replaced", cause=cause)
            try:
                for lease in jobs.leases_of(site.database, worker_name(process.pid)):
                    jobs.fail(site.database, lease, cause, site.settings.retry_seconds, counts=not self._closed)
            except DbError:
                log.exception("job_left_to_its_lease")


def _run(settings: Settings, index: int, pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group. The parent lets the photograph in hand finish, and then ends this process.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    die_with_parent()
    configure_logs(settings.log_level)
    try:
        bundle = load_models(settings, index)
    except Exception as error:
        log.error("models_not_loaded", error=str(error))
        pipe.send(f"The models cannot be loaded: {error}")
        sys.exit(1)
    pipe.send(None)
    site = Site.of(settings)
    while True:
        pipe.recv()
        pipe.send(analyse_next(site, bundle))
