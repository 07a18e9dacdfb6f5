"""One photograph, and destinations of every kind and temper at once. None may hold up another."""

from contextlib import ExitStack
from threading import Event
from types import SimpleNamespace

import pytest
from pydicom.uid import SegmentationStorage
from sqlalchemy import select

from db.models import Delivery, Destination
from tests.acceptance.service import Service
from tests.parts.orthanc import Orthanc
from tests.parts.pacs import FakePacs
from tests.parts.programs import free_port, wait_until
from tests.parts.sources import write_source


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port, recovered = tmp_path_factory.mktemp("site"), free_port(), Event()
    with ExitStack() as stack:
        fakes = {
            name: stack.enter_context(FakePacs(folder / name, **temper))
            for name, temper in {
                "hanging": {"status": lambda _: 0 if recovered.wait(900) else 0xA700},
                "choosy": {"refuse": [SegmentationStorage]},
                "warning": {"status": lambda _: 0xB000},
                "shadow": {},
            }.items()
        }
        stack.callback(recovered.set)
        archive = stack.enter_context(Orthanc(folder / "archive", modalities={"FUNDUS_PACS": port}))
        down = Orthanc(folder / "down")
        stack.callback(down.kill)
        destinations = {name: {"address": str(fake.peer)} for name, fake in fakes.items()}
        destinations["hanging"]["timeout"] = 3
        destinations["shadow"]["shadow"] = True
        destinations["down"] = {"address": str(down.peer)}
        destinations["web"] = {"address": archive.web_peer.url, "kinds": ["seg"]}
        destinations["committing"] = {"address": str(archive.peer), "kinds": ["sc"], "commitment": True}
        service = stack.enter_context(Service(folder, port=port, destinations=destinations, delivery_refusals=2))
        serve = service.serve()
        uid = service.send(write_source(folder / "source.dcm"))
        wait_until(service.results, "the result", timeout=300)
        yield SimpleNamespace(
            service=service, serve=serve, uid=uid, recovered=recovered, archive=archive, down=down, **fakes
        )


def await_deliveries(site, name, states):
    query = select(Delivery).join(Destination).filter_by(name=name).order_by(Delivery.output_id)
    wait_until(lambda: [row.state for row in site.service.scalars(query)] == states, f"{name} to be {states}")
    return site.service.scalars(query)


def uids(datasets):
    return sorted(dataset.SOPInstanceUID for dataset in datasets)


def test_a_warning_is_a_delivery_and_its_status_is_stored(site):
    assert [row.dicom_status for row in await_deliveries(site, "warning", ["delivered"] * 3)] == [0xB000] * 3
    assert uids(site.warning.received) == site.service.outputs(site.uid)


def test_a_refused_class_fails_visibly_and_the_others_arrive(site):
    await_deliveries(site, "choosy", ["delivered", "failed", "delivered"])
    assert len(site.choosy.received) == 2
    assert "does not accept Segmentation Storage" in site.service.command("status")


def test_stow_rs_and_storage_commitment_each_carry_their_own_kind(site):
    (committed,) = await_deliveries(site, "committing", ["delivered"])
    (posted,) = await_deliveries(site, "web", ["delivered"])
    assert (committed.committed_at is None, posted.committed_at is None) == (False, True)
    classes = sorted(each.SOPClassUID.name for each in site.archive.instances())
    assert classes == ["Secondary Capture Image Storage", "Segmentation Storage"]


def test_a_pacs_that_was_down_gets_everything_when_it_returns(site):
    failures = select(Destination.failures).filter_by(name="down")
    wait_until(lambda: site.service.scalars(failures)[0] > 4, "more failures than a refusal is allowed")
    site.down.start()
    await_deliveries(site, "down", ["delivered"] * 3)
    assert uids(site.down.instances()) == site.service.outputs(site.uid)


def test_a_pacs_that_hung_gets_everything_when_it_recovers(site):
    wait_until(lambda: site.service.outbox("hanging").error, "the time-out")
    site.recovered.set()
    await_deliveries(site, "hanging", ["delivered"] * 3)
    assert sorted(set(uids(site.hanging.received))) == site.service.outputs(site.uid)


def test_a_shadow_destination_gets_nothing_until_it_is_released(site):
    await_deliveries(site, "shadow", ["held"] * 3)
    assert site.shadow.received == []
    site.service.command("release")
    await_deliveries(site, "shadow", ["delivered"] * 3)
    assert uids(site.shadow.received) == site.service.outputs(site.uid)
