"""What the product must reach and what it aims for, and a figure beside both."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    measure: str
    """With a place for the case."""
    unit: str
    must: float | str
    """A limit, or a condition that the section checks."""
    goal: float
    ceiling: bool = False
    """Whether less is better."""

    def holds(self, value: float, limit: float) -> bool:
        return value <= limit if self.ceiling else value >= limit

    def worded(self, limit: float | str) -> str:
        return limit if isinstance(limit, str) else f"{'≤' if self.ceiling else '≥'} {limit:g}{self.unit}"


@dataclass(frozen=True)
class Figure:
    target: Target
    value: float | None
    """None if the machine lacks what it takes."""
    case: str = ""
    condition_holds: bool = True

    @property
    def measure(self) -> str:
        return self.target.measure.format(self.case)

    @property
    def missed(self) -> bool:
        must = self.target.must
        if isinstance(must, str):
            return not self.condition_holds
        return self.value is None or not self.target.holds(self.value, must)

    def cells(self) -> list[str]:
        """The measure, the result, the must, the goal, and the highest of the two that is met."""
        target, result, met = self.target, "not measured", "–"
        if self.value is not None:
            result, met = f"{self.value:.2f}{target.unit}", "goal" if target.holds(self.value, target.goal) else "must"
        limits = map(target.worded, (target.must, target.goal))
        return [self.measure, result, *limits, "MISSED" if self.missed else met]


ROUND_TRIP = Target("C-STORE to the last object stored, 3072×2048 {}, no localisation", " R", 20, 8, ceiling=True)
LOCALISED_TRIP = Target(
    "C-STORE to the last object stored, 4288×2848 {}, with localisation", " R", 40, 15, ceiling=True
)
HDLS = Target("HDLS, against the paper preset in plain eager PyTorch", "×", 10, 30)
RECEIVING = Target("Durable receiving, against Orthanc: {}", "×", 1, 2)
SEG = Target("Writing the SEG, against plain highdicom: {}", "×", 1, 3)
WORKERS = Target("Two one-core Celery workers, against one", "×", 1.7, 1.9)
START_UP = Target("Start-up of `{}`", " R", "no torch import", 5, ceiling=True)
MEMORY = Target("Peak memory of `serve`, CPU, 12 megapixels", " GB", 2, 1, ceiling=True)
GPU = Target("`pipeline` from JPEG bytes to findings, on {}", " a second", "measured if a GPU is at hand", 100)
