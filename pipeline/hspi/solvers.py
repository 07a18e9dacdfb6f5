"""Ways to minimise one stage's consistency loss. Each yields the masks it visits, for peak focusing to choose from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import torch
from torch import Tensor


@dataclass(frozen=True)
class Iterate:
    """All grids at one training period. Masks and gradients are (grids, side, side), the rest (grids,)."""

    mask: Tensor
    residual: Tensor
    """f(X) − f(MX)."""
    gradient: Tensor
    """Of f(MX), with respect to the mask."""
    cells: Tensor
    """How many the grid has."""
    balance: float

    @property
    def similarity_loss(self) -> Tensor:
        """Equation 4."""
        return self.residual.square()

    @property
    def mask_loss(self) -> Tensor:
        """Equation 5."""
        return self.mask.sum((1, 2)) / self.cells

    @property
    def consistency_loss(self) -> Tensor:
        """Equation 8."""
        return self.similarity_loss + self.balance * self.mask_loss

    @property
    def consistency_gradient(self) -> Tensor:
        return (self.balance / self.cells)[:, None, None] - 2 * self.residual[:, None, None] * self.gradient


Objective = Callable[[Tensor], Iterate]
Solver = Callable[[Objective, Tensor], Iterator[Iterate]]


@dataclass(frozen=True)
class PrintedSchedule:
    """The paper's n^t periods at rate η, as the reference. It names no optimiser; this one is Adam."""

    periods: int = 10_000
    rate: float = 0.01

    def __call__(self, objective: Objective, start: Tensor) -> Iterator[Iterate]:
        mask = start.clone()
        optimiser = torch.optim.Adam([mask], self.rate)
        for _ in range(self.periods):
            yield (iterate := objective(mask))
            mask.grad = iterate.consistency_gradient
            optimiser.step()
            mask.clamp_(0, 1)


@dataclass(frozen=True)
class LinearisedSteps:
    """A few large steps. The residual is one number, so the loss with a linearised logit is minimised exactly."""

    steps: int = 6
    fall: float = 0.4
    """The share of its value that a cell which the classifier ignores loses in one step."""
    rise: float = 0.3
    """The most that a cell gains."""

    def __call__(self, objective: Objective, start: Tensor) -> Iterator[Iterate]:
        yield (iterate := objective(start))
        # The sum of all gradients so far, as a deep network's own swing from one large step to the next.
        direction = torch.zeros_like(start)
        for _ in range(self.steps - 1):
            direction = direction + unit(iterate.gradient)
            yield (iterate := objective(self._step(iterate, unit(direction))))

    def _step(self, at: Iterate, direction: Tensor) -> Tensor:
        """Lower every cell, then raise them along the direction as far as pays, trying all lengths at once."""
        lengths = torch.linspace(-1, 3, 81, device=direction.device).mul(2).sinh()[:, None, None, None] / 8
        fall = self.fall * at.mask
        moves = (lengths * direction - fall).clamp(-2 * fall, (1 - at.mask).clamp_max(self.rise))
        residuals = at.residual - (moves * at.gradient).sum((2, 3))
        losses = residuals.square() + at.balance * moves.sum((2, 3)) / at.cells
        return at.mask + moves.take_along_dim(losses.argmin(0)[None, :, None, None], 0)[0]


def unit(vectors: Tensor) -> Tensor:
    """Each grid's vector scaled so that its largest element is 1 or −1."""
    return vectors / vectors.abs().amax((1, 2), keepdim=True).clamp_min(1e-12)
