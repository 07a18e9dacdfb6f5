"""The pages that show many results: the worklist, the search, the dashboard and the audit trail."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from worker.web import api, charts, parameters
from worker.web.access import Admin, Viewer
from worker.web.context import ThisSite
from worker.web.rendering import render

router = APIRouter()


@router.get("/")
def worklist(
    request: Request, site: ThisSite, actor: Viewer, query: Annotated[parameters.WorklistQuery, Query()]
) -> Response:
    found = api.read_worklist(site, actor, query)
    return render(request, "worklist", found=found, query=query, sample=site.settings.review_sample)


@router.get("/results")
def results(
    request: Request, site: ThisSite, actor: Viewer, query: Annotated[parameters.ResultsQuery, Query()]
) -> Response:
    return render(request, "results", found=api.list_results(site, actor, query), query=query)


@router.get("/dashboard")
def dashboard(
    request: Request, site: ThisSite, actor: Viewer, query: Annotated[parameters.PeriodQuery, Query()]
) -> Response:
    board = api.read_dashboard(site, actor, query)
    return render(request, "dashboard", board=board, days=query.days(), chart=charts.volumes(board.days, *query.days()))


@router.get("/audit")
def trail(request: Request, site: ThisSite, actor: Admin, query: Annotated[parameters.TrailQuery, Query()]) -> Response:
    return render(request, "audit", entries=api.read_trail(site, actor, query), query=query)


@router.get("/api-reference")
def api_reference(request: Request, actor: Viewer) -> Response:
    return render(request, "api", schema=api.read_schema(request, actor))
