"""ROC and calibration plots, a curve for each source."""

from pathlib import Path

from matplotlib.figure import Figure
from sklearn.calibration import calibration_curve
from sklearn.metrics import roc_curve

from pipeline.evaluation.tables import Cases, glaucoma_scores, retina_scores, sources


def plot_curves(cases: Cases, path: Path) -> None:
    figure = Figure((10, 10), layout="constrained")
    rows = zip(figure.subplots(2, 2), ("Glaucoma", "Retinal disease"), (glaucoma_scores, retina_scores), strict=True)
    for (roc, calibration), disease, scores in rows:
        for source, members in sources(cases).items():
            scored = scores(members)
            if len({label for label, _ in scored}) == 2:
                labels, probabilities = zip(*scored, strict=True)
                roc.plot(*roc_curve(labels, probabilities)[:2], label=source.replace("$", r"\$"))
                calibration.plot(*calibration_curve(labels, probabilities, n_bins=5)[::-1], marker="o")
        if roc.lines:
            roc.legend(loc="lower right")
        calibration.plot([0, 1], [0, 1], ":", color="grey")
        roc.set(title=f"{disease}: ROC", xlabel="1 − specificity", ylabel="Sensitivity")
        calibration.set(title=f"{disease}: calibration", xlabel="Score", ylabel="Share diseased")
    figure.savefig(path)
