"""How fast and how faithful HSPI's solvers are, on a manifest's diseased test photographs.

python benchmarks/hspi.py MANIFEST [speed] [agreement] [removal] [printed] [first_stage]
"""

import statistics
import sys
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import torch
import torchvision

from pipeline.architecture import Architecture
from pipeline.bundle import load_bundle, place
from pipeline.components import Component
from pipeline.field import find_field
from pipeline.hspi.grids import Grids
from pipeline.hspi.hierarchy import consistency, hierarchical_identification
from pipeline.hspi.localisation import PAPER, fastest_response, localise
from pipeline.hspi.responses import NetworkResponse
from pipeline.hspi.selection import multi_sized_intersections
from pipeline.hspi.solvers import LinearisedSteps, PrintedSchedule
from pipeline.manifest import read_manifest
from pipeline.networks import build
from pipeline.photograph import read_photograph
from pipeline.retina import classifier_input, classify

BUNDLE = load_bundle()
CLASSIFIER = BUNDLE.networks[Component.RETINA]
SOLVERS = LinearisedSteps(), PrintedSchedule()


def diseased_fields(manifest, count):
    """A seeded sample of those that the classifier calls diseased too, as only they are localised."""
    rows = [row for row in read_manifest(manifest) if row.split == "test" and row.retinal_disease]
    fields = (find_field(read_photograph(rows[i].image)) for i in np.random.default_rng(0).permutation(len(rows)))
    return list(islice((f for f in fields if classify(f.pixels, CLASSIFIER) >= BUNDLE.card.retina.threshold), count))


def seconds(work, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def on_network(field, classifier=CLASSIFIER):
    return NetworkResponse(classifier, classifier.batch([classifier_input(field.pixels, classifier)])[0])


def by_default(field):
    return fastest_response(CLASSIFIER, field.pixels)[0]


def patches(candidates):
    return {(cell.row, cell.column) for cell in multi_sized_intersections(candidates, PAPER)}


def overlap(one, other):
    return 2 * len(one & other) / max(1, len(one) + len(other))


def speed(manifest):
    resnet, image = torchvision.models.resnet50().eval(), torch.rand(1, 3, 224, 224)
    with torch.inference_mode():
        unit = seconds(lambda: resnet(image), 40)
    fields = diseased_fields(manifest, 20)
    default = statistics.median(seconds(lambda field=field: localise(field, None, CLASSIFIER)) for field in fields)
    print(f"R = {unit * 1000:.1f} ms. Default localisation with outline: {default:.2f} s = {default / unit:.1f} R")
    # Untrained weights take the same time as trained ones.
    papers = place(build(Component.RETINA, Architecture(encoder="resnet50", size=224))).requires_grad_(False)
    for name, classifier in ("Shipped classifier", CLASSIFIER), ("ResNet-50", papers):
        response = on_network(fields[0], classifier)
        printed = printed_seconds(response)
        fast = seconds(lambda response=response: hierarchical_identification(response, LinearisedSteps(), PAPER))
        print(f"{name}: printed schedule {printed / 3600:.1f} h (extrapolated from timed steps), ", end="")
        print(f"any-classifier solver {fast:.1f} s, {printed / fast:.0f} times faster")


def printed_seconds(response):
    """With the grids one by one or all in a batch, whichever is faster."""
    estimates = []
    for sides in PAPER.grids[:1], PAPER.grids:
        grids = Grids(sides, response.size, response.device)
        steps = PrintedSchedule()(consistency(response, grids, grids.cells, PAPER.balance), grids.cells * PAPER.initial)
        estimates.append(seconds(lambda steps=steps: next(steps).residual.cpu(), 9) / len(sides))
    return min(estimates) * len(PAPER.grids) * PAPER.stages * PrintedSchedule().periods


def agreement(manifest):
    scores, focused = [], []
    for field in diseased_fields(manifest, 10):
        both = [
            hierarchical_identification(r, LinearisedSteps(), PAPER) for r in (by_default(field), on_network(field))
        ]
        default, true = map(patches, both)
        scores.append(overlap(default, true))
        focused.append([candidates.focused.float().mean() for candidates in both])
        print(f"  {len(default)} and {len(true)} patches, Dice {scores[-1]:.2f}", flush=True)
    print(f"Default against any-classifier solver: mean Dice {np.mean(scores):.3f}")
    print("Stages that met CPF's conditions: default {:.0%}, any-classifier {:.0%}".format(*np.mean(focused, axis=0)))


def removal(manifest):
    """The random patches are as many, and have their centres in the field."""
    rng, side, falls = np.random.default_rng(0), PAPER.grids[PAPER.benchmark], []
    for field in diseased_fields(manifest, 40):
        found, response = (
            patches(hierarchical_identification(by_default(field), LinearisedSteps(), PAPER)),
            on_network(field),
        )
        centres = ((np.arange(side) + 0.5) / side * len(field.pixels)).astype(int)
        lit = np.argwhere(field.pixels[np.ix_(centres, centres)][..., 0])
        kept = torch.ones(6, side, side, device=response.device)
        for mask, cells in zip(kept[1:], [found, *(rng.permutation(lit)[: len(found)] for _ in range(4))], strict=True):
            for row, column in cells:
                mask[row, column] = 0
        logits = response(Grids([side], response.size, response.device).nearest(kept)).cpu().numpy()
        falls.append((logits[0] - logits[1], logits[0] - logits[2:].mean()))
    ours, chance = np.mean(falls, axis=0)
    print(f"The logit falls {ours:.2f} without the patches, {chance:.2f} without random ones: {ours / chance:.1f}×")


def printed(manifest):
    """All 10,000 periods of every stage and grid, on the default response, where a period is cheap."""
    (field,) = diseased_fields(manifest, 1)
    fast, slow = (patches(hierarchical_identification(by_default(field), solver, PAPER)) for solver in SOLVERS)
    print(
        f"Fast and printed on the default response: {len(fast)} and {len(slow)} patches, Dice {overlap(fast, slow):.2f}"
    )


def first_stage(manifest):
    """All 10,000 periods of the benchmark grid's first stage, on the network."""
    (field,), first = diseased_fields(manifest, 1), replace(PAPER, grids=PAPER.grids[:1], stages=1)
    fast, slow = (hierarchical_identification(on_network(field), s, first).cells.flatten().tolist() for s in SOLVERS)
    print(f"The first stage's cell on the network: fast solver {fast}, printed schedule {slow}")


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (speed, agreement, removal, printed, first_stage)}
    for name in sys.argv[2:] or PARTS:
        PARTS[name](Path(sys.argv[1]))
