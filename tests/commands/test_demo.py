import re
import subprocess
import sys
from types import SimpleNamespace

import httpx2
from PIL import Image
from pydicom import dcmread

from db import jobs
from tests.commands.running import fundus_pacs, json_lines
from tests.db.records import claim, receive, shot
from tests.parts.pacs import FakePacs
from tests.parts.programs import wait_until
from tests.parts.sources import retina, write_source
from tests.web.clinic import sign_in
from worker.demonstration import Service
from worker.settings import Settings
from worker.site import create_site


def test_the_demo_refers_the_simulated_disease_and_labels_it(tmp_path, monkeypatch):
    with FakePacs(tmp_path / "real") as users_pacs, monkeypatch.context() as environment:
        environment.setenv("FUNDUS_PACS_DESTINATIONS", f'{{"real": {{"address": "{users_pacs.peer}"}}}}')
        shown = fundus_pacs("demo", "--out", tmp_path / "demo").stdout
    [folder] = (tmp_path / "demo").iterdir()
    diseased, healthy = json_lines("results", "--data", folder / "data", "--format", "json")
    assert (diseased["recommendation"], diseased["retinal_disease"]) == ("refer", True)
    assert healthy["retinal_disease"] is False
    assert "2 SC, 2 SEG, 2 SR" in shown
    assert "fundus-pacs serve --pacs" in shown
    assert [str(picture) in shown for picture in folder.glob("*.png")] == [True, True]
    labels = {each.PatientID: "Simulated" in each.ImageComments for each in map(dcmread, folder.glob("pacs/sc-*"))}
    assert labels == {healthy["patient_id"]: False, diseased["patient_id"]: True}
    assert not users_pacs.received


def test_the_demo_takes_a_folder_names_what_it_could_not_send_and_stays_up(tmp_path):
    (tmp_path / "mine").mkdir()
    Image.new("RGB", (64, 64), "white").save(tmp_path / "mine/paper.png")
    write_source(tmp_path / "mine/headless.dcm", retina(64), PixelData=None)
    (tmp_path / "mine/empty.jpg").touch()
    command = [sys.executable, "-m", "worker", "demo", tmp_path / "mine", "--out", tmp_path / "demo", "--stay"]
    printed = tmp_path / "printed"
    with printed.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as demo:
        try:
            wait_until(lambda: "Ctrl-C" in printed.read_text() or demo.poll() is not None, "the demo", timeout=300)
            shown = printed.read_text()
            url, name, password = re.search(r"(http://\S+)\s+Name: +(\w+)\s+Password: +(\w+)", shown).groups()
            with httpx2.Client(base_url=url, timeout=60, trust_env=False) as client:
                assert sign_in(client, name, password).status_code == 303
                assert client.get("/api/results").json()["total"] == 2
        finally:
            demo.terminate()
    assert demo.returncode == 0
    assert "Not screened: empty.jpg" in shown
    assert sorted(path.name for path in tmp_path.glob("demo/*/*.png")) == ["1-headless.png", "2-paper.png"]
    assert "The PACS received 2 SC," in shown


def test_the_demo_does_not_wait_for_a_photograph_that_was_set_aside(tmp_path):
    with create_site(Settings.model_construct(data=tmp_path / "data")) as site:
        receive(site.database)
        jobs.set_aside(site.database, claim(site.database).lease, shot("L", "not_analysed"))
    (tmp_path / "log").touch()
    ended = SimpleNamespace(poll=lambda: 0)  # So that any wait is an error.
    [row] = Service(ended, None, tmp_path / "data", tmp_path / "log").results(lambda done: None)
    assert row.recommendation == "not_analysed"
