"""A clinic's manifest, made from the CC0 photograph."""

import csv
from itertools import count

import cv2
import numpy as np
from PIL import Image

from pipeline.analysis import analyse
from pipeline.bundle import load_bundle
from pipeline.evaluation.cases import rings
from pipeline.findings import Label
from pipeline.geometry import centre, fill
from pipeline.simulation import simulate_retinopathy
from pipeline.training.examples import held_out
from tests.parts.sources import retina

PARTS = ["validation"] * 10 + ["train"] * 4 + ["test"] * 4


def write_manifest(folder, side):
    """Every other eye has both a large pale cup and lesions, with their masks."""
    plain, patients, rows = retina(side), (f"p{number}" for number in count()), []
    disc = rings(analyse(plain, load_bundle(device="cpu")), Label.DISC)[0] / side
    for number, part in enumerate(PARTS):
        ill = number % 2
        cup = fill([centre(disc) + (0.8 if ill else 0.45) * (disc - centre(disc))], side, side)
        pixels = simulate_retinopathy(plain, number) if ill else plain
        pallor = ill * cv2.GaussianBlur(cup, (0, 0), 2)[..., None] * np.array([0, 40, 40])
        pictures = {
            "image": cv2.convertScaleAbs(pixels + pallor, alpha=1 - number / 200),
            "disc_mask": fill([disc], side, side) > 0.5,
            "cup_mask": cup > 0.5,
        }
        if ill:
            pictures["lesion_mask"] = cv2.absdiff(pixels, plain).max(axis=2) > 10
        for column, picture in pictures.items():
            Image.fromarray(picture).save(folder / f"{number}-{column}.png")
        patient = next(name for name in patients if held_out("all", name) == (part == "validation"))
        labels = {"split": part.replace("validation", "train"), "eye": "L", "glaucoma": ill, "retinal_disease": ill}
        rows.append({"patient": patient, **labels, **{column: f"{number}-{column}.png" for column in pictures}})
    return write_rows(folder / "manifest.csv", rows)


def write_rows(path, rows):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, sorted({key for row in rows for key in row}))
        writer.writeheader()
        writer.writerows(rows)
    return path
