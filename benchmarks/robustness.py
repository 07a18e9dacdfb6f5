"""What the shipped bundle makes of altered copies of a manifest's test photographs, and of other pictures.

python benchmarks/robustness.py MANIFEST [stability] [spoilt] [defects]
python benchmarks/robustness.py FOLDER pictures
"""

import sys
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from pipeline.analysis import analyse
from pipeline.bundle import load_bundle
from pipeline.components import Component
from pipeline.gate import Admission, admit
from pipeline.geometry import View, trace
from pipeline.hdls.measurement import measure
from pipeline.hdls.rim import mcdr
from pipeline.hdls.rnfld import find_defects
from pipeline.manifest import read_manifest
from pipeline.photograph import read_photograph
from pipeline.quality import UngradableError
from pipeline.simulation import FAULTS, simulate_defect, spoil

BUNDLE = load_bundle()
CHANGES = {
    "mirrored": lambda photograph: np.ascontiguousarray(photograph[:, ::-1]),
    "halved": lambda photograph: cv2.resize(photograph, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
    "padded": lambda photograph: np.pad(photograph, ((37, 90), (201, 64), (0, 0))),
    "JPEG 75": lambda photograph: cv2.imdecode(
        cv2.imencode(".jpg", photograph[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 75])[1], cv2.IMREAD_COLOR_RGB
    ),
}


def sample(manifest, each, wanted=lambda row: True):
    """So many seeded test photographs from each source."""
    rows, taken = [row for row in read_manifest(manifest) if row.split == "test" and wanted(row)], Counter()
    for index in np.random.default_rng(0).permutation(len(rows)):
        taken[rows[index].source] += 1
        if taken[rows[index].source] <= each:
            yield read_photograph(rows[index].image)


def measured(photograph):
    """The admission and HDLS's measurement, or None if there would be no glaucoma verdict."""
    admitted = admit(photograph, BUNDLE.networks)
    if not isinstance(admitted, Admission):
        return None
    seen, threshold = admitted.survey, BUNDLE.card.glaucoma.prediagnosis_threshold
    try:
        return admitted, measure(admitted.field.pixels, seen.disc, seen.eye, BUNDLE.networks, threshold)
    except UngradableError:
        return None


def stability(manifest):
    """Only photographs of 1,000 rows or more are halved."""
    moves = {name: [] for name in CHANGES}
    for photograph in sample(manifest, 25, lambda row: row.glaucoma is not None):
        if original := measured(photograph):
            for name, change in CHANGES.items():
                if name != "halved" or len(photograph) >= 1000:
                    copy = measured(change(photograph))
                    moves[name].append(abs(mcdr(copy[1].profile) - mcdr(original[1].profile)) if copy else np.nan)
    for name, moved in moves.items():
        print(
            f"{name}: MCDR moves {np.nanmean(moved):.4f} on average, {np.nanpercentile(moved, 95):.4f} at the ", end=""
        )
        print(f"95th percentile; {np.isnan(moved).sum()} of {len(moved)} lose their verdict")


def spoilt(manifest):
    outcomes = {fault: Counter() for fault in FAULTS}
    for photograph in sample(manifest, 20):
        for fault, counts in outcomes.items():
            counts[analyse(spoil(photograph, fault), BUNDLE).recommendation.value] += 1
    for fault, counts in outcomes.items():
        print(f"{fault}: {dict(counts)}")


def defects(manifest):
    """A simulated defect that does not fire scores 0."""
    rng, scores = np.random.default_rng(0), []
    for photograph in sample(manifest, 40, lambda row: row.glaucoma is False):
        if original := measured(photograph):
            admitted, disc = original[0], original[1].disc
            field, truth = simulate_defect(admitted.field.pixels, View(), disc, admitted.survey.eye, rng)
            found = find_defects(field, disc, BUNDLE.networks.unet(Component.RNFLD))
            scores.append(found.agreement(trace(truth), BUNDLE.card.glaucoma.rnfld_threshold))
    print(f"Defects: Dice {np.mean(scores):.3f} on {len(scores)} eyes, {np.mean(np.array(scores) > 0):.0%} found")


def pictures(folder):
    """A subfolder for each kind of picture that is no fundus photograph."""
    for kind in sorted(folder.iterdir()):
        found = Counter(analyse(read_photograph(path), BUNDLE).recommendation.value for path in kind.iterdir())
        print(f"{kind.name}: {dict(found)}")


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (stability, spoilt, defects, pictures)}
    for name in sys.argv[2:] or ("stability", "spoilt", "defects"):
        PARTS[name](Path(sys.argv[1]))
