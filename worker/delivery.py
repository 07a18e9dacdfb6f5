"""The delivery step, which the embedded runner and the Celery task both call."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

import structlog

from db import outbox
from db.errors import LeaseLostError
from db.outbox import Answer, Batch, Parcel
from dicom_io.commitment import Reference, request_commitment
from dicom_io.identity import new_uid
from dicom_io.peers import DimsePeer, Outcome, Verdict
from dicom_io.sending import send
from worker.arrivals import record_commitment
from worker.heartbeat import heartbeat, worker_name
from worker.site import Site

log = structlog.get_logger()


def deliver_next(site: Site, names: Collection[str]) -> bool:
    """Send a batch to one of the named destinations, and say whether any was due."""
    batch = outbox.claim(site.database, names, worker_name(), site.settings.lease_seconds)
    if batch is None:
        return False
    try:
        _deliver(site, batch)
    except LeaseLostError:
        log.warning("lease_lost", destination=batch.destination)
    return True


def _deliver(site: Site, batch: Batch) -> None:
    destination = site.settings.all_destinations()[batch.destination]
    peer = destination.peer(site.settings.ae_title)
    with heartbeat(site, batch.lease):
        outcomes = send(peer, [site.file(parcel.path) for parcel in batch.parcels])
    answers = list(_answers(batch, outcomes))
    transaction_uid = new_uid() if destination.commitment else None
    outbox.record(site.database, batch.lease, answers, site.patience, transaction_uid)
    _log(batch, answers)
    stored = [parcel for parcel, outcome in zip(batch.parcels, outcomes, strict=True) if outcome.ok]
    if transaction_uid and stored and isinstance(peer, DimsePeer):
        _ask_for_commitment(site, peer, transaction_uid, stored)


def _answers(batch: Batch, outcomes: Sequence[Outcome]) -> Iterator[Answer]:
    """Objects behind the one at which contact broke were not tried, and keep their place in the queue."""
    broken = False
    for parcel, outcome in zip(batch.parcels, outcomes, strict=True):
        unreachable = outcome.verdict is Verdict.UNREACHABLE
        if not (broken and unreachable):
            yield Answer(parcel.delivery_id, outcome.status, None if outcome.ok else outcome.detail, unreachable)
        broken |= unreachable


def _log(batch: Batch, answers: Sequence[Answer]) -> None:
    for answer in answers:
        entry = log.bind(destination=batch.destination, delivery=answer.delivery_id, status=answer.dicom_status)
        if answer.error is None:
            entry.info("object_delivered")
        else:
            entry.warning("destination_unreachable" if answer.unreachable else "object_refused", error=answer.error)


def _ask_for_commitment(site: Site, peer: DimsePeer, transaction_uid: str, stored: Sequence[Parcel]) -> None:
    """If no report follows, the objects fall due again, and are sent and asked about afresh."""
    references = [Reference(parcel.sop_class_uid, parcel.sop_instance_uid) for parcel in stored]
    outcome = request_commitment(peer, transaction_uid, references, partial(record_commitment, site))
    if not outcome.ok:
        log.warning("commitment_not_requested", peer=str(peer), error=outcome.detail)
