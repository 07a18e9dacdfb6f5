"""One DICOM file's way through the product: decode, analyse, draw the report, write the objects."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from dicom_io.colour import Picture
from dicom_io.errors import PixelError
from dicom_io.header import Header, read_header
from dicom_io.limits import DEFAULT_LIMITS, Limits
from dicom_io.origin import read_origin
from dicom_io.pixels import decode_frames
from pipeline.analysis import analyse
from pipeline.bundle import Bundle
from pipeline.field import Field, find_field
from pipeline.findings import Findings
from worker.publishing import Screening, not_analysed, publish


def screen(
    source: Path, bundle: Bundle, out: Path, *, note: str | None = None, limits: Limits = DEFAULT_LIMITS
) -> list[Screening]:
    """One result for each frame, written to `out`. Pixels that cannot be decoded give `not_analysed`."""
    origin = read_origin(source)
    return [
        publish(replace(origin, frame=frame), photograph, findings, bundle.card, out, note, field)
        for frame, (photograph, field, findings) in enumerate(_analysed(source, origin.header, bundle, limits), 1)
    ]


def examine(source: Path, bundle: Bundle, limits: Limits = DEFAULT_LIMITS) -> list[Findings]:
    """What `screen` would find, with nothing written."""
    return [findings for *_, findings in _analysed(source, read_header(source), bundle, limits)]


def _analysed(
    source: Path, header: Header, bundle: Bundle, limits: Limits
) -> Iterator[tuple[Picture | None, Field | None, Findings]]:
    for frame in decode_frames(source, header, limits):
        if isinstance(frame, PixelError):
            yield None, None, not_analysed(str(frame), bundle.card, header)
        else:
            field = find_field(frame)
            yield frame, field, analyse(frame, bundle, header.eye, field)
