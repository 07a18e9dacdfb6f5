import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from skimage.morphology import disk

from pipeline.errors import PipelineError
from pipeline.field import find_field, stretch
from pipeline.geometry import View, area, centre, dice, fill, strongest, trace
from pipeline.photograph import read_mask, read_photograph

near_middle = st.floats(0.45, 0.55)


@given(
    st.builds(View, near_middle, near_middle, st.floats(0.5, 1.2), st.booleans(), st.floats(-3, 3), st.floats(0.9, 1.1))
)
def test_a_spot_in_a_view_maps_back_to_its_place_in_the_field(view):
    field = np.zeros((500, 500), np.float32)
    field[200:240, 250:290] = 1
    (ring,) = trace(view.sample(field, 128))
    assert centre(view.to_field(ring)) == pytest.approx((0.54, 0.44), abs=1e-3)
    assert view.from_field(view.to_field(ring)) == pytest.approx(ring)


@given(st.integers(0, 1000))
def test_filling_traced_rings_gives_the_mask_back_with_its_holes(seed):
    mask = np.kron(np.random.default_rng(seed).random((7, 9)) > 0.5, np.ones((8, 8))) > 0
    assert dice(fill(trace(mask), *mask.shape) > 0.5, mask) > 0.995


@pytest.mark.parametrize("size", [40, 160, 900])
def test_a_filled_ring_has_the_rings_area(size):
    angles = np.linspace(0, 2 * np.pi, 200)
    ring = 0.503 + 0.2 * np.column_stack([np.cos(angles), np.sin(angles)])
    assert fill([ring], size, size).mean() == pytest.approx(area(ring), rel=0.1 / size)


@given(wider=st.floats(0.7, 1.4), cut=st.floats(0, 0.12))
def test_the_fields_edge_shows_how_a_photograph_was_resized(wider, cut):
    whole = disk(300)[..., None] * np.array([200, 90, 40], np.uint8)
    cropped = whole[round(cut * 601) : 601 - round(cut * 601)]
    field = find_field(cv2.resize(cropped, None, fx=wider, fy=1))
    assert stretch(field.pixels) == pytest.approx(1 / wider, rel=0.03)


def test_a_rectangular_field_counts_as_not_resized():
    assert stretch(find_field(np.full((400, 600, 3), (200, 90, 40), np.uint8)).pixels) == 1


def test_the_strongest_region_wins_over_the_largest():
    logits = np.full((40, 40), -5.0)
    logits[2:20, 2:20], logits[26:34, 26:34] = 0.5, 9
    assert centre(strongest(logits)) == pytest.approx((0.75, 0.75), abs=1e-3)
    assert strongest(logits - 10) is None


@pytest.mark.parametrize("border", [0, 128, 255])
def test_the_field_is_found_whatever_its_border(photograph, border):
    plain = find_field(photograph)
    padded = find_field(np.pad(photograph, ((100, 300), (700, 40), (0, 0)), constant_values=border))
    assert (padded.left - 700, padded.top - 100, padded.side) == pytest.approx(
        (plain.left, plain.top, plain.side), abs=8
    )


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 2), (20, 20)])
def test_a_sliver_has_no_field(shape):
    assert find_field(np.full((*shape, 3), (200, 90, 40), np.uint8)) is None


def test_a_picture_is_read_upright_and_without_what_is_transparent(tmp_path):
    pixels = np.random.default_rng(0).integers(1, 256, (4, 6, 4), np.uint8)
    pixels[..., 3] = 255
    pixels[0, 0, 3] = 0
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(pixels)).save(tmp_path / "turned.png", exif=exif)
    assert (read_photograph(tmp_path / "turned.png") == pixels[..., :3] * (pixels[..., 3:] > 0)).all()


@pytest.mark.parametrize("values", [np.bool_(True), np.uint8(1), np.uint8(255), np.uint16(1)])
def test_any_value_but_zero_is_inside_a_mask(tmp_path, values):
    mask = np.eye(5, dtype=bool)
    Image.fromarray(mask * values).save(tmp_path / "mask.png")
    assert (read_mask(tmp_path / "mask.png") == mask).all()


@pytest.mark.parametrize("ending", [b"", b"\xff\xd9"])
def test_a_truncated_picture_is_an_error(tmp_path, photograph, ending):
    Image.fromarray(photograph[:400, :400]).save(path := tmp_path / "cut.jpg")
    path.write_bytes(path.read_bytes()[:-2000] + ending)
    with pytest.raises(PipelineError, match="truncated"):
        read_photograph(path)
