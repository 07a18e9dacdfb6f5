from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db import jobs
from db.models import Study
from db.outcomes import Evidence, is_partial, judge_study
from db.states import Outcome
from db.worklist import StudyFilters, worklist
from pipeline.findings import ConfidenceRegion, Eye, RetinaAssessment
from pipeline.recommendation import recommend
from tests.db.records import claim, column, frame, reanalyse, receive, review, screen, shot, visit, withdraw
from tests.parts.findings import example_findings

KINDS = {
    "refer": (Outcome.REFER, None),
    "review": (Outcome.REVIEW, None),
    "retake": (Outcome.RETAKE, None),
    "disc": (Outcome.REVIEW, None, True, False),
    "macula": (Outcome.REVIEW, None, False, True),
    "routine": (Outcome.ROUTINE, None, True, True),
}
EYES = {"R": Eye.RIGHT, "L": Eye.LEFT, "?": None}
photographs = st.lists(st.sampled_from([f"{eye}:{kind}" for eye in EYES for kind in KINDS]), max_size=6)


def judge(words):
    return judge_study([Evidence(EYES[word[0]], *KINDS[word[2:]]) for word in words])[0]


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("R:routine L:routine", "routine"),
        ("R:routine", "incomplete"),
        ("R:routine ?:routine", "incomplete"),
        ("R:routine L:retake", "retake"),
        ("R:routine ?:retake", "retake"),
        ("R:routine L:retake L:routine ?:retake", "routine"),
        ("R:refer R:routine L:routine", "refer"),
        ("R:review R:routine L:retake", "review"),
        ("R:routine L:routine ?:refer", "refer"),
        ("R:routine L:disc", "review"),
        ("R:routine L:disc L:disc L:retake", "review"),
        ("R:routine L:disc L:macula", "routine"),
        ("R:macula L:disc", "review"),
    ],
)
def test_a_studys_outcome(words, outcome):
    assert judge(words.split()) == outcome


@given(words=photographs)
def test_nothing_clears_a_referral_and_order_does_not_matter(words):
    assert judge(words) == judge(reversed(words))
    assert (judge(words) == "refer") == any(word.endswith("refer") for word in words)
    if judge(words) == "routine":
        assert not any(word.endswith("review") for word in words)
        assert all(f"{eye}:routine" in words or {f"{eye}:disc", f"{eye}:macula"} <= set(words) for eye in "RL")


def half(*concerns, **assessed):
    assessed = {"glaucoma": None, "retina": None, **assessed}
    recommendation, reason = recommend(**assessed, concerns=["the other part is out of view", *concerns])
    return frame(recommendation=recommendation, reason=reason, **assessed)


DISC = replace(example_findings().glaucoma, confidence_region=ConfidenceRegion.RELIABLE_NORMAL, vcdr=0.4, rnfld=False)
MACULA = RetinaAssessment(False, 0.01)


def test_half_an_assessment_clears_its_part_only_if_nothing_else_is_in_doubt():
    assert is_partial(half(glaucoma=DISC).findings)
    assert is_partial(half(retina=MACULA).findings)
    assert not is_partial(half("the picture is hazy", retina=MACULA).findings)
    assert not is_partial(half(glaucoma=replace(DISC, vcdr=0.8)).findings)
    assert not is_partial(half(retina=RetinaAssessment(True, 0.9)).findings)


def test_the_outcome_follows_the_photographs_as_they_arrive(database):
    outcomes = []
    for each in shot("R", "routine"), shot("L", "retake"), half(glaucoma=DISC), half(retina=MACULA):
        screen(database, each, study_instance_uid="1.1")
        outcomes += column(database, Study.outcome)
    assert outcomes == ["incomplete", "retake", "review", "routine"]
    receive(database, study_instance_uid="1.1")
    assert column(database, Study.outcome) == ["incomplete"]
    jobs.set_aside(database, claim(database).lease, shot("L", "not_analysed"))
    assert column(database, Study.outcome) == ["incomplete"]
    jobs.retry(database)
    jobs.finish(database, claim(database).lease, [shot("L", "refer")])
    assert [column(database, each) for each in (Study.outcome, Study.right_outcome)] == [["refer"], ["routine"]]


def test_a_graders_doubt_is_cleared_neither_by_the_other_half_nor_by_a_reanalysis(database):
    visit(database, shot("R", "routine"), half(glaucoma=DISC), half(retina=MACULA))
    assert not review(database, 2, "review", glaucoma=True).agrees
    visit(database, shot("R", "routine"), shot("L", "review"), half(retina=MACULA))
    review(database, 5)
    reanalyse(database, 5, half(glaucoma=DISC))
    assert column(database, Study.outcome) == ["review"] * 2


def test_two_patients_under_one_study_uid_do_not_add_up(database):
    screen(database, shot("R", "routine"), study_instance_uid="1.1")
    screen(database, shot("L", "routine"), study_instance_uid="1.1", patient_id="other")
    assert column(database, Study.outcome) == ["incomplete"] * 2


def listed(database, share=0, offset=0, limit=50, **filters):
    page = worklist(database, StudyFilters(**filters), "tester", routine_share=share, offset=offset, limit=limit)
    return [study.id for study in page.rows] + ["more"] * page.more


def test_the_worklist_is_most_urgent_first_and_empties_as_it_is_worked(database):
    visit(database, shot("R", "routine"), shot("L", "routine"))
    visit(database, shot("R", "retake"), patient_id="P-2", accession_number="A-2")
    visit(database, shot("R", "refer"), shot("L", "routine"))
    visit(database, shot("R", "refer"))
    assert (listed(database), listed(database, share=1)) == ([3, 4, 2], [3, 4, 2, 1])
    assert listed(database, offset=1, limit=1) == [4, "more"]
    assert listed(database, patient="p-2") == listed(database, accession="a-2") == [2]
    assert listed(database, outcome=Outcome.REFER) == [3, 4]
    review(database, 4)
    assert listed(database) == [3, 4, 2]
    review(database, 5)
    withdraw(database, 6)
    assert (listed(database), listed(database, everything=True)) == ([2], [3, 2, 1])


def test_the_routine_sample_is_the_studies_whose_lot_is_below_the_share(database):
    for _ in range(4):
        visit(database, shot("R", "routine"), shot("L", "routine"))
    draws = column(database, Study.draw)
    share = sorted(draws)[2]
    assert listed(database, share) == [number for number, draw in enumerate(draws, 1) if draw < share]
    assert len(listed(database, share)) == 2
