import hashlib
import os
import socket
import struct
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
import structlog
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydicom import dcmread, uid
from pynetdicom import build_context
from pynetdicom.dimse_messages import C_STORE_RQ
from pynetdicom.dimse_primitives import C_STORE
from pynetdicom.dsutils import encode
from pynetdicom.pdu import P_DATA_TF
from pynetdicom.pdu_primitives import P_DATA
from pynetdicom.sop_class import StudyRootQueryRetrieveInformationModelFind, Verification
from structlog.testing import capture_logs

from dicom_io.association import associate
from dicom_io.conformance import PHOTOGRAPH_CLASSES
from dicom_io.errors import ReceiverError
from dicom_io.identity import new_uid
from dicom_io.intake import Intake
from dicom_io.limits import MIB, Limits
from dicom_io.peers import AllowedSender, DimsePeer, Tls, Verdict
from dicom_io.receiver import Receiver
from dicom_io.sending import echo, send
from dicom_io.spool import Spool
from tests.parts.certificates import make_certificates
from tests.parts.programs import run, storescu, wait_until
from tests.parts.sources import retina, source, write_source

OP = uid.OphthalmicPhotography8BitImageStorage


@pytest.fixture
def photograph(tmp_path):
    return write_source(tmp_path / "photograph.dcm", retina(128))


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def fragments(dataset, size=16384):
    """A C-STORE request, as the pieces that cross the wire."""
    request = C_STORE()
    request.MessageID, request.Priority = 1, 2
    request.AffectedSOPClassUID, request.AffectedSOPInstanceUID = dataset.SOPClassUID, dataset.SOPInstanceUID
    request.DataSet = BytesIO(encode(dataset, False, True))
    message = C_STORE_RQ()
    message.primitive_to_message(request)
    return list(message.encode_msg(1, size))


def test_dcmtk_can_echo_and_store_every_photograph_class(receive, arrivals, tmp_path):
    peer = receive()
    paths = [write_source(tmp_path / each, retina(64), SOPClassUID=each) for each in PHOTOGRAPH_CLASSES]
    run("echoscu", "127.0.0.1", peer.port)
    storescu(peer.port, *paths)
    assert [arrival.header.sop_class_uid for arrival in arrivals] == list(PHOTOGRAPH_CLASSES)
    assert [dcmread(arrival.path) for arrival in arrivals] == [dcmread(path) for path in paths]
    assert {(arrival.calling_ae_title, arrival.address) for arrival in arrivals} == {("CAMERA", "127.0.0.1")}


def test_file_and_folder_are_synced_before_the_caller_hears_of_them(receive, photograph, monkeypatch):
    synced, seen, fsync = set(), [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda descriptor: (fsync(descriptor), synced.add(os.fstat(descriptor).st_ino)))
    peer = receive(on_arrival=lambda arrival: seen.append((arrival.path, set(synced))))
    assert send(peer, [photograph])[0].ok
    [(path, synced_by_then)] = seen
    assert {each.stat().st_ino for each in (path, path.parent, path.parent.parent)} <= synced_by_then
    assert path.stat().st_mode & 0o077 == 0


def test_a_failure_to_record_is_no_success_and_logs_no_patient(receive, photograph):
    def fail(arrival):
        raise RuntimeError(f"INSERT {arrival.header.patient_name}")

    with capture_logs() as logs:
        [outcome] = send(receive(on_arrival=fail), [photograph])
    assert outcome.status == 0xA700
    assert "RuntimeError" in str(logs)
    assert "Erin" not in str(logs)


def test_the_senders_first_syntax_wins(receive, arrivals, photograph, tmp_path):
    run("dcmcjpeg", "+eb", photograph, tmp_path / "jpeg.dcm")
    peer = receive()
    storescu(peer.port, tmp_path / "jpeg.dcm", options=["-xy", "+C"])
    storescu(peer.port, photograph, options=["-xb", "+C"])
    assert [each.header.transfer_syntax_uid for each in arrivals] == [uid.JPEGBaseline8Bit, uid.ExplicitVRBigEndian]


def test_only_what_can_be_served_is_accepted(receive):
    contexts = [
        build_context(OP, [uid.MPEG2MPML, uid.RLELossless]),
        build_context(OP, uid.MPEG2MPML),
        build_context(StudyRootQueryRetrieveInformationModelFind),
    ]
    with associate(receive(), contexts) as association:
        assert [each.transfer_syntax for each in association.accepted_contexts] == [[uid.RLELossless]]


def test_what_is_not_for_us_is_acknowledged_and_dropped(receive, arrivals, store, tmp_path):
    others = [
        {"SOPClassUID": uid.OphthalmicTomographyImageStorage, "NumberOfFrames": 128},
        {"SOPClassUID": uid.EncapsulatedPDFStorage},
        {"SOPClassUID": "2.25.4242.1"},
        {"SOPClassUID": uid.SecondaryCaptureImageStorage, "Modality": "OPV"},
        {"SOPClassUID": uid.SecondaryCaptureImageStorage, "Manufacturer": "fundus-pacs"},
        {"SOPClassUID": uid.SecondaryCaptureImageStorage, "SOPInstanceUID": new_uid()},
    ]
    paths = [write_source(tmp_path / f"{n}.dcm", retina(64), **each) for n, each in enumerate([*others, {}])]
    assert [outcome.status for outcome in send(receive(), paths)] == [0] * len(paths)
    assert [arrival.header.sop_instance_uid for arrival in arrivals] == [dcmread(paths[-1]).SOPInstanceUID]
    assert files(store) == [arrivals[0].path]


def test_files_are_named_by_content_alone(receive, arrivals, store, tmp_path):
    hostile = {"SOPInstanceUID": "../../escape", "StudyInstanceUID": "/etc", "SeriesInstanceUID": ".."}
    first = write_source(tmp_path / "a.dcm", retina(64), **hostile)
    second = write_source(tmp_path / "b.dcm", retina(64)[::-1], **hostile)
    peer = receive()
    with ThreadPoolExecutor() as pool:
        assert all(outcome.ok for [outcome] in pool.map(lambda path: send(peer, [path]), [first, first, second]))
    assert len(arrivals) == 3
    assert sorted(files(store)) == sorted({store / each.sha256[:2] / f"{each.sha256}.dcm" for each in arrivals})
    assert len(files(store)) == 2


@pytest.mark.parametrize(
    ("limits", "status"),
    [
        (Limits(object_bytes=20_000, free_bytes=1), 0xC001),
        (Limits(pixels=10_000, free_bytes=1), 0xC001),
        (Limits(frames=1, free_bytes=1), 0xC001),
        (Limits(free_bytes=2**62), 0xA700),
    ],
)
def test_a_refusal_leaves_nothing_and_the_batch_goes_on(receive, arrivals, store, tmp_path, limits, status):
    large = write_source(tmp_path / "large.dcm", np.stack([retina(128)] * 2))
    small = write_source(tmp_path / "small.dcm", retina(64))
    outcomes = send(receive(limits), [large, small])
    assert [outcome.status for outcome in outcomes] == [status, 0 if status == 0xC001 else status]
    assert files(store) == [arrival.path for arrival in arrivals]


def test_a_write_that_fails_is_out_of_resources(receive, store, photograph):
    peer = receive()
    store.write_text("a file where the folder should be")
    assert send(peer, [photograph])[0].status == 0xA700


def test_memory_does_not_grow_with_the_object(receive, arrivals, tmp_path):
    large = write_source(tmp_path / "large.dcm", np.zeros((3000, 4000, 3), np.uint8))
    peer = receive()
    tracemalloc.start()
    storescu(peer.port, large)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert arrivals[0].size > 34 * MIB
    assert peak < 10 * MIB


def test_an_abort_in_mid_object_leaves_nothing(receive, arrivals, store):
    with associate(receive(), [build_context(OP, uid.ExplicitVRLittleEndian)]) as association:
        for fragment in fragments(source(retina(128)))[:-1]:
            association.dul.send_pdu(fragment)
        wait_until(lambda: files(store), "the partial file")
        association.abort()
    wait_until(lambda: not files(store), "the partial file to go")
    assert not arrivals


def test_a_command_and_its_data_may_share_a_pdu(receive, arrivals):
    dataset, together = source(retina(64)), P_DATA()
    for fragment in fragments(dataset):
        together.presentation_data_value_list.extend(fragment.presentation_data_value_list)
    with associate(receive(), [build_context(OP, uid.ExplicitVRLittleEndian)]) as association:
        association.dul.send_pdu(together)
        wait_until(lambda: arrivals, "the photograph")
    assert dcmread(arrivals[0].path).PixelData == dataset.PixelData


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(size=st.integers(40, 20_000), together=st.integers(1, 9))
def test_an_object_is_the_same_however_it_is_cut_up(receive, size, together):
    dataset, arrivals = source(retina(64)), []
    pieces = [value for fragment in fragments(dataset, size) for value in fragment.presentation_data_value_list]
    contexts = [build_context(OP, uid.ExplicitVRLittleEndian)]
    with associate(receive(on_arrival=arrivals.append), contexts) as association:
        for start in range(0, len(pieces), together):
            pdu = P_DATA()
            pdu.presentation_data_value_list.extend(pieces[start : start + together])
            association.dul.send_pdu(pdu)
        _, response = association.dimse.get_msg(block=True)
    assert (response.Status, response.MessageIDBeingRespondedTo) == (0, 1)
    assert (response.AffectedSOPClassUID, response.AffectedSOPInstanceUID) == (OP, dataset.SOPInstanceUID)
    [arrival] = arrivals
    assert arrival.path.read_bytes().endswith(encode(dataset, False, True))
    assert arrival.sha256 == hashlib.sha256(encode(dataset, False, True)).hexdigest()
    assert arrival.size == arrival.path.stat().st_size


@pytest.mark.parametrize(
    "rest",
    [
        pytest.param(struct.pack(">BxLLBB", 4, 6, 2, 1, 3), id="a command"),
        pytest.param(struct.pack(">BxLLB", 4, 5, 1, 1), id="an empty item"),
        pytest.param(struct.pack(">BxLLBB", 4, 6, 99, 1, 2), id="an item longer than its PDU"),
        pytest.param(struct.pack(">BxLB", 4, 1, 0), id="a cut item"),
        pytest.param(struct.pack(">BxL", 4, 2**31), id="an oversized PDU"),
        pytest.param(struct.pack(">BxLL", 5, 4, 0), id="a release"),
        pytest.param(b"", id="silence"),
    ],
)
def test_anything_else_in_mid_object_ends_the_association(receive, arrivals, store, photograph, rest):
    peer = receive(Limits(idle_seconds=1 if rest == b"" else 600, free_bytes=1))
    with associate(peer, [build_context(OP, uid.ExplicitVRLittleEndian)]) as association:
        start = b"".join(P_DATA_TF(fragment).encode() for fragment in fragments(source(retina(128)))[:-1])
        association.dul.socket.send(start + rest)
        wait_until(lambda: association.is_aborted, "the association to be ended")
    assert not arrivals
    assert not files(store)
    assert send(peer, [photograph])[0].ok


def test_a_store_with_no_data_set_is_refused(receive, arrivals, store):
    request = C_STORE()
    request.MessageID, request.Priority = 1, 2
    request.AffectedSOPClassUID, request.AffectedSOPInstanceUID = OP, "2.25.1"
    with associate(receive(), [build_context(OP, uid.ExplicitVRLittleEndian)]) as association:
        association.dimse.send_msg(request, 1)
        _, response = association.dimse.get_msg(block=True)
    assert response.Status in range(0xC000, 0xD000)
    assert not arrivals
    assert not files(store)


def test_memory_does_not_grow_with_the_number_of_pieces(store):
    with closing(Spool(store, Limits(free_bytes=1), b"")) as spool:
        tracemalloc.start()
        path = spool.fill(memoryview(b"x") for _ in range(50_000))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert path.read_bytes() == b"x" * 50_000
    assert peak < MIB


def test_a_slow_disk_is_not_a_silent_sender(receive, photograph):
    peer = receive(Limits(idle_seconds=1, free_bytes=1), on_arrival=lambda _: time.sleep(1.3))
    with associate(peer, [build_context(OP, uid.ExplicitVRLittleEndian)]) as association:
        assert [association.send_c_store(dcmread(photograph)).Status for _ in range(2)] == [0, 0]


def test_a_refusal_tells_the_sender_why(receive, photograph):
    with associate(receive(Limits(pixels=9, free_bytes=1)), [build_context(OP, uid.ExplicitVRLittleEndian)]) as opened:
        assert opened.send_c_store(dcmread(photograph)).ErrorComment == "128 x 128 pixels is over the limit of 9"


def test_only_old_partial_files_are_swept(store):
    (store / "incoming").mkdir(parents=True)
    old, new = store / "incoming/old.part", store / "incoming/new.part"
    old.touch()
    new.touch()
    os.utime(old, (0, 0))
    Intake(store, print)
    assert files(store) == [new]


@pytest.mark.parametrize("secure", [False, True])
def test_health_checks_and_idle_connections_hold_up_nobody(receive, photograph, tmp_path, secure):
    server, client = make_certificates(tmp_path / "tls") if secure else (None, None)
    peer = receive(Limits(associations=1, idle_seconds=600, free_bytes=1), tls=server)
    with ExitStack() as idle:
        for _ in range(100):
            socket.create_connection((peer.host, peer.port)).close()
        for greeting in [b""] * 40 + [b"\x01", b"\x16\x03", b"GET / HTTP/1.1\r\n\r\n"]:
            idle.enter_context(socket.create_connection((peer.host, peer.port))).sendall(greeting)
        assert send(replace(peer, tls=client), [photograph])[0].ok


def test_a_silent_sender_loses_its_place(receive):
    peer = receive(Limits(associations=1, idle_seconds=2))
    with associate(peer, [build_context(Verification)]) as silent:
        assert "limit" in echo(peer).detail.lower()
        wait_until(lambda: not silent.is_established, "the idle association to be ended")
        wait_until(lambda: echo(peer).ok, "the place to be free")


def test_an_oversized_pdu_is_cut_off_at_its_header(receive):
    peer = receive(Limits(idle_seconds=600))
    with socket.create_connection((peer.host, peer.port), timeout=60) as connection:
        connection.sendall(struct.pack(">BBL", 1, 0, 2**31))
        assert connection.recv(1) == b""


def test_the_allow_list_pairs_titles_with_addresses(receive):
    peer = receive(allowed=[AllowedSender.parse("CAMERA@127.0.0.0/8"), AllowedSender.parse("PACS@127.0.0.2")])
    assert echo(peer).ok
    assert "Calling AE title not recognised" in echo(replace(peer, calling_ae_title="PACS")).detail
    assert "Called AE title not recognised" in echo(replace(peer, ae_title="OTHER")).detail
    assert echo(receive(allowed=[AllowedSender("CAMERA", "127.0.0.2")])).verdict is Verdict.UNREACHABLE


def test_a_stranger_is_refused_even_if_the_log_cannot_be_written(receive):
    def full_disk(*_):
        raise OSError("No space left on device")

    peer = receive(allowed=[AllowedSender.parse("OTHER@127.0.0.1")])
    structlog.configure(processors=[full_disk])
    assert "Calling AE title not recognised" in echo(peer).detail


@pytest.mark.parametrize("host", ["0.0.0.0", "", "::", "pacs.example.org"])
def test_listening_beyond_loopback_needs_an_allow_list(store, host):
    with pytest.raises(ReceiverError, match="AET@ADDRESS"):
        Receiver(Intake(store, print), host=host)


def test_a_port_in_use_is_explained(receive, store):
    with pytest.raises(ReceiverError, match="choose another port"):
        Receiver(Intake(store, print), port=receive().port).start()


def test_tls_checks_both_ends(receive, arrivals, photograph, tmp_path):
    server, client = make_certificates(tmp_path / "ours")
    _, stranger = make_certificates(tmp_path / "theirs")
    peer = receive(tls=server)
    for wrong in (None, Tls(ca=client.ca), replace(stranger, ca=client.ca)):
        assert send(replace(peer, tls=wrong), [photograph])[0].verdict is Verdict.UNREACHABLE
    assert "certificate verify failed" in echo(replace(peer, tls=replace(client, ca=stranger.ca))).detail
    assert not arrivals
    storescu(peer.port, photograph, options=["+tls", client.key, client.certificate, "+cf", client.ca])
    assert len(arrivals) == 1


def test_unusable_tls_files_are_named(store, tmp_path):
    with pytest.raises(ReceiverError, match=r"absent\.pem"):
        Receiver(Intake(store, print), tls=Tls(tmp_path / "absent.pem", None, tmp_path / "ca.pem"))
    with pytest.raises(ReceiverError, match="CA"):
        Receiver(Intake(store, print), tls=Tls(tmp_path / "absent.pem"))


def test_stopping_lets_a_store_in_progress_finish(store, photograph):
    entered, stopping = threading.Event(), threading.Event()
    receiver = Receiver(Intake(store, lambda _: (entered.set(), stopping.wait(60)), Limits(free_bytes=1)), port=0)
    receiver.start()
    peer = DimsePeer("FUNDUS_PACS", "127.0.0.1", receiver.port)
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(send, peer, [photograph])
        assert entered.wait(60)
        stopped = pool.submit(receiver.stop, 60)
        wait_until(lambda: not echo(peer).ok, "the receiver to stop listening")
        stopping.set()
        assert sent.result()[0].ok
        stopped.result()
