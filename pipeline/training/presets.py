"""What `train` builds, and for how long it trains each part."""

from collections.abc import Mapping
from dataclasses import dataclass

from pipeline.architecture import Architecture, Component
from pipeline.training.loop import Recipe

_ATTO = "convnext_atto.d2_in1k"
_SURVEY = Architecture(encoder=_ATTO, size=192, stride=16, decoder_width=24)


@dataclass(frozen=True)
class Plan:
    architecture: Architecture
    recipe: Recipe
    first_recipe: Recipe | None = None
    """For a network that first learns from the manifest's masks alone, in order to label the other photographs."""


def _paper_unet(diameters: float) -> Architecture:
    return Architecture(encoder="resnet18.a1_in1k", size=512, diameters=diameters, decoder_width=64, decoder_stride=2)


_OUTLINE = Architecture(encoder=_ATTO, size=160, stride=16, diameters=2)
PRESETS: Mapping[str, Mapping[Component, Plan]] = {
    "compact": {
        Component.SURVEY: Plan(_SURVEY, Recipe(900, 5e-4), Recipe(400, 5e-4)),
        Component.OUTLINE: Plan(_OUTLINE, Recipe(1600, 4e-4), Recipe(600, 5e-4)),
        Component.GLAUCOMA_CUP: Plan(_OUTLINE, Recipe(300, 1.5e-4)),
        Component.PREDIAGNOSIS: Plan(Architecture(encoder=_ATTO, size=192, diameters=2.6), Recipe(1200, 2e-4)),
        Component.RNFLD: Plan(
            Architecture(encoder=_ATTO, size=160, stride=16, diameters=5.4, decoder_width=24), Recipe(1100, 5e-4)
        ),
        Component.RETINA: Plan(Architecture(encoder=_ATTO, size=512, stride=16), Recipe(2400, 3e-4)),
    },
    "paper": {
        Component.SURVEY: Plan(_SURVEY, Recipe(900, 5e-4), Recipe(400, 5e-4)),
        Component.OUTLINE: Plan(_paper_unet(2), Recipe(8000, 5e-4, 4), Recipe(2400, 5e-4, 4)),
        Component.GLAUCOMA_CUP: Plan(_paper_unet(2), Recipe(1200, 1e-4, 4)),
        Component.PREDIAGNOSIS: Plan(
            Architecture(encoder="inception_v3.tv_in1k", size=299, diameters=2.6), Recipe(2400, 2e-4, 8)
        ),
        Component.RNFLD: Plan(_paper_unet(5.4), Recipe(4400, 5e-4, 4)),
        Component.RETINA: Plan(Architecture(encoder="resnet50.a1_in1k", size=224), Recipe(4800, 3e-4, 8)),
    },
}
