"""Findings to files: the report picture and the DICOM objects. It needs no network loaded."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import imagecodecs

from dicom_io.colour import Picture
from dicom_io.durable import write_durably
from dicom_io.header import Header
from dicom_io.kinds import ResultObject
from dicom_io.origin import Origin, read_origin
from dicom_io.results import write_results
from pipeline.card import Card
from pipeline.field import Field
from pipeline.findings import EyeSource, Findings, Recommendation
from pipeline.report import draw_report


@dataclass(frozen=True)
class Screening:
    """One frame's result, safely on disk."""

    frame: int
    """From 1."""
    findings: Findings
    report: Path
    """A PNG file."""
    objects: tuple[ResultObject, ...]
    pixel_sha256: str | None
    """Of the decoded picture, so that it is the same in any lossless form and under any header."""


def publish(
    origin: Origin,
    photograph: Picture | None,
    findings: Findings,
    card: Card,
    out: Path,
    note: str | None = None,
    field: Field | None = None,
) -> Screening:
    """Write the result under new UIDs. `note` is one more line for its reader."""
    note = " ".join(filter(None, [*origin.caveats, note])) or None
    with ThreadPoolExecutor(1) as aside:
        digest = aside.submit(_digest, photograph)
        report = draw_report(photograph, findings, card, note, field)
        png = aside.submit(imagecodecs.png_encode, report, level=1, filter=imagecodecs.PNG.FILTER.SUB)
        objects = write_results(origin, findings, report, [card.status, *filter(None, [note])], out)
    picture = out / f"report-{objects[0].sop_instance_uid}.png"
    write_durably(picture, bytes(png.result()))
    return Screening(origin.frame, findings, picture, objects, digest.result())


def report_failure(source: Path, cause: str, card: Card, out: Path) -> Screening:
    """Say that a photograph was not analysed, without touching the pixels that may be the cause."""
    origin = read_origin(source)
    return publish(origin, None, not_analysed(cause, card, origin.header), card, out)


def not_analysed(cause: str, card: Card, header: Header | None = None) -> Findings:
    eye = header.eye if header else None
    return Findings(Recommendation.NOT_ANALYSED, cause, card.version, eye, EyeSource.HEADER if eye else None)


def _digest(photograph: Picture | None) -> str | None:
    return None if photograph is None else hashlib.sha256(photograph.data).hexdigest()
