"""The SVM and every threshold, fitted on eyes that no network was trained on, through the code that serves."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC

from pipeline.bundle import Networks
from pipeline.card import GlaucomaRules, ReferenceEye, RetinaRules
from pipeline.components import Component
from pipeline.errors import ManifestError
from pipeline.field import Field
from pipeline.gate import Admission, admit_field
from pipeline.geometry import Floats
from pipeline.hdls.measurement import Measurement, measure
from pipeline.hdls.rim import cup_to_disc_profile, isnt_score, mcdr
from pipeline.quality import UngradableError
from pipeline.retina import classify
from pipeline.training.examples import Example
from pipeline.training.sampling import balance

PREDIAGNOSIS_THRESHOLD = 0.8
GLAUCOMA_IN_RELIABLE_NORMAL = 0.04
OTHERS_IN_RELIABLE_GLAUCOMA = 0.035
GLAUCOMA_BELOW_CONFLICT = 0.03
"""The share of glaucomatous eyes that both the SVM and the pre-diagnosis may clear."""
OTHERS_WITH_DEFECT = 0.008
"""So that with 500 validation eyes, the true share is under 2% with 95% confidence."""
DISEASE_MISSED = 0.1
LEAST_OF_A_CLASS = 5
_DEFECT_MASKS, _DEFECT_DICE = 20, 0.6
"""A defect decides alone only after the network has matched so many real ones so well."""
_REFERENCE_EYES = 120


@dataclass(frozen=True)
class MeasuredEye:
    example: Example
    measurement: Measurement


def measure_eyes(validation: Iterable[Example], networks: Networks) -> list[MeasuredEye]:
    """Those of the examples that would get a glaucoma verdict in service."""
    eyes = []
    for example in validation:
        if admitted := _admitted(example, networks):
            seen = admitted.survey
            try:
                found = measure(
                    admitted.field.pixels, seen.disc, example.eye or seen.eye, networks, PREDIAGNOSIS_THRESHOLD
                )
            except UngradableError:
                continue
            eyes.append(MeasuredEye(example, found))
    return eyes


def normal_baseline(training: Sequence[Example]) -> Floats | None:
    """The mean profile of the non-glaucomatous eyes whose outlines the manifest gives."""
    profiles = [
        cup_to_disc_profile(e.disc, e.cup, e.eye)
        for e in training
        if e.row.glaucoma is False and e.row.cup_mask and e.disc is not None and e.cup is not None and e.eye
    ]
    return np.asarray(np.mean(profiles, axis=0)) if profiles else None


def fit_glaucoma_rules(eyes: Sequence[MeasuredEye], baseline: Floats) -> GlaucomaRules:
    ill = np.array([bool(eye.example.row.glaucoma) for eye in eyes], np.bool_)
    require_both_classes(ill.tolist(), "glaucoma", "that the networks can grade")
    measurements = [eye.measurement for eye in eyes]
    features = np.array([(mcdr(m.profile), isnt_score(m.profile, baseline)) for m in measurements])
    svm = _fit_svm(features, ill, balance([(eye.example.row.source, eye.example.row.glaucoma) for eye in eyes]))
    p1 = expit(features @ svm[:2] + svm[2])
    prediagnosis, defect = np.array([(m.prediagnosis, m.defects.score) for m in measurements]).T
    normal_below = float(np.clip(lower_bound(p1[ill], GLAUCOMA_IN_RELIABLE_NORMAL), 0, 0.5))
    glaucoma_above = float(np.clip(-lower_bound(-p1[~ill], OTHERS_IN_RELIABLE_GLAUCOMA), 0.5, 1))
    conflict = lower_bound(np.where(p1 < normal_below, prediagnosis, 1)[ill], GLAUCOMA_BELOW_CONFLICT)
    defect_threshold = float(np.clip(-lower_bound(-defect[~ill], OTHERS_WITH_DEFECT), 0, max(0, defect[~ill].max())))
    shown = np.concatenate([np.flatnonzero(side)[:: math.ceil(side.sum() / _REFERENCE_EYES)] for side in (ill, ~ill)])
    return GlaucomaRules(
        baseline=tuple(baseline.round(4).tolist()),
        svm=(svm[0], svm[1], svm[2]),
        reliable_normal_below=normal_below,
        reliable_glaucoma_above=glaucoma_above,
        prediagnosis_threshold=PREDIAGNOSIS_THRESHOLD,
        prediagnosis_conflict=float(np.clip(conflict, 0.2, 0.5)),
        rnfld_threshold=defect_threshold,
        rnfld_decides=_matches_real_defects(eyes, defect_threshold),
        reference_eyes=tuple(
            ReferenceEye(mcdr=round(features[i, 0], 3), isnt_score=round(features[i, 1], 3), glaucoma=ill[i])
            for i in shown
        ),
        validation={
            "eyes": len(eyes),
            "glaucomatous": ill.sum(),
            "auc": roc_auc_score(ill, p1),
            "glaucomatous_in_reliable_normal": np.mean(p1[ill] < normal_below),
            "others_in_reliable_glaucoma": np.mean(p1[~ill] > glaucoma_above),
            "reliable": np.mean((p1 < normal_below) | (p1 > glaucoma_above)),
            "glaucomatous_with_defect": np.mean(defect[ill] > defect_threshold),
            "others_with_defect": np.mean(defect[~ill] > defect_threshold),
        },
    )


def fit_retina_rules(validation: Iterable[Example], networks: Networks) -> RetinaRules:
    scored = [
        (bool(example.row.retinal_disease), classify(admitted.field.pixels, networks[Component.RETINA]))
        for example in validation
        if (admitted := _admitted(example, networks))
    ]
    require_both_classes([label for label, _ in scored], "retinal_disease", "that pass the gate")
    ill, probability = (np.array(column) for column in zip(*scored, strict=True))
    threshold = float(np.clip(lower_bound(probability[ill], DISEASE_MISSED), probability[ill].min(), 0.5))
    return RetinaRules(
        threshold=threshold,
        validation={
            "eyes": len(scored),
            "diseased": ill.sum(),
            "auc": roc_auc_score(ill, probability),
            "sensitivity": np.mean(probability[ill] >= threshold),
            "specificity": np.mean(probability[~ill] < threshold),
        },
    )


def lower_bound(scores: Floats, rate: float) -> float:
    """The score that a new one falls below with that probability; -inf if there are too few to tell.

    A new score is equally likely to take any of the n + 1 ranks among n others.
    """
    return float(np.quantile(scores, rate, method="weibull")) if rate * (len(scores) + 1) >= 1 else -math.inf


def require_both_classes(labels: Sequence[bool | None], column: str, which: str) -> None:
    ones, zeros = labels.count(True), labels.count(False)
    if min(ones, zeros) < LEAST_OF_A_CLASS:
        raise ManifestError(
            f"Thresholds need {LEAST_OF_A_CLASS} validation photographs {which} with `{column}` 1 and as many with 0, "
            f"but there are {ones} and {zeros}. One patient in six is kept for validation: add photographs, "
            "or leave these networks as they are with --from and --only."
        )


def _admitted(example: Example, networks: Networks) -> Admission | None:
    pixels = example.pixels()
    admitted = admit_field(Field(pixels, 0, 0, len(pixels)), networks)
    return admitted if isinstance(admitted, Admission) else None


def _fit_svm(features: Floats, ill: NDArray[np.bool_], weights: Sequence[float]) -> list[float]:
    """A linear SVM with Platt's scaling. The scaling has no offset, so that p₁ is 0.5 on the SVM's own line."""
    weight, middle, spread = np.divide(weights, np.mean(weights)), features.mean(axis=0), features.std(axis=0) + 1e-6
    svm = SVC(kernel="linear", C=0.1).fit((features - middle) / spread, ill, sample_weight=weight)
    line = np.append(svm.coef_[0] / spread, svm.intercept_[0] - svm.coef_[0] @ (middle / spread))
    margins = (features @ line[:2] + line[2])[:, None]
    return list(line * LogisticRegression(fit_intercept=False).fit(margins, ill, sample_weight=weight).coef_[0, 0])


def _matches_real_defects(eyes: Sequence[MeasuredEye], threshold: float) -> bool:
    dice = [eye.measurement.defects.agreement(eye.example.rnfld, threshold) for eye in eyes if eye.example.rnfld]
    return len(dice) >= _DEFECT_MASKS and bool(np.mean(dice) >= _DEFECT_DICE)
