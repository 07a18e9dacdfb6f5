"""A thread that repeats one step."""

from collections.abc import Callable
from threading import Event, Thread

import structlog

PAUSE_AFTER_ERROR = 5

log = structlog.get_logger()


class Loop(Thread):
    """Calls `step` again at once while it finds work, else when woken or after `seconds`. It outlives errors."""

    def __init__(self, name: str, step: Callable[[], bool], seconds: float = 1) -> None:
        super().__init__(name=name, daemon=True)
        self._step, self._seconds = step, seconds
        self._woken, self._stopping = Event(), Event()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """Ask it to end after the step in progress."""
        self._stopping.set()
        self._woken.set()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                if not self._step():
                    self._woken.wait(self._seconds)
                    self._woken.clear()
            except Exception:
                log.exception("step_failed", loop=self.name)
                self._stopping.wait(PAUSE_AFTER_ERROR)
