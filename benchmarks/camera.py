"""Photographs of any size, no two alike, with a sensor's noise so that they compress as real ones do."""

import os
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import cv2
import numpy as np
import simplejpeg
import skimage.data
from numpy.typing import NDArray

from pipeline.photograph import Pixels, read_photograph
from pipeline.simulation import simulate_retinopathy
from tests.parts.forms import with_streams
from tests.parts.sources import write_source

Size = tuple[int, int]
"""Columns and rows."""
TINY, SMALL, COMMON, LARGE, HUGE = (640, 480), (1600, 1200), (3072, 2048), (4288, 2848), (8688, 5792)

NOISE, QUALITY = 3.0, 94
"""They make a JPEG of about 1 MB at the common size."""


@dataclass(frozen=True)
class Shot:
    size: Size
    diseased: bool = False
    raw: bool = False
    """Whether its DICOM file is uncompressed."""

    @property
    def form(self) -> str:
        return "raw" if self.raw else "JPEG"

    def __str__(self) -> str:
        return "{}×{} {}, {}".format(*self.size, self.form, "diseased" if self.diseased else "healthy")


class Camera:
    """It photographs scikit-image's CC0 retina and a copy with simulated lesions, unless it is given others."""

    def __init__(self, folder: Path, healthy: Path | None = None, diseased: Path | None = None) -> None:
        self._folder, self._numbers = folder, count(1)
        self._subjects = {False: healthy, True: diseased}
        self._scenes: dict[tuple[Size, bool], tuple[Pixels, NDArray[np.int8]]] = {}

    def pixels(self, shot: Shot) -> Pixels:
        return self._take(shot)[1]

    def jpegs(self, shot: Shot, number: int) -> list[Path]:
        return _settled(self._write_jpeg(*self._take(shot)) for _ in range(number))

    def dicoms(self, shot: Shot, number: int) -> list[Path]:
        """Each is of a new patient, and is named by its SOP Instance UID."""
        return _settled(self._write_dicom(*self._take(shot), shot.raw) for _ in range(number))

    def _take(self, shot: Shot) -> tuple[int, Pixels]:
        key, number = (shot.size, shot.diseased), next(self._numbers)
        if key not in self._scenes:
            self._scenes[key] = _scene(self._subject(shot.diseased), shot.size)
        scene, grain = self._scenes[key]
        # Moving the noise is many times cheaper than drawing it anew.
        noisy = cv2.add(scene, np.roll(grain, 3 * 7919 * number), dtype=cv2.CV_8U)
        return number, np.asarray(cv2.copyTo(noisy, (scene[..., 0] > 20).view(np.uint8)), np.uint8)

    def _subject(self, diseased: bool) -> Pixels:
        if path := self._subjects[diseased]:
            return read_photograph(path)
        return simulate_retinopathy(self._subject(False)) if diseased else np.asarray(skimage.data.retina())

    def _write_jpeg(self, number: int, pixels: Pixels) -> Path:
        path = self._folder / f"{number}.jpg"
        path.write_bytes(_jpeg(pixels))
        return path

    def _write_dicom(self, number: int, pixels: Pixels, raw: bool) -> Path:
        path = self._folder / f"2.25.{number}.dcm"
        header = {"SOPInstanceUID": path.stem, "PatientID": f"B-{number}", "AccessionNumber": f"B{number}"}
        if raw:
            write_source(path, pixels, **header)
        else:
            header |= {"PhotometricInterpretation": "YBR_FULL_422", "LossyImageCompression": "01"}
            with_streams(path, pixels, [_jpeg(pixels)], **header)
        return path


def mixed(take: Callable[[Shot, int], list[Path]], size: Size, number: int) -> list[Path]:
    """A clinic's files from one of the camera's methods: a quarter are diseased, in no order."""
    files = take(Shot(size), number - number // 4) + take(Shot(size, diseased=True), number // 4)
    return random.Random(0).sample(files, number)


def _scene(subject: Pixels, size: Size) -> tuple[Pixels, NDArray[np.int8]]:
    """The subject as large as fits, on black, and noise of the same shape."""
    scale = min(size[0] / subject.shape[1], size[1] / subject.shape[0])
    interpolation = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    fitted = cv2.resize(subject, None, fx=scale, fy=scale, interpolation=interpolation)
    spare = size[1] - fitted.shape[0], size[0] - fitted.shape[1]
    scene = np.pad(fitted, [*((each // 2, each - each // 2) for each in spare), (0, 0)])
    noise = NOISE * np.random.default_rng(0).standard_normal((*scene.shape[:2], 1), np.float32)
    return np.asarray(scene, np.uint8), noise.round().astype(np.int8).repeat(3, axis=2)


def _jpeg(pixels: Pixels) -> bytes:
    return bytes(simplejpeg.encode_jpeg(pixels, QUALITY, colorsubsampling="422"))


def _settled(paths: Iterator[Path]) -> list[Path]:
    """On the disk, so that a timed fsync does not have to write them."""
    written = list(paths)
    os.sync()
    return written
