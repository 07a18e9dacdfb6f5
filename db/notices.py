"""What corrections and withdrawals share: a report that supersedes those sent before it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import Session

from db import outbox
from db.columns import copy_into
from db.database import Database
from db.errors import ConflictError, RequestError
from db.models import Instance, Output, Priority, Result
from db.results import OutputFile
from db.rows import ResultRow, row_of
from db.states import Purpose

LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Subject:
    """A result, with what a report about it needs even if its files are gone."""

    row: ResultRow
    sop_class_uid: str
    series_instance_uid: str
    birth_date: date | None
    earlier: tuple[OutputFile, ...]
    """Every object made from this frame so far."""


def clean(text: str) -> str:
    """A comment or reason as one line that SQL and DICOM both take."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if len(line) > LONGEST_TEXT:
        raise RequestError(f"The text has {len(line)} characters, and the report has room for {LONGEST_TEXT}.")
    return line


def subject_of(database: Database, result_id: int) -> Subject:
    with database.read() as session:
        row = row_of(session, result_id)
        if row.withdrawn_at:
            raise ConflictError(f"The photograph of result {result_id} was withdrawn on {row.withdrawn_at:%Y-%m-%d}.")
        instance = session.get_one(Instance, row.instance_id)
        made = select(Output).join(Result).filter_by(instance_id=row.instance_id, frame=row.frame).order_by(Output.id)
        earlier = tuple(copy_into(OutputFile, output) for output in session.scalars(made))
        return Subject(row, instance.sop_class_uid, instance.series_instance_uid, instance.birth_date, earlier)


def require_unchanged(session: Session, read: ResultRow) -> None:
    row = row_of(session, read.id)
    if (row.is_current, row.reviewed_at, row.withdrawn_at) != (read.is_current, read.reviewed_at, None):
        raise ConflictError(f"Result {row.id} has just been reviewed, replaced or withdrawn. Look at it again.")


def issue(session: Session, result: Result, purpose: Purpose, files: Sequence[OutputFile]) -> None:
    """Stop whatever is unsent about the frame, and owe these objects in its place."""
    for run in session.scalars(select(Result).filter_by(instance_id=result.instance_id, frame=result.frame)).all():
        outbox.cancel(session, run)
    edition = 1 + max((output.edition for output in result.outputs), default=1)
    outputs = [Output(**asdict(file), purpose=purpose, edition=edition) for file in files]
    result.outputs.extend(outputs)
    outbox.owe(session, outputs, Priority.LIVE, overdue=outbox.informed(session, result.instance_id))
