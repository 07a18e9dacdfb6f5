"""f(MX): a classifier's logit as a differentiable function of the mask over one image."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import torch
from scipy.interpolate import PchipInterpolator
from torch import Tensor, nn

from pipeline.networks import EvidenceClassifier, mixed_precision

LEVELS = (0, 0.15, 0.3, 0.5, 1)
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

    Evidence is local, so it depends almost only on the mask's value nearby. The network runs once for each level.
    """

    def __init__(self, classifier: EvidenceClassifier, image: Tensor, levels: Sequence[float] = LEVELS) -> None:
        with torch.no_grad():
            measured = torch.cat([classifier.evidence(level * image[None]) for level in levels])
        smooth = PchipInterpolator(levels, measured.cpu().numpy())(np.linspace(0, 1, _TABLE_ROWS))
        self.table = torch.from_numpy(smooth).to(measured)
        self.size, self.device = self.table.shape[-1], image.device

    def __call__(self, masks: Tensor) -> Tensor:
        position = masks * (len(self.table) - 1)
        below = position.detach().long().clamp(0, len(self.table) - 2)
        evidence = torch.lerp(self.table.gather(0, below), self.table.gather(0, below + 1), position - below)
        return EvidenceClassifier.pool(evidence)[:, 0]
