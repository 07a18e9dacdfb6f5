from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from db import destinations, trail, verification
from db.cases import read_case
from db.filters import Filters
from db.models import AuditEntry, Instance
from db.provenance import read_provenance
from db.queries import page_results
from db.trail import Action, read_trail
from db.verification import verify
from db.worklist import StudyFilters, worklist
from tests.db.records import column, deliver, found, frame, let_time_pass, review, route, screen
from tests.parts.findings import example_findings

PROTECTED = ("results", "reviews", "audit_entries", "audit_mentions")


def execute(database, *statements):
    with database.write() as session:
        for statement in statements:
            session.execute(text(statement))


def tamper(database, *statements):
    """As the database's owner can."""
    for table in PROTECTED:
        for change in "update", "delete":
            execute(database, f"DROP TRIGGER {table}_no_{change}" + ("" if database.file else f" ON {table}"))
    execute(database, *statements)


@pytest.fixture
def history(database):
    """Entries 1 to 4: received, analysed, corrected, exported."""
    screen(database)
    review(database, 1, "routine")
    found(database)
    return database


def test_provenance_tells_who_sent_what_where_it_went_and_who_saw_it(database):
    destinations.configure(database, [route(kinds=["sc"])])
    screen(database, replace(frame(), settings={"devices": "cpu"}))
    screen(database, patient_id="someone else")
    deliver(database, status=0xC000, error="Refused.")
    let_time_pass(database)
    deliver(database, status=0xB000)
    worklist(database, StudyFilters(), "ann", routine_share=0)
    page_results(database, Filters(patient="someone else"), "bob")
    read_case(database, 1, "cem")
    found(database, patient="P-1001")
    review(database, 1, "routine", reviewer="dee")
    told = read_provenance(database, 1, "eve")
    assert (told.arrival.sha256, told.arrival.calling_ae_title) == (column(database, Instance.sha256)[0], "CAMERA")
    assert (told.findings, told.settings) == (example_findings(), {"devices": "cpu"})
    sendings = [(each.purpose, [attempt.dicom_status for attempt in each.attempts]) for each in told.sendings]
    assert sendings == [("result", [0xC000, 0xB000]), ("correction", [])]
    assert [(entry.actor, entry.action) for entry in reversed(told.trail)] == [
        ("ae:CAMERA", "received"),
        (trail.SERVICE, "analysed"),
        (trail.SERVICE, "sent"),
        ("ann", "searched"),
        ("cem", "viewed"),
        ("tester", "exported"),
        ("dee", "corrected"),
    ]
    assert [entry.action for entry in read_trail(database, "admin", by="eve")] == ["viewed"]
    assert read_trail(database, "admin", action=Action.EXPORTED)[0].detail["patient"] == "P-1001"
    assert verify(database).problem is None


def test_the_database_refuses_to_change_what_is_on_record(history):
    for table in PROTECTED:
        for statement in f"DELETE FROM {table}", f"UPDATE {table} SET id = id + 100":
            with pytest.raises(IntegrityError, match="append-only"):
                execute(history, statement)


@pytest.mark.parametrize(
    ("statements", "problem"),
    [
        (["UPDATE audit_entries SET actor = 'other' WHERE id >= 3"], "Entry 3 has been altered."),
        (["UPDATE audit_entries SET detail = 'garbage' WHERE id = 2"], "Entry 2 has been altered."),
        (["DELETE FROM audit_mentions WHERE entry_id = 4"], "Entry 4 has been altered."),
        (["DELETE FROM audit_mentions WHERE entry_id = 3", "DELETE FROM audit_entries WHERE id = 3"], "3 is missing"),
        (["DELETE FROM audit_mentions WHERE entry_id = 4", "DELETE FROM audit_entries WHERE id = 4"], "4 is missing"),
        (["UPDATE results SET recommendation = 'routine'"], "result 1 is missing, or differs from what entry 2"),
        (["DELETE FROM reviews"], "review 1 is missing, or differs from what entry 3"),
    ],
)
def test_verify_names_the_first_entry_at_fault(history, monkeypatch, statements, problem):
    monkeypatch.setattr(verification, "PAGE", 3)
    tamper(history, *statements)
    assert problem in verify(history).problem
    screen(history)
    assert problem in verify(history).problem


def test_an_anchor_shows_a_trail_that_was_cut_together_with_its_head(history):
    anchor = verify(history).head
    assert verify(history, anchor).problem is None
    cuts = (f"DELETE FROM {table} = 4" for table in ("audit_mentions WHERE entry_id", "audit_entries WHERE id"))
    tamper(history, *cuts, "DELETE FROM audit_head")
    found(history)
    assert verify(history).problem is None
    assert "cut or rewritten" in verify(history, anchor).problem


def test_many_writers_make_one_chain(database):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: trail.record(database, f"\0\ud800{n}", Action.SIGNED_IN, text="\0\ud800"), range(12)))
    assert column(database, AuditEntry.id) == list(range(1, 13))
    assert (verify(database).entries, verify(database).problem) == (12, None)
