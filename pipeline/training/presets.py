"""What `train` builds, and for how long it trains each part."""

from collections.abc import Mapping
from dataclasses import dataclass

from pipeline.architecture import Architecture
from pipeline.components import Component
from pipeline.training.loop import Recipe


@dataclass(frozen=True)
class Plan:
    """A network's training in up to three rounds. Before the later two, the networks label the photographs anew."""

    architecture: Architecture
    first: Recipe | None = None
    """From ImageNet, on the manifest's own labels. Fine-tuning skips it."""
    second: Recipe | None = None
    third: Recipe | None = None


def _paper_unet(diameters: float) -> Architecture:
    return Architecture(encoder="resnet18.a1_in1k", size=512, diameters=diameters, decoder_width=64, decoder_stride=2)


def _polish(steps: int, rate: float, kept: float = 1) -> Recipe:
    return Recipe(steps, rate, depthwise=False, kept=kept)


_ATTO = "convnext_atto.d2_in1k"
_SURVEY = Plan(Architecture(encoder=_ATTO, size=192, stride=16, decoder_width=24), Recipe(400, 5e-4), Recipe(900, 5e-4))
_OUTLINE = Architecture(encoder=_ATTO, size=160, stride=16, diameters=2)
_RNFLD = Architecture(encoder=_ATTO, size=160, stride=16, diameters=5.4, decoder_width=24)
_RETINA = Architecture(encoder=_ATTO, size=512, stride=16)
PRESETS: Mapping[str, Mapping[Component, Plan]] = {
    "compact": {
        Component.SURVEY: _SURVEY,
        Component.OUTLINE: Plan(_OUTLINE, Recipe(600, 5e-4), _polish(4600, 4e-4), _polish(1500, 2e-4)),
        Component.GLAUCOMA_CUP: Plan(_OUTLINE, third=_polish(300, 2e-4)),
        Component.PREDIAGNOSIS: Plan(Architecture(encoder=_ATTO, size=192, diameters=2.6), third=Recipe(1200, 2e-4)),
        Component.RNFLD: Plan(_RNFLD, second=Recipe(1100, 5e-4), third=_polish(1200, 4e-4)),
        Component.RETINA: Plan(_RETINA, Recipe(2400, 3e-4), _polish(3000, 3e-4, 0.5), _polish(700, 1e-4, 0.7)),
    },
    "paper": {
        Component.SURVEY: _SURVEY,
        Component.OUTLINE: Plan(_paper_unet(2), Recipe(2400, 5e-4, 4), Recipe(8000, 5e-4, 4)),
        Component.GLAUCOMA_CUP: Plan(_paper_unet(2), third=Recipe(1200, 1e-4, 4)),
        Component.PREDIAGNOSIS: Plan(
            Architecture(encoder="inception_v3.tv_in1k", size=299, diameters=2.6), third=Recipe(2400, 2e-4, 8)
        ),
        Component.RNFLD: Plan(_paper_unet(5.4), third=Recipe(4400, 5e-4, 4)),
        Component.RETINA: Plan(Architecture(encoder="resnet50.a1_in1k", size=224), third=Recipe(4800, 3e-4, 8)),
    },
}
