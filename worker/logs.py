"""Structured logs on standard error, with no patient data."""

import logging
import os
import sys
import traceback
from pathlib import Path

import structlog
from structlog.typing import EventDict, Processor

from db.errors import DbError
from worker.errors import WorkerError

# These quote header values, in their messages and in their warnings.
INDISCREET = ("pydicom", "pynetdicom", "highdicom", "py.warnings")


def configure_logs(level: str) -> None:
    """JSON lines, or plain ones on a terminal. Each has a stable `action`."""
    shared: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        _with_process,
        _without_exception_text,
    ]
    render: list[Processor] = [structlog.processors.EventRenamer("action"), structlog.processors.JSONRenderer()]
    if sys.stderr.isatty():
        render = [structlog.dev.ConsoleRenderer()]
    # Through a standard handler, which does not raise when the log's disk is full or its pipe is closed.
    own = logging.Logger("fundus-pacs")
    own.addHandler(logging.StreamHandler())
    structlog.configure(
        processors=[*shared, *render],
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelNamesMapping()[level.upper()]),
        logger_factory=lambda *_: own,
    )
    libraries = logging.StreamHandler()
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[*shared, _from_a_library],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *render],
        )
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    for name in INDISCREET:
        logging.getLogger(name).handlers = [logging.NullHandler()]
        logging.getLogger(name).propagate = False


def describe(error: BaseException) -> str:
    """An error's kind and place. Most messages are left out, as they may quote a header."""
    if isinstance(error, DbError | WorkerError):
        return str(error)
    kind = f"{type(error).__name__} ({error.strerror})" if isinstance(error, OSError) else type(error).__name__
    places = reversed(traceback.extract_tb(error.__traceback__)[-4:])
    return " from ".join([kind, *(f"{Path(place.filename).name}:{place.lineno}" for place in places)])


def _with_process(_logger: object, _level: str, event: EventDict) -> EventDict:
    return {**event, "process": os.getpid()}


def _without_exception_text(_logger: object, _level: str, event: EventDict) -> EventDict:
    given = event.pop("exc_info", None)
    error = given[1] if isinstance(given, tuple) else sys.exception() if given is True else given
    if error:
        event["error"] = describe(error)
    return event


def _from_a_library(_logger: object, _level: str, event: EventDict) -> EventDict:
    return {**event, "event": "library", "logger": event["_record"].name, "message": event["event"]}
