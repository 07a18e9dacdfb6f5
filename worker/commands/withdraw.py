from typing import Annotated

from typer import Option, echo

from worker.actor import local_actor
from worker.commands import options
from worker.commands.loading import site_from
from worker.terminal import plain


def withdraw(
    result: options.OneResult,
    reason: Annotated[str, Option(help="Why. It goes to the PACS, so name no other patient.", metavar="TEXT")],
    data: options.Data = None,
    config: options.Config = None,
) -> None:
    """Withdraw a misfiled photograph, and tell the PACS to disregard its results. This cannot be undone."""
    from db.queries import identify
    from worker import grading

    with site_from(config, data=data) as site:
        site.require_own_folder()
        row = identify(site.database, result)
        grading.withdraw(site, row.id, reason, local_actor())
    echo(
        f"Withdrawn: photograph {plain(row.source)} of patient {plain(row.patient_id)}, {row.visit_date}. "
        "`serve` sends the report that says so. The image itself stays in the PACS until it is removed there."
    )
