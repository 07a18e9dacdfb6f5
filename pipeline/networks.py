"""The three kinds of network, each on a timm encoder."""

import math
from collections.abc import Sequence

import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.architecture import Architecture
from pipeline.components import Component
from pipeline.geometry import Floats


class Network(nn.Module):
    """An encoder that gives its feature maps from `finest` to the architecture's stride."""

    def __init__(self, architecture: Architecture, pretrained: bool, finest: int) -> None:
        super().__init__()
        self.architecture = architecture
        # Counted from the end, because only some encoders have a map at stride 2.
        levels = range(round(math.log2(finest)) - 6, round(math.log2(architecture.stride)) - 5)
        self.encoder = timm.create_model(
            architecture.encoder, pretrained=pretrained, features_only=True, out_indices=tuple(levels)
        )
        self.channels: list[int] = self.encoder.feature_info.channels()  # type: ignore[union-attr, operator]

    def batch(self, inputs: Sequence[Floats]) -> Tensor:
        """Inputs shaped (3, size, size) as one tensor on this network's device."""
        device = next(self.parameters()).device
        return torch.from_numpy(np.stack(inputs)).to(device, memory_format=torch.channels_last)

    def both_ways(self, image: Floats) -> Tensor:
        """An input and its mirror image. Averaged over the two, an answer is the same for a left and a right eye."""
        return self.batch([image, image[..., ::-1]])


class Classifier(Network):
    """(n, 3, size, size) to (n, outputs) logits, from the mean of the features."""

    def __init__(self, architecture: Architecture, pretrained: bool, outputs: int = 1) -> None:
        super().__init__(architecture, pretrained, architecture.stride)
        self.head = _pooled_head(self.channels[-1], outputs)

    def forward(self, images: Tensor) -> Tensor:
        logits: Tensor = self.head(self.encoder(images)[-1])
        return logits.float()


class EvidenceClassifier(Network):
    """(n, 3, size, size) to (n, 1) logits: a soft maximum of local evidence, as one lesion makes an eye diseased."""

    def __init__(self, architecture: Architecture, pretrained: bool) -> None:
        super().__init__(architecture, pretrained, architecture.stride)
        width = self.channels[-1]
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.GELU(), nn.Linear(width, 1))

    def evidence(self, images: Tensor) -> Tensor:
        """Logits shaped (n, size / stride, size / stride)."""
        evidence: Tensor = 4 * self.head(self.encoder(images)[-1].permute(0, 2, 3, 1))[..., 0].float()
        return evidence

    @staticmethod
    def pool(evidence: Tensor) -> Tensor:
        return evidence.flatten(1).logsumexp(1, keepdim=True) - math.log(evidence[0].numel())

    def forward(self, images: Tensor) -> Tensor:
        return self.pool(self.evidence(images))


class UNet(Network):
    """(n, 3, size, size) to (n, maps, size, size) logits, and (n, answers) logits about the whole picture.

    Outlines are smooth, so the decoder may stop early and interpolate, which saves most of its cost.
    """

    def __init__(self, architecture: Architecture, pretrained: bool, maps: int, answers: int = 0) -> None:
        super().__init__(architecture, pretrained, architecture.decoder_stride)
        width = architecture.decoder_width
        self.skips = nn.ModuleList(_convolution(channels, width, 1) for channels in self.channels)
        self.merges = nn.ModuleList(_convolution(2 * width, width, 3) for _ in self.channels[1:])
        self.maps = nn.Conv2d(width, maps, 3, padding=1)
        self.answers = _pooled_head(self.channels[-1], answers) if answers else None

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        features = self.encoder(images)
        *skips, decoded = (skip(level) for skip, level in zip(self.skips, features, strict=True))
        for merge, skip in zip(self.merges, reversed(skips), strict=True):
            decoded = merge(torch.cat([functional.interpolate(decoded, skip.shape[2:], mode="bilinear"), skip], 1))
        maps = functional.interpolate(4 * self.maps(decoded).float().contiguous(), images.shape[2:], mode="bilinear")
        return maps, self.answers(features[-1]).float() if self.answers else images.new_empty(len(images), 0)

    @torch.inference_mode()
    def predict(self, image: Floats) -> tuple[Floats, Floats]:
        """One input's maps, averaged both ways, and the (2, answers) logits for it and for its mirror image."""
        maps, answers = self(self.both_ways(image))
        return ((maps[0] + maps[1].flip(-1)) / 2).cpu().numpy(), answers.cpu().numpy()


def build(component: Component, architecture: Architecture, pretrained: bool = False) -> Network:
    """A component's network, with ImageNet weights in its encoder if `pretrained`."""
    match component:
        case Component.SURVEY:
            return UNet(architecture, pretrained, maps=2, answers=2)
        case Component.OUTLINE | Component.GLAUCOMA_CUP:
            return UNet(architecture, pretrained, maps=2)
        case Component.RNFLD:
            return UNet(architecture, pretrained, maps=1)
        case Component.PREDIAGNOSIS:
            return Classifier(architecture, pretrained, outputs=2)
        case Component.RETINA:
            return (EvidenceClassifier if architecture.stride < 32 else Classifier)(architecture, pretrained)


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware computes in it; emulating it is slower than float32."""
    native = torch.cuda.is_bf16_supported(False) if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def _convolution(inputs: int, outputs: int, kernel: int) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _pooled_head(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.LayerNorm(inputs), nn.Linear(inputs, outputs))
