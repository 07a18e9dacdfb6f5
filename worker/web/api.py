"""The JSON API. The pages show what these functions return."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse

from db import cases, dashboard, provenance, queries, summaries, trail, worklist
from db.reviews import ReviewRow, Verdict
from db.rows import ResultRow
from worker import exports, grading
from worker.web import parameters
from worker.web.access import Admin, Reviewer, Viewer
from worker.web.context import RowId, ThisSite

router = APIRouter(prefix="/api")


class Review(parameters.Parameters):
    correction: Verdict | None
    """Null to agree with the model."""
    comment: parameters.Text = ""


@router.get("/results")
def list_results(site: ThisSite, actor: Viewer, query: Annotated[parameters.ResultsQuery, Query()]) -> queries.Page:
    """A page of the results that match, and how many do."""
    order = query.order()
    return queries.page_results(site.database, query.filters(), actor, order, offset=query.offset, limit=query.limit)


@router.get("/export", response_class=StreamingResponse)
def export(site: ThisSite, actor: Viewer, query: Annotated[parameters.ExportQuery, Query()]) -> StreamingResponse:
    """Every result that matches, streamed. It takes the filters of /api/results."""
    rows = queries.find_results(site.database, query.filters(), actor, query.order())
    if query.format == "csv":
        return _download(exports.csv_lines(rows, ResultRow), "text/csv", "results.csv")
    return _download(exports.json_lines(rows), "application/x-ndjson", "results.jsonl")


@router.get("/summary")
def summarise(
    site: ThisSite, actor: Viewer, query: Annotated[parameters.SummaryQuery, Query()]
) -> list[summaries.Summary]:
    """Counts by month, camera or model. It takes the filters of /api/results."""
    return summaries.summarise(site.database, query.filters(), query.by, actor)


@router.get("/results/{result_id}")
def read_result(site: ThisSite, actor: Viewer, result_id: RowId) -> ResultRow:
    """One result."""
    return cases.read_result(site.database, result_id, actor)[0]


@router.get("/results/{result_id}/case")
def read_case(site: ThisSite, actor: Viewer, result_id: RowId) -> cases.Case:
    """A result with its outlines, study, fellow eye, earlier visits and nearest confirmed cases."""
    return cases.read_case(site.database, result_id, actor)


@router.get("/results/{result_id}/provenance")
def read_provenance(site: ThisSite, actor: Viewer, result_id: RowId) -> provenance.Provenance:
    """Who sent the photograph, what judged it, what was sent where, and who has looked."""
    return provenance.read_provenance(site.database, result_id, actor)


@router.post("/results/{result_id}/reviews", status_code=201)
def review(site: ThisSite, actor: Reviewer, result_id: RowId, body: Review) -> ReviewRow:
    """Agree or correct, as a reviewer. A correction needs a comment, and sends a superseding report to the PACS."""
    return grading.grade(site, result_id, body.correction, body.comment, actor)


@router.post("/results/{result_id}/withdrawal", status_code=204)
def withdraw(site: ThisSite, actor: Admin, result_id: RowId, body: parameters.Withdrawal) -> None:
    """Withdraw the result's photograph, as an admin. The PACS gets a report that says so."""
    grading.withdraw(site, result_id, body.reason, actor)


@router.get("/worklist")
def read_worklist(
    site: ThisSite, actor: Viewer, query: Annotated[parameters.WorklistQuery, Query()]
) -> worklist.Worklist:
    """Studies that await a grader, most urgent first."""
    share = site.settings.review_sample
    return worklist.worklist(
        site.database, query.filters(), actor, routine_share=share, offset=query.offset, limit=query.limit
    )


@router.get("/dashboard")
def read_dashboard(
    site: ThisSite, actor: Viewer, query: Annotated[parameters.PeriodQuery, Query()]
) -> dashboard.Dashboard:
    """Volumes, turnaround, failures, retakes and agreement with graders."""
    return dashboard.read_dashboard(site.database, *query.days(), actor, routine_share=site.settings.review_sample)


@router.get("/audit")
def read_trail(site: ThisSite, actor: Admin, query: Annotated[parameters.TrailQuery, Query()]) -> list[trail.Entry]:
    """The audit trail, newest first, for an admin."""
    return trail.read_trail(site.database, actor, **query.model_dump())


@router.get("/openapi.json")
def read_schema(request: Request, actor: Viewer) -> dict[str, Any]:
    """This API's OpenAPI description."""
    schema: dict[str, Any] = request.app.openapi()
    return schema


def _download(lines: Iterator[str], media_type: str, name: str) -> StreamingResponse:
    # Each chunk costs a change of thread. The first is read now, while a failure can still set the status.
    chunks = iter(lambda: "".join(islice(lines, 500)), "")
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chain([next(chunks, "")], chunks), headers=headers, media_type=media_type)
