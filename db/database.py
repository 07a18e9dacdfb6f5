"""Connections and transactions, on SQLite or PostgreSQL."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import FileIO
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, func, make_url, select, text
from sqlalchemy.orm import Session

from db.errors import UnavailableError
from db.prepared import run

PATIENCE_SECONDS = 30

_BEGIN_WRITING = text("BEGIN IMMEDIATE")


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = make_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self.engine = _sqlite(self.url) if self.file else _postgresql(self.url)

    def __str__(self) -> str:
        return str(self.file or self.url.set(query={}).render_as_string(hide_password=True))

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._explained(), Session(self.engine) as session:
            yield session

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """It is durable when the block ends."""
        with self._explained(), ExitStack() as turn, self.engine.begin() as connection:
            if self.file:
                run(connection, _BEGIN_WRITING, {})
                # SQLite before 3.51.3 can damage its log when one connection writes while another, having committed,
                # runs a checkpoint. Its own write lock does not cover the checkpoint; this one does.
                fcntl.flock(turn.enter_context(FileIO(f"{self.file}.lock", "a")), fcntl.LOCK_EX)
            yield connection

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction for the ORM."""
        with self.transaction() as connection, Session(connection) as session, session.begin():
            yield session

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
            if isinstance(error, exc.IntegrityError | exc.DataError):
                raise
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise UnavailableError(
                f"The database {self} cannot be used: {cause}. Check that you are the service's user, that any server "
                "runs, and that the disk has room."
            ) from error


def lock(connection: Connection, name: str) -> None:
    """Make other transactions that lock this name wait for this one. SQLite's writers take turns anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(name, 0))))


def _sqlite(url: URL) -> Engine:
    engine = create_engine(url, hide_parameters=True, pool_use_lifo=True, connect_args={"timeout": PATIENCE_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: URL) -> Engine:
    defaults = {
        "connect_timeout": "10",
        "keepalives_idle": "30",
        "keepalives_interval": "10",
        "keepalives_count": "3",
        "tcp_user_timeout": "60000",
        # A worker that is paused inside a transaction must not keep its row locks.
        "options": f"-c idle_in_transaction_session_timeout={PATIENCE_SECONDS}s",
    }
    url = url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
    return create_engine(url, hide_parameters=True, pool_pre_ping=True, client_encoding="utf8")
