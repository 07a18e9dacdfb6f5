import pytest

from tests.web.clinic import Clinic
from worker.settings import Settings
from worker.site import create_site


@pytest.fixture
def clinic(tmp_path):
    # Built without the user's variables, which may name the database of a real installation.
    with create_site(Settings.model_construct(data=tmp_path / "data")) as site:
        yield Clinic(site)
