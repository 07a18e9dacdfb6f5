"""Signing in and out."""

import re
import secrets
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from db import accounts
from worker.web import passwords
from worker.web.access import COOKIE, Viewer, address_of, csrf_token, idle_limit
from worker.web.context import ThisSite
from worker.web.rendering import render

router = APIRouter()

Field = Annotated[str, Form()]
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


@router.get("/sign-in")
def sign_in_page(request: Request, then: str = "/") -> Response:
    return _form(request, then)


@router.post("/sign-in")
def sign_in(request: Request, site: ThisSite, name: Field = "", password: Field = "", then: Field = "/") -> Response:
    address = address_of(request)
    if not accounts.admit_attempt(site.database, name, address):
        minutes = accounts.THROTTLE_WINDOW.seconds // 60
        return _form(request, then, f"Too many failed attempts. Try again in {minutes} minutes.", 429)
    if not passwords.is_right(password, accounts.password_hash(site.database, name)):
        accounts.record_failure(site.database, name, address)
        return _form(request, then, "The name or the password is wrong.", 401)
    secret = accounts.open_session(site.database, name, address, idle_limit(site))
    return _with_cookie(request, RedirectResponse(then if _OWN_PATH.fullmatch(then) else "/", 303), secret)


@router.post("/sign-out")
def sign_out(request: Request, site: ThisSite, actor: Viewer) -> Response:
    accounts.close_session(site.database, request.cookies[COOKIE], actor)
    response = RedirectResponse("/sign-in", 303)
    response.delete_cookie(COOKIE)
    return response


def _form(request: Request, then: str, problem: str | None = None, status: int = 200) -> Response:
    """Before sign-in the cookie names no session, and serves only to tie the form to this browser."""
    cookie = request.cookies.get(COOKIE) or secrets.token_hex(32)
    page = render(request, "sign-in", status, then=then, problem=problem, csrf=csrf_token(cookie))
    return _with_cookie(request, page, cookie)


def _with_cookie(request: Request, response: Response, value: str) -> Response:
    response.set_cookie(COOKIE, value, httponly=True, samesite="lax", secure=request.url.scheme == "https")
    return response
