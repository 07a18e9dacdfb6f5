import os

import pytest


@pytest.fixture(autouse=True)
def _no_settings_from_the_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FUNDUS_PACS_")]:
        monkeypatch.delenv(name)
