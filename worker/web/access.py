"""Who is asking, and whether they may. A route names one of the roles at the foot, and gets the account's name."""

import hmac
from collections.abc import Callable
from datetime import timedelta
from ipaddress import ip_address
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from db import accounts
from db.accounts import CredentialKind, Role, User
from worker.site import Site
from worker.web.context import site_of
from worker.web.server import trusted_networks

COOKIE = "fundus_pacs_session"

_bearer = HTTPBearer(auto_error=False, scheme_name="token", description="From `fundus-pacs users token NAME`.")


def address_of(request: Request) -> str:
    return request.client.host[:64] if request.client else ""


def idle_limit(site: Site) -> timedelta:
    return timedelta(minutes=site.settings.session_minutes)


def is_api(request: Request) -> bool:
    return request.url.path.startswith("/api/")


def require_private_channel(request: Request) -> None:
    if request.url.scheme != "https" and not _is_trusted(request):
        raise HTTPException(
            403,
            "Patient data and passwords leave this machine over HTTPS only. An administrator can set `web_tls`, or "
            "name a proxy in `web_proxies`.",
        )


def csrf_token(cookie: str) -> str:
    """What a form must repeat. Only a page served to the holder of the cookie shows it."""
    return hmac.new(cookie.encode(), b"csrf", "sha256").hexdigest()


async def require_own_form(request: Request) -> None:
    """Refuse a form that another site has made the browser send."""
    if request.method != "POST":
        return
    cookie, given = request.cookies.get(COOKIE), str((await request.form()).get("csrf"))
    # Another port of the same host can set our cookie, so the browser's own word on the origin is asked too.
    elsewhere = request.headers.get("sec-fetch-site", "same-origin") not in ("same-origin", "none")
    if elsewhere or not cookie or not hmac.compare_digest(given.encode(), csrf_token(cookie).encode()):
        raise HTTPException(403, "This form is out of date, or is from another site. Open the page again.")


def _is_trusted(request: Request) -> bool:
    try:
        address = ip_address(address_of(request))
    except ValueError:
        return False
    return any(address in network for network in trusted_networks(site_of(request).settings))


def _signed_in(request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> User:
    site, user = site_of(request), None
    if bearer and is_api(request):
        user = accounts.identify(site.database, bearer.credentials, CredentialKind.TOKEN, idle_limit(site))
    # The API has no CSRF token, so a browser's session may only read from it.
    elif (cookie := request.cookies.get(COOKIE)) and (request.method == "GET" or not is_api(request)):
        user = accounts.identify(site.database, cookie, CredentialKind.SESSION, idle_limit(site))
    if user is None:
        advice = "Send `Authorization: Bearer TOKEN`, with a token from `fundus-pacs users token` that has not expired."
        raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})
    request.state.user = user
    return user


def _at_least(role: Role) -> Callable[[User], str]:
    def actor(user: Annotated[User, Depends(_signed_in)]) -> str:
        if not user.role.covers(role):
            raise HTTPException(403, f"This needs the {role} role, and {user.name} has the {user.role} role.")
        return user.name

    return actor


Viewer = Annotated[str, Depends(_at_least(Role.VIEWER))]
Reviewer = Annotated[str, Depends(_at_least(Role.REVIEWER))]
Admin = Annotated[str, Depends(_at_least(Role.ADMIN))]
