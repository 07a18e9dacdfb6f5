"""The one training loop: seeded, resumable, and in mixed precision where the hardware has it."""

import math
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from rich.progress import Progress
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, Dataset

from pipeline.networks import Network, mixed_precision
from pipeline.training.examples import Example

Sample = dict[str, Any]
Batch = dict[str, Tensor]
_SECONDS_BETWEEN_CHECKPOINTS = 60


@dataclass(frozen=True)
class Task:
    """How to draw one random sample, with the network's input under "image", and how to score a batch of them."""

    draw: Callable[[np.random.Generator], Sample]
    loss: Callable[[Any, Batch], Tensor]
    examples: Sequence[Example]
    """Those that it draws from."""


@dataclass(frozen=True)
class Recipe:
    steps: int
    rate: float
    batch: int = 16
    depthwise: bool = True
    """Whether depthwise filters learn. Their gradient is a third of a step's cost on a CPU."""
    kept: float = 1.0
    """The share of the change in the weights that is kept. Going back part of the way forgets wrong labels."""


class _Samples(Dataset[Sample]):
    """Each sample depends on the seed and its index alone, so a resumed run sees what an unbroken one would."""

    def __init__(self, task: Task, seed: list[int]) -> None:
        self.draw, self.seed = task.draw, seed

    def __getitem__(self, index: int) -> Sample:
        return self.draw(np.random.default_rng([*self.seed, index]))


def fit(network: Network, task: Task, recipe: Recipe, seed: int, checkpoint: Path, progress: Progress) -> None:
    """Train a network in place, going on from `checkpoint` if it exists. It ends with its weights' moving average."""
    device = next(network.parameters()).device
    for layer in network.modules():
        if isinstance(layer, torch.nn.Conv2d) and layer.groups > 1:
            layer.requires_grad_(recipe.depthwise)
    optimiser = _optimiser(network)
    decay = get_ema_multi_avg_fn(max(0, 1 - 12 / recipe.steps))  # type: ignore[no-untyped-call]
    average = AveragedModel(network, multi_avg_fn=decay, use_buffers=True)
    start = [parameter.detach().clone() for parameter in network.parameters()]
    parts: dict[str, Any] = {"network": network, "optimiser": optimiser, "average": average}
    done = _restore(parts, checkpoint)
    loader = DataLoader(
        _Samples(task, [seed, *checkpoint.stem.encode()]),
        batch_size=recipe.batch,
        sampler=range(done * recipe.batch, recipe.steps * recipe.batch),
        num_workers=min(16, os.cpu_count() or 1) if device.type == "cuda" else 0,
    )
    bar = progress.add_task(checkpoint.stem, total=recipe.steps, completed=done)
    saved, running = time.monotonic(), None
    network.train()
    for step, batch in enumerate(loader, done + 1):
        for group in optimiser.param_groups:
            group["lr"] = recipe.rate * group["boost"] * _warm_cosine(step, recipe.steps)
        loss = _step(network, task, {name: values.to(device) for name, values in batch.items()}, optimiser)
        average.update_parameters(network)
        running = loss if running is None else 0.98 * running + 0.02 * loss
        progress.update(bar, completed=step, description=f"{checkpoint.stem}, loss {running:.3f}")
        if step == recipe.steps or time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
            _save(parts, step, checkpoint)
            saved = time.monotonic()
    network.load_state_dict(average.module.state_dict())
    for parameter, before in zip(network.parameters(), start, strict=True):
        parameter.data.lerp_(before, 1 - recipe.kept)
    network.eval()


def _step(network: Network, task: Task, batch: Batch, optimiser: torch.optim.Optimizer) -> float:
    images = batch["image"].contiguous(memory_format=torch.channels_last)
    with mixed_precision(images.device):
        outputs = network(images)
    loss = task.loss(outputs, batch)
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    optimiser.step()
    return loss.item()


def _optimiser(network: Network) -> torch.optim.Optimizer:
    """The layers that ImageNet did not train learn faster, and only weight matrices decay."""
    groups: dict[tuple[bool, bool], list[Tensor]] = {}
    for name, parameter in network.named_parameters():
        groups.setdefault((name.startswith("encoder."), parameter.ndim > 1), []).append(parameter)
    return torch.optim.AdamW(
        [
            {"params": parameters, "boost": 1 if pretrained else 3, "weight_decay": 0.05 if matrix else 0}
            for (pretrained, matrix), parameters in groups.items()
        ],
        betas=(0.9, 0.99),
        fused=True,
    )


def _warm_cosine(step: int, steps: int) -> float:
    return min(1, step / (0.06 * steps)) * (0.51 + 0.49 * math.cos(math.pi * step / steps))


def _restore(parts: dict[str, Any], checkpoint: Path) -> int:
    if not checkpoint.exists():
        return 0
    state = torch.load(checkpoint, map_location="cpu", weights_only=True)
    for name, part in parts.items():
        part.load_state_dict(state[name])
    return int(state["step"])


def _save(parts: dict[str, Any], step: int, checkpoint: Path) -> None:
    partial = checkpoint.with_suffix(".partial")
    torch.save({"step": step} | {name: part.state_dict() for name, part in parts.items()}, partial)
    partial.replace(checkpoint)
