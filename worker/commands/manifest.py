from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from db.filters import Filters
from worker.actor import local_actor
from worker.commands import options
from worker.commands.loading import site_from
from worker.errors import WorkerError


def manifest(
    out: Annotated[Path, Option(help="A new folder for the manifest and its pictures.", metavar="DIR")],
    data: options.Data = None,
    since: options.Since = None,
    until: options.Until = None,
    camera: options.Camera = None,
    config: options.Config = None,
) -> None:
    """Export the reviewed photographs with their graders' labels, for `train` and `evaluate`."""
    from db.labels import labelled
    from worker.manifest_export import MANIFEST, export_manifest

    with site_from(config, data=data) as site:
        rows = labelled(site.database, Filters(since=since, until=until, camera=camera), local_actor())
        if (first := next(rows, None)) is None:
            raise WorkerError("No photograph that matches has a grader's label. Review some on the review page first.")
        written, left_out = export_manifest(site, chain([first], rows), out)
    echo(f"Photographs in {out / MANIFEST}: {written}. Left out, as gone or not in colour: {left_out}.")
