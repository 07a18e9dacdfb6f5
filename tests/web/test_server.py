"""The real server on loopback: HTTPS, proxies, and what it imports."""

import socket
import subprocess
import sys

import pytest
import requests

from tests.parts.certificates import make_certificates
from worker.errors import WorkerError
from worker.settings import WebTls
from worker.web.server import _listener, serving


def served(clinic, **changes):
    return serving(clinic.app, clinic.site.settings.model_copy(update=changes))


def test_https(clinic, tmp_path):
    tls, _ = make_certificates(tmp_path)
    with served(clinic, web_tls=WebTls(certificate=tls.certificate, key=tls.key)) as url:
        assert url.startswith("https://127.0.0.1:")
        assert "Secure" in requests.get(f"{url}/sign-in", verify=tls.ca, timeout=60).headers["set-cookie"]


def test_an_unreadable_certificate_is_named(clinic, tmp_path):
    with pytest.raises(WorkerError, match="web_tls"), served(clinic, web_tls=WebTls(certificate=tmp_path / "absent")):
        pass


def test_a_proxy_must_have_been_reached_by_https(clinic):
    with served(clinic) as url:
        for scheme, status in (("https", 200), ("http", 403)):
            headers = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": scheme}
            assert requests.get(f"{url}/sign-in", headers=headers, timeout=60).status_code == status


def test_a_database_that_is_down_is_not_described_to_a_stranger(clinic):
    client = clinic.browser("viewer")
    clinic.database.close()
    clinic.site.settings.data.rename(clinic.site.settings.data.with_name("gone"))
    answer = client.get("/")
    assert (answer.status_code, "sqlite" in answer.text) == (503, False)


def test_the_web_application_does_not_import_torch():
    check = "import sys, worker.web.app, worker.grading; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_a_connection_sends_small_answers_without_waiting():
    with _listener("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
