"""Print R in seconds: `python -m benchmarks.unit PASSES`.

It has a process of its own, so that nothing which the product sets can change it.
"""

import sys

import torch
import torchvision

from benchmarks.timing import medians


@torch.inference_mode()
def measure_unit(passes: int) -> float:
    resnet, image = torchvision.models.resnet50().eval(), torch.rand(1, 3, 224, 224)
    return medians([lambda: resnet(image)], passes)[0]


if __name__ == "__main__":
    print(measure_unit(int(sys.argv[1])))
