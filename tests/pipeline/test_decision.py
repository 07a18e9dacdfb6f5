from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.card import GlaucomaRules
from pipeline.findings import Patch, RetinaAssessment
from pipeline.geometry import View
from pipeline.hdls.decision import decide
from pipeline.hdls.measurement import Measurement
from pipeline.hdls.rnfld import Defects
from pipeline.recommendation import recommend
from tests.pipeline.test_rim import TYPICAL, ellipse

RULES = GlaucomaRules(
    baseline=TYPICAL,
    svm=(20, 0, -11),
    reliable_normal_below=0.2,
    reliable_glaucoma_above=0.8,
    prediagnosis_threshold=0.8,
    prediagnosis_conflict=0.5,
    rnfld_threshold=1,
    rnfld_decides=False,
    reference_eyes=(),
    validation={},
)
CLEAR = RetinaAssessment(False, 0.1)
DISEASED = RetinaAssessment(True, 0.9, (Patch(1, 9, True, 0, 0, 1, 1),))


def assess(ratio, *, defect=False, decides=False):
    defects = Defects(View(), np.full((20, 20), 3.0 if defect else -3.0))
    measurement = Measurement(0.1, ellipse(1), ellipse(ratio), np.full(360, ratio), defects)
    return decide(measurement, RULES.model_copy(update={"rnfld_decides": decides}))


@pytest.mark.parametrize(
    ("ratio", "p1", "diagnosis", "region"),
    [
        (0.4, 0.0474, "unlikely", "reliable_normal"),
        (0.5, 0.2689, "unlikely", "suspicious"),
        (0.6, 0.7311, "referable", "suspicious"),
        (0.65, 0.8808, "referable", "reliable_glaucoma"),
    ],
)
def test_without_a_defect_the_svm_decides(ratio, p1, diagnosis, region):
    found = assess(ratio)
    assert found.probability == pytest.approx(p1, abs=1e-4)
    assert (found.diagnosis, found.confidence_region) == (diagnosis, region)


def test_a_defect_decides_only_if_the_bundle_lets_it():
    deciding, advising = assess(0.4, defect=True, decides=True), assess(0.4, defect=True)
    assert (deciding.diagnosis, deciding.probability) == ("referable", pytest.approx((1 + 0.0474) / 2, abs=1e-4))
    assert (advising.diagnosis, advising.probability) == ("unlikely", pytest.approx(0.0474, abs=1e-4))


@pytest.mark.parametrize(
    ("evidence", "expected", "words"),
    [
        ({"rejection": "a cat", "glaucoma": assess(0.65)}, "not_analysed", "A cat."),
        ({"concerns": ["too dark"]}, "retake", "Too dark."),
        ({"retina": DISEASED, "concerns": ["no disc"]}, "refer", "retinal disease; no disc"),
        ({"retina": replace(DISEASED, patches=())}, "refer", "none could be localised"),
        ({"glaucoma": assess(0.65)}, "refer", "glaucomatous rim"),
        ({"glaucoma": assess(0.4, defect=True, decides=True), "retina": CLEAR}, "refer", "nerve fibre"),
        ({"glaucoma": assess(0.4, defect=True), "retina": CLEAR}, "review", "possible nerve fibre"),
        ({"glaucoma": assess(0.5), "retina": CLEAR}, "review", "suspicious"),
        ({"glaucoma": replace(assess(0.4), vcdr=0.7), "retina": CLEAR}, "review", "0.70"),
        ({"glaucoma": assess(0.4), "retina": CLEAR, "concerns": ["eyes differ"]}, "review", "Eyes differ"),
        ({"glaucoma": assess(0.4)}, "review", "missing"),
        ({"retina": CLEAR}, "review", "missing"),
    ],
)
def test_the_first_recommendation_that_applies_is_given_with_its_reason(evidence, expected, words):
    recommendation, reason = recommend(**evidence)
    assert recommendation == expected
    assert words in reason


@given(
    st.none() | st.builds(assess, st.floats(0.1, 0.9), defect=st.booleans(), decides=st.booleans()),
    st.sampled_from([None, CLEAR, DISEASED]),
    st.sampled_from([[], ["a doubt"]]),
)
def test_routine_needs_both_assessments_done_and_clear(glaucoma, retina, concerns):
    recommendation, reason = recommend(glaucoma=glaucoma, retina=retina, concerns=concerns)
    clear = bool(glaucoma and glaucoma.probability < 0.2 and not glaucoma.rnfld and retina is CLEAR and not concerns)
    assert (recommendation == "routine") == clear == (reason is None)
