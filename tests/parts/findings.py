"""Findings to write, store and show without running a network."""

import math

from pipeline.findings import (
    ConfidenceRegion,
    Eye,
    EyeSource,
    Findings,
    Glaucoma,
    GlaucomaAssessment,
    Label,
    Patch,
    Recommendation,
    RetinaAssessment,
    Segment,
)


def circle(x, y, radius):
    angles = [math.tau * step / 48 for step in range(48)]
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


def box(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def example_findings(rows=512, columns=512):
    """A referral with every segment. Its disc lies on the disc of `sources.retina`."""
    x, y = 0.16 * columns, 0.455 * rows
    patch = Patch(1, 7, True, 0.6 * columns, 0.6 * rows, 0.75 * columns, 0.75 * rows)
    return Findings(
        recommendation=Recommendation.REFER,
        reason="Signs of glaucoma and of retinal disease.",
        model_version="example-0123abcd",
        eye=Eye.LEFT,
        eye_source=EyeSource.HEADER,
        glaucoma=GlaucomaAssessment(
            diagnosis=Glaucoma.REFERABLE,
            probability=0.93,
            confidence_region=ConfidenceRegion.RELIABLE_GLAUCOMA,
            mcdr=0.7,
            vcdr=0.72,
            isnt_score=-0.4,
            rnfld=True,
            rnfld_decides=False,
            prediagnosis_probability=0.88,
            svm_probability=0.93,
            profile=(0.7,) * 360,
        ),
        retina=RetinaAssessment(diseased=True, probability=0.97, patches=(patch,)),
        segments=(
            Segment(Label.DISC, (circle(x, y, 0.07 * columns),)),
            Segment(Label.CUP, (circle(x, y, 0.049 * columns),)),
            Segment(Label.RNFL_DEFECT, (box(0.25 * columns, 0.2 * rows, 0.4 * columns, 0.26 * rows),)),
            Segment(Label.PATCHES, (box(patch.left, patch.top, patch.right, patch.bottom),)),
            Segment(Label.LESION, (circle(0.67 * columns, 0.67 * rows, 0.03 * min(rows, columns)),)),
        ),
    )
