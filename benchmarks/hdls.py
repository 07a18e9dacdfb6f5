"""The shipped HDLS, from the field to the decision, against the paper preset's networks in eager fp32.

The baseline is the networks' passes alone, with random weights, which take as long as trained ones. Neither side
includes the survey, which is the same network in both presets.
"""

from collections.abc import Callable, Iterator

import torch

from benchmarks import targets
from benchmarks.bench import Bench
from benchmarks.camera import COMMON, Shot
from benchmarks.tables import print_table
from benchmarks.targets import Figure
from benchmarks.timing import medians
from pipeline.bundle import load_bundle
from pipeline.components import Component
from pipeline.findings import GlaucomaAssessment
from pipeline.gate import Admission, admit
from pipeline.hdls import measurement
from pipeline.hdls.decision import decide
from pipeline.networks import build
from pipeline.training.presets import PRESETS

CALLS = (Component.OUTLINE, Component.OUTLINE, Component.PREDIAGNOSIS, Component.RNFLD)
BATCH = 2
"""As HDLS runs any bundle: it looks at the disc twice, and shows every network a view and its mirror image."""


def measure(bench: Bench) -> Iterator[Figure]:
    bundle = load_bundle(device="cpu")
    rules, admitted = bundle.card.glaucoma, admit(bench.camera.pixels(Shot(COMMON)), bundle.networks)
    assert isinstance(admitted, Admission), admitted
    field, seen = admitted.field.pixels, admitted.survey

    def shipped() -> GlaucomaAssessment:
        measured = measurement.measure(field, seen.disc, seen.eye, bundle.networks, rules.prediagnosis_threshold)
        return decide(measured, rules)

    suspected = shipped().prediagnosis_probability > rules.prediagnosis_threshold
    calls = [*CALLS, *([Component.GLAUCOMA_CUP] if suspected else [])]
    works = {
        "Shipped": shipped,
        "Paper preset, called as HDLS does": _paper(calls, BATCH),
        "Paper preset, one pass of each network": _paper(list(dict.fromkeys(calls)), 1),
    }
    times = medians(list(works.values()), bench.scale(9, 1))
    rows = [[name, bench.duration(own), f"{own / times[0]:.1f}×"] for name, own in zip(works, times, strict=True)]
    print_table(["HDLS", "Time", "Against the shipped"], rows)
    yield Figure(targets.HDLS, times[1] / times[0])


def _paper(calls: list[Component], batch: int) -> Callable[[], object]:
    networks = {call: build(call, PRESETS["paper"][call].architecture).eval() for call in set(calls)}
    inputs = {call: torch.randn(batch, 3, *[network.architecture.size] * 2) for call, network in networks.items()}

    @torch.inference_mode()
    def run() -> object:
        return [networks[call](inputs[call]) for call in calls]

    return run
