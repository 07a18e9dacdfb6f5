"""The web application: its routes, and what holds for every request."""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles

from pipeline.card import Card
from worker.site import Site
from worker.web import api, cases, lists, monitoring, pictures, problems, sign_in
from worker.web.access import require_own_form, require_private_channel

LARGEST_BODY = 64 * 1024
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def make_app(site: Site, card: Card, can_analyse: Callable[[], bool]) -> FastAPI:
    # FastAPI's own schema route needs no sign-in, and its documentation pages load scripts from elsewhere.
    app = FastAPI(title="fundus-pacs", version=version("fundus-pacs"), openapi_url=None)
    app.state.site, app.state.card, app.state.can_analyse = site, card, can_analyse
    private = Depends(require_private_channel)
    app.include_router(monitoring.router, include_in_schema=False)
    app.include_router(api.router, dependencies=[private])
    for pages in (sign_in, lists, cases, pictures):
        app.include_router(pages.router, dependencies=[private, Depends(require_own_form)], include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.middleware("http")(_guard)
    problems.explain_in(app)
    return app


async def _guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    """A body is read before its sender is known, so its size is bounded first."""
    if "transfer-encoding" in request.headers or int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        response: Response = PlainTextResponse(f"A body needs a Content-Length of {LARGEST_BODY} or less.", 413)
    else:
        response = await answer(request)
    response.headers.update(HEADERS)
    return response
