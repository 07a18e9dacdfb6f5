"""The HSPI paper's five measures of a localisation, on the field at 224×224."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_erosion, distance_transform_edt

from pipeline.field import Field
from pipeline.geometry import Floats, Points, dice, fill

SIZE = 224
_COVER = 0.25
"""A pixel is lesion when more of it than this is."""

Mask = NDArray[np.bool_]


def true_lesions(mask: Mask, field: Field, columns: int) -> Mask:
    """A manifest's mask, for a photograph `columns` wide."""
    scale = mask.shape[1] / columns
    side, shift = round(field.side * scale), np.array([[1, 0, -field.left * scale], [0, 1, -field.top * scale]])
    square = cv2.warpAffine(mask.astype(np.float32), shift, (side, side))
    return np.asarray(cv2.resize(square, (SIZE, SIZE), interpolation=cv2.INTER_AREA) > _COVER)


def found_lesions(rings: Sequence[Points]) -> Mask:
    """Rings in field coordinates, reduced as the true lesions are."""
    return np.asarray(cv2.resize(fill(rings, 2 * SIZE, 2 * SIZE), (SIZE, SIZE), interpolation=cv2.INTER_AREA) > _COVER)


def score(found: Mask, truth: Mask, saliency: Floats | None = None) -> dict[str, float | None]:
    """ASD is in pixels, and unknown if either mask is empty. Proportion is of the saliency, or else of the mask."""
    weight = found if saliency is None else saliency
    distances = distance_transform_edt(~_boundary(truth))[_boundary(found)]
    return {
        "F1": dice(found, truth),
        "PPV": float(truth[found].mean()) if found.any() else 0.0,
        "specificity": float(1 - found[~truth].mean()),
        "ASD": float(distances.mean()) if found.any() and truth.any() else None,
        "Proportion": float(weight[truth].sum() / weight.sum()) if weight.any() else 0.0,
    }


def _boundary(mask: Mask) -> Mask:
    return np.asarray(mask & ~binary_erosion(mask))
