"""Losses for samples whose labels are only partly known. NaN marks a label that is not."""

from torch import Tensor
from torch.nn import functional


def answer_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy, with nothing from the unknown targets."""
    losses = functional.binary_cross_entropy_with_logits(logits, targets.nan_to_num(), reduction="none")
    return (losses * targets.isfinite()).mean()


def map_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy and soft Dice over maps shaped (n, maps, size, size), each of which is known or unknown whole."""
    known, truth, guess = targets[..., 0, 0].isfinite(), targets.nan_to_num(), logits.sigmoid()
    dice = (2 * (guess * truth).sum((2, 3)) + 10) / ((guess + truth).sum((2, 3)) + 10)
    return 3 * answer_loss(logits, targets) + ((1 - dice) * known).mean()
