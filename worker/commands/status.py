import sys
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

from typer import Option, echo

from worker.commands import options
from worker.commands.loading import site_from
from worker.exports import json_lines
from worker.terminal import print_table

if TYPE_CHECKING:
    from db.status import Outbox, Status


def status(
    data: options.Data = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
    config: options.Config = None,
) -> None:
    """Show the queues, the destinations and any failures."""
    from db.status import read_status

    with site_from(config, data=data) as site:
        found = read_status(site.database)
    if as_json:
        sys.stdout.writelines(json_lines([found]))
    else:
        _show_work(found)
        _show_trouble(found)


def _show_work(found: "Status") -> None:
    echo(f"Photographs received: {found.received}. Set aside: {found.set_aside}.\n")
    queues = ((queue.name, queue.waiting, queue.running, _age(queue.oldest_seconds)) for queue in found.queues)
    print_table(("Queue", "Waiting", "Running", "Oldest"), queues, "Analysis")
    if not found.destinations:
        echo("There is no destination: results are recorded but sent nowhere.")
        return
    outboxes = (
        (o.name, o.address, o.pending, o.unconfirmed, o.held, o.failed, _age(o.oldest_seconds), _condition(o))
        for o in found.destinations
    )
    print_table(
        ("Name", "Address", "Pending", "Unconfirmed", "Held", "Failed", "Oldest", "State"), outboxes, "Delivery"
    )


def _show_trouble(found: "Status") -> None:
    if found.failures:
        failures = ((failure.instance_id, failure.path, failure.error) for failure in found.failures)
        print_table(("Instance", "File", "Last error"), failures, "Set aside")
    if found.refusals:
        refusals = ((r.destination, r.kind, r.objects, r.error) for r in found.refusals)
        print_table(("Destination", "Kind", "Objects", "Answer"), refusals, "Refused")
    if found.failures or found.refusals:
        echo("Once the cause is mended, run `fundus-pacs retry`.")
    if found.uid_conflicts:
        echo(f"Photographs that share a UID with other content: {found.uid_conflicts}. `results` marks them.")


def _condition(outbox: "Outbox") -> str:
    if not outbox.active:
        return "no longer in the settings"
    if outbox.error:
        return f"unreachable: {outbox.error}"
    if outbox.shadow:
        return "shadow"
    return f"reached {outbox.reached_at:%Y-%m-%d %H:%M} UTC" if outbox.reached_at else "not tried yet"


def _age(seconds: float) -> timedelta | None:
    return timedelta(seconds=round(seconds)) if seconds else None
