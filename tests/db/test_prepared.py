from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import bindparam, exc, insert, select, text

from db.errors import UnavailableError
from db.models import AuditMention, Job, Study
from db.prepared import run
from db.states import Outcome

ADD_STUDY = insert(Study).returning(Study.id)
WORDS = st.text(st.characters(), max_size=12) | st.sampled_from(["%s", "%(issuer)s", "?", ":issuer", "x" * 300])


@given(
    words=WORDS,
    day=st.dates(),
    moment=st.datetimes(datetime(2000, 1, 1), datetime(2100, 1, 1), timezones=st.just(timezone(timedelta(hours=5)))),
    outcome=st.sampled_from([None, *Outcome]),
)
def test_a_row_is_stored_just_as_sqlalchemy_stores_it(database, words, day, moment, outcome):
    texts = dict.fromkeys(["patient_id", "issuer", "patient_key", "patient_name", "accession_number"], words)
    study = {**texts, "visit_date": day, "received_at": moment, "outcome": outcome, "draw": 0.25}
    with database.transaction() as connection:
        run(connection, ADD_STUDY, study | {"study_instance_uid": "1"})
        connection.execute(ADD_STUDY, study | {"study_instance_uid": "2"})
        ours, theirs = connection.execute(text("SELECT * FROM studies ORDER BY id")).mappings()
        connection.rollback()
    assert {name for name in ours if ours[name] != theirs[name]} == {"id", "study_instance_uid"}


def test_a_default_is_worked_out_for_each_row(database):
    texts = dict.fromkeys(["patient_id", "issuer", "patient_key", "patient_name", "accession_number"], "")
    with database.transaction() as connection:
        for uid in "12":
            before = datetime.now(UTC)
            study = {**texts, "study_instance_uid": uid, "visit_date": before.date(), "draw": 0}
            [(added,)] = run(connection, ADD_STUDY, study)
            assert before <= connection.scalar(select(Study.received_at).filter_by(id=added)) <= datetime.now(UTC)


def test_a_missing_parameter_is_not_taken_for_null(database):
    with pytest.raises(KeyError, match="patient"), database.transaction() as connection:
        run(connection, select(Study.id).filter_by(patient_id=bindparam("patient")), {})


@pytest.mark.parametrize(
    ("statement", "row", "error"),
    [
        (insert(Job), {"instance_id": 404, "priority": 0}, exc.IntegrityError),
        (insert(AuditMention), {"entry_id": 404, "study_id": 1}, exc.IntegrityError),
        (text("SELECT * FROM absent"), {}, UnavailableError),
    ],
)
def test_the_drivers_errors_are_those_of_any_other_statement(database, statement, row, error):
    with pytest.raises(error), database.transaction() as connection:
        run(connection, statement, row)
