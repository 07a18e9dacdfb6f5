"""The camera's field of view: the lit, coloured part of a photograph, whatever border surrounds it."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pipeline.geometry import Points
from pipeline.photograph import Pixels

MAX_SIDE = 1024
"""No network looks at the field more finely than this."""
MIN_SIDE = 32
_THUMBNAIL = 384


@dataclass(frozen=True)
class Field:
    """The square around the field of view, and its place in the photograph's pixels.

    The red of `pixels` is zero outside the field and nowhere else, so every view of them carries its own mask.
    """

    pixels: Pixels
    left: float
    top: float
    side: float

    def to_photograph(self, points: Points) -> Points:
        return np.asarray(points * self.side + (self.left, self.top))

    def from_photograph(self, points: Points) -> Points:
        return np.asarray((points - (self.left, self.top)) / self.side)


def inside(pixels: Pixels) -> NDArray[np.bool_]:
    """Which pixels of a view lie in the field."""
    return pixels[..., 0] > 0


def inset(lit: NDArray[np.bool_], margin: int) -> NDArray[np.bool_]:
    """The field without a margin of so many pixels."""
    kernel = np.ones((2 * margin + 1,) * 2, np.uint8)
    return cv2.erode(lit.view(np.uint8), kernel, borderValue=(0,)).view(np.bool_)


def black_out(pixels: Pixels, keep: NDArray[np.bool_]) -> Pixels:
    """Pixels for which `inside` gives `keep`."""
    lit = np.maximum(pixels, 1)
    return np.asarray(cv2.bitwise_and(lit, lit, mask=keep.view(np.uint8)), np.uint8)


def stretch(pixels: Pixels) -> float:
    """The field's height over its width, were it whole. It is round in the camera, so this shows a resized photograph.

    Straight sides are cuts and say nothing. A field with too little of an ellipse left gives 1.
    """
    step = max(1, len(pixels) // 256)
    lit = inside(pixels[::step, ::step])
    contours, _ = cv2.findContours(lit.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    edge = np.vstack(contours)[:, 0] / len(lit) - 0.5
    arcs = edge[((edge > edge.min(axis=0) + 0.01) & (edge < edge.max(axis=0) - 0.01)).all(axis=1)]
    if len(arcs) < len(edge) / 3:
        return 1
    terms = np.column_stack([arcs**2, arcs])
    conic, *_ = np.linalg.lstsq(terms, np.ones(len(arcs)))
    fits = np.median(np.abs(terms @ conic - 1)) < 0.015 and conic[:2].min() > 0
    return float(np.sqrt(conic[0] / conic[1])) if fits else 1


def find_field(photograph: Pixels) -> Field | None:
    """The photograph's field of view, or None if no more than a sliver of it is both lit and coloured."""
    step = max(1, min(photograph.shape[:2]) // MAX_SIDE)
    reduced = np.asarray(cv2.resize(photograph, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA))
    rim = _find_rim(reduced)
    if rim is None:
        return None
    low, high = rim.min(axis=0), rim.max(axis=0)
    side = round(float((high - low).max()))
    if (high - low).min() < max(MIN_SIDE, side / 3):
        return None
    left, top = np.round((low + high - side) / 2)
    shift = np.array([[1.0, 0, -left], [0, 1, -top]])
    square = cv2.warpAffine(reduced, shift, (side, side), flags=cv2.INTER_NEAREST)
    size = min(side, MAX_SIDE)
    pixels = np.asarray(cv2.resize(square, (size, size), interpolation=cv2.INTER_AREA), np.uint8)
    keep = np.zeros((size, size), np.uint8)
    cv2.fillConvexPoly(keep, np.round((rim - (left, top)) * size / side - 0.5).astype(np.int32), (1,))
    return Field(black_out(pixels, keep.view(np.bool_)), float(left * step), float(top * step), side * step)


def _find_rim(photograph: NDArray[Any]) -> Points | None:
    """The convex outline, in pixels, of the largest lit and coloured area. Grey borders and captions are neither."""
    extent = np.array(photograph.shape[1::-1])
    size = np.maximum(1, np.round(extent * min(1, _THUMBNAIL / extent.max()))).astype(int)
    thumbnail = cv2.resize(photograph, (int(size[0]), int(size[1])), interpolation=cv2.INTER_AREA)
    red, green, blue = cv2.split(thumbnail)
    brightest = np.maximum(np.maximum(red, green), blue)
    coloured = brightest - np.minimum(np.minimum(red, green), blue) > 3
    if not coloured.any():
        return None
    lit = (coloured & (brightest > 0.09 * np.percentile(brightest[coloured], 99))).astype(np.uint8)
    solid = cv2.morphologyEx(lit, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    hull = cv2.convexHull(max(contours, key=cv2.contourArea))[:, 0]
    return np.asarray((hull + 0.5) * extent / size)
