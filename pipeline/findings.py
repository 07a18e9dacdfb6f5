"""What the analysis of one photograph found: plain frozen values that every package may import.

Coordinates are (x, y) in the photograph's own pixels, as in DICOM's SCOORD: (0, 0) is the top left corner of the top
left pixel, whose centre is (0.5, 0.5).
"""

from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]
Ring = tuple[Point, ...]


class Recommendation(StrEnum):
    REFER = "refer"
    REVIEW = "review"
    ROUTINE = "routine"
    RETAKE = "retake"
    NOT_ANALYSED = "not_analysed"


class Eye(StrEnum):
    RIGHT = "R"
    LEFT = "L"


EYE_NAMES = {Eye.RIGHT: "Right eye", Eye.LEFT: "Left eye", None: "Unknown eye"}


class EyeSource(StrEnum):
    HEADER = "header"
    PICTURE = "picture"


class Glaucoma(StrEnum):
    REFERABLE = "referable"
    UNLIKELY = "unlikely"


class ConfidenceRegion(StrEnum):
    RELIABLE_GLAUCOMA = "reliable_glaucoma"
    SUSPICIOUS = "suspicious"
    RELIABLE_NORMAL = "reliable_normal"


class Label(StrEnum):
    DISC = "Optic disc"
    CUP = "Optic cup"
    RNFL_DEFECT = "RNFL defect"
    PATCHES = "Salient patches"
    LESION = "Lesion"


@dataclass(frozen=True)
class Segment:
    """A region: the points inside an odd number of its rings. A ring's last point joins its first."""

    label: Label
    rings: tuple[Ring, ...]


@dataclass(frozen=True)
class Patch:
    """One of HSPI's salient patches: the stage that found it, from 1, and the other grids that agree on it."""

    stage: int
    votes: int
    focused: bool
    """Whether its stage met the conditions of conditional peak focusing."""
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class GlaucomaAssessment:
    """HDLS's decision with each value that led to it."""

    diagnosis: Glaucoma
    probability: float
    confidence_region: ConfidenceRegion
    mcdr: float
    vcdr: float
    isnt_score: float
    rnfld: bool
    rnfld_decides: bool
    """Whether the bundle lets a nerve-fibre defect decide the diagnosis alone."""
    prediagnosis_probability: float
    svm_probability: float
    profile: tuple[float, ...]
    """360 cup-to-disc ratios, one a degree: temporal at 0, superior at 90, nasal at 180, inferior at 270."""


@dataclass(frozen=True)
class RetinaAssessment:
    """The retinal-disease classifier's verdict and, for a diseased eye, HSPI's patches."""

    diseased: bool
    probability: float
    patches: tuple[Patch, ...] = ()


@dataclass(frozen=True)
class Findings:
    """The result for one photograph. An assessment that could not be made is None, and `reason` says why."""

    recommendation: Recommendation
    reason: str | None
    model_version: str
    eye: Eye | None = None
    eye_source: EyeSource | None = None
    glaucoma: GlaucomaAssessment | None = None
    retina: RetinaAssessment | None = None
    segments: tuple[Segment, ...] = ()
    """At most one for each label, and none that is empty."""

    def summary(self) -> dict[str, str | float | bool | None]:
        """The public keys, which the JSON output and the SQL columns share."""
        glaucoma, retina = self.glaucoma, self.retina
        return {
            "recommendation": self.recommendation,
            "reason": self.reason,
            "eye": self.eye,
            "eye_source": self.eye_source,
            "glaucoma": glaucoma.diagnosis if glaucoma else None,
            "glaucoma_probability": glaucoma.probability if glaucoma else None,
            "mcdr": glaucoma.mcdr if glaucoma else None,
            "vcdr": glaucoma.vcdr if glaucoma else None,
            "isnt_score": glaucoma.isnt_score if glaucoma else None,
            "rnfld": glaucoma.rnfld if glaucoma else None,
            "confidence_region": glaucoma.confidence_region if glaucoma else None,
            "retinal_disease": retina.diseased if retina else None,
            "retinal_disease_probability": retina.probability if retina else None,
            "model_version": self.model_version,
        }
