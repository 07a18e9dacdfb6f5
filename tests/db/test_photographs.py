from concurrent.futures import ThreadPoolExecutor

from hypothesis import given
from hypothesis import strategies as st

from db import destinations, jobs, photographs
from db.leases import after
from db.models import Instance, Job, Output, Priority, Result
from db.registrar import Registrar
from tests.db.records import column, deliver, photograph, receive, route, screen, uid


def test_the_same_photograph_from_many_senders_at_once_is_owed_one_analysis(database):
    same = photograph()
    with ThreadPoolExecutor(6) as pool:
        receipts = list(pool.map(lambda _: Registrar(database).register(same, Priority.LIVE), range(6)))
    assert [receipt.repeated for receipt in receipts].count(False) == 1
    assert len(column(database, Job.id)) == 1


def test_other_content_under_a_known_uid_is_kept_and_both_are_flagged(database):
    shared = uid()
    receive(database)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: receive(database, sop_instance_uid=shared), range(2)))
    assert column(database, Instance.uid_conflict) == [False, True, True]
    assert len(column(database, Job.id)) == 3


@given(text=st.text(st.characters(), max_size=20), repeats=st.sampled_from([1, 1000]))
def test_no_header_text_keeps_a_photograph_out(database, text, repeats):
    text *= repeats
    receipt = receive(database, sop_instance_uid=text, patient_id=text, issuer=text, accession_number=text)
    assert not receipt.repeated
    if text.isprintable():
        assert column(database, Instance.patient_id)[-1] == text[:255]


def test_known_uids_are_picked_out_of_a_long_list(database):
    receive(database, sop_instance_uid="1.2.1100")
    assert photographs.known_uids(database, (f"1.2.{number}" for number in range(1200))) == {"1.2.1100"}


def purge(database, seconds_ahead=1):
    removed = []
    photographs.purge(database, after(seconds_ahead), removed.append)
    return removed


def test_retention_removes_old_delivered_files_once_and_keeps_the_rows(database):
    destinations.configure(database, [route()])
    screen(database)
    deliver(database)
    assert purge(database, seconds_ahead=-1000) == []
    files = column(database, Instance.path) + column(database, Result.report) + column(database, Output.path)
    assert purge(database) == files
    assert purge(database) == []
    assert len(column(database, Result.id)) == 1
    assert not jobs.reanalyse(database, 1)


def test_retention_spares_whatever_is_still_owed_or_is_in_no_pacs(database):
    screen(database)
    destinations.configure(database, [route()])
    screen(database)
    deliver(database)
    destinations.configure(database, [route(), route("down")])
    screen(database)
    deliver(database)
    jobs.reanalyse(database, 2)
    receive(database)
    assert purge(database) == []
