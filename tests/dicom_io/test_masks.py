import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from skimage.measure import find_contours, points_in_poly

from dicom_io.masks import rasterise
from tests.parts.findings import box

sizes = st.integers(1, 40)
seeds = st.integers(0, 2**32 - 1)


def test_a_box_on_pixel_edges_covers_exactly_its_pixels():
    expected = np.zeros((6, 9), np.uint8)
    expected[1:4, 2:9] = 1
    assert np.array_equal(rasterise([box(2, 1, 9, 4)], 6, 9), expected)


@given(sizes, sizes, seeds, st.integers(0, 4))
def test_a_pixel_is_set_when_its_centre_is_inside_an_odd_number_of_rings(rows, columns, seed, count):
    random = np.random.default_rng(seed)
    rings = [random.uniform(-10, 50, (random.integers(3, 9), 2)) for _ in range(count)]
    centres = np.argwhere(np.ones((rows, columns)))[:, ::-1] + 0.5
    inside = sum((points_in_poly(centres, ring).astype(int) for ring in rings), np.zeros(len(centres)))
    assert np.array_equal(rasterise(rings, rows, columns), inside.reshape(rows, columns) % 2)


@given(sizes, sizes, seeds)
def test_a_masks_own_outline_gives_the_mask_back(rows, columns, seed):
    mask = np.random.default_rng(seed).integers(0, 2, (rows, columns))
    rings = [contour[:, ::-1] - 0.5 for contour in find_contours(np.pad(mask, 1), 0.5)]
    assert np.array_equal(rasterise(rings, rows, columns), mask)
