"""One run of `evaluate`."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from rich.progress import Progress

from pipeline.bundle import Bundle
from pipeline.errors import ManifestError, PipelineError
from pipeline.evaluation.cases import Case, examine
from pipeline.evaluation.localisation import localisation_tables, make_maps
from pipeline.evaluation.tables import Table, diagnosis_tables
from pipeline.manifest import read_manifest


@dataclass(frozen=True)
class Evaluation:
    cases: list[Case]
    tables: list[Table]


def evaluate(manifest: Path, bundle: Bundle, progress: Progress, baselines: bool = False) -> Evaluation:
    """Measure a bundle on the `test` rows, or on all of them if no row has a split.

    With `baselines`, the other rows' lesion masks set the activation maps' thresholds.
    """
    rows = read_manifest(manifest)
    split = "test" if any(row.split for row in rows) else None
    measured = [row for row in rows if row.split == split]
    tuning = [row for row in rows if baselines and row.split != split and row.lesion_mask]
    if not measured:
        raise ManifestError(f"{manifest} has no row whose `split` is test.")
    if baselines and not tuning:
        raise ManifestError("The baselines need rows with a `lesion_mask` in the train split, to set their thresholds.")
    if baselines and not find_spec("pytorch_grad_cam"):
        raise PipelineError("The baselines need the grad-cam package: install fundus-pacs with its `baselines` extra.")
    cases = [examine(row, bundle) for row in progress.track(measured, description="Analysing")]
    tables = diagnosis_tables(cases)
    if outlined := [row for row in measured if row.lesion_mask]:
        maps = [
            make_maps(row, bundle, baselines) for row in progress.track(outlined + tuning, description="Localising")
        ]
        tables += localisation_tables(maps[: len(outlined)], maps[len(outlined) :])
    return Evaluation(cases, tables)
