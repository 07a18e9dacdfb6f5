import json
import socket
import threading
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from pydicom import Dataset, dcmread, uid
from pynetdicom import AE, build_context, evt
from pynetdicom.sop_class import StorageCommitmentPushModel, StorageCommitmentPushModelInstance, Verification

from dicom_io.association import associate
from dicom_io.commitment import Reference, request_commitment
from dicom_io.identity import new_uid
from dicom_io.origin import read_origin
from dicom_io.peers import AllowedSender, DimsePeer, Tls, Verdict, WebPeer
from dicom_io.results import write_results
from dicom_io.sending import echo, send
from dicom_io.tls import server_context
from tests.parts.certificates import make_certificates
from tests.parts.findings import example_findings
from tests.parts.orthanc import Orthanc
from tests.parts.pacs import FakePacs
from tests.parts.programs import dciodvfy_errors, wait_until
from tests.parts.sources import retina, write_source


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """An SC, a SEG of odd width and an SR."""
    folder = tmp_path_factory.mktemp("results")
    origin = read_origin(write_source(folder / "source.dcm", retina(99), PatientName="Müller^李"))
    return write_results(origin, example_findings(99, 99), retina(256), [], folder)


@pytest.fixture
def paths(results):
    return [result.path for result in results]


def verdicts(outcomes):
    return [outcome.verdict for outcome in outcomes]


@contextmanager
def web_server(answer, tls=None):
    """Answers each POST with `answer(headers, body)`: a status and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            status, body = answer(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = server_context(tls).wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield WebPeer(f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}")
        finally:
            server.shutdown()


def stow_answer(sequence, instance_uid, **reason):
    answer, item = Dataset(), Dataset()
    item.update({"ReferencedSOPInstanceUID": instance_uid, **reason})
    answer.update({sequence: [item]})
    return json.dumps(answer.to_json_dict())


@pytest.mark.parametrize("protocol", ["peer", "web_peer"])
def test_orthanc_stores_every_kind_unchanged_and_only_once(orthanc, results, paths, protocol):
    peer = getattr(orthanc, protocol)
    assert echo(peer).ok
    assert [outcome.status for outcome in send(peer, paths + paths)] == [0] * 6
    stored = orthanc.instances(results[0].study_instance_uid)
    assert {each.SOPInstanceUID: each for each in stored} == {
        result.sop_instance_uid: dcmread(result.path) for result in results
    }


@pytest.mark.parametrize("syntax", [uid.ImplicitVRLittleEndian, uid.ExplicitVRLittleEndian])
def test_a_pacs_that_takes_no_compression_gets_the_same_instances_uncompressed(paths, tmp_path, syntax):
    with FakePacs(tmp_path, syntaxes=[syntax]) as pacs:
        assert verdicts(send(pacs.peer, paths)) == [Verdict.ACCEPTED] * 3
    capture, segmentation, _ = pacs.received
    assert [each.SOPInstanceUID for each in pacs.received] == [dcmread(path).SOPInstanceUID for path in paths]
    assert np.abs(capture.pixel_array.astype(int) - retina(256)).mean() < 2.5
    assert capture.LossyImageCompression == "01"
    assert np.array_equal(segmentation.pixel_array, dcmread(paths[1]).pixel_array)
    assert not [error for path in tmp_path.glob("*.dcm") for error in dciodvfy_errors(path)]


def test_a_refused_class_or_a_lost_file_holds_up_nothing_else(paths, tmp_path):
    with FakePacs(tmp_path, refuse=[uid.SegmentationStorage]) as pacs:
        outcomes = send(pacs.peer, [tmp_path / "lost.dcm", *paths])
        [alone] = send(pacs.peer, [paths[1]])
    assert verdicts(outcomes) == [Verdict.REFUSED, Verdict.ACCEPTED, Verdict.REFUSED, Verdict.ACCEPTED]
    assert alone == outcomes[2]
    assert "does not accept Segmentation Storage" in alone.detail


def test_each_status_is_reported(paths, tmp_path):
    statuses = iter([0xB000, 0xC123, 0xA701])
    with FakePacs(tmp_path, status=lambda dataset: next(statuses)) as pacs:
        outcomes = send(pacs.peer, paths)
    assert verdicts(outcomes) == [Verdict.WARNING, Verdict.REFUSED, Verdict.UNREACHABLE]
    assert [outcome.status for outcome in outcomes] == [0xB000, 0xC123, 0xA701]


def test_the_background_thread_cannot_take_a_response(tmp_path):
    with FakePacs(tmp_path) as pacs, associate(pacs.peer, [build_context(Verification)]) as association:
        association.dimse.msg_queue.put((1, "response"))
        assert association.dimse.get_msg(block=False) == (None, None)
        assert association.dimse.get_msg(block=True) == (1, "response")


def test_a_pacs_that_hangs_in_a_store_times_out(paths, tmp_path):
    released = threading.Event()
    with FakePacs(tmp_path, status=lambda dataset: released.wait(60) and 0) as pacs:
        outcomes = send(replace(pacs.peer, timeout=1), paths)
        released.set()
    assert verdicts(outcomes) == [Verdict.UNREACHABLE] * 3


@pytest.mark.parametrize("listening", [False, True])
def test_a_pacs_that_is_down_or_silent_is_unreachable(paths, listening):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listening:
            server.listen()
        port = server.getsockname()[1]
        for peer in DimsePeer("PACS", "127.0.0.1", port, timeout=0.3), WebPeer(f"http://127.0.0.1:{port}", timeout=0.3):
            outcomes = [echo(peer), *send(peer, paths)]
            assert verdicts(outcomes) == [Verdict.UNREACHABLE] * 4
            assert ("refused" in outcomes[0].detail) is not listening


def test_orthanc_is_reached_over_tls_with_a_client_certificate(paths, tmp_path):
    server, client = make_certificates(tmp_path / "tls")
    secure = {
        "DicomTlsEnabled": True,
        "DicomTlsCertificate": str(server.certificate),
        "DicomTlsPrivateKey": str(server.key),
        "DicomTlsTrustedCertificates": str(server.ca),
    }
    with Orthanc(tmp_path / "dimse", **secure) as orthanc:
        assert verdicts(send(replace(orthanc.peer, tls=client), paths)) == [Verdict.ACCEPTED] * 3
        assert len(orthanc.instances()) == 3


def test_stow_signs_in_to_orthanc(paths, tmp_path):
    with Orthanc(tmp_path, AuthenticationEnabled=True, RegisteredUsers={"screening": "s3cret"}) as orthanc:
        peer = WebPeer(orthanc.web_peer.url, "screening", "s3cret")
        assert verdicts(send(peer, paths)) == [Verdict.ACCEPTED] * 3
        assert "HTTP 401" in echo(replace(peer, password="wrong")).detail


def test_stow_counts_only_an_answer_that_lists_the_object(results):
    instance = results[2].sop_instance_uid
    cases = [
        (200, "<html>Please sign in</html>", Verdict.UNREACHABLE, None),
        (200, stow_answer("ReferencedSOPSequence", "1.2.3"), Verdict.UNREACHABLE, None),
        (202, stow_answer("ReferencedSOPSequence", instance, WarningReason=0xB000), Verdict.WARNING, 0xB000),
        (202, stow_answer("FailedSOPSequence", instance, FailureReason=0x0122), Verdict.REFUSED, 0x0122),
        (409, "[]", Verdict.REFUSED, None),
        (503, "", Verdict.UNREACHABLE, None),
    ]
    answers = iter(cases)
    with web_server(lambda headers, body: next(answers)[:2]) as peer:
        outcomes = [send(peer, [results[2].path])[0] for _ in cases]
    assert [(outcome.verdict, outcome.status) for outcome in outcomes] == [case[2:] for case in cases]


def test_stow_shows_its_certificate_and_token_and_falls_back_to_uncompressed(results, tmp_path):
    server, client = make_certificates(tmp_path)

    def answer(headers, body):
        if headers["Authorization"] != "Bearer abc":
            return 401, ""
        if uid.JPEGBaseline8Bit.encode() in body:
            return 415, ""
        return 200, stow_answer("ReferencedSOPSequence", results[0].sop_instance_uid)

    with web_server(answer, server) as peer:
        assert "certificate verify failed" in send(replace(peer, token="abc"), [results[0].path])[0].detail
        assert not send(replace(peer, token="abc", tls=Tls(ca=client.ca)), [results[0].path])[0].ok
        assert send(replace(peer, token="abc", tls=client), [results[0].path])[0].ok


def test_orthanc_commits_to_what_it_holds_and_lists_the_rest(receive, results, paths, tmp_path):
    reports, transaction = [], new_uid()
    receiver = receive(on_commitment=reports.append, allowed=[AllowedSender("ORTHANC", "127.0.0.1")])
    references = [Reference(each.sop_class_uid, each.sop_instance_uid) for each in results]
    with Orthanc(tmp_path / "orthanc", modalities={"FUNDUS_PACS": receiver.port}) as orthanc:
        send(orthanc.peer, paths[:2])
        assert request_commitment(orthanc.peer, transaction, references, reports.append).ok
        [report] = wait_until(lambda: reports, "the commitment report")
    assert (report.transaction_uid, report.calling_ae_title) == (transaction, "ORTHANC")
    assert set(report.committed) == {each.sop_instance_uid for each in results[:2]}
    assert report.failed == ((results[2].sop_instance_uid, 0x0112),)


def test_a_commitment_report_may_come_on_the_same_association(monkeypatch):
    monkeypatch.setattr("dicom_io.commitment._SECONDS_FOR_A_PROMPT_REPORT", 60)
    requests, reports, pacs = [], [], AE("PACS")
    pacs.add_supported_context(StorageCommitmentPushModel)

    def note(event):
        requests.append(event.action_information)
        return 0, None

    def report(event):
        if requests:
            arguments = (requests.pop(), 1, StorageCommitmentPushModel, StorageCommitmentPushModelInstance)
            threading.Thread(target=event.assoc.send_n_event_report, args=arguments).start()

    handlers = [(evt.EVT_N_ACTION, note), (evt.EVT_PDU_SENT, report)]
    server = pacs.start_server(("127.0.0.1", 0), block=False, evt_handlers=handlers)
    peer = DimsePeer("PACS", "127.0.0.1", server.server_address[1])
    outcome = request_commitment(peer, new_uid(), [Reference(uid.SegmentationStorage, "1.2.3")], reports.append)
    pacs.shutdown()
    assert outcome.ok
    assert [each.committed for each in reports] == [("1.2.3",)]


def test_a_pacs_without_commitment_says_so(tmp_path):
    with FakePacs(tmp_path) as pacs:
        outcome = request_commitment(pacs.peer, new_uid(), [Reference("1.2", "1.3")], print)
    assert outcome.verdict is Verdict.REFUSED
    assert "does not accept Storage Commitment" in outcome.detail


@pytest.mark.parametrize("text", ["PACS@10.0.0.1:104", "MY PACS@pacs.example.org:4242", "A@B@[::1]:11112"])
def test_a_peer_prints_as_it_was_typed(text):
    assert str(DimsePeer.parse(text)) == text


@pytest.mark.parametrize(
    ("make", "text"),
    [
        *((DimsePeer.parse, each) for each in ["host:104", "PACS@host", "PACS@host:70000", "A" * 17 + "@host:104"]),
        *((AllowedSender.parse, each) for each in ["10.0.0.1", "PACS@pacs.example.org", "PÄCS@10.0.0.1"]),
        *((WebPeer, each) for each in ["pacs/dicom-web", "ftp://pacs", "https://user:s3cret@pacs"]),
    ],
)
def test_a_mistyped_peer_is_refused_with_advice(make, text):
    with pytest.raises(ValueError, match=r"such as|use|needs|Give") as error:
        make(text)
    assert "s3cret" not in str(error.value)
