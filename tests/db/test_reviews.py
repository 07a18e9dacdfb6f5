from datetime import date

import pytest

from db import destinations, jobs, outbox, reviews
from db.cases import first_result, read_case
from db.errors import ConflictError, LeaseLostError, NotFoundError, RequestError
from db.models import Delivery, Study
from db.reviews import Verdict
from pipeline.findings import Eye, Recommendation
from tests.db.records import (
    claim,
    column,
    deliver,
    found,
    frame,
    reanalyse,
    review,
    route,
    row,
    screen,
    shot,
    visit,
    withdraw,
)
from tests.parts.findings import example_findings


def test_a_correction_replaces_what_is_unsent_and_no_reanalysis_overrides_it(database):
    destinations.configure(database, [route(kinds=["sc"])])
    screen(database, shot("R", "routine"))
    assert not review(database, 1, "refer", glaucoma=True).agrees
    reanalyse(database, 1, shot("R", "routine"))
    assert column(database, Delivery.state) == ["cancelled", "pending"]
    now = row(database, 2)
    assert (now.recommendation, now.verdict, now.review, now.study_outcome) == (
        "routine",
        "refer",
        "corrected",
        "refer",
    )
    assert column(database, Study.unreviewed) == [0]


def test_agreeing_sends_nothing_unless_it_undoes_a_correction(database):
    destinations.configure(database, [route(kinds=["sc"])])
    screen(database)
    deliver(database)
    assert review(database, 1).glaucoma
    assert len(column(database, Delivery.id)) == 1
    review(database, 1, "refer", eye=Eye.RIGHT)
    assert column(database, Study.right_outcome) == ["refer"]
    assert review(database, 1).agrees
    assert column(database, Delivery.state) == ["delivered", "cancelled", "pending"]
    deliver(database)
    assert row(database, 1).delivery == "delivered"


def test_a_more_urgent_reanalysis_returns_a_reviewed_study_to_the_grader(database):
    visit(database, shot("R", "routine"), shot("L", "routine"))
    review(database, 1)
    review(database, 2)
    reanalyse(database, 1, shot("R", "refer"))
    assert (row(database, 3).verdict, row(database, 3).study_outcome) == ("routine", "review")
    assert read_case(database, 3, "tester").unreviewed == (3,)
    review(database, 3, "routine")
    assert (column(database, Study.outcome), column(database, Study.unreviewed)) == (["routine"], [0])


def test_agreeing_that_an_analysis_failed_does_not_hide_a_later_one(database):
    destinations.configure(database, [route(kinds=["sc"])])
    screen(database, shot("R", "not_analysed"))
    review(database, 1)
    reanalyse(database, 1, shot("R", "refer"))
    assert (row(database, 2).verdict, row(database, 2).review, row(database, 2).delivery) == (
        "refer",
        "unreviewed",
        "pending",
    )


def test_a_verdict_that_makes_no_sense_or_comes_late_is_refused(database):
    screen(database, shot(None, "retake"))
    for verdict, comment, cause in [
        (Verdict(Recommendation.REFER), " \0 ", "say why"),
        (Verdict(Recommendation.REFER), "x" * 1001, "room for"),
        (Verdict(Recommendation.ROUTINE), "Clear.", "which eye"),
        (Verdict(Recommendation.ROUTINE, Eye.LEFT, glaucoma=True), "Clear.", "cannot be `routine`"),
    ]:
        with pytest.raises(RequestError, match=cause):
            reviews.draft(database, 1, verdict, comment)
    late = reviews.draft(database, 1, None, "")
    review(database, 1, "refer")
    with pytest.raises(ConflictError, match="just been reviewed"):
        reviews.store(database, late, "second")
    reanalyse(database, 1, frame())
    with pytest.raises(ConflictError, match="replaced"):
        review(database, 1)
    withdraw(database, 2)
    with pytest.raises(ConflictError, match="withdrawn"):
        review(database, 2)


def test_a_withdrawal_stops_analyses_and_deliveries_and_owes_its_report(database):
    destinations.configure(database, [route()])
    screen(database, frame(1), frame(2))
    jobs.reanalyse(database, 1)
    running = claim(database)
    withdraw(database, 2)
    with pytest.raises(LeaseLostError):
        jobs.finish(database, running.lease, [frame()])
    assert column(database, Delivery.state) == ["cancelled"] * 4 + ["pending"]
    assert (found(database), found(database, withdrawn=True), column(database, Study.outcome)) == ([], [2, 1], [None])
    assert not jobs.reanalyse(database, 1)
    with pytest.raises(NotFoundError):
        first_result(database, 1)


def test_whoever_has_the_result_hears_of_its_withdrawal_whatever_its_settings(database):
    destinations.configure(database, [route(kinds=["seg"], shadow=True), route("trial", ["sc"], shadow=True)])
    screen(database)
    outbox.release(database, "pacs")
    deliver(database)
    withdraw(database, 1)
    assert column(database, Delivery.state) == ["delivered", "cancelled", "pending", "held"]


@pytest.mark.parametrize(("eye", "other"), [("L", {}), ("R", {"patient_id": "P-2"}), ("R", {"issuer": "ELSEWHERE"})])
def test_the_same_pixels_elsewhere_flag_both_until_one_is_withdrawn(database, eye, other):
    visit(database, shot("R", "routine", "same"), shot("L", "routine"))
    review(database, 1)
    screen(database, shot(eye, "routine", "same"), **other)
    assert (found(database, flagged=True), column(database, Study.outcome)) == ([3, 1], ["review"] * 2)
    case = read_case(database, 1, "tester")
    assert ([twin.id for twin in case.twins], case.unreviewed) == ([3], (1, 2))
    withdraw(database, 3)
    assert (found(database, flagged=True), column(database, Study.outcome)) == ([], ["routine", None])


def test_a_copy_under_the_same_eye_and_blank_frames_are_not_flagged(database):
    for patient in "AB":
        screen(database, shot("R", "refer", "same"))
        screen(database, shot("R", "retake", "black"), patient_id=patient)
    assert found(database, flagged=False) == [4, 3, 2, 1]


def test_a_case_has_its_fellow_eye_and_only_this_eyes_earlier_visits(database):
    visit(database, shot("R", "routine", mcdr=0.4), shot("L", "routine"), study_date=date(2023, 1, 1))
    visit(database, shot("R", "routine", mcdr=0.3), study_date=date(2022, 1, 1))
    screen(database, shot("R", "routine"), study_date=date(2024, 1, 1))
    withdraw(database, 4)
    screen(database, shot("R", "routine"), issuer="ELSEWHERE")
    screen(database, shot("R", "routine"), study_date=date(2026, 1, 1))
    visit(database, shot("L", "routine", mcdr=0.5), shot("L", "retake"), shot("R", "refer"))
    assert first_result(database, row(database, 7).study_id) == 9
    case = read_case(database, 9, "tester")
    assert [each.mcdr for each in case.trend] == [0.3, 0.4, 0.7]
    assert (case.fellow.id, case.asymmetry.mcdr) == (7, pytest.approx(0.2))
    assert case.findings.segments == example_findings().segments


def test_patients_without_an_id_share_no_trend(database):
    screen(database, patient_id="")
    screen(database, patient_id="")
    case = read_case(database, 2, "tester")
    assert ([each.id for each in case.trend], case.findings) == ([2], example_findings())


def test_examples_are_the_nearest_confirmed_cases_of_other_patients(database):
    screen(database)
    review(database, 1)
    others = [("A", 0.5, True), ("B", 0.7, False), ("C", 0.69, True), ("C", 0.68, True), ("D", 0.7, True)]
    for number, (patient, mcdr, rnfld) in enumerate(others, 2):
        screen(database, shot("L", "refer", mcdr=mcdr, rnfld=rnfld), patient_id=patient)
        review(database, number)
    withdraw(database, 6)
    screen(database, patient_id="unreviewed")
    screen(database, patient_id="healthy")
    review(database, 8, "routine")
    examples = read_case(database, 1, "tester").examples
    assert [(each.id, each.graded_glaucoma) for each in examples] == [(4, True), (2, True), (3, True), (8, False)]
