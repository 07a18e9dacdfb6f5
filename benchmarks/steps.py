"""Where the time goes, in ms: the service's own analysis and delivery steps, with a stopwatch on their parts."""

import inspect
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from benchmarks.bench import Bench
from benchmarks.camera import COMMON, HUGE, LARGE, TINY, Shot
from benchmarks.installation import OBJECTS
from benchmarks.senders import send
from benchmarks.tables import milliseconds, print_table
from benchmarks.timing import column_medians, seconds
from db import destinations
from dicom_io.kinds import Kind
from tests.parts.orthanc import Orthanc
from worker.analysis import analyse_next, load_models
from worker.arrivals import make_receiver
from worker.delivery import deliver_next
from worker.logs import configure_logs
from worker.settings import MAIN_DESTINATION, load_settings
from worker.site import create_site

STEPS = {
    "decode": ["worker.screening.decode_frames"],
    "field": ["worker.screening.find_field"],
    "gate": ["pipeline.gate.admit_field", "pipeline.gate.is_posterised"],
    "HDLS": ["pipeline.analysis.measure", "pipeline.analysis.decide"],
    "retinal classifier": ["pipeline.analysis.classify"],
    "HSPI": ["pipeline.analysis.localise"],
    "report": ["worker.publishing.draw_report"],
    "SC": ["dicom_io.results.secondary_capture"],
    "SEG": ["dicom_io.results.segmentation"],
    "SR": ["dicom_io.results.structured_report"],
    "encode and fsync": ["dicom_io.results.write_objects", "worker.publishing.write_durably"],
    "SQL": ["db.jobs.claim", "db.jobs.finish"],
}
"""Each function under the name by which its caller finds it. None may call another."""
SHOTS = Shot(TINY), Shot(COMMON), Shot(LARGE, diseased=True), Shot(HUGE, diseased=True)


def measure(bench: Bench) -> None:
    configure_logs("warning")
    spent: dict[str, float] = defaultdict(float)
    with ExitStack() as stack:
        orthanc = stack.enter_context(Orthanc(bench.folder / "orthanc"))
        settings = load_settings(data=bench.folder / "data", port=0, pacs=str(orthanc.peer), devices=["cpu"])
        site = stack.enter_context(create_site(settings))
        route = destinations.Route(MAIN_DESTINATION, str(orthanc.peer), tuple(Kind), False)
        destinations.configure(site.database, [route])
        receiver, bundle = stack.enter_context(make_receiver(site)), load_models(settings, 0)
        for step, names in STEPS.items():
            for name in names:
                stack.enter_context(patch(name, _timed(resolve_name(name), step, spent)))

        def parts(file: Path) -> list[float]:
            spent.clear()
            received = send(receiver.port, [file]).seconds
            analysed = seconds(lambda: analyse_next(site, bundle))
            delivered = seconds(lambda: deliver_next(site, [MAIN_DESTINATION]))
            assert set(STEPS) - set(spent) <= {"HSPI"}, f"These did not run: {set(STEPS) - set(spent)}"
            own = [spent[step] for step in STEPS]
            return [received, *own, analysed - sum(own), delivered, received + analysed + delivered]

        shots, repeats = bench.scale(SHOTS, SHOTS[1:3]), bench.scale(3, 1)
        columns = [column_medians([*map(parts, bench.camera.dicoms(shot, 1 + repeats))][1:]) for shot in shots]
        assert len(orthanc.get("/instances")) == OBJECTS * len(shots) * (1 + repeats)
    names = ["receive", *STEPS, "rest of the analysis", "deliver", "whole"]
    rows = [[name, *map(milliseconds, times)] for name, *times in zip(names, *columns, strict=True)]
    print_table(["Step", *map(str, shots)], rows)


def _timed(function: Callable[..., Any], step: str, spent: dict[str, float]) -> Callable[..., Any]:
    def call(*arguments: Any, **options: Any) -> Any:
        started = time.perf_counter()
        result = function(*arguments, **options)
        if inspect.isgenerator(result):
            result = iter(list(result))
        spent[step] += time.perf_counter() - started
        return result

    return call
