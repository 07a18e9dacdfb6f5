from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from db import accounts, jobs, schema
from db.database import Database
from db.errors import SchemaError, UnavailableError
from db.filters import Filters
from db.models import Base, Job
from db.queries import find_results
from db.verification import verify
from tests.db.records import claim, deliver, frame
from tests.parts.programs import free_port

RELEASED = Path(__file__).parent / "released"


def test_the_migrations_build_the_models_tables(database):
    with database.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []
    assert accounts.Account.__tablename__ in Base.metadata.tables
    assert ScriptDirectory(str(schema.MIGRATIONS)).get_current_head() == schema.REVISION


@pytest.mark.parametrize("released", sorted(RELEASED.iterdir()), ids=lambda folder: folder.name)
def test_a_released_versions_database_opens_and_its_work_goes_on(empty_database, released):
    database = empty_database
    script = (released / f"{database.engine.dialect.name}.sql").read_text(encoding="utf-8")
    with closing(database.engine.raw_connection()) as connection:
        driver = connection.driver_connection
        driver.executescript(script) if database.file else driver.execute(script)
        connection.commit()
    database.close()
    schema.migrate(database)

    rows = list(find_results(database, Filters(replaced=True), "tester"))
    assert [(row.recommendation, row.is_current, row.delivery) for row in rows] == [
        ("not_analysed", True, "held"),
        ("review", True, "failed"),
        ("refer", False, "cancelled"),
    ]
    assert (rows[1].patient_name, rows[1].mcdr, rows[1].replaces_id) == ("Müller^Zoë", 0.7, rows[2].id)
    assert verify(database).problem is None
    jobs.finish(database, claim(database).lease, [frame()])
    assert jobs.retry(database) == 1
    assert deliver(database).parcels


def test_several_services_may_migrate_at_once(empty_database):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(schema.migrate, [empty_database] * 4))
    assert schema.revision(empty_database) == schema.REVISION


def test_a_missing_database_is_named_and_not_created(empty_database, tmp_path):
    with pytest.raises(SchemaError, match="There is no database"):
        schema.require_current(empty_database)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("use", [schema.migrate, schema.require_current])
def test_a_newer_versions_database_is_left_alone(database, use):
    with database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SchemaError, match="newer fundus-pacs"):
        use(database)


def test_foreign_keys_are_enforced(database):
    with pytest.raises(IntegrityError), database.write() as session:
        session.add(Job(instance_id=404, priority=0))


def test_a_failed_transaction_leaves_nothing(database):
    def fail_halfway():
        with database.write() as session:
            session.execute(text("DELETE FROM alembic_version"))
            raise KeyError

    with pytest.raises(KeyError):
        fail_halfway()
    assert schema.revision(database) == schema.REVISION


def test_sqlite_commits_survive_power_loss(tmp_path):
    with Database(f"sqlite:///{tmp_path}/test.sqlite").write() as session:
        assert session.scalar(text("PRAGMA synchronous")) == 2


def test_a_server_that_is_down_is_explained_without_its_password():
    with pytest.raises(UnavailableError, match="cannot be used") as raised:
        schema.revision(Database(f"postgresql://fundus:hunter2@127.0.0.1:{free_port()}/fundus"))
    assert "hunter2" not in str(raised.value)


def test_a_file_that_is_no_database_is_explained(tmp_path):
    (tmp_path / "test.sqlite").write_text("not a database " * 100)
    with pytest.raises(UnavailableError, match="not a database"):
        schema.revision(Database(f"sqlite:///{tmp_path}/test.sqlite"))
