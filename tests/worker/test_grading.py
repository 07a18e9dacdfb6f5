import numpy as np
import pytest
from pydicom import dcmread

from db import destinations, reviews
from db.errors import ConflictError
from db.models import Output
from db.reviews import Verdict
from pipeline.findings import Recommendation
from tests.db.records import column, frame, review, route, row, screen
from tests.parts.programs import dciodvfy_errors
from tests.parts.sources import retina, write_source
from worker import grading
from worker.errors import WorkerError


@pytest.fixture
def source(site):
    """The photograph of result 1."""
    dataset = dcmread(write_source(site.file("source.dcm"), retina(128), PatientName="Müller^Zoë"))
    header = {"sop_instance_uid": dataset.SOPInstanceUID, "study_instance_uid": dataset.StudyInstanceUID}
    destinations.configure(site.database, [route(kinds=["sc", "sr"])])
    screen(site.database, frame(kinds=["sc", "sr"]), path="source.dcm", patient_name="Müller^Zoë", **header)
    return dataset


def notice(site, source):
    paths = [site.file(path) for path in column(site.database, Output.path)[-2:]]
    assert [dciodvfy_errors(path) for path in paths] == [[], []]
    image, document = map(dcmread, paths)
    for each in image, document:
        assert (each.PatientName, each.StudyInstanceUID) == (source.PatientName, source.StudyInstanceUID)
    (predecessor,) = document.PredecessorDocumentsSequence[0].ReferencedSeriesSequence[0].ReferencedSOPSequence
    assert predecessor.ReferencedSOPInstanceUID == column(site.database, Output.sop_instance_uid)[1]
    assert image.SourceImageSequence[0].ReferencedSOPInstanceUID == source.SOPInstanceUID
    return image, document


def shows_a_retina(image):
    red, _, blue = image.pixel_array[610, 464].astype(int)
    return red > blue + 50


def test_a_correction_is_a_valid_report_that_names_what_it_supersedes(site, source):
    grading.grade(site, 1, Verdict(Recommendation.ROUTINE), "Große Papille,\n\x1b no notch \\ 眼.", "ann")
    image, document = notice(site, source)
    assert image.SeriesDescription == "Left eye: AI result CORRECTED to routine"
    assert all(part in image.ImageComments for part in ("which was refer", "By ann", "Große Papille, no notch \\ 眼."))
    assert "normal" not in image.ImageComments.lower()
    assert document.ContentSequence[1].ConceptCodeSequence[0].CodeValue == "ROUTINE"
    assert shows_a_retina(image)


@pytest.mark.parametrize("purged", [False, True])
def test_a_withdrawal_needs_no_file_and_shows_no_photograph(site, source, purged):
    if purged:
        site.file("source.dcm").unlink()
    grading.withdraw(site, 1, "Wrong patient.", "ann")
    image, document = notice(site, source)
    assert image.SeriesDescription == "Left eye: AI result WITHDRAWN"
    assert document.ContentSequence[2].TextValue == "Wrong patient."
    assert not shows_a_retina(image)
    assert np.ptp(image.pixel_array) > 200


def test_the_slower_of_two_graders_leaves_no_report_behind(site, source, monkeypatch):
    stale = reviews.draft(site.database, 1, Verdict(Recommendation.RETAKE), "Hazy.")
    review(site.database, 1)
    monkeypatch.setattr(reviews, "draft", lambda *_: stale)
    with pytest.raises(ConflictError):
        grading.grade(site, 1, stale.verdict, stale.comment, "bob")
    assert list(site.results_folder(1).iterdir()) == []


def test_a_correction_whose_report_cannot_be_written_is_not_stored(site, source):
    site.file("results").write_text("in the way")
    with pytest.raises(WorkerError, match="Nothing has changed"):
        grading.grade(site, 1, Verdict(Recommendation.ROUTINE), "Clear.", "ann")
    assert row(site.database, 1).review == "unreviewed"
