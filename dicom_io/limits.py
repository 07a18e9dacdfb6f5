"""What is accepted from a sender, set well above what real cameras produce."""

from dataclasses import dataclass, fields

MIB = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    object_bytes: int = 1024 * MIB
    pixels: int = 120_000_000
    """In one frame."""
    frames: int = 64
    associations: int = 32
    idle_seconds: float = 60.0
    """How long a sender may stay silent."""
    free_bytes: int = 512 * MIB
    """Disk space that receiving leaves free, so that what was accepted can still be analysed."""

    def __post_init__(self) -> None:
        for field in fields(self):
            if getattr(self, field.name) <= 0:
                raise ValueError(f"The limit {field.name} must be above zero.")

    def excess(self, rows: int, columns: int, frames: int) -> str | None:
        """Which limit an image breaks, if any."""
        if rows * columns > self.pixels:
            return f"{columns} x {rows} pixels is over the limit of {self.pixels}"
        if frames > self.frames:
            return f"{frames} frames is over the limit of {self.frames}"
        return None


DEFAULT_LIMITS = Limits()
