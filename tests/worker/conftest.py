import os
import sys
from types import SimpleNamespace

import pytest

from worker.cli import main
from worker.settings import load_settings
from worker.site import create_site


@pytest.fixture(autouse=True)
def _no_settings_from_the_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FUNDUS_PACS_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def site(tmp_path):
    with create_site(load_settings(data=tmp_path / "data")) as site:
        yield site


@pytest.fixture
def database(site):
    return site.database


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["fundus-pacs", *map(str, words), "--data", str(tmp_path / "data")])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=ended.value.code, out=out, err=err)

    return run
