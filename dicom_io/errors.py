"""Errors whose message tells an administrator what happened and what to do. None quotes patient data."""


class DicomError(Exception):
    """The root of this package's errors."""


class HeaderError(DicomError):
    """A file is not DICOM, or its header cannot be read."""


class PixelError(DicomError):
    """An image is truncated, corrupt, too large or not in colour."""


class PeerError(DicomError):
    """A PACS cannot be reached, or refuses a query."""


class ReceiverError(DicomError):
    """The receiver cannot start with these settings."""
