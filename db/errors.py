"""Errors whose message tells the administrator what happened and what to do."""


class DbError(Exception):
    """The root of this package's errors."""


class UnavailableError(DbError):
    """The database cannot be reached or written just now."""


class SchemaError(DbError):
    """The database is absent, or belongs to another version of the program."""


class LeaseLostError(DbError):
    """The work has passed to another worker, so this one must discard what it made."""


class NotFoundError(DbError):
    """There is no such result or study."""


class RequestError(DbError):
    """A filter, verdict or reason makes no sense as it was given."""


class ConflictError(DbError):
    """The result has been replaced, reviewed or withdrawn since it was read."""
