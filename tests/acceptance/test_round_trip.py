"""Camera to Orthanc to `serve` and back, with Orthanc forwarding all that it receives."""

import json
import stat
from types import SimpleNamespace

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families
from pydicom import dcmread

from db.reviews import Verdict
from pipeline.findings import Recommendation
from tests.acceptance.service import Service
from tests.parts.orthanc import Orthanc
from tests.parts.programs import dciodvfy_errors, free_port, storescu, wait_until
from tests.parts.sources import retina, write_source
from worker.grading import grade


@pytest.fixture(scope="module")
def clinic(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("clinic"), free_port()
    with (
        Orthanc(folder / "orthanc", modalities={"FUNDUS_PACS": port}, forward_to="FUNDUS_PACS") as orthanc,
        Service(folder, port=port, pacs=str(orthanc.peer), web_port=0, log_level="debug") as service,
    ):
        serve = service.serve()
        source = dcmread(write_source(folder / "source.dcm", retina(701)))
        storescu(orthanc.dicom_port, source.filename, called="ORTHANC")
        service.await_results(source.SOPInstanceUID)
        serve.await_entries("object_ignored", count=3)
        web = serve.entries("service_started")[0]["web"]
        yield SimpleNamespace(orthanc=orthanc, service=service, serve=serve, source=source, web=web)


def test_the_results_are_in_the_photographs_study_and_are_valid(clinic, tmp_path):
    found = {each.Modality: each for each in clinic.orthanc.instances(clinic.source.StudyInstanceUID)}
    assert len(clinic.orthanc.instances()) == 4
    assert found.pop("OP").SOPInstanceUID == clinic.source.SOPInstanceUID
    assert sorted(each.SOPClassUID.name for each in found.values())[1:] == [
        "Secondary Capture Image Storage",
        "Segmentation Storage",
    ]
    for modality, dataset in found.items():
        dataset.save_as(tmp_path / modality)
        assert dciodvfy_errors(tmp_path / modality) == []


def test_there_is_one_row_although_the_results_were_forwarded_back(clinic):
    (row,) = map(json.loads, clinic.service.command("results", "--format", "json").splitlines())
    assert (row["source"], row["patient_id"], row["eye"]) == (clinic.source.SOPInstanceUID, "P-1001", "L")
    assert 0 < row["mcdr"] < 1
    assert None not in (row["isnt_score"], row["confidence_region"], row["glaucoma"], row["retinal_disease"])
    assert row["model_version"] == clinic.serve.entries("service_started")[0]["model_version"]
    assert clinic.service.status().received == 1


def test_health_readiness_and_metrics_answer(clinic):
    assert requests.get(f"{clinic.web}/health", timeout=60).ok
    assert requests.get(f"{clinic.web}/ready", timeout=60).json() == {"database": True, "disk": True, "analyser": True}
    families = text_string_to_metric_families(requests.get(f"{clinic.web}/metrics", timeout=60).text)
    values = {sample.name: sample.value for family in families for sample in family.samples}
    assert values["fundus_pacs_photographs_received_total"] == values["fundus_pacs_destination_up"] == 1
    assert values["fundus_pacs_deliveries_pending"] == 0


def test_logs_and_metrics_name_no_patient(clinic):
    source, logged = clinic.source, clinic.serve.log.read_text()
    told = logged + requests.get(f"{clinic.web}/metrics", timeout=60).text
    for private in ("Erin", source.PatientID, source.AccessionNumber, source.StudyInstanceUID, source.SOPInstanceUID):
        assert private not in told
    assert all("action" in json.loads(line) for line in logged.splitlines())


def test_the_data_folder_is_private(clinic):
    data = clinic.service.site.settings.data
    assert [path for path in (data, *data.rglob("*")) if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)] == []


def test_a_reanalysis_sends_new_objects_that_name_the_result_they_replace(clinic):
    service = clinic.service
    service.command("reanalyse", "--patient", "P-1001")
    new, old = service.await_results(clinic.source.SOPInstanceUID, count=2)
    assert (new.replaces_id, new.is_current, old.is_current) == (old.id, True, False)
    stored = clinic.orthanc.instances()
    assert len(stored) == 7
    assert any(f"Replaces result {old.id} " in str(element.value) for each in stored for element in each.iterall())


def test_a_correction_and_a_withdrawal_reach_the_study_and_the_trail_holds(clinic):
    def await_series(ending):
        def arrived():
            stored = clinic.orthanc.instances(clinic.source.StudyInstanceUID)
            return sum(each.get("SeriesDescription", "").endswith(ending) for each in stored) == 2

        wait_until(arrived, f"an SC and an SR that say {ending}")

    row = clinic.service.results(clinic.source.SOPInstanceUID)[0]
    grade(clinic.service.site, row.id, Verdict(Recommendation.RETAKE), "The lashes hide the disc.", "ann")
    await_series("CORRECTED to retake")
    clinic.service.command("withdraw", row.source, "--reason", "Wrong patient.")
    await_series("WITHDRAWN")
    assert clinic.service.results(row.source) == []
    assert "intact" in clinic.service.command("audit", "verify")


def test_sigterm_lets_the_photograph_in_hand_finish(clinic, photograph):
    uid = clinic.service.send(photograph(frames=2))
    analyser = clinic.service.freeze_analyser(uid)
    clinic.serve.main.terminate()
    analyser.resume()
    assert clinic.serve.main.wait(120) == 0
    assert len(clinic.service.results(uid)) == 2
    wait_until(lambda: not analyser.is_running(), "the analyser to end")
