"""Square views of the field, and regions as rings of points.

Field coordinates run from (0, 0) at the top left corner of the square around the field of view to (1, 1). A view's
own coordinates run likewise over the view. Neither depends on a resolution.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.measure import find_contours

Floats = NDArray[np.floating[Any]]
Points = Floats
"""Shaped (n, 2): x, then y."""


@dataclass(frozen=True)
class View:
    """A square in field coordinates, which may be turned (radians), widened and mirrored. By default, the field."""

    x: float = 0.5
    y: float = 0.5
    side: float = 1.0
    mirrored: bool = False
    turn: float = 0.0
    aspect: float = 1.0

    @classmethod
    def around(cls, ring: Points, diameters: float) -> Self:
        """The view centred on a ring, so many of its diameters wide."""
        x, y = centre(ring)
        return cls(float(x), float(y), diameters * diameter(ring))

    @property
    def _axes(self) -> Floats:
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        width = -self.aspect if self.mirrored else self.aspect
        return np.asarray(self.side * np.array([[cos * width, -sin], [sin * width, cos]]))

    def to_field(self, points: Points) -> Points:
        return np.asarray((points - 0.5) @ self._axes.T + (self.x, self.y))

    def from_field(self, points: Points) -> Points:
        return np.asarray((points - (self.x, self.y)) @ np.linalg.inv(self._axes).T + 0.5)

    def sample(self, field: NDArray[Any], size: int) -> NDArray[Any]:
        """This view of a square picture of the field, `size` pixels wide and black beyond the picture."""
        while self.side * len(field) > 2.75 * size:
            field = cv2.resize(field, (len(field) // 2,) * 2)
        fine = size if self.side * len(field) <= 1.25 * size else 2 * size
        origin = self.to_field(np.full((1, 2), 0.5 / fine))[0] * len(field) - 0.5
        matrix = np.column_stack([self._axes * len(field) / fine, origin])
        warped = cv2.warpAffine(field, matrix, (fine, fine), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        return cv2.resize(warped, (size, size), interpolation=cv2.INTER_AREA)


def area(ring: Points) -> float:
    return float(cv2.contourArea(ring.astype(np.float32)))


def diameter(ring: Points) -> float:
    """That of a circle of the same area."""
    return 2 * math.sqrt(area(ring) / math.pi)


def height(ring: Points) -> float:
    return float(np.ptp(ring[:, 1]))


def centre(ring: Points) -> Floats:
    """The centre of the enclosed area."""
    moments = cv2.moments(ring.astype(np.float32) * 1000)  # OpenCV takes a tiny area for none
    return np.asarray(np.array([moments["m10"], moments["m01"]]) / moments["m00"] / 1000)


def ovality(ring: Points) -> float:
    """The shortest diameter over the longest."""
    moments = cv2.moments(ring.astype(np.float32) * 1000)
    least, most = np.linalg.eigvalsh([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]])
    return float(np.sqrt(least / most))


def trace(values: NDArray[Any], level: float = 0.5) -> list[Points]:
    """The rings around the parts of a map that exceed a level, largest first, with the map's sides as 1."""
    beyond = level - max(float(values.max()) - level, 1e-6)
    contours = find_contours(np.pad(values.astype(np.float32), 1, constant_values=beyond), level)
    rings = [(contour[:-1, ::-1] - 0.5) / values.shape[::-1] for contour in contours]
    return sorted((ring for ring in rings if area(ring) > 1e-9), key=area, reverse=True)


def strongest(logits: Floats) -> Points | None:
    """The outer ring of the positive region with the greatest sum of logits, if there is one."""
    _, regions = cv2.connectedComponents((logits > 0).view(np.uint8))
    sums = np.bincount(regions.ravel(), np.maximum(logits, 0).ravel())
    if not sums.any():
        return None
    return next(iter(trace(np.where(regions == sums.argmax(), logits, -np.abs(logits)), 0)), None)


def fill(rings: Sequence[Points], rows: int, columns: int) -> Floats:
    """The share of each pixel that the rings cover; the inverse of `trace`."""
    oversampling, bits = min(4, math.ceil(2048 / max(rows, columns))), 4
    canvas = np.zeros((rows * oversampling, columns * oversampling), np.uint8)
    polygons = [np.round((ring * canvas.shape[::-1] - 0.5) * 2**bits).astype(np.int32) for ring in rings]
    if polygons:
        cv2.fillPoly(canvas, polygons, (255,), shift=bits)
        # OpenCV fills every pixel that an edge touches, though on average half of each lies outside.
        cv2.polylines(canvas, polygons, True, (128,), shift=bits)
    return cv2.resize(canvas, (columns, rows), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def dice(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> float:
    """The overlap of two masks, from 0 to 1. Two empty masks agree."""
    total = np.count_nonzero(one) + np.count_nonzero(other)
    return float(2 * np.count_nonzero(one & other) / total) if total else 1.0
