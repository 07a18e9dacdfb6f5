"""Finding results. What is found goes into the audit trail before it goes to the caller."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import Any

from sqlalchemy import ColumnElement, Select, case, func, literal, or_

from db import trail
from db.columns import HeaderText, search_key
from db.database import Database
from db.errors import NotFoundError, RequestError
from db.filters import NEWEST_FIRST, Filters, Order, given
from db.models import Instance, Result, Study
from db.outcomes import outcome_of
from db.rows import CAMERA, DELIVERY, REVIEW, VERDICT, VERDICT_EYE, ResultRow, all_rows, fetch, joined, row_of, rows_of
from db.states import Sort
from db.trail import Action
from pipeline.findings import Recommendation

PAGE = 1000
_SORTS: dict[Sort, Any] = {
    Sort.ID: Result.id,
    Sort.DATE: Study.visit_date,
    Sort.PATIENT: Study.patient_key,
    Sort.URGENCY: case({str(each): -outcome_of(each).urgency for each in Recommendation}, value=VERDICT),
    Sort.MCDR: Result.mcdr,
    Sort.ISNT_SCORE: Result.isnt_score,
    Sort.GLAUCOMA_PROBABILITY: Result.glaucoma_probability,
    Sort.RETINAL_DISEASE_PROBABILITY: Result.retinal_disease_probability,
}


@dataclass(frozen=True)
class Page:
    rows: tuple[ResultRow, ...]
    total: int


def page_results(
    database: Database, filters: Filters, actor: str, order: Order = NEWEST_FIRST, *, offset: int = 0, limit: int = 50
) -> Page:
    with database.read() as session:
        rows = rows_of(session, session.scalars(_ids(filters, order).offset(offset).limit(limit)).all())
        total = session.execute(matching(filters, func.count())).scalar_one()
    _record(database, actor, Action.SEARCHED, filters, rows)
    return Page(rows, total)


def count_results(database: Database, filters: Filters, actor: str) -> int:
    return page_results(database, filters, actor, limit=0).total


def find_results(
    database: Database,
    filters: Filters,
    actor: str,
    order: Order = NEWEST_FIRST,
    *,
    offset: int = 0,
    limit: int | None = None,
) -> Iterator[ResultRow]:
    """Export the results that match now, a page at a time. A slow reader holds neither memory nor a transaction."""
    for ids in _pages(database, _ids(filters, order).offset(offset).limit(limit)):
        with database.read() as session:
            rows = tuple(row for row in rows_of(session, ids) if filters.withdrawn or not row.withdrawn_at)
        _record(database, actor, Action.EXPORTED, filters, rows)
        yield from rows


def identify(database: Database, typed: str) -> ResultRow:
    """The result with this ID, or the current one of the photograph with this SOP Instance UID."""
    typed = typed.strip()
    with database.read() as session:
        if typed.isdecimal():
            return row_of(session, int(typed[:20]))
        rows = fetch(
            session, all_rows().where(Instance.sop_instance_uid == typed, Result.is_current, Result.frame == 1)
        )
    if not rows:
        raise NotFoundError(f"No photograph with the UID {typed!r} has a result. `status` shows if any is waiting.")
    if len(rows) > 1:
        ids = ", ".join(str(row.id) for row in rows)
        raise RequestError(f"Several photographs have that UID. Give the ID of one of their results: {ids}.")
    return rows[0]


def matching(filters: Filters, *columns: Any) -> Select[*tuple[Any, ...]]:
    return joined(*columns).where(*_identity(filters), *_findings(filters), *_state(filters))


def _record(database: Database, actor: str, action: Action, filters: Filters, rows: tuple[ResultRow, ...]) -> None:
    studies = [row.study_id for row in rows]
    trail.record(database, actor, action, studies=studies, what="results", rows=len(rows), **given(filters))


def _ids(filters: Filters, order: Order) -> Select[*tuple[Any, ...]]:
    key = _SORTS[order.by].desc() if order.descending else _SORTS[order.by].asc()
    keys = [key] if order.by is Sort.ID else [key.nulls_last(), Result.id.desc()]
    return matching(filters, Result.id).order_by(*keys)


def _pages(database: Database, ids: Select[*tuple[Any, ...]]) -> Iterator[list[int]]:
    """At least one. The ids are sorted once and wait in a file, where a query for each page would sort them anew."""
    page_bytes = PAGE * array("q").itemsize
    with SpooledTemporaryFile(100 * page_bytes) as spool:
        with database.read() as session:
            for part in session.scalars(ids.execution_options(yield_per=10 * PAGE)).partitions():
                spool.write(array("q", part))
        size = spool.tell()
        spool.seek(0)
        for _ in range(0, size or 1, page_bytes):
            yield array("q", spool.read(page_bytes)).tolist()


def _identity(filters: Filters) -> Iterator[ColumnElement[bool]]:
    for key, typed in (Study.patient_key, filters.patient), (Instance.accession_key, filters.accession):
        if typed is not None:
            yield key == search_key(typed)
    for uid, typed in (Study.study_instance_uid, filters.study), (Instance.sop_instance_uid, filters.source):
        if typed is not None:
            yield uid == typed.strip()
    for names, typed in (
        ([Instance.issuer], filters.issuer),
        ([CAMERA, Instance.manufacturer, Instance.camera_model, Instance.station], filters.camera),
        ([Result.model_version], filters.model_version),
    ):
        if typed is not None:
            yield or_(*(func.lower(name) == func.lower(literal(typed.strip(), HeaderText)) for name in names))


def _findings(filters: Filters) -> Iterator[ColumnElement[bool]]:
    for column, wanted in (
        (VERDICT_EYE, filters.eye),
        (Result.recommendation, filters.recommendation),
        (VERDICT, filters.verdict),
        (Result.confidence_region, filters.confidence_region),
        (DELIVERY, filters.delivery),
        (REVIEW, filters.review),
    ):
        if wanted is not None:
            yield column == wanted
    yield from between(Study.visit_date, filters.since, filters.until)
    yield from between(Result.mcdr, filters.mcdr_min, filters.mcdr_max)
    yield from between(Result.isnt_score, filters.isnt_min, filters.isnt_max)


def _state(filters: Filters) -> Iterator[ColumnElement[bool]]:
    yield Instance.withdrawn_at.is_not(None) if filters.withdrawn else Instance.withdrawn_at.is_(None)
    if filters.flagged is not None:
        yield Instance.flagged_at.is_not(None) if filters.flagged else Instance.flagged_at.is_(None)
    if not filters.replaced:
        yield Result.is_current.expression


def between(column: Any, low: object, high: object) -> Iterator[ColumnElement[bool]]:
    if low is not None:
        yield column >= low
    if high is not None:
        yield column <= high
