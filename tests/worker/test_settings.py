from pathlib import Path

import pytest

from dicom_io.peers import AllowedSender, DimsePeer, Tls, WebPeer
from worker.errors import SettingsError
from worker.settings import load_settings


@pytest.fixture
def load(tmp_path):
    def from_text(text, **options):
        path = tmp_path / "settings.toml"
        path.write_bytes(text.encode())
        return load_settings(path, **options)

    return from_text


def test_the_defaults_are_private():
    settings = load_settings()
    assert (settings.host, settings.web_port, settings.peers()) == ("127.0.0.1", None, {})
    assert (settings.ae_title, settings.keep_images_days) == ("FUNDUS_PACS", None)
    assert settings.data == Path.cwd() / "fundus-pacs-data"


def test_an_option_beats_a_variable_which_beats_the_file(load, monkeypatch):
    monkeypatch.setenv("FUNDUS_PACS_PORT", "2")
    monkeypatch.setenv("FUNDUS_PACS_WEB_PORT", "2")
    monkeypatch.setenv("FUNDUS_PACS_LIMITS__FRAMES", "2")
    settings = load("port = 1\nweb_port = 1\n[limits]\nframes = 1\npixels = 1", port=3, web_port=None)
    assert (settings.port, settings.web_port, settings.limits.frames, settings.limits.pixels) == (3, 2, 2, 1)


def test_a_variable_can_name_the_file(tmp_path, monkeypatch):
    (tmp_path / "settings.toml").write_text("port = 104")
    monkeypatch.setenv("FUNDUS_PACS_CONFIG", str(tmp_path / "settings.toml"))
    assert load_settings().port == 104


def test_a_file_saved_by_notepad_is_read(load):
    assert load("\ufeffport = 104\r\nallow = ['PACS@10.0.0.0/24']\r\n").allow == (AllowedSender("PACS", "10.0.0.0/24"),)


def test_destinations_become_peers_with_secrets_from_the_environment(load, monkeypatch):
    monkeypatch.setenv("FUNDUS_PACS_DESTINATIONS__CLOUD__PASSWORD", "12345")
    settings = load("""
        ae_title = "EYES"
        pacs = "MAIN@127.0.0.1:104"
        [destinations.cloud]
        address = "https://localhost/dicom-web"
        username = "eyes"
        tls = {ca = "ca.pem"}
    """)
    assert settings.peers() == {
        "pacs": DimsePeer("MAIN", "127.0.0.1", 104, calling_ae_title="EYES"),
        "cloud": WebPeer("https://localhost/dicom-web", "eyes", "12345", tls=Tls(ca=Path("ca.pem"))),
    }
    assert "12345" not in repr(settings)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prot = 104", "`prot` in .* is not a setting. Did you mean `port`?"),
        ("[limits]\nframe = 1", "`limits.frame` is not a setting"),
        ("[limits]\nport = 1", "top-level settings go above"),
        ("[destinations.a]\naddress = 'A@localhost:1'\nkind = ['sc']", "`destinations.a.kind` is not a setting"),
        ("[destinations.a]\naddress = 'A@localhost:1'\nkinds = ['pdf']", "'sc', 'seg' or 'sr'"),
        ("[destinations.a]\naddress = 'A@localhost:1'\npassword = 'hunter2'", "need a DICOMweb URL"),
        ("[destinations.a]\naddress = 'http://localhost'\ncommitment = true", "Storage Commitment needs"),
        ("pacs = 'A@localhost:1'\n[destinations.pacs]\naddress = 'B@localhost:1'", "keep one"),
        ("pacs = 'localhost:104'", "`pacs` is wrong: .*AET@HOST:PORT"),
        ("port = 70000", "`port` is wrong"),
        ("ae_title = 'SEVENTEEN_LETTERS'", "not an AE title"),
        ("allow = ['10.0.0.1']", "AET@ADDRESS"),
        ("database = 'mysql://root:hunter2@localhost'", "starts with postgresql://"),
        ("database = 'postgresql://root:hunter2@localhost:port/db'", "`database` is wrong"),
        ("broker = 'redis://:hunter2/x@localhost'", "`broker` is wrong"),
        ("keep_images_days = 0", "greater than 0"),
        ("host = localhost", "line 1"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_shown(load, text, message):
    with pytest.raises(SettingsError, match=message) as raised:
        load(text)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("FUNDUS_PACS_DATABSE", "x", "FUNDUS_PACS_DATABSE is not a setting. Did you mean `database`?"),
        ("FUNDUS_PACS_LIMITS__FRAME", "1", "`limits.frame` is not a setting"),
        ("FUNDUS_PACS_ALLOW", "A@10.0.0.1", "must be JSON"),
    ],
)
def test_a_wrong_variable_is_named(monkeypatch, name, value, message):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=message):
        load_settings()


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(SettingsError, match=r"absent\.toml"):
        load_settings(tmp_path / "absent.toml")
