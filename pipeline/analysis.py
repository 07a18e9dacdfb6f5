"""One photograph, from pixels to findings: the gate, HDLS, HSPI and the recommendation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.bundle import Bundle
from pipeline.components import Component
from pipeline.field import Field
from pipeline.findings import (
    EYE_NAMES,
    ConfidenceRegion,
    Eye,
    EyeSource,
    Findings,
    GlaucomaAssessment,
    Label,
    RetinaAssessment,
    Segment,
)
from pipeline.gate import Refusal, admit
from pipeline.geometry import Points
from pipeline.hdls.decision import decide
from pipeline.hdls.measurement import measure
from pipeline.hspi.localisation import localise
from pipeline.photograph import Pixels
from pipeline.quality import WHOLE_DISC, UngradableError, disc_in_view, macula_in_view, true_ovality
from pipeline.recommendation import recommend
from pipeline.retina import classify
from pipeline.survey import Survey

SURE_OF_EYE = 0.8
TILTED_OVALITY = 0.7


@dataclass
class _Notes:
    """What the assessments find besides their verdicts."""

    concerns: list[str]
    regions: dict[Label, Sequence[Points]] = field(default_factory=dict)


def analyse(photograph: Pixels, bundle: Bundle, eye: Eye | None = None, found: Field | None = None) -> Findings:
    """The findings for an RGB photograph. `eye` is what its header says, and `found` its field, if they are known."""
    version, source = bundle.card.version, EyeSource.HEADER if eye else None
    admitted = admit(photograph, bundle.networks, found)
    if isinstance(admitted, Refusal):
        return Findings(*recommend(rejection=admitted.rejection, concerns=admitted.faults), version, eye, source)
    lit, seen, notes = admitted.field, admitted.survey, _Notes(list(admitted.faults))
    eye, source = _which_eye(eye, seen, notes), source or EyeSource.PICTURE
    glaucoma = _assess_glaucoma(lit, seen, eye, bundle, notes)
    retina = _assess_retina(lit, seen, bundle, notes)
    recommendation, reason = recommend(glaucoma=glaucoma, retina=retina, concerns=notes.concerns)
    return Findings(recommendation, reason, version, eye, source, glaucoma, retina, _segments(notes.regions, lit))


def _which_eye(stated: Eye | None, seen: Survey, notes: _Notes) -> Eye:
    sure = seen.eye_probability >= SURE_OF_EYE
    if stated and stated is not seen.eye and sure:
        notes.concerns.append(
            f"the header says {EYE_NAMES[stated]}, but the picture shows a {EYE_NAMES[seen.eye]}".lower()
        )
    if not stated and not sure:
        notes.concerns.append("the eye is not stated and is uncertain from the picture")
    return stated or seen.eye


def _assess_glaucoma(lit: Field, seen: Survey, eye: Eye, bundle: Bundle, notes: _Notes) -> GlaucomaAssessment | None:
    rules = bundle.card.glaucoma
    try:
        measurement = measure(lit.pixels, seen.disc, eye, bundle.networks, rules.prediagnosis_threshold)
    except UngradableError as cause:
        notes.concerns.append(f"glaucoma was not assessed, as {cause}")
        return None
    glaucoma = decide(measurement, rules)
    defects = measurement.defects.rings(rules.rnfld_threshold)
    notes.regions |= {Label.DISC: [measurement.disc], Label.CUP: [measurement.cup], Label.RNFL_DEFECT: defects}
    if true_ovality(lit.pixels, measurement.disc) < TILTED_OVALITY:
        notes.concerns.append("the disc is markedly tilted, which makes the cup's outline unreliable")
    if disc_in_view(lit.pixels, measurement.disc) < WHOLE_DISC:
        notes.concerns.append("the optic disc touches the edge of the field, which can hide part of its rim")
    cleared = glaucoma.confidence_region is ConfidenceRegion.RELIABLE_NORMAL
    if cleared and measurement.prediagnosis > rules.prediagnosis_conflict:
        notes.concerns.append("the pre-diagnosis suspects glaucoma, though the rim's measurements do not")
    return glaucoma


def _assess_retina(lit: Field, seen: Survey, bundle: Bundle, notes: _Notes) -> RetinaAssessment | None:
    classifier = bundle.networks[Component.RETINA]
    probability = classify(lit.pixels, classifier)
    if probability >= bundle.card.retina.threshold:
        found = localise(lit, seen.disc, classifier)
        notes.regions |= {Label.PATCHES: found.squares, Label.LESION: found.lesions}
        return RetinaAssessment(True, probability, found.patches)
    if not macula_in_view(lit.pixels, seen.macula, seen.disc):
        notes.concerns.append("retinal disease is not excluded, as the macula is out of view")
        return None
    return RetinaAssessment(False, probability)


def _segments(regions: Mapping[Label, Sequence[Points]], lit: Field) -> tuple[Segment, ...]:
    return tuple(
        Segment(label, tuple(tuple(map(tuple, lit.to_photograph(ring).round(2).tolist())) for ring in rings))
        for label, rings in regions.items()
        if rings
    )
