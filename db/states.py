"""The words that the tables, the commands and the API share. Importing them loads no database library."""

from enum import StrEnum


class DeliveryState(StrEnum):
    HELD = "held"
    PENDING = "pending"
    UNCONFIRMED = "unconfirmed"
    """Stored by the PACS, whose Storage Commitment is awaited."""
    DELIVERED = "delivered"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Purpose(StrEnum):
    """What a DICOM object tells the PACS."""

    RESULT = "result"
    CORRECTION = "correction"
    WITHDRAWAL = "withdrawal"


class Outcome(StrEnum):
    """Of an eye or a study, most urgent first."""

    REFER = "refer"
    REVIEW = "review"
    RETAKE = "retake"
    INCOMPLETE = "incomplete"
    """An eye has no photograph, or a photograph has not been screened."""
    ROUTINE = "routine"

    @property
    def urgency(self) -> int:
        """0 is the most urgent."""
        return list(Outcome).index(self)


class ReviewState(StrEnum):
    UNREVIEWED = "unreviewed"
    AGREED = "agreed"
    CORRECTED = "corrected"


class Sort(StrEnum):
    ID = "id"
    DATE = "date"
    PATIENT = "patient"
    URGENCY = "urgency"
    MCDR = "mcdr"
    ISNT_SCORE = "isnt_score"
    GLAUCOMA_PROBABILITY = "glaucoma_probability"
    RETINAL_DISEASE_PROBABILITY = "retinal_disease_probability"


class Grouping(StrEnum):
    DAY = "day"
    MONTH = "month"
    CAMERA = "camera"
    MODEL = "model"
