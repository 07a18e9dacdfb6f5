"""Whether the worklist, lookups and exports stay quick and small as results pile up.

    python -m benchmarks.queries [--postgresql] [--sizes 10000 1000000]

The rows are synthetic: four photographs a study, two studies a patient, one delivered object a result, and a fifth of
the studies reviewed. It fails if a query takes over twice as long at the larger size, or the export's memory grows by
a quarter.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Integer, Text, case, cast, insert, literal, select, text
from sqlalchemy.orm import Session

from benchmarks.bench import Bench
from benchmarks.commands import fundus_pacs
from benchmarks.timing import medians
from db import destinations
from db.columns import now
from db.database import Database
from db.filters import Filters
from db.models import Base, Delivery, Instance, Job, Output, Result, Review, Study
from db.queries import page_results
from db.worklist import StudyFilters, worklist
from tests.parts.servers import PostgreSQL
from worker.settings import load_settings
from worker.site import Site, create_site

REPEATS, SLOWER, LARGER = 101, 2.0, 1.25
Number = ColumnElement[int]
_DEFAULTS = {str: "", int: 0, bool: False, dict: {}}


def name(prefix: str, number: Number) -> ColumnElement[str]:
    return literal(prefix) + cast(number, Text)


def study(n: Number) -> dict[str, Any]:
    outcome = case({0: "refer", 1: "review"}, value=n % 13, else_="routine")
    return {
        "study_instance_uid": name("2.25.", n),
        "patient_id": name("P", n // 2),
        "patient_key": name("p", n // 2),
        "accession_number": name("A", n),
        "visit_date": date(2026, 3, 1),
        "draw": n % 97 / 97.0,
        "outcome": outcome,
        "urgency": case({0: 0, 1: 1}, value=n % 13, else_=4),
        "unreviewed": case({0: 0}, value=n % 5, else_=4),
    }


def instance(n: Number) -> dict[str, Any]:
    visit = study((n + 3) // 4)
    shared = {key: visit[key] for key in ("study_instance_uid", "patient_id", "accession_number")}
    own = {"sop_instance_uid": name("1.2.", n), "path": name("images/", n), "accession_key": name("a", (n + 3) // 4)}
    return {**shared, **own, "study_id": (n + 3) // 4, "patient_name": "Example^Erin", "camera_model": "Fundus 45"}


def result(n: Number) -> dict[str, Any]:
    found = {"recommendation": study((n + 3) // 4)["outcome"], "eye": case({0: "R"}, value=n % 2, else_="L")}
    measured = {"mcdr": n % 89 / 100.0, "vcdr": n % 83 / 100.0, "isnt_score": n % 79 / 100.0}
    return {**found, **measured, "instance_id": n, "job_id": n, "frame": 1, "run": 1, "is_current": True}


def review(n: Number) -> dict[str, Any]:
    seen = (n + 3) // 4 * 20 - n % 4
    return {"instance_id": seen, "result_id": seen, "frame": 1, "is_current": True, "recommendation": "routine"}


def add(session: Session, table: type[Base], count: int, make: Callable[[Number], dict[str, Any]]) -> None:
    """Rows 1 to `count`, made inside the database. What `make` leaves out is null, empty or now."""
    numbers = select(cast(literal(1), Integer).label("n")).cte(recursive=True)
    numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n < count))
    columns, values = table.__table__.columns, {"id": numbers.c.n, **make(numbers.c.n)}
    for column in columns:
        if not column.nullable and column.name not in values:
            values[column.name] = now() if column.name.endswith("_at") else _empty(column.type)
    cells = (v if isinstance(v, ColumnElement) else literal(v, columns[key].type) for key, v in values.items())
    session.execute(insert(table).from_select(list(values), select(*cells)))


def _empty(kind: Any) -> object:
    return _DEFAULTS.get(getattr(kind, "impl_instance", kind).python_type, {})


def fill(database: Database, size: int) -> None:
    destinations.configure(database, [destinations.Route("pacs", "PACS@127.0.0.1:104", ("sc",), False)])
    with database.write() as session:
        # Only the filling goes without foreign keys' checks, or with a large cache.
        session.execute(text("PRAGMA cache_size=-500000" if database.file else "SET session_replication_role=replica"))
        add(session, Study, size // 4, study)
        add(session, Instance, size, instance)
        add(session, Job, size, lambda n: {"instance_id": n, "state": "done"})
        add(session, Result, size, result)
        add(session, Review, size // 20 * 4, review)
        add(session, Output, size, lambda n: {"result_id": n, "sop_instance_uid": name("3.", n), "purpose": "result"})
        add(session, Delivery, size, lambda n: {"output_id": n, "destination_id": 1, "state": "delivered"})
        if not database.file:
            session.execute(text("ANALYZE"))  # As autovacuum would have by now.
    database.close()


def queries(database: Database, size: int) -> dict[str, Callable[[], int]]:
    """Each gives its number of rows, and includes the commit of its audit entry."""
    pick = random.Random(0).randrange

    def lookup(**typed: Any) -> int:
        return len(page_results(database, Filters(**typed), "benchmark").rows)

    return {
        "worklist page": lambda: len(worklist(database, StudyFilters(), "benchmark", routine_share=0.05).rows),
        "patient": lambda: lookup(patient=f"P{pick(1, size // 8)}"),
        "accession": lambda: lookup(accession=f"A{pick(1, size // 4)}"),
    }


def query_times(calls: list[Callable[[], int]]) -> list[float]:
    """In milliseconds."""

    def ask(call: Callable[[], int]) -> None:
        assert call() > 0

    return [1000 * seconds for seconds in medians([partial(ask, call) for call in calls], REPEATS)]


def export(site: Site, size: int) -> float:
    """The peak memory of the real command, in MB."""
    url = {} if site.database.file else {"FUNDUS_PACS_DATABASE": site.database.url.render_as_string(False)}
    done = fundus_pacs("results", "--format", "csv", "--data", site.settings.data, environment=os.environ | url)
    assert done.output.count("\n") == size + 1
    print(f"Exported {size:,} in {done.seconds:.1f} s", flush=True)
    return done.peak / 1e6


@contextmanager
def filled(size: int, server: PostgreSQL | None) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings(data=Path(folder), database=server and server.new_database())
        with create_site(settings) as site:
            started = time.perf_counter()
            fill(site.database, size)
            print(f"Filled {size:,} in {time.perf_counter() - started:.0f} s", flush=True)
            yield site


def report(what: str, unit: str, values: list[float], most: float) -> bool:
    small, large = values
    print(f"{what:14} {small:7.1f} {large:7.1f} {unit}  ×{large / small:.2f} (at most {most})", flush=True)
    return large <= most * small


def compare(sizes: Sequence[int], server: PostgreSQL | None = None) -> bool:
    with ExitStack() as stack:
        sites = [(stack.enter_context(filled(size, server)), size) for size in sizes]
        small, large = (queries(site.database, size) for site, size in sites)
        passed = [report(what, "ms", query_times([small[what], large[what]]), SLOWER) for what in small]
        passed.append(report("export", "MB", [export(*each) for each in sites], LARGER))
    return all(passed)


def measure(bench: Bench) -> None:
    """The section of `make bench`, which has no time for a million results."""
    assert compare(bench.scale([10_000, 100_000], [100, 200])) or bench.quick, "A limit above was exceeded."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 1_000_000], help="multiples of 20")
    arguments = parser.parse_args()
    with PostgreSQL() if arguments.postgresql else nullcontext() as server:
        passed = compare(arguments.sizes, server)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
