"""Photographs for the browser, which draws the outlines over them."""

from io import BytesIO
from threading import Semaphore
from typing import NamedTuple

import numpy as np
from fastapi import APIRouter, Response
from PIL import Image

from db.cases import read_result
from db.errors import NotFoundError
from db.rows import ResultRow
from dicom_io.errors import DicomError
from dicom_io.header import read_header
from pipeline.findings import Findings, Label
from worker.pictures import stored_photograph
from worker.site import Site
from worker.web.access import Viewer
from worker.web.context import RowId, ThisSite

router = APIRouter()

GONE = "This picture is no longer stored, or could not be decoded."
# A decoded photograph can take hundreds of megabytes, and a page asks for several at once.
_turns = Semaphore(2)


class Box(NamedTuple):
    """In the photograph's pixels, and in the order of SVG's viewBox."""

    left: int
    top: int
    width: int
    height: int


def whole_box(site: Site, row: ResultRow) -> Box | None:
    """None if there is no photograph to show."""
    try:
        header = read_header(site.file(row.path))
    except (OSError, DicomError):
        return None
    return Box(0, 0, header.columns, header.rows) if header.columns and header.rows else None


def disc_box(findings: Findings) -> Box | None:
    """A square about the disc, twice as wide as it."""
    for segment in findings.segments:
        if segment.label is Label.DISC:
            ring = np.array(segment.rings[0])
            (x, y), reach = (ring.min(axis=0) + ring.max(axis=0)) / 2, max(1, round(np.ptp(ring, axis=0).max()))
            return Box(round(x) - reach, round(y) - reach, 2 * reach, 2 * reach)
    return None


@router.get("/results/{result_id}/photograph.jpg")
def photograph(site: ThisSite, actor: Viewer, result_id: RowId) -> Response:
    return _jpeg(site, read_result(site.database, result_id, actor)[0], None)


@router.get("/results/{result_id}/disc.jpg")
def disc(site: ThisSite, actor: Viewer, result_id: RowId) -> Response:
    row, findings = read_result(site.database, result_id, actor)
    return _jpeg(site, row, disc_box(findings))


@router.get("/results/{result_id}/report.png")
def report(site: ThisSite, actor: Viewer, result_id: RowId) -> Response:
    row, _ = read_result(site.database, result_id, actor)
    try:
        return Response(site.file(row.report).read_bytes(), media_type="image/png")
    except FileNotFoundError:
        raise NotFoundError(GONE) from None


def _jpeg(site: Site, row: ResultRow, box: Box | None) -> Response:
    with _turns:
        pixels = stored_photograph(site, row)
        if pixels is None:
            raise NotFoundError(GONE)
        picture, encoded = Image.fromarray(pixels), BytesIO()
        if box:
            picture = picture.crop((box.left, box.top, box.left + box.width, box.top + box.height))
        # Subsampled colour would blur the smallest haemorrhages.
        picture.save(encoded, "JPEG", quality=95, subsampling=0)
    return Response(encoded.getvalue(), media_type="image/jpeg")
