"""A bundle's card: all that is known about its networks, and all that turns their outputs into decisions."""

import hashlib
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pipeline.architecture import Architecture
from pipeline.components import Component
from pipeline.errors import BundleError

SHIPPED = Path(__file__).parent / "weights"
CARD_FILE = "card.json"


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class ReferenceEye(_Part):
    mcdr: float
    isnt_score: float
    glaucoma: bool


class GlaucomaRules(_Part):
    """HDLS's final diagnosis module. The SVM's p₁ is sigmoid(svm · (MCDR, ISNT score, 1))."""

    baseline: tuple[float, ...] = Field(min_length=360, max_length=360)
    svm: tuple[float, float, float]
    reliable_normal_below: float
    reliable_glaucoma_above: float
    prediagnosis_threshold: float
    """Above it, the glaucoma-specific network outlines the cup."""
    prediagnosis_conflict: float
    """Above it, an eye in the reliable normal region is not cleared."""
    rnfld_threshold: float
    rnfld_decides: bool
    reference_eyes: tuple[ReferenceEye, ...]
    validation: dict[str, float]
    """What the rules achieved on the eyes that they were fitted to."""


class RetinaRules(_Part):
    threshold: float
    """The probability from which an eye is called diseased."""
    validation: dict[str, float]


class Weights(_Part):
    architecture: Architecture
    sha256: str
    trained_on: dict[str, int]
    """Photographs offered to it from each source, those of the bundle that it was tuned from included."""


class Card(_Part):
    format: Literal[1] = 1
    name: str
    status: str
    """What the weights may be used for. Every report prints it."""
    networks: dict[Component, Weights] = Field(min_length=len(Component))
    glaucoma: GlaucomaRules
    retina: RetinaRules
    checksum: str = ""

    @property
    def version(self) -> str:
        return f"{self.name}-{self.checksum[:12]}"

    def sealed(self) -> Self:
        """This card with the hash of its content, which holds those of the weights.

        Values at their defaults are left out, so that a field added later leaves old checksums valid.
        """
        content = self.model_dump_json(exclude={"checksum"}, exclude_defaults=True)
        return self.model_copy(update={"checksum": hashlib.sha256(content.encode()).hexdigest()})


def weights_file(folder: Path | None, component: Component) -> Path:
    return (folder or SHIPPED) / f"{component}.safetensors"


def read_card(folder: Path | None = None) -> Card:
    """The card of the bundle in a folder, or of the shipped one, once every file has proved whole."""
    path = (folder or SHIPPED) / CARD_FILE
    try:
        card = Card.model_validate_json(path.read_bytes())
        damaged = [] if card == card.sealed() else [path]
        for component, weights in card.networks.items():
            file = weights_file(folder, component)
            damaged += [] if hashlib.sha256(file.read_bytes()).hexdigest() == weights.sha256 else [file]
    except OSError as error:
        raise _unusable(folder, f"{error.filename} cannot be read ({error.strerror})") from error
    except ValidationError as error:
        raise _unusable(folder, f"{path} is damaged, or is from a later release") from error
    if damaged:
        raise _unusable(folder, f"{damaged[0]} is not the file that training wrote")
    return card


def _unusable(folder: Path | None, cause: str) -> BundleError:
    advice = "Copy the whole bundle again, or name another with --models." if folder else "Reinstall fundus-pacs."
    return BundleError(f"The model bundle cannot be used: {cause}. {advice}")
