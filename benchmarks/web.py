"""The API and the pages of a real `serve` that holds 10,000 results, beside `/health`, which does nothing.

The case is a diseased photograph of 12 megapixels that it has just screened.
"""

from datetime import timedelta
from functools import partial

import requests

from benchmarks.bench import Bench
from benchmarks.camera import LARGE, Shot
from benchmarks.commands import peak_memory
from benchmarks.installation import installed
from benchmarks.queries import filled
from benchmarks.tables import megabytes, milliseconds, print_table
from benchmarks.timing import medians, seconds
from db import accounts
from db.database import Database
from tests.parts.programs import free_port
from worker.web.access import COOKIE

USER = "benchmark"
PATHS = [
    "/health",
    "/ready",
    "/metrics",
    "/api/results",
    "/api/results?patient=P1",
    "/api/results/{}",
    "/api/results/{}/case",
    "/api/results/{}/provenance",
    "/api/worklist",
    "/api/dashboard",
    "/api/audit",
    "/api/export",
    "/",
    "/results",
    "/results/{}",
    "/results/{}/provenance",
    "/results/{}/photograph.jpg",
    "/results/{}/disc.jpg",
    "/results/{}/report.png",
    "/dashboard",
    "/audit",
]


def measure(bench: Bench) -> None:
    port, rows = free_port(), []
    with (
        filled(bench.scale(10_000, 100), None) as full,
        installed(bench.folder, data=str(full.settings.data), web_port=port) as site,
        _signed_in(full.database) as client,
    ):
        (result,) = site.screen(bench.camera.dicoms(Shot(LARGE, diseased=True), 1)).results

        def ask(path: str, body: object = None) -> int:
            url = f"http://127.0.0.1:{port}{path.format(result.id)}"
            answer = client.request("POST" if body else "GET", url, json=body, allow_redirects=False, timeout=120)
            assert answer.status_code in (200, 201), f"{path}: {answer.status_code} {answer.text[:500]}"
            return len(answer.content)

        asks = {f"GET {path}": partial(ask, path) for path in PATHS}
        asks["POST /api/results/{}/reviews"] = partial(ask, "/api/results/{}/reviews", {"correction": None})
        for name, request in asks.items():
            first, (later,) = seconds(request), medians([request], bench.scale(5, 1))
            rows.append([name.format("ID"), milliseconds(first), milliseconds(later), f"{request() / 1000:,.1f}"])
        print_table(["Request", "First, ms", "Later, ms", "kB"], rows)
        print(f"Peak memory of the process that answers: {megabytes(peak_memory([site.serve.main]))}.")


def _signed_in(database: Database) -> requests.Session:
    """An admin, with a token for the API and a session for the pages."""
    client, hour = requests.Session(), timedelta(hours=1)
    client.trust_env = False
    accounts.add(database, USER, accounts.Role.ADMIN, "no password has this hash", USER)
    client.headers["Authorization"] = f"Bearer {accounts.issue_token(database, USER, hour, USER)}"
    client.cookies.set(COOKIE, accounts.open_session(database, USER, "127.0.0.1", hour))
    return client
