"""Commands as processes, with their time and their memory."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import psutil


@dataclass(frozen=True)
class Finished:
    seconds: float
    peak: int
    """Bytes, as last seen within a tenth of a second of its end."""
    output: str
    errors: str


def fundus_pacs(*words: object, environment: Mapping[str, str] | None = None) -> Finished:
    return python("-m", "worker", *words, environment=environment)


def python(*words: object, environment: Mapping[str, str] | None = None) -> Finished:
    """Run to a successful end. Without an `environment`, it inherits this one."""
    command, ended = [sys.executable, *map(str, words)], Event()
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err, ThreadPoolExecutor(1) as watcher:
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=out, stderr=err, env=environment) as process:
            peak = watcher.submit(_watch, psutil.Process(process.pid), ended)
            try:
                process.wait()
            finally:
                ended.set()
            seconds = time.perf_counter() - started
        out.seek(0)
        err.seek(0)
        assert process.returncode == 0, f"{' '.join(command)} failed:\n{err.read()}"
        return Finished(seconds, peak.result(), out.read(), err.read())


def peak_memory(processes: Iterable[psutil.Process]) -> int:
    """The sum of the most bytes that each has had resident: an upper bound, as shared pages count in each."""
    total = 0
    for process in processes:
        with suppress(FileNotFoundError, ProcessLookupError):
            found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
            total += 1024 * int(found[1]) if found else 0
    return total


def _watch(process: psutil.Process, ended: Event) -> int:
    """The peak in a child's resource usage is no use: it starts at the size of its parent."""
    peak = 0
    while not ended.wait(0.1):
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, peak_memory([process, *process.children(recursive=True)]))
    return peak
