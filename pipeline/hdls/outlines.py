"""The outlines of the disc and the cup, and whether they can be believed."""

from dataclasses import dataclass

import cv2
import numpy as np

from pipeline.geometry import Floats, Points, View, area, diameter, strongest
from pipeline.inputs import standardised
from pipeline.networks import UNet
from pipeline.photograph import Pixels

DISC_DIAMETERS = (0.05, 0.42)
"""As a share of the field: from a small disc at 60 degrees to a large one at 20."""
LEAST_SOLIDITY = 0.95
"""The share of its convex hull that a believable disc fills."""
MOST_DOUBT = 0.25
"""The area about which the network is undecided, as a share of the disc's."""


@dataclass(frozen=True)
class Outlines:
    """Rings in field coordinates."""

    disc: Points
    cup: Points | None
    doubt: float

    @property
    def plausible(self) -> bool:
        """A failed outline has no cup, and would otherwise read as the healthiest of eyes."""
        hull = cv2.convexHull(self.disc.astype(np.float32))[:, 0].astype(np.float32)
        return (
            self.cup is not None
            and DISC_DIAMETERS[0] < diameter(self.disc) < DISC_DIAMETERS[1]
            and area(self.disc) > LEAST_SOLIDITY * area(hull)
            and self.doubt < MOST_DOUBT
        )


def outline(field: Pixels, rough_disc: Points, network: UNet) -> Outlines | None:
    """The disc and the general cup. The second look is centred by the first, so the rough disc hardly matters."""
    first = look(field, rough_disc, network)
    return look(field, first.disc, network) if first else None


def look(field: Pixels, disc: Points, network: UNet) -> Outlines | None:
    """What a network outlines in the view around a disc, or None if it finds no disc there."""
    view = View.around(disc, network.architecture.diameters)
    (disc_logits, cup_logits), _ = network.predict(standardised(view.sample(field, network.architecture.size)))
    found, cup = strongest(disc_logits), strongest(np.minimum(cup_logits, disc_logits))
    if found is None:
        return None
    return Outlines(view.to_field(found), None if cup is None else view.to_field(cup), _doubt(disc_logits))


def _doubt(logits: Floats) -> float:
    return float((np.abs(logits) < 1.5).sum() / (logits > 0).sum())
