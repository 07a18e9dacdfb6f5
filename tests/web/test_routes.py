"""Every route, found in the application itself, against every kind of asker."""

import re

from fastapi.routing import iter_route_contexts

from db.accounts import Role
from tests.web.clinic import submit
from worker.web.access import COOKIE

OPEN = {"GET /sign-in", "POST /sign-in", "GET /health", "GET /ready", "GET /metrics", "MOUNT /static"}
LEAST_ROLE = {
    "POST /results/{result_id}/reviews": Role.REVIEWER,
    "POST /api/results/{result_id}/reviews": Role.REVIEWER,
    "POST /results/{result_id}/withdrawal": Role.ADMIN,
    "POST /api/results/{result_id}/withdrawal": Role.ADMIN,
    "GET /audit": Role.ADMIN,
    "GET /api/audit": Role.ADMIN,
    "POST /sign-out": Role.VIEWER,
}
"""Any other route must only read, and needs a viewer."""


def guarded_routes(app):
    found = {
        f"{method} {route.path}" for route in iter_route_contexts(app.routes) for method in route.methods or ["MOUNT"]
    }
    assert found > OPEN | set(LEAST_ROLE)
    assert [route for route in found - OPEN - set(LEAST_ROLE) if not route.startswith("GET ")] == []
    return sorted(found - OPEN)


def ask(client, route):
    """A POST has an empty body, so one that is let in is then found wanting, and changes nothing."""
    method, path = re.sub(r"\{\w+\}", "1", route).split()
    if method == "POST" and not path.startswith("/api/") and COOKIE in client.cookies:
        return submit(client, path)
    return client.request(method, path)


def test_the_signed_out_are_refused(clinic):
    clinic.screen()
    with_form, with_guess = clinic.stranger(), clinic.stranger()
    with_form.get("/sign-in")
    with_guess.headers["Authorization"] = f"Bearer {clinic.browser('admin').cookies[COOKIE]}"
    for route in guarded_routes(clinic.app):
        for client in (clinic.stranger(), with_form, with_guess):
            answer = ask(client, route)
            if " /api/" in route:
                assert answer.status_code == 401, route
            elif route.startswith("POST") and client is not with_form:
                assert answer.status_code == 403, route
            else:
                assert (answer.status_code, answer.headers["location"][:8]) == (303, "/sign-in"), route
            assert "P-1001" not in answer.text


def test_each_role_gets_exactly_its_routes(clinic):
    clinic.screen()
    for role in Role:
        program = clinic.program(role)
        for route in guarded_routes(clinic.app):
            answer = ask(program if " /api/" in route else clinic.browser(role), route)
            if not role.covers(LEAST_ROLE.get(route, Role.VIEWER)):
                assert (answer.status_code, "role" in answer.text) == (403, True), (role, route)
            elif route.startswith("GET"):
                assert answer.status_code == (303 if "/studies/" in route else 200), (role, route)
            else:
                assert answer.status_code == (303 if route == "POST /sign-out" else 422), (role, route)
            assert answer.headers["cache-control"] == "no-store"


def test_no_form_is_taken_without_its_token_or_from_another_site(clinic):
    clinic.screen()
    admin, other = clinic.browser("admin"), clinic.browser("admin")
    other.headers["Sec-Fetch-Site"] = "same-site"
    for route in [route for route in [*guarded_routes(clinic.app), "POST /sign-in"] if route.startswith("POST")]:
        path = route.split()[1].format(result_id=1)
        refusal = 401 if path.startswith("/api/") else 403
        assert admin.post(path).status_code == refusal
        assert submit(admin, path, csrf="é" * 64).status_code == refusal
        assert submit(other, path).status_code == refusal


def test_plain_http_from_another_machine_gets_only_health_and_metrics(clinic):
    clinic.screen()
    plain = clinic.stranger("192.0.2.7")
    plain.cookies = clinic.browser("admin").cookies
    for route in [*guarded_routes(clinic.app), "GET /sign-in", "POST /sign-in"]:
        answer = ask(plain, route)
        assert (answer.status_code, "HTTPS" in answer.text) == (403, True), route
    assert [plain.get(path).status_code for path in ("/health", "/ready", "/metrics")] == [200] * 3
