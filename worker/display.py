"""What `analyse`, `demo` and `fetch` show while they work and when they are done."""

import sys
from collections.abc import Iterable, Mapping

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn
from rich.text import Text

from pipeline.findings import Recommendation
from worker.terminal import print_table

_STYLES = {
    Recommendation.REFER: "bold red",
    Recommendation.REVIEW: "yellow",
    Recommendation.ROUTINE: "green",
    Recommendation.RETAKE: "magenta",
    Recommendation.NOT_ANALYSED: "magenta",
}


def progress_bar(*, shown: bool = True) -> Progress:
    """On standard error, and only on a terminal."""
    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn())
    return Progress(
        "{task.description}",
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not (shown and sys.stderr.isatty()),
    )


def print_findings(rows: Iterable[tuple[str, Mapping[str, object]]]) -> None:
    """Each row is a name, and the public keys of its result."""
    headings = ("Photograph", "Eye", "Result", "MCDR", "p(glaucoma)", "p(retinal)", "Reason")
    print_table(headings, (_cells(name, result) for name, result in rows))


def _cells(name: str, result: Mapping[str, object]) -> tuple[object, ...]:
    recommendation = Recommendation(str(result["recommendation"]))
    values = (result[key] for key in ("mcdr", "glaucoma_probability", "retinal_disease_probability"))
    numbers = (None if value is None else f"{value:.2f}" for value in values)
    return (name, result["eye"], Text(recommendation, _STYLES[recommendation]), *numbers, result["reason"])
