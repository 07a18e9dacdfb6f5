"""Starting a Celery worker for each queue. Each has its own processes, so that a slow PACS never idles a GPU."""

from collections.abc import Sequence
from contextlib import closing
from threading import Event

import structlog

from db import destinations, schema
from db.errors import UnavailableError
from pipeline.card import read_card
from worker.broker import Queue, broker_url
from worker.errors import WorkerError
from worker.processes import SPAWN, let_children_reuse_memory, stop_requested
from worker.settings import Settings
from worker.site import IMAGES, Site
from worker.tasks import run_worker

log = structlog.get_logger()


def run_fleet(settings: Settings, queues: Sequence[Queue]) -> None:
    stop = stop_requested()
    broker_url(settings)
    if Queue.ANALYSIS in queues:
        read_card(settings.models)
    with closing(Site.of(settings)) as site:
        if not _await_database(site, stop):
            return
        _require_same_installation(site, queues)
    _supervise(settings, queues, stop)


def _await_database(site: Site, stop: Event) -> bool:
    """Only `serve` migrates, and it may be starting at the same moment."""
    while True:
        try:
            if schema.revision(site.database) == schema.REVISION:
                return True
            cause = f"`fundus-pacs serve` has yet to create or upgrade {site.database}."
        except UnavailableError as error:
            cause = str(error)
        log.warning("waiting_for_database", cause=cause)
        if stop.wait(2):
            return False


def _require_same_installation(site: Site, queues: Sequence[Queue]) -> None:
    if not site.file(IMAGES).is_dir():
        raise WorkerError(f"{site.settings.data} is not the data folder of `serve`. Give both the same shared folder.")
    unknown = [name for name in destinations.active(site.database) if name not in site.settings.peers()]
    if unknown and Queue.DELIVERY in queues:
        raise WorkerError(
            f"`serve` owes results to {', '.join(unknown)}, which this worker's settings lack. "
            "Give both the same --config or --pacs."
        )


def _supervise(settings: Settings, queues: Sequence[Queue], stop: Event) -> None:
    """If one ends, all do, and the service manager starts them again."""
    let_children_reuse_memory()
    workers = [SPAWN.Process(target=run_worker, args=(settings, queue), name=queue) for queue in queues]
    for worker in workers:
        worker.start()
    ended: list[str] = []
    while not (ended or stop.wait(0.5)):
        ended = [worker.name for worker in workers if not worker.is_alive()]
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join()
    if not stop.is_set():
        raise WorkerError(f"The {ended[0]} worker ended by itself. The log above says why.")
