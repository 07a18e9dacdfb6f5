"""An installation with made-up findings, and clients of its web application."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import cache

from argon2 import PasswordHasher
from fastapi.testclient import TestClient

from db import accounts, destinations
from db.accounts import Role
from db.filters import Filters
from db.queries import find_results
from pipeline.card import read_card
from tests.db.records import frame, route, screen, uid
from tests.parts.sources import retina, write_source
from worker.web.access import COOKIE, csrf_token
from worker.web.app import make_app

PASSWORD = "correct horse battery"
CHEAP_HASH = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)
card = cache(read_card)


class Clinic:
    """It has an account for each role, named after the role."""

    def __init__(self, site):
        self.site, self.database = site, site.database
        self.app = make_app(site, card(), lambda: True)
        destinations.configure(self.database, [route(kinds=("sc", "seg", "sr"))])
        for role in Role:
            accounts.add(self.database, role.value, role, CHEAP_HASH, "test")

    def screen(self, findings=None, **header):
        """Store a photograph with its result, and return the result's ID."""
        made = frame(**{"model_version": card().version, **(findings or {})})
        path, source = f"images/{uid()}.dcm", uid()
        write_source(self.site.file(path), retina(512))
        self.site.file(made.report).parent.mkdir(exist_ok=True)
        self.site.file(made.report).write_bytes(b"report")
        made = replace(made, pixel_sha256=header.pop("pixels", uid()))
        screen(self.database, made, path=path, sop_instance_uid=source, **header)
        return next(find_results(self.database, Filters(source=source), "test")).id

    def stranger(self, address="127.0.0.1", scheme="http"):
        return TestClient(self.app, f"{scheme}://127.0.0.1", client=(address, 1), follow_redirects=False)

    def browser(self, name):
        """A client with a session."""
        client = self.stranger()
        client.cookies.set(COOKIE, accounts.open_session(self.database, name, "127.0.0.1", timedelta(minutes=30)))
        return client

    def program(self, name):
        """A client with a token."""
        client = self.stranger()
        token = accounts.issue_token(self.database, name, timedelta(days=1), "test")
        client.headers["Authorization"] = f"Bearer {token}"
        return client


def submit(client, path, **fields):
    return client.post(path, data={"csrf": csrf_token(client.cookies[COOKIE]), **fields})


def sign_in(client, name, password=PASSWORD, **fields):
    csrf = re.search(r'name="csrf" value="(\w+)"', client.get("/sign-in").text)[1]
    return client.post("/sign-in", data={"csrf": csrf, "name": name, "password": password, **fields})
