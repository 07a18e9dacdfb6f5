"""The two charts that explain HDLS's decision."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from pipeline.card import GlaucomaRules
from pipeline.findings import GlaucomaAssessment
from pipeline.geometry import Points
from pipeline.report.canvas import BLACK, GREY, LINE, ORANGE, SKY, WHITE, YELLOW, Canvas, Pen

_REGIONS = {"Unlikely": ((16, 50, 78), SKY), "Suspicious": ((62, 60, 40), YELLOW), "Glaucoma": ((92, 40, 8), ORANGE)}


class _Axes:
    """A plot area with room for labels at its left and foot."""

    def __init__(self, canvas: Canvas, x: tuple[float, float], y: tuple[float, float]) -> None:
        self.canvas, self.low, self.high = canvas, np.array([x[0], y[0]]), np.array([x[1], y[1]])
        self.area = canvas.part(56, 40, canvas.width - 70, canvas.height - 100)

    def at(self, points: ArrayLike) -> Points:
        """Values as pixels of the area. One beyond the axes is drawn at their edge."""
        share = np.clip((np.asarray(points) - self.low) / (self.high - self.low), 0, 1)
        return np.asarray((share * (1, -1) + (0, 1)) * (self.area.width, self.area.height))

    def label(self, x_ticks: dict[float, str], y_ticks: tuple[float, ...], x_title: str, y_title: str) -> None:
        for value, name in x_ticks.items():
            self.canvas.text(56 + self.at((value, 0))[0], self.canvas.height - 42, name, 20, GREY, align=0.5)
        for value in y_ticks:
            self.canvas.text(48, 40 + self.at((0, value))[1], f"{value:g}", 20, GREY, align=1)
        self.canvas.text(56 + self.area.width / 2, self.canvas.height - 14, x_title, 20, GREY, align=0.5)
        self.canvas.text(0, 13, y_title, 20, GREY)


def draw_rim(canvas: Canvas, glaucoma: GlaucomaAssessment, rules: GlaucomaRules) -> None:
    axes = _Axes(canvas, (0, 360), (0, 1))
    axes.label({0: "T", 90: "S", 180: "N", 270: "I", 360: "T"}, (0, 0.5, 1), "Around the disc", "Cup-to-disc ratio")
    for degrees in range(0, 361, 90):
        axes.area.line(axes.at([(degrees, 0), (degrees, 1)]).clip(1, axes.area.width - 1), Pen(LINE, 1))
    for x, name, profile, pen in (
        (235, "Typical", rules.baseline, Pen(SKY, 2, dash=8)),
        (370, "This eye", glaucoma.profile, Pen(WHITE, 3)),
    ):
        axes.area.line(axes.at(np.column_stack([np.arange(360), profile])), pen)
        canvas.line([(x, 13), (x + 26, 13)], pen)
        canvas.text(x + 34, 13, name, 20, GREY)


def draw_plane(canvas: Canvas, glaucoma: GlaucomaAssessment, rules: GlaucomaRules) -> None:
    axes = _Axes(canvas, (0.15, 0.95), (-1.08, 1.08))
    axes.label({tick: f"{tick:g}" for tick in (0.2, 0.4, 0.6, 0.8)}, (-1, 0, 1), "MCDR", "ISNT score")
    mcdr = np.linspace(axes.low[0], axes.high[0], axes.area.width)
    isnt = np.linspace(axes.high[1], axes.low[1], axes.area.height)[:, None]
    p1 = expit(rules.svm[0] * mcdr + rules.svm[1] * isnt + rules.svm[2])
    region = (p1 >= rules.reliable_normal_below).astype(int) + (p1 > rules.reliable_glaucoma_above)
    axes.area.pixels[:] = np.array([fill for fill, _ in _REGIONS.values()], np.uint8)[region]
    axes.area.pixels[np.diff(region, axis=1, append=region[:, -1:]) != 0] = GREY
    for eye in rules.reference_eyes:
        axes.area.marker(axes.at((eye.mcdr, eye.isnt_score)), *((5, 3, ORANGE) if eye.glaucoma else (2.5, 8, SKY)))
    foot = axes.area.height - 18
    for number, (name, (_, ink)) in enumerate(_REGIONS.items()):
        if (columns := np.flatnonzero(region[foot] == number)).size:
            axes.area.text(np.clip(columns.mean(), 52, axes.area.width - 52), foot, name, 18, ink, align=0.5)
    for radius, colour in (19, BLACK), (15, WHITE), (5, BLACK):
        axes.area.marker(axes.at((glaucoma.mcdr, glaucoma.isnt_score)), radius, 4, colour)
    for x, name, marker in (
        (150, "This eye", (10, 4, WHITE)),
        (278, "Glaucoma", (7, 3, ORANGE)),
        (420, "Others", (4, 8, SKY)),
    ):
        canvas.marker((x, 13), *marker)
        canvas.text(x + 16, 13, name, 20, GREY)
