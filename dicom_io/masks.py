"""Outlines to masks on the source's own pixel grid."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pipeline.findings import Ring


def rasterise(rings: Sequence[Ring], rows: int, columns: int) -> NDArray[np.uint8]:
    """1 for each pixel whose centre is inside an odd number of the rings, else 0."""
    return np.unpackbits(packed_mask(rings, rows, columns), axis=1, count=columns, bitorder="little")


def packed_mask(rings: Sequence[Ring], rows: int, columns: int) -> NDArray[np.uint8]:
    """The same at eight pixels a byte, as DICOM packs them. Each crossing inverts the rest of its row.

    OpenCV's fill also takes every pixel that an edge touches, which would widen each region by a pixel.
    """
    row, column = np.hstack([np.empty((2, 0), np.intp), *(_crossings(ring, rows, columns) for ring in rings)])
    mask, band = np.zeros((rows, columns // 8 + 1), np.uint8), slice(row.min(initial=rows), row.max(initial=0) + 1)
    np.bitwise_xor.at(mask, (row, column // 8), 0xFF)
    np.bitwise_xor.accumulate(mask[band], axis=1, out=mask[band])
    np.bitwise_xor.at(mask, (row, column // 8), ((1 << column % 8) - 1).astype(np.uint8))
    return mask[:, : (columns + 7) // 8]


def _crossings(ring: Ring, rows: int, columns: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Wherever an edge crosses a row's centre line: that row, and the first pixel to the right of the edge."""
    start = np.array(ring, float).reshape(-1, 2) - 0.5
    end = np.roll(start, -1, axis=0)
    first, last = np.ceil(np.sort([start[:, 1], end[:, 1]], axis=0)).clip(0, rows).astype(np.intp)
    counts = last - first
    edge = np.repeat(np.arange(len(start)), counts)
    row = first[edge] + np.arange(counts.sum()) - (counts.cumsum() - counts)[edge]
    (x0, y0), (x1, y1) = start[edge].T, end[edge].T
    return row, np.ceil(x0 + (row - y0) / (y1 - y0) * (x1 - x0)).clip(0, columns).astype(np.intp)
