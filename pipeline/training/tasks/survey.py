"""The survey network: fundus or not, which eye, and the places of the disc and the macula, in poor photographs too."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor

from pipeline.architecture import Architecture
from pipeline.field import black_out, inside
from pipeline.findings import Eye
from pipeline.geometry import View
from pipeline.inputs import exposure_free
from pipeline.photograph import Pixels
from pipeline.simulation import FAULTS, spoil
from pipeline.training.decoys import decoy
from pipeline.training.examples import Example
from pipeline.training.loop import Batch, Sample, Task
from pipeline.training.losses import answer_loss, map_loss
from pipeline.training.sampling import Pool, another_camera, jitter, mixture, target


def task(examples: Sequence[Example], architecture: Architecture) -> Task | None:
    size = architecture.size
    outlined = Pool([e for e in examples if e.disc is not None])
    sided = Pool([e for e in examples if e.row.eye])

    def draw(rng: Generator) -> Sample:
        example = mixture(rng, (outlined, 0.6), (sided, 0.4))
        view = _view(rng)
        pixels = view.sample(example.pixels(), size)
        if rng.random() < 0.18:
            pixels = black_out(decoy(pixels, rng), inside(_aperture(pixels, rng)) | (rng.random() < 0.3))
            maps, answers = np.full((2, size, size), np.nan, np.float32), [0, np.nan]
        else:
            pixels = _aperture(pixels, rng)
            maps = np.stack([target(ring, view, size) for ring in (example.disc, example.macula)]) * inside(pixels)
            eye_shows = example.row.eye and (maps[0].any() if example.disc is not None else view.side > 0.85)
            answers = [1, (example.row.eye is Eye.RIGHT) != view.mirrored if eye_shows else np.nan]
        pixels = another_camera(pixels, rng, blur=1.0)
        if rng.random() < 0.08:
            pixels = black_out(spoil(pixels, rng.choice(FAULTS), rng.uniform(0.5, 1.2)), inside(pixels))
        return {"image": exposure_free(pixels), "maps": maps, "answers": np.array(answers, np.float32)}

    used = [e for e in examples if e.disc is not None or e.row.eye]
    return Task(draw, _loss, used) if outlined and sided else None


def _view(rng: Generator) -> View:
    """The whole field, or a narrower one that may miss the disc."""
    view = jitter(View(), rng, shift=0.03, zoom=1.1, degrees=15)
    if rng.random() < 0.3:
        side = rng.uniform(0.5, 0.9)
        x, y = 0.5 + rng.uniform(-0.5, 0.5, 2) * (1 - side)
        return replace(view, x=x, y=y, side=side)
    return view


def _aperture(pixels: Pixels, rng: Generator) -> Pixels:
    """A round field stop, sometimes cut at the top and bottom, so that no camera is known by its outline."""
    size = len(pixels)
    stop = np.zeros((size, size), np.uint8)
    cv2.circle(stop, (size // 2, size // 2), round(size * rng.uniform(0.48, 0.56)), (1,), -1)
    cut = round(size * rng.uniform(0, 0.15)) if rng.random() < 0.25 else 0
    stop[:cut] = stop[size - cut :] = 0
    return black_out(pixels, inside(pixels) & stop.view(np.bool_))


def _loss(outputs: tuple[Tensor, Tensor], batch: Batch) -> Tensor:
    return map_loss(outputs[0], batch["maps"]) + answer_loss(outputs[1], batch["answers"])
