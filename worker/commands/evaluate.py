import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text
from typer import Argument, Option, echo

from worker.commands import options
from worker.commands.loading import settings_from
from worker.errors import WorkerError

if TYPE_CHECKING:
    from pipeline.evaluation import tables
    from pipeline.evaluation.statistics import Estimate


def evaluate(
    manifest: Annotated[Path, Argument(help="A CSV table of photographs and labels.", metavar="MANIFEST")],
    models: options.Models = None,
    out: Annotated[Path | None, Option(help="A folder for the figures, plots and findings.", metavar="DIR")] = None,
    baselines: Annotated[bool, Option("--baselines", help="Compare HSPI with five activation maps.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print the figures as JSON.")] = False,
    config: options.Config = None,
) -> None:
    """Measure a model bundle on a manifest's test rows, or on all rows if it has no split."""
    from pipeline.bundle import load_bundle
    from pipeline.evaluation import plots, run

    settings = settings_from(config, models=models)
    if out:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WorkerError(f"Nothing can be written to {out}: {error.strerror}. Give --out a folder.") from error
    bundle = load_bundle(settings.models, next(iter(settings.devices), None))
    with Progress(console=Console(stderr=True), transient=True) as progress:
        evaluation = run.evaluate(manifest, bundle, progress, baselines)
    figures = json.dumps(
        {"model_version": bundle.card.version} | {t.title: t.rows for t in evaluation.tables}, default=asdict
    )
    if out:
        lines = (json.dumps({"source": str(case.row.image)} | case.findings.summary()) for case in evaluation.cases)
        (out / "findings.jsonl").write_text("\n".join(lines) + "\n")
        (out / "figures.json").write_text(figures + "\n")
        plots.plot_curves(evaluation.cases, out / "curves.png")
    if as_json:
        echo(figures)
    else:
        echo(f"{bundle.card.version} on {len(evaluation.cases)} photographs, with 95% intervals and counts.")
        Console().print(*map(_render, evaluation.tables))


def _render(table: "tables.Table") -> Table:
    measures = next(iter(table.rows.values()))
    rendered = Table("", *measures, title=table.title, title_justify="left", box=box.SIMPLE)
    for name, figures in table.rows.items():
        rendered.add_row(Text(name), *map(_cell, figures.values()))
    return rendered


def _cell(estimate: "Estimate | None") -> str:
    if estimate is None:
        return ""
    interval = "({:.2f}–{:.2f}) ".format(*estimate.interval) if estimate.interval else ""
    return f"{estimate.value:.3f} [dim]{interval}n={estimate.n}"
