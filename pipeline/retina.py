"""The retinal-disease classifier, whose verdict HSPI explains."""

import torch

from pipeline.geometry import Floats, View
from pipeline.inputs import local_contrast
from pipeline.networks import Network, mixed_precision
from pipeline.photograph import Pixels


def classifier_input(field: Pixels, classifier: Network) -> Floats:
    return local_contrast(View().sample(field, classifier.architecture.size))


@torch.inference_mode()
def classify(field: Pixels, classifier: Network) -> float:
    """The probability of referable retinal disease."""
    images = classifier.both_ways(classifier_input(field, classifier))
    with mixed_precision(images.device):
        return float(classifier(images).mean().sigmoid())
