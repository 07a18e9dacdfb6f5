"""The photograph and the enlarged disc, with what was outlined on them."""

from collections.abc import Sequence

import cv2
import numpy as np

from pipeline.field import Field
from pipeline.findings import Eye, Label, Segment
from pipeline.geometry import View
from pipeline.hdls.rim import temporal
from pipeline.photograph import Pixels
from pipeline.report.canvas import BLACK, GREY, SKY, WHITE, YELLOW, Canvas, Pen

# Dashes and widths tell the outlines apart without their colours.
_PENS = {
    Label.PATCHES: Pen(WHITE, 1),
    Label.LESION: Pen((0, 255, 255), 1),
    Label.RNFL_DEFECT: Pen(YELLOW, 2, dash=12, halo=BLACK),
    Label.DISC: Pen(SKY, 2, halo=BLACK),
    Label.CUP: Pen((0, 40, 160), 2, dash=6, halo=WHITE),
}


def draw_picture(canvas: Canvas, photograph: Pixels) -> None:
    """The whole picture, centred."""
    scale = canvas.width / max(photograph.shape[:2])
    height, width = (max(1, int(side * scale)) for side in photograph.shape[:2])
    canvas.flood(BLACK)
    frame = canvas.part((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
    frame.pixels[:] = cv2.resize(photograph, (width, height), interpolation=cv2.INTER_AREA)


def draw_view(canvas: Canvas, field: Field, view: View, segments: Sequence[Segment]) -> None:
    canvas.pixels[:] = view.sample(field.pixels, canvas.width)
    rings = {segment.label: segment.rings for segment in segments}
    for label, pen in _PENS.items():
        for ring in rings.get(label, ()):
            canvas.line(view.from_field(field.from_photograph(np.array(ring))) * canvas.width, pen, closed=True)


def draw_disc(canvas: Canvas, field: Field, segments: Sequence[Segment], eye: Eye) -> None:
    outlines = {segment.label: segment for segment in segments if segment.label in (Label.DISC, Label.CUP)}
    disc = field.from_photograph(np.array(outlines[Label.DISC].rings[0]))
    draw_view(canvas, field, View.around(disc, 1.7), list(outlines.values()))
    middle, reach = canvas.width / 2, canvas.width / 2 - 22
    for letter, x, y in ("T", temporal(eye), 0), ("N", -temporal(eye), 0), ("S", 0, -1), ("I", 0, 1):
        canvas.marker((middle + x * reach, middle + y * reach), 17, 24, BLACK)
        canvas.text(middle + x * reach, middle + y * reach, letter, 22, align=0.5)


def draw_legend(canvas: Canvas, segments: Sequence[Segment]) -> None:
    x, y = 4, canvas.height / 2
    for segment in segments:
        canvas.line([(x, y), (x + 32, y)], _PENS[segment.label])
        x += 60 + canvas.text(x + 40, y, segment.label, 19, GREY)
