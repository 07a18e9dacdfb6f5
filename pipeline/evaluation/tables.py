"""The tables that `evaluate` gives. Prevalence differs by source, so each source has its own row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pipeline.evaluation.cases import Case
from pipeline.evaluation.statistics import Estimate, auc, correlation, mean, share
from pipeline.findings import ConfidenceRegion, Glaucoma, Label, Recommendation

Figures = Mapping[str, Estimate | None]
Cases = Sequence[Case]

_GROUPS = {
    "myopic": ("myopi",),
    "mild retinopathy": ("mild npdr", "mild non"),
    "glaucoma suspect": ("glaucoma suspect", "suspected glaucoma"),
    "cataract": ("cataract",),
}
"""By words in the manifest's `diagnosis`."""


@dataclass(frozen=True)
class Table:
    title: str
    rows: Mapping[str, Figures]


def diagnosis_tables(cases: Cases) -> list[Table]:
    tables = [
        _by_source("Glaucoma", cases, _glaucoma),
        _by_source("Glaucoma by confidence region", cases, _regions),
        _by_source("Outlines", cases, _outlines),
        _by_source("Without the glaucoma-specific cup network", [case.general or case for case in cases], _ablated),
        _by_source("Nerve fibre defects", cases, _defects),
        _by_source("Retinal disease", cases, _retina),
        _by_source("Called routine", cases, _routine),
        _by_source("Grading", cases, _grading),
        _table("Recommendations by diagnosis", _by_diagnosis(cases), _recommendations),
    ]
    return [table for table in tables if table.rows]


def sources(cases: Cases) -> dict[str, Cases]:
    return {name: [c for c in cases if c.row.source == name] for name in sorted({c.row.source for c in cases})}


def glaucoma_scores(cases: Cases) -> list[tuple[bool, float]]:
    return [(c.row.glaucoma, g.probability) for c in cases if (g := c.findings.glaucoma) and c.row.glaucoma is not None]


def retina_scores(cases: Cases) -> list[tuple[bool, float]]:
    known = [(c.row.retinal_disease, c.findings.retina) for c in cases]
    return [(label, retina.probability) for label, retina in known if retina and label is not None]


def _by_source(title: str, cases: Cases, figures: Callable[[Cases], Figures]) -> Table:
    return _table(title, sources(cases) | {"all": cases}, figures)


def _by_diagnosis(cases: Cases) -> dict[str, Cases]:
    return {
        name: [c for c in cases if any(word in c.row.diagnosis.lower() for word in words)]
        for name, words in _GROUPS.items()
    }


def _table(title: str, groups: Mapping[str, Cases], figures: Callable[[Cases], Figures]) -> Table:
    rows = {name: figures(cases) for name, cases in groups.items()}
    return Table(title, {name: row for name, row in rows.items() if any(row.values())})


def _accuracy(verdicts: Sequence[tuple[bool | None, bool]], prefix: str = "") -> dict[str, Estimate | None]:
    return {
        f"{prefix}sensitivity": share(called for label, called in verdicts if label is True),
        f"{prefix}specificity": share(not called for label, called in verdicts if label is False),
    }


def _verdicts(cases: Cases, *regions: ConfidenceRegion) -> list[tuple[bool | None, bool]]:
    return [
        (c.row.glaucoma, g.diagnosis is Glaucoma.REFERABLE)
        for c in cases
        if (g := c.findings.glaucoma) and c.row.glaucoma is not None and g.confidence_region in regions
    ]


def _glaucoma(cases: Cases) -> Figures:
    first = [
        (c.row.glaucoma, g.prediagnosis_probability)
        for c in cases
        if (g := c.findings.glaucoma) and c.row.glaucoma is not None
    ]
    overall = _accuracy(_verdicts(cases, *ConfidenceRegion))
    return {"AUC": auc(glaucoma_scores(cases)), **overall, "pre-diagnosis AUC": auc(first)}


def _regions(cases: Cases) -> Figures:
    """The paper's Table 2. An eye without a verdict counts as outside the reliable region."""
    reliable = ConfidenceRegion.RELIABLE_GLAUCOMA, ConfidenceRegion.RELIABLE_NORMAL
    return {
        "share reliable": share(bool(_verdicts([c], *reliable)) for c in cases if c.row.glaucoma is not None),
        **_accuracy(_verdicts(cases, *reliable), "reliable "),
        **_accuracy(_verdicts(cases, ConfidenceRegion.SUSPICIOUS), "suspicious "),
    }


def _outlines(cases: Cases) -> Figures:
    ratios = [(c.row.vcdr, g.vcdr) for c in cases if (g := c.findings.glaucoma) and c.row.vcdr is not None]
    return {
        "disc Dice": mean(c.dice.get(Label.DISC) for c in cases),
        "cup Dice": mean(c.dice.get(Label.CUP) for c in cases),
        "vCDR error": mean(abs(true - found) for true, found in ratios),
        "vCDR correlation": correlation(ratios),
    }


def _ablated(cases: Cases) -> Figures:
    outlines = _outlines(cases)
    return {"AUC": auc(glaucoma_scores(cases))} | {name: outlines[name] for name in ("cup Dice", "vCDR error")}


def _defects(cases: Cases) -> Figures:
    found = [(c.row.glaucoma, c.findings.glaucoma.rnfld) for c in cases if c.findings.glaucoma]
    return {
        "in glaucoma": share(fired for label, fired in found if label is True),
        "in other eyes": share(fired for label, fired in found if label is False),
        "Dice": mean(c.dice.get(Label.RNFL_DEFECT) for c in cases),
    }


def _retina(cases: Cases) -> Figures:
    verdicts = [(c.row.retinal_disease, c.findings.retina.diseased) for c in cases if c.findings.retina]
    unlabelled = share(called for label, called in verdicts if label is None)
    return {"AUC": auc(retina_scores(cases)), **_accuracy(verdicts), "unlabelled eyes flagged": unlabelled}


def _routine(cases: Cases) -> Figures:
    """An eye has no disease if at least one of its two labels is 0 and neither is 1."""
    called = [(c.row, c.findings.recommendation is Recommendation.ROUTINE) for c in cases]
    return {
        "glaucoma": share(routine for row, routine in called if row.glaucoma),
        "retinal disease": share(routine for row, routine in called if row.retinal_disease),
        "no disease": share(
            routine for row, routine in called if {row.glaucoma, row.retinal_disease} - {None} == {False}
        ),
    }


def _grading(cases: Cases) -> Figures:
    return {
        "no glaucoma verdict": share(c.findings.glaucoma is None for c in cases),
        "without cataract": share(
            c.findings.glaucoma is None for c in cases if "cataract" not in c.row.diagnosis.lower()
        ),
        "no retinal verdict": share(c.findings.retina is None for c in cases),
        "eye inferred correctly": share(c.inferred_eye is c.row.eye for c in cases if c.row.eye),
    }


def _recommendations(cases: Cases) -> Figures:
    return {kind: mean(c.findings.recommendation is kind for c in cases) for kind in Recommendation}
