"""From outlines to the bytes of a SEG, against OpenCV's fill and highdicom's binary Segmentation."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO

import cv2
import highdicom as hd
import numpy as np
from pydicom import dcmread
from pydicom.sr.codedict import codes

from benchmarks import targets
from benchmarks.bench import Bench
from benchmarks.camera import COMMON, LARGE, TINY, Shot
from benchmarks.tables import megabytes, milliseconds, print_table
from benchmarks.targets import Figure
from benchmarks.timing import medians
from dicom_io.encoding import encode
from dicom_io.origin import Origin, read_origin
from dicom_io.segmentation import segmentation
from pipeline.bundle import load_bundle
from pipeline.findings import Findings
from worker.screening import examine

HELD = Shot(COMMON), Shot(LARGE, diseased=True)
UNEVEN = Shot((2124, 2056))
"""Its rows are no whole number of bytes at one bit a pixel, so its SEG takes another form."""


def measure(bench: Bench) -> Iterator[Figure]:
    bundle, rows = load_bundle(device="cpu"), []
    for shot in Shot(TINY), UNEVEN, *HELD:
        (file,) = bench.camera.dicoms(shot, 1)
        origin, (findings,) = read_origin(file), examine(file, bundle)
        writers = [partial(write, origin, findings) for write in (_ours, _plain)]
        written = [write() for write in writers]
        _require_same_regions(*written)
        ours, plain = medians(writers, bench.scale(7, 1))
        sizes = [megabytes(len(each)) for each in written]
        rows.append([str(shot), str(len(findings.segments)), milliseconds(ours), milliseconds(plain), *sizes])
        if shot in HELD:
            yield Figure(targets.SEG, plain / ours, "{}×{}, {} segments".format(*shot.size, len(findings.segments)))
    print_table(["Photograph", "Segments", "Ours, ms", "highdicom, ms", "Our file", "Its file"], rows)


def _ours(origin: Origin, findings: Findings) -> bytes:
    made = segmentation(origin, findings, [])
    assert made is not None, findings.reason
    return encode(made)


def _plain(origin: Origin, findings: Findings) -> bytes:
    masks = np.zeros((len(findings.segments), origin.header.rows, origin.header.columns), np.uint8)
    for mask, segment in zip(masks, findings.segments, strict=True):
        cv2.fillPoly(mask, [np.array(ring).astype(np.int32) for ring in segment.rings], (1,))
    algorithm = hd.AlgorithmIdentificationSequence("plain", codes.DCM.ArtificialIntelligence, "1")
    descriptions = [
        hd.seg.SegmentDescription(
            number, segment.label.value, codes.SCT.Tissue, codes.SCT.Retina, "AUTOMATIC", algorithm
        )
        for number, segment in enumerate(findings.segments, 1)
    ]
    made = hd.seg.Segmentation(
        source_images=[origin.stand_in()],
        pixel_array=np.moveaxis(masks, 0, -1)[np.newaxis],
        segmentation_type="BINARY",
        segment_descriptions=descriptions,
        series_instance_uid=hd.UID(),
        series_number=1,
        sop_instance_uid=hd.UID(),
        instance_number=1,
        manufacturer="plain",
        manufacturer_model_name="plain",
        software_versions="1",
        device_serial_number="1",
    )
    buffer = BytesIO()
    made.save_as(buffer)
    return buffer.getvalue()


def _require_same_regions(ours: bytes, plain: bytes) -> None:
    """OpenCV also fills the pixels that an edge touches, so the two agree only nearly."""
    one, other = (dcmread(BytesIO(each)).pixel_array > 0 for each in (ours, plain))
    assert np.count_nonzero(one & other) > 0.9 * np.count_nonzero(one | other)
