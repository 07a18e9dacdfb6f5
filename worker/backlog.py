"""Queueing the photographs that are already in a PACS. The database remembers which are done, so a run resumes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from db.photographs import known_uids
from dicom_io import retrieval
from dicom_io.peers import DimsePeer, Outcome
from dicom_io.query import Location, Query, find_photographs
from worker.arrivals import make_intake
from worker.site import Site

Retrieve = Callable[[Sequence[Location]], list[Outcome]]


@dataclass
class Tally:
    found: int = 0
    known: int = 0
    queued: int = 0
    failures: Counter[str] = field(default_factory=Counter)
    """How many photographs failed for each cause."""


def retriever(site: Site, peer: DimsePeer, *, move: bool) -> Retrieve:
    if move:
        return partial(retrieval.move, peer, destination=site.settings.ae_title)
    site.require_own_folder()
    return partial(retrieval.get, peer, intake=make_intake(site, bulk=True))


def fetch_study(
    site: Site, peer: DimsePeer, query: Query, study_uid: str, retrieve: Retrieve | None, tally: Tally
) -> None:
    """With no `retrieve`, only count. A photograph counts as queued once it has a row, whatever the PACS answered."""
    found = find_photographs(peer, study_uid, query)
    wanted = _unknown(site, found)
    tally.found += len(found)
    tally.known += len(found) - len(wanted)
    if wanted and retrieve:
        outcomes = dict(zip(wanted, retrieve(wanted), strict=True))
        missing = _unknown(site, wanted)
        tally.queued += len(wanted) - len(missing)
        tally.failures.update(outcomes[location].detail for location in missing)


def _unknown(site: Site, locations: Sequence[Location]) -> list[Location]:
    known = known_uids(site.database, (location.sop_instance_uid for location in locations))
    return [location for location in locations if location.sop_instance_uid not in known]
