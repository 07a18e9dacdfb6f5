from dataclasses import replace
from datetime import UTC, date

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sqlalchemy import text

from db import destinations, jobs, queries
from db.dashboard import read_dashboard
from db.errors import NotFoundError, RequestError
from db.filters import Filters, Order
from db.models import Priority
from db.queries import count_results, find_results, identify, page_results
from db.rows import ResultRow
from db.states import Grouping, Sort
from db.status import count_unscreened, read_status
from db.summaries import summarise
from pipeline.findings import Eye, Recommendation
from tests.db.records import (
    claim,
    deliver,
    found,
    frame,
    reanalyse,
    receive,
    review,
    route,
    row,
    screen,
    shot,
    withdraw,
)
from tests.parts.findings import example_findings


def test_a_row_has_the_public_keys(database):
    screen(database, sop_instance_uid="1.2.3")
    assert vars(row(database, 1)).items() >= {"source": "1.2.3", **example_findings().summary()}.items()
    assert row(database, 1).analysed_at.tzinfo is UTC


def test_each_filter_narrows(database):
    screen(database)
    destinations.configure(database, [route()])
    other = shot("R", "routine", mcdr=0.3, isnt_score=0.8)
    other = replace(other, findings=replace(other.findings, model_version="new"))
    identity = {"patient_id": "%_'", "issuer": "X", "accession_number": "Äb9", "study_instance_uid": "1.8"}
    camera = {"manufacturer": "Acme", "camera_model": "F1", "station": "VAN"}
    screen(database, other, sop_instance_uid="1.9", study_date=date(2025, 4, 1), **identity, **camera)
    review(database, 2, "review")
    for name, value in [
        ("patient", "%_'"),
        ("issuer", "x"),
        ("accession", " äB9 "),
        ("study", "1.8 "),
        ("source", "1.9"),
        ("since", date(2025, 4, 1)),
        ("eye", Eye.RIGHT),
        *(("camera", name) for name in ("acme f1", "ACME", "F1", "van")),
        ("recommendation", Recommendation.ROUTINE),
        ("verdict", Recommendation.REVIEW),
        ("confidence_region", "reliable_normal"),
        ("mcdr_max", 0.3),
        ("isnt_min", 0.0),
        ("model_version", "new"),
        ("delivery", "pending"),
        ("review", "corrected"),
    ]:
        assert found(database, **{name: value}) == [2], name
    for name, value in ("until", date(2025, 3, 14)), ("mcdr_min", 0.7), ("isnt_max", 0), ("review", "unreviewed"):
        assert found(database, **{name: value}) == [1], name
    assert found(database, patient="%") == found(database, patient="") == found(database, camera="%") == []


@settings(max_examples=8)
@example(typed="\0\ud800%_'; --")
@given(typed=st.text(st.characters(), max_size=12))
def test_whatever_is_typed_stays_text(database, typed):
    for name in "patient", "issuer", "accession", "study", "source", "camera", "model_version":
        assert count_results(database, Filters(**{name: typed}), typed) == 0


@pytest.mark.parametrize("ends", [{"mcdr_min": 0.7, "mcdr_max": 0.2}, {"isnt_min": float("nan")}])
def test_a_range_that_can_match_nothing_is_an_error(ends):
    with pytest.raises(RequestError, match="range"):
        Filters(**ends)


def test_a_photograph_without_a_study_date_is_found_by_the_day_it_was_taken(database):
    screen(database, study_date=None)
    assert found(database, since=date(2025, 3, 14), until=date(2025, 3, 14)) == [1]


def test_replaced_results_appear_only_when_asked_for(database):
    screen(database)
    reanalyse(database, 1, frame())
    assert (found(database), found(database, replaced=True)) == ([2], [2, 1])


def test_pages_and_exports_agree_in_every_order(database, monkeypatch):
    monkeypatch.setattr(queries, "PAGE", 2)
    for each in shot("R", "review", mcdr=0.5), shot("R", "retake"), shot("R", "refer"), shot("R", "routine", mcdr=0.5):
        screen(database, each)
    for order, expected in {
        Order(): [4, 3, 2, 1],
        Order(Sort.MCDR): [3, 4, 1, 2],
        Order(Sort.MCDR, descending=False): [4, 1, 3, 2],
        Order(Sort.URGENCY): [3, 1, 2, 4],
    }.items():
        assert [each.id for each in find_results(database, Filters(), "tester", order)] == expected
    for order in map(Order, Sort):
        page = page_results(database, Filters(), "tester", order, offset=1, limit=2)
        assert (page.rows, page.total) == (tuple(find_results(database, Filters(), "tester", order))[1:3], 4)


def test_a_photograph_withdrawn_during_an_export_leaves_it(database, monkeypatch):
    monkeypatch.setattr(queries, "PAGE", 1)
    screen(database)
    screen(database)
    rows = find_results(database, Filters(), "tester")
    assert next(rows).id == 2
    withdraw(database, 1)
    assert list(rows) == []


def test_the_sql_view_has_the_rows_that_stand(database):
    destinations.configure(database, [route()])
    screen(database)
    reanalyse(database, 1, frame())
    review(database, 2, "routine")
    screen(database)
    withdraw(database, 3)
    with database.read() as session:
        (viewed,) = session.execute(text("SELECT * FROM screening_results")).mappings()
    assert list(viewed) == list(ResultRow.__annotations__)
    assert {
        name: value for name, value in vars(row(database, 2)).items() if not isinstance(value, date)
    }.items() <= dict(viewed).items()


def test_a_result_is_named_by_its_id_or_by_an_unambiguous_uid(database):
    screen(database, sop_instance_uid="1.2")
    assert identify(database, " 1 ") == identify(database, "1.2")
    for unknown in "2", "9" * 40, "1.3":
        with pytest.raises(NotFoundError):
            identify(database, unknown)
    screen(database, sop_instance_uid="1.2")
    with pytest.raises(RequestError, match="Several"):
        identify(database, "1.2")


def test_summaries_and_the_dashboard_count_retakes_agreement_and_misses(database):
    period = (date(2025, 3, 1), date(2025, 4, 30))
    empty = read_dashboard(database, *period, "tester", routine_share=0)
    assert (empty.total.photographs, empty.total.agreement, empty.analysis.median_seconds) == (0, None, None)
    destinations.configure(database, [route()])
    for recommendation in "refer", "routine", "retake", "routine":
        screen(database, shot("R", recommendation))
    screen(database, study_date=date(2025, 4, 2), manufacturer="", camera_model="Zoom")
    deliver(database)
    review(database, 1)
    review(database, 2, "refer")
    march, april = summarise(database, Filters(), Grouping.MONTH, "tester")
    assert (march.group, march.photographs, march.routine, april.group) == ("2025-03", 4, 2, "2025-04")
    assert (march.retake_rate, march.agreement, march.missed, april.agreement) == (0.25, 0.5, 1, None)
    board = read_dashboard(database, *period, "tester", routine_share=0)
    assert [(each.group, each.retake) for each in board.cameras] == [("Example Optics Fundus 45", 1), ("Zoom", 0)]
    assert [each.group for each in (*board.days, *board.models)] == ["2025-03-14", "2025-04-02", "example-0123abcd"]
    assert (board.total.photographs, board.routine_reviewed, sum(board.waiting.values())) == (5, 1, 3)
    assert [wait.count for wait in (board.analysis, board.delivery, board.review)] == [5, 5, 2]
    assert 0 <= board.analysis.median_seconds <= board.delivery.median_seconds <= board.delivery.p95_seconds < 600


def test_a_result_is_delivered_only_once_every_destination_has_it(database):
    screen(database)
    destinations.configure(database, [route(), route("other")])
    screen(database)
    deliver(database)
    assert [row(database, each).delivery for each in (1, 2)] == [None, "pending"]
    deliver(database, "other")
    assert row(database, 2).delivery == "delivered"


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
