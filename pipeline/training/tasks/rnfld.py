"""The nerve-fibre-defect network: from real masks where there are any, simulated defects, and the diagnosis."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from torch import Tensor

from pipeline.architecture import Architecture
from pipeline.geometry import View
from pipeline.hdls.rnfld import UNSOUGHT, defect_score, fibre_contrast, zone
from pipeline.simulation import simulate_defect
from pipeline.training.examples import Example
from pipeline.training.loop import Batch, Sample, Task
from pipeline.training.losses import map_loss
from pipeline.training.sampling import Pool, another_camera, jitter, mixture, target


def task(examples: Sequence[Example], architecture: Architecture) -> Task | None:
    size, diameters = architecture.size, architecture.diameters
    outlined = [e for e in examples if e.disc is not None and e.eye]
    real = Pool([e for e in outlined if e.rnfld is not None], lambda e: bool(e.rnfld))
    healthy = Pool([e for e in outlined if e.rnfld is None and e.row.glaucoma is False])
    glaucomatous = Pool([e for e in outlined if e.rnfld is None and e.row.glaucoma], _notched)

    def draw(rng: Generator) -> Sample:
        example = mixture(rng, (real, 1.5), (healthy, 0.8), (glaucomatous, 0.2))
        assert example.disc is not None
        assert example.eye
        view = jitter(View.around(example.disc, diameters), rng, shift=0.01, zoom=1.15, degrees=12)
        pixels = view.sample(example.pixels(), size)
        defect, likely = target(example.rnfld, view, size), np.nan
        if example.rnfld is None and example.row.glaucoma:
            likely = 0.98 if _notched(example) else 0.9
        elif example.rnfld is None and rng.random() < 0.5:
            pixels, defect = simulate_defect(pixels, view, example.disc, example.eye, rng)
        elif example.rnfld is None:
            defect, likely = np.zeros_like(defect), 0
        image, sought = fibre_contrast(another_camera(pixels, rng, blur=0.9), diameters), zone(pixels, diameters)
        return {"image": image, "zone": sought[None], "defect": (defect * sought)[None], "likely": np.float32(likely)}

    used = [*real.examples, *healthy.examples, *glaucomatous.examples]
    return Task(draw, _loss, used) if real or healthy else None


def _notched(example: Example) -> bool:
    """A notch in the rim nearly always has its defect; other glaucoma often shows none."""
    return "notch" in example.row.diagnosis.lower()


def _loss(outputs: tuple[Tensor, Tensor], batch: Batch) -> Tensor:
    logits = outputs[0].masked_fill(~batch["zone"], UNSOUGHT)
    return map_loss(logits, batch["defect"]) + 0.5 * _diagnosis_loss(defect_score(logits), batch["likely"])


def _diagnosis_loss(scores: Tensor, likely: Tensor) -> Tensor:
    """The likelihood that an eye has a defect or, with what chance is left, has none to find.

    As a soft label, that chance would hold the score of a plain defect below the threshold.
    """
    chance, found = likely.nan_to_num(0.5), scores.sigmoid()
    return -(chance * found + (1 - chance) * (1 - found) + 1e-3).log().mean()
