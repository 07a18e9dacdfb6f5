from typing import Annotated

from typer import Option, echo

from worker.actor import local_actor
from worker.commands import options
from worker.commands.loading import site_from
from worker.errors import WorkerError


def release(
    data: options.Data = None,
    destination: Annotated[str | None, Option(help="Only what is held for this one.", metavar="NAME")] = None,
    since: options.Since = None,
    discard: Annotated[bool, Option("--discard", help="Never send them. The results stay on record.")] = False,
    config: options.Config = None,
) -> None:
    """Send the results that shadow mode has held back."""
    from db import destinations, outbox, trail

    with site_from(config, data=data) as site:
        names = destinations.active(site.database)
        if destination is not None and destination not in names:
            raise WorkerError(f"There is no destination {destination!r}. There are: {', '.join(names) or 'none'}.")
        asked = {"what": "release", "destination": destination, "since": since, "discard": discard}
        trail.record(site.database, local_actor(), trail.Action.OPERATED, **asked)
        count = outbox.release(site.database, destination, since, discard=discard)
    echo(f"Objects {'discarded' if discard else 'released'}: {count}.")
