"""The networks of a bundle, described without importing torch."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict


class Component(StrEnum):
    SURVEY = "survey"
    """On the whole field: whether it is a fundus, which eye, and roughly where the disc and the macula are."""
    OUTLINE = "outline"
    """On the disc: its outline, and the general cup."""
    GLAUCOMA_CUP = "glaucoma_cup"
    PREDIAGNOSIS = "prediagnosis"
    RNFLD = "rnfld"
    RETINA = "retina"
    """The retinal-disease classifier that HSPI explains."""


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
