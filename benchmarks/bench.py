"""What each section is given."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from benchmarks.camera import Camera

T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    folder: Path
    camera: Camera
    unit: float
    """R, in seconds."""
    quick: bool

    def scale(self, full: T, quick: T) -> T:
        return quick if self.quick else full

    def duration(self, seconds: float) -> str:
        return f"{1000 * seconds:,.0f} ms, {seconds / self.unit:.1f} R"
