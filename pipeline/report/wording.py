"""The report's sentences. None calls an eye normal: a screening result does not say that."""

from pipeline.findings import ConfidenceRegion, Eye, EyeSource, Findings, Recommendation

UNVERIFIED = "AI result for this photograph only, not verified."
NOT_EXCLUDED = "This does not exclude mild retinopathy, early glaucoma, macular oedema or disease outside this view."
_REGIONS = {
    ConfidenceRegion.RELIABLE_GLAUCOMA: "reliable region",
    ConfidenceRegion.SUSPICIOUS: "suspicious region",
    ConfidenceRegion.RELIABLE_NORMAL: "reliable region",
}
_ACTIONS = {
    Recommendation.RETAKE: "Take the photograph again, or examine the eye. No disease has been excluded.",
    Recommendation.NOT_ANALYSED: "This picture has not been screened. No disease has been excluded.",
}


def headline(findings: Findings) -> str:
    return findings.recommendation.replace("_", " ").upper()


def decision(findings: Findings) -> str:
    return findings.reason or f"No referable disease was detected. {NOT_EXCLUDED}"


def action(findings: Findings) -> str:
    """What stands in place of the measurements when there are none."""
    return _ACTIONS.get(findings.recommendation, "The disc was not measured, so glaucoma has not been excluded.")


def eye(findings: Findings) -> tuple[str, str]:
    names = {Eye.RIGHT: "RIGHT EYE", Eye.LEFT: "LEFT EYE", None: "EYE UNKNOWN"}
    sources = {EyeSource.HEADER: "as stated in the header", EyeSource.PICTURE: "inferred from the picture", None: ""}
    return names[findings.eye], sources[findings.eye_source]


def glaucoma(findings: Findings) -> list[tuple[str, str]]:
    found = findings.glaucoma
    if found is None:
        return [("Glaucoma", "Not assessed")]
    defect = ("Detected" if found.rnfld_decides else "Possible") if found.rnfld else "Not detected"
    return [
        ("Glaucoma", found.diagnosis.capitalize()),
        ("Score", f"{found.probability:.2f}, {_REGIONS[found.confidence_region]}"),
        ("MCDR / vertical CDR", f"{found.mcdr:.2f} / {found.vcdr:.2f}"),
        ("ISNT score", f"{found.isnt_score:.2f}"),
        ("Nerve fibre defect", defect),
    ]


def retina(findings: Findings, threshold: float) -> list[tuple[str, str]]:
    found = findings.retina
    if found is None:
        return [("Retinal disease", "Not assessed")]
    rows = [
        ("Retinal disease", "Detected" if found.diseased else "Not detected"),
        ("Score", f"{found.probability:.2f}, refers from {threshold:.2f}"),
    ]
    return [*rows, ("Salient patches", str(len(found.patches) or "None localised"))] if found.diseased else rows
