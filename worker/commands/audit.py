import json
import sys
from typing import Annotated

from typer import Option, Typer, echo

from db.filters import LARGEST_ID
from worker.actor import local_actor
from worker.commands import options
from worker.commands.loading import site_from
from worker.errors import WorkerError
from worker.exports import json_lines
from worker.terminal import print_table

audit = Typer(no_args_is_help=True, help="Check and read the audit trail.")


@audit.command()
def verify(
    data: options.Data = None,
    anchor: Annotated[str | None, Option(help="The hash that an earlier check printed.", metavar="HASH")] = None,
    config: options.Config = None,
) -> None:
    """Check the whole trail, and name the first altered or missing entry."""
    from db import verification

    with site_from(config, data=data) as site:
        found = verification.verify(site.database, anchor and anchor.strip().lower())
    if found.problem:
        raise WorkerError(f"{found.problem} Keep a copy of the database as it is, and compare it with a backup.")
    echo(f"The trail is intact. Entries: {found.entries}. Last hash: {found.head}")


@audit.command()
def log(
    data: options.Data = None,
    by: Annotated[str | None, Option(help="Only what this actor did.", metavar="NAME")] = None,
    before: Annotated[int | None, Option(min=1, max=LARGEST_ID, help="Only entries below this number.")] = None,
    limit: Annotated[int, Option(min=1, max=100_000)] = 50,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object a line.")] = False,
    config: options.Config = None,
) -> None:
    """List entries, newest first."""
    from db.trail import read_trail

    with site_from(config, data=data) as site:
        found = read_trail(site.database, local_actor(), by=by, before=before, limit=limit)
    if as_json:
        sys.stdout.writelines(json_lines(found))
        return
    rows = ((e.id, f"{e.at:%Y-%m-%d %H:%M:%S}", e.actor, e.action, e.result_id, json.dumps(e.detail)) for e in found)
    print_table(("Entry", "UTC", "Actor", "Action", "Result", "Detail"), rows)


@audit.command()
def show(result: options.OneResult, data: options.Data = None, config: options.Config = None) -> None:
    """Print a result's provenance as JSON: its arrival, every value, its deliveries and reviews, and who saw it."""
    from db.provenance import read_provenance
    from db.queries import identify

    with site_from(config, data=data) as site:
        found = read_provenance(site.database, identify(site.database, result).id, local_actor())
    sys.stdout.writelines(json_lines([found]))
