"""What each network is shown: a view of the field as floats, shaped (3, size, size) and zero outside the field."""

import cv2
import numpy as np

from pipeline.field import inset, inside
from pipeline.geometry import Floats
from pipeline.photograph import Pixels


def exposure_free(view: Pixels) -> Floats:
    """Brightness relative to the view's mean, which keeps its colour."""
    mask = inside(view).view(np.uint8)
    level = np.mean(cv2.mean(view, mask)[:3]) + 4
    return np.asarray((_planes(view) * np.float32(1.5 / level) - 1.5) * mask)


def standardised(view: Pixels) -> Floats:
    """Each channel at zero mean and about unit spread, which removes most of a camera's colour."""
    mask = inside(view).view(np.uint8)
    mean, spread = (moment.astype(np.float32)[..., None] for moment in cv2.meanStdDev(view, mask=mask))
    return np.asarray((_planes(view) - mean) / (0.7 * spread + 0.3 * spread.mean() + 1) * mask)


def local_contrast(view: Pixels, reach: float = 1 / 40) -> Floats:
    """Each pixel against its surroundings, `reach` of the view wide, so that zero means "nothing to see".

    The field's edge, which would be the strongest contrast of all, is left out.
    """
    mask = inset(inside(view), round(len(view) / 80)).astype(np.float32)
    planes = _planes(view) * mask
    surroundings = np.stack([smooth(plane, reach) for plane in planes]) / (smooth(mask, reach) + 1e-4)
    contrast = (planes - surroundings) * mask / (0.5 * surroundings + 0.5 * surroundings.mean(axis=0) + 10)
    return np.asarray(4 * np.tanh(4 * contrast))


def smooth(plane: Floats, reach: float) -> Floats:
    """A square plane under a Gaussian whose sigma is `reach` of its side, computed at a size that keeps it cheap."""
    size = min(len(plane), round(2.8 / reach))
    small = cv2.resize(plane, (size, size), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(cv2.GaussianBlur(small, (0, 0), reach * size), plane.shape), np.float32)


def _planes(view: Pixels) -> Floats:
    return np.stack(cv2.split(view)).astype(np.float32)
