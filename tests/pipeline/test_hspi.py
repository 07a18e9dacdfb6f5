import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn
from torch.nn import functional

from pipeline.hspi.grids import Grids
from pipeline.hspi.hierarchy import Candidates, conditional_peak_focusing, consistency, hierarchical_identification
from pipeline.hspi.parameters import Parameters
from pipeline.hspi.responses import LocalResponse, NetworkResponse
from pipeline.hspi.selection import multi_sized_intersections
from pipeline.hspi.solvers import Iterate, LinearisedSteps, PrintedSchedule
from pipeline.networks import EvidenceClassifier

PLANTED = [(1, 5), (4, 2), (5, 5)]
"""Cells of the 7×7 grid, from the strongest lesion to the weakest."""


class SpotClassifier(nn.Module):
    """Evidence is the local brightness."""

    def evidence(self, images):
        return 8 * functional.avg_pool2d(images.mean(1, keepdim=True), 2)[:, 0].float() - 3

    def forward(self, images):
        return EvidenceClassifier.pool(self.evidence(images))


def planted(device="cpu"):
    image = torch.rand(3, 56, 56, generator=torch.Generator().manual_seed(0)) * 0.05
    for (row, column), strength in zip(PLANTED, (1.0, 0.8, 0.6), strict=True):
        image[:, 8 * row + 2 : 8 * row + 6, 8 * column + 2 : 8 * column + 6] = strength
    return image.to(device)


def iterate(mask, residual, gradient=(0, 0, 0, 0)):
    """One 2×2 grid."""
    mask, gradient = (torch.tensor(values, dtype=torch.float32).view(1, 2, 2) for values in (mask, gradient))
    return Iterate(mask, torch.tensor([residual]), gradient, torch.tensor([4.0]), balance=1.0)


def peak(iterates, **parameters):
    trained, focused = conditional_peak_focusing(iterates, Parameters(**parameters))
    return int(trained.argmax()), bool(focused)


def select(cells, **parameters):
    chosen = torch.tensor(cells)
    candidates = Candidates(chosen, torch.zeros(chosen.shape[:2], dtype=torch.bool))
    return [
        (c.row, c.column, c.stage, c.votes) for c in multi_sized_intersections(candidates, Parameters(**parameters))
    ]


@pytest.mark.parametrize(
    ("response", "solver"),
    [(NetworkResponse, PrintedSchedule(250)), (NetworkResponse, LinearisedSteps()), (LocalResponse, LinearisedSteps())],
    ids=["printed", "any classifier", "default"],
)
def test_every_solver_finds_the_planted_lesions_strongest_first(response, solver, device):
    parameters = Parameters(stages=3, epsilon=5)
    candidates = hierarchical_identification(response(SpotClassifier(), planted(device)), solver, parameters)
    cells = multi_sized_intersections(candidates, parameters)
    assert [(cell.row, cell.column) for cell in cells] == PLANTED


def test_no_grid_chooses_a_cell_twice_or_outside_itself(device):
    parameters = Parameters()
    response = LocalResponse(SpotClassifier(), planted(device))
    cells = hierarchical_identification(response, LinearisedSteps(), parameters).cells
    for side, chosen in zip(parameters.grids, cells, strict=True):
        assert len(chosen.unique(dim=0)) == parameters.stages
        assert chosen.max() < side


def test_the_fast_solver_reaches_about_the_printed_schedules_loss():
    grids = Grids([7, 12], 56, torch.device("cpu"))
    objective = consistency(NetworkResponse(SpotClassifier(), planted()), grids, grids.cells, 1.0)
    fast, printed = (
        torch.stack([step.consistency_loss for step in solver(objective, grids.cells / 2)]).amin(0)
        for solver in (LinearisedSteps(), PrintedSchedule(250))
    )
    assert (fast < 2 * printed).all()


def test_the_consistency_gradient_is_that_of_equation_8():
    grids, image = Grids([7], 56, torch.device("cpu")), planted()
    remaining = grids.cells.clone()
    remaining[0, 1, 5] = 0
    mask = (0.5 * remaining).requires_grad_()
    stage_image = functional.interpolate(remaining[None], 56) * image
    masked = functional.interpolate((remaining * mask)[None], 56, mode="bilinear") * stage_image
    loss = (SpotClassifier()(stage_image) - SpotClassifier()(masked)).square().sum() + 2 * mask.mean()
    loss.backward()
    found = consistency(NetworkResponse(SpotClassifier(), image), grids, remaining, 2.0)(mask.detach())
    assert found.consistency_loss.item() == pytest.approx(loss.item(), rel=1e-4)
    assert torch.allclose(found.consistency_gradient, mask.grad, atol=1e-4)


def test_focusing_takes_the_sharpest_peak_among_masks_that_meet_both_conditions():
    iterates = [
        iterate([0.3, 0, 0, 0], residual=0.1),  # similarity loss 0.01
        iterate([0, 0.2, 0.1, 0], residual=0.05),  # meets both, difference 0.1
        iterate([0, 0.05, 0.25, 0], residual=-0.07),  # meets both, difference 0.2
        iterate([0, 0, 0, 0.4], residual=0),  # mask loss 0.1
    ]
    assert peak(iterates) == (2, True)
    assert peak(iterates, beta=0.11) == (3, True)
    assert peak(iterates, alpha=0.02) == (0, True)
    assert peak(iterates, focusing=False) == (3, False)


def test_focusing_falls_back_to_the_least_consistency_loss():
    losses_of_0_29_and_0_21_and_0_25 = [
        iterate([1, 0, 0, 0], residual=0.2),
        iterate([0, 0.8, 0, 0], residual=0.1),
        iterate([0, 0, 1, 0], residual=0),
    ]
    assert peak(losses_of_0_29_and_0_21_and_0_25) == (1, False)


def test_a_tie_goes_to_the_cell_that_matters_most():
    assert peak([iterate([1, 1, 1, 0.9], residual=0, gradient=[0.1, 0.5, 0.2, 3])]) == (1, False)


def test_selection_counts_each_other_grid_once_and_ignores_cells_that_only_touch():
    halves = [[0, 0], [1, 1]]
    thirds = [[1, 1], [0, 0]]  # the middle one overlaps every half
    quarters = [[1, 1], [1, 2]]  # both touch the lower right half, and the first lies in the upper left
    cells, grids = [halves, thirds, quarters], (2, 3, 4)
    assert select(cells, grids=grids, epsilon=1) == [(0, 0, 1, 2), (1, 1, 2, 1)]
    assert select(cells, grids=grids, epsilon=2) == [(0, 0, 1, 2)]
    assert select(cells, grids=grids, epsilon=2, benchmark=1) == [(1, 1, 1, 2), (0, 0, 2, 2)]


@given(
    st.tuples(*(st.lists(st.tuples(*[st.integers(0, side - 1)] * 2), min_size=3, max_size=3) for side in (3, 4, 5, 6)))
)
def test_votes_are_those_of_equation_14_on_pixels(cells):
    def pixels(side, cell):
        patch = torch.zeros(side, side)
        patch[cell] = 1
        return functional.interpolate(patch[None, None], 60)

    expected = [
        sum(
            max(int((pixels(3, ours) * pixels(side, cell)).max()) for cell in theirs)
            for side, theirs in zip((4, 5, 6), cells[1:], strict=True)
        )
        for ours in cells[0]
    ]
    assert [votes for *_, votes in select(cells, grids=(3, 4, 5, 6), epsilon=0)] == expected
