"""`fundus-pacs analyse` on JPEG files, start-up included, beside importing torch and decoding them with Pillow.

Each takes seconds, and is run once.
"""

import json
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.camera import HUGE, SMALL, TINY, Shot, mixed
from benchmarks.commands import Finished, fundus_pacs, python
from benchmarks.tables import megabytes, print_table

_BASELINE = "import sys, torch, PIL.Image\nfor path in sys.argv[1:]: PIL.Image.open(path).load()"


def measure(bench: Bench) -> None:
    camera, out = bench.camera, bench.folder / "out"
    many = mixed(camera.jpegs, SMALL, bench.scale(200, 4))
    cases: list[tuple[object, list[Path], list[Path | None]]] = [
        *((shot, camera.jpegs(shot, 1), [None, out]) for shot in bench.scale([Shot(TINY), Shot(HUGE, True)], [])),
        ("{}×{} JPEG, mixed".format(*SMALL), many[:20], [out]),
        ("{}×{} JPEG, mixed".format(*SMALL), many, [None]),
    ]
    rows = []
    for name, files, folders in cases:
        baseline = python("-c", _BASELINE, *files)
        for folder in folders:
            done = analyse(files, folder)
            times = f"{done.seconds:.1f} s", bench.duration(done.seconds / len(files)), f"{baseline.seconds:.1f} s"
            rows.append([f"{len(files)} of {name}", "yes" if folder else "no", *times, megabytes(done.peak)])
    print_table(["Photographs", "--out", "Whole", "For each", "torch and Pillow alone", "Peak"], rows)


def analyse(files: list[Path], out: Path | None = None) -> Finished:
    """Run the command, and check that it assessed every photograph and wrote what it names."""
    done = fundus_pacs("analyse", *files, "--json", *(["--out", out] if out else []))
    results = [json.loads(line) for line in done.output.splitlines()]
    assert len(results) == len(files)
    for result in results:
        assert result["mcdr"] is not None, result
        assert bool(result["outputs"]) == bool(out), result
        assert all(Path(path).stat().st_size for path in result["outputs"])
    return done
