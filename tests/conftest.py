import pytest
import structlog
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.parts")


@pytest.fixture(autouse=True)
def _no_logging_to_a_closed_capture():
    yield
    structlog.reset_defaults()


@pytest.fixture
def orthanc(tmp_path):
    from tests.parts.orthanc import Orthanc

    with Orthanc(tmp_path / "orthanc") as running:
        yield running


@pytest.fixture(scope="session")
def bundle():
    from pipeline.bundle import load_bundle

    return load_bundle(device="cpu")
