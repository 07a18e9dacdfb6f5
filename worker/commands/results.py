import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option, echo

from db.filters import LARGEST_ID, Filters, Order
from db.states import DeliveryState, Grouping, ReviewState, Sort
from pipeline.findings import ConfidenceRegion, Eye, Recommendation
from worker.actor import local_actor
from worker.commands import options
from worker.commands.loading import site_from
from worker.exports import csv_lines, json_lines
from worker.terminal import print_table

if TYPE_CHECKING:
    from db.rows import ResultRow
    from worker.site import Site

TABLE_ROWS = 50
Form = Literal["table", "json", "csv"]
Bound = Annotated[float | None, Option(metavar="NUMBER")]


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
    camera: options.Camera = None,
    recommendation: Annotated[Recommendation | None, Option(case_sensitive=False, help="The model's.")] = None,
    verdict: Annotated[
        Recommendation | None, Option(case_sensitive=False, help="A grader's, else the model's.")
    ] = None,
    confidence_region: Annotated[ConfidenceRegion | None, Option(case_sensitive=False)] = None,
    mcdr_min: Bound = None,
    mcdr_max: Bound = None,
    isnt_min: Bound = None,
    isnt_max: Bound = None,
    model_version: Annotated[str | None, Option(help="The bundle that judged them.")] = None,
    delivery: Annotated[DeliveryState | None, Option(case_sensitive=False)] = None,
    review: Annotated[ReviewState | None, Option(case_sensitive=False)] = None,
    flagged: Annotated[bool | None, Option(help="Whether the same pixels are under another patient or eye.")] = None,
    replaced: Annotated[bool, Option("--all", help="Include results that a reanalysis has replaced.")] = False,
    withdrawn: Annotated[bool, Option("--withdrawn", help="List the withdrawn photographs instead.")] = False,
    sort: Annotated[Sort, Option(case_sensitive=False, help="Greatest first.")] = Sort.ID,
    ascending: Annotated[bool, Option("--ascending", help="Least first.")] = False,
    offset: Annotated[int, Option(min=0, max=LARGEST_ID, help="How many to skip.", metavar="N")] = 0,
    limit: Annotated[
        int | None, Option(min=1, max=LARGEST_ID, metavar="N", show_default=f"{TABLE_ROWS} in a table, else all")
    ] = None,
    count: Annotated[bool, Option("--count", help="Print only how many match.")] = False,
    summary: Annotated[Grouping | None, Option(case_sensitive=False, help="Count them in groups.")] = None,
    form: Annotated[Form, Option("--format")] = "table",
    config: options.Config = None,
) -> None:
    """List, count or summarise stored results."""
    asked = locals()
    filters = Filters(**{field.name: asked[field.name] for field in fields(Filters)})

    from db.queries import count_results
    from db.status import count_unscreened

    with site_from(config, data=data) as site:
        if count:
            echo(count_results(site.database, filters, local_actor()))
        elif summary:
            _summarise(site, filters, summary, form)
        elif form == "table":
            _show(site, filters, Order(sort, not ascending), offset, limit or TABLE_ROWS)
        else:
            _export(site, filters, Order(sort, not ascending), offset, limit, form)
        if unscreened := count_unscreened(site.database):
            echo(f"Photographs that are waiting or set aside: {unscreened}. See `fundus-pacs status`.", err=True)


def _export(site: "Site", filters: Filters, order: Order, offset: int, limit: int | None, form: Form) -> None:
    from db.queries import find_results
    from db.rows import ResultRow

    found = find_results(site.database, filters, local_actor(), order, offset=offset, limit=limit)
    rows = (replace(row, path=str(site.file(row.path)), report=str(site.file(row.report))) for row in found)
    _write(rows, ResultRow, form)


def _write(rows: Iterable[object], kind: type, form: Form) -> None:
    sys.stdout.writelines(json_lines(rows) if form == "json" else csv_lines(rows, kind))


def _summarise(site: "Site", filters: Filters, by: Grouping, form: Form) -> None:
    from db.summaries import Summary, summarise

    groups = summarise(site.database, filters, by, local_actor())
    if form != "table":
        _write(groups, Summary, form)
        return
    headings = [name.replace("_", " ").capitalize() for name in (by, *list(Summary.__annotations__)[1:])]
    print_table(headings, (_rounded(vars(group).values()) for group in groups))


def _show(site: "Site", filters: Filters, order: Order, offset: int, limit: int) -> None:
    from db.queries import page_results

    page = page_results(site.database, filters, local_actor(), order, offset=offset, limit=limit)
    if page.rows:
        headings = ("ID", "Date", "Patient", "Eye", "Result", "Study", "MCDR", "ISNT", "Delivery", "Reason")
        print_table(headings, map(_cells, page.rows))
    if not page.total:
        echo("No results match.")
    elif len(page.rows) < page.total:
        echo(f"These are {len(page.rows)} of {page.total}. For others, give --offset, --limit or --format csv.")


def _cells(row: "ResultRow") -> Sequence[object]:
    corrected = row.review is ReviewState.CORRECTED
    marks = {
        f"corrected from {row.recommendation}" if corrected else "agreed": row.reviewed_at,
        "replaced": not row.is_current,
        "UID conflict": row.uid_conflict,
        "same pixels elsewhere": row.flagged_at,
        "withdrawn": row.withdrawn_at,
    }
    verdict = ", ".join([row.verdict, *(mark for mark, applies in marks.items() if applies)])
    identity = (row.id, row.visit_date, row.patient_id, row.verdict_eye)
    reason = row.review_comment if corrected else row.reason
    return _rounded((*identity, verdict, row.study_outcome, row.mcdr, row.isnt_score, row.delivery, reason))


def _rounded(cells: Iterable[object]) -> list[object]:
    return [f"{cell:.2f}" if isinstance(cell, float) else cell for cell in cells]
