"""One writer at a time for a SQLite file, among threads and processes.

SQLite before 3.51.3 can damage its log when one connection writes while another, having committed, runs a checkpoint.
Its own write lock does not cover the checkpoint; this one does.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

_POLL_SECONDS = 0.002
_BUSY = "another writer has not finished"


class Turns:
    def __init__(self, lock_file: str, patience: float) -> None:
        self._lock_file, self._patience = lock_file, patience
        self._threads = Lock()
        """They queue here, because a wait for the file's lock can only be bounded by polling."""

    @contextmanager
    def take(self) -> Iterator[None]:
        """Raises TimeoutError once the patience, in seconds, has run out."""
        deadline = time.monotonic() + self._patience
        if not self._threads.acquire(timeout=self._patience):
            raise TimeoutError(_BUSY)
        with ExitStack() as held:
            held.callback(self._threads.release)
            descriptor = os.open(self._lock_file, os.O_RDWR | os.O_CREAT, 0o600)
            held.callback(os.close, descriptor)
            while not _try_lock(descriptor):
                if time.monotonic() > deadline:
                    raise TimeoutError(_BUSY)
                time.sleep(_POLL_SECONDS)
            yield


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
