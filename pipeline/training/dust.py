"""Dirt in a camera, which looks like lesions but for its colour: blood is red and exudate yellow, and dirt is grey."""

import numpy as np
from numpy.random import Generator

from pipeline.field import black_out, inside
from pipeline.geometry import Floats
from pipeline.photograph import Pixels
from pipeline.training.sampling import factor


def dirty(view: Pixels, rng: Generator) -> Pixels:
    """The view with the shadows of dust on the sensor, or the flash's reflections from dust on the lens."""
    pixels, size = view.astype(np.float32), len(view)
    level, shadows = pixels[inside(view)][::16].mean(), rng.random() < 0.4
    for _ in range(rng.geometric(0.35)):
        radius = size * (0.005 * factor(rng, 1.9) if shadows else 0.013 * factor(rng, 2.4))
        reach = int(3 * radius) + 2
        top, left = rng.integers(0, size - 2 * reach, 2)
        part, spot = pixels[top : top + 2 * reach, left : left + 2 * reach], _spot(rng, reach, radius)[..., None]
        if shadows:
            part *= 1 - rng.uniform(0.05, 0.3) * spot
        else:
            part += level * 0.13 * factor(rng, 2.4) * spot * (rng.uniform(0.6, 1), 1, rng.uniform(0.8, 1.3))
    return black_out(pixels.clip(0, 255).round().astype(np.uint8), inside(view))


def _spot(rng: Generator, reach: int, radius: float) -> Floats:
    """An oval from 0 to 1, crisp or soft, and sometimes hollow, as a speck out of focus takes the pupil's shape."""
    steps, angle = (np.arange(2 * reach) - reach + rng.random()) / radius, rng.uniform(0, np.pi)
    turned = (steps + 1j * steps[:, None]) * np.exp(1j * angle)
    distance = np.hypot(turned.real, turned.imag * rng.uniform(1, 1.8))
    hollow = rng.uniform(0, 0.7) * (rng.random() < 0.3) * np.exp(-4 * distance**2)
    return np.asarray((1 - hollow) * np.exp(-(distance ** rng.uniform(2, 7))))
