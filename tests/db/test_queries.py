from datetime import UTC, date

from db import destinations, jobs, queries
from db.models import Priority
from db.queries import Filters, find_results
from db.status import count_unscreened, read_status
from pipeline.findings import Eye, Recommendation
from tests.db.records import claim, deliver, frame, receive, route, screen
from tests.parts.findings import example_findings


def found(database, **filters):
    return [row.id for row in find_results(database, Filters(**filters))]


def test_a_row_has_the_public_keys(database):
    screen(database, sop_instance_uid="1.2.3")
    (row,) = find_results(database, Filters())
    assert vars(row).items() >= {"source": "1.2.3", **example_findings().summary()}.items()
    assert row.analysed_at.tzinfo is UTC


def test_each_filter_narrows(database):
    screen(database)
    other = frame(eye=Eye.RIGHT, recommendation=Recommendation.ROUTINE, model_version="new")
    identity = {"patient_id": "%_'", "issuer": "X", "accession_number": "9", "study_instance_uid": "1.8"}
    screen(database, other, sop_instance_uid="1.9", study_date=date(2025, 4, 1), **identity)
    for name, value in {
        "patient": "%_'",
        "issuer": "X",
        "accession": "9",
        "study": "1.8",
        "source": "1.9",
        "since": date(2025, 4, 1),
        "eye": Eye.RIGHT,
        "recommendation": Recommendation.ROUTINE,
        "model_version": "new",
    }.items():
        assert found(database, **{name: value}) == [2], name
    assert found(database, until=date(2025, 3, 14)) == [1]
    assert found(database, patient="%") == found(database, patient="") == []


def test_replaced_results_appear_only_when_asked_for(database):
    screen(database)
    jobs.reanalyse(database, 1)
    jobs.finish(database, claim(database).lease, [frame()])
    assert (found(database), found(database, replaced=True)) == ([2], [2, 1])


def test_pages_join_without_gap_or_overlap(database, monkeypatch):
    monkeypatch.setattr(queries, "PAGE", 2)
    for _ in range(4):
        screen(database)
    assert found(database) == [4, 3, 2, 1]


def test_a_result_is_delivered_only_once_every_destination_has_it(database):
    screen(database)
    destinations.configure(database, [route(), route("other")])
    screen(database)
    deliver(database)
    assert [row.delivery for row in find_results(database, Filters())] == ["pending", None]
    deliver(database, "other")
    assert next(find_results(database, Filters())).delivery == "delivered"


def test_status_counts_what_waits_runs_and_is_set_aside(database):
    for priority in (Priority.LIVE, Priority.LIVE, Priority.BULK):
        receive(database, priority)
    jobs.fail(database, claim(database).lease, "broken", retry_seconds=0)
    jobs.set_aside(database, claim(database).lease, None)
    claim(database)
    status = read_status(database)
    assert [(queue.name, queue.waiting, queue.running) for queue in status.queues] == [("live", 0, 1), ("bulk", 1, 0)]
    assert status.queues[1].oldest_seconds > 0
    assert (status.received, status.set_aside, status.failures[0].error) == (3, 1, "broken")
    assert count_unscreened(database) == 3
