from datetime import date

import pytest

from db import destinations, outbox
from db.errors import LeaseLostError
from db.models import Delivery, DeliveryAttempt, Destination, Priority
from db.outbox import Answer
from db.status import read_status
from tests.db.records import PATIENCE, column, deliver, let_time_pass, route, screen


@pytest.fixture
def owed(database):
    """One result, with two objects for one destination."""
    destinations.configure(database, [route()])
    screen(database)
    return database


def claim(database):
    return outbox.claim(database, ["pacs"], "sender", lease_seconds=1000)


def states(database):
    return column(database, Delivery.state)


def test_each_destination_is_owed_its_own_kinds(database):
    destinations.configure(database, [route("all"), route("pictures", ["sc"]), route("reports", ["sr"])])
    screen(database)
    assert [box.pending for box in read_status(database).destinations] == [2, 1, 0]


def test_a_warning_counts_as_stored_and_its_status_is_kept(owed):
    deliver(owed, status=0xB000)
    assert states(owed) == ["delivered"] * 2
    assert column(owed, Delivery.dicom_status) == column(owed, DeliveryAttempt.dicom_status) == [0xB000] * 2
    assert claim(owed) is None


def test_a_destination_that_is_down_is_never_given_up_on(owed):
    for _ in range(3 * PATIENCE.refusals):
        deliver(owed, status=None, error="down", unreachable=True)
        assert outbox.due_destinations(owed) == []
        let_time_pass(owed)
    assert read_status(owed).destinations[0].error == "down"
    deliver(owed)
    assert states(owed) == ["delivered"] * 2
    assert read_status(owed).destinations[0].error is None


def test_an_object_that_breaks_the_association_lets_the_others_pass(owed):
    batch = claim(owed)
    first, second = batch.parcels
    outbox.record(owed, batch.lease, [Answer(first.delivery_id, None, "aborted", unreachable=True)], PATIENCE)
    let_time_pass(owed, Destination)
    assert claim(owed).parcels == (second,)


def test_an_object_that_keeps_being_refused_fails_visibly_until_retried(owed):
    for _ in range(PATIENCE.refusals):
        assert states(owed) == ["pending"] * 2
        deliver(owed, status=0xC000, error="refused")
        assert claim(owed) is None
        let_time_pass(owed)
    assert states(owed) == ["failed"] * 2
    assert [(r.kind, r.error, r.objects) for r in read_status(owed).refusals] == [
        ("sc", "refused", 1),
        ("seg", "refused", 1),
    ]
    assert outbox.retry(owed) == 2
    deliver(owed)
    assert states(owed) == ["delivered"] * 2


def test_taking_a_refused_kind_out_of_the_settings_ends_its_failures(owed):
    deliver(owed, status=0xC000, error="refused")
    destinations.configure(owed, [route(kinds=["sc"])])
    assert states(owed) == ["pending", "cancelled"]


def test_a_busy_destination_takes_one_sender_and_leaves_the_others_free(database):
    destinations.configure(database, [route(), route("other")])
    screen(database)
    claim(database)
    screen(database)
    assert claim(database) is None
    assert outbox.due_destinations(database) == ["other"]


def test_a_dead_senders_objects_go_to_the_next_with_the_same_files(owed):
    stale = claim(owed)
    let_time_pass(owed)
    assert claim(owed).parcels == stale.parcels
    with pytest.raises(LeaseLostError):
        outbox.record(owed, stale.lease, [], PATIENCE)


def test_live_results_go_before_a_backlog(database):
    destinations.configure(database, [route(kinds=["sc"])])
    screen(database, priority=Priority.BULK)
    screen(database)
    assert [parcel.delivery_id for parcel in claim(database).parcels] == [2, 1]


def test_a_destination_taken_out_of_the_settings_keeps_what_it_is_owed(owed):
    destinations.configure(owed, [])
    screen(owed)
    assert claim(owed) is None
    destinations.configure(owed, [route()])
    assert len(claim(owed).parcels) == 2


def test_shadow_mode_holds_everything_until_it_is_released_or_discarded(database):
    destinations.configure(database, [route(kinds=["sc"], shadow=True)])
    screen(database, study_date=date(2025, 1, 31))
    screen(database, study_date=date(2025, 2, 1))
    destinations.configure(database, [route(kinds=["sc"])])
    assert (outbox.retry(database), outbox.release(database, "another"), claim(database)) == (0, 0, None)
    assert outbox.release(database, "pacs", since=date(2025, 2, 1)) == 1
    assert outbox.release(database, discard=True) == 1
    assert states(database) == ["cancelled", "pending"]


def test_what_a_pacs_does_not_commit_to_is_sent_again(owed):
    kept, lost = deliver(owed, transaction_uid="1.2.3").parcels
    outbox.confirm(owed, "9.9.9", [kept.sop_instance_uid], {}, PATIENCE)
    assert (states(owed), claim(owed)) == (["unconfirmed"] * 2, None)
    outbox.confirm(owed, "1.2.3", [kept.sop_instance_uid], {lost.sop_instance_uid: 0x0112}, PATIENCE)
    assert states(owed) == ["delivered", "pending"]
    let_time_pass(owed)
    assert claim(owed).parcels == (lost,)


def test_a_commitment_that_never_comes_ends_as_a_visible_failure(owed):
    for _ in range(PATIENCE.refusals + 1):
        deliver(owed, transaction_uid="1.2.3")
        let_time_pass(owed)
    assert states(owed) == ["failed"] * 2
    assert "no Storage Commitment report" in read_status(owed).refusals[0].error
