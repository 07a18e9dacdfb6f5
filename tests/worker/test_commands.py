import csv
import json
import os
import re
import subprocess
import sys
from datetime import date
from io import StringIO

import numpy as np
import pytest

from db import destinations, jobs
from db.models import Delivery, Job
from tests.db.records import claim, column, deliver, receive, route, screen
from tests.parts.findings import example_findings
from tests.parts.pacs import FakePacs
from tests.parts.programs import free_port
from tests.parts.sources import retina, write_source


@pytest.mark.parametrize("words", [["--help"], ["status"], ["results"]])
def test_quick_commands_start_without_torch(database, tmp_path, monkeypatch, words):
    monkeypatch.setenv("FUNDUS_PACS_DATA", str(tmp_path / "data"))
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "worker", *words], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "typer" in imported
    assert not imported & {"torch", "celery", "alembic"}
    assert bool(imported & {"pydantic", "sqlalchemy"}) is (words != ["--help"])


@pytest.mark.parametrize(("chosen", "spins"), [({}, "4000"), ({"OMP_WAIT_POLICY": "PASSIVE"}, "0")])
def test_idle_threads_soon_give_up_their_core_unless_told_otherwise(tmp_path, chosen, spins):
    inherited = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    words = [sys.executable, "-m", "worker", "analyse", write_source(tmp_path / "photograph.dcm", retina(64))]
    done = subprocess.run(
        words, env=inherited | chosen | {"OMP_DISPLAY_ENV": "verbose"}, capture_output=True, text=True
    )
    assert set(re.findall(r"GOMP_SPINCOUNT = '(\d+)'", done.stderr)) == {spins}


def test_a_wrong_data_folder_is_an_error_and_not_an_empty_list(command, tmp_path):
    done = command("results")
    assert (done.code, done.out) == (1, "")
    assert done.err.startswith("Error: There is no database at")
    assert not (tmp_path / "data").exists()


def test_results_as_json_have_the_public_keys(command, database, tmp_path):
    screen(database, sop_instance_uid="1.2.3")
    screen(database, patient_id="other")
    row = json.loads(command("results", "--format", "json", "--patient", "P-1001").out)
    assert row.items() >= {"source": "1.2.3", "study_date": "2025-03-14", **example_findings().summary()}.items()
    assert row["report"].startswith(str(tmp_path / "data"))


@pytest.mark.parametrize("text", ["=cmd|' /C calc'!A0", "+1", "-1", "@SUM(A1)", "\t=1"])
def test_a_formula_stays_text_in_csv_and_a_negative_number_stays_a_number(command, database, text):
    screen(database, patient_name=text)
    (row,) = csv.DictReader(StringIO(command("results", "--format", "csv").out))
    assert (row["patient_name"], row["isnt_score"]) == (f"'{text}", "-0.4")


def test_markup_and_escape_codes_stay_text_in_the_table(command, database):
    screen(database, patient_id="[/red]:eye:\x1b[2J")
    assert "[/red]:eye: [2J" in command("results").out


def test_a_table_says_what_it_leaves_out(command, database):
    screen(database)
    screen(database)
    receive(database)
    done = command("results", "--limit", 1)
    assert "1 of 2" in done.out
    assert "waiting or set aside: 1" in done.err


def test_dates_are_taken_year_first_and_never_guessed(command, database):
    screen(database, study_date=date(2025, 1, 2))
    assert json.loads(command("results", "--format", "json", "--since", "20250102", "--until", "2025-01-02").out)
    done = command("results", "--since", "01/02/2025")
    assert done.code == 2
    assert "01/02/2025" in done.err


def test_status_shows_failures_and_retry_queues_them_again(command, database):
    destinations.configure(database, [route()])
    screen(database)
    deliver(database, status=0xC000, error="The PACS said no.")
    receive(database)
    jobs.fail(database, claim(database).lease, "It broke.", retry_seconds=0)
    jobs.set_aside(database, claim(database).lease, None)
    shown = command("status").out
    assert all(part in shown for part in ("It broke.", "The PACS said no.", "fundus-pacs retry"))
    assert command("retry").out == "Photographs queued again: 1. Objects to send again: 2.\n"
    assert json.loads(command("status", "--json").out)["set_aside"] == 0


def test_reanalysing_everything_must_be_asked_for(command, database):
    screen(database)
    assert "--all" in command("reanalyse").err
    assert column(database, Job.state) == ["done"]
    assert "queued: 1" in command("reanalyse", "--all").out
    assert column(database, Job.priority) == [0, 10]


def test_a_dry_run_lists_the_outcome_that_would_change_and_stores_nothing(command, database, tmp_path):
    write_source(tmp_path / "data/black.dcm", np.zeros((300, 300, 3), np.uint8))
    screen(database, path="black.dcm", patient_id="CHANGED")
    screen(database, path="gone.dcm")
    shown = command("reanalyse", "--dry-run").out
    assert all(part in shown for part in ("CHANGED", "would change: 1 of 1", "is gone: 1"))
    assert column(database, Job.state) == ["done"] * 2


def test_release_names_the_destinations_when_given_another(command, database):
    destinations.configure(database, [route(shadow=True)])
    screen(database)
    assert "There are: pacs" in command("release", "--destination", "pac").err
    assert command("release").out == "Objects released: 2.\n"
    assert column(database, Delivery.state) == ["pending"] * 2


def test_check_passes_on_a_new_installation_and_changes_nothing(command, tmp_path):
    with FakePacs(tmp_path / "pacs") as pacs:
        done = command("check", "--pacs", pacs.peer)
    assert done.code == 0, done.out
    assert f"{pacs.peer} answers" in done.out
    assert not (tmp_path / "data").exists()


def test_check_reports_every_fault_at_once(command, tmp_path, monkeypatch):
    monkeypatch.setenv("FUNDUS_PACS_HOST", "0.0.0.0")
    monkeypatch.setenv("FUNDUS_PACS_LIMITS__FREE_BYTES", str(2**62))
    monkeypatch.setenv("FUNDUS_PACS_DATABASE", f"postgresql://fundus:hunter2@127.0.0.1:{free_port()}/fundus")
    monkeypatch.setenv("FUNDUS_PACS_BROKER", f"redis://:hunter2@127.0.0.1:{free_port()}")
    done = command("check", "--pacs", f"PACS@127.0.0.1:{free_port()}", "--models", tmp_path / "absent")
    assert (done.code, done.out.count("FAILED")) == (1, 6)
    assert "hunter2" not in done.out + done.err


def test_a_worker_needs_a_broker(tmp_path):
    done = subprocess.run([sys.executable, "-m", "worker", "worker"], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 1
    assert "need the `broker` setting" in done.stderr
