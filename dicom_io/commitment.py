"""Storage Commitment (PS3.4 J): asking a PACS to confirm that it keeps what it was sent."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import structlog
from pydicom import Dataset
from pynetdicom import build_context, evt
from pynetdicom.dimse_messages import N_EVENT_REPORT_RSP
from pynetdicom.events import Event, EventHandlerType
from pynetdicom.sop_class import (  # type: ignore[attr-defined]
    StorageCommitmentPushModel,
    StorageCommitmentPushModelInstance,
)

from dicom_io.association import answered, associate, failed
from dicom_io.conformance import UNCOMPRESSED_SYNTAXES
from dicom_io.errors import PeerError
from dicom_io.peers import DimsePeer, Outcome
from dicom_io.values import items, text, whole_number

log = structlog.get_logger()

_REQUEST_COMMITMENT = 1
_PROCESSING_FAILURE = 0x0110
_SECONDS_FOR_A_PROMPT_REPORT = 1.0


@dataclass(frozen=True)
class Reference:
    sop_class_uid: str
    sop_instance_uid: str


@dataclass(frozen=True)
class CommitmentReport:
    transaction_uid: str
    calling_ae_title: str
    committed: tuple[str, ...]
    """SOP Instance UIDs."""
    failed: tuple[tuple[str, int], ...]
    """SOP Instance UIDs, each with its Failure Reason."""


def request_commitment(
    peer: DimsePeer,
    transaction_uid: str,
    references: Sequence[Reference],
    on_report: Callable[[CommitmentReport], object],
) -> Outcome:
    """Whether the request was taken. The report comes to `on_report` at once, or later to the Receiver."""
    request = Dataset()
    request.TransactionUID = transaction_uid
    request.ReferencedSOPSequence = [_item(reference) for reference in references]
    contexts = [build_context(StorageCommitmentPushModel, list(UNCOMPRESSED_SYNTAXES))]
    replied = threading.Event()

    def note_reply(event: Event) -> None:
        if isinstance(event.message, N_EVENT_REPORT_RSP):
            event.assoc.bind(evt.EVT_PDU_SENT, lambda _: replied.set())

    try:
        with associate(peer, contexts, [report_handler(on_report), (evt.EVT_DIMSE_SENT, note_reply)]) as association:
            response, _ = association.send_n_action(
                request, _REQUEST_COMMITMENT, StorageCommitmentPushModel, StorageCommitmentPushModelInstance
            )
            outcome = answered(peer, response)
            if outcome.ok:
                replied.wait(_SECONDS_FOR_A_PROMPT_REPORT)
            return outcome
    except PeerError as error:
        return failed(error)


def report_handler(on_report: Callable[[CommitmentReport], object]) -> EventHandlerType:
    def handle(event: Event) -> tuple[int, None]:
        try:
            on_report(_report(event.event_information, event.assoc.remote["ae_title"]))
        except Exception as error:
            log.error("commitment_report_failed", error=type(error).__name__)
            return _PROCESSING_FAILURE, None
        return 0, None

    return evt.EVT_N_EVENT_REPORT, handle


def _item(reference: Reference) -> Dataset:
    item = Dataset()
    item.ReferencedSOPClassUID = reference.sop_class_uid
    item.ReferencedSOPInstanceUID = reference.sop_instance_uid
    return item


def _report(information: Dataset, ae_title: str) -> CommitmentReport:
    return CommitmentReport(
        transaction_uid=text(information, "TransactionUID"),
        calling_ae_title=ae_title,
        committed=tuple(text(item, "ReferencedSOPInstanceUID") for item in items(information, "ReferencedSOPSequence")),
        failed=tuple(
            (text(item, "ReferencedSOPInstanceUID"), whole_number(item, "FailureReason") or _PROCESSING_FAILURE)
            for item in items(information, "FailedSOPSequence")
        ),
    )
