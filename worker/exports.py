"""Rows as JSON lines and as CSV, a line at a time."""

import csv
import json
from collections.abc import Iterable, Iterator
from datetime import date
from io import StringIO

FORMULA_STARTS = ("=", "+", "-", "@")


def json_lines(rows: Iterable[object]) -> Iterator[str]:
    for row in rows:
        yield json.dumps(vars(row), default=_plain) + "\n"


def csv_lines(rows: Iterable[object], kind: type) -> Iterator[str]:
    """`kind` is the rows' dataclass, which gives the header."""
    yield _csv_line(kind.__annotations__)
    for row in rows:
        yield _csv_line(vars(row).values())


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, date) else vars(value)


def _csv_line(values: Iterable[object]) -> str:
    line = StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return f"'{value}"
    return value
