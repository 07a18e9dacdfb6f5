"""Checking the audit trail against itself, and the results and reviews against the trail."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from db.database import Database
from db.models import AuditEntry, AuditHead, Result, Review
from db.trail import GENESIS, Action, digest

PAGE = 500
_ATTESTED: dict[str, tuple[str, type[Result | Review]]] = {
    Action.ANALYSED: ("result", Result),
    Action.REVIEWED: ("review", Review),
    Action.CORRECTED: ("review", Review),
}


@dataclass(frozen=True)
class Verification:
    entries: int
    """How many are sound, counted from the first."""
    head: str
    """The hash of the last of those."""
    problem: str | None


def verify(database: Database, anchor: str | None = None) -> Verification:
    """`anchor` is the head of an earlier check, kept elsewhere. It shows if the whole chain has been forged anew."""
    with database.read() as session:
        head = session.get(AuditHead, 1) or AuditHead(entries=0, hash=GENESIS)
    count, last, anchored = 0, GENESIS, anchor in (None, GENESIS)
    for entry, mismatch in _entries(database):
        if problem := _problem(entry, count + 1, last, head) or mismatch:
            return Verification(count, last, problem)
        assert entry is not None
        count, last, anchored = entry.id, entry.hash, anchored or entry.hash == anchor
    if count < head.entries:
        return Verification(count, last, f"Entry {count + 1} is missing.")
    return Verification(count, last, None if anchored else "No entry has that hash: the trail was cut or rewritten.")


def _problem(entry: AuditEntry | None, number: int, previous: str, head: AuditHead) -> str | None:
    if entry and entry.id != number:
        return f"Entry {number} is missing."
    if not entry or entry.hash != digest(previous, entry) or (number == head.entries and entry.hash != head.hash):
        return f"Entry {number} has been altered."
    return None


def _entries(database: Database) -> Iterator[tuple[AuditEntry | None, str | None]]:
    """Each entry, with any difference from the row that it attests. None stands for one that cannot be read."""
    query, after, size = select(AuditEntry).options(selectinload(AuditEntry.mentions)).order_by(AuditEntry.id), 0, PAGE
    while True:
        try:
            with database.read() as session:
                page = session.scalars(query.where(AuditEntry.id > after).limit(size)).all()
                mismatches = _mismatches(session, page)
        except (ValueError, TypeError, LookupError):
            if size == 1:
                yield None, None
                return
            size = 1
            continue
        if not page:
            return
        yield from ((entry, mismatches.get(entry.id)) for entry in page)
        after = page[-1].id


def _mismatches(session: Session, page: Sequence[AuditEntry]) -> dict[int, str]:
    found = {}
    for action, (noun, table) in _ATTESTED.items():
        attested = {entry.id: json.loads(entry.detail) for entry in page if entry.action == action}
        wanted = table.id.in_([values["id"] for values in attested.values()])
        rows = {row.id: row for row in session.scalars(select(table).where(wanted))}
        for number, values in attested.items():
            row = rows.get(values["id"])
            if row is None or any(getattr(row, name) != value for name, value in values.items()):
                found[number] = f"The {noun} {values['id']} is missing, or differs from what entry {number} records."
    return found
