"""The tables. Paths are relative to the data folder, which may therefore be moved."""

from datetime import date, datetime
from enum import IntEnum, StrEnum
from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, BigInteger, DateTime, Double, Enum, ForeignKey, Index, MetaData, Text, text
from sqlalchemy import UniqueConstraint as Unique
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from db.columns import HeaderText, Instant, now
from pipeline.findings import ConfidenceRegion, Eye, EyeSource, Glaucoma, Label, Recommendation

FromHeader = Annotated[str, mapped_column(HeaderText)]
Created = Annotated[datetime, mapped_column(default=now)]
Count = Annotated[int, mapped_column(default=0)]


class Priority(IntEnum):
    LIVE = 0
    BULK = 10


class JobState(StrEnum):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"


class DeliveryState(StrEnum):
    HELD = "held"
    PENDING = "pending"
    UNCONFIRMED = "unconfirmed"
    """Stored by the PACS, whose Storage Commitment is awaited."""
    DELIVERED = "delivered"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (DeliveryState.FAILED, DeliveryState.HELD, DeliveryState.PENDING, DeliveryState.UNCONFIRMED)


def _unique_where(name: str, condition: str, *columns: str) -> Index:
    return Index(name, *columns, unique=True, sqlite_where=text(condition), postgresql_where=text(condition))


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        float: Double,
        datetime: Instant,
        StrEnum: Enum(StrEnum, native_enum=False, length=32, values_callable=lambda kind: [str(v) for v in kind]),
    }

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


class Leased(Base):
    """Work that one worker holds at a time."""

    __abstract__ = True

    due_at: Mapped[Created]
    """When it may next be claimed: the end of its back-off or, while it is held, of its lease."""
    holder: Mapped[str | None]
    token: Mapped[Count]
    """Grows with every claim, which fences off earlier holders."""
    error: Mapped[str | None]


class Instance(Base):
    """A received photograph, and who first sent it."""

    __tablename__ = "instances"
    __table_args__ = (Unique("sop_instance_uid", "sha256"), Index(None, "patient_id", "issuer"))

    sop_instance_uid: Mapped[FromHeader]
    sha256: Mapped[str]
    uid_conflict: Mapped[bool] = mapped_column(index=True)
    """Whether other content has arrived under the same UID."""
    sop_class_uid: Mapped[FromHeader]
    transfer_syntax_uid: Mapped[FromHeader]
    series_instance_uid: Mapped[FromHeader]
    study_instance_uid: Mapped[FromHeader] = mapped_column(index=True)
    patient_id: Mapped[FromHeader]
    issuer: Mapped[FromHeader]
    patient_name: Mapped[FromHeader]
    birth_date: Mapped[date | None]
    accession_number: Mapped[FromHeader] = mapped_column(index=True)
    study_date: Mapped[date | None] = mapped_column(index=True)
    acquired_at: Mapped[datetime | None] = mapped_column(DateTime)
    """By the camera's clock, whose time zone is unknown."""
    manufacturer: Mapped[FromHeader]
    camera_model: Mapped[FromHeader]
    station: Mapped[FromHeader]
    calling_ae_title: Mapped[FromHeader]
    address: Mapped[str]
    path: Mapped[str]
    size: Mapped[int] = mapped_column(BigInteger)
    received_at: Mapped[Created] = mapped_column(index=True)
    purged_at: Mapped[datetime | None]
    """When retention removed its files."""


class Job(Leased):
    """An analysis that is owed, done or set aside."""

    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "state", "priority", "id"),
        _unique_where("uq_jobs_open", "state <> 'done'", "instance_id"),
    )

    instance_id: Mapped[int] = mapped_column(ForeignKey("instances.id"), index=True)
    state: Mapped[JobState] = mapped_column(default=JobState.PENDING)
    priority: Mapped[int]
    attempts: Mapped[Count]
    created_at: Mapped[Created]

    instance: Mapped[Instance] = relationship()


class JobAttempt(Base):
    __tablename__ = "job_attempts"
    __table_args__ = (Unique("job_id", "token"),)

    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id"))
    token: Mapped[int]
    worker: Mapped[str]
    started_at: Mapped[Created]
    error: Mapped[str | None]


class Result(Base):
    """The findings for one frame in one run. A later run adds a row, and changes only `is_current` here."""

    __tablename__ = "results"
    __table_args__ = (
        Unique("instance_id", "frame", "run"),
        _unique_where("uq_results_current", "is_current", "instance_id", "frame"),
    )

    instance_id: Mapped[int] = mapped_column(ForeignKey("instances.id"))
    frame: Mapped[int]
    run: Mapped[int]
    is_current: Mapped[bool] = mapped_column(default=True)
    replaces_id: Mapped[int | None] = mapped_column(ForeignKey("results.id"))
    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id"))
    analysed_at: Mapped[Created]
    recommendation: Mapped[Recommendation]
    reason: Mapped[str | None]
    eye: Mapped[Eye | None]
    eye_source: Mapped[EyeSource | None]
    glaucoma: Mapped[Glaucoma | None]
    glaucoma_probability: Mapped[float | None]
    mcdr: Mapped[float | None]
    vcdr: Mapped[float | None]
    isnt_score: Mapped[float | None]
    rnfld: Mapped[bool | None]
    confidence_region: Mapped[ConfidenceRegion | None]
    retinal_disease: Mapped[bool | None]
    retinal_disease_probability: Mapped[float | None]
    model_version: Mapped[str]
    software_version: Mapped[str]
    rnfld_decides: Mapped[bool | None]
    prediagnosis_probability: Mapped[float | None]
    svm_probability: Mapped[float | None]
    pixel_sha256: Mapped[str | None] = mapped_column(index=True)
    report: Mapped[str]

    profile: Mapped["Profile | None"] = relationship()
    segments: Mapped[list["Segment"]] = relationship(order_by="Segment.id")
    patches: Mapped[list["Patch"]] = relationship(order_by="Patch.id")
    outputs: Mapped[list["Output"]] = relationship(order_by="Output.id")


class Profile(Base):
    """HDLS's 360 cup-to-disc ratios, apart from the result so that scanning results stays cheap."""

    __tablename__ = "profiles"

    result_id: Mapped[int] = mapped_column(ForeignKey("results.id"), unique=True)
    ratios: Mapped[list[float]] = mapped_column(JSON)


class Segment(Base):
    """A region, as rings of [x, y] in the photograph's pixels."""

    __tablename__ = "segments"
    __table_args__ = (Unique("result_id", "label"),)

    result_id: Mapped[int] = mapped_column(ForeignKey("results.id"))
    label: Mapped[Label]
    rings: Mapped[list[list[list[float]]]] = mapped_column(JSON)


class Patch(Base):
    """One of HSPI's salient patches, with its edges in the photograph's pixels."""

    __tablename__ = "patches"

    result_id: Mapped[int] = mapped_column(ForeignKey("results.id"), index=True)
    stage: Mapped[int]
    votes: Mapped[int]
    focused: Mapped[bool]
    left: Mapped[float]
    top: Mapped[float]
    right: Mapped[float]
    bottom: Mapped[float]


class Output(Base):
    """A DICOM object made from a result. Every delivery of it sends this one file."""

    __tablename__ = "outputs"

    result_id: Mapped[int] = mapped_column(ForeignKey("results.id"), index=True)
    kind: Mapped[str]
    sop_class_uid: Mapped[str]
    sop_instance_uid: Mapped[str] = mapped_column(unique=True)
    series_instance_uid: Mapped[str]
    path: Mapped[str]


class Destination(Leased):
    """Where results go. A sender leases the whole destination, so one that hangs ties up a single sender."""

    __tablename__ = "destinations"

    name: Mapped[str] = mapped_column(unique=True)
    address: Mapped[str]
    kinds: Mapped[list[str]] = mapped_column(JSON)
    shadow: Mapped[bool]
    active: Mapped[bool]
    """Whether it is still in the settings."""
    failures: Mapped[Count]
    """How many times in a row it could not be reached."""
    reached_at: Mapped[datetime | None]


class Delivery(Base):
    """The outbox: one object owed to one destination."""

    __tablename__ = "deliveries"
    __table_args__ = (
        Unique("output_id", "destination_id"),
        Index(None, "destination_id", "state", "priority", "due_at"),
    )

    output_id: Mapped[int] = mapped_column(ForeignKey("outputs.id"))
    destination_id: Mapped[int] = mapped_column(ForeignKey("destinations.id"))
    state: Mapped[DeliveryState]
    priority: Mapped[int]
    created_at: Mapped[Created]
    due_at: Mapped[Created]
    attempts: Mapped[Count]
    refusals: Mapped[Count]
    dicom_status: Mapped[int | None]
    error: Mapped[str | None]
    stored_at: Mapped[datetime | None]
    transaction_uid: Mapped[str | None] = mapped_column(index=True)
    committed_at: Mapped[datetime | None]

    output: Mapped[Output] = relationship()


class DeliveryAttempt(Base):
    __tablename__ = "delivery_attempts"

    delivery_id: Mapped[int] = mapped_column(ForeignKey("deliveries.id"), index=True)
    address: Mapped[str]
    attempted_at: Mapped[Created]
    dicom_status: Mapped[int | None]
    error: Mapped[str | None]
