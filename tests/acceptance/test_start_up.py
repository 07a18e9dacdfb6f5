"""`serve` starts as safely as its settings ask, or refuses to and says why."""

import socket
from dataclasses import asdict, replace

import pytest

from dicom_io.sending import echo
from tests.acceptance.service import Service
from tests.parts.certificates import make_certificates
from tests.parts.programs import free_port


def refusal(folder, **settings):
    with Service(folder, **settings) as service:
        serve = service.launch("serve")
        assert serve.main.wait(300) == 1
    logged = serve.log.read_text()
    assert "Traceback" not in logged
    return logged.partition("Error: ")[2]


def test_a_missing_bundle(tmp_path):
    assert "absent" in refusal(tmp_path, models=str(tmp_path / "absent"))
    assert not (tmp_path / "data").exists()


def test_a_device_that_the_machine_lacks(tmp_path):
    assert "`devices`" in refusal(tmp_path, devices=["cuda:99"])


def test_listening_beyond_loopback_with_no_allow_list(tmp_path):
    assert "AET@ADDRESS" in refusal(tmp_path, host="0.0.0.0")


@pytest.mark.parametrize("setting", ["port", "web_port"])
def test_a_port_that_is_taken(tmp_path, setting):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert str(port) in refusal(tmp_path, **{setting: port})


def test_tls_and_the_allow_list_hold_in_both_directions(tmp_path):
    server, client = ({name: str(path) for name, path in asdict(tls).items()} for tls in make_certificates(tmp_path))
    port = free_port()
    itself = {"itself": {"address": f"FUNDUS_PACS@127.0.0.1:{port}", "tls": client}}
    with Service(tmp_path, port=port, tls=server, allow=["FUNDUS_PACS@127.0.0.1"], destinations=itself) as service:
        service.serve()
        peer = service.site.settings.peers()["itself"]
        assert echo(peer).ok
        assert not echo(replace(peer, calling_ae_title="STRANGER")).ok
        assert not echo(replace(peer, tls=replace(peer.tls, certificate=None, key=None))).ok
