"""Patch selection based on multi-sized intersections."""

from dataclasses import dataclass

import torch

from pipeline.hspi.hierarchy import Candidates
from pipeline.hspi.parameters import Parameters


@dataclass(frozen=True)
class Cell:
    """A salient patch: a cell of the benchmark grid."""

    row: int
    column: int
    stage: int
    """From 1."""
    votes: int
    focused: bool


def multi_sized_intersections(candidates: Candidates, parameters: Parameters) -> list[Cell]:
    """The paper's S: the benchmark grid's cells that a cell of at least ε other grids overlaps (equations 12 to 15)."""
    base, sides = parameters.benchmark, torch.tensor(parameters.grids)[:, None, None]
    ours, theirs = candidates.cells[base, : parameters.stages], candidates.cells[:, : parameters.stages]
    cells = []
    for stage, cell in enumerate(ours):
        # Edges are compared as whole multiples of 1 / (both sides), so cells that only touch do not overlap.
        overlaps = (cell * sides < (theirs + 1) * sides[base]) & (theirs * sides[base] < (cell + 1) * sides)
        votes = int(overlaps.all(2).any(1).sum()) - 1
        if votes >= parameters.epsilon:
            cells.append(Cell(int(cell[0]), int(cell[1]), stage + 1, votes, bool(candidates.focused[base, stage])))
    return cells
