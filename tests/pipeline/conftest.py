import pytest
import torch
from skimage import data

NEEDS_GPU = pytest.mark.skipif(not torch.cuda.device_count(), reason="there is no GPU")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=NEEDS_GPU)])
def device(request):
    return request.param


@pytest.fixture(scope="session")
def photograph():
    """A healthy left eye, 1411 pixels square."""
    return data.retina()
