"""The paper's hyperparameters, at its values."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    grids: tuple[int, ...] = tuple(range(7, 17))
    """H_i = W_i, for each of the I mask vectors."""
    benchmark: int = 0
    """i_b, counted from 0: the grid whose patches are the result."""
    stages: int = 15
    """J."""
    epsilon: int = 8
    """The other grids that must agree on a patch."""
    alpha: float = 0.005
    """The similarity loss below which a mask may be chosen."""
    beta: float = 0.08
    """The mask loss below which a mask may be chosen."""
    balance: float = 1.0
    """λ: the weight of the mask loss in the consistency loss."""
    initial: float = 0.5
    """ζ: every cell's value at the start of a stage."""
    focusing: bool = True
    """Without conditional peak focusing, a stage takes its last mask."""
