"""Bringing a database to this version's tables, and checking that it has them."""

from pathlib import Path

from sqlalchemy import inspect, text
from sqlalchemy.orm import Session

from db.database import Database, lock
from db.errors import SchemaError

REVISION = "0001"
MIGRATIONS = Path(__file__).parent / "migrations"


def migrate(database: Database) -> None:
    """Create or upgrade the tables in one transaction. Several processes may try at once."""
    from alembic import command
    from alembic.config import Config

    with database.write() as session:
        lock(session.connection(), "migration")
        _refuse_newer(database, _revision(session))
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, REVISION)


def revision(database: Database) -> str | None:
    """The database's revision, or None if it has no tables yet. One from a newer version is an error."""
    with database.read() as session:
        if database.file and not database.file.exists():
            return None
        found = _revision(session)
    _refuse_newer(database, found)
    return found


def require_current(database: Database) -> None:
    found = revision(database)
    if found is None:
        raise SchemaError(
            f"There is no database at {database} yet. Give the --data or --config that the service uses, or start "
            "`fundus-pacs serve`, which creates it."
        )
    if found != REVISION:
        raise SchemaError(f"The database {database} is from an earlier version. `fundus-pacs serve` upgrades it.")


def _revision(session: Session) -> str | None:
    if not inspect(session.connection()).has_table("alembic_version"):
        return None
    found: str | None = session.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def _refuse_newer(database: Database, found: str | None) -> None:
    if found and found > REVISION:
        raise SchemaError(
            f"The database {database} was written by a newer fundus-pacs (revision {found}; this one has {REVISION}). "
            "Upgrade the program, or restore the backup from before the upgrade."
        )
