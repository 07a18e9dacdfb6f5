"""The studies that await a grader."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, select, text

from db import trail
from db.columns import copy_into, search_key
from db.database import Database
from db.filters import Visits, given
from db.models import AWAITING, Instance, Study
from db.queries import between
from db.states import Outcome
from db.studies import StudyRow
from db.trail import Action


@dataclass(frozen=True, kw_only=True)
class StudyFilters(Visits):
    outcome: Outcome | None = None
    everything: bool = False
    """Include reviewed studies and all routine ones."""


@dataclass(frozen=True)
class Worklist:
    """It has no total, because counting would make a page slower as the backlog grows."""

    rows: tuple[StudyRow, ...]
    more: bool


def worklist(
    database: Database, filters: StudyFilters, actor: str, *, routine_share: float, offset: int = 0, limit: int = 50
) -> Worklist:
    """The most urgent first, and then the oldest."""
    wanted = Study.outcome.is_not(None) if filters.everything else awaited(routine_share)
    query = select(Study).where(wanted, *_conditions(filters)).order_by(Study.urgency, Study.id)
    with database.read() as session:
        rows = tuple(copy_into(StudyRow, study) for study in session.scalars(query.offset(offset).limit(limit + 1)))
    shown = [row.id for row in rows[:limit]]
    trail.record(database, actor, Action.SEARCHED, studies=shown, what="worklist", **given(filters))
    return Worklist(rows[:limit], len(rows) > limit)


def awaited(routine_share: float) -> ColumnElement[bool]:
    """Each study drew its lot on arrival, so the sample is the same for every grader and on every page."""
    urgent = Study.urgency < Outcome.ROUTINE.urgency
    return and_(text(AWAITING), urgent | (Study.draw < routine_share) if routine_share else urgent)


def _conditions(filters: StudyFilters) -> Iterator[ColumnElement[bool]]:
    if filters.patient is not None:
        yield Study.patient_key == search_key(filters.patient)
    if filters.accession is not None:
        yield Study.id.in_(select(Instance.study_id).filter_by(accession_key=search_key(filters.accession)))
    if filters.outcome is not None:
        yield Study.urgency == filters.outcome.urgency
    yield from between(Study.visit_date, filters.since, filters.until)
