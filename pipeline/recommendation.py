"""What a screening programme should do with a photograph, and why."""

from collections.abc import Sequence

from pipeline.findings import ConfidenceRegion, GlaucomaAssessment, Recommendation, RetinaAssessment

LARGE_VCDR = 0.7


def recommend(
    *,
    rejection: str | None = None,
    glaucoma: GlaucomaAssessment | None = None,
    retina: RetinaAssessment | None = None,
    concerns: Sequence[str] = (),
) -> tuple[Recommendation, str | None]:
    """The first recommendation that applies, and its reason.

    `rejection` says why the picture is no fundus photograph. `concerns` say why an assessment is missing or in doubt.
    Semicolons part the reason's clauses: a `review` with one clause and one assessment has no other doubt.
    """
    if rejection:
        return Recommendation.NOT_ANALYSED, _sentence([rejection])
    if glaucoma is None and retina is None:
        return Recommendation.RETAKE, _sentence(concerns or ["nothing could be assessed"])
    doubts = [*_glaucoma_doubts(glaucoma), *concerns]
    if referrals := _referrals(glaucoma, retina):
        return Recommendation.REFER, _sentence(referrals + doubts)
    if doubts or glaucoma is None or retina is None:
        return Recommendation.REVIEW, _sentence(doubts or ["one assessment is missing"])
    return Recommendation.ROUTINE, None


def _referrals(glaucoma: GlaucomaAssessment | None, retina: RetinaAssessment | None) -> list[str]:
    reasons = []
    if retina and retina.diseased:
        reasons.append("signs of retinal disease" + ("" if retina.patches else ", though none could be localised"))
    if glaucoma and glaucoma.confidence_region is ConfidenceRegion.RELIABLE_GLAUCOMA:
        reasons.append(f"a glaucomatous rim (MCDR {glaucoma.mcdr:.2f}, ISNT score {glaucoma.isnt_score:.2f})")
    if glaucoma and glaucoma.rnfld and glaucoma.rnfld_decides:
        reasons.append("a nerve fibre layer defect")
    return reasons


def _glaucoma_doubts(glaucoma: GlaucomaAssessment | None) -> list[str]:
    if glaucoma is None:
        return []
    doubts = {
        "the rim lies in the suspicious region": glaucoma.confidence_region is ConfidenceRegion.SUSPICIOUS,
        f"a vertical cup-to-disc ratio of {glaucoma.vcdr:.2f}": glaucoma.vcdr >= LARGE_VCDR,
        "a possible nerve fibre layer defect": glaucoma.rnfld and not glaucoma.rnfld_decides,
    }
    return [doubt for doubt, found in doubts.items() if found]


def _sentence(clauses: Sequence[str]) -> str:
    text = "; ".join(clauses)
    return f"{text[0].upper()}{text[1:]}."
