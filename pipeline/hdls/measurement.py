"""HDLS's first two modules, pre-diagnosis and segmentation, and the rim profile that follows from them."""

from dataclasses import dataclass

import torch
from torch import Tensor

from pipeline.bundle import Networks
from pipeline.components import Component
from pipeline.findings import Eye
from pipeline.geometry import Floats, Points, View
from pipeline.hdls.outlines import look, outline
from pipeline.hdls.rim import cup_to_disc_profile, vcdr, with_vcdr
from pipeline.hdls.rnfld import Defects, find_defects
from pipeline.inputs import standardised
from pipeline.networks import Network
from pipeline.photograph import Pixels
from pipeline.quality import UngradableError, check_disc

SECOND_OPINION = 0.4
"""How far the cup's size moves toward the pre-diagnosis's estimate. The two networks seldom err alike."""


@dataclass(frozen=True)
class Measurement:
    """Rings are in field coordinates."""

    prediagnosis: float
    disc: Points
    cup: Points
    profile: Floats
    defects: Defects


def measure(field: Pixels, rough_disc: Points | None, eye: Eye, networks: Networks, threshold: float) -> Measurement:
    """Measure the disc, with the glaucoma-specific cup if the pre-diagnosis exceeds the threshold.

    Raises UngradableError if the disc cannot be measured.
    """
    general = None if rough_disc is None else outline(field, rough_disc, networks.unet(Component.OUTLINE))
    if general is None:
        raise UngradableError("no optic disc is in view")
    disc = general.disc
    check_disc(field, disc)
    if general.cup is None or not general.plausible:
        raise UngradableError("the outlines of the disc and cup are implausible")
    prediagnosis, estimate = prediagnose(field, disc, networks[Component.PREDIAGNOSIS])
    specific = look(field, disc, networks.unet(Component.GLAUCOMA_CUP)) if prediagnosis > threshold else general
    if specific is None or specific.cup is None:
        raise UngradableError("the cup could not be outlined; the pre-diagnosis suspects glaucoma")
    defects = find_defects(field, disc, networks.unet(Component.RNFLD))
    cup = with_vcdr(disc, specific.cup, (1 - SECOND_OPINION) * vcdr(disc, specific.cup) + SECOND_OPINION * estimate)
    return Measurement(prediagnosis, disc, cup, cup_to_disc_profile(disc, cup, eye), defects)


@torch.inference_mode()
def prediagnose(field: Pixels, disc: Points, network: Network) -> tuple[float, float]:
    """The black-box classifier's probability of glaucoma, and its estimate of the vCDR."""
    architecture = network.architecture
    image = standardised(View.around(disc, architecture.diameters).sample(field, architecture.size))
    answers = network(network.both_ways(image)).mean(0)
    return float(answers[0].sigmoid()), float(estimated_vcdr(answers).clamp(0, 1))


def estimated_vcdr(answers: Tensor) -> Tensor:
    return answers[..., 1] / 8 + 0.5
