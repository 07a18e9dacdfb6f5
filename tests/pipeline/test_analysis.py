"""The shipped networks on the CC0 photograph and on copies of it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image
from skimage.morphology import disk
from sklearn.datasets import load_sample_images

from db.outcomes import is_partial
from pipeline.analysis import analyse
from pipeline.bundle import load_bundle
from pipeline.evaluation.cases import rings
from pipeline.findings import Eye, Label
from pipeline.gate import admit
from pipeline.geometry import View, centre, diameter, dice, fill
from pipeline.report import draw_report, wording
from pipeline.simulation import simulate_defect, simulate_retinopathy, spoil
from pipeline.training.dust import dirty

DISC = (225, 650)


@pytest.fixture(scope="module")
def healthy(photograph, bundle):
    return analyse(photograph, bundle)


@pytest.fixture(scope="module")
def painted(photograph):
    return simulate_retinopathy(photograph)


@pytest.fixture(scope="module")
def diseased(painted, bundle):
    return analyse(painted, bundle)


@pytest.fixture(scope="module")
def lenient(bundle):
    """In a narrowed field, which is magnified, the classifier takes a speck of this photograph for a lesion."""
    retina = bundle.card.retina.model_copy(update={"threshold": 0.95})
    return replace(bundle, card=bundle.card.model_copy(update={"retina": retina}))


def mask(findings, label):
    return fill([ring / 1411 for ring in rings(findings, label)], 1411, 1411) > 0.5


def narrow_field(photograph, middle, radius):
    return photograph * cv2.circle(np.zeros_like(photograph), middle, radius, (1, 1, 1), -1)


def with_rules(bundle, **rules):
    glaucoma = bundle.card.glaucoma.model_copy(update=rules)
    return replace(bundle, card=bundle.card.model_copy(update={"glaucoma": glaucoma}))


def test_a_healthy_eye_is_routine_with_its_outlines_on_the_disc(healthy):
    assert (healthy.recommendation, healthy.eye, healthy.eye_source) == ("routine", "L", "picture")
    assert [segment.label for segment in healthy.segments] == [Label.DISC, Label.CUP]
    (disc,) = rings(healthy, Label.DISC)
    assert centre(disc) == pytest.approx(DISC, abs=20)
    assert diameter(disc) == pytest.approx(205, abs=30)
    assert not (mask(healthy, Label.CUP) & ~mask(healthy, Label.DISC)).any()


def test_painted_lesions_are_referred_and_outlined_within_the_patches(photograph, painted, diseased):
    truth = np.abs(painted.astype(int) - photograph).max(axis=2) > 10
    patches, lesions = mask(diseased, Label.PATCHES), mask(diseased, Label.LESION)
    assert diseased.recommendation == "refer"
    assert patches[truth].mean() > 0.7
    assert dice(lesions, truth) > 0.5
    assert patches[lesions].mean() > 0.99
    assert not (lesions & mask(diseased, Label.DISC)).any()
    assert all(patch.votes >= 8 and 1 <= patch.stage <= 15 for patch in diseased.retina.patches)


def test_the_same_photograph_gives_the_same_findings_on_every_run(painted, device):
    assert analyse(painted, load_bundle(device=device)) == analyse(painted, load_bundle(device=device))


def test_a_mirrored_photograph_of_the_other_eye_gives_the_same_measurements(photograph, healthy, bundle):
    mirrored = analyse(photograph[:, ::-1], bundle, Eye.RIGHT)
    assert (mirrored.recommendation, mirrored.eye_source) == ("routine", "header")
    assert mirrored.glaucoma.profile == pytest.approx(healthy.glaucoma.profile, abs=0.01)
    assert mirrored.glaucoma.isnt_score == pytest.approx(healthy.glaucoma.isnt_score, abs=0.03)


@pytest.mark.parametrize(
    "change",
    [
        lambda p: cv2.resize(p, (705, 705), interpolation=cv2.INTER_AREA),
        lambda p: cv2.resize(p, (1001, 1001), interpolation=cv2.INTER_AREA),
        lambda p: np.pad(p, ((9, 80), (500, 3), (0, 0))),
    ],
)
def test_size_and_border_hardly_change_the_findings(photograph, healthy, bundle, change):
    found = analyse(change(photograph), bundle)
    assert found.recommendation == "routine"
    assert found.glaucoma.mcdr == pytest.approx(healthy.glaucoma.mcdr, abs=0.01)


def test_a_header_that_the_picture_contradicts_goes_to_review(photograph, bundle):
    found = analyse(photograph, bundle, Eye.RIGHT)
    assert (found.recommendation, found.eye) == ("review", "R")
    assert "shows a left eye" in found.reason


def test_a_suspicious_prediagnosis_chooses_the_glaucoma_specific_cup(photograph, healthy, bundle):
    found = analyse(photograph, with_rules(bundle, prediagnosis_threshold=0))
    assert found.glaucoma.mcdr > healthy.glaucoma.mcdr + 0.002
    assert (rings(found, Label.DISC)[0] == rings(healthy, Label.DISC)[0]).all()


def test_a_prediagnosis_that_disagrees_with_the_rim_keeps_the_eye_from_routine(photograph, bundle):
    found = analyse(photograph, with_rules(bundle, prediagnosis_conflict=0))
    assert found.recommendation == "review"
    assert "pre-diagnosis" in found.reason


def test_the_cup_is_drawn_and_measured_between_the_two_networks_ratios(photograph, bundle, monkeypatch):
    def with_estimate(ratio):
        monkeypatch.setattr("pipeline.hdls.measurement.prediagnose", lambda *_: (0.0, ratio))
        return analyse(photograph, bundle)

    small, large = with_estimate(0.2), with_estimate(0.7)
    assert large.glaucoma.vcdr - small.glaucoma.vcdr == pytest.approx(0.4 * 0.5, abs=0.002)
    drawn = np.ptp(rings(large, Label.CUP)[0][:, 1]) / np.ptp(rings(large, Label.DISC)[0][:, 1])
    assert drawn == pytest.approx(large.glaucoma.vcdr, abs=0.002)


def test_dust_in_the_camera_is_not_retinal_disease(photograph, bundle):
    dusty = [dirty(photograph, np.random.default_rng(seed)) for seed in range(8)]
    assert all(np.abs(each.astype(int) - photograph).max() > 5 for each in dusty)
    assert [analyse(each, bundle).retina.diseased for each in dusty] == [False] * 8


def test_a_tilted_disc_goes_to_review(photograph, lenient):
    narrowed = cv2.resize(photograph, (1000, 1411))
    in_a_round_field = narrowed[205:1205] * disk(500)[:-1, :-1, None]
    found = analyse(in_a_round_field, lenient)
    assert found.recommendation == "review"
    assert "tilted" in found.reason


@pytest.mark.parametrize(("width", "fault"), [(1100, None), (1000, "The photograph is stretched out of proportion.")])
def test_a_photograph_resized_out_of_proportion_is_not_taken_for_a_tilted_disc(photograph, lenient, width, fault):
    found = analyse(cv2.resize(photograph, (width, 1411), interpolation=cv2.INTER_AREA), lenient)
    assert (found.recommendation, found.reason) == ("review" if fault else "routine", fault)


def test_a_nerve_fibre_defect_is_outlined_and_sends_the_eye_to_review(photograph, healthy, bundle):
    disc = rings(healthy, Label.DISC)[0] / 1411
    thinned, truth = simulate_defect(photograph, View(), disc, Eye.LEFT, np.random.default_rng(0))
    found = analyse(thinned, bundle)
    assert found.recommendation == "review"
    assert "nerve fibre" in found.reason
    assert truth[mask(found, Label.RNFL_DEFECT)].mean() > 0.6


@pytest.mark.parametrize("fault", ["dark", "blurred", "overexposed", "hazy"])
def test_a_spoilt_photograph_is_to_be_retaken_and_says_why(photograph, bundle, fault):
    found = analyse(spoil(photograph, fault), bundle)
    assert (found.recommendation, found.glaucoma, found.retina) == ("retake", None, None)
    assert fault in found.reason


def test_a_dim_photograph_can_show_disease_but_not_exclude_it(photograph, painted, bundle):
    assert analyse(cv2.convertScaleAbs(photograph, alpha=0.22), bundle).recommendation == "review"
    assert analyse(cv2.convertScaleAbs(painted, alpha=0.22), bundle).recommendation == "refer"


def test_a_photograph_in_256_colours_is_never_cleared(photograph, bundle):
    found = analyse(np.asarray(Image.fromarray(photograph).quantize(256).convert("RGB")), bundle)
    assert found.recommendation in ("review", "refer")
    assert "256 colours" in found.reason


def test_without_the_disc_there_is_no_glaucoma_verdict(photograph, lenient):
    found = analyse(narrow_field(photograph, (850, 700), 450), lenient, Eye.LEFT)
    assert (found.recommendation, found.glaucoma, found.retina.diseased) == ("review", None, False)
    assert "optic disc" in found.reason
    assert is_partial(found)


@pytest.mark.parametrize(("edge", "measured"), [(135, True), (200, False), (225, False), (260, False)])
def test_a_disc_at_the_fields_edge_is_never_cleared_nor_measured_if_much_is_lost(photograph, lenient, edge, measured):
    found = analyse(narrow_field(photograph, (edge + 600, DISC[1]), 600), lenient, Eye.LEFT)
    assert (found.recommendation, found.glaucoma is not None) == ("review", measured)
    assert "disc" in found.reason


def test_without_the_macula_retinal_disease_is_not_excluded(photograph, bundle):
    found = analyse(narrow_field(photograph, DISC, 400), bundle, Eye.LEFT)
    assert (found.recommendation, found.retina, found.glaucoma.diagnosis) == ("review", None, "unlikely")
    assert "macula" in found.reason
    assert is_partial(found)
    assert not is_partial(analyse(narrow_field(photograph, DISC, 400), bundle, Eye.RIGHT))


def test_what_is_no_colour_fundus_photograph_is_not_analysed(photograph, bundle):
    green = photograph[..., 1:2]
    others = [np.zeros_like(photograph), np.repeat(green, 3, 2), green * np.uint8([0, 1, 0]), photograph[..., ::-1]]
    others.append(np.uint8(photograph[..., :1] * (1, 0.9, 0.75)))
    everyday = load_sample_images().images
    others += [*everyday, *(narrow_field(picture, (320, 213), 210) for picture in everyday)]
    assert {analyse(picture, bundle).recommendation for picture in others} == {"not_analysed"}


def test_a_thumbnail_is_too_small_to_grade(photograph, bundle):
    assert (
        "too small"
        in admit(cv2.resize(photograph, (200, 200), interpolation=cv2.INTER_AREA), bundle.networks).faults[0]
    )


def test_the_report_shows_the_findings_and_never_says_normal(
    photograph, painted, healthy, diseased, bundle, monkeypatch
):
    from pipeline.report.canvas import Canvas

    words, text = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda self, x, y, line, *a, **k: words.append(line) or text(self, x, y, line, *a, **k)
    )
    draw_report(photograph, healthy, bundle.card)
    printed = " ".join(words)
    for expected in "ROUTINE", "LEFT EYE", "No referable disease was detected", "mild retinopathy", wording.UNVERIFIED:
        assert expected in printed
    assert bundle.card.version in printed
    assert bundle.card.status in printed
    report = draw_report(painted, diseased, bundle.card, "A very long note. " * 40)
    assert report.shape == (1080, 1920, 3)
    assert "normal" not in " ".join(words).lower()
    assert (np.abs(report[160:950, 24:814].astype(int) - (0, 255, 255)).sum(axis=2) < 90).sum() > 200
