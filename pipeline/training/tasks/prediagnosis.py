"""HDLS's pre-diagnosis classifier. It also estimates the vCDR, which every eye can teach, not only the glaucomatous."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from torch import Tensor

from pipeline.architecture import Architecture
from pipeline.geometry import View
from pipeline.hdls.measurement import estimated_vcdr
from pipeline.hdls.rim import vcdr
from pipeline.inputs import standardised
from pipeline.training.examples import Example
from pipeline.training.loop import Batch, Sample, Task
from pipeline.training.losses import answer_loss
from pipeline.training.sampling import Pool, another_camera, jitter, mixture


def task(examples: Sequence[Example], architecture: Architecture) -> Task | None:
    labelled = [e for e in examples if e.disc is not None and e.row.glaucoma is not None]
    balanced, natural = Pool(labelled, lambda e: e.row.glaucoma), Pool(labelled)

    def draw(rng: Generator) -> Sample:
        example = mixture(rng, (balanced, 0.8), (natural, 0.2))
        assert example.disc is not None
        view = jitter(View.around(example.disc, architecture.diameters), rng, shift=0.05, zoom=1.2, degrees=25)
        pixels = another_camera(view.sample(example.pixels(), architecture.size), rng, blur=architecture.size / 130)
        ratio = np.nan if example.cup is None else vcdr(example.disc, example.cup)
        glaucoma = 0.97 if example.row.glaucoma else 0.02
        return {"image": standardised(pixels), "answers": np.array([glaucoma, ratio], np.float32)}

    return Task(draw, _loss, labelled) if len({e.row.glaucoma for e in labelled}) == 2 else None


def _loss(logits: Tensor, batch: Batch) -> Tensor:
    glaucoma, ratio = batch["answers"].unbind(1)
    error = (estimated_vcdr(logits) - ratio).nan_to_num()
    return answer_loss(logits[:, 0], glaucoma) + 5 * error.abs().mean()
