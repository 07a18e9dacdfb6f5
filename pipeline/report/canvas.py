"""Smooth lines and text on an RGB array. A plotting library would take longer than the diagnosis."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFont

from pipeline.photograph import Pixels

Colour = tuple[int, int, int]
BLACK, WHITE, GREY, LINE, PAGE = (0, 0, 0), (245, 245, 245), (175, 181, 189), (80, 86, 94), (18, 20, 24)
# Okabe and Ito's palette, whose colours stay apart under the common kinds of colour blindness.
VERMILION, YELLOW, BLUE, SKY, ORANGE = (213, 94, 0), (240, 228, 66), (0, 114, 178), (86, 180, 233), (230, 159, 0)
_BITS = 4


@dataclass(frozen=True)
class Pen:
    colour: Colour
    width: int = 2
    dash: int = 0
    halo: Colour | None = None


class Canvas:
    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.height, self.width = pixels.shape[:2]

    def part(self, left: int, top: int, width: int, height: int) -> "Canvas":
        """A rectangle of this canvas with its own origin, which clips what is drawn on it."""
        return Canvas(self.pixels[top : top + height, left : left + width])

    def flood(self, colour: Colour) -> None:
        cv2.rectangle(self.pixels, (0, 0), (self.width, self.height), colour, -1)

    def line(self, points: ArrayLike, pen: Pen, closed: bool = False) -> None:
        path = np.asarray(points, float)
        path = np.vstack([path, path[:1]]) if closed else path
        strokes = [_fixed(stroke) for stroke in (_dashes(path, pen.dash) if pen.dash else [path])]
        if pen.halo:
            cv2.polylines(self.pixels, strokes, False, pen.halo, pen.width + 2, cv2.LINE_AA, _BITS)
        cv2.polylines(self.pixels, strokes, False, pen.colour, pen.width, cv2.LINE_AA, _BITS)

    def polygon(self, points: ArrayLike, colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [_fixed(points)], colour, cv2.LINE_AA, _BITS)

    def marker(self, at: ArrayLike, radius: float, corners: int, colour: Colour) -> None:
        """A regular polygon that points up."""
        angles = np.arange(corners) * 2 * np.pi / corners
        self.polygon(np.asarray(at) + radius * np.column_stack([np.sin(angles), -np.cos(angles)]), colour)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: int = 24,
        colour: Colour = WHITE,
        bold: bool = False,
        align: float = 0,
    ) -> int:
        """One line whose middle is at y, and at x its left (`align` 0), centre (0.5) or right (1). Gives its width."""
        ink = _ink(words, size, bold)
        left, top = max(0, round(x - align * ink.shape[1])), max(0, round(y - ink.shape[0] / 2))
        under = self.pixels[top : top + ink.shape[0], left : left + ink.shape[1]]
        cover = ink[: under.shape[0], : under.shape[1]]
        under[:] = under + cover * (np.array(colour, np.float32) - under)
        return int(ink.shape[1])

    def paragraph(self, words: str, size: int, colour: Colour = WHITE, align: float = 0) -> None:
        """Text wrapped to this canvas and centred in its height, at `size` or as much smaller as it needs."""
        while len(lines := _wrap(words, size, self.width)) * 1.3 * size > self.height and size > 12:
            size -= 2
        for number, line in enumerate(lines):
            y = self.height / 2 + (number - (len(lines) - 1) / 2) * 1.3 * size
            self.text(align * self.width, y, line, size, colour, align=align)


def _fixed(points: ArrayLike) -> NDArray[np.int32]:
    return np.asarray(np.round((np.clip(np.asarray(points), -1e5, 1e5) - 0.5) * 2**_BITS), np.int32)


def _dashes(path: NDArray[np.float64], dash: int) -> Sequence[NDArray[np.float64]]:
    travelled = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
    marks = np.arange(0, travelled[-1], 2 * dash)[:, None] + np.linspace(0, dash, 4)
    return list(np.stack([np.interp(marks, travelled, axis) for axis in path.T], axis=-1))


def _wrap(words: str, size: int, width: int) -> list[str]:
    lines = [""]
    for word in words.split():
        longer = f"{lines[-1]} {word}".strip()
        lines[-1:] = [longer] if not lines[-1] or _font(size, False).getlength(longer) <= width else [lines[-1], word]
    return lines


@lru_cache(256)
def _ink(words: str, size: int, bold: bool) -> NDArray[np.float32]:
    font = _font(size, bold)
    sheet = Image.new("L", (round(font.getlength(words)) + 1, round(1.3 * size)))
    ImageDraw.Draw(sheet).text((0, sheet.height / 2), words, 255, font, anchor="lm")
    return np.asarray(sheet, np.float32)[..., None] / np.float32(255)


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
