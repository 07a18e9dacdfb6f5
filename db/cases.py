"""One result with all that a grader sets beside it."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, case, not_
from sqlalchemy.orm import Session

from db import reviews, studies, trail
from db.columns import copy_into
from db.database import Database
from db.errors import NotFoundError
from db.filters import LARGEST_ID
from db.models import Instance, Result, Review, Study
from db.outcomes import GRADABLE, outcome_of
from db.results import findings_of
from db.reviews import ReviewRow, Verdict
from db.rows import STANDS, VERDICT, VERDICT_EYE, ResultRow, all_rows, fetch, row_of, rows_of, same_patient
from db.studies import StudyRow
from db.trail import Action
from db.twins import twins_of
from pipeline.findings import Findings

EXAMPLES, TWINS = 3, 10
# Distances are in MCDR. The ISNT score spans twice its range, and a defect seen in only one eye counts as this much.
ISNT_WEIGHT, RNFLD_DISTANCE = 0.5, 0.25


@dataclass(frozen=True)
class Asymmetry:
    """This eye's value minus the fellow eye's."""

    mcdr: float
    vcdr: float
    isnt_score: float


@dataclass(frozen=True)
class Case:
    result: ResultRow
    findings: Findings
    study: StudyRow
    photographs: tuple[ResultRow, ...]
    unreviewed: tuple[int, ...]
    """The study's results that await a grader, most urgent first."""
    fellow: ResultRow | None
    asymmetry: Asymmetry | None
    trend: tuple[ResultRow, ...]
    """This eye's measurements, one for each visit up to this one, oldest first."""
    examples: tuple[ResultRow, ...]
    """Other patients' nearest confirmed cases, with glaucoma and then without."""
    twins: tuple[ResultRow, ...]
    reviews: tuple[ReviewRow, ...]
    proposal: Verdict


def first_result(database: Database, study_id: int) -> int:
    """The result with which a grader opens a study."""
    with database.read() as session:
        for standing in studies.review_order(studies.standings(session, max(0, min(study_id, LARGEST_ID)))):
            return standing.result.id
    raise NotFoundError(f"Study {study_id} has no result: it is unknown, withdrawn or not analysed yet.")


def read_result(database: Database, result_id: int, actor: str) -> tuple[ResultRow, Findings]:
    with database.read() as session:
        row = row_of(session, result_id)
        findings = findings_of(session.get_one(Result, row.id))
    trail.record(database, actor, Action.VIEWED, result_id=row.id, studies=[row.study_id], what="result")
    return row, findings


def read_case(database: Database, result_id: int, actor: str) -> Case:
    with database.read() as session:
        found = _case(session, row_of(session, result_id))
    shown = [row.study_id for row in (found.result, *found.trend, *found.examples, *found.twins)]
    trail.record(database, actor, Action.VIEWED, result_id=result_id, studies=shown, what="case")
    return found


def _case(session: Session, row: ResultRow) -> Case:
    result, standings = session.get_one(Result, row.id), studies.standings(session, row.study_id)
    photographs = rows_of(session, [each.result.id for each in standings])
    others = [each for each in photographs if row.verdict_eye and each.verdict_eye not in (None, row.verdict_eye)]
    fellow = min(others, key=_representative, default=None)
    twins = session.scalars(twins_of(result).limit(TWINS)).all() if row.flagged_at else []
    return Case(
        result=row,
        findings=findings_of(result),
        study=copy_into(StudyRow, session.get_one(Study, row.study_id)),
        photographs=photographs,
        unreviewed=tuple(each.result.id for each in studies.review_order(standings) if each.awaits_grader),
        fellow=fellow,
        asymmetry=_asymmetry(row, fellow) if fellow else None,
        trend=_trend(session, row),
        examples=(*_examples(session, row, glaucoma=True), *_examples(session, row, glaucoma=False)),
        twins=rows_of(session, [twin.id for twin in twins]),
        reviews=reviews.history(session, row),
        proposal=reviews.proposal(row),
    )


def _representative(row: ResultRow) -> tuple[bool, bool, int, int]:
    """The order in which photographs stand for their eye: gradable, measured, most urgent, latest."""
    return row.verdict not in GRADABLE, row.mcdr is None, outcome_of(row.verdict).urgency, -row.id


def _asymmetry(row: ResultRow, fellow: ResultRow) -> Asymmetry | None:
    if row.mcdr is None or fellow.mcdr is None or fellow.verdict not in GRADABLE:
        return None
    return Asymmetry(*(getattr(row, name) - getattr(fellow, name) for name in Asymmetry.__annotations__))


def _measured() -> ColumnElement[bool]:
    return STANDS & Result.mcdr.is_not(None) & VERDICT.in_(GRADABLE)


def _trend(session: Session, row: ResultRow) -> tuple[ResultRow, ...]:
    if row.withdrawn_at or row.verdict_eye is None:
        return ()
    earlier = (Study.visit_date <= row.visit_date) & (Study.id != row.study_id)
    found = fetch(
        session, all_rows().where(_measured(), same_patient(row), earlier, VERDICT_EYE.in_([row.verdict_eye]))
    )
    visits = {each.study_id: each for each in sorted(found, key=_representative, reverse=True)}
    before = sorted(visits.values(), key=lambda each: (each.visit_date, each.study_id))
    return (*before, row) if row.mcdr is not None else tuple(before)


def _examples(session: Session, row: ResultRow, *, glaucoma: bool) -> tuple[ResultRow, ...]:
    """HDLS's explanation by example (Figure 2, e to g), one photograph for each patient."""
    if row.mcdr is None or row.isnt_score is None:
        return ()
    cup, rim = Result.mcdr - row.mcdr, (Result.isnt_score - row.isnt_score) * ISNT_WEIGHT
    distance = cup * cup + rim * rim + case((Result.rnfld == row.rnfld, 0.0), else_=RNFLD_DISTANCE**2)
    showable = Instance.purged_at.is_(None) & Instance.flagged_at.is_(None)
    confirmed = all_rows().with_only_columns(Result.id).where(_measured(), showable, Review.glaucoma == glaucoma)
    query = confirmed.where(not_(same_patient(row))).order_by(distance, Result.id).limit(10 * EXAMPLES)
    nearest: dict[object, ResultRow] = {}
    for each in rows_of(session, session.scalars(query).all()):
        nearest.setdefault((each.issuer, each.patient_id or each.study_id), each)
    return tuple(nearest.values())[:EXAMPLES]
