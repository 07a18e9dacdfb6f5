"""The report's layout, at 1920×1080."""

import numpy as np

from pipeline.card import Card
from pipeline.field import Field, find_field
from pipeline.findings import Findings, Recommendation
from pipeline.geometry import View
from pipeline.photograph import Pixels
from pipeline.report import charts, overlays, wording
from pipeline.report.canvas import BLACK, BLUE, GREY, LINE, PAGE, VERMILION, WHITE, YELLOW, Canvas

_BADGES = {
    Recommendation.REFER: (VERMILION, WHITE),
    Recommendation.REVIEW: (YELLOW, BLACK),
    Recommendation.ROUTINE: (BLUE, WHITE),
    Recommendation.RETAKE: (GREY, BLACK),
    Recommendation.NOT_ANALYSED: (GREY, BLACK),
}


def draw_report(
    photograph: Pixels | None, findings: Findings, card: Card, note: str | None = None, found: Field | None = None
) -> Pixels:
    """The report. `photograph` is None if it could not be read, and `note` is one more line for its foot.

    `found` is the photograph's field, if that is known.
    """
    page = Canvas(np.empty((1080, 1920, 3), np.uint8))
    page.flood(PAGE)
    _head(page.part(24, 20, 1872, 120), findings)
    field = found or find_field(photograph) if photograph is not None and findings.segments else None
    if field:
        overlays.draw_view(page.part(24, 160, 790, 790), field, View(), findings.segments)
        overlays.draw_legend(page.part(24, 954, 830, 34), findings.segments)
    elif photograph is not None:
        overlays.draw_picture(page.part(24, 160, 790, 790), photograph)
    if field and findings.glaucoma and findings.eye:
        overlays.draw_disc(page.part(894, 160, 430, 430), field, findings.segments, findings.eye)
        charts.draw_rim(page.part(838, 616, 500, 370), findings.glaucoma, card.glaucoma)
        charts.draw_plane(page.part(1376, 616, 520, 370), findings.glaucoma, card.glaucoma)
    else:
        page.part(870, 616, 1000, 200).paragraph(wording.action(findings), 34, align=0.5)
    _table(page.part(1376, 160, 520, 260), wording.glaucoma(findings))
    _table(page.part(1376, 430, 520, 160), wording.retina(findings, card.retina.threshold))
    _foot(page.part(24, 996, 1872, 84), findings, card, note)
    return page.pixels


def _head(head: Canvas, findings: Findings) -> None:
    (fill, ink), badge = _BADGES[findings.recommendation], head.part(0, 0, 400, 120)
    badge.flood(fill)
    word = wording.headline(findings)
    badge.text(200, 60, word, 68 if len(word) < 8 else 44, ink, bold=True, align=0.5)
    head.part(428, 0, 1080, 120).paragraph(wording.decision(findings), 30)
    name, source = wording.eye(findings)
    head.text(head.width, 42, name, 44, bold=True, align=1)
    head.text(head.width, 92, source, 22, GREY, align=1)


def _table(table: Canvas, rows: list[tuple[str, str]]) -> None:
    """The first row is the verdict."""
    table.part(0, 52, table.width, 2).flood(LINE)
    for number, (name, value) in enumerate(rows):
        y, size = (38 + 44 * number, 24) if number else (24, 30)
        table.text(0, y, name, size, GREY if number else WHITE)
        table.text(table.width, y, value, size, bold=not number, align=1)


def _foot(foot: Canvas, findings: Findings, card: Card, note: str | None) -> None:
    foot.part(0, 0, foot.width, 2).flood(LINE)
    width = foot.text(0, 24, wording.UNVERIFIED, 24, bold=True)
    foot.part(width + 20, 6, foot.width - width - 20, 36).paragraph(card.status, 24, align=1)
    width = foot.text(foot.width, 60, f"fundus-pacs model {findings.model_version}", 20, GREY, align=1)
    foot.part(0, 44, foot.width - width - 20, 34).paragraph(note or "", 24, YELLOW)
