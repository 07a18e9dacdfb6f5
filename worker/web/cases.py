"""The pages for one result, and the forms on them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from db.cases import first_result
from db.errors import RequestError
from db.reviews import Verdict
from pipeline.card import Card
from pipeline.findings import Eye, Recommendation
from worker import grading
from worker.site import Site
from worker.web import api, charts, parameters, pictures
from worker.web.access import Admin, Reviewer, Viewer
from worker.web.context import CardInUse, RowId, ThisSite
from worker.web.rendering import render

router = APIRouter()


class ReviewForm(parameters.Parameters):
    csrf: str
    choice: Recommendation | Literal["agree"]
    eye: Eye | None = None
    glaucoma: bool | None = None
    retinal_disease: bool | None = None
    comment: parameters.Text = ""
    then: parameters.Number | None = None
    """The study's next photograph that awaits a grader."""

    def correction(self) -> Verdict | None:
        return None if self.choice == "agree" else Verdict(self.choice, self.eye, self.glaucoma, self.retinal_disease)


class WithdrawalForm(parameters.Withdrawal):
    csrf: str


@router.get("/studies/{study_id}")
def study(site: ThisSite, actor: Viewer, study_id: RowId) -> Response:
    return RedirectResponse(f"/results/{first_result(site.database, study_id)}", 303)


@router.get("/results/{result_id}")
def case(request: Request, site: ThisSite, card: CardInUse, actor: Viewer, result_id: RowId) -> Response:
    return _case_page(request, site, card, actor, result_id)


@router.get("/results/{result_id}/provenance")
def provenance(request: Request, site: ThisSite, actor: Viewer, result_id: RowId) -> Response:
    return render(request, "provenance", found=api.read_provenance(site, actor, result_id))


@router.post("/results/{result_id}/reviews")
def review(
    request: Request,
    site: ThisSite,
    card: CardInUse,
    actor: Reviewer,
    result_id: RowId,
    form: Annotated[ReviewForm, Form()],
) -> Response:
    try:
        grading.grade(site, result_id, form.correction(), form.comment, actor)
    except RequestError as error:
        return _case_page(request, site, card, actor, result_id, form, str(error))
    return RedirectResponse(f"/results/{form.then}#saved" if form.then else "/#saved", 303)


@router.post("/results/{result_id}/withdrawal")
def withdraw(site: ThisSite, actor: Admin, result_id: RowId, form: Annotated[WithdrawalForm, Form()]) -> Response:
    api.withdraw(site, actor, result_id, form)
    return RedirectResponse(f"/results/{result_id}", 303)


def _case_page(
    request: Request,
    site: Site,
    card: Card,
    actor: str,
    result_id: int,
    typed: ReviewForm | None = None,
    problem: str | None = None,
) -> Response:
    found = api.read_case(site, actor, result_id)
    # Another bundle's regions and thresholds would misexplain the result.
    judge = card if card.version == found.result.model_version else None
    return render(
        request,
        "case",
        422 if problem else 200,
        case=found,
        card=judge,
        frame=pictures.whole_box(site, found.result),
        disc=pictures.disc_box(found.findings),
        regions=charts.regions(judge.glaucoma) if judge else {},
        typed=typed.model_dump(mode="json") if typed else {},
        problem=problem,
    )
