"""The outline of the lesions within the salient patches: what stands out where the classifier sees disease.

Nothing here is learned from lesion masks. They set the constants alone.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from pipeline.field import inset, inside
from pipeline.geometry import Floats, Points, View, area, centre, fill, trace
from pipeline.photograph import Pixels

SIZE = 448
THRESHOLD = 0.065
_SURROUNDINGS = 35
_VESSEL_LENGTH = 29
_ATROPHY = 0.3
"""How much brighter than the retina at large an area must be before its inside counts."""


def lesion_map(field: Pixels, evidence: Floats | None, disc: Points | None) -> Floats:
    """A (SIZE, SIZE) score. `evidence` is the classifier's map of logits, if it has one."""
    pixels = View().sample(field, SIZE)
    lit = inside(pixels)
    green = np.where(lit, pixels[..., 1], np.median(pixels[::4, ::4, 1][lit[::4, ::4]])).astype(np.uint8)
    contrast = _relative(green, cv2.medianBlur(green, _SURROUNDINGS))
    dark = np.maximum(-contrast, 0)
    standing_out = np.maximum.reduce([contrast, dark - _vessels(dark), _atrophy(green) * inset(lit, 36)])
    belief = (
        0.5 if evidence is None else expit((cv2.resize(evidence, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC) - 1) / 2)
    )
    return np.asarray(cv2.GaussianBlur(standing_out, (0, 0), 0.6) * belief * _retina(lit, disc))


def outline_lesions(scores: Floats, within: Sequence[Points]) -> list[Points]:
    """Rings in field coordinates, inside other rings."""
    kept = np.minimum(scores, 2 * THRESHOLD) * (fill(within, SIZE, SIZE) > 0.9)
    return [ring for ring in trace(kept, THRESHOLD) if area(ring) * SIZE**2 > 1.5]


def _relative(green: NDArray[np.uint8], background: NDArray[Any]) -> Floats:
    return np.asarray(
        (cv2.GaussianBlur(green.astype(np.float32), (0, 0), 0.6) - background) / (background + np.float32(10))
    )


def _vessels(dark: Floats) -> Floats:
    """The darkness that runs on along a line in some direction, as a vessel does and a haemorrhage does not."""
    return np.asarray(np.maximum.reduce([cv2.morphologyEx(dark, cv2.MORPH_OPEN, line) for line in _lines()]))


def _atrophy(green: NDArray[np.uint8]) -> Floats:
    """Large pale areas are their own surroundings, so they are held against a far wider part of the field.

    Flare at the field's edge looks the same, so the caller leaves that out.
    """
    small = cv2.resize(green, (56, 56), interpolation=cv2.INTER_AREA)
    wide = np.minimum(cv2.medianBlur(small, 25), np.float32(1.15 * np.median(small)))
    return np.asarray(np.maximum(_relative(green, cv2.resize(wide, (SIZE, SIZE))) - _ATROPHY, 0))


def _retina(lit: NDArray[np.bool_], disc: Points | None) -> NDArray[np.bool_]:
    """The field without its edge and without the disc."""
    core = inset(lit, 7)
    return core if disc is None else core & (fill([centre(disc) + 1.2 * (disc - centre(disc))], SIZE, SIZE) < 0.5)


@cache
def _lines() -> list[NDArray[np.uint8]]:
    middle, angles = _VESSEL_LENGTH // 2, np.linspace(0, np.pi, 12, endpoint=False)
    lines = [np.zeros((_VESSEL_LENGTH, _VESSEL_LENGTH), np.uint8) for _ in angles]
    for line, angle in zip(lines, angles, strict=True):
        x, y = round(middle * np.cos(angle)), round(middle * np.sin(angle))
        cv2.line(line, (middle - x, middle - y), (middle + x, middle + y), (1,))
    return lines
