"""Health, readiness and metrics. They need no sign-in, so they say nothing of patients or settings."""

from collections.abc import Callable

from fastapi import FastAPI, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from db import schema
from db.errors import DbError
from worker.site import Site
from worker.web.metrics import SiteCollector


def make_app(site: Site, can_analyse: Callable[[], bool]) -> FastAPI:
    app = FastAPI(title="fundus-pacs", openapi_url=None)

    @app.get("/health")
    async def health() -> dict[str, bool]:
        return {"alive": True}

    @app.get("/ready")
    def ready() -> JSONResponse:
        checks = {
            "database": _database_answers(site),
            "disk": site.free_bytes() > site.settings.limits.free_bytes,
            "analyser": can_analyse(),
        }
        return JSONResponse(checks, 200 if all(checks.values()) else 503)

    @app.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest(SiteCollector(site)), media_type=CONTENT_TYPE_LATEST)

    return app


def _database_answers(site: Site) -> bool:
    try:
        schema.require_current(site.database)
    except DbError:
        return False
    return True
