import json
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from worker.commands import options
from worker.commands.loading import settings_from
from worker.display import print_findings, progress_bar
from worker.processes import long_lived

if TYPE_CHECKING:
    from worker.batch import FileResult


def analyse(
    paths: Annotated[list[Path], Argument(help="DICOM, JPEG, PNG or TIFF files, or folders of them.", exists=True)],
    out: Annotated[
        Path | None, Option(help="Write the reports and DICOM objects here.", metavar="DIR", file_okay=False)
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object a line.")] = False,
    models: options.Models = None,
    config: options.Config = None,
) -> None:
    """Screen photographs in files and folders, with no service and no PACS."""
    from worker.sources import find_sources

    settings = settings_from(config, models=models)
    sources, others = find_sources(paths)

    with long_lived():
        from pipeline.bundle import load_bundle
        from worker.batch import screen_files

        bundle = load_bundle(settings.models, next(iter(settings.devices), None))
    rows = []
    with (
        progress_bar(shown=not (as_json and sys.stdout.isatty())) as progress,
        closing(screen_files(sources, bundle, out, settings.limits)) as screened,
    ):
        for results in progress.track(screened, len(sources), description="Screening"):
            for result in results:
                if as_json:
                    echo(_json(result))
                else:
                    frame = f", frame {result.frame}" if len(results) > 1 else ""
                    rows.append((f"{result.source}{frame}", result.findings.summary()))
    if rows:
        print_findings(rows)
    if others:
        echo(f"Files passed over because they are not photographs: {others}.", err=True)
    if out:
        echo(f"The reports and DICOM objects are in {out}.", err=True)
    echo(bundle.card.status, err=True)


def _json(result: "FileResult") -> str:
    outputs = [str(path) for path in result.outputs]
    return json.dumps(
        {"source": str(result.source), "frame": result.frame, **result.findings.summary(), "outputs": outputs}
    )
