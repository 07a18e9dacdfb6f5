from typer import echo

from worker.actor import local_actor
from worker.commands import options
from worker.commands.loading import site_from


def retry(data: options.Data = None, config: options.Config = None) -> None:
    """Try again every photograph that was set aside and every delivery that failed."""
    from db import jobs, outbox, trail

    with site_from(config, data=data) as site:
        trail.record(site.database, local_actor(), trail.Action.OPERATED, what="retry")
        photographs, objects = jobs.retry(site.database), outbox.retry(site.database)
    echo(f"Photographs queued again: {photographs}. Objects to send again: {objects}.")
