"""f(MX): a classifier's logit as a differentiable function of the mask over one image."""

from typing import Protocol

import numpy as np
import torch
from scipy.interpolate import PchipInterpolator
from torch import Tensor, nn
from torch.nn import functional

from pipeline.networks import EvidenceClassifier, mixed_precision

_LEVELS = (0, 0.15, 0.3, 0.5, 1)
"""Closer together where the evidence for a lesion fades."""
_TABLE_ROWS = 41


class Response(Protocol):
    size: int
    """The side of the masks that it takes."""
    device: torch.device

    def __call__(self, masks: Tensor) -> Tensor:
        """(n, size, size) masks to (n,) logits."""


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


class TableResponse:
    """Looks each place's evidence up in a table of what the classifier finds there under uniform masks.

    Evidence is local, so it depends almost only on the mask nearby, and most on the mask over the pixels that caused
    it. The network runs once for each level of the table, and once backwards to find those pixels.
    """

    def __init__(self, classifier: EvidenceClassifier, image: Tensor) -> None:
        self.device, half = image.device, (0.5 * image[None]).requires_grad_()
        with mixed_precision(self.device):
            maps = {level: classifier.evidence(half if level == 0.5 else level * image[None]) for level in _LEVELS}
        (gradient,) = torch.autograd.grad((maps[0.5] - maps[0].detach()).relu().sum(), half)
        measured = torch.cat(list(maps.values())).detach()
        smooth = PchipInterpolator(_LEVELS, measured.cpu().numpy())(np.linspace(0, 1, _TABLE_ROWS))
        self.table, self.size = torch.from_numpy(smooth).to(measured), 2 * measured.shape[-1]
        causes = functional.adaptive_avg_pool2d((gradient * image).sum(1), self.size)[0].abs()
        self._causes = causes / causes.mean().clamp_min(1e-12) + 1e-3
        places = (torch.arange(self.size, device=self.device) + 0.5) / 2
        self._nearby = torch.exp(-((places[::2, None] + 0.25 - places) ** 2) / 2)
        self._total = self._nearby @ self._causes @ self._nearby.T

    def __call__(self, masks: Tensor) -> Tensor:
        felt = self._nearby @ (masks * self._causes) @ self._nearby.T / self._total
        position = felt * (len(self.table) - 1)
        below = position.detach().long().clamp(0, len(self.table) - 2)
        evidence = torch.lerp(self.table.gather(0, below), self.table.gather(0, below + 1), position - below)
        return EvidenceClassifier.pool(evidence)[:, 0]
