"""Reviewed photographs as a manifest that `train` and `evaluate` take."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from db.rows import ResultRow
from pipeline.field import find_field
from pipeline.findings import Eye
from worker.errors import WorkerError
from worker.exports import csv_lines
from worker.pictures import stored_photograph
from worker.site import Site

MANIFEST = "manifest.csv"


@dataclass(frozen=True)
class Line:
    """No masks and no ratio: those are the model's own, and no grader has confirmed them."""

    image: str
    source: str
    patient: int
    eye: Eye | None
    glaucoma: bool | None
    retinal_disease: bool | None


def export_manifest(site: Site, rows: Iterable[tuple[ResultRow, int]], out: Path) -> tuple[int, int]:
    """Write each row's picture and labels under its patient's number. Say how many, and how many are left out."""
    try:
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(out.iterdir()):
            raise WorkerError(f"{out} is not empty, and may hold photographs since withdrawn. Give a new folder.")
        (out / "images").mkdir(mode=0o700)
        lines = [_export(site, row, patient, out) for row, patient in rows]
        (out / MANIFEST).write_text("".join(csv_lines(filter(None, lines), Line)), encoding="utf-8", newline="")
    except OSError as error:
        raise WorkerError(f"The manifest cannot be written to {out}: {error.strerror}.") from error
    return len(lines) - lines.count(None), lines.count(None)


def _export(site: Site, row: ResultRow, patient: int, out: Path) -> Line | None:
    photograph, image = stored_photograph(site, row), f"images/{row.id}.png"
    # A grader may label a red-free or blank picture, for which `train` would refuse the whole manifest.
    if photograph is None or find_field(photograph) is None:
        return None
    Image.fromarray(photograph).save(out / image, compress_level=1)
    return Line(image, row.camera, patient, row.verdict_eye, row.graded_glaucoma, row.graded_retinal_disease)
