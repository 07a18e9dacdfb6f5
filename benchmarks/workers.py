"""Two Celery workers against one, each pinned to a core of its own, on PostgreSQL and Redis.

A worker both analyses and delivers. A round lasts from the first C-STORE to the last object stored in Orthanc.
"""

import os
import statistics
from collections.abc import Iterator

from benchmarks import targets
from benchmarks.bench import Bench
from benchmarks.camera import COMMON, Shot
from benchmarks.commands import peak_memory
from benchmarks.installation import Installation, installed
from benchmarks.tables import megabytes, print_table
from benchmarks.targets import Figure
from tests.acceptance.service import Process, Service
from tests.parts.servers import PostgreSQL, Redis


def measure(bench: Bench) -> Iterator[Figure]:
    cores = sorted(os.sched_getaffinity(0))[:2]
    assert len(cores) == 2, "Two cores are needed."
    workers: list[Process] = []
    times, rows = [], []
    with (
        PostgreSQL() as postgresql,
        Redis() as redis,
        installed(bench.folder, database=postgresql.new_database(), broker=redis.url) as site,
    ):
        for core in cores:
            workers.append(_pinned_worker(site.service, core))
            _round(bench, site, 2 * len(workers))
            times.append(statistics.median(_round(bench, site, bench.scale(32, 2)) for _ in range(bench.scale(3, 1))))
            assert workers[-1].entries("analysis_finished"), "The new worker took no part."
            assert all(member.cpu_affinity() == [core] for member in workers[-1].family())
            peak = peak_memory(member for worker in workers for member in worker.family())
            rows.append([str(len(workers)), bench.duration(times[-1]), megabytes(peak)])
    print_table(["Workers", f"For each of {Shot(COMMON)}", "Peak of the workers"], rows)
    yield Figure(targets.WORKERS, times[0] / times[1])


def _pinned_worker(service: Service, core: int) -> Process:
    """A child inherits the cores of the thread that starts it."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        worker: Process = service.launch("worker")
    finally:
        os.sched_setaffinity(0, allowed)
    worker.await_entries("analyser_ready")
    worker.await_entries("worker_started", 2)
    return worker


def _round(bench: Bench, site: Installation, photographs: int) -> float:
    return site.screen(bench.camera.dicoms(Shot(COMMON), photographs)).seconds / photographs
