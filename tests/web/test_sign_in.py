from datetime import timedelta

import pytest
from sqlalchemy import update
from typer.testing import CliRunner

from db import accounts
from db.accounts import Credential, SignInAttempt
from db.columns import now
from tests.db.records import column
from tests.web.clinic import PASSWORD, sign_in, submit
from worker.cli import app
from worker.errors import EXPLAINED
from worker.web.access import COOKIE


def change(clinic, table, **values):
    with clinic.database.write() as session:
        session.execute(update(table).values(**values))


def users(clinic, *words, password=None):
    words = ["users", *words, *(["--password-stdin"] if password else []), "--data", str(clinic.site.settings.data)]
    return CliRunner().invoke(app, words, input=password and f"{password}\n", catch_exceptions=False).stdout


def test_signing_in_replaces_the_cookie_and_signing_out_ends_the_session(clinic):
    client = clinic.stranger(scheme="https")
    assert client.get("/results?eye=L").headers["location"] == "/sign-in?then=%2Fresults%3Feye%3DL"
    before = client.get("/sign-in").cookies[COOKIE]
    answer = sign_in(client, " Viewer ", then="/results?eye=L")
    assert answer.headers["location"] == "/results?eye=L"
    assert all(flag in answer.headers["set-cookie"] for flag in ("HttpOnly", "SameSite=lax", "Secure"))
    secret = client.cookies[COOKIE]
    assert secret not in [before, *column(clinic.database, Credential.sha256)]
    assert client.get("/").status_code == 200
    submit(client, "/sign-out")
    client.cookies.set(COOKIE, secret)
    assert client.get("/").status_code == 303


def test_signing_in_never_leads_to_another_site(clinic):
    for then in ("https://example.org", "//example.org", "/\\example.org", "/\t/example.org", "/\r\nSet-Cookie: a=b"):
        assert sign_in(clinic.stranger(), "viewer", then=then).headers["location"] == "/"


def test_guessing_is_throttled_without_locking_the_owner_out(clinic):
    guesser = clinic.stranger("192.0.2.7", "https")
    assert [sign_in(guesser, "admin", "guess").status_code for _ in range(6)] == [401] * 5 + [429]
    assert sign_in(guesser, "admin").status_code == 429
    assert sign_in(clinic.stranger(), "admin").status_code == 303
    change(clinic, SignInAttempt, attempted_at=now() - accounts.THROTTLE_WINDOW)
    assert sign_in(guesser, "admin").status_code == 303


def test_the_trail_has_sign_ins_but_not_an_unknown_name(clinic):
    client = clinic.stranger()
    assert sign_in(client, "my-secret-password", "").text == sign_in(client, "viewer", "wrong").text
    sign_in(client, "admin")
    entries = [(entry["actor"], entry["action"]) for entry in client.get("/api/audit").json()]
    assert {("(unknown)", "sign_in_failed"), ("viewer", "sign_in_failed"), ("admin", "signed_in")} <= set(entries)


def test_a_session_lasts_while_it_is_used_but_no_longer_than_a_shift(clinic):
    client = clinic.browser("viewer")
    change(clinic, Credential, expires_at=now() + timedelta(minutes=5))
    client.get("/")
    assert column(clinic.database, Credential.expires_at)[0] > now() + timedelta(minutes=25)
    soon = now() + timedelta(minutes=5)
    change(clinic, Credential, created_at=soon - accounts.LONGEST_SESSION, expires_at=soon)
    client.get("/")
    assert column(clinic.database, Credential.expires_at) == [soon]
    change(clinic, Credential, expires_at=now())
    assert client.get("/").status_code == 303


def test_an_accounts_life_through_the_users_command(clinic):
    users(clinic, "add", "Grader", "--role", "reviewer", password="caf\u00e9 au lait, twice")
    browser, program = clinic.stranger(), clinic.stranger()
    assert sign_in(browser, "grader", "cafe\u0301 au lait, twice").status_code == 303
    program.headers["Authorization"] = f"Bearer {users(clinic, 'token', 'grader').strip()}"
    assert program.get("/api/audit").status_code == 403
    users(clinic, "role", "grader", "admin")
    assert (program.get("/api/audit").status_code, browser.get("/audit").status_code) == (200, 200)
    users(clinic, "password", "grader", password=PASSWORD)
    assert (program.get("/api/audit").status_code, browser.get("/audit").status_code) == (200, 303)
    users(clinic, "disable", "grader")
    assert "disabled" in users(clinic, "list")
    assert sign_in(browser, "grader").status_code == 401
    users(clinic, "enable", "grader")
    assert (program.get("/api/audit").status_code, sign_in(browser, "grader").status_code) == (401, 303)


def test_a_programs_account_has_only_its_tokens(clinic):
    users(clinic, "add", "registry", "--no-password")
    program = clinic.program("registry")
    assert sign_in(clinic.stranger(), "registry", "").status_code == 401
    assert (program.get("/api/results").status_code, program.get("/results").status_code) == (200, 303)
    users(clinic, "revoke", str(accounts.tokens(clinic.database)[0].id))
    assert program.get("/api/results").status_code == 401


@pytest.mark.parametrize(
    ("words", "password", "message"),
    [
        (["add", "new"], "short", "12 characters"),
        (["add", "ADMIN", "--no-password"], None, "already"),
        (["add", "os:root", "--no-password"], None, "a-z"),
        (["token", "nobody"], None, "no account"),
        (["revoke", "7"], None, "no token"),
    ],
)
def test_the_users_command_names_a_mistake(clinic, words, password, message):
    with pytest.raises(EXPLAINED, match=message):
        users(clinic, *words, password=password)


def test_a_huge_body_is_refused_unread(clinic):
    assert sign_in(clinic.stranger(), "admin", "x" * 100_000).status_code == 413
