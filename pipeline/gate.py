"""The gate before any diagnosis: only a colour fundus photograph of enough quality passes."""

from dataclasses import dataclass, replace

from pipeline.bundle import Networks
from pipeline.components import Component
from pipeline.field import Field, find_field
from pipeline.photograph import Pixels
from pipeline.quality import (
    CLEARABLE,
    GRADABLE,
    LEAST_PIXELS,
    is_distorted,
    is_monochrome,
    is_posterised,
    measure_quality,
)
from pipeline.survey import Survey, survey


@dataclass(frozen=True)
class Refusal:
    """Why a picture is no fundus photograph, or else the faults for which it must be taken again."""

    rejection: str | None = None
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Admission:
    field: Field
    survey: Survey
    faults: tuple[str, ...]
    """Lesser ones, with which a photograph is assessed but not cleared."""


_MONOCHROME = Refusal("not a colour fundus photograph: the picture is blank or monochrome")
_UNRECOGNISED = Refusal("not recognisable as a colour fundus photograph")


def admit(photograph: Pixels, networks: Networks, field: Field | None = None) -> Admission | Refusal:
    field = field or find_field(photograph)
    if field is None:
        return _MONOCHROME
    admitted = admit_field(field, networks)
    if isinstance(admitted, Admission) and not admitted.faults and is_posterised(photograph):
        return replace(admitted, faults=("the photograph has been reduced to 256 colours, which can hide disease",))
    return admitted


def admit_field(field: Field, networks: Networks) -> Admission | Refusal:
    seen = survey(field.pixels, networks.unet(Component.SURVEY))
    if not seen.is_fundus:
        return _UNRECOGNISED
    if field.side < LEAST_PIXELS:
        return Refusal(faults=(f"the photograph is too small: its field is under {LEAST_PIXELS} pixels wide",))
    quality = measure_quality(field.pixels)
    if fault := quality.fault(GRADABLE):
        return Refusal(faults=(f"the photograph is too {fault} to grade",))
    # After the quality, because a dense cataract is monochrome and doubtful too, and needs a retake.
    if is_monochrome(field.pixels):
        return _MONOCHROME
    if not seen.is_surely_fundus:
        return _UNRECOGNISED
    fault = quality.fault(CLEARABLE)
    faults = {
        f"the photograph is somewhat {fault}, which can hide disease": fault,
        "the photograph is stretched out of proportion": is_distorted(field.pixels),
    }
    return Admission(field, seen, tuple(words for words, found in faults.items() if found))
