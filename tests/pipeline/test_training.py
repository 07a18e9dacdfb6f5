"""`train` and `evaluate` on a small manifest made from the CC0 photograph. Nothing is downloaded."""

import csv
import json
import os

import numpy as np
import pytest
import torch
from PIL import Image
from rich.progress import Progress
from typer.testing import CliRunner

from pipeline.analysis import analyse
from pipeline.bundle import load_bundle, place
from pipeline.card import SHIPPED, read_card
from pipeline.components import Component
from pipeline.errors import ManifestError, PipelineError
from pipeline.manifest import Row
from pipeline.networks import build
from pipeline.training import loop, run
from pipeline.training.examples import Example, prepare, split
from pipeline.training.presets import PRESETS
from pipeline.training.tasks import rnfld
from tests.parts.clinic import write_manifest, write_rows
from worker.cli import app

SIDE = 400
QUIET = Progress(disable=True)


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    return write_manifest(tmp_path_factory.mktemp("clinic"), SIDE)


def read(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def command(*words):
    return CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False).stdout


def test_a_fine_tuned_bundle_serves_and_never_sees_the_test_split(manifest, photograph, tmp_path, device):
    (manifest.parent / "broken.png").write_text("no picture")
    guarded = write_rows(manifest.with_name("guarded.csv"), [*read(manifest), {"image": "broken.png", "split": "test"}])
    options = "--from", "shipped", "--effort", 0, "--name", "clinic", "--device", device
    printed = command("train", guarded, "--out", tmp_path, *options)
    tuned, shipped = load_bundle(tmp_path), read_card()
    assert tuned.card.version in printed
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".safetensors"}
    assert all(tuned.card.networks[c].sha256 != shipped.networks[c].sha256 for c in Component)
    assert tuned.card.networks[Component.RETINA].trained_on["all"] == 4
    found = analyse(photograph, tuned)
    assert found.model_version.startswith("clinic-")
    assert found.glaucoma.mcdr == pytest.approx(0.45, abs=0.15)
    assert found.recommendation != "routine", "five glaucomatous eyes cannot vouch for a reliable normal region"


def test_one_network_is_retrained_alone_and_an_interruption_changes_nothing(manifest, tmp_path, monkeypatch):
    def request(folder, **changes):
        options = {"base": SHIPPED, "only": (Component.GLAUCOMA_CUP,), "effort": 0.01, "device": "cpu"} | changes
        return run.Request(manifest, tmp_path / folder, **options)

    unbroken, shipped = run.train(request("unbroken"), QUIET), read_card()
    assert [c for c in Component if unbroken.networks[c] != shipped.networks[c]] == [Component.GLAUCOMA_CUP]
    assert unbroken.retina == shipped.retina

    step, calls = loop._step, []

    def interrupted_once(*arguments):
        calls.append(None)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(loop, "_step", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run.train(request("broken"), QUIET)
    with pytest.raises(PipelineError, match="other data or options"):
        run.train(request("broken", seed=1), QUIET)
    assert run.train(request("broken"), QUIET) == unbroken
    assert len(calls) == 1 + round(0.01 * PRESETS["compact"][Component.GLAUCOMA_CUP].third.steps)


def test_a_finished_bundle_is_not_overwritten(manifest, tmp_path):
    (tmp_path / "card.json").write_text("{}")
    with pytest.raises(PipelineError, match="already holds a bundle"):
        run.train(run.Request(manifest, tmp_path), QUIET)


def test_unusable_rows_are_all_named_before_any_training(manifest, tmp_path):
    rows = read(manifest)[:3]
    (manifest.parent / "text.png").write_text("no picture")
    Image.new("L", (SIDE, SIDE)).save(manifest.parent / "empty.png")
    Image.new("L", (SIDE, 100), 255).save(manifest.parent / "wide.png")
    rows[0]["image"], rows[1]["cup_mask"], rows[2]["disc_mask"] = "text.png", "empty.png", "wide.png"
    with pytest.raises(ManifestError, match=r"(?s)line 2.*cannot be read.*line 3.*empty.*line 4.*shape"):
        run.train(run.Request(write_rows(manifest.with_name("bad.csv"), rows), tmp_path), QUIET)


def test_too_few_validation_eyes_are_refused_before_any_training(manifest, tmp_path):
    with pytest.raises(ManifestError, match="there are 4 and 4"):
        run.train(run.Request(write_rows(manifest.with_name("few.csv"), read(manifest)[2:]), tmp_path), QUIET)


def test_real_defect_masks_are_learned_from(manifest, tmp_path):
    Image.new("L", (SIDE, SIDE), 255).save(manifest.parent / "everywhere.png")
    rows = [read(manifest)[1] | {"rnfld_mask": "everywhere.png"}]
    examples = prepare(write_rows(manifest.with_name("defects.csv"), rows), tmp_path, QUIET)
    sample = rnfld.task(examples, PRESETS["compact"][Component.RNFLD].architecture).draw(np.random.default_rng(0))
    assert sample["defect"][sample["zone"]].mean() > 0.95


@pytest.mark.parametrize("component", [Component.OUTLINE, Component.PREDIAGNOSIS, Component.RETINA])
def test_the_papers_networks_answer_in_the_shape_of_the_shipped_ones(component, bundle):
    def shapes(network):
        size = network.architecture.size
        with torch.inference_mode():
            outputs = network(torch.zeros(1, 3, size, size))
        return (*outputs[0].shape[:2], outputs[0].shape[2] / size) if isinstance(outputs, tuple) else outputs.shape

    assert shapes(place(build(component, PRESETS["paper"][component].architecture), "cpu")) == shapes(
        bundle.networks[component]
    )


def test_evaluate_measures_the_test_rows_against_their_labels(manifest, tmp_path):
    figures = json.loads(command("evaluate", manifest, "--json", "--out", tmp_path))
    assert figures["Retinal disease"]["all"]["AUC"] == {"value": 1, "n": 4, "interval": None}
    assert figures["Outlines"]["all"]["disc Dice"]["value"] > 0.9
    assert figures["Grading"]["all"]["eye inferred correctly"]["value"] == 1
    assert figures["Called routine"]["all"]["retinal disease"]["value"] == 0
    localisation = {name: row["F1"]["value"] for name, row in figures["Localisation"].items()}
    assert localisation["Lesion"] > 0.4 > localisation["Salient patches"] > 0
    assert len(figures["Ablations of the salient patches"]) == 18
    assert len((tmp_path / "findings.jsonl").read_text().splitlines()) == 4
    assert Image.open(tmp_path / "curves.png").size == (1000, 1000)


def test_evaluate_compares_with_the_activation_maps(manifest):
    if os.environ.get("CI") != "true":
        pytest.importorskip("pytorch_grad_cam")
    rows = read(manifest)
    printed = command(
        "evaluate", write_rows(manifest.with_name("two.csv"), [rows[1], rows[-1]]), "--baselines", "--json"
    )
    scores = {name.split(" >")[0]: row["F1"]["value"] for name, row in json.loads(printed)["Localisation"].items()}
    assert {"Grad-CAM++", "Layer-CAM", "Score-CAM", "Eigen Grad-CAM", "Outline rule in Grad-CAM"} < set(scores)
    assert scores["Lesion"] > scores["Grad-CAM"] > 0.05


def test_a_patient_on_several_cameras_stays_on_one_side_of_the_split(manifest):
    image = manifest.parent / "0-image.png"
    rows = [Row(line=1, image=image, source=camera, patient=f"p{number}") for number in range(60) for camera in "ABC"]
    training, validation = (
        {example.row.patient for example in side} for side in split([Example(row, image, *[None] * 4) for row in rows])
    )
    assert 4 < len(validation) < 20
    assert not training & validation
