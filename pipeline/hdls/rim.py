"""The neuroretinal rim as the paper measures it: the cup-to-disc profile, MCDR and the ISNT score."""

import numpy as np
from numpy.typing import ArrayLike

from pipeline.findings import Eye
from pipeline.geometry import Floats, Points, centre, height

_FLAT = 1e-3
"""A profile with less spread than this has no shape, only rounding error."""


def cup_to_disc_profile(disc: Points, cup: Points, eye: Eye) -> Floats:
    """360 ratios, one a degree, from temporal through superior, nasal and inferior.

    Each ray starts at the disc's centre and counts its last crossing of the cup, so that one minus the ratio is the
    rim's width, also for an off-centre cup. A ray that misses the cup gives 0, and no ratio exceeds 1.
    """
    angles = np.radians(np.arange(360))
    rays = np.column_stack([temporal(eye) * np.cos(angles), -np.sin(angles)])
    origin = centre(disc)
    return np.asarray(np.minimum(_reach(cup - origin, rays) / np.maximum(_reach(disc - origin, rays), 1e-9), 1))


def temporal(eye: Eye) -> int:
    """The direction along x from the disc to the macula: leftward in a photograph of a right eye."""
    return -1 if eye is Eye.RIGHT else 1


def mcdr(profile: Floats) -> float:
    """The mean cup-to-disc ratio."""
    return float(profile.mean())


def vcdr(disc: Points, cup: Points) -> float:
    """The cup's height over the disc's."""
    return min(1.0, height(cup) / height(disc))


def with_vcdr(disc: Points, cup: Points, wanted: float) -> Points:
    """The cup, grown or shrunk to that ratio. It moves toward the disc's centre as it grows, and stays in the disc."""
    found, middle, origin = vcdr(disc, cup), centre(cup), centre(disc)
    drift = max(0, (wanted - found) / max(1 - found, 1e-3)) * (origin - middle)
    points = (cup - middle) * wanted / found + middle + drift - origin
    distances = np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-9)
    return np.asarray(origin + points * np.minimum(1, _reach(disc - origin, points / distances)[:, None] / distances))


def isnt_score(profile: Floats, baseline: ArrayLike) -> float:
    """The inner product of the normalised profile and baseline, scaled to run from -1 to 1. A flat profile gives 0."""
    return float(np.mean(_normalised(profile) * _normalised(np.asarray(baseline))))


def _normalised(profile: Floats) -> Floats:
    spread = profile.std()
    return np.asarray((profile - profile.mean()) / spread) if spread > _FLAT else np.zeros_like(profile)


def _reach(ring: Points, rays: Points) -> Floats:
    """How far from the origin each unit ray last crosses a ring."""
    along = rays @ ring.T
    across = (rays[:, ::-1] * (-1, 1)) @ ring.T
    next_along, next_across = np.roll(along, -1, axis=1), np.roll(across, -1, axis=1)
    crosses = (across > 0) != (next_across > 0)
    share = across / np.where(crosses, across - next_across, 1)
    return np.asarray(np.where(crosses, along + share * (next_along - along), 0).max(axis=1, initial=0))
