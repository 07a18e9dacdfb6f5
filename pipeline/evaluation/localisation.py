"""The HSPI paper's Tables I and III, on every photograph with a lesion mask, whatever the classifier calls it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pipeline.bundle import Bundle
from pipeline.components import Component
from pipeline.errors import ManifestError
from pipeline.evaluation.lesion_scores import Mask, found_lesions, score, true_lesions
from pipeline.evaluation.statistics import mean
from pipeline.evaluation.tables import Figures, Table
from pipeline.field import find_field
from pipeline.geometry import Floats, Points, dice, trace
from pipeline.hspi.hierarchy import Candidates, hierarchical_identification
from pipeline.hspi.lesions import lesion_map, outline_lesions
from pipeline.hspi.localisation import PAPER, fastest_response, square
from pipeline.hspi.selection import multi_sized_intersections
from pipeline.hspi.solvers import LinearisedSteps
from pipeline.manifest import Row
from pipeline.photograph import read_mask, read_photograph
from pipeline.survey import survey

_THRESHOLDS = (0.01, 0.02, *np.arange(0.05, 1, 0.05).round(2).tolist())
_WHOLE_FIELD = [np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])]


@dataclass(frozen=True)
class Maps:
    """All that the methods make of one photograph."""

    truth: Mask
    candidates: Candidates
    unfocused: Candidates
    lesions: Floats
    contrast: Floats
    """The outline rule's score without the classifier's evidence."""
    cams: dict[str, Floats]


def make_maps(row: Row, bundle: Bundle, baselines: bool) -> Maps:
    assert row.lesion_mask
    photograph, classifier = read_photograph(row.image), bundle.networks[Component.RETINA]
    field = find_field(photograph)
    if field is None:
        raise ManifestError(f"Line {row.line} of the manifest has a lesion mask, but no colour photograph.")
    cams = {}
    if baselines:
        from pipeline.evaluation.baselines import activation_maps

        cams = activation_maps(field.pixels, classifier)
    response, evidence = fastest_response(classifier, field.pixels)
    disc = survey(field.pixels, bundle.networks.unet(Component.SURVEY)).disc
    return Maps(
        true_lesions(read_mask(row.lesion_mask), field, photograph.shape[1]),
        hierarchical_identification(response, LinearisedSteps(), PAPER),
        hierarchical_identification(response, LinearisedSteps(), replace(PAPER, focusing=False)),
        lesion_map(field.pixels, evidence, disc),
        lesion_map(field.pixels, None, disc),
        cams,
    )


def localisation_tables(measured: Sequence[Maps], tuning: Sequence[Maps]) -> list[Table]:
    """Each activation map is cut at the threshold that gives its best F1 on `tuning`."""
    methods = {
        "Salient patches": _figures(measured, lambda maps: _patches(maps.candidates)),
        "Lesion": _figures(measured, lambda maps: outline_lesions(maps.lesions, _patches(maps.candidates))),
        "Outline rule without patches": _figures(measured, lambda maps: outline_lesions(maps.lesions, _WHOLE_FIELD)),
        "Outline rule without classifier": _figures(
            measured, lambda maps: outline_lesions(maps.contrast, _WHOLE_FIELD)
        ),
    }
    if tuning:
        cut = _best_threshold(tuning, lambda maps, threshold: found_lesions(_outline_in_cam(maps, threshold)))
        methods[f"Outline rule in Grad-CAM > {cut}"] = _figures(measured, partial(_outline_in_cam, threshold=cut))
        methods |= dict(_cam_row(name, measured, tuning) for name in tuning[0].cams)
    ablations = {"J = 1, no CPF, no PSMI": _ablation(measured, False, stages=1, epsilon=0)}
    ablations |= {
        f"J = {j}, no PSMI": _ablation(measured, True, stages=j, epsilon=0) for j in range(1, PAPER.stages + 1)
    }
    ablations |= {"no CPF": _ablation(measured, False), "whole": methods["Salient patches"]}
    return [Table("Localisation", methods), Table("Ablations of the salient patches", ablations)]


def _patches(candidates: Candidates, stages: int = PAPER.stages, epsilon: int = PAPER.epsilon) -> list[Points]:
    parameters = replace(PAPER, stages=stages, epsilon=epsilon)
    return [square(cell, parameters) for cell in multi_sized_intersections(candidates, parameters)]


def _ablation(measured: Sequence[Maps], focusing: bool, **changes: int) -> Figures:
    return _figures(measured, lambda maps: _patches(maps.candidates if focusing else maps.unfocused, **changes))


def _outline_in_cam(maps: Maps, threshold: float) -> list[Points]:
    return outline_lesions(maps.lesions, trace(maps.cams["Grad-CAM"], threshold))


def _cam_row(name: str, measured: Sequence[Maps], tuning: Sequence[Maps]) -> tuple[str, Figures]:
    cut = _best_threshold(tuning, lambda maps, threshold: maps.cams[name] > threshold)
    return f"{name} > {cut}", _means([score(maps.cams[name] > cut, maps.truth, maps.cams[name]) for maps in measured])


def _best_threshold(tuning: Sequence[Maps], find: Callable[[Maps, float], Mask]) -> float:
    return float(
        max(_THRESHOLDS, key=lambda threshold: sum(dice(find(maps, threshold), maps.truth) for maps in tuning))
    )


def _figures(measured: Sequence[Maps], find: Callable[[Maps], list[Points]]) -> Figures:
    return _means([score(found_lesions(find(maps)), maps.truth) for maps in measured])


def _means(scores: Sequence[dict[str, float | None]]) -> Figures:
    return {measure: mean(one[measure] for one in scores) for measure in scores[0]}
