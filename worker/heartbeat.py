"""Keeping a lease for as long as its holder lives."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from db import leases
from db.errors import LeaseLostError, UnavailableError
from worker.site import Site


def worker_name(pid: int | None = None) -> str:
    return f"{socket.gethostname()}:{pid or os.getpid()}"


@contextmanager
def heartbeat(site: Site, lease: leases.Lease) -> Iterator[None]:
    """Renew the lease in the background, so that it can be short and a dead worker's job is soon taken over."""
    seconds, finished = site.settings.lease_seconds, Event()

    def beat() -> None:
        with suppress(LeaseLostError):
            while not finished.wait(seconds / 4):
                with suppress(UnavailableError):
                    leases.renew(site.database, lease, seconds)

    Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        finished.set()
