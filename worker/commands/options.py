"""Options that several commands share. One that is not given is None, and leaves the setting as it is."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from db.dates import first_day, last_day


def _explained(parse: Callable[[str], date]) -> Callable[[str], date]:
    def parser(text: str) -> date:
        try:
            return parse(text)
        except ValueError as error:
            raise BadParameter(str(error)) from None

    return parser


Config = Annotated[Path | None, Option(help="A TOML settings file.", metavar="FILE")]
Data = Annotated[Path | None, Option(help="The data folder.", metavar="DIR", show_default="./fundus-pacs-data")]
Models = Annotated[Path | None, Option(help="A model bundle.", metavar="DIR", show_default="the shipped one")]
Pacs = Annotated[str | None, Option(help="The PACS.", metavar="AET@HOST:PORT")]

Patient = Annotated[str | None, Option(help="A patient ID, whole.", metavar="ID")]
Accession = Annotated[str | None, Option(help="An accession number.", metavar="NUMBER")]
Study = Annotated[str | None, Option(help="A Study Instance UID.", metavar="UID")]
Source = Annotated[str | None, Option(help="A photograph's SOP Instance UID.", metavar="UID")]
Camera = Annotated[str | None, Option(help="A camera's maker, model or station name.", metavar="NAME")]
Since = Annotated[
    date | None, Option(help="The first study day, month or year.", metavar="DATE", parser=_explained(first_day))
]
Until = Annotated[
    date | None, Option(help="The last study day, month or year.", metavar="DATE", parser=_explained(last_day))
]
OneResult = Annotated[str, Argument(help="A result's ID, or its photograph's SOP Instance UID.", metavar="RESULT")]
