"""Send many photographs from several senders while killing things at random, then account for each one.

    python -m benchmarks.soak [--celery] [--photographs 500]

Kills fall in the first half. The second half runs undisturbed, since a restart would hide growing memory.
It needs Orthanc and DCMTK, and for --celery PostgreSQL and Redis, and starts them all on loopback.
"""

import random
import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import typer

from pipeline.simulation import simulate_retinopathy
from tests.acceptance.service import Process, Service
from tests.parts.orthanc import Orthanc
from tests.parts.programs import storescu, wait_until
from tests.parts.servers import PostgreSQL, Redis, Server
from tests.parts.sources import retina, write_source

MIB = 2**20
WIDTH = 1024
GROWTH_ALLOWED = 0.05
PATIENCE_SECONDS = 900


class Installation:
    """The service with its PACS, and the ways in which it can be hurt."""

    def __init__(self, stack: ExitStack, folder: Path, celery: bool) -> None:
        self.orthanc = stack.enter_context(Orthanc(folder / "orthanc"))
        self.faults: dict[str, Callable[[], None]] = {"PACS": self._restart_pacs, "analyser": self._kill_analyser}
        settings, commands = {}, {"serve": ["serve"]}
        if celery:
            postgresql, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
            settings = {"database": postgresql.new_database(), "broker": redis.url}
            commands |= {f"{queue} worker": ["worker", "--queue", queue] for queue in ("analysis", "delivery")}
            self.faults |= {"PostgreSQL": partial(_restart, postgresql), "Redis": partial(_restart, redis)}
        self.service = stack.enter_context(Service(folder, pacs=str(self.orthanc.peer), **settings))
        self.running: dict[str, Process] = {name: self.service.launch(*words) for name, words in commands.items()}
        self.faults |= {name: partial(self._relaunch, name, words) for name, words in commands.items()}
        self.running["serve"].await_entries("service_started")

    def finished(self) -> int:
        status = self.service.status()
        return int(status.received - sum(queue.waiting + queue.running for queue in status.queues))

    def memory(self) -> int:
        """Resident bytes of all the product's processes."""
        return sum(member.memory_info().rss for process in self.running.values() for member in process.family())

    def _relaunch(self, name: str, words: list[str]) -> None:
        self.running[name].kill()
        self.running[name] = self.service.launch(*words)

    def _kill_analyser(self) -> None:
        host = self.running.get("analysis worker", self.running["serve"])
        newest = host.await_entries("analyser_ready")[-1]["process"]
        for member in host.family():
            if member.pid == newest:
                with suppress(psutil.NoSuchProcess):
                    member.kill()

    def _restart_pacs(self) -> None:
        self.orthanc.kill()
        self.orthanc.start()


class Cameras:
    """Senders that repeat a photograph until it is acknowledged, and keep only a little ahead of the analysis."""

    def __init__(self, service: Service, allowed: int) -> None:
        self.service, self.allowed = service, allowed
        self.acknowledged: list[str] = []

    def send(self, number: int) -> None:
        wait_until(lambda: number < self.allowed, "the analysis to catch up", PATIENCE_SECONDS)
        uid, pixels = f"2.25.{number + 1}", np.roll(retina(WIDTH), number % 16, axis=0)
        if number % 4 == 0:
            pixels = simulate_retinopathy(pixels, seed=number)
        path = write_source(self.service.folder / f"{number}.dcm", pixels, SOPInstanceUID=uid)
        wait_until(
            lambda: storescu(self.service.port, path, check=False).returncode == 0, "a success", PATIENCE_SECONDS
        )
        self.acknowledged.append(uid)
        path.unlink()


def soak(photographs: int = 500, senders: int = 8, kills: int = 21, celery: bool = False, seed: int = 0) -> None:
    folder = Path(tempfile.mkdtemp(prefix="soak-"))
    print(f"Logs and data are in {folder}, which is kept if this fails.", flush=True)
    with ExitStack() as stack:
        site = Installation(stack, folder, celery)
        plan = _plan(random.Random(seed), list(site.faults), kills, photographs // 2)
        started = time.monotonic()
        acknowledged, memory = _run(site, photographs, senders, plan)
        wait_until(lambda: not site.service.outbox("pacs").pending, "the last deliveries", PATIENCE_SECONDS)
        print(f"{'Celery' if celery else 'Embedded'}, {senders} senders, {time.monotonic() - started:.0f} s")
        print("Killed:", ", ".join(f"{name} {count}" for name, count in Counter(name for _, name in plan).items()))
        passed = all([_account(site, acknowledged), _is_flat(memory)])
    if not passed:
        raise SystemExit("FAILED")
    shutil.rmtree(folder)
    print("Passed")


def _plan(chance: random.Random, faults: list[str], kills: int, within: int) -> list[tuple[int, str]]:
    """After how many results each kill falls. The faults take turns, so that none is left out."""
    return sorted((chance.randrange(within), faults[number % len(faults)]) for number in range(kills))


def _run(
    site: Installation, photographs: int, senders: int, plan: list[tuple[int, str]]
) -> tuple[list[str], list[int]]:
    """The acknowledged UIDs, and the memory in use after each result of the undisturbed part."""
    cameras, ahead, memory = Cameras(site.service, senders), list(plan), []
    with ExitStack() as stack:
        pool = ThreadPoolExecutor(senders)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        sending = pool.map(cameras.send, range(photographs))
        finished = 0
        while finished < photographs:
            while ahead and ahead[0][0] <= finished:
                site.faults[ahead.pop(0)[1]]()
            finished = wait_until(partial(_progress, site, finished), "the next result", PATIENCE_SECONDS)
            cameras.allowed = finished + 2 * senders
            if finished > 0.55 * photographs and not ahead:
                memory.append(site.memory())
        list(sending)
    return cameras.acknowledged, memory


def _progress(site: Installation, before: int) -> int:
    return finished if (finished := site.finished()) > before else 0


def _account(site: Installation, acknowledged: list[str]) -> bool:
    service = site.service
    results = Counter(row.source for row in service.results())
    made = {output for uid in acknowledged for output in service.outputs(uid)}
    stored = {each["MainDicomTags"]["SOPInstanceUID"] for each in site.orthanc.get("/instances?expand")}
    wrong = {
        "Lost": sum(results[uid] == 0 for uid in acknowledged),
        "Doubled": sum(count > 1 for count in results.values()),
        "Objects missing from the PACS": len(made - stored),
        "Objects in the PACS that no result names": len(stored - made),
    }
    print(f"Acknowledged: {len(acknowledged)}. Objects in the PACS: {len(stored)}.")
    print(f"Set aside, with a report that says so: {service.status().set_aside}.")
    print(*(f"{name}: {count}." for name, count in wrong.items()))
    return not any(wrong.values())


def _is_flat(memory: list[int]) -> bool:
    third = max(1, len(memory) // 3)
    early, late = statistics.median(memory[:third]), statistics.median(memory[-third:])
    print(f"Memory, first and last third of the undisturbed part: {early / MIB:.0f} and {late / MIB:.0f} MiB.")
    return late <= early * (1 + GROWTH_ALLOWED)


def _restart(server: Server) -> None:
    server.crash()
    server.start()


if __name__ == "__main__":
    typer.run(soak)
