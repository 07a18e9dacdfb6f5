import csv
import json
from dataclasses import fields
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from db.filters import Filters
from pipeline.findings import Eye


def test_filtering_sorting_paging_summaries_and_exports_agree(clinic):
    days = [date(2026, 3, 20), date(2026, 4, 1), date(2026, 3, 2), date(2026, 3, 31)]
    ids = [clinic.screen(study_date=day) for day in days]
    clinic.screen({"eye": Eye.RIGHT}, study_date=days[0])
    client = clinic.program("viewer")
    asked = {"since": "March 2026", "until": "2026-03", "eye": "L", "review": "unreviewed", "patient": " p-1001 "}
    ordered = asked | {"sort": "date", "descending": "false"}
    page = client.get("/api/results", params=ordered | {"offset": 1, "limit": 1}).json()
    assert (page["total"], [row["id"] for row in page["rows"]]) == (3, [ids[0]])
    lines = client.get("/api/export", params=ordered | {"format": "json"}).text.splitlines()
    assert [json.loads(line)["id"] for line in lines] == [ids[2], ids[0], ids[3]]
    table = csv.DictReader(client.get("/api/export", params=ordered).text.splitlines())
    assert table.fieldnames == list(page["rows"][0]) == list(json.loads(lines[0]))
    assert [(row["group"], row["refer"]) for row in client.get("/api/summary", params=asked).json()] == [("2026-03", 3)]
    exports = clinic.program("admin").get("/api/audit", params={"by": "viewer", "action": "exported"}).json()
    assert len(exports) >= 2


def test_a_review_and_a_withdrawal(clinic):
    url, client = f"/api/results/{clinic.screen()}", clinic.program("admin")
    assert client.post(f"{url}/reviews", json={"comment": "Says nothing"}).status_code == 422
    misspelt = {"correction": {"recommendation": "refer", "glaucome": True}, "comment": "A thin rim"}
    assert "glaucome" in client.post(f"{url}/reviews", json=misspelt).json()["detail"]
    correction = {"correction": {"recommendation": "review", "glaucoma": False}}
    assert "comment" in client.post(f"{url}/reviews", json=correction).json()["detail"]
    assert client.post(f"{url}/reviews", json=correction | {"comment": "A large disc"}).status_code == 201
    row = client.get(url).json()
    assert (row["recommendation"], row["verdict"], row["reviewer"]) == ("refer", "review", "admin")
    assert client.post(f"{url}/withdrawal", json={"reason": "Wrong patient"}).status_code == 204
    assert client.get("/api/results").json()["total"] == 0
    assert client.post(f"{url}/reviews", json={"correction": None}).status_code == 409


def test_a_mistake_is_named(clinic):
    client = clinic.program("viewer")
    for path, status, cause in (
        ("results?pateint=1", 422, "pateint"),
        ("results?since=31.2.2026", 422, "since"),
        ("export?mcdr_min=nan", 422, "mcdr_min"),
        ("export?since=2026&until=2025", 422, "2025"),
        ("results?eye=both", 422, "'R' or 'L'"),
        ("results/99999999999999999999", 422, "result_id"),
        ("results/7", 404, "7"),
    ):
        answer = client.get(f"/api/{path}")
        assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text


def test_no_query_string_is_a_server_error(clinic):
    clinic.screen()
    client = clinic.browser("admin")
    awkward = st.sampled_from(["\0", "0001-01-01", "9999-12-31", "-1", "1e999", "9" * 30, "true", "%", "today"])

    @given(
        st.sampled_from(["/", "/results", "/dashboard", "/audit", "/api/export", "/api/summary"]),
        st.sampled_from(["patient", "since", "until", "offset", "mcdr_min", "by", "before", "camera"]),
        awkward | st.text(),
    )
    def ask(path, name, value):
        assert client.get(path, params={name: value}).status_code in (200, 422)

    ask()


def test_the_schema_describes_every_filter_and_asks_for_a_token(clinic):
    paths = clinic.program("viewer").get("/api/openapi.json").json()["paths"]
    described = {each["name"]: each.get("description") for each in paths["/api/results"]["get"]["parameters"]}
    assert set(described) == {"sort", "descending", "offset", "limit", *(field.name for field in fields(Filters))}
    assert (described["accession"], described["study"]) == ("A whole accession number.", "A Study Instance UID.")
    assert all(operation["security"] == [{"token": []}] for path in paths.values() for operation in path.values())
