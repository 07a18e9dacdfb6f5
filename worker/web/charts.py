"""The geometry of the pages' charts, which the templates draw as SVG."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from db.rows import ResultRow
from db.summaries import Summary
from pipeline.card import GlaucomaRules
from pipeline.findings import Point

LEFT, TOP, MARGIN_RIGHT, MARGIN_BELOW = 48, 10, 14, 38


@dataclass(frozen=True)
class Axes:
    """A chart's ranges, and its ticks with their labels."""

    x: tuple[float, float]
    y: tuple[float, float]
    x_ticks: dict[float, str]
    y_ticks: tuple[float, ...]
    width: int = 400
    height: int = 250

    def at(self, x: float, y: float) -> Point:
        """Values as SVG coordinates. One beyond the axes is drawn at their edge."""
        across, up = (min(1, max(0, (v - low) / (high - low))) for v, (low, high) in ((x, self.x), (y, self.y)))
        return (
            round(LEFT + across * (self.width - LEFT - MARGIN_RIGHT), 1),
            round(TOP + (1 - up) * (self.height - TOP - MARGIN_BELOW), 1),
        )

    def points(self, values: Iterable[Point]) -> str:
        return svg_points(self.at(x, y) for x, y in values)


PLANE = Axes((0.15, 0.95), (-1.08, 1.08), {tick: f"{tick:g}" for tick in (0.2, 0.4, 0.6, 0.8)}, (-1, 0, 1))
RIM = Axes((0, 360), (0, 1), {0: "T", 90: "S", 180: "N", 270: "I", 360: "T"}, (0, 0.5, 1))


def svg_points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def regions(rules: GlaucomaRules) -> dict[str, list[Point]]:
    """The plane's three regions as polygons, each to be painted over the one before."""
    return {
        "unlikely": _where_above(rules, 0),
        "suspicious": _where_above(rules, rules.reliable_normal_below),
        "glaucoma": _where_above(rules, rules.reliable_glaucoma_above),
    }


def trend(visits: Sequence[ResultRow]) -> Axes:
    """Days across, and cup-to-disc ratios up."""
    days = [visit.visit_date for visit in visits]
    return _over_days(min(days), max(days), 1, margin=0.15)


def volumes(days: Sequence[Summary], since: date, until: date) -> Axes:
    top = 2 * math.ceil(max((day.photographs for day in days), default=2) / 2)
    return replace(_over_days(since, until, top, margin=0.02), width=1200, height=220)


def _over_days(first: date, last: date, top: int, margin: float) -> Axes:
    start, end = first.toordinal(), last.toordinal()
    room = 0.6 + margin * abs(end - start)
    across = (min(start, end) - room, max(start, end) + room)
    return Axes(across, (0, top), {start: str(first), end: str(last)}, (0, top / 2, top))


def _where_above(rules: GlaucomaRules, probability: float) -> list[Point]:
    """The part of the plane where the SVM's p₁ exceeds a probability: its rectangle, cut by a straight line."""
    bounded = min(max(probability, 1e-300), 1 - 1e-16)
    (a, b, c), logit = rules.svm, math.log(bounded / (1 - bounded))
    corners = [(PLANE.x[i], PLANE.y[j]) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
    polygon = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        here, there = a * x0 + b * y0 + c - logit, a * x1 + b * y1 + c - logit
        if here > 0:
            polygon.append((x0, y0))
        if (here > 0) != (there > 0):
            share = here / (here - there)
            polygon.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
    return polygon
