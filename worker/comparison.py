"""What a bundle would make of photographs that already have a result."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from typing import NamedTuple

from db.rows import ResultRow
from pipeline.findings import Eye, Findings, Recommendation
from worker.display import progress_bar
from worker.site import Site


class Change(NamedTuple):
    result_id: int
    patient_id: str
    study_date: date | None
    eye: Eye | None
    before: Recommendation
    after: Recommendation
    reason: str | None


@dataclass
class Comparison:
    model_version: str
    compared: int = 0
    skipped: int = 0
    changes: list[Change] = field(default_factory=list)

    def add(self, row: ResultRow, new: Findings | None) -> None:
        if new is None:
            self.skipped += 1
            return
        self.compared += 1
        if new.recommendation != row.recommendation:
            identity = (row.id, row.patient_id, row.study_date, row.eye)
            self.changes.append(Change(*identity, row.recommendation, new.recommendation, new.reason))


def compare(site: Site, rows: Iterable[ResultRow]) -> Comparison:
    from pipeline.bundle import load_bundle
    from worker.screening import examine

    settings = site.settings
    bundle = load_bundle(settings.models, next(iter(settings.devices), None))
    comparison = Comparison(bundle.card.version)
    with progress_bar() as progress:
        for path, frames in groupby(progress.track(rows, description="Analysing"), lambda row: site.file(row.path)):
            findings = dict(enumerate(examine(path, bundle, settings.limits), 1)) if path.exists() else {}
            for row in frames:
                comparison.add(row, findings.get(row.frame))
    return comparison
