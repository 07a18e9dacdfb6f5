"""Defects of the retinal nerve fibre layer: dark wedges that arch from the disc around the macula."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import torch
from numpy.typing import NDArray
from skimage.filters import apply_hysteresis_threshold
from torch import Tensor

from pipeline.field import inside
from pipeline.geometry import Floats, Points, View, dice, fill, trace
from pipeline.inputs import local_contrast
from pipeline.networks import UNet
from pipeline.photograph import Pixels

ZONE = (0.65, 2.6)
"""Where defects are sought, in disc diameters from the disc's centre."""
UNSOUGHT = -50
"""The logit given to what lies outside the zone."""
_LEAST_AREA = 0.006
"""As a share of the view: about a quarter of the disc's area."""


@dataclass(frozen=True)
class Defects:
    view: View
    logits: Floats

    @property
    def score(self) -> float:
        return float(defect_score(torch.from_numpy(self.logits)[None]))

    def rings(self, threshold: float) -> list[Points]:
        """The defects in field coordinates; none unless the score exceeds the threshold."""
        if self.score <= threshold:
            return []
        kept = apply_hysteresis_threshold(self.logits, 0, threshold)
        return [self.view.to_field(ring) for ring in trace(np.where(kept, self.logits, -np.abs(self.logits)), 0)]

    def agreement(self, truth: Sequence[Points], threshold: float) -> float:
        """The Dice coefficient with true defects, in the zone where they are sought."""
        found, drawn = (
            fill([self.view.from_field(ring) for ring in rings], *self.logits.shape) * (self.logits > UNSOUGHT)
            for rings in (self.rings(threshold), truth)
        )
        return dice(found > 0.5, drawn > 0.5)


def find_defects(field: Pixels, disc: Points, network: UNet) -> Defects:
    diameters = network.architecture.diameters
    view = View.around(disc, diameters)
    pixels = view.sample(field, network.architecture.size)
    maps, _ = network.predict(fibre_contrast(pixels, diameters))
    return Defects(view, np.where(zone(pixels, diameters), maps[0], np.float32(UNSOUGHT)))


def defect_score(logits: Tensor) -> Tensor:
    """The mean of each (size, size) map's highest logits, over the area of the smallest defect that counts."""
    return logits.flatten(1).topk(max(1, round(_LEAST_AREA * logits[0].numel()))).values.mean(1)


def fibre_contrast(pixels: Pixels, diameters: float) -> Floats:
    """The network's input. The disc is hidden, or it would learn to call any large cup a defect."""
    return np.asarray(local_contrast(pixels, 0.5 / diameters) * (_distance(len(pixels), diameters) > 0.55))


def zone(pixels: Pixels, diameters: float) -> NDArray[np.bool_]:
    distance = _distance(len(pixels), diameters)
    return np.asarray(inside(pixels) & (distance > ZONE[0]) & (distance < ZONE[1]))


@cache
def _distance(size: int, diameters: float) -> Floats:
    steps = ((np.arange(size) + 0.5) / size - 0.5) * diameters
    return np.asarray(np.hypot(steps, steps[:, None]))
