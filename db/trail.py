"""The audit trail: who did or saw what. Each entry's hash covers the entry and the hash before it."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, desc, func, insert, select, union_all, update
from sqlalchemy.orm import Session, selectinload

from db.columns import now, storable
from db.database import Database, lock
from db.models import AuditEntry, AuditHead, AuditMention
from db.prepared import run

SERVICE = "system:service"
GENESIS = "0" * 64

_ADD_ENTRY, _ADD_MENTION = insert(AuditEntry), insert(AuditMention).inline()
_MOVE_HEAD = update(AuditHead).filter_by(id=1).returning(AuditHead.id)
_HEAD = select(AuditHead.entries, AuditHead.hash).filter_by(id=1)
# A head that is lost or behind must not stop photographs from being received.
_BEYOND_HEAD = AuditEntry.id > func.coalesce(_HEAD.with_only_columns(AuditHead.entries).scalar_subquery(), 0)
_END = union_all(_HEAD, select(AuditEntry.id, AuditEntry.hash).where(_BEYOND_HEAD)).order_by(desc("entries")).limit(1)


class Action(StrEnum):
    RECEIVED = "received"
    ANALYSED = "analysed"
    FLAGGED = "flagged"
    SENT = "sent"
    REVIEWED = "reviewed"
    CORRECTED = "corrected"
    WITHDRAWN = "withdrawn"
    VIEWED = "viewed"
    SEARCHED = "searched"
    EXPORTED = "exported"
    OPERATED = "operated"
    PURGED = "purged"
    SIGNED_IN = "signed_in"
    SIGN_IN_FAILED = "sign_in_failed"
    SIGNED_OUT = "signed_out"
    ACCOUNT_CHANGED = "account_changed"


@dataclass(frozen=True)
class Entry:
    id: int
    at: datetime
    actor: str
    action: str
    result_id: int | None
    studies: tuple[int, ...]
    """Every study that it changed or showed."""
    detail: dict[str, Any]
    hash: str


@contextmanager
def recording(database: Database) -> Iterator[Session]:
    """A transaction for the ORM that may append."""
    with database.write() as session:
        take_turn(session.connection())
        yield session


def take_turn(connection: Connection) -> None:
    """Take the trail's lock. That comes before any other, so that no two transactions can deadlock."""
    lock(connection, "trail")


def append(
    connection: Connection,
    actor: str,
    action: Action,
    /,
    *,
    result_id: int | None = None,
    studies: Iterable[int] = (),
    **detail: Any,
) -> None:
    """Add an entry, in a transaction that began with `take_turn`."""
    mentioned = sorted(set(studies))
    [(count, previous)] = run(connection, _END, {}) or [(0, GENESIS)]
    entry = {
        "id": count + 1,
        "at": now(),
        "actor": storable(actor),
        "action": action,
        "result_id": result_id,
        "detail": json.dumps(detail, default=str),
    }
    entry["hash"] = _digest(previous, entry, mentioned)
    run(connection, _ADD_ENTRY, entry)
    if mentioned:
        run(connection, _ADD_MENTION, *({"entry_id": entry["id"], "study_id": each} for each in mentioned))
    head = {"entries": entry["id"], "hash": entry["hash"]}
    if not run(connection, _MOVE_HEAD, head):
        connection.execute(insert(AuditHead), {"id": 1, **head})


def record(database: Database, actor: str, action: Action, /, **detail: Any) -> None:
    with database.transaction() as connection:
        take_turn(connection)
        append(connection, actor, action, **detail)


def digest(previous: str, entry: AuditEntry) -> str:
    return _digest(previous, vars(entry), _studies(entry))


def _digest(previous: str, entry: Mapping[str, Any], studies: Sequence[int]) -> str:
    at = entry["at"].astimezone(UTC).isoformat(timespec="microseconds")
    content = [previous, entry["id"], at, entry["actor"], entry["action"], entry["result_id"], studies, entry["detail"]]
    return hashlib.sha256(json.dumps(content, default=repr).encode()).hexdigest()


def read_trail(
    database: Database,
    actor: str,
    *,
    by: str | None = None,
    action: Action | None = None,
    study_id: int | None = None,
    before: int | None = None,
    limit: int = 50,
) -> list[Entry]:
    """Newest first, from the entry below `before`."""
    with database.read() as session:
        found = entries(session, by=by, action=action, study_id=study_id, before=before, limit=limit)
    record(database, actor, Action.SEARCHED, what="audit trail", by=by, action=action, study=study_id)
    return found


def entries(
    session: Session,
    *,
    by: str | None = None,
    action: Action | None = None,
    study_id: int | None = None,
    before: int | None = None,
    limit: int | None = None,
) -> list[Entry]:
    query = select(AuditEntry).options(selectinload(AuditEntry.mentions)).order_by(AuditEntry.id.desc()).limit(limit)
    if by is not None:
        query = query.filter_by(actor=storable(by.strip()))
    if action is not None:
        query = query.filter_by(action=action)
    if study_id is not None:
        query = query.where(AuditEntry.id.in_(select(AuditMention.entry_id).filter_by(study_id=study_id)))
    if before is not None:
        query = query.where(AuditEntry.id < before)
    return [
        Entry(row.id, row.at, row.actor, row.action, row.result_id, _studies(row), _detail(row), row.hash)
        for row in session.scalars(query)
    ]


def _studies(entry: AuditEntry) -> tuple[int, ...]:
    return tuple(mention.study_id for mention in entry.mentions)


def _detail(entry: AuditEntry) -> dict[str, Any]:
    return {name: value for name, value in json.loads(entry.detail).items() if value is not None}
