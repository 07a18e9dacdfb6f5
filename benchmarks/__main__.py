"""Time every path that users call, and hold the figures against their targets."""

import os
import platform
import re
import tempfile
import time
import traceback
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated
from unittest.mock import patch

import psutil
import pytest
import typer

from benchmarks.bench import Bench
from benchmarks.camera import Camera
from benchmarks.commands import python
from benchmarks.tables import print_table
from benchmarks.targets import Figure

SCRATCH = Path("build")
"""Not the system's temporary folder, which may be in memory, where an fsync costs nothing."""


class Section(StrEnum):
    """Each is a module with a function `measure`, which prints its details and yields its figures."""

    RECEIVING = "receiving"
    ROUND_TRIP = "round_trip"
    BACKLOG = "backlog"
    STEPS = "steps"
    HDLS = "hdls"
    SEG = "seg"
    WORKERS = "workers"
    START_UP = "start_up"
    ANALYSE = "analyse"
    QUERIES = "queries"
    WEB = "web"
    TRAINING = "training"
    GPU = "gpu"


def main(
    sections: Annotated[list[Section] | None, typer.Argument(show_default="all")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Only check that it runs. The figures mean nothing.")] = False,
    healthy: Annotated[Path | None, typer.Option(help="A picture to use for the CC0 one.", exists=True)] = None,
    diseased: Annotated[Path | None, typer.Option(help="One to use for its diseased copy.", exists=True)] = None,
) -> None:
    """Time the product. It fails if a must is missed, or if a section's work was not done."""
    started, unit = time.monotonic(), float(python("-m", "benchmarks.unit", 1 if quick else 60).output)
    figures: list[Figure] = []
    failed = []
    SCRATCH.mkdir(exist_ok=True)
    for section in sections or Section:
        with tempfile.TemporaryDirectory(prefix="bench-", dir=SCRATCH) as name:
            folder = Path(name).absolute()
            try:
                figures += _run(section, Bench(folder, Camera(folder, healthy, diseased), unit, quick))
            except (Exception, pytest.skip.Exception, pytest.fail.Exception):  # Those two: a program is missing.
                traceback.print_exc()
                failed.append(section)
    print(f"\n{_hardware()}. R = {1000 * unit:.1f} ms. The run took {time.monotonic() - started:.0f} s.")
    if figures:
        print_table(["Measure", "Result", "Must", "Goal", "Met"], [figure.cells() for figure in figures])
    if failed:
        raise SystemExit(f"These sections failed, so their figures are missing: {', '.join(failed)}.")
    if quick:
        print("A quick run: every section works, and the figures mean nothing.")
    elif missed := [figure.measure for figure in figures if figure.missed]:
        raise SystemExit(f"Musts missed: {'; '.join(missed)}.")


def _run(section: Section, bench: Bench) -> list[Figure]:
    module, started = import_module(f"benchmarks.{section}"), time.monotonic()
    print(f"\n## {section}: {str(module.__doc__).splitlines()[0]}", flush=True)
    with patch.dict(os.environ, {} if section is Section.GPU else {"CUDA_VISIBLE_DEVICES": ""}):
        figures = list(module.measure(bench) or ())
    print(f"{section} took {time.monotonic() - started:.0f} s.", flush=True)
    return figures


def _hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores, memory = len(os.sched_getaffinity(0)), psutil.virtual_memory().total / 1e9
    return f"{cores} cores of {model[1] if model else platform.machine()}, {memory:.0f} GB"


if __name__ == "__main__":
    # No setting of a real installation may reach the commands under test.
    for variable in [name for name in os.environ if name.upper().startswith("FUNDUS_PACS_")]:
        del os.environ[variable]
    typer.run(main)
