"""The tables. Paths are relative to the data folder, which may therefore be moved."""

from datetime import date, datetime
from enum import IntEnum, StrEnum
from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, BigInteger, ColumnElement, DateTime, Double, ForeignKey, Index, MetaData, Text, text
from sqlalchemy import UniqueConstraint as Unique
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from db.columns import HeaderText, Instant, enumerated, now
from db.states import DeliveryState, Outcome, Purpose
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


AWAITING = "unreviewed > 0"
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
        StrEnum: enumerated(StrEnum),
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


class Study(Base):
    """One patient's visit. `db.studies.refresh` derives the columns from `outcome` on."""

    __tablename__ = "studies"
    __table_args__ = (
        Unique("study_instance_uid", "patient_id", "issuer"),
        Index("ix_studies_awaiting", "urgency", "id", sqlite_where=text(AWAITING), postgresql_where=text(AWAITING)),
        Index(None, "urgency", "id"),
    )

    study_instance_uid: Mapped[FromHeader]
    patient_id: Mapped[FromHeader]
    issuer: Mapped[FromHeader]
    patient_key: Mapped[FromHeader] = mapped_column(index=True)
    patient_name: Mapped[FromHeader]
    accession_number: Mapped[FromHeader]
    visit_date: Mapped[date] = mapped_column(index=True)
    """The study date or, failing that, the day on which its first photograph was taken or received."""
    received_at: Mapped[Created]
    draw: Mapped[float]
    """Its lot, from 0 to 1, for the sample of routine studies."""
    outcome: Mapped[Outcome | None]
    right_outcome: Mapped[Outcome | None]
    left_outcome: Mapped[Outcome | None]
    reason: Mapped[str | None]
    urgency: Mapped[int | None]
    photographs: Mapped[Count]
    unreviewed: Mapped[Count]
    flagged: Mapped[bool] = mapped_column(default=False)


class Instance(Base):
    """A received photograph, and who first sent it."""

    __tablename__ = "instances"
    __table_args__ = (Unique("sop_instance_uid", "sha256"),)

    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), index=True)
    sop_instance_uid: Mapped[FromHeader]
    sha256: Mapped[str]
    uid_conflict: Mapped[bool] = mapped_column(index=True)
    """Whether other content has arrived under the same UID."""
    sop_class_uid: Mapped[FromHeader]
    transfer_syntax_uid: Mapped[FromHeader]
    series_instance_uid: Mapped[FromHeader]
    study_instance_uid: Mapped[FromHeader]
    patient_id: Mapped[FromHeader]
    issuer: Mapped[FromHeader]
    patient_name: Mapped[FromHeader]
    birth_date: Mapped[date | None]
    accession_number: Mapped[FromHeader]
    accession_key: Mapped[FromHeader] = mapped_column(index=True)
    study_date: Mapped[date | None]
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
    flagged_at: Mapped[datetime | None]
    """When the same pixels were found under another patient or eye."""
    withdrawn_at: Mapped[datetime | None]
    withdrawn_by: Mapped[str | None]
    withdrawal_reason: Mapped[str | None]

    study: Mapped[Study] = relationship()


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
    settings: Mapped[dict[str, str]] = mapped_column(JSON)
    partial: Mapped[bool]
    """Whether it is `review` only because one assessment is missing."""
    rnfld_decides: Mapped[bool | None]
    prediagnosis_probability: Mapped[float | None]
    svm_probability: Mapped[float | None]
    pixel_sha256: Mapped[str | None] = mapped_column(index=True)
    report: Mapped[str]

    instance: Mapped[Instance] = relationship()
    review: Mapped["Review | None"] = relationship(
        primaryjoin=lambda: STANDING_REVIEW, foreign_keys=lambda: [Review.instance_id, Review.frame], viewonly=True
    )
    profile: Mapped["Profile | None"] = relationship()
    segments: Mapped[list["Segment"]] = relationship(order_by="Segment.id")
    patches: Mapped[list["Patch"]] = relationship(order_by="Patch.id")
    outputs: Mapped[list["Output"]] = relationship(order_by="Output.id")


class Review(Base):
    """A grader's verdict on a frame. A later one adds a row, and changes only `is_current` here."""

    __tablename__ = "reviews"
    __table_args__ = (_unique_where("uq_reviews_current", "is_current", "instance_id", "frame"),)

    instance_id: Mapped[int] = mapped_column(ForeignKey("instances.id"), index=True)
    frame: Mapped[int]
    result_id: Mapped[int] = mapped_column(ForeignKey("results.id"))
    """The result that the grader saw."""
    is_current: Mapped[bool] = mapped_column(default=True)
    reviewer: Mapped[str]
    reviewed_at: Mapped[Created]
    agrees: Mapped[bool]
    recommendation: Mapped[Recommendation]
    eye: Mapped[Eye | None]
    glaucoma: Mapped[bool | None] = mapped_column(index=True)
    retinal_disease: Mapped[bool | None]
    comment: Mapped[str]


STANDING_REVIEW: ColumnElement[bool] = (
    (Review.instance_id == Result.instance_id) & (Review.frame == Result.frame) & Review.is_current
)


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
    purpose: Mapped[Purpose] = mapped_column(default=Purpose.RESULT)
    edition: Mapped[int] = mapped_column(default=1)
    """Objects of a later edition supersede the result's earlier ones."""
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


class AuditEntry(Base):
    """Numbered from 1 without gaps. The database refuses to change or delete one."""

    __tablename__ = "audit_entries"
    __table_args__ = (Index(None, "actor", "id"), Index(None, "action", "id"))

    at: Mapped[datetime]
    actor: Mapped[str]
    action: Mapped[str]
    result_id: Mapped[int | None]
    detail: Mapped[str]
    """JSON, kept as text because the hash is of these very characters."""
    hash: Mapped[str]

    mentions: Mapped[list["AuditMention"]] = relationship(order_by="AuditMention.study_id")


class AuditMention(Base):
    """A study that an entry changed or showed. The entry's hash covers it."""

    __tablename__ = "audit_mentions"

    entry_id: Mapped[int] = mapped_column(ForeignKey("audit_entries.id"), index=True)
    study_id: Mapped[int] = mapped_column(index=True)


class AuditHead(Base):
    """Where the trail ends, so that the loss of its last entries shows."""

    __tablename__ = "audit_head"

    entries: Mapped[int]
    hash: Mapped[str]
