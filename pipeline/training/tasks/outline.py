"""The disc and cup networks: the general one on every eye, the glaucoma-specific one on glaucomatous eyes alone."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from torch import Tensor

from pipeline.architecture import Architecture
from pipeline.field import black_out, inside
from pipeline.geometry import Points, View, centre, diameter
from pipeline.inputs import standardised
from pipeline.photograph import Pixels
from pipeline.training.examples import Example
from pipeline.training.loop import Batch, Sample, Task
from pipeline.training.losses import map_loss
from pipeline.training.sampling import Pool, another_camera, jitter, mixture, squeeze, target


def task(examples: Sequence[Example], architecture: Architecture) -> Task | None:
    size = architecture.size
    outlined = [e for e in examples if e.disc is not None]
    drawn = _pool([e for e in outlined if e.row.disc_mask])
    measured = _pool([e for e in outlined if not e.row.disc_mask and e.row.vcdr is not None])
    guessed = _pool([e for e in outlined if not e.row.disc_mask and e.row.vcdr is None])

    def draw(rng: Generator) -> Sample:
        example = mixture(rng, (drawn, 0.62), (measured, 0.1), (guessed, 0.28))
        assert example.disc is not None
        sloppiness = rng.choice([1, 1, 2.5])
        view = View.around(example.disc, architecture.diameters)
        view = squeeze(jitter(view, rng, shift=0.04 * sloppiness, zoom=1.15**sloppiness, degrees=20), rng)
        pixels = view.sample(example.pixels(), size)
        if rng.random() < 0.12:
            pixels = _cut(pixels, view.from_field(example.disc), rng)
        pixels = another_camera(pixels, rng, blur=size / 90)
        maps = np.stack([target(example.disc, view, size), target(example.cup, view, size)])
        return {"image": standardised(pixels), "maps": maps}

    return Task(draw, _loss, outlined) if any(e.cup is not None for e in outlined) else None


def glaucoma_task(examples: Sequence[Example], architecture: Architecture) -> Task | None:
    return task([e for e in examples if e.row.glaucoma and e.cup is not None], architecture)


def _cut(pixels: Pixels, disc: Points, rng: Generator) -> Pixels:
    """The field's edge near or through the disc, which is still outlined whole, to tell how much is lost."""
    angle, radius = rng.uniform(0, 2 * np.pi), rng.uniform(2.5, 5) * diameter(disc)
    distance = radius - rng.uniform(0.05, 0.75) * diameter(disc)
    middle = centre(disc) + distance * np.array([np.cos(angle), np.sin(angle)])
    steps = (np.arange(len(pixels)) + 0.5) / len(pixels)
    return black_out(pixels, inside(pixels) & (np.hypot(steps - middle[0], steps[:, None] - middle[1]) < radius))


def _pool(examples: Sequence[Example]) -> Pool:
    """A third of the draws are glaucomatous, so that large cups are not rare."""
    return Pool(examples, lambda e: "glaucoma" if e.row.glaucoma else e.row.line % 2)


def _loss(outputs: tuple[Tensor, Tensor], batch: Batch) -> Tensor:
    return map_loss(outputs[0], batch["maps"])
