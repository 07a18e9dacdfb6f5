"""HDLS's final diagnosis module: the SVM, the decision tree and the confidence regions."""

import numpy as np
from scipy.special import expit

from pipeline.card import GlaucomaRules
from pipeline.findings import ConfidenceRegion, Glaucoma, GlaucomaAssessment
from pipeline.hdls.measurement import Measurement
from pipeline.hdls.rim import isnt_score, mcdr, vcdr


def decide(measurement: Measurement, rules: GlaucomaRules) -> GlaucomaAssessment:
    """Glaucoma if there is a deciding nerve-fibre defect, or else if the eye lies on that side of the SVM's line."""
    mean_ratio, isnt = mcdr(measurement.profile), isnt_score(measurement.profile, rules.baseline)
    p1 = float(expit(np.dot(rules.svm, (mean_ratio, isnt, 1))))
    rnfld = measurement.defects.score > rules.rnfld_threshold
    probability = (1 + p1) / 2 if rnfld and rules.rnfld_decides else p1
    return GlaucomaAssessment(
        diagnosis=Glaucoma.REFERABLE if probability >= 0.5 else Glaucoma.UNLIKELY,
        probability=probability,
        confidence_region=confidence_region(p1, rules),
        mcdr=mean_ratio,
        vcdr=vcdr(measurement.disc, measurement.cup),
        isnt_score=isnt,
        rnfld=rnfld,
        rnfld_decides=rules.rnfld_decides,
        prediagnosis_probability=measurement.prediagnosis,
        svm_probability=p1,
        profile=tuple(measurement.profile.round(4).tolist()),
    )


def confidence_region(p1: float, rules: GlaucomaRules) -> ConfidenceRegion:
    """The three regions are bands of the MCDR/ISNT plane, parallel to the SVM's line."""
    if p1 > rules.reliable_glaucoma_above:
        return ConfidenceRegion.RELIABLE_GLAUCOMA
    if p1 < rules.reliable_normal_below:
        return ConfidenceRegion.RELIABLE_NORMAL
    return ConfidenceRegion.SUSPICIOUS
