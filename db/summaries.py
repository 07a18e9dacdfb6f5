"""Results counted by day, month, camera or model."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, func
from sqlalchemy.orm import Session

from db import trail
from db.database import Database
from db.filters import Filters, given
from db.models import Result, Review, Study
from db.queries import matching
from db.rows import CAMERA
from db.states import Grouping
from db.trail import Action
from pipeline.findings import Recommendation

_GROUPS: dict[Grouping, Any] = {
    Grouping.DAY: cast(Study.visit_date, Text),
    Grouping.MONTH: func.substr(cast(Study.visit_date, Text), 1, len("2026-03")),
    Grouping.CAMERA: CAMERA,
    Grouping.MODEL: Result.model_version,
}
_URGENT = (Recommendation.REFER, Recommendation.REVIEW)
_COUNTS: dict[str, ColumnElement[int]] = {
    "photographs": func.count(),
    **{str(each): func.count().filter(Result.recommendation == each) for each in Recommendation},
    "reviewed": func.count(Review.id),
    "agreed": func.count().filter(Review.recommendation == Result.recommendation),
    "missed": func.count().filter(Result.recommendation == Recommendation.ROUTINE, Review.recommendation.in_(_URGENT)),
}


@dataclass(frozen=True)
class Summary:
    """Counted by the model's recommendation."""

    group: str
    photographs: int
    refer: int
    review: int
    routine: int
    retake: int
    not_analysed: int
    reviewed: int
    agreed: int
    """The grader gave the model's recommendation."""
    missed: int
    """The model said `routine`, and the grader `refer` or `review`."""
    retake_rate: float
    agreement: float | None


def summarise(database: Database, filters: Filters, by: Grouping, actor: str) -> list[Summary]:
    with database.read() as session:
        found = grouped(session, filters, by)
    trail.record(database, actor, Action.SEARCHED, what=f"summary by {by}", **given(filters))
    return found


def grouped(session: Session, filters: Filters, by: Grouping) -> list[Summary]:
    group = _GROUPS[by].label("grouped_by")
    rows = session.execute(matching(filters, group, *_COUNTS.values()).group_by(group).order_by(group))
    return [_summary(name, dict(zip(_COUNTS, counts, strict=True))) for name, *counts in rows]


def total(parts: list[Summary]) -> Summary:
    return _summary("all", {name: sum(getattr(part, name) for part in parts) for name in _COUNTS})


def _summary(group: str, counts: dict[str, int]) -> Summary:
    agreement = counts["agreed"] / counts["reviewed"] if counts["reviewed"] else None
    return Summary(group, **counts, retake_rate=counts["retake"] / (counts["photographs"] or 1), agreement=agreement)
