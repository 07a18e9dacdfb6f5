"""The class activation maps that HSPI is compared with, from the optional `grad-cam` package."""

import io
from contextlib import redirect_stderr

import cv2
import numpy as np
from pytorch_grad_cam import EigenGradCAM, GradCAM, GradCAMPlusPlus, LayerCAM, ScoreCAM
from pytorch_grad_cam.utils.model_targets import ClassifierOutputTarget

from pipeline.evaluation.lesion_scores import SIZE
from pipeline.geometry import Floats
from pipeline.networks import Network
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
    """Each method's map of the encoder's last stage, (SIZE, SIZE) and from 0 to 1."""
    image, maps = classifier.batch([classifier_input(field, classifier)]), {}
    for name, method in _METHODS.items():
        with method(classifier, [list(classifier.encoder.children())[-1]]) as cam, redirect_stderr(io.StringIO()):
            # Score-CAM prints a progress bar that cannot be switched off.
            saliency = cam(image.clone().requires_grad_(), [ClassifierOutputTarget(0)])[0]
        maps[name] = np.nan_to_num(cv2.resize(saliency, (SIZE, SIZE), interpolation=cv2.INTER_AREA))
    return maps
