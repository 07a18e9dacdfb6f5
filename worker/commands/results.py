import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option, echo

from pipeline.findings import Eye, Recommendation
from worker.commands import options
from worker.settings import load_settings
from worker.terminal import print_table

if TYPE_CHECKING:
    from db.queries import ResultRow

TABLE_ROWS = 50


def results(
    data: options.Data = None,
    patient: options.Patient = None,
    issuer: Annotated[str | None, Option(help="The issuer of the patient ID.")] = None,
    accession: options.Accession = None,
    study: options.Study = None,
    source: options.Source = None,
    since: options.Since = None,
    until: options.Until = None,
    eye: Annotated[Eye | None, Option(case_sensitive=False)] = None,
    recommendation: Annotated[Recommendation | None, Option(case_sensitive=False)] = None,
    model_version: Annotated[str | None, Option(help="The bundle that judged them.")] = None,
    replaced: Annotated[bool, Option("--all", help="Include results that a reanalysis has replaced.")] = False,
    limit: Annotated[int | None, Option(min=1, show_default=f"{TABLE_ROWS} in a table, else all")] = None,
    form: Annotated[Literal["table", "json", "csv"], Option("--format")] = "table",
    config: options.Config = None,
) -> None:
    """List stored results, newest first."""
    from db.queries import Filters, find_results
    from db.status import count_unscreened
    from worker.exports import write_csv, write_json
    from worker.site import open_site

    filters = Filters(
        patient, issuer, accession, study, source, since, until, eye, recommendation, model_version, replaced
    )
    with open_site(load_settings(config, data=data)) as site:
        found = find_results(site.database, filters)
        rows = (replace(row, path=str(site.file(row.path)), report=str(site.file(row.report))) for row in found)
        if form == "table":
            _show(rows, limit or TABLE_ROWS)
        else:
            (write_json if form == "json" else write_csv)(islice(rows, limit), sys.stdout)
        if unscreened := count_unscreened(site.database):
            echo(f"Photographs that are waiting or set aside: {unscreened}. See `fundus-pacs status`.", err=True)


def _show(rows: "Iterable[ResultRow]", limit: int) -> None:
    shown = list(islice(rows, limit + 1))
    if not shown:
        echo("No results match.")
        return
    headings = ("ID", "Study date", "Patient", "Eye", "Result", "MCDR", "ISNT", "Delivery", "Reason")
    print_table(headings, map(_cells, shown[:limit]))
    if len(shown) > limit:
        echo(f"These are the newest {limit}. For more, give --limit, or --format csv.")


def _cells(row: "ResultRow") -> tuple[object, ...]:
    marks = [
        mark for mark, applies in (("replaced", not row.is_current), ("UID conflict", row.uid_conflict)) if applies
    ]
    numbers = (None if number is None else f"{number:.2f}" for number in (row.mcdr, row.isnt_score))
    outcome = ", ".join([row.recommendation, *marks])
    return (row.id, row.study_date, row.patient_id, row.eye, outcome, *numbers, row.delivery, row.reason)
