"""The photograph behind a stored result."""

from itertools import islice

from db.rows import ResultRow
from dicom_io.colour import Picture
from dicom_io.errors import HeaderError, PixelError
from dicom_io.header import read_header
from dicom_io.pixels import decode_frames
from worker.site import Site


def stored_photograph(site: Site, row: ResultRow) -> Picture | None:
    """None if its file is gone or cannot be decoded."""
    path = site.file(row.path)
    try:
        frames = decode_frames(path, read_header(path), site.settings.limits)
    except HeaderError:
        return None
    frame = next(islice(frames, row.frame - 1, None), None)
    return None if isinstance(frame, PixelError) else frame
