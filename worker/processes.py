"""Child processes that start afresh and do not outlive their parent."""

import multiprocessing
import os
import signal
from threading import Event, Thread

SPAWN = multiprocessing.get_context("spawn")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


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
