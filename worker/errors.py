"""Errors whose message tells the administrator what happened and what to do."""

from db.errors import DbError
from dicom_io.errors import DicomError
from pipeline.errors import PipelineError


class WorkerError(Exception):
    """The root of this package's errors."""


class SettingsError(WorkerError):
    """A setting is unknown, unreadable or out of range."""


EXPLAINED = (WorkerError, DbError, DicomError, PipelineError)
"""The errors that are shown as their message alone."""
