"""Pictures that are not colour fundus photographs, many of them dressed up as one, for the gate to learn from."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from skimage import data

from pipeline.geometry import Floats, View
from pipeline.photograph import Pixels
from pipeline.simulation import clouds

_PICTURES = ("astronaut", "chelsea", "coffee", "immunohistochemistry", "hubble_deep_field", "rocket")
_GREY_PICTURES = ("brick", "camera", "cell", "coins", "grass", "gravel", "moon", "page")


def decoy(fundus: Pixels, rng: Generator) -> Pixels:
    """A picture of the size of `fundus`, a square view from which it may borrow colours or anatomy."""
    kind = rng.random()
    if kind < 0.15:
        return _other_modality(fundus, rng)
    if kind < 0.35:
        return _external_eye(rng, len(fundus))
    picture = _everyday(rng, len(fundus)) if kind < 0.75 else _shapes(rng, len(fundus))
    if rng.random() < 0.5:
        colour = np.array(cv2.mean(fundus)[:3]) * 1.25
        texture = (picture - picture.mean(axis=(0, 1))) / (picture.std() + 1)
        picture = _bytes(colour * (1 + texture * rng.uniform(0.1, 0.4)))
    if rng.random() < 0.3:
        _blob(picture, rng, rng.uniform(0.2, 0.8, 2), np.full(2, rng.uniform(0.04, 0.09)), np.array([250, 210, 140]))
    return picture


def _other_modality(fundus: Pixels, rng: Generator) -> Pixels:
    """The anatomy in wrong colours: a tinted angiogram or red-free picture, a false-colour map, swapped channels."""
    grey = cv2.normalize(fundus[..., 1], np.empty(0), 0, 255, cv2.NORM_MINMAX)
    match rng.integers(4):
        case 0:
            return np.ascontiguousarray(fundus[..., ::-1])
        case 1:
            return _bytes(cv2.applyColorMap(grey, int(rng.choice([cv2.COLORMAP_JET, cv2.COLORMAP_HSV]))))
        case 2:
            return _bytes((255 - grey)[..., None] * rng.uniform(0.4, 1, 3))
        case _:
            return _bytes(grey[..., None] * [rng.uniform(0, 0.6), *rng.permuted([rng.random(), 1])])


def _external_eye(rng: Generator, size: int) -> Pixels:
    """Skin, sclera, iris, a dark or glowing pupil, a corneal reflex and lashes."""
    skin = np.array([1, rng.uniform(0.5, 0.85), rng.uniform(0.3, 0.7)]) * rng.uniform(80, 240)
    picture = _bytes(skin * (1 + 0.12 * clouds(rng, size, 5) + 0.04 * clouds(rng, size, 40))[..., None])
    middle, iris = rng.uniform(0.4, 0.6, 2), rng.uniform(0.12, 0.42)
    eye = picture.copy()
    eye[:] = np.array([1, rng.uniform(0.7, 1), rng.uniform(0.55, 0.95)]) * rng.uniform(150, 250)
    _blob(eye, rng, middle, np.full(2, iris), np.sort(rng.uniform(15, 170, 3))[:: rng.choice([-1, -1, 1])])
    _strokes(eye, rng, middle, iris, rng.uniform(10, 130, 3))
    glow = np.array([230, rng.uniform(50, 160), 30]) * rng.choice([0.05, 0.6, 1])
    _blob(eye, rng, middle, np.full(2, iris * rng.uniform(0.25, 0.8)), glow)
    _blob(eye, rng, middle + rng.uniform(-0.08, 0.08, 2), rng.uniform(0.01, 0.04, 2), np.full(3, 255))
    opening = np.zeros_like(picture)
    _blob(opening, rng, middle, iris * np.array([rng.uniform(1.8, 2.6), rng.uniform(0.7, 1.3)]), np.ones(3), 10)
    picture = np.where(opening, eye, picture)
    _strokes(picture, rng, middle - (0, iris), 0.3, np.full(3, 25))
    return _bytes(cv2.GaussianBlur(picture, (0, 0), size * rng.uniform(0.003, 0.02)))


def _everyday(rng: Generator, size: int) -> Pixels:
    source = _picture(str(rng.choice(_PICTURES * 2 + _GREY_PICTURES)))
    side = rng.uniform(0.15, 0.7)
    x, y = rng.uniform(side / 2, 1 - side / 2, 2)
    return _bytes(View(x, y, side, turn=rng.choice([0, rng.uniform(0, 6.3)])).sample(source, size))


def _shapes(rng: Generator, size: int) -> Pixels:
    """Clouds, layers as in an OCT scan, or heaps of shapes and strokes."""
    cells = int(rng.integers(4, 60))
    noise = np.dstack([clouds(rng, size, cells) for _ in range(3)]) @ rng.uniform(-25, 25, (3, 3))
    if rng.random() < 0.3:
        noise = noise[:, :1] * 2 + noise / 4
    picture = _bytes(noise + rng.uniform(20, 235, 3))
    for _ in range(rng.integers(3, 40)):
        _blob(picture, rng, rng.random(2), rng.uniform(0.07, 0.5, 2) ** 2, rng.uniform(0, 255, 3))
    if rng.random() < 0.5:
        _strokes(picture, rng, rng.random(2), 0.8, rng.uniform(0, 160, 3))
    return _bytes(cv2.GaussianBlur(picture, (0, 0), size * rng.uniform(0.002, 0.012)))


def _blob(picture: Pixels, rng: Generator, at: Floats, radii: Floats, colour: Floats, degrees: float = 180) -> None:
    x, y, width, height = (np.concatenate([at, radii]) * len(picture)).astype(int).tolist()
    cv2.ellipse(picture, (x, y), (width, height), rng.uniform(-degrees, degrees), 0, 360, colour.tolist(), -1)


def _strokes(picture: Pixels, rng: Generator, at: Floats, reach: float, colour: Floats) -> None:
    ends = at + rng.normal(0, reach / 2, (rng.integers(5, 40), 1, 2)) * np.array([[rng.uniform(0, 0.8)], [1]])
    cv2.polylines(picture, list((ends * len(picture)).astype(np.int32)), False, colour.tolist(), 1, cv2.LINE_AA)


@cache
def _picture(name: str) -> Pixels:
    picture = cv2.resize(getattr(data, name)(), (512, 512), interpolation=cv2.INTER_AREA)
    return _bytes(picture if picture.ndim == 3 else np.dstack([picture] * 3))


def _bytes(values: ArrayLike) -> Pixels:
    return np.ascontiguousarray(np.clip(np.asarray(values), 0, 255), np.uint8)
