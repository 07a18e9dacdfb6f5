"""The photographs that graders have labelled, for training and evaluation."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import func, select

from db.database import Database
from db.filters import Filters
from db.models import Study
from db.queries import find_results
from db.rows import ResultRow, same_patient
from db.states import ReviewState


def labelled(database: Database, filters: Filters, actor: str) -> Iterator[tuple[ResultRow, int]]:
    """Each with a number for its patient, which is the same in every export and means nothing outside this database.

    Flagged photographs are left out, because the same pixels could then lie on both sides of a split.
    """
    for review in ReviewState.CORRECTED, ReviewState.AGREED:
        for row in find_results(database, replace(filters, review=review, flagged=False), actor):
            if row.graded_glaucoma is not None or row.graded_retinal_disease is not None:
                yield row, _first_study(database, row)


def _first_study(database: Database, row: ResultRow) -> int:
    with database.read() as session:
        return session.execute(select(func.min(Study.id)).where(same_patient(row))).scalar_one()
