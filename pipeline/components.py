"""The networks that make up a bundle."""

from enum import StrEnum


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
