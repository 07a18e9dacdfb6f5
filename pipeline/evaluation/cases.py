"""One photograph's findings beside its labels."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pipeline.analysis import analyse
from pipeline.bundle import Bundle
from pipeline.components import Component
from pipeline.errors import ManifestError, PipelineError
from pipeline.field import find_field
from pipeline.findings import Eye, Findings, Label
from pipeline.geometry import Points, dice, fill
from pipeline.manifest import Row
from pipeline.photograph import Pixels, read_mask, read_photograph
from pipeline.survey import survey


@dataclass(frozen=True)
class Case:
    row: Row
    findings: Findings
    dice: dict[Label, float]
    """For each outline that the row has a mask of, if the eye got a glaucoma verdict."""
    inferred_eye: Eye | None = None
    general: "Case | None" = None
    """The same photograph with the general cup network alone, if the glaucoma-specific one was used."""


def examine(row: Row, bundle: Bundle) -> Case:
    try:
        photograph = read_photograph(row.image)
        case = _case(row, photograph, bundle)
    except PipelineError as error:
        raise ManifestError(f"Line {row.line} of the manifest: {error}") from error
    if row.eye and (field := find_field(photograph)):
        case = replace(case, inferred_eye=survey(field.pixels, bundle.networks.unet(Component.SURVEY)).eye)
    glaucoma, rules = case.findings.glaucoma, bundle.card.glaucoma
    if glaucoma and glaucoma.prediagnosis_probability > rules.prediagnosis_threshold:
        card = bundle.card.model_copy(update={"glaucoma": rules.model_copy(update={"prediagnosis_threshold": 1})})
        case = replace(case, general=_case(row, photograph, replace(bundle, card=card)))
    return case


def rings(findings: Findings, label: Label) -> list[Points]:
    return [np.array(ring) for segment in findings.segments if segment.label is label for ring in segment.rings]


def _case(row: Row, photograph: Pixels, bundle: Bundle) -> Case:
    findings = analyse(photograph, bundle, row.eye)
    masks = {Label.DISC: row.disc_mask, Label.CUP: row.cup_mask, Label.RNFL_DEFECT: row.rnfld_mask}
    overlaps = {
        label: _dice([ring / photograph.shape[1::-1] for ring in rings(findings, label)], path)
        for label, path in masks.items()
        if path and findings.glaucoma
    }
    return Case(row, findings, overlaps)


def _dice(found: list[Points], path: Path) -> float:
    """At the mask's own resolution."""
    truth = read_mask(path)
    return dice(fill(found, *truth.shape) > 0.5, truth)
