"""Results as JSON lines and as CSV, a row at a time."""

import csv
import json
from collections.abc import Iterable
from dataclasses import fields
from datetime import date
from typing import TextIO

from db.queries import ResultRow

FORMULA_STARTS = ("=", "+", "-", "@")


def write_json(rows: Iterable[ResultRow], out: TextIO) -> None:
    for row in rows:
        out.write(json.dumps(vars(row), default=lambda moment: moment.isoformat()) + "\n")


def write_csv(rows: Iterable[ResultRow], out: TextIO) -> None:
    writer = csv.writer(out)
    writer.writerow(field.name for field in fields(ResultRow))
    writer.writerows(map(_cell, vars(row).values()) for row in rows)


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return f"'{value}"
    return value
