"""Errors whose message tells the administrator what happened and what to do."""


class DbError(Exception):
    """The root of this package's errors."""


class UnavailableError(DbError):
    """The database cannot be reached or written just now."""


class SchemaError(DbError):
    """The database is absent, or belongs to another version of the program."""


class LeaseLostError(DbError):
    """The work has passed to another worker, so this one must discard what it made."""
