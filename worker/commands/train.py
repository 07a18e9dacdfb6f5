import shutil
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.progress import Progress
from typer import Argument, Option, echo

from pipeline.components import Component


class Preset(StrEnum):
    COMPACT = "compact"
    PAPER = "paper"


def train(
    manifest: Annotated[Path, Argument(help="A CSV table of photographs and labels.", metavar="MANIFEST")],
    out: Annotated[Path, Option(help="The folder for the new bundle.", metavar="DIR")],
    name: Annotated[str, Option(help="The bundle's name, the first part of its model version.")] = "custom",
    preset: Annotated[Preset, Option(help="The networks: compact ones, or the papers' own.")] = Preset.COMPACT,
    base: Annotated[
        Path | None,
        Option("--from", help="A bundle to fine-tune, or `shipped`.", metavar="DIR", show_default="ImageNet"),
    ] = None,
    only: Annotated[list[Component] | None, Option(help="Train just this network. May be repeated.")] = None,
    effort: Annotated[float, Option(help="A factor on the number of training steps.", min=0)] = 1.0,
    seed: Annotated[int, Option(help="The seed of every random choice.", min=0)] = 0,
    device: Annotated[str | None, Option(help="Such as cpu or cuda:1.", show_default="a GPU if there is one")] = None,
) -> None:
    """Train a model bundle. After an interruption, the same command goes on where it stopped."""
    from pipeline.card import SHIPPED
    from pipeline.training import run

    base = SHIPPED if base == Path("shipped") else base
    request = run.Request(manifest, out, name, preset, base, tuple(only or ()), effort, seed, device)
    with Progress(console=Console(stderr=True)) as progress:
        card = run.train(request, progress)
    shutil.rmtree(out / run.WORK_FOLDER)
    echo(f"Wrote {card.version} to {out}. On the validation photographs:")
    for title, figures in ("Glaucoma", card.glaucoma.validation), ("Retinal disease", card.retina.validation):
        echo(
            f"  {title}: " + ", ".join(f"{key.replace('_', ' ')} {round(value, 3):g}" for key, value in figures.items())
        )
    if not card.glaucoma.reliable_normal_below:
        echo("There were too few glaucomatous validation eyes to clear any eye reliably: none will be `routine`.")
    echo(f"Measure it with: fundus-pacs evaluate {manifest} --models {out}")
