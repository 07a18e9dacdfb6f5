import csv
import re
from dataclasses import replace
from datetime import date
from html import unescape
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path
from PIL import Image
from scipy.special import expit

from pipeline.findings import ConfidenceRegion, Eye, Glaucoma, Recommendation, RetinaAssessment
from tests.db.records import uid
from tests.parts.findings import example_findings
from tests.web.clinic import card, submit
from worker.web import charts

LISTS = ["/?everything=on", "/results", "/dashboard?since=2025-03", "/audit", "/api-reference"]
GLAUCOMA = example_findings().glaucoma
CLEAR = replace(GLAUCOMA, diagnosis=Glaucoma.UNLIKELY, confidence_region=ConfidenceRegion.RELIABLE_NORMAL, rnfld=False)
ROUTINE = {
    "recommendation": Recommendation.ROUTINE,
    "reason": None,
    "glaucoma": CLEAR,
    "retina": RetinaAssessment(False, 0.01),
}


def words(client, path):
    answer = client.get(path)
    assert answer.status_code == 200, answer.text
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


@pytest.mark.parametrize("name", ['"><script>alert(1)</script>', "=cmd|' /C calc'!A0", "%_'", "{{ 7 * 7 }}<i>"])
def test_hostile_text_stays_text_in_pages_csv_and_filters(clinic, name):
    clinic.screen(patient_id="x1'")
    header = ("patient_name", "patient_id", "issuer", "accession_number", "camera_model", "station", "calling_ae_title")
    result = clinic.screen(**dict.fromkeys(header, name))
    client = clinic.browser("admin")
    assert submit(client, f"/results/{result}/reviews", choice="review", comment=name).status_code == 303
    for path in [*LISTS[:-1], f"/results/{result}", f"/results/{result}/provenance"]:
        assert name in words(client, path), path
        assert not re.search(r"<script>|<i>", client.get(path).text), path
    for path in ("/results", "/"):
        page = client.get(path, params={"patient": name, **({"everything": "on"} if path == "/" else {})}).text
        assert page.count("data-row") == 1
        assert unescape(re.search(r'name="patient" value="([^"]*)"', page)[1]) == name
    [row] = csv.DictReader(client.get("/api/export", params={"patient": name}).text.splitlines())
    assert row["patient_name"] == (f"'{name}" if name.startswith("=") else name)
    assert "<script>" not in client.get("/results", params={"since": name, name: "1"}).text


def test_no_page_calls_an_eye_normal_or_loads_from_elsewhere(clinic):
    client = clinic.browser("admin")
    assert "No study awaits review" in words(client, "/")
    empty = [words(client, path) for path in LISTS[:-1]]
    case = f"/results/{clinic.screen(ROUTINE)}"
    assert "This does not exclude" in words(client, case)
    for text in [*empty, *(words(client, path) for path in [*LISTS[:-1], case, f"{case}/provenance"])]:
        assert "normal" not in text.lower()
    for path in [*LISTS, case]:
        answer = client.get(path)
        assert "default-src 'self'" in answer.headers["content-security-policy"]
        assert all(re.match(r"/(?!/)|/$|\?", url) for url in re.findall(r'(?:src|href)="([^"]*)"', answer.text))


def test_a_case_shows_its_fellow_eye_earlier_visits_and_confirmed_examples(clinic):
    client, study = clinic.browser("reviewer"), uid()
    example = clinic.screen(patient_id="OTHER-7", patient_name="Other^Olive")
    submit(client, f"/results/{example}/reviews", choice="agree")
    clinic.screen({"glaucoma": replace(GLAUCOMA, mcdr=0.58)}, study_date=date(2023, 1, 9), camera_model="Old")
    clinic.screen({"eye": Eye.RIGHT, "glaucoma": replace(GLAUCOMA, mcdr=0.45)}, study_instance_uid=study)
    case = f"/results/{clinic.screen(study_instance_uid=study)}"
    shown = words(client, case)
    for expected in ("MCDR 0.70 0.45 +0.25", "2023-01-09 0.58", "different cameras", "1 · Glaucoma"):
        assert expected in shown
    assert f"/results/{example}/disc.jpg" in client.get(case).text
    assert not re.search("OTHER-7|Olive", client.get(case).text)


def test_a_correction_that_is_refused_keeps_what_was_chosen(clinic):
    client, case = clinic.browser("reviewer"), f"/results/{clinic.screen()}"
    answer = submit(client, f"{case}/reviews", choice="review", glaucoma="False", comment=" ")
    assert (answer.status_code, "Not saved" in answer.text) == (422, True)
    assert re.search(r'value="review"[^>]*checked', answer.text)
    assert re.search(r'value="False" selected', answer.text)
    assert client.get(f"/api{case}").json()["review"] == "unreviewed"


def test_twins_are_named_and_a_withdrawn_photograph_cannot_be_graded(clinic):
    clinic.screen(pixels="same", patient_id="FIRST")
    client, case = clinic.browser("admin"), f"/results/{clinic.screen(pixels='same')}"
    assert "also filed under patient FIRST" in words(client, case)
    submit(client, f"{case}/withdrawal", reason="Wrong patient")
    assert "Do not act on its result" in words(client, case)
    assert "/reviews" not in client.get(case).text
    assert submit(client, f"{case}/reviews", choice="agree").status_code == 409


def test_a_case_with_no_measurements_no_file_or_another_model_still_opens(clinic):
    client = clinic.browser("viewer")
    nothing = {"recommendation": Recommendation.RETAKE, "glaucoma": None, "retina": None, "segments": ()}
    retake = clinic.screen(nothing | {"eye": None, "eye_source": None})
    assert "No disease has been excluded" in words(client, f"/results/{retake}")
    clinic.screen(patient_id="SEEN", study_date=date(2020, 5, 6))
    assert "2020-05-06 0.70" in words(client, f"/results/{clinic.screen(nothing, patient_id='SEEN')}")
    older = f"/results/{clinic.screen({'model_version': 'older'})}"
    assert "regions are not drawn" in words(client, older)
    clinic.site.file(client.get(f"/api{older}").json()["path"]).unlink()
    assert "Look for it in the PACS" in words(client, older)
    assert client.get(f"{older}/photograph.jpg").status_code == 404


def test_the_disc_picture_is_the_part_of_the_photograph_that_its_outlines_are_drawn_on(clinic):
    client, case = clinic.browser("viewer"), f"/results/{clinic.screen()}"
    left, top, width, height = map(
        int, re.findall(r'class="picture" viewBox="(.*?)"', client.get(case).text)[1].split()
    )
    whole, disc = (Image.open(BytesIO(client.get(f"{case}/{name}.jpg").content)) for name in ("photograph", "disc"))
    assert whole.size == (512, 512)
    assert np.abs(np.array(whole.crop((left, top, left + width, top + height)), int) - np.array(disc)).mean() < 2


@given(st.floats(0.16, 0.94), st.floats(-1, 1), st.floats(5, 40), st.floats(-8, 8))
def test_the_planes_regions_are_the_svms(mcdr, isnt_score, a, b):
    limits = {"reliable_normal_below": 0.2, "reliable_glaucoma_above": 0.9}
    regions = charts.regions(card().glaucoma.model_copy(update={"svm": (a, b, -0.55 * a), **limits}))
    p1 = expit(a * (mcdr - 0.55) + b * isnt_score)
    for name, limit in zip(("suspicious", "glaucoma"), limits.values(), strict=True):
        inside = bool(regions[name]) and Path(regions[name]).contains_point((mcdr, isnt_score))
        assert inside == (p1 > limit) or abs(p1 - limit) < 1e-9
