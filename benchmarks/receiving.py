"""Durable receiving: the same files from the same senders, to `serve` and to Orthanc in turn.

Both fsync each file before they answer. The analyser is paused, as Orthanc analyses nothing either. This
Orthanc is not the installation's, whose script and plug-in would slow it. A machine's speed drifts, so the ratio is
taken within each round.
"""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import targets
from benchmarks.bench import Bench
from benchmarks.camera import COMMON, Shot
from benchmarks.commands import peak_memory
from benchmarks.installation import Installation, installed
from benchmarks.senders import send
from benchmarks.tables import megabytes, milliseconds, print_table
from benchmarks.targets import Figure
from benchmarks.timing import column_medians
from tests.parts.orthanc import Orthanc

FILES_A_ROUND = {Shot(COMMON): 200, Shot(COMMON, raw=True): 12}
ROUNDS = 9
BURST = 32
"""A round so short that the senders are still starting in a fifth of it. It has no target."""


def measure(bench: Bench) -> Iterator[Figure]:
    rows = []
    peer = Orthanc(bench.folder / "peer", LuaScripts=[], Plugins=[], SyncStorageArea=True)
    with installed(bench.folder) as site, peer:
        for child in site.serve.family()[1:]:
            child.suspend()
        _round(site, peer, bench.camera.dicoms(Shot(COMMON), 4), 4, False)
        cases = [(shot, number, senders) for shot, number in FILES_A_ROUND.items() for senders in (1, 4)]
        for shot, number, senders in [*cases, (Shot(COMMON), BURST, 4)]:
            rounds = [
                _round(site, peer, bench.camera.dicoms(shot, bench.scale(number, senders)), senders, bool(turn % 2))
                for turn in range(bench.scale(ROUNDS, 1))
            ]
            size, ours, orthancs, ratio = column_medians(rounds)
            case = f"{size / 1e6:.1f} MB {shot.form}, {senders} sender{'s' * (senders > 1)}"
            peak = megabytes(peak_memory([site.serve.main]))
            rows.append([case, str(number), milliseconds(ours), milliseconds(orthancs), f"{ratio:.2f}×", peak])
            if number != BURST:
                yield Figure(targets.RECEIVING, ratio, case)
    print_table(["Files", "In a round", "`serve`, ms each", "Orthanc, ms each", "Ratio", "Peak"], rows)


def _round(site: Installation, peer: Orthanc, files: list[Path], senders: int, orthanc_first: bool) -> list[float]:
    """A file's bytes, the seconds for each at `serve` and at Orthanc, and how many times faster `serve` was."""
    before = _counts(site, peer)
    receivers = [partial(send, site.service.port), partial(send, peer.dicom_port, called=peer.peer.ae_title)]
    order = -1 if orthanc_first else 1
    times = [receive(files, senders).seconds / len(files) for receive in receivers[::order]][::order]
    assert _counts(site, peer) == [count + len(files) for count in before]
    size = files[0].stat().st_size
    for file in files:
        os.truncate(file, 0)  # For a minute after deletions, ext4 without a journal is slow to create files near them.
    return [size, *times, times[1] / times[0]]


def _counts(site: Installation, peer: Orthanc) -> list[int]:
    return [site.service.status().received, peer.get("/statistics")["CountInstances"]]
