"""`train` and `evaluate` on a small manifest made from the CC0 photograph, each run once.

`train` fine-tunes the shipped bundle, beside the same command with the fewest steps, which shows its fixed cost.
`evaluate` is beside `analyse` on the same photographs.
"""

import csv
import json
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmarks.analyse import analyse
from benchmarks.bench import Bench
from benchmarks.commands import fundus_pacs
from benchmarks.tables import megabytes, print_table
from pipeline.analysis import analyse as analyse_pixels
from pipeline.bundle import load_bundle
from pipeline.card import read_card
from pipeline.evaluation.cases import rings
from pipeline.findings import Label
from pipeline.geometry import centre, fill
from pipeline.manifest import read_manifest
from pipeline.simulation import simulate_retinopathy
from pipeline.training.examples import held_out
from tests.parts.sources import retina

SIDE, EFFORTS = 640, [0, 0.004]
PARTS = ["validation"] * 10 + ["train"] * 4 + ["test"] * 4


def measure(bench: Bench) -> None:
    manifest, runs = _write_manifest(bench.folder), {}
    for effort in bench.scale(EFFORTS, EFFORTS[:1]):
        out = bench.folder / f"bundle-{effort}"
        options = "--from", "shipped", "--effort", effort
        runs[f"train --effort {effort}"] = fundus_pacs("train", manifest, "--out", out, *options)
        assert all(weights != read_card().networks[part] for part, weights in read_card(out).networks.items())
    tested = [row.image for row in read_manifest(manifest) if row.split == "test"]
    runs["evaluate"] = fundus_pacs("evaluate", manifest, "--json")
    assert json.loads(runs["evaluate"].output)["Retinal disease"]["all"]["AUC"]["n"] == len(tested)
    runs[f"analyse, the same {len(tested)}"] = analyse(tested)
    rows = [[name, f"{done.seconds:.1f} s", megabytes(done.peak)] for name, done in runs.items()]
    print_table([f"{len(PARTS)} photographs of {SIDE}×{SIDE}", "Time", "Peak"], rows)


def _write_manifest(folder: Path) -> Path:
    """Every other eye has both a large pale cup and lesions, with their masks."""
    plain, patients, rows = retina(SIDE), (f"p{number}" for number in count()), []
    disc = rings(analyse_pixels(plain, load_bundle(device="cpu")), Label.DISC)[0] / SIDE
    for number, part in enumerate(PARTS):
        ill = number % 2
        cup = fill([centre(disc) + (0.8 if ill else 0.45) * (disc - centre(disc))], SIDE, SIDE)
        pixels = simulate_retinopathy(plain, number) if ill else plain
        pallor = ill * cv2.GaussianBlur(cup, (0, 0), 2)[..., None] * np.array([0, 40, 40])
        pictures = {
            "image": cv2.convertScaleAbs(pixels + pallor, alpha=1 - number / 200),
            "disc_mask": fill([disc], SIDE, SIDE) > 0.5,
            "cup_mask": cup > 0.5,
        }
        if ill:
            pictures["lesion_mask"] = cv2.absdiff(pixels, plain).max(axis=2) > 10
        for column, picture in pictures.items():
            Image.fromarray(picture).save(folder / f"{number}-{column}.png")
        patient = next(name for name in patients if held_out("all", name) == (part == "validation"))
        labels = {"split": part.replace("validation", "train"), "eye": "L", "glaucoma": ill, "retinal_disease": ill}
        rows.append({"patient": patient, **labels, **{column: f"{number}-{column}.png" for column in pictures}})
    with (folder / "manifest.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, max(rows, key=len))
        writer.writeheader()
        writer.writerows(rows)
    return folder / "manifest.csv"
