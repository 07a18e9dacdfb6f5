"""Trying each thing that the service depends on. A check returns what it found, or raises an error with advice."""

import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial

from db import schema
from dicom_io.peers import Peer
from dicom_io.sending import echo
from pipeline.card import read_card
from worker.errors import WorkerError
from worker.settings import Settings
from worker.site import Site

GIB = 2**30


def checks(site: Site) -> Iterator[tuple[str, Callable[[], str]]]:
    settings = site.settings
    yield "listening", partial(_listening, site)
    yield "bundle", lambda: read_card(settings.models).version
    yield "data folder", partial(_data_folder, settings)
    yield "database", partial(_database, site)
    yield "broker", partial(_broker, site)
    for name, peer in settings.peers().items():
        yield f"destination {name}", partial(_destination, peer)
    if not settings.peers():
        yield "destinations", lambda: "None: results are recorded but sent nowhere. Give --pacs AET@HOST:PORT."


def _listening(site: Site) -> str:
    from worker.arrivals import make_receiver

    settings = site.settings
    make_receiver(site)
    senders = f"{len(settings.allow)} allowed senders" if settings.allow else "this machine only"
    return f"{settings.ae_title}@{settings.host}:{settings.port}, {senders}, {'with' if settings.tls else 'no'} TLS"


def _data_folder(settings: Settings) -> str:
    nearest = next(folder for folder in (settings.data, *settings.data.parents) if os.access(folder, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise WorkerError(f"{nearest} is not a folder that this user may write to. Change its owner, or --data.")
    free = shutil.disk_usage(nearest).free
    if free <= settings.limits.free_bytes:
        raise WorkerError(f"Only {free / GIB:.2f} GiB is free in {nearest}, so photographs are refused. Make room.")
    return f"{settings.data}, {free / GIB:.1f} GiB free"


def _database(site: Site) -> str:
    found = schema.revision(site.database)
    state = "is up to date" if found == schema.REVISION else f"will be {'upgraded' if found else 'set up'} by `serve`"
    return f"{site.database} {state}"


def _broker(site: Site) -> str:
    if site.settings.broker is None:
        return "None: `serve` analyses and delivers by itself."
    from worker.broker import Broker

    Broker(site).check()
    return "Redis answers."


def _destination(peer: Peer) -> str:
    outcome = echo(peer)
    if not outcome.ok:
        raise WorkerError(outcome.detail)
    return f"{peer} answers."
