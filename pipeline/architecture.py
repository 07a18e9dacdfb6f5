"""A network, described without importing torch."""

from pydantic import BaseModel, ConfigDict


class Architecture(BaseModel):
    """A network's shape, and the view that it is shown."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    encoder: str
    """timm's name for it, with the ImageNet weights that training starts from."""
    size: int
    """The side of its input in pixels."""
    stride: int = 32
    """Where the encoder is cut. A retinal classifier cut below 32 pools a map of local evidence."""
    diameters: float = 0
    """The side of its view in disc diameters, for a network that looks at the disc rather than the whole field."""
    decoder_width: int = 32
    decoder_stride: int = 4
