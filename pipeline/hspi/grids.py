"""The mask vectors of all sizes as one batch, each padded to the largest."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional


class Grids:
    """Upsamples (grids, largest, largest) mask vectors to (grids, size, size) masks, as two matrix products."""

    def __init__(self, sides: Sequence[int], size: int, device: torch.device) -> None:
        self._bilinear, self._nearest = (_upsampling(sides, size, mode).to(device) for mode in ("linear", "nearest"))
        used = (torch.arange(max(sides)) < torch.tensor(sides)[:, None]).float().to(device)
        self.cells = used[:, :, None] * used[:, None]
        """1 for a grid's own cells and 0 for its padding: the all-one mask vectors E_(i,0)."""

    def bilinear(self, vectors: Tensor) -> Tensor:
        """G_B."""
        return self._bilinear @ vectors @ self._bilinear.mT

    def nearest(self, vectors: Tensor) -> Tensor:
        """G_N."""
        return self._nearest @ vectors @ self._nearest.mT


def _upsampling(sides: Sequence[int], size: int, mode: str) -> Tensor:
    """(grids, size, largest). A pixel that straddles two cells gets its share of each."""
    fine = [functional.interpolate(torch.eye(max(sides), side)[None], side * size, mode=mode)[0] for side in sides]
    return torch.stack([matrix.view(len(matrix), size, -1).mean(2).T for matrix in fine])
