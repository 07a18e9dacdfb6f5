"""`pipeline` from JPEG files to findings on one GPU, fed by a process for each core, up to 16."""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing.synchronize import Barrier
from pathlib import Path

import cv2
import torch

from benchmarks import targets
from benchmarks.bench import Bench
from benchmarks.camera import COMMON, mixed
from benchmarks.commands import python
from benchmarks.targets import Figure
from benchmarks.timing import medians
from pipeline.analysis import analyse
from pipeline.bundle import load_bundle
from pipeline.photograph import read_photograph
from worker.processes import SPAWN

_NAME_THE_GPU = "import torch; torch.cuda.is_available() and print(torch.cuda.get_device_name())"
_bundle = cache(load_bundle)


def measure(bench: Bench) -> Iterator[Figure]:
    # Another process asks, as this one may have been told that there is no GPU.
    name = python("-c", _NAME_THE_GPU).output.strip()
    if not name:
        print("There is no GPU.")
        yield Figure(targets.GPU, None, "one H100 and 16 cores")
        return
    cores = min(16, len(os.sched_getaffinity(0)))
    files = mixed(bench.camera.jpegs, COMMON, bench.scale(400, cores))
    yield Figure(targets.GPU, throughput(files, "cuda", cores, bench.scale(3, 1)), f"one {name} and {cores} cores")


def throughput(files: list[Path], device: str, processes: int, repeats: int) -> float:
    """Photographs a second, once every process has its models."""
    with ProcessPoolExecutor(processes, SPAWN, _prepare, (files[0], device, SPAWN.Barrier(processes))) as pool:
        (seconds,) = medians([lambda: list(pool.map(_analyse, files, [device] * len(files)))], repeats)
    return len(files) / seconds


def _prepare(file: Path, device: str, everyone: Barrier) -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    _analyse(file, device)
    everyone.wait(300)


def _analyse(file: Path, device: str) -> None:
    findings = analyse(read_photograph(file), _bundle(None, device))
    assert findings.glaucoma, findings.reason
