from typing import Annotated

from typer import Option, echo

from db.filters import Filters, given
from worker.actor import local_actor
from worker.commands import options
from worker.commands.loading import site_from
from worker.errors import WorkerError
from worker.terminal import print_table


def reanalyse(
    data: options.Data = None,
    patient: options.Patient = None,
    accession: options.Accession = None,
    study: options.Study = None,
    source: options.Source = None,
    since: options.Since = None,
    until: options.Until = None,
    model_version: Annotated[str | None, Option(help="Only what this bundle judged.")] = None,
    everything: Annotated[bool, Option("--all", help="Every photograph, when no filter is given.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Store nothing; list the outcomes that would change.")] = False,
    models: options.Models = None,
    config: options.Config = None,
) -> None:
    """Have the service analyse stored photographs again. Earlier results are kept, and marked as replaced."""
    from db import jobs, trail
    from db.queries import find_results
    from worker.comparison import compare

    filters = Filters(
        patient=patient,
        accession=accession,
        study=study,
        source=source,
        since=since,
        until=until,
        model_version=model_version,
    )
    if filters == Filters() and not (everything or dry_run):
        raise WorkerError("This would send a new report on every photograph. Give a filter, or --all if you mean it.")
    if models and not dry_run:
        raise WorkerError("--models is for --dry-run. To use that bundle, restart the service with it, then reanalyse.")
    with site_from(config, data=data, models=models) as site:
        rows = find_results(site.database, filters, local_actor())
        if not dry_run:
            trail.record(site.database, local_actor(), trail.Action.OPERATED, what="reanalyse", **given(filters))
            queued = [jobs.reanalyse(site.database, row.id) for row in rows if row.frame == 1]
            echo(f"Photographs queued: {sum(queued)}. Already queued, set aside or purged: {queued.count(False)}.")
            return
        comparison = compare(site, rows)
    if comparison.changes:
        print_table(("Result", "Patient", "Study date", "Eye", "Now", "Would be", "Reason"), comparison.changes)
    echo(
        f"Outcomes that {comparison.model_version} would change: {len(comparison.changes)} of {comparison.compared}. "
        f"Left out because the image is gone: {comparison.skipped}."
    )
