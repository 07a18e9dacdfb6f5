"""From a source file to its results, through the shipped networks."""

import cv2
import numpy as np
import pytest
from pydicom import dcmread

from dicom_io.kinds import Kind
from pipeline.findings import Eye, Recommendation
from pipeline.simulation import simulate_retinopathy
from tests.parts.forms import LOSSLESS, LOSSY, clean, jpeg_stream, with_streams
from tests.parts.programs import dciodvfy_errors, run
from tests.parts.sources import retina
from worker.publishing import report_failure
from worker.screening import examine, screen

PHOTOGRAPH = np.ascontiguousarray(retina(801)[1:])


@pytest.fixture(scope="module")
def expected(bundle, tmp_path_factory):
    [findings] = examine(clean(tmp_path_factory.mktemp("clean") / "image", PHOTOGRAPH), bundle)
    assert findings.glaucoma
    assert findings.retina
    return findings


# Every lossless form decodes to identical pixels in tests/dicom_io, so one of each family goes through the networks.
@pytest.mark.parametrize("form", ["big endian", "JPEG lossless SV1", "JPEG 2000 lossless", "16 bit"])
def test_a_lossless_form_gives_exactly_the_clean_result(form, bundle, expected, tmp_path):
    assert examine(LOSSLESS[form](tmp_path / "image", PHOTOGRAPH), bundle) == [expected]


@pytest.mark.parametrize("form", LOSSY)
def test_a_lossy_form_gives_the_clean_result(form, bundle, expected, tmp_path):
    [findings] = examine(LOSSY[form](tmp_path / "image", PHOTOGRAPH), bundle)
    assert findings.glaucoma.mcdr == pytest.approx(expected.glaucoma.mcdr, abs=0.02)
    assert findings.recommendation is expected.recommendation


@pytest.mark.parametrize("form", LOSSY)
def test_a_lossy_form_keeps_the_measurements_and_the_disease(form, bundle, expected, tmp_path):
    [findings] = examine(LOSSY[form](tmp_path / "image", simulate_retinopathy(PHOTOGRAPH)), bundle)
    assert findings.glaucoma.mcdr == pytest.approx(expected.glaucoma.mcdr, abs=0.02)
    assert findings.glaucoma.confidence_region is expected.glaucoma.confidence_region
    assert findings.recommendation is Recommendation.REFER
    assert findings.retina.probability > 0.9


def test_each_frame_gets_its_own_result(bundle, expected, tmp_path):
    source = clean(tmp_path / "image", np.stack([np.zeros_like(PHOTOGRAPH), PHOTOGRAPH]))
    black, good = screen(source, bundle, tmp_path / "out", note="Replaces result 7.")
    assert black.findings.recommendation in (Recommendation.NOT_ANALYSED, Recommendation.RETAKE)
    assert [each.kind for each in black.objects] == [Kind.SC]
    assert (good.frame, good.findings, [each.kind for each in good.objects]) == (2, expected, list(Kind))
    assert black.pixel_sha256 != good.pixel_sha256
    assert "Frame 2 of 2. Replaces result 7." in run("dsrdump", "+Pl", good.objects[2].path).stdout
    assert not [error for each in (*black.objects, *good.objects) for error in dciodvfy_errors(each.path)]


def test_a_truncated_photograph_gets_a_capture_that_says_why(bundle, tmp_path):
    source = LOSSY["JPEG baseline 4:2:2"](tmp_path / "image", PHOTOGRAPH)
    source.write_bytes(source.read_bytes()[:-5000])
    [result] = screen(source, bundle, tmp_path / "out")
    [capture] = result.objects
    assert (result.findings.recommendation, result.findings.eye) == (Recommendation.NOT_ANALYSED, Eye.LEFT)
    assert "truncated" in dcmread(capture.path).ImageComments
    assert not dciodvfy_errors(capture.path)


def test_a_failure_is_reported_in_the_sources_study(bundle, tmp_path):
    source = clean(tmp_path / "image", retina(64))
    [capture] = report_failure(source, "It failed three times.", bundle.card, tmp_path).objects
    assert capture.study_instance_uid == dcmread(source).StudyInstanceUID
    assert "Not analysed. It failed three times." in dcmread(capture.path).ImageComments


def test_fifty_megapixels_give_the_clean_result_and_valid_objects(bundle, expected, tmp_path):
    large = cv2.resize(PHOTOGRAPH, (7081, 7072), interpolation=cv2.INTER_CUBIC)
    [result] = screen(with_streams(tmp_path / "image", large, [jpeg_stream(large)]), bundle, tmp_path)
    assert result.findings.glaucoma.mcdr == pytest.approx(expected.glaucoma.mcdr, abs=0.02)
    assert [each.kind for each in result.objects] == list(Kind)
    assert not [error for each in result.objects for error in dciodvfy_errors(each.path)]
