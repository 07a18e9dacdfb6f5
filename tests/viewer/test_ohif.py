"""Set OHIF_SCREENSHOTS to a folder to keep a picture of each view."""

import os
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image
from pydicom import dcmread

from dicom_io.segmentation import COLOURS
from dicom_io.sending import send
from pipeline.findings import Label
from tests.parts.sources import retina, write_source
from tests.viewer.ohif import open_study
from worker.screening import screen

pytestmark = pytest.mark.viewer

# Where the disc is in the sample photograph, read off it in fractions of its width.
DISC_CENTRE, DISC_RADIUS = (0.16, 0.455), 0.07


def tinted(shot, label):
    """The pixels of a segment's outline, which OHIF draws in the segment's own colour."""
    return np.argwhere(np.abs(shot.astype(int) - COLOURS[label]).max(axis=2) < 70)[:, ::-1]


def place_of(photograph, shot):
    """The left, top and width at which the viewport shows a photograph, found by matching it."""

    def match(width):
        scaled = cv2.resize(photograph[..., 0], (width, width), interpolation=cv2.INTER_AREA)
        _, score, _, corner = cv2.minMaxLoc(cv2.matchTemplate(shot[..., 0].copy(), scaled, cv2.TM_CCOEFF_NORMED))
        return score, *corner, width

    score, *place = max(map(match, range(int(0.9 * len(shot)), len(shot) + 1, 4)))
    return place if score > 0.9 else None


def shows(picture, shot):
    """Whether a landscape picture fills the viewport's width."""
    height = round(shot.shape[1] * picture.shape[0] / picture.shape[1])
    top = (len(shot) - height) // 2
    small = [cv2.resize(each, (96, 54), interpolation=cv2.INTER_AREA) for each in (picture, shot[top : top + height])]
    return np.corrcoef(small[0].ravel(), small[1].ravel())[0, 1] > 0.9


def keep(viewer, name):
    if folder := os.environ.get("OHIF_SCREENSHOTS"):
        viewer.page.screenshot(path=Path(folder) / f"{name}.png")


@pytest.mark.parametrize(("width", "spacing"), [(1024, [0.01, 0.01]), (1001, None)])
def test_ohif_shows_the_overlay_on_the_disc_and_both_reports(width, spacing, orthanc, bundle, tmp_path):
    photograph = retina(width)
    source = write_source(
        tmp_path / "source.dcm", photograph, SeriesDescription="Colour photograph", PixelSpacing=spacing
    )
    # Without patches, which would tint the disc's outline wherever they cover it.
    card = bundle.card.model_copy(update={"retina": bundle.card.retina.model_copy(update={"threshold": 1})})
    [result] = screen(source, replace(bundle, card=card), tmp_path)
    assert all(outcome.ok for outcome in send(orthanc.peer, [source, *(each.path for each in result.objects)]))

    with open_study(orthanc, dcmread(source).StudyInstanceUID) as viewer:
        viewer.open_series("AI values")
        viewer.page.get_by_text("Mean cup-to-disc ratio: 0.").wait_for()
        viewer.page.get_by_role("button", name="No", exact=True).click()
        viewer.wait_for_viewport(lambda shot: place_of(photograph, shot), "the photograph under the SR")
        keep(viewer, f"sr-{width}")

        viewer.open_series("AI outlines")
        viewer.page.get_by_role("button", name="Yes").click()
        shot = viewer.wait_for_viewport(
            lambda shot: len(tinted(shot, Label.DISC)) > 200 and place_of(photograph, shot), "the overlay"
        )
        keep(viewer, f"seg-{width}")

        viewer.open_series("AI report")
        report = np.array(Image.open(result.report))
        viewer.wait_for_viewport(lambda shot: shows(report, shot), "the report picture")
        keep(viewer, f"sc-{width}")

    left, top, shown_width = place_of(photograph, shot)
    outline = (tinted(shot, Label.DISC) - (left, top)) / shown_width
    low, high = np.percentile(outline, [1, 99], axis=0)
    assert np.linalg.norm((low + high) / 2 - DISC_CENTRE) < DISC_RADIUS / 3
    assert np.allclose((high - low) / 2, DISC_RADIUS, rtol=0.3)
