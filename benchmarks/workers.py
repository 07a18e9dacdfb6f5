"""Two Celery workers against one, each pinned to a core of its own, on PostgreSQL and Redis.

The target is for analysers that empty a full queue. The whole way from C-STORE to Orthanc is shown beside it: on two
cores, receiving, delivery and the PACS have a spare core beside one analyser, and none beside two.
"""

import os
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from benchmarks import targets
from benchmarks.bench import Bench
from benchmarks.camera import COMMON, Shot
from benchmarks.commands import peak_memory
from benchmarks.installation import Installation, installed
from benchmarks.senders import send
from benchmarks.tables import megabytes, print_table
from benchmarks.targets import Figure
from tests.acceptance.service import Process, Service
from tests.parts.programs import wait_until
from tests.parts.servers import PostgreSQL, Redis


def measure(bench: Bench) -> Iterator[Figure]:
    cores, number = sorted(os.sched_getaffinity(0))[:2], bench.scale(24, 2)
    assert len(cores) == 2, "Two cores are needed."
    workers: list[Process] = []
    times, rows = [], []
    with (
        PostgreSQL() as postgresql,
        Redis() as redis,
        installed(bench.folder, database=postgresql.new_database(), broker=redis.url) as site,
    ):
        sender = site.service.launch("worker", "--queue", "delivery")
        for core in cores:
            workers.append(_pinned_analyser(site.service, core))
            _whole_way(bench, site, 2 * len(workers))
            whole = _whole_way(bench, site, number)
            rounds = [_queued(bench, site, number, workers, sender) for _ in range(bench.scale(3, 1))]
            times.append(statistics.median(rounds))
            assert workers[-1].entries("analysis_finished"), "The new worker took no part."
            assert all(member.cpu_affinity() == [core] for member in workers[-1].family())
            peak = peak_memory(member for worker in workers for member in worker.family())
            rows.append([str(len(workers)), bench.duration(times[-1]), bench.duration(whole), megabytes(peak)])
    print_table(["Workers", f"For each {Shot(COMMON)}", "The whole way", "Peak of the workers"], rows)
    yield Figure(targets.WORKERS, times[0] / times[1])


def _pinned_analyser(service: Service, core: int) -> Process:
    """A child inherits the cores of the thread that starts it."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        worker: Process = service.launch("worker", "--queue", "analysis")
    finally:
        os.sched_setaffinity(0, allowed)
    worker.await_entries("analyser_ready")
    worker.await_entries("worker_started")
    return worker


def _whole_way(bench: Bench, site: Installation, photographs: int) -> float:
    return site.screen(bench.camera.dicoms(Shot(COMMON), photographs)).seconds / photographs


def _queued(bench: Bench, site: Installation, photographs: int, workers: list[Process], sender: Process) -> float:
    files = bench.camera.dicoms(Shot(COMMON), photographs)
    with _paused([sender]):
        with _paused(workers):
            send(site.service.port, files)
        started = time.time()
        wait_until(lambda: all(site.service.results(file.stem) for file in reversed(files)), "the results")
    results = [row for file in files for row in site.service.await_results(file.stem)]
    assert all(row.mcdr is not None for row in results)
    last: float = max(row.analysed_at for row in results).timestamp()
    return (last - started) / photographs


@contextmanager
def _paused(workers: Sequence[Process]) -> Iterator[None]:
    members = [member for worker in workers for member in worker.family()]
    for member in members:
        member.suspend()
    try:
        yield
    finally:
        for member in members:
            member.resume()
