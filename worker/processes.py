"""How the product's processes start, share the machine and end."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

SPAWN = multiprocessing.get_context("spawn")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def let_children_reuse_memory() -> None:
    """glibc gives large blocks back when they are freed, and every photograph would pay to have them mapped again."""
    for name in ("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"):
        os.environ.setdefault(name, str(2**28))


def let_threads_share_cores() -> None:
    """Before torch is imported. Its idle threads spin for milliseconds, which on busy cores slows it tenfold."""
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", "4000")


@contextmanager
def long_lived() -> Iterator[None]:
    """For loading torch and the networks, which the garbage collector would otherwise walk through again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def die_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, name="parent-watch", daemon=True).start()


def stop_requested() -> Event:
    """An event that SIGTERM and Ctrl-C set."""
    event = Event()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: event.set())
    return event


def keep_files_private() -> None:
    os.umask(0o077)
