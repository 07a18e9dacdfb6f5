"""Celery workers. The parent process never imports torch, so nothing can touch CUDA before the fork."""

import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from math import ceil

import structlog
from celery import signals
from celery.utils.log import current_process_index  # type: ignore[attr-defined]

from db.errors import DbError
from db.outbox import BATCH
from worker.analysis import analyse_next, load_models
from worker.broker import Broker, Queue
from worker.delivery import deliver_next
from worker.errors import WorkerError
from worker.heartbeat import worker_name
from worker.logs import configure_logs
from worker.processes import SPAWN, die_with_parent
from worker.settings import Settings
from worker.site import Site

log = structlog.get_logger()


def run_worker(settings: Settings, queue: Queue) -> None:
    """Consume one queue until SIGTERM, and then finish the work in hand."""
    die_with_parent()
    configure_logs(settings.log_level)
    if queue is Queue.ANALYSIS:
        _run_analysers(settings.model_copy(update={"devices": settings.devices or _find_devices()}))
    else:
        _run_senders(settings)


def _run_analysers(settings: Settings) -> None:
    site = Site.of(settings)
    bundle = cache(lambda: load_models(settings, current_process_index(base=0) or 0))

    def load(**_: object) -> None:
        try:
            bundle()
        except Exception as error:
            # Celery would swallow the error and keep a child that can do nothing.
            log.error("models_not_loaded", error=str(error))
            os.kill(os.getppid(), signal.SIGTERM)

    signals.worker_process_init.connect(load, weak=False)
    children, seconds = len(settings.devices), settings.analysis_seconds
    _consume(site, Queue.ANALYSIS, lambda: analyse_next(site, bundle()), children, seconds)


def _run_senders(settings: Settings) -> None:
    site, peers = Site.of(settings), settings.peers()
    seconds = 2 * BATCH * max((peer.timeout for peer in peers.values()), default=1) + settings.lease_seconds
    _consume(site, Queue.DELIVERY, partial(deliver_next, site, list(peers)), len(peers) or 1, seconds)


def _consume(site: Site, queue: Queue, step: Callable[[], object], children: int, seconds: float) -> None:
    broker = Broker(site)

    @broker.app.task(name=queue.key, time_limit=ceil(seconds))
    def task() -> None:
        try:
            step()
            # Only to save time: the sweep in `serve` publishes the same.
            with suppress(WorkerError):
                broker.wake_senders()
        except DbError:
            log.exception("step_failed", loop=queue)

    # A receiver, even an idle one, stops Celery from setting up logs of its own.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    signals.worker_ready.connect(lambda **_: log.info("worker_started", queue=queue, children=children), weak=False)
    worker = broker.app.Worker(
        hostname=f"{queue}@{worker_name()}",
        queues=[queue.key],
        pool="prefork",
        concurrency=children,
        quiet=True,
        # With these on, a worker can stop consuming after Redis restarts.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    worker.start()
    sys.exit(worker.exitcode)


def _find_devices() -> tuple[str, ...]:
    """One for each GPU, or else the CPU. Another process counts them, as even that can initialise CUDA."""
    with ProcessPoolExecutor(1, SPAWN) as elsewhere:
        return tuple(f"cuda:{index}" for index in range(elsewhere.submit(_count_gpus).result())) or ("cpu",)


def _count_gpus() -> int:
    import torch

    return torch.cuda.device_count()
