from concurrent.futures import ThreadPoolExecutor

import pytest

from db import destinations, jobs, leases
from db.columns import now
from db.errors import LeaseLostError
from db.models import Delivery, Instance, Job, JobAttempt, Priority, Result
from pipeline.findings import Recommendation
from tests.db.records import claim, column, deliver, frame, let_time_pass, receive, route, screen


def test_live_photographs_go_before_bulk_work_and_otherwise_in_order(database):
    bulk, first, second = receive(database, Priority.BULK), receive(database), receive(database)
    assert jobs.count_due(database, most=10) == 3
    assert [claim(database).instance_id for _ in range(3)] == [first.instance_id, second.instance_id, bulk.instance_id]
    assert claim(database) is None
    assert jobs.count_due(database, most=10) == 0


def test_no_two_workers_claim_the_same_job(database):
    owed = [receive(database).instance_id for _ in range(20)]
    with ThreadPoolExecutor(5) as pool:
        claimed = pool.map(lambda _: [each.instance_id for each in iter(lambda: claim(database), None)], range(5))
    assert sorted(instance for share in claimed for instance in share) == owed


def test_a_worker_whose_lease_has_passed_to_another_can_change_nothing(database):
    receive(database)
    stale = claim(database, "paused")
    let_time_pass(database)
    fresh = claim(database)
    for late in (
        lambda: leases.renew(database, stale.lease, 10),
        lambda: jobs.fail(database, stale.lease, "late", 1),
        lambda: jobs.finish(database, stale.lease, [frame()]),
    ):
        with pytest.raises(LeaseLostError):
            late()
    jobs.finish(database, fresh.lease, [frame()])
    assert (fresh.attempt, column(database, Result.run)) == (2, [1])
    assert column(database, JobAttempt.error) == [jobs.VANISHED, None]


def test_a_late_heartbeat_cannot_lengthen_a_back_off(database):
    receive(database)
    lease = claim(database).lease
    jobs.fail(database, lease, "broken", retry_seconds=1)
    with pytest.raises(LeaseLostError):
        leases.renew(database, lease, 1000)


def test_a_renewed_lease_keeps_others_off(database):
    receive(database)
    lease = claim(database).lease
    let_time_pass(database)
    leases.renew(database, lease, 1000)
    assert claim(database) is None


def test_a_failure_backs_off_and_lets_others_pass(database):
    receive(database)
    healthy = receive(database)
    jobs.fail(database, claim(database).lease, "broken", retry_seconds=1000)
    assert claim(database).instance_id == healthy.instance_id
    assert claim(database) is None


def test_a_failure_that_is_not_the_photographs_does_not_count(database):
    receive(database)
    jobs.fail(database, claim(database).lease, "disk full", retry_seconds=0, counts=False)
    assert claim(database).attempt == 1


@pytest.mark.parametrize(("failures", "seconds"), [(1, 100), (2, 200), (4, 800), (5, 1200), (100_000, 1200)])
def test_the_back_off_doubles_up_to_its_cap(failures, seconds):
    assert (leases.back_off(100, failures, most=12) - now()).total_seconds() == pytest.approx(seconds, abs=30)


def test_a_retried_photograph_replaces_the_notice_that_it_was_set_aside(database):
    receive(database)
    jobs.set_aside(database, claim(database).lease, frame(recommendation=Recommendation.NOT_ANALYSED))
    let_time_pass(database)
    assert claim(database) is None
    assert jobs.retry(database) == 1
    again = claim(database)
    assert (again.attempt, again.run, again.earlier[0].recommendation) == (1, 2, Recommendation.NOT_ANALYSED)
    jobs.finish(database, again.lease, [frame(1), frame(2)])
    assert column(database, Result.is_current) == [False, True, True]
    assert column(database, Job.state) == ["done"]


def test_every_value_of_the_findings_is_stored(database):
    stored = frame()
    screen(database, stored)
    findings = stored.findings
    with database.read() as session:
        result = session.get_one(Result, 1)
        assert {key: getattr(result, key) for key in findings.summary()} == findings.summary()
        assert (result.prediagnosis_probability, result.svm_probability, result.rnfld_decides) == (0.88, 0.93, False)
        assert tuple(result.profile.ratios) == findings.glaucoma.profile
        assert [(patch.stage, patch.votes, patch.left) for patch in result.patches] == [(1, 7, 0.6 * 512)]
        rings = {row.label: tuple(tuple(map(tuple, ring)) for ring in row.rings) for row in result.segments}
        assert rings == {segment.label: segment.rings for segment in findings.segments}


def test_a_reanalysis_keeps_the_earlier_result_and_stops_what_is_unsent_of_it(database):
    destinations.configure(database, [route("pacs", ["sc"]), route("down", ["sc"])])
    screen(database)
    deliver(database)
    assert [jobs.reanalyse(database, 1), jobs.reanalyse(database, 1)] == [True, False]
    jobs.finish(database, claim(database).lease, [frame(recommendation=Recommendation.ROUTINE)])
    assert column(database, Result.recommendation) == ["refer", "routine"]
    assert column(database, Result.replaces_id) == [None, 1]
    assert sorted(column(database, Delivery.state)) == ["cancelled", "delivered", "pending", "pending"]
    assert not jobs.reanalyse(database, 1)
    assert len(column(database, Instance.id)) == 1
