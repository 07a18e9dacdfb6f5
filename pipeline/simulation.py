"""Simulated faults and disease, for training, evaluation and the demo."""

import cv2
import numpy as np
from numpy.random import Generator

from pipeline.field import black_out, find_field, inside
from pipeline.findings import Eye
from pipeline.geometry import Floats, Points, View, centre, diameter
from pipeline.hdls.rim import temporal
from pipeline.photograph import Pixels

FAULTS = ("dark", "blurred", "overexposed", "hazy")


def spoil(photograph: Pixels, fault: str, severity: float = 1.0) -> Pixels:
    """A copy with one of FAULTS. At severity 1 nobody could grade it."""
    match fault:
        case "dark":
            spoilt = cv2.convertScaleAbs(photograph, alpha=0.15**severity)
        case "blurred":
            spoilt = cv2.GaussianBlur(photograph, (0, 0), 0.01 * severity * min(photograph.shape[:2]))
        case "overexposed":
            spoilt = cv2.convertScaleAbs(photograph, alpha=4**severity)
        case _:
            clear = 0.15**severity
            veil = cv2.blur(photograph, (len(photograph) // 12,) * 2) * 0.6 + 70 * (photograph[..., :1] > 20)
            spoilt = cv2.convertScaleAbs(clear * photograph + (1 - clear) * veil)
    return np.asarray(spoilt, np.uint8)


def simulate_defect(pixels: Pixels, view: View, disc: Points, eye: Eye, rng: Generator) -> tuple[Pixels, Floats]:
    """A view with one or two arcuate nerve-fibre defects, and their map.

    Fibres are taken to follow circles through the disc and a point on the raphe beyond the macula. A defect is the
    bundle that leaves the disc between two angles: darker, redder and smoother than its neighbours, and fading.
    """
    size = len(pixels)
    steps = (np.arange(size) + 0.5) / size
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    x, y = ((view.to_field(grid) - centre(disc)) / diameter(disc)).T.reshape(2, size, size).astype(np.float32)
    place = (temporal(eye) * x - 1j * y) * np.complex64(np.exp(1j * rng.uniform(0, 0.2)))
    distance = np.abs(place)
    angle = np.angle(place / (rng.uniform(3.8, 6) - place), deg=True) + 0.7 * clouds(rng, size, 6)
    loss, defect = np.zeros((size, size), np.float32), np.zeros((size, size), np.bool_)
    for side in [[-1], [1], [-1, 1]][rng.choice(3, p=[0.5, 0.35, 0.15])]:
        within = rng.uniform(4, 14) - np.abs(angle - side * rng.uniform(40, 85))
        streaks = np.interp(angle, np.linspace(-180, 180, 150), rng.uniform(0.8, 1.2, 150))
        edge = np.clip(0.5 + within / rng.uniform(1.5, 6), 0, 1)
        loss += edge * streaks * rng.uniform(0.08, 0.2) * np.exp(-distance / rng.uniform(4, 10))
        defect |= within > 0
    loss = (loss * np.clip((distance - 0.45) / 0.15, 0, 1) * (1 + 0.15 * clouds(rng, size, 8)))[..., None]
    sheen = np.maximum(pixels - cv2.blur(pixels, (size // 24,) * 2).astype(np.float32), 0)
    tint = np.array([rng.uniform(0.3, 0.8), 1, rng.uniform(1, 1.5)], np.float32)
    darkened = cv2.convertScaleAbs(pixels * (1 - loss * tint) - 3 * loss * sheen)
    return black_out(np.asarray(darkened, np.uint8), inside(pixels)), defect.astype(np.float32)


def simulate_retinopathy(photograph: Pixels, seed: int = 0) -> Pixels:
    """A copy with clusters of blot haemorrhages and hard exudates painted in."""
    field = find_field(photograph)
    if field is None:
        return photograph
    rng, side = np.random.default_rng(seed), field.side
    blood, lipid = np.zeros((2, *photograph.shape[:2]), np.float32)
    for turn in rng.uniform(0, 1) + np.array([-1.4, 0, 1.0]):
        cluster = 0.5 + rng.uniform(0.16, 0.24) * np.array([np.cos(turn), np.sin(turn)])
        for layer, spots, spread, radius in (blood, 6, 0.05, 0.007), (lipid, 22, 0.022, 0.0032):
            for spot in rng.normal(cluster, spread, (spots, 2)):
                for x, y in field.to_photograph(rng.normal(spot, 0.6 * radius, (4, 2))):
                    cv2.circle(layer, (round(x), round(y)), round(side * radius * rng.uniform(0.4, 1)), (1,), -1)
    blood, lipid = cv2.GaussianBlur(blood, (0, 0), side / 450), cv2.GaussianBlur(lipid, (0, 0), side / 900)
    change = 1 - blood[..., None] * (0.2, 0.45, 0.35) + lipid[..., None] * (0.15, 0.8, 0.3)
    return np.asarray(cv2.convertScaleAbs(photograph * change), np.uint8)


def clouds(rng: Generator, size: int, cells: int) -> Floats:
    """Smooth noise of about unit spread, shaped (size, size)."""
    coarse = rng.standard_normal((cells, cells), np.float32)
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)
