"""How the programme is running. Nothing here names a patient."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Double, cast, extract, func, select
from sqlalchemy.orm import Session

from db import summaries, trail
from db.database import Database
from db.filters import Filters
from db.models import Delivery, Instance, Output, Result, Review, Study
from db.queries import matching
from db.states import Grouping, Outcome
from db.status import Status, read_status
from db.summaries import Summary
from db.trail import Action
from db.worklist import awaited
from pipeline.findings import Recommendation


@dataclass(frozen=True)
class Turnaround:
    """From a photograph's arrival. Reanalysed ones are left out."""

    count: int
    median_seconds: float | None
    p95_seconds: float | None


@dataclass(frozen=True)
class Confusion:
    model: Recommendation
    grader: Recommendation
    count: int


@dataclass(frozen=True)
class Dashboard:
    total: Summary
    days: tuple[Summary, ...]
    cameras: tuple[Summary, ...]
    models: tuple[Summary, ...]
    waiting: dict[Outcome, int]
    """The studies in the worklist, of any date."""
    analysis: Turnaround
    delivery: Turnaround
    review: Turnaround
    verdicts: tuple[Confusion, ...]
    routine_reviewed: int
    """The photographs among which `total.missed` was counted."""
    status: Status


def read_dashboard(database: Database, since: date, until: date, actor: str, *, routine_share: float) -> Dashboard:
    filters, status = Filters(since=since, until=until), read_status(database)
    trail.record(database, actor, Action.SEARCHED, what="dashboard", since=since, until=until)
    stored = select(func.min(Delivery.stored_at)).join(Output).where(Output.result_id == Result.id).scalar_subquery()
    with database.read() as session:
        days, verdicts = summaries.grouped(session, filters, Grouping.DAY), _verdicts(session, filters)
        return Dashboard(
            total=summaries.total(days),
            days=tuple(days),
            cameras=tuple(summaries.grouped(session, filters, Grouping.CAMERA)),
            models=tuple(summaries.grouped(session, filters, Grouping.MODEL)),
            waiting=_waiting(session, routine_share),
            analysis=_turnaround(session, filters, Result.analysed_at),
            delivery=_turnaround(session, filters, stored),
            review=_turnaround(session, filters, Review.reviewed_at),
            verdicts=verdicts,
            routine_reviewed=sum(each.count for each in verdicts if each.model is Recommendation.ROUTINE),
            status=status,
        )


def _waiting(session: Session, routine_share: float) -> dict[Outcome, int]:
    counts = select(Study.outcome, func.count()).where(awaited(routine_share)).group_by(Study.outcome)
    found = dict(session.execute(counts).all())
    return {outcome: found.get(outcome, 0) for outcome in Outcome}


def _verdicts(session: Session, filters: Filters) -> tuple[Confusion, ...]:
    pair = (Result.recommendation, Review.recommendation)
    query = matching(filters, *pair, func.count()).where(Review.id.is_not(None)).group_by(*pair).order_by(*pair)
    return tuple(Confusion(*row) for row in session.execute(query))


def _turnaround(session: Session, filters: Filters, end: Any) -> Turnaround:
    seconds = _seconds(session, end) - _seconds(session, Instance.received_at)
    waits = matching(filters, seconds.label("seconds")).where(Result.run == 1, end.is_not(None)).subquery()
    count = session.execute(select(func.count()).select_from(waits)).scalar_one()
    ranked = select(waits.c.seconds).order_by(waits.c.seconds).limit(1)
    median, p95 = (session.scalar(ranked.offset(max(0, math.ceil(share * count) - 1))) for share in (0.5, 0.95))
    return Turnaround(count, median, p95)


def _seconds(session: Session, moment: Any) -> ColumnElement[float]:
    """SQLite's own epoch drops the fraction."""
    sqlite = session.get_bind().dialect.name == "sqlite"
    return cast(func.julianday(moment) * 86400 if sqlite else extract("epoch", moment), Double)
