"""Photographs and masks from picture files."""

from pathlib import Path

import numpy as np
import simplejpeg
from numpy.typing import NDArray
from PIL import Image, ImageOps

from pipeline.errors import PipelineError

Pixels = NDArray[np.uint8]
"""RGB, shaped (rows, columns, 3)."""


def read_photograph(path: Path) -> Pixels:
    """A JPEG, PNG or TIFF file as a viewer shows it: upright, and black where it is transparent."""
    try:
        with Image.open(path) as picture:
            if picture.format in ("JPEG", "MPO"):
                # Pillow fills in the rest of a JPEG that was cut short, if an end marker follows.
                simplejpeg.decode_jpeg(path.read_bytes(), "GRAY", min_height=1, min_width=1, strict=True)
            ImageOps.exif_transpose(picture, in_place=True)
            if picture.has_transparency_data:
                backdrop = Image.new("RGBA", picture.size, "black")
                return np.asarray(Image.alpha_composite(backdrop, picture.convert("RGBA")).convert("RGB"))
            return np.asarray(picture.convert("RGB"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise PipelineError(f"The picture cannot be read, as it is missing, truncated or corrupt ({error}).") from error


def read_mask(path: Path) -> NDArray[np.bool_]:
    """The pixels of a mask file that are not black, shaped (rows, columns)."""
    return np.asarray(read_photograph(path).any(axis=2))
