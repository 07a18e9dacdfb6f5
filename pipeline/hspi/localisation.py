"""HSPI on one diseased photograph: its salient patches, and the lesions within them."""

from dataclasses import dataclass

import numpy as np

from pipeline.field import Field
from pipeline.findings import Patch
from pipeline.geometry import Floats, Points
from pipeline.hspi.hierarchy import hierarchical_identification
from pipeline.hspi.lesions import lesion_map, outline_lesions
from pipeline.hspi.parameters import Parameters
from pipeline.hspi.responses import LocalResponse, NetworkResponse, Response
from pipeline.hspi.selection import Cell, multi_sized_intersections
from pipeline.hspi.solvers import LinearisedSteps
from pipeline.networks import EvidenceClassifier, Network
from pipeline.photograph import Pixels
from pipeline.retina import classifier_input

PAPER = Parameters()


@dataclass(frozen=True)
class Localisation:
    patches: tuple[Patch, ...]
    squares: list[Points]
    """The patches as rings in field coordinates, like the lesions."""
    lesions: list[Points]


def localise(field: Field, disc: Points | None, classifier: Network, parameters: Parameters = PAPER) -> Localisation:
    response, evidence = fastest_response(classifier, field.pixels)
    candidates = hierarchical_identification(response, LinearisedSteps(), parameters)
    cells = multi_sized_intersections(candidates, parameters)
    squares = [square(cell, parameters) for cell in cells]
    patches = tuple(
        Patch(cell.stage, cell.votes, cell.focused, *field.to_photograph(ring[::2]).round(2).ravel().tolist())
        for cell, ring in zip(cells, squares, strict=True)
    )
    return Localisation(patches, squares, outline_lesions(lesion_map(field.pixels, evidence, disc), squares))


def fastest_response(classifier: Network, field: Pixels) -> tuple[Response, Floats | None]:
    """With the classifier's map of evidence, if it is of the kind that has one."""
    image = classifier.batch([classifier_input(field, classifier)])[0]
    if not isinstance(classifier, EvidenceClassifier):
        return NetworkResponse(classifier, image), None
    response = LocalResponse(classifier, image)
    return response, response.evidence.cpu().numpy()


def square(cell: Cell, parameters: Parameters) -> Points:
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) + np.array([cell.column, cell.row])
    return np.asarray(corners / parameters.grids[parameters.benchmark])
