"""200 photographs at once from four senders, a quarter of them diseased, against a few sent one at a time."""

from benchmarks.bench import Bench
from benchmarks.camera import SMALL, mixed
from benchmarks.installation import installed
from benchmarks.tables import megabytes, print_table


def measure(bench: Bench) -> None:
    warming, singly, together = (mixed(bench.camera.dicoms, SMALL, bench.scale(number, 4)) for number in (4, 8, 200))
    with installed(bench.folder) as site:
        site.screen(warming)
        alone = sum(site.screen([file]).seconds for file in singly) / len(singly)
        rows = [["One at a time", bench.duration(alone), "", megabytes(site.peak_memory())]]
        trip = site.screen(together, senders=4)
        each, acknowledged = bench.duration(trip.seconds / len(together)), f"{trip.sending.seconds:.1f} s"
        rows.append([f"{len(together)} at once", each, acknowledged, megabytes(site.peak_memory())])
    print_table(["{}×{} JPEG".format(*SMALL), "For each photograph", "All acknowledged in", "Peak"], rows)
