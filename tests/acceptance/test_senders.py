"""Senders that misbehave."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest
from pydicom import dcmread
from pynetdicom import AE, build_context

from tests.acceptance.accounts import assert_screened_once
from tests.acceptance.service import Service
from tests.parts.orthanc import Orthanc
from tests.parts.programs import wait_until
from tests.parts.sources import retina


@pytest.fixture(scope="module")
def orthanc(tmp_path_factory):
    with Orthanc(tmp_path_factory.mktemp("orthanc")) as running:
        yield running


@pytest.fixture(scope="module")
def service(tmp_path_factory, orthanc):
    # Idle connections outlast every deadline here, so a sender that had to wait for them would fail.
    with Service(tmp_path_factory.mktemp("service"), pacs=str(orthanc.peer), limits={"idle_seconds": 900}) as running:
        running.serve()
        yield running


def test_health_checks_and_idle_connections_do_not_keep_a_sender_out(service, orthanc, photograph):
    address, path = ("127.0.0.1", service.port), photograph()
    with ExitStack() as idle:
        for _ in range(40):
            idle.enter_context(socket.create_connection(address))
        for _ in range(100):
            socket.create_connection(address).close()
        uid = service.send(path)
    assert_screened_once(service, orthanc, uid)


def test_an_object_cut_off_halfway_leaves_nothing_and_can_be_sent_again(service, orthanc, photograph):
    dataset, received = dcmread(photograph()), service.status().received
    incoming = service.site.file("images/incoming")
    contexts = [build_context(dataset.SOPClassUID, dataset.file_meta.TransferSyntaxUID)]
    association = AE().associate("127.0.0.1", service.port, contexts)
    transport = association.dul.socket
    send = transport.send

    def send_half(pdu):
        if len(pdu) < 1000:
            return send(pdu)
        send(pdu[: len(pdu) // 2])
        wait_until(lambda: any(incoming.glob("*")), "the object to start arriving")
        transport.send = lambda _: None
        return transport.socket.shutdown(socket.SHUT_RDWR)

    transport.send = send_half
    assert "Status" not in association.send_c_store(dataset)
    wait_until(lambda: not any(incoming.glob("*")), "the fragment to be removed")
    assert service.status().received == received
    assert_screened_once(service, orthanc, service.send(dataset.filename))


def test_the_same_instance_sent_several_times_at_once_is_screened_once(service, orthanc, photograph):
    path, received = photograph(), service.status().received
    with ThreadPoolExecutor(4) as pool:
        (uid,) = set(pool.map(service.send, [path] * 4))
    assert_screened_once(service, orthanc, uid)
    assert service.status().received == received + 1


def test_other_pixels_under_a_known_uid_are_screened_too_and_flagged(service, photograph):
    uid = service.send(photograph())
    service.send(photograph(pixels=np.fliplr(retina()), SOPInstanceUID=uid))
    rows = service.await_results(uid, count=2)
    assert [(row.is_current, row.uid_conflict) for row in rows] == [(True, True)] * 2
    assert len({service.site.file(row.path).read_bytes() for row in rows}) == 2
    assert service.command("results", "--source", uid).count("UID conflict") == 2
