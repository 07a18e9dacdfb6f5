"""Health, readiness and metrics. They need no sign-in, so they say nothing of patients or settings."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from db import schema
from db.errors import DbError
from worker.site import Site
from worker.web.context import ThisSite
from worker.web.metrics import SiteCollector

router = APIRouter()


@router.get("/health")
async def health() -> dict[str, bool]:
    return {"alive": True}


@router.get("/ready")
def ready(request: Request, site: ThisSite) -> JSONResponse:
    checks = {
        "database": _database_answers(site),
        "disk": site.free_bytes() > site.settings.limits.free_bytes,
        "analyser": request.app.state.can_analyse(),
    }
    return JSONResponse(checks, 200 if all(checks.values()) else 503)


@router.get("/metrics")
def metrics(site: ThisSite) -> Response:
    return Response(generate_latest(SiteCollector(site)), media_type=CONTENT_TYPE_LATEST)


def _database_answers(site: Site) -> bool:
    try:
        schema.require_current(site.database)
    except DbError:
        return False
    return True
