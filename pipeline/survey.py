"""The first look at a field: is it a fundus, which eye is it, and where are the disc and the macula?"""

from dataclasses import dataclass

from scipy.special import expit

from pipeline.findings import Eye
from pipeline.geometry import Points, View, strongest
from pipeline.inputs import exposure_free
from pipeline.networks import UNet
from pipeline.photograph import Pixels


@dataclass(frozen=True)
class Survey:
    fundus_probability: float
    eye: Eye
    eye_probability: float
    """That `eye` is right, from 0.5 to 1."""
    disc: Points | None
    macula: Points | None
    """Both are rough rings in field coordinates."""

    @property
    def is_fundus(self) -> bool:
        return self.fundus_probability > 0.5

    @property
    def is_surely_fundus(self) -> bool:
        """A round orange thing can pass for a fundus, so one without a disc needs more certainty."""
        return self.fundus_probability > (0.9 if self.disc is not None else 0.9993)


def survey(field: Pixels, network: UNet) -> Survey:
    maps, answers = network.predict(exposure_free(View().sample(field, network.architecture.size)))
    fundus, right = answers[:, 0].mean(), (answers[0, 1] - answers[1, 1]) / 2
    eye = Eye.RIGHT if right > 0 else Eye.LEFT
    return Survey(float(expit(fundus)), eye, float(expit(abs(right))), strongest(maps[0]), strongest(maps[1]))
