"""f(MX): a classifier's logit as a differentiable function of the mask over one image."""

from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.networks import EvidenceClassifier, mixed_precision

_REACH = 2.5
"""How far from its place the causes of some evidence lie, in places."""
_FADING = 0.7
_MEASURED_AGAIN_AT, _STILL_KEPT = 8, 0.2
"""A stage, and the share of the grids that must have kept a pixel for it to be seen from then on."""


class Response(Protocol):
    size: int
    """The side of the masks that it takes."""
    device: torch.device

    def __call__(self, masks: Tensor) -> Tensor:
        """(n, size, size) masks to (n,) logits."""

    def at_stage(self, stage: int, rigid: Tensor) -> "Response":
        """The response to use from a stage on, counted from 1, given each grid's rigid mask."""


class NetworkResponse:
    """Runs any classifier from (n, 3, size, size) to (n, 1) on the masked image."""

    def __init__(self, classifier: nn.Module, image: Tensor) -> None:
        self.classifier, self.image = classifier, image
        self.size, self.device = image.shape[-1], image.device

    def __call__(self, masks: Tensor) -> Tensor:
        masked = (masks[:, None] * self.image).contiguous(memory_format=torch.channels_last)
        with mixed_precision(self.device):
            logits: Tensor = self.classifier(masked)
        return logits[:, 0].float()

    def at_stage(self, stage: int, rigid: Tensor) -> Response:
        return self


class LocalResponse:
    """Fades each place's evidence with the mask over the nearby pixels that caused it.

    The network runs once for the evidence, and once there and back to find those pixels. This is only true near the
    image that it was measured on, so it is measured again once the plainest lesions are gone.
    """

    def __init__(self, classifier: EvidenceClassifier, image: Tensor) -> None:
        self.classifier, self.image, self.device = classifier, image, image.device
        half = (0.5 * image[None]).requires_grad_()
        with mixed_precision(self.device):
            self._floor = classifier.evidence(image.new_zeros(1, 3, 64, 64)).mean().detach()
            self.evidence, faded = classifier.evidence(image[None])[0].detach(), classifier.evidence(half)
        (gradient,) = torch.autograd.grad((faded - self._floor).relu().square().sum(), half)
        self.size = 2 * len(self.evidence)
        causes = functional.adaptive_avg_pool2d((gradient * image).sum(1), self.size)[0].relu()
        self._causes = causes / causes.mean().clamp_min(1e-12) + 1e-3
        places = (torch.arange(self.size, device=self.device) + 0.5) / 2
        self._nearby = torch.exp(-(((places[::2, None] + 0.25 - places) / _REACH) ** 2) / 2)
        self._total = self._nearby @ self._causes @ self._nearby.T

    def __call__(self, masks: Tensor) -> Tensor:
        felt = self._nearby @ (masks * self._causes) @ self._nearby.T / self._total
        return EvidenceClassifier.pool(torch.lerp(self._floor, self.evidence, (felt + 1e-6) ** _FADING))[:, 0]

    def at_stage(self, stage: int, rigid: Tensor) -> Response:
        if stage != _MEASURED_AGAIN_AT:
            return self
        kept = (rigid.mean(0) > _STILL_KEPT).float()
        return LocalResponse(
            self.classifier, self.image * functional.interpolate(kept[None, None], self.image.shape[1:])[0]
        )
