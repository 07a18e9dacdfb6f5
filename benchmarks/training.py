"""`train` and `evaluate` on a small manifest made from the CC0 photograph, each run once.

`train` fine-tunes the shipped bundle, beside the same command with the fewest steps, which shows its fixed cost.
`evaluate` is beside `analyse` on the same photographs.
"""

import json

from benchmarks.analyse import analyse
from benchmarks.bench import Bench
from benchmarks.commands import fundus_pacs
from benchmarks.tables import megabytes, print_table
from pipeline.card import read_card
from pipeline.manifest import read_manifest
from tests.parts.clinic import PARTS, write_manifest

SIDE, EFFORTS = 640, [0, 0.004]


def measure(bench: Bench) -> None:
    manifest, runs = write_manifest(bench.folder, SIDE), {}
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
