"""Errors as JSON for the API, and as a page for people."""

from urllib.parse import urlencode

import structlog
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from db.errors import ConflictError, NotFoundError, RequestError
from worker.errors import EXPLAINED
from worker.web.access import is_api
from worker.web.rendering import render

_STATUSES: dict[type[Exception], int] = {NotFoundError: 404, ConflictError: 409, RequestError: 422}

log = structlog.get_logger()


def explain_in(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, *EXPLAINED):
        app.add_exception_handler(kind, _answer)


def _answer(request: Request, error: Exception) -> Response:
    problem = _as_http(error)
    if is_api(request):
        return JSONResponse({"detail": problem.detail}, problem.status_code, problem.headers)
    if problem.status_code == 401:
        then = f"{request.url.path}?{request.url.query}".rstrip("?") if request.method == "GET" else "/"
        return RedirectResponse("/sign-in" if then == "/" else f"/sign-in?{urlencode({'then': then})}", 303)
    return render(request, "problem", problem.status_code, problem=problem.detail)


def _as_http(error: Exception) -> HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, RequestValidationError):
        causes = (f"{each['loc'][-1]}: {each['msg'].removeprefix('Value error, ')}" for each in error.errors())
        return HTTPException(422, "; ".join(causes))
    if status := _STATUSES.get(type(error)):
        return HTTPException(status, str(error))
    # The message may name the database or a folder, and the asker may not have signed in.
    log.error("request_failed", exc_info=error)
    return HTTPException(503, "The service cannot do this just now. Its log and `fundus-pacs check` say why.")
