"""One run of `train`: check the data, train each network in turn, fit the rules, write the bundle."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress

from pipeline.architecture import Architecture
from pipeline.bundle import Bundle, Networks, load_bundle, place, to_half
from pipeline.card import CARD_FILE, Card, GlaucomaRules, RetinaRules, Weights, weights_file
from pipeline.components import Component
from pipeline.errors import ManifestError, PipelineError
from pipeline.manifest import read_manifest
from pipeline.networks import build
from pipeline.training import calibration
from pipeline.training.examples import Example, prepare, split
from pipeline.training.loop import Recipe, Task, fit
from pipeline.training.presets import PRESETS, Plan
from pipeline.training.self_labelling import self_label_all
from pipeline.training.tasks import outline, prediagnosis, retina, rnfld, survey

RESEARCH = "Research and evaluation only. Not a certified medical device."
WORK_FOLDER = "training"

_TASKS: Mapping[Component, tuple[Callable[[Sequence[Example], Architecture], Task | None], str]] = {
    Component.SURVEY: (survey.task, "`disc_mask` and rows with `eye`"),
    Component.OUTLINE: (outline.task, "`disc_mask` and `cup_mask`"),
    Component.GLAUCOMA_CUP: (outline.glaucoma_task, "`glaucoma` 1 and a cup that can be outlined"),
    Component.PREDIAGNOSIS: (prediagnosis.task, "`glaucoma` 1 and rows with 0"),
    Component.RNFLD: (rnfld.task, "`rnfld_mask`, or with `glaucoma` 0"),
    Component.RETINA: (retina.task, "`retinal_disease` 1 and rows with 0"),
}


@dataclass(frozen=True)
class Request:
    manifest: Path
    out: Path
    name: str = "custom"
    preset: str = "compact"
    base: Path | None = None
    """The bundle to fine-tune. Without one, the encoders start from ImageNet."""
    only: tuple[Component, ...] = ()
    """The networks to train, if not all. The others are the base's."""
    effort: float = 1.0
    """A factor on every network's training steps."""
    seed: int = 0
    device: str | None = None

    @property
    def components(self) -> list[Component]:
        return [component for component in Component if component in self.only or not self.only]


def train(request: Request, progress: Progress) -> Card:
    """Write a bundle to `request.out`. Its folder `training` holds what an interrupted run needs to go on."""
    run = Run(request, progress)
    run.train_networks()
    return run.write_bundle()


class Run:
    def __init__(self, request: Request, progress: Progress) -> None:
        if request.only and not request.base:
            raise PipelineError("--only needs a bundle to take the other networks from: name one with --from.")
        self.request, self.progress, self.work = request, progress, request.out / WORK_FOLDER
        self.base: Bundle | None = load_bundle(request.base, request.device) if request.base else None
        self.networks = Networks(self.base.networks if self.base else {})
        self.plans: dict[Component, Plan] = {c: PRESETS[request.preset][c] for c in request.components}
        self.offered: dict[Component, Counter[str]] = {}
        _refuse_another_run(request, self._fingerprint())
        self.training, self.validation = split(prepare(request.manifest, self.work / "fields", progress))
        if self._changes_hdls:
            calibration.require_both_classes([e.row.glaucoma for e in self.validation], "glaucoma", "in the manifest")
        if Component.RETINA in self.plans:
            labels = [e.row.retinal_disease for e in self.validation]
            calibration.require_both_classes(labels, "retinal_disease", "in the manifest")
        (self.work / "request").write_text(self._fingerprint())

    def train_networks(self) -> None:
        self._round("first", {c: plan.first for c, plan in self.plans.items() if not self._inherits(c)}, self.training)
        second = {component: plan.second for component, plan in self.plans.items()}
        if any(second.values()):
            self._round("second", second, self._label("labels-second"))
        self.training = self._label("labels-third")
        self._round("third", {component: plan.third for component, plan in self.plans.items()}, self.training)

    def write_bundle(self) -> Card:
        files = {component: to_half(network) for component, network in sorted(self.networks.items())}
        networks = {
            component: Weights(
                architecture=self.networks[component].architecture,
                sha256=hashlib.sha256(file).hexdigest(),
                trained_on=self._trained_on(component),
            )
            for component, file in files.items()
        }
        rules = self._glaucoma_rules(), self._retina_rules()
        card = Card(
            name=self.request.name, status=RESEARCH, networks=networks, glaucoma=rules[0], retina=rules[1]
        ).sealed()
        for component, file in files.items():
            weights_file(self.request.out, component).write_bytes(file)
        (self.request.out / CARD_FILE).write_text(card.model_dump_json(indent=1) + "\n", encoding="utf-8")
        return card

    @property
    def _changes_hdls(self) -> bool:
        return set(self.plans) != {Component.RETINA}

    def _inherits(self, component: Component) -> bool:
        """Whether training starts from the base's network, which must be of the same architecture."""
        inherited = self.base.card.networks[component].architecture if self.base else None
        return component not in self.plans or inherited == self.plans[component].architecture

    def _round(self, name: str, recipes: Mapping[Component, Recipe | None], examples: Sequence[Example]) -> None:
        for component, recipe in recipes.items():
            if recipe:
                self._fit(component, examples, recipe, self.work / f"{component}-{name}.pt")

    def _fit(self, component: Component, examples: Sequence[Example], recipe: Recipe, checkpoint: Path) -> None:
        plan, (make_task, needs) = self.plans[component], _TASKS[component]
        task = make_task(examples, plan.architecture)
        if task is None:
            raise ManifestError(
                f"The {component} network needs training rows with {needs}. "
                "Add some, or take that network from another bundle with --from and --only."
            )
        recipe = replace(recipe, steps=max(2, round(recipe.steps * self.request.effort)))
        if self._inherits(component):
            recipe = replace(recipe, rate=recipe.rate / 4)
        torch.manual_seed(self.request.seed)
        if component not in self.offered and not self._inherits(component):
            self._start_afresh(component, plan.architecture)
        network = self.networks[component].requires_grad_()
        fit(network, task, recipe, self.request.seed, checkpoint, self.progress)
        network.requires_grad_(False)
        self.offered[component] = Counter(example.row.source for example in task.examples)

    def _start_afresh(self, component: Component, architecture: Architecture) -> None:
        """From ImageNet, but for the glaucoma-specific cup network, which starts as the general one."""
        general = self.networks.get(Component.OUTLINE) if component is Component.GLAUCOMA_CUP else None
        if general and general.architecture == architecture:
            self.networks[component] = deepcopy(general)
        else:
            self.networks[component] = place(build(component, architecture, pretrained=True), self.request.device)

    def _label(self, name: str) -> list[Example]:
        if not self._changes_hdls:
            return self.training
        return self_label_all(self.training, self.networks, self.work / f"{name}.json", self.progress)

    def _glaucoma_rules(self) -> GlaucomaRules:
        if self.base and not self._changes_hdls:
            return self.base.card.glaucoma
        baseline = calibration.normal_baseline(self.training)
        if baseline is None and self.base:
            baseline = np.array(self.base.card.glaucoma.baseline)
        if baseline is None:
            raise ManifestError("The ISNT baseline needs training rows with `glaucoma` 0, `disc_mask` and `cup_mask`.")
        labelled = [example for example in self.validation if example.row.glaucoma is not None]
        eyes = calibration.measure_eyes(self.progress.track(labelled, description="glaucoma rules"), self.networks)
        return calibration.fit_glaucoma_rules(eyes, baseline)

    def _retina_rules(self) -> RetinaRules:
        if self.base and Component.RETINA not in self.plans:
            return self.base.card.retina
        labelled = [example for example in self.validation if example.row.retinal_disease is not None]
        return calibration.fit_retina_rules(self.progress.track(labelled, description="retina rules"), self.networks)

    def _trained_on(self, component: Component) -> dict[str, int]:
        inherited = self.base.card.networks[component].trained_on if self.base and self._inherits(component) else {}
        return dict(sorted((Counter(inherited) + self.offered.get(component, Counter())).items()))

    def _fingerprint(self) -> str:
        """All that the checkpoints depend on."""
        request = self.request
        rows = [row.model_dump_json(exclude={"line"}) for row in read_manifest(request.manifest.resolve())]
        choices = request.preset, request.components, request.effort, request.seed, self.base and self.base.card.version
        return hashlib.sha256(json.dumps([rows, choices]).encode()).hexdigest()


def _refuse_another_run(request: Request, fingerprint: str) -> None:
    started = request.out / WORK_FOLDER / "request"
    if started.exists() and started.read_text() != fingerprint:
        raise PipelineError(f"{request.out} holds an unfinished run with other data or options. Choose another --out.")
    if not started.exists() and (request.out / CARD_FILE).exists():
        raise PipelineError(f"{request.out} already holds a bundle, which results may refer to. Choose another --out.")
    if not started.exists() and started.parent.exists() and {p.name for p in started.parent.iterdir()} - {"fields"}:
        raise PipelineError(f"{started.parent} is not a folder that `train` made. Choose another --out.")
