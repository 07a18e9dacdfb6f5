"""Commands from their start to their end, on 10,000 results, beside a Python that does nothing."""

import os
import re
import statistics
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial

from benchmarks import targets
from benchmarks.bench import Bench
from benchmarks.commands import Finished, fundus_pacs, python
from benchmarks.queries import filled
from benchmarks.tables import print_table
from benchmarks.targets import Figure
from tests.acceptance.service import Service


def measure(bench: Bench) -> Iterator[Figure]:
    def median(run: Callable[[], Finished]) -> float:
        return statistics.median(run().seconds for _ in range(bench.scale(5, 1)))

    rows = [["Python alone", bench.duration(median(partial(python, "-c", ""))), ""]]
    with filled(bench.scale(10_000, 100), None) as site:
        data = ["--data", str(site.settings.data)]
        for words in ["--help"], ["status", *data], ["results", *data]:
            listing = fundus_pacs(*words, environment=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).errors
            imported = re.findall(r"^import time:.*\| +(\S+)$", listing, re.MULTILINE)
            assert "worker" in imported, listing
            seconds, torch = median(partial(fundus_pacs, *words)), "torch" in imported
            rows.append([words[0], bench.duration(seconds), f"{len(imported)}, with{'' if torch else 'out'} torch"])
            yield Figure(targets.START_UP, seconds / bench.unit, words[0], condition_holds=not torch)
    with Service(bench.folder) as service:
        started, serve = time.time(), service.launch("serve")
        for action, what in ("service_started", "listening"), ("analyser_ready", "its models are loaded"):
            logged = datetime.fromisoformat(serve.await_entries(action)[0]["timestamp"])
            rows.append([f"A first serve, until {what}", bench.duration(logged.timestamp() - started), ""])
    print_table(["Command", "Time", "Modules imported"], rows)
