"""Claiming, keeping and giving up work, and how long to wait before trying it again."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from db.columns import now
from db.database import Database
from db.errors import LeaseLostError
from db.models import Leased

Row = TypeVar("Row", bound=Leased)


@dataclass(frozen=True)
class Lease:
    table: type[Leased]
    id: int
    token: int


def after(seconds: float) -> datetime:
    return now() + timedelta(seconds=seconds)


def back_off(first_seconds: float, failures: int, *, most: int) -> datetime:
    """When to try again: the wait doubles with each failure, up to `most` times the first."""
    return after(first_seconds * min(2 ** (failures - 1), most))


def next_due(session: Session, table: type[Row], owed: ColumnElement[bool], *order: ColumnElement[Any]) -> Row | None:
    """Lock the first row that is due and that no other worker is claiming."""
    query = select(table).where(owed, table.due_at <= now()).order_by(*order).limit(1)
    return session.scalar(query.with_for_update(skip_locked=True, key_share=True))


def grant(row: Leased, holder: str, seconds: float) -> Lease:
    row.holder, row.due_at, row.token = holder, after(seconds), row.token + 1
    return Lease(type(row), row.id, row.token)


def held(session: Session, table: type[Row], lease: Lease) -> Row:
    """Lock the leased row for the rest of the transaction, unless the lease has ended or passed to another."""
    query = select(table).where(table.id == lease.id, table.token == lease.token, table.holder.is_not(None))
    row = session.scalar(query.with_for_update(key_share=True))
    if row is None:
        raise LeaseLostError(f"The lease on row {lease.id} of {table.__tablename__} has passed to another worker.")
    return row


def renew(database: Database, lease: Lease, seconds: float) -> None:
    with database.write() as session:
        held(session, lease.table, lease).due_at = after(seconds)
