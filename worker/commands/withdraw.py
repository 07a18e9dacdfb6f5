import os
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from worker.actor import local_actor
from worker.commands import options
from worker.errors import WorkerError
from worker.settings import load_settings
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
    from worker.site import IMAGES, open_site

    with open_site(load_settings(config, data=data)) as site:
        _require_the_services_folder(site.file(IMAGES))
        row = identify(site.database, result)
        grading.withdraw(site, row.id, reason, local_actor())
    echo(
        f"Withdrawn: photograph {plain(row.source)} of patient {plain(row.patient_id)}, {row.visit_date}. "
        "`serve` sends the report that says so. The image itself stays in the PACS until it is removed there."
    )


def _require_the_services_folder(images: Path) -> None:
    """The report is a private file, which the service could not send from another folder or another user."""
    if not os.access(images, os.W_OK) or images.stat().st_uid != os.getuid():
        raise WorkerError(f"{images} is missing or not yours. Run this as the service's user, with its --data.")
