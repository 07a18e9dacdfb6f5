"""A manifest's training rows, checked, cut to their fields and split by patient."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.progress import Progress

from pipeline.errors import PipelineError
from pipeline.field import Field, find_field
from pipeline.findings import Eye
from pipeline.geometry import Points, trace
from pipeline.manifest import Row, read_manifest, refuse
from pipeline.photograph import Pixels, read_mask, read_photograph

VALIDATION_FOLDS = 6
"""One patient in so many is kept from every network, to fit the SVM and the thresholds on."""


@dataclass(frozen=True)
class Example:
    """A photograph with what is known of it, from its row or from a network. Rings are in field coordinates."""

    row: Row
    field: Path
    eye: Eye | None
    disc: Points | None
    cup: Points | None
    rnfld: list[Points] | None
    macula: Points | None = None

    def pixels(self) -> Pixels:
        """The field, mapped from disk so that memory does not grow with the manifest."""
        return np.asarray(np.load(self.field, mmap_mode="r"))


def prepare(manifest: Path, cache: Path, progress: Progress) -> list[Example]:
    """The rows that are not in the `test` split, or an error that names those that cannot be used."""
    cache.mkdir(parents=True, exist_ok=True)
    rows = [row for row in read_manifest(manifest) if row.split != "test"]
    examples, problems = [], []
    for row in progress.track(rows, description="Checking photographs"):
        try:
            examples.append(_prepare(row, cache))
        except PipelineError as error:
            problems.append(f"line {row.line}: {error}")
    refuse(manifest, problems)
    return examples


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Training and validation examples.

    A patient in several sources stays with the first. A photograph without a patient counts as a patient of its own.
    """
    sides = defaultdict(list)
    sources: dict[str, str] = {}
    for example in examples:
        row = example.row
        source = sources.setdefault(row.patient, row.source) if row.patient else row.source
        sides[held_out(source, row.patient or row.image.name)].append(example)
    return sides[False], sides[True]


def held_out(source: str, patient: str) -> bool:
    """A patient's side depends on their name alone, so it holds as a manifest grows and when a bundle is tuned."""
    return int.from_bytes(hashlib.sha256(f"{source}/{patient}".encode()).digest()) % VALIDATION_FOLDS == 0


def _prepare(row: Row, cache: Path) -> Example:
    path = cache / f"{hashlib.sha256(row.image.read_bytes()).hexdigest()}.npy"
    if path.exists() and not (row.disc_mask or row.cup_mask or row.rnfld_mask):
        return Example(row, path, row.eye, None, None, None)
    photograph = read_photograph(row.image)
    field = find_field(photograph)
    if field is None:
        raise PipelineError(f"{row.image.name} is not a colour photograph")
    if not path.exists():
        np.save(partial := path.with_suffix(".partial.npy"), field.pixels)
        partial.replace(path)
    disc, cup, rnfld = (_rings(mask, photograph, field) for mask in (row.disc_mask, row.cup_mask, row.rnfld_mask))
    if disc == [] or cup == []:
        raise PipelineError("its disc or cup mask is empty; leave the cell blank if there is no outline")
    return Example(row, path, row.eye, disc[0] if disc else None, cup[0] if cup else None, rnfld)


def _rings(path: Path | None, photograph: Pixels, field: Field) -> list[Points] | None:
    if path is None:
        return None
    mask, (rows, columns, _) = read_mask(path), photograph.shape
    if abs(mask.shape[1] / mask.shape[0] * rows / columns - 1) > 0.02:
        raise PipelineError(f"{path.name} does not have the shape of its photograph")
    return [field.from_photograph(ring * (columns, rows)) for ring in trace(mask)]
