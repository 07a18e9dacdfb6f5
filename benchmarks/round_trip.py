"""One photograph at a time, from its C-STORE to its last object stored in Orthanc.

The baseline is the time that Orthanc takes to store the photograph itself. Sizes rise, as a peak in memory stays.
"""

from collections.abc import Iterator

from sqlalchemy import select

from benchmarks import targets
from benchmarks.bench import Bench
from benchmarks.camera import COMMON, HUGE, LARGE, TINY, Shot
from benchmarks.installation import Installation, Trip, installed
from benchmarks.tables import megabytes, milliseconds, print_table
from benchmarks.targets import Figure
from benchmarks.timing import column_medians
from db.models import Patch

TARGETS = {
    Shot(COMMON): targets.ROUND_TRIP,
    Shot(COMMON, raw=True): targets.ROUND_TRIP,
    Shot(LARGE, diseased=True): targets.LOCALISED_TRIP,
    Shot(LARGE, diseased=True, raw=True): targets.LOCALISED_TRIP,
}
HEADS = ["Photograph", "File", "Whole", "Receive ms", "Analyse ms", "Deliver ms", "Orthanc stores it, ms", "Peak"]


def measure(bench: Bench) -> Iterator[Figure]:
    rows = []
    with installed(bench.folder) as site:

        def row(shot: Shot, repeats: int) -> float:
            files = bench.camera.dicoms(shot, 1 + bench.scale(repeats, 1))
            trips = _as_intended(site, shot, [site.screen([file]) for file in files][1:])
            whole, *parts = column_medians([_parts(trip) for trip in trips])
            parts += column_medians([[site.store_in_pacs([file]).seconds] for file in files[:3]])
            size, peak = megabytes(files[0].stat().st_size), megabytes(site.peak_memory())
            rows.append([str(shot), size, bench.duration(whole), *map(milliseconds, parts), peak])
            return whole / bench.unit

        row(Shot(TINY), 5)
        for shot, target in TARGETS.items():
            yield Figure(target, row(shot, 7), shot.form)
        # All at once, so that receiving, analysing and delivering overlap.
        site.screen(bench.camera.dicoms(Shot(LARGE, diseased=True, raw=True), bench.scale(4, 2)), bench.scale(4, 2))
        yield Figure(targets.MEMORY, site.peak_memory() / 1e9)
        row(Shot(HUGE, diseased=True), 3)
    print_table(HEADS, rows)


def _as_intended(site: Installation, shot: Shot, trips: list[Trip]) -> list[Trip]:
    """Those that were localised if the shot is diseased, or else were not. Noise can tip the classifier."""
    localised = set(site.service.scalars(select(Patch.result_id)))
    kept = [
        trip
        for trip in trips
        if trip.results[0].retinal_disease is shot.diseased and (trip.results[0].id in localised) is shot.diseased
    ]
    assert 2 * len(kept) > len(trips), f"{shot}: the bundle judges most otherwise. Give --healthy or --diseased."
    return kept


def _parts(trip: Trip) -> list[float]:
    analysed = trip.results[0].analysed_at.timestamp()
    return [trip.seconds, trip.sending.seconds, analysed - trip.sending.acknowledged, trip.stored - analysed]
