"""The class activation maps that HSPI is compared with, from the optional `grad-cam` package."""

import io
from contextlib import redirect_stderr

import cv2
import numpy as np
from pytorch_grad_cam import EigenGradCAM, GradCAM, GradCAMPlusPlus, LayerCAM, ScoreCAM
from pytorch_grad_cam.base_cam import BaseCAM
from pytorch_grad_cam.utils.model_targets import ClassifierOutputTarget

from pipeline.evaluation.lesion_scores import SIZE
from pipeline.geometry import Floats
from pipeline.networks import EvidenceClassifier, Network
from pipeline.photograph import Pixels
from pipeline.retina import classifier_input

_METHODS = {
    "Grad-CAM": GradCAM,
    "Grad-CAM++": GradCAMPlusPlus,
    "Layer-CAM": LayerCAM,
    "Score-CAM": ScoreCAM,
    "Eigen Grad-CAM": EigenGradCAM,
}


def activation_maps(field: Pixels, classifier: Network) -> dict[str, Floats]:
    """Each method's map at the layer that suits it, (SIZE, SIZE) and from 0 to 1."""
    image, maps = classifier.batch([classifier_input(field, classifier)]), {}
    for name, method in _METHODS.items():
        with _at_best_layer(method, classifier) as cam, redirect_stderr(io.StringIO()):
            # Score-CAM prints a progress bar that cannot be switched off.
            saliency = cam(image.clone().requires_grad_(), [ClassifierOutputTarget(0)])[0]
        maps[name] = np.nan_to_num(cv2.resize(saliency, (SIZE, SIZE), interpolation=cv2.INTER_AREA))
    return maps


def _at_best_layer(method: type[BaseCAM], classifier: Network) -> BaseCAM:
    """The encoder's last stage, unless a layer norm follows it, which cancels what these three methods measure."""
    if isinstance(classifier, EvidenceClassifier) and method in (GradCAM, GradCAMPlusPlus, LayerCAM):
        return method(classifier, [classifier.head[-2]], reshape_transform=lambda maps: maps.permute(0, 3, 1, 2))
    return method(classifier, [list(classifier.encoder.children())[-1]])
