"""Salient patch identification, stage by stage, with conditional peak focusing."""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor

from pipeline.hspi.grids import Grids
from pipeline.hspi.parameters import Parameters
from pipeline.hspi.responses import Response
from pipeline.hspi.solvers import Iterate, Objective, Solver, unit

_TIE_BREAK = 1e-3


@dataclass(frozen=True)
class Candidates:
    """What each grid chose at each stage, before selection."""

    cells: Tensor
    """(grids, stages, 2): row and column."""
    focused: Tensor
    """(grids, stages): whether some mask met equations 9 and 10."""


def hierarchical_identification(response: Response, solver: Solver, parameters: Parameters) -> Candidates:
    """Each stage finds every grid's most salient cell and masks it from the later stages: equations 2, 3, 6 and 7."""
    grids = Grids(parameters.grids, response.size, response.device)
    remaining, chosen, met = grids.cells, [], []
    for stage in range(1, parameters.stages + 1):
        response = response.at_stage(stage, grids.nearest(remaining))
        iterates = solver(consistency(response, grids, remaining, parameters.balance), parameters.initial * remaining)
        trained, focused = conditional_peak_focusing(iterates, parameters)
        peak = trained.where(remaining > 0, -1).flatten(1).argmax(1)
        remaining = remaining.flatten(1).scatter(1, peak[:, None], 0).view_as(remaining)
        chosen.append(torch.stack([peak // remaining.shape[2], peak % remaining.shape[2]], 1))
        met.append(focused)
    return Candidates(torch.stack(chosen, 1).cpu(), torch.stack(met, 1).cpu())


def consistency(response: Response, grids: Grids, remaining: Tensor, balance: float) -> Objective:
    """Equation 8 for one stage, where `remaining` is the rigid global mask vector Ω."""
    rigid, cells = grids.nearest(remaining), grids.cells.sum((1, 2))
    with torch.no_grad():
        logit = response(rigid)

    def objective(mask: Tensor) -> Iterate:
        mask = (mask * remaining).requires_grad_()
        masked = response(grids.bilinear(remaining * mask) * rigid)
        (gradient,) = torch.autograd.grad(masked.sum(), mask)
        return Iterate(mask.detach(), logit - masked.detach(), gradient, cells, balance)

    return objective


def conditional_peak_focusing(iterates: Iterable[Iterate], parameters: Parameters) -> tuple[Tensor, Tensor]:
    """Each grid's trained mask, and whether it met the conditions.

    Among the masks that meet equations 9 and 10, it is the one whose peak stands out most (equation 11). If none
    does, on which the paper is silent, it is the one with the least consistency loss.
    """
    best: tuple[Tensor, Tensor] | None = None
    for iterate in iterates:
        first, second = iterate.mask.flatten(1).topk(2).values.T
        eligible = (iterate.similarity_loss < parameters.alpha) & (iterate.mask_loss < parameters.beta)
        merit = torch.where(eligible, first - second, -iterate.consistency_loss - 1)
        trained = _untied(iterate)
        if best and parameters.focusing:
            trained = torch.where((merit > best[1])[:, None, None], trained, best[0])
            merit = torch.maximum(merit, best[1])
        best = trained, merit
    assert best, "a solver yields at least one mask"
    return best[0], best[1] >= 0


def _untied(iterate: Iterate) -> Tensor:
    """Several cells often reach 1. The peak among them is the one on which the logit depends most."""
    return iterate.mask + _TIE_BREAK * unit(iterate.gradient)
