"""Random examples, views and cameras, so that a network learns the eye rather than the set it came from."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from pipeline.field import black_out, inside
from pipeline.geometry import Floats, Points, View, fill
from pipeline.photograph import Pixels
from pipeline.quality import MOST_STRETCH
from pipeline.simulation import clouds
from pipeline.training.examples import Example


def balance(groups: Sequence[tuple[str, Hashable]]) -> list[float]:
    """Weights for (source, class) pairs: each source has the square root of its share, each class in it an equal one.

    Prevalence differs by source, and a model would otherwise learn the camera instead of the disease.
    """
    sizes, sources = Counter(groups), Counter(source for source, _ in groups)
    classes = Counter(source for source, _ in sizes)
    return [math.sqrt(sources[group[0]]) / classes[group[0]] / sizes[group] for group in groups]


class Pool:
    """Examples to draw from, balanced by source and label."""

    def __init__(self, examples: Sequence[Example], label: Callable[[Example], Hashable] = lambda _: None) -> None:
        self.examples = examples
        self.cumulative = np.cumsum(balance([(example.row.source, label(example)) for example in examples]))

    def __len__(self) -> int:
        return len(self.examples)

    def draw(self, rng: Generator) -> Example:
        return self.examples[int(np.searchsorted(self.cumulative, rng.uniform(0, self.cumulative[-1])))]


def factor(rng: Generator, most: float) -> float:
    """A number between 1 / most and most, as likely to shrink as to grow."""
    return float(most ** rng.uniform(-1, 1))


def jitter(view: View, rng: Generator, *, shift: float, zoom: float, degrees: float) -> View:
    """The view moved by up to `shift` of its side, scaled, turned, slightly stretched, and mirrored half the time."""
    x, y = rng.uniform(-shift, shift, 2) * view.side
    return replace(
        view,
        x=view.x + x,
        y=view.y + y,
        side=view.side * factor(rng, zoom),
        turn=math.radians(rng.uniform(-degrees, degrees)),
        aspect=factor(rng, 1.1),
        mirrored=rng.random() < 0.5,
    )


def squeeze(view: View, rng: Generator) -> View:
    """Now and then much narrower, as a landscape photograph is once it has been resized to a square."""
    return replace(view, aspect=rng.uniform(1.1, MOST_STRETCH), side=view.side * 0.91) if rng.random() < 0.15 else view


def another_camera(view: Pixels, rng: Generator, *, blur: float, strength: float = 1.0) -> Pixels:
    """The view under other lighting, colour response, optics (a sigma of up to `blur` pixels), noise and JPEG."""
    light = np.exp(0.12 * strength * clouds(rng, len(view), 3))[..., None]
    saturation = factor(rng, 1 + 0.4 * strength)
    gains = np.array([factor(rng, 1 + 0.2 * strength) for _ in range(3)]) * factor(rng, 1 + 0.35 * strength)
    mixing = gains[:, None] * (saturation * np.eye(3) + (1 - saturation) / 3)
    lit = cv2.convertScaleAbs(cv2.transform(view, mixing) * light)
    levels = np.linspace(0, 1, 256)[:, None] ** (factor(rng, 1 + 0.4 * strength) * 1.1 ** rng.uniform(-1, 1, 3))
    veil = rng.uniform(0, 0.3 * strength) if rng.random() < 0.3 else 0
    pixels = cv2.LUT(lit, np.round(255 * ((1 - veil) * levels + 0.6 * veil)).astype(np.uint8)[None])
    if rng.random() < 0.4:
        pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.3, blur))
    elif rng.random() < 0.25:
        pixels = cv2.addWeighted(pixels, 1.8, cv2.GaussianBlur(pixels, (0, 0), blur), -0.8, 0)
    if rng.random() < 0.2:
        noise = rng.standard_normal(view.shape, np.float32) * np.float32(rng.uniform(0, 3 * strength))
        pixels = cv2.convertScaleAbs(pixels + noise)
    if rng.random() < 0.25:
        _, jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(65, 96))])
        pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return black_out(np.asarray(pixels, np.uint8), inside(view))


def target(rings: Sequence[Points] | Points | None, view: View, size: int) -> Floats:
    """One or several rings of the field as a map of the view, which is NaN if they are not known."""
    if rings is None:
        return np.full((size, size), np.nan, np.float32)
    return fill([view.from_field(ring) for ring in ([rings] if isinstance(rings, np.ndarray) else rings)], size, size)


def mixture(rng: Generator, *pools: tuple[Pool, float]) -> Example:
    """An example from one of several pools, by their weights. Empty pools give their share to the others."""
    weights = np.array([weight * bool(pool) for pool, weight in pools])
    return pools[rng.choice(len(pools), p=weights / weights.sum())][0].draw(rng)
