import fcntl
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import event

from db import photographs, trail
from db.database import Database
from db.errors import UnavailableError
from db.models import Priority
from db.registrar import Registrar
from db.schema import migrate
from db.verification import verify
from tests.db.records import photograph
from tests.parts.programs import wait_until


def register_together(database, sent):
    """Each photograph's outcome, after all have waited for the same commit."""
    registrar = Registrar(database)
    with ThreadPoolExecutor(len(sent)) as pool, registrar._committing:
        outcomes = [pool.submit(registrar.register, each, Priority.LIVE) for each in sent]
        wait_until(lambda: registrar._waiting.qsize() == len(sent), "every sender to wait")
    return outcomes


def test_senders_that_wait_together_share_one_commit(database):
    commits, sent = [], [photograph() for _ in range(3)]
    event.listen(database.engine, "commit", commits.append)
    receipts = [outcome.result() for outcome in register_together(database, [*sent, sent[0]])]
    assert len(commits) == 1
    assert len({receipt.instance_id for receipt in receipts}) == 3
    assert receipts[0].instance_id == receipts[3].instance_id
    assert sum(receipt.repeated for receipt in receipts) == 1
    assert (verify(database).entries, verify(database).problem) == (4, None)


def test_no_sender_hears_of_success_when_the_shared_commit_fails(database):
    def full_disk(_):
        raise OSError("No space left on device")

    sent = [photograph() for _ in range(3)]
    event.listen(database.engine, "commit", full_disk, once=True)
    assert all(isinstance(outcome.exception(), UnavailableError) for outcome in register_together(database, sent))
    assert not photographs.known_uids(database, [each.sop_instance_uid for each in sent])


@pytest.mark.parametrize("shared", [True, False], ids=["another thread", "another process"])
def test_a_sqlite_writer_waits_its_turn_but_not_for_ever(tmp_path, monkeypatch, shared):
    def write(database):
        trail.record(database, "someone", trail.Action.OPERATED)

    monkeypatch.setattr("db.database.PATIENCE_SECONDS", 0.05)
    first = Database(f"sqlite:///{tmp_path}/db")
    migrate(first)
    second = first if shared else Database(first.url)
    with ThreadPoolExecutor() as pool:
        with first.write():
            assert isinstance(pool.submit(write, second).exception(), UnavailableError)
        pool.submit(write, second).result()
    assert verify(first).entries == 1


def test_no_other_sqlite_writer_can_start_until_the_commit_and_its_checkpoint_are_over(tmp_path):
    def turn_is_free():
        with (tmp_path / "db.lock").open() as lock, suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        return False

    database, free = Database(f"sqlite:///{tmp_path}/db"), []
    event.listen(database.engine, "checkin", lambda *_: free.append(turn_is_free()))
    with database.write():
        free.append(turn_is_free())
    assert [*free, turn_is_free()] == [False, False, True]
