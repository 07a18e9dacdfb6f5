import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from pipeline.evaluation.lesion_scores import score
from pipeline.evaluation.statistics import auc, share
from pipeline.training.calibration import lower_bound
from pipeline.training.sampling import balance


def test_a_share_has_the_exact_interval():
    assert share([False] * 10).interval == pytest.approx((0, 1 - 0.025**0.1))
    assert share([True] * 2019 + [False] * 48).interval == pytest.approx((0.969, 0.983), abs=1e-3)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5))))
def test_the_area_is_scikit_learns_and_lies_in_its_interval(scored):
    scored += [(True, 1), (True, 4), (False, 0), (False, 3)]
    found = auc(scored)
    assert found.value == pytest.approx(roc_auc_score(*zip(*scored, strict=True)))
    assert 0 < found.interval[0] < found.value < found.interval[1] < 1


def test_the_areas_interval_covers_the_true_area_95_times_in_100():
    rng, true = np.random.default_rng(0), 0.8413
    intervals = [
        auc([(True, s) for s in rng.normal(2**0.5, 1, 30)] + [(False, s) for s in rng.normal(0, 1, 90)]).interval
        for _ in range(300)
    ]
    assert 0.92 < np.mean([low < true < high for low, high in intervals]) < 0.98


def test_a_new_score_falls_below_the_bound_at_the_stated_rate():
    bounds = [lower_bound(scores, 0.06) for scores in np.random.default_rng(0).random((2000, 60))]
    assert np.mean(bounds) == pytest.approx(0.06, abs=0.003)
    assert lower_bound(np.arange(10.0), 0.06) == -math.inf


def test_within_a_source_both_classes_weigh_the_same():
    weights = balance([("a", True), *[("a", False)] * 3, ("b", True)])
    assert weights == pytest.approx([1, 1 / 3, 1 / 3, 1 / 3, 1])


def test_the_localisation_measures_match_a_case_worked_by_hand():
    truth, found = np.zeros((2, 10, 10), bool)
    truth[4, 2:6], found[4, 4:9] = True, True
    expected = {"F1": 4 / 9, "PPV": 2 / 5, "specificity": 93 / 96, "ASD": (1 + 2 + 3) / 5, "Proportion": 2 / 5}
    assert score(found, truth) == pytest.approx(expected)
    assert score(found, truth, np.ones((10, 10)))["Proportion"] == pytest.approx(0.04)
    assert score(found & False, truth) == {"F1": 0, "PPV": 0, "specificity": 1, "ASD": None, "Proportion": 0}
