import os
from contextlib import contextmanager

import pytest
from pydicom import Dataset, dcmread, uid
from pynetdicom import AE, evt
from pynetdicom.sop_class import StudyRootQueryRetrieveInformationModelFind
from sqlalchemy import select

from db.models import Instance, Job, Priority
from dicom_io.errors import PeerError
from dicom_io.identity import new_uid
from tests.commands.running import fundus_pacs
from tests.parts.forms import LOSSY
from tests.parts.orthanc import Orthanc
from tests.parts.programs import free_port
from tests.parts.sources import retina, write_source
from worker.arrivals import make_receiver
from worker.errors import WorkerError
from worker.settings import Settings
from worker.site import create_site

PORT = free_port()
MARCH = ("--since", "2025-03-01", "--until", "2025-03-31")
STUDY = {"StudyInstanceUID": "2.25.1", "PatientID": "P-1", "AccessionNumber": "A-1", "StudyDate": "20250301"}
PHOTOGRAPHS = {
    "right": STUDY,
    "left": STUDY,
    "end of March": {"PatientID": "P-10", "AccessionNumber": "A-2", "StudyDate": "20250331"},
    "April": {"PatientID": "Ü-李", "AccessionNumber": "A-3", "StudyDate": "20250401"},
    "captured": {**STUDY, "SOPClassUID": uid.SecondaryCaptureImageStorage, "Modality": "OT"},
    "own": {**STUDY, "SOPClassUID": uid.SecondaryCaptureImageStorage, "Modality": "OT", "SOPInstanceUID": new_uid()},
    "scan": {**STUDY, "SOPClassUID": uid.OphthalmicTomographyImageStorage},
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """An Orthanc that knows us, and the name of each instance in it."""
    folder = tmp_path_factory.mktemp("archive")
    paths = [write_source(folder / name, retina(64), **attributes) for name, attributes in PHOTOGRAPHS.items()]
    paths.append(LOSSY["JPEG baseline 4:2:2"](folder / "jpeg", retina(64)))
    with Orthanc(folder / "orthanc", modalities={"FUNDUS_PACS": PORT}) as orthanc:
        for path in paths:
            orthanc.upload(path)
        yield orthanc, {dcmread(path).SOPInstanceUID: path.name for path in paths}


@pytest.fixture
def site(tmp_path):
    with create_site(Settings(data=tmp_path / "data", port=PORT)) as created:
        yield created


@pytest.fixture
def fetch(archive, site):
    return lambda *words: fundus_pacs("fetch", "--data", site.settings.data, "--pacs", archive[0].peer, *words)


@pytest.fixture
def queued(archive, site):
    def read():
        with site.database.read() as session:
            rows = session.execute(select(Instance, Job.priority).join(Job)).all()
            assert all(priority == Priority.BULK for _, priority in rows)
            return {archive[1][instance.sop_instance_uid]: instance.transfer_syntax_uid for instance, _ in rows}

    return read


@contextmanager
def careless_pacs(answers):
    """It gives the same answers to every query."""
    entity = AE("PACS")
    entity.add_supported_context(StudyRootQueryRetrieveInformationModelFind)
    server = entity.start_server(
        ("127.0.0.1", 0), block=False, evt_handlers=[(evt.EVT_C_FIND, lambda _: iter(answers))]
    )
    try:
        yield f"PACS@127.0.0.1:{server.server_address[1]}"
    finally:
        entity.shutdown()


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (MARCH, {"right", "left", "end of March", "jpeg"}),
        (("--until", "20250301"), {"right", "left"}),
        (("--patient", " P-1 "), {"right", "left"}),
        (("--patient", "Ü-李"), {"April"}),
        (("--patient", "P-*"), set()),
        (("--patient", "P-10", "--since", "2025-04-01"), set()),
        (("--accession", "A-2"), {"end of March"}),
        (("--accession", "A-1", "--modality", "ot"), {"captured"}),
    ],
)
def test_c_get_queues_exactly_the_photographs_asked_for(fetch, queued, words, names):
    assert f"Queued: {len(names)}." in fetch(*words).stdout
    assert set(queued()) == names


def test_a_later_run_skips_what_has_been_received_and_nothing_is_transcoded(fetch, queued):
    fetch("--accession", "A-1")
    assert "Already received: 2. To fetch: 2." in fetch(*MARCH, "--dry-run").stdout
    assert set(queued()) == {"right", "left"}
    assert "Already received: 2. Queued: 2." in fetch(*MARCH).stdout
    assert queued()["jpeg"] == uid.JPEGBaseline8Bit


def test_c_move_fails_visibly_with_no_receiver_and_resumes_with_one(fetch, queued, site):
    with pytest.raises(WorkerError, match=r"(?s)2 with the answer.*`serve` runs"):
        fetch("--patient", "P-1", "--move")
    with make_receiver(site):
        assert "Queued: 2." in fetch("--patient", "P-1", "--move").stdout
    assert set(queued()) == {"right", "left"}


def test_a_photograph_that_is_refused_is_a_failure(fetch, queued, monkeypatch):
    monkeypatch.setenv("FUNDUS_PACS_LIMITS", '{"pixels": 100}')
    with pytest.raises(WorkerError, match="did not arrive"):
        fetch("--accession", "A-2")
    assert not queued()


def test_a_pacs_that_does_not_know_us_is_explained(fetch, monkeypatch):
    monkeypatch.setenv("FUNDUS_PACS_AE_TITLE", "STRANGER")
    with pytest.raises(PeerError, match="STRANGER"):
        fetch(*MARCH)


def test_another_patients_study_is_not_taken_and_a_cut_off_answer_is_an_error(site):
    study = Dataset()
    study.update(STUDY)
    words = ("fetch", "--data", site.settings.data, "--patient", "P-2", "--pacs")
    with careless_pacs([(0xFF00, study)]) as pacs:
        assert "Studies: 0." in fundus_pacs(*words, pacs).stdout
    with careless_pacs([(0xFF00, study), (0xFE00, None)]) as pacs, pytest.raises(PeerError, match="did not finish"):
        fundus_pacs(*words, pacs)


@pytest.mark.parametrize("words", [(), ("--patient", " "), ("--since", "2025-04-01", "--until", "2025-03-01")])
def test_the_whole_pacs_is_never_fetched_by_accident(fetch, words):
    assert fetch(*words).exit_code == 2


def test_another_user_may_count_but_not_store_files_that_the_service_could_not_read(fetch, queued, monkeypatch):
    monkeypatch.setattr(os, "getuid", lambda: os.geteuid() + 1)
    assert "To fetch: 2" in fetch("--patient", "P-1", "--dry-run").stdout
    with pytest.raises(WorkerError, match="the service's user"):
        fetch("--patient", "P-1")
    assert queued() == {}
