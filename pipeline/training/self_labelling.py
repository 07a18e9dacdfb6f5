"""Self-training: the networks label the photographs that have no outlines, and then learn from them too.

Most cameras come with no masks. Where a row has a vCDR or a diagnosis, it corrects the network's cup.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from rich.progress import Progress

from pipeline.bundle import Networks
from pipeline.components import Component
from pipeline.field import inside
from pipeline.findings import Eye
from pipeline.geometry import Points, View, centre, diameter
from pipeline.hdls.outlines import outline
from pipeline.hdls.rim import temporal, vcdr, with_vcdr
from pipeline.inputs import local_contrast, smooth
from pipeline.networks import UNet
from pipeline.photograph import Pixels
from pipeline.quality import WHOLE_DISC, disc_in_view
from pipeline.survey import survey
from pipeline.training.examples import Example

_MOST_DOUBT = 0.16
_GLAUCOMATOUS_VCDR = 0.72
_BENEFIT_OF_THE_DIAGNOSIS = 0.14
_SUSPECT_VCDR = 0.7


def self_label_all(examples: Sequence[Example], networks: Networks, saved: Path, progress: Progress) -> list[Example]:
    """The examples with the networks' labels, which are kept in `saved` for a run that is interrupted."""
    if not saved.exists():
        surveyor, outliner = networks.unet(Component.SURVEY), networks.unet(Component.OUTLINE)
        labelled = [self_label(e, surveyor, outliner) for e in progress.track(examples, description=saved.stem)]
        labels = [{name: getattr(e, name) for name in ("eye", "disc", "cup", "macula")} for e in labelled]
        (partial := saved.with_suffix(".partial")).write_text(
            json.dumps(labels, default=lambda ring: ring.round(5).tolist())
        )
        partial.replace(saved)
    return [_with_labels(*pair) for pair in zip(examples, json.loads(saved.read_text()), strict=True)]


def _with_labels(example: Example, labels: dict[str, Any]) -> Example:
    disc, cup, macula = (labels[name] and np.array(labels[name]) for name in ("disc", "cup", "macula"))
    return replace(example, eye=Eye(labels["eye"]), disc=disc, cup=cup, macula=macula)


def self_label(example: Example, surveyor: UNet, outliner: UNet) -> Example:
    """The example with its eye and macula, and with outlines if it lacks them and the networks are sure of theirs."""
    field, disc, cup = example.pixels(), example.disc, example.cup
    seen = survey(field, surveyor)
    eye = example.eye or seen.eye
    found = outline(field, seen.disc, outliner) if disc is None and seen.disc is not None else None
    if found and found.cup is not None and found.plausible and found.doubt < _MOST_DOUBT:
        whole = disc_in_view(field, found.disc) >= WHOLE_DISC
        disc, cup = (found.disc, _corrected(example, found.disc, found.cup)) if whole else (None, None)
    return replace(example, eye=eye, disc=disc, cup=cup, macula=None if disc is None else _macula(field, disc, eye))


def _macula(field: Pixels, disc: Points, eye: Eye) -> Points:
    """A ring around the darkest place near where the fovea should be, or around that place if it is out of view."""
    span = diameter(disc)
    x, y = centre(disc) + span * np.array([2.6 * temporal(eye), 0.3])
    view, size = View(x, y, 3 * span), 48
    pixels = view.sample(field, size)
    place = np.full(2, 0.5)
    if inside(pixels)[size // 2, size // 2]:
        steps = (np.arange(size) + 0.5) / size - 0.5
        darkness = -smooth(local_contrast(pixels, 0.25)[:2].mean(axis=0), 0.06)
        row, column = np.unravel_index(np.argmax(darkness - 3 * (steps**2 + steps[:, None] ** 2)), darkness.shape)
        place += (steps[column], steps[row])
    angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    return view.to_field(place + 0.25 * np.column_stack([np.cos(angles), np.sin(angles)]))


def _corrected(example: Example, disc: Points, cup: Points) -> Points | None:
    row, found = example.row, vcdr(disc, cup)
    if row.vcdr is not None:
        wanted = row.vcdr
    elif row.glaucoma:
        wanted = float(np.clip(_GLAUCOMATOUS_VCDR, found, found + _BENEFIT_OF_THE_DIAGNOSIS))
    else:
        return cup if found < _SUSPECT_VCDR else None
    return with_vcdr(disc, cup, wanted) if wanted else None
