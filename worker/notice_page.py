"""The picture of a correction or a withdrawal, the size of the report that it supersedes."""

import numpy as np

from dicom_io.colour import Picture
from dicom_io.notices import Notice
from pipeline.findings import EYE_NAMES
from pipeline.report.canvas import BLACK, GREY, LINE, PAGE, WHITE, Canvas
from pipeline.report.overlays import draw_picture


def draw_notice(notice: Notice, photograph: Picture | None) -> Picture:
    page = Canvas(np.empty((1080, 1920, 3), np.uint8))
    page.flood(PAGE)
    head = page.part(24, 20, 1872, 120)
    head.flood(WHITE)
    head.text(32, 60, notice.title.upper(), 64, BLACK, bold=True)
    head.text(head.width - 32, 60, EYE_NAMES[notice.eye].upper(), 44, BLACK, bold=True, align=1)
    if photograph is not None:
        draw_picture(page.part(24, 170, 880, 880), photograph)
    left = 56 if photograph is None else 950
    body = page.part(left, 170, 1880 - left, 880)
    body.part(0, 0, body.width, 360).paragraph(notice.statement, 36)
    body.part(0, 380, body.width, 2).flood(LINE)
    body.part(0, 400, body.width, 380).paragraph(f"“{notice.comment}”", 32)
    body.part(0, 800, body.width, 80).paragraph(notice.signature, 26, GREY)
    return page.pixels
