"""Prometheus metrics. They are read from SQL, so one receiver reports for all workers, and restarts lose nothing."""

from collections.abc import Iterator, Mapping

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from db.errors import DbError
from db.status import Status, read_status
from worker.site import Site

PREFIX = "fundus_pacs_"


class SiteCollector(Collector):
    def __init__(self, site: Site) -> None:
        self._site = site

    def collect(self) -> Iterator[Metric]:
        yield _gauge("disk_free_bytes", "Room in the data folder.", self._site.free_bytes())
        try:
            status = read_status(self._site.database)
        except DbError:
            status = None
        yield _gauge("database_up", "Whether the database answered.", status is not None)
        if status:
            yield from _analysis(status)
            yield from _delivery(status)


def _analysis(status: Status) -> Iterator[Metric]:
    yield CounterMetricFamily(f"{PREFIX}photographs_received", "Distinct photographs received.", status.received)
    yield _gauge("photographs_set_aside", "Photographs whose analysis failed repeatedly.", status.set_aside)
    yield _gauge("uid_conflicts", "Photographs that share a UID with other content.", status.uid_conflicts)
    for name, meaning, values in (
        ("jobs_waiting", "Analyses not yet started.", {q.name: q.waiting for q in status.queues}),
        ("jobs_running", "Analyses in progress.", {q.name: q.running for q in status.queues}),
        ("oldest_job_seconds", "Age of the oldest analysis owed.", {q.name: q.oldest_seconds for q in status.queues}),
    ):
        yield _gauges(name, meaning, "queue", values)


def _delivery(status: Status) -> Iterator[Metric]:
    outboxes = status.destinations
    for name, meaning, values in (
        ("deliveries_pending", "Objects to be sent.", {o.name: o.pending for o in outboxes}),
        ("deliveries_unconfirmed", "Objects awaiting Storage Commitment.", {o.name: o.unconfirmed for o in outboxes}),
        ("deliveries_held", "Objects held by shadow mode.", {o.name: o.held for o in outboxes}),
        ("deliveries_failed", "Objects given up on.", {o.name: o.failed for o in outboxes}),
        ("oldest_delivery_seconds", "Age of the oldest object owed.", {o.name: o.oldest_seconds for o in outboxes}),
        ("destination_up", "0 if the last try did not reach it.", {o.name: not o.error for o in outboxes if o.active}),
    ):
        yield _gauges(name, meaning, "destination", values)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(PREFIX + name, meaning, value)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(PREFIX + name, meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
