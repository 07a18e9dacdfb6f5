"""A model bundle in memory: its card, and its networks ready to run."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save

from pipeline.card import Card, read_card, weights_file
from pipeline.components import Component
from pipeline.networks import Network, UNet, build


class Networks(dict[Component, Network]):
    def unet(self, component: Component) -> UNet:
        network = self[component]
        assert isinstance(network, UNet)
        return network


@dataclass(frozen=True)
class Bundle:
    card: Card
    networks: Networks


def load_bundle(folder: Path | None = None, device: str | None = None) -> Bundle:
    """The bundle in a folder, or the shipped one, on the device named, or on a GPU if there is one."""
    card = read_card(folder)
    networks = Networks()
    for component, weights in card.networks.items():
        network = build(component, weights.architecture)
        network.load_state_dict(load_file(weights_file(folder, component)))
        networks[component] = place(network, device).requires_grad_(False)
    return Bundle(card, networks)


def place(network: Network, device: str | None = None) -> Network:
    """The network on its device, in the layout that runs fastest."""
    network.to(device or ("cuda" if torch.cuda.is_available() else "cpu"), memory_format=torch.channels_last)  # type: ignore[call-overload]
    return network.eval()


def to_half(network: Network) -> bytes:
    """Round a network to the precision that a bundle stores, and return the file that holds it."""
    stored = {
        name: (t.half() if t.is_floating_point() else t).cpu().contiguous() for name, t in network.state_dict().items()
    }
    network.load_state_dict(stored)
    return save(stored)
