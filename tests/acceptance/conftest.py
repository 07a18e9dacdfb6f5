import itertools

import numpy as np
import pytest

from tests.parts.sources import retina, write_source


@pytest.fixture
def photograph(tmp_path):
    """Writes a new photograph. One with several frames takes long enough to be caught in mid-analysis."""
    numbers = itertools.count()

    def write(frames=1, pixels=None, **attributes):
        pixels = retina() if pixels is None else pixels
        stacked = np.stack([pixels] * frames) if frames > 1 else pixels
        return write_source(tmp_path / f"photograph-{next(numbers)}.dcm", stacked, **attributes)

    return write
