"""A grader's round in Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from pipeline.findings import Eye
from tests.db.records import uid
from tests.parts.programs import require
from tests.web.clinic import PASSWORD
from worker.web.server import serving

FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE_MS = 120_000
HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def page(clinic):
    """It fails the test if a script fails, a dialog opens, or anything is blocked or missing."""
    program, complaints = require("chromium"), []
    expect.set_options(timeout=PATIENCE_MS)
    with serving(clinic.app, clinic.site.settings) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        page = browser.new_page(base_url=url, viewport={"width": 1440, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        yield page
        browser.close()
    assert complaints == []


def test_sign_in_filter_open_toggle_correct_and_find_it_in_the_trail(clinic, page):
    clinic.screen(patient_id="SOMEONE-ELSE")
    header = {"study_instance_uid": uid(), "patient_id": "P-7", "patient_name": HOSTILE}
    eyes = [clinic.screen({"eye": eye}, **header) for eye in Eye]

    page.goto("/")
    page.get_by_label("Name").fill("admin")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("[data-row]")).to_have_count(2)

    page.get_by_label("Patient ID").fill("p-7")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("[data-row]")).to_have_text([HOSTILE])
    with page.expect_navigation():
        page.keyboard.press("j")
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    first = int(page.url.rpartition("/")[2])

    stage, cup = page.locator(".stage"), page.locator(".stage .cup")
    outlined = stage.screenshot()
    page.get_by_label("Optic cup").uncheck()
    expect(cup).to_be_hidden()
    expect(page.locator(".stage .disc")).to_be_visible()
    assert stage.screenshot() != outlined
    page.keyboard.press("c")
    expect(cup).to_be_visible()

    page.keyboard.type("32")
    page.keyboard.press("Enter")
    expect(page.locator("#comment:invalid")).to_have_value("2")
    for key in ("Backspace", "Escape", "2"):
        page.keyboard.press(key)
    page.keyboard.type("A large disc, 1 of a pair")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.url.endswith(f"/results/{sum(eyes) - first}#saved")
    page.keyboard.press("a")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_be_visible()
    expect(page.locator("[data-row]")).to_have_text(["Example, Erin"])

    page.get_by_role("link", name="Audit trail").click()
    page.get_by_label("What").select_option("corrected")
    with page.expect_navigation():
        page.get_by_role("button", name="Filter").click()
    entry = page.locator("tbody tr")
    expect(entry).to_have_count(1)
    expect(entry).to_contain_text("admin")
    entry.get_by_role("link", name=str(first)).click()
    expect(page.locator(".entry", has_text="Corrected by").locator(".badge")).to_have_text("Review")
    expect(page.locator("blockquote")).to_have_text("A large disc, 1 of a pair")
    expect(page.get_by_role("cell", name="Correction SC")).to_be_visible()
