import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.findings import Eye
from pipeline.geometry import ovality
from pipeline.hdls.outlines import Outlines
from pipeline.hdls.rim import cup_to_disc_profile, isnt_score, mcdr, vcdr, with_vcdr

TEMPORAL, SUPERIOR, NASAL, INFERIOR = 0, 90, 180, 270
TYPICAL = 0.5 + 0.1 * np.cos(np.radians(2 * np.arange(360)))


def ellipse(width, height=None, x=0.0, y=0.0):
    """Radii and offsets are in units of a disc's radius."""
    angles = np.linspace(0, 2 * np.pi, 500, endpoint=False)
    return 0.5 + 0.06 * np.column_stack([x + width * np.cos(angles), y + (height or width) * np.sin(angles)])


def test_a_concentric_cup_has_its_ratio_all_round_and_no_shape():
    profile = cup_to_disc_profile(ellipse(1), ellipse(0.4), Eye.RIGHT)
    assert profile == pytest.approx(np.full(360, 0.4), abs=1e-3)
    assert mcdr(profile) == pytest.approx(0.4, abs=1e-3)
    assert isnt_score(profile, TYPICAL) == 0


@pytest.mark.parametrize(("eye", "right_of_picture"), [(Eye.LEFT, TEMPORAL), (Eye.RIGHT, NASAL)])
def test_the_profile_runs_in_anatomical_order(eye, right_of_picture):
    assert cup_to_disc_profile(ellipse(1), ellipse(0.4, x=0.2), eye)[right_of_picture] == pytest.approx(0.6, abs=1e-3)
    raised = cup_to_disc_profile(ellipse(1), ellipse(0.4, y=-0.2), eye)
    assert raised[[SUPERIOR, INFERIOR]] == pytest.approx([0.6, 0.2], abs=1e-3)


def test_a_cup_beside_the_centre_counts_its_far_edge():
    profile = cup_to_disc_profile(ellipse(1), ellipse(0.2, x=0.5), Eye.LEFT)
    assert profile[[TEMPORAL, SUPERIOR, NASAL]] == pytest.approx([0.7, 0, 0], abs=1e-3)


@given(found=st.floats(0.2, 0.7), wanted=st.floats(0.1, 0.85), x=st.floats(-0.2, 0.2), width=st.floats(0.8, 1.1))
def test_a_resized_cup_has_the_wanted_ratio_and_stays_in_the_disc(found, wanted, x, width):
    disc = ellipse(0.98, 1)
    cup = with_vcdr(disc, ellipse(width * found, found, x=x), wanted)
    assert vcdr(disc, cup) == pytest.approx(wanted, abs=1e-3)
    assert np.hypot(*((cup - 0.5) / (0.06 * 0.98, 0.06)).T).max() < 1.001


def test_a_wide_cup_that_grows_stops_at_the_discs_edge():
    profile = cup_to_disc_profile(ellipse(1), cup := with_vcdr(ellipse(1), ellipse(0.9, 0.5), 0.8), Eye.LEFT)
    assert profile[[TEMPORAL, SUPERIOR]] == pytest.approx([1, 0.8], abs=1e-3)
    assert np.ptp(cup[:, 0]) == pytest.approx(np.ptp(ellipse(1)[:, 0]), abs=1e-4)


def test_an_upright_cup_breaks_the_isnt_rule_and_a_wide_one_keeps_it():
    wide, upright = (cup_to_disc_profile(ellipse(1), cup, Eye.LEFT) for cup in (ellipse(0.6, 0.4), ellipse(0.4, 0.6)))
    assert isnt_score(wide, TYPICAL) > 0.95
    assert isnt_score(upright, TYPICAL) < -0.95
    assert vcdr(ellipse(1), ellipse(0.4, 0.6)) == pytest.approx(0.6, abs=1e-3)


@given(
    st.tuples(st.floats(0.1, 1.2), st.floats(0.1, 1.2), st.floats(0.01, 0.09), st.floats(-0.09, 0.09)),
    st.floats(0.3, 3),
)
def test_the_fellow_eyes_mirror_image_at_any_scale_has_the_same_profile(cup, scale):
    disc, cup = ellipse(0.9, 1), ellipse(cup[0] + 0.05, cup[1] + 0.05, *cup[2:])
    profile = cup_to_disc_profile(disc, cup, Eye.LEFT)
    assert cup_to_disc_profile(disc * (-scale, scale), cup * (-scale, scale), Eye.RIGHT) == pytest.approx(
        profile, abs=1e-3
    )
    assert 0 < profile.min() <= profile.max() <= 1


def test_ovality_is_the_ratio_of_the_axes():
    assert ovality(ellipse(0.6, 1)) == pytest.approx(0.6, abs=1e-2)


def test_failed_outlines_are_implausible():
    bitten = ellipse(1)
    bitten[:100] = 0.5
    assert Outlines(ellipse(1), ellipse(0.4), doubt=0.1).plausible
    assert not Outlines(ellipse(1), None, doubt=0.1).plausible
    assert not Outlines(ellipse(0.2), ellipse(0.1), doubt=0.1).plausible
    assert not Outlines(bitten, ellipse(0.4), doubt=0.1).plausible
    assert not Outlines(ellipse(1), ellipse(0.4), doubt=0.5).plausible
