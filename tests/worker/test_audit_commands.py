import csv
import json
import os
from datetime import date
from io import StringIO

import numpy as np
from rich.progress import Progress
from sqlalchemy import text

from pipeline.manifest import read_manifest
from pipeline.photograph import read_photograph
from pipeline.training.examples import prepare
from tests.db.records import found, review, screen, shot, withdraw
from tests.parts.sources import retina, write_source
from tests.web.clinic import Clinic, submit


def ids(done):
    return [json.loads(line)["id"] for line in done.out.splitlines()]


def test_the_suspicious_eyes_of_march_that_nobody_reviewed(command, database):
    for day, mcdr in (
        (date(2025, 3, 1), 0.5),
        (date(2025, 3, 31), 0.6),
        (date(2025, 3, 9), 0.5),
        (date(2025, 4, 1), 0.5),
    ):
        screen(database, shot("R", "review", confidence_region="suspicious", mcdr=mcdr), study_date=day)
    screen(database)
    review(database, 3)
    march = ("--since", "March 2025", "--until", "2025-03")
    words = ("results", *march, "--confidence-region", "suspicious", "--review", "unreviewed")
    assert ids(command(*words, "--format", "json")) == [2, 1]
    assert ids(command(*words, "--format", "json", "--sort", "mcdr", "--ascending", "--offset", 1)) == [2]
    assert command(*words, "--count").out == "2\n"
    months = csv.DictReader(StringIO(command("results", "--summary", "month", "--format", "csv").out))
    assert [(month["group"], month["photographs"]) for month in months] == [("2025-03", "4"), ("2025-04", "1")]
    assert "Example Optics Fundus 45" in command("results", "--summary", "camera").out
    assert "Swap them" in command("results", "--mcdr-min", 0.9, "--mcdr-max", 0.1).err


def test_the_table_shows_the_graders_verdict_first(command, database):
    screen(database, shot("R", "routine"))
    review(database, 1, "refer")
    assert "refer, corrected from routine" in command("results").out


def test_withdraw_needs_a_reason_and_takes_the_photograph_out(command, database):
    screen(database, sop_instance_uid="1.2.3")
    assert "Say why" in command("withdraw", "1.2.3", "--reason", " ").err
    assert "P-1001" in command("withdraw", "1.2.3", "--reason", "Wrong patient").out
    assert "was withdrawn" in command("withdraw", 1, "--reason", "Again").err
    assert [ids(command("results", "--format", "json", *more)) for more in ([], ["--withdrawn"])] == [[], [1]]
    latest = json.loads(command("audit", "show", 1).out)["trail"]
    assert [entry["action"] for entry in latest] == ["exported", "withdrawn", "analysed", "received"]
    assert (latest[1]["actor"][:3], latest[1]["detail"]) == ("os:", {"reason": "Wrong patient"})


def test_withdraw_refuses_to_write_a_report_that_the_service_could_not_read(command, database, monkeypatch):
    screen(database)
    monkeypatch.setattr(os, "getuid", lambda: os.geteuid() + 1)
    assert "the service's user" in command("withdraw", 1, "--reason", "Wrong patient").err
    assert found(database) == [1]


def test_audit_verify_fails_on_an_altered_entry(command, database):
    screen(database)
    command("results", "--patient", "[red]")
    assert '"patient": "[red]"' in command("audit", "log").out
    sound = command("audit", "verify")
    assert (sound.code, command("audit", "verify", "--anchor", sound.out.split()[-1]).code) == (0, 0)
    with database.write() as session:
        session.execute(text("DROP TRIGGER audit_entries_no_update"))
        session.execute(text("UPDATE audit_entries SET at = 'never' WHERE id = 3"))
    done = command("audit", "verify")
    assert (done.code, done.err.startswith("Error: Entry 3 has been altered.")) == (1, True)


def test_reviewed_photographs_make_a_manifest_that_training_reads(command, site, database, tmp_path):
    out, pixels = tmp_path / "export", retina(64)
    write_source(site.file("a.dcm"), pixels)
    for path, patient in (
        ("a.dcm", "=A"),
        ("a.dcm", "=A"),
        ("a.dcm", "B"),
        ("gone.dcm", "C"),
        ("a.dcm", "D"),
        ("a.dcm", "E"),
    ):
        screen(database, path=path, patient_id=patient)
    assert "Review some" in command("manifest", "--out", out).err
    for number in 1, 3, 4, 5:
        review(database, number)
    review(database, 2, "routine")
    withdraw(database, 5)
    assert "manifest.csv: 3. Left out, as gone or not in colour: 1." in command("manifest", "--out", out).out
    rows = read_manifest(out / "manifest.csv")
    labels = {each.image.stem: (each.patient, each.eye, each.glaucoma, each.retinal_disease) for each in rows}
    assert labels == {"1": ("1", "L", True, True), "2": ("1", "L", False, False), "3": ("3", "L", True, True)}
    assert np.array_equal(read_photograph(rows[0].image), pixels)
    assert "not empty" in command("manifest", "--out", out).err


def test_what_is_graded_on_the_pages_passes_the_data_check_of_training(command, site, database, tmp_path):
    clinic = Clinic(site)
    agreed, corrected = clinic.screen(patient_id="A"), clinic.screen(patient_id="B", camera_model='"45", wide')
    write_source(site.file("red-free.dcm"), retina()[..., [1, 1, 1]])
    screen(database, shot("L", "not_analysed"), path="red-free.dcm", patient_id="C")
    grader = clinic.browser("reviewer")
    for result_id, form in (
        (agreed, {"choice": "agree"}),
        (corrected, {"choice": "refer", "eye": "R", "glaucoma": "false", "comment": "The other eye"}),
        (corrected + 1, {"choice": "refer", "glaucoma": "true", "comment": "A notch"}),
    ):
        assert submit(grader, f"/results/{result_id}/reviews", **form).status_code == 303
    printed = command("manifest", "--out", tmp_path / "export").out
    examples = prepare(tmp_path / "export/manifest.csv", tmp_path / "fields", Progress(disable=True))
    labels = {(each.row.source, each.eye, each.row.glaucoma, each.row.retinal_disease) for each in examples}
    assert labels == {("Example Optics Fundus 45", "L", True, True), ('Example Optics "45", wide', "R", False, None)}
    assert all(each.pixels().any() for each in examples)
    assert "not in colour: 1." in printed
