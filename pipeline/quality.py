"""Whether a field, its disc and its macula can be graded. Darkness and blur hide disease, so they clear nobody."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from skimage.morphology import disk

from pipeline.errors import PipelineError
from pipeline.field import inset, inside, stretch
from pipeline.geometry import Points, View, centre, diameter, fill, ovality
from pipeline.inputs import smooth
from pipeline.photograph import Pixels

LEAST_PIXELS = 300
"""The narrowest field that is graded."""
MOST_STRETCH = 1.35
MOST_DISC_CLIPPED = 0.6
LEAST_DISC_IN_VIEW, WHOLE_DISC = 0.88, 0.98
"""Between the two, a disc can show glaucoma but cannot exclude it."""
_CUT_OVALITY = 0.65
"""A disc this narrow at the field's edge is a part of one, outlined as if it were whole."""
_USUAL_DISC = 0.15
"""Its diameter as a share of a 45-degree field."""
_SIZE = 384


class UngradableError(PipelineError):
    """An assessment cannot be made. The message says why, in words for the report."""


@dataclass(frozen=True)
class Quality:
    brightness: float
    """The median of the brightest channel, from 0 to 255."""
    clipped: float
    """The share of the field in which green is saturated."""
    glare: float
    """The share in which red is. It may be most of a good photograph, but hardly all."""
    sharpness: float
    """The contrast of fine detail over that of coarse."""
    contrast: float
    """That of the vessels, as a share of the local brightness."""

    def fault(self, limit: "Quality") -> str | None:
        """The first way in which this is worse than a limit."""
        faults = {
            "dark": self.brightness < limit.brightness,
            "overexposed": self.clipped > limit.clipped or self.glare > limit.glare,
            "blurred": self.sharpness < limit.sharpness,
            "hazy": self.contrast < limit.contrast,
        }
        return next((fault for fault, found in faults.items() if found), None)


GRADABLE = Quality(brightness=36, clipped=0.25, glare=1, sharpness=0.36, contrast=0.01)
CLEARABLE = Quality(brightness=55, clipped=0.1, glare=0.7, sharpness=0.45, contrast=0.016)
"""Between the two, a photograph can show disease but cannot exclude it."""


def measure_quality(field: Pixels) -> Quality:
    pixels = View().sample(field, _SIZE)
    core = inset(inside(pixels), 20)
    if not core.any():
        return Quality(0, 0, 0, 0, 0)
    green = np.log(pixels[..., 1] + np.float32(12))
    levels = [smooth(green, sigma / _SIZE) for sigma in (0.8, 1.6, 3.2, 6.4)]
    fine, middle, coarse = (np.percentile((b - a)[core][::3], 98) for a, b in pairwise(levels))
    lit = pixels[core][::5]
    brightness, sharpness = float(np.median(lit.max(axis=1))), float(fine / (coarse + 1e-6))
    return Quality(brightness, _clipped(lit[:, 1]), _clipped(lit[:, 0]), sharpness, float(middle))


def is_monochrome(field: Pixels) -> bool:
    """Whether all is one hue, as in a tinted infrared picture. The dullest colour photographs have twice the limit."""
    pixels = View().sample(field, 96)
    colours = pixels[inset(inside(pixels), 4) & (pixels.max(axis=2) < 250)].astype(np.float32)
    if len(colours) < 1000:
        return False
    tint, rest, _ = np.linalg.svd(colours, compute_uv=False)
    return bool(rest < 0.008 * tint)


def is_posterised(photograph: Pixels) -> bool:
    """Whether it came through an 8-bit palette, which flattens faint lesions and the cup's slope."""
    step = max(1, len(photograph) // 128)
    return len(np.unique(photograph[::step, ::step] @ np.array([1 << 16, 1 << 8, 1]))) <= 256


def is_distorted(field: Pixels) -> bool:
    """Whether it has been resized further out of proportion than the networks have learnt."""
    return not 1 / MOST_STRETCH < stretch(field) < MOST_STRETCH


def disc_in_view(field: Pixels, disc: Points) -> float:
    """The share of the disc, with a narrow margin, that lies in the field."""
    return float(np.mean(_disc_pixels(field, disc, 1.06)[:, 0] > 0))


def true_ovality(field: Pixels, disc: Points) -> float:
    """The disc's ovality in the eye, even if the photograph has been resized out of proportion."""
    return ovality(disc * (stretch(field), 1))


def check_disc(field: Pixels, disc: Points) -> None:
    """Raise UngradableError if the disc is cut by the field's edge or burnt out."""
    in_view = disc_in_view(field, disc)
    if in_view < LEAST_DISC_IN_VIEW or (in_view < 1 and true_ovality(field, disc) < _CUT_OVALITY):
        raise UngradableError("the optic disc is cut off by the edge of the field")
    if _clipped(_disc_pixels(field, disc, 1)[:, 1]) > MOST_DISC_CLIPPED:
        raise UngradableError("the optic disc is overexposed")


def macula_in_view(field: Pixels, macula: Points | None, disc: Points | None) -> bool:
    """Whether the field holds the fovea and a disc's diameter all round it."""
    if macula is None:
        return False
    (x, y), size = centre(macula), 33
    pixels = View(x, y, 2 * (_USUAL_DISC if disc is None else diameter(disc))).sample(field, size)
    return bool(inside(pixels)[disk(size // 2) > 0].mean() > 0.98)


def _disc_pixels(field: Pixels, disc: Points, scale: float) -> NDArray[np.uint8]:
    view, size = View.around(disc, 1.5), 96
    return np.asarray(view.sample(field, size)[fill([0.5 + scale * (view.from_field(disc) - 0.5)], size, size) > 0.5])


def _clipped(values: NDArray[np.uint8]) -> float:
    return float(np.mean(values >= 248))
