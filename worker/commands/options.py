"""Options that several commands share. One that is not given is None, and leaves the setting as it is."""

from datetime import date
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option


def _iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise BadParameter(f"{text!r} is not a date such as 2026-03-31 or 20260331, with the year first.") from None


Config = Annotated[Path | None, Option(help="A TOML settings file.", metavar="FILE")]
Data = Annotated[Path | None, Option(help="The data folder.", metavar="DIR", show_default="./fundus-pacs-data")]
Models = Annotated[Path | None, Option(help="A model bundle.", metavar="DIR", show_default="the shipped one")]
Pacs = Annotated[str | None, Option(help="The PACS.", metavar="AET@HOST:PORT")]

Patient = Annotated[str | None, Option(help="A patient ID, whole.", metavar="ID")]
Accession = Annotated[str | None, Option(help="An accession number.", metavar="NUMBER")]
Study = Annotated[str | None, Option(help="A Study Instance UID.", metavar="UID")]
Source = Annotated[str | None, Option(help="A photograph's SOP Instance UID.", metavar="UID")]
Since = Annotated[date | None, Option(help="The first study date.", metavar="YYYY-MM-DD", parser=_iso_date)]
Until = Annotated[date | None, Option(help="The last study date.", metavar="YYYY-MM-DD", parser=_iso_date)]
