"""The retinal-disease classifier, from image-level labels alone."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor

from pipeline.architecture import Architecture
from pipeline.geometry import Floats, View
from pipeline.inputs import local_contrast
from pipeline.training.dust import dirty
from pipeline.training.examples import Example
from pipeline.training.loop import Batch, Sample, Task
from pipeline.training.sampling import Pool, another_camera, factor, jitter

_MISLABELLED = 0.02


def task(examples: Sequence[Example], architecture: Architecture) -> Task | None:
    size = architecture.size
    pool = Pool([e for e in examples if e.row.retinal_disease is not None], lambda e: e.row.retinal_disease)

    def draw(rng: Generator) -> Sample:
        example = pool.draw(rng)
        diseased = bool(example.row.retinal_disease)
        view = jitter(View(side=0.96), rng, shift=0.03, zoom=1.2, degrees=180)
        pixels = view.sample(example.pixels(), size)
        pixels = another_camera(dirty(pixels, rng) if rng.random() < 0.5 else pixels, rng, blur=0.9, strength=0.6)
        image = local_contrast(pixels) * _mask(rng, size, diseased)
        return {"image": image, "diseased": np.float32(diseased)}

    return Task(draw, _loss, pool.examples) if len({e.row.retinal_disease for e in pool.examples}) == 2 else None


def _mask(rng: Generator, size: int, diseased: bool) -> Floats:
    """Masks like HSPI's, so that their edges are no evidence. Only a healthy eye keeps its label under a heavy one."""
    grid = int(rng.integers(7, 17))
    mask = np.full((size, size), factor(rng, 1.35), np.float32)
    if rng.random() < 0.3:
        kept = (rng.random((grid, grid)) > 0.1).astype(np.float32)
        mask *= cv2.resize(kept, (size, size), interpolation=cv2.INTER_NEAREST)
    if not diseased and rng.random() < 0.06:
        mask *= cv2.resize(rng.random((grid, grid), np.float32) ** rng.uniform(1, 8), (size, size))
    return mask


def _loss(logits: Tensor, batch: Batch) -> Tensor:
    """The likelihood of labels of which a few are wrong. Smoothed labels would cap the evidence of plain lesions."""
    agreement = (logits[:, 0].float() * (2 * batch["diseased"] - 1)).sigmoid()
    return -(_MISLABELLED + (1 - 2 * _MISLABELLED) * agreement).log().mean()
