from contextlib import ExitStack

import pytest

from dicom_io.intake import Intake
from dicom_io.limits import Limits
from dicom_io.peers import DimsePeer
from dicom_io.receiver import Receiver


@pytest.fixture
def arrivals():
    return []


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


@pytest.fixture
def receive(store, arrivals):
    """Starts a receiver that lists its arrivals, and gives it as a peer."""
    with ExitStack() as stack:

        def start(limits=None, on_arrival=arrivals.append, **options):
            receiver = Receiver(Intake(store, on_arrival, limits or Limits(free_bytes=1)), port=0, **options)
            receiver.start()
            stack.callback(receiver.stop, grace=0)
            return DimsePeer("FUNDUS_PACS", "127.0.0.1", receiver.port, "CAMERA")

        yield start
