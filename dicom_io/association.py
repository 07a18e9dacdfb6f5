"""Calling a PACS, and saying in plain words what it answered."""

import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydicom import Dataset
from pynetdicom import evt
from pynetdicom.association import Association
from pynetdicom.events import EventHandlerType
from pynetdicom.pdu_primitives import A_ASSOCIATE, SCP_SCU_RoleSelectionNegotiation
from pynetdicom.presentation import PresentationContext
from pynetdicom.status import GENERAL_STATUS, STORAGE_SERVICE_CLASS_STATUS, code_to_category

from dicom_io.errors import PeerError
from dicom_io.peers import DimsePeer, Outcome, Verdict
from dicom_io.tls import client_context
from dicom_io.transport import PDU_BYTES, application_entity, guard_connection, keep_responses_for_caller


class NothingAccepted(PeerError):
    """The peer answered, but takes none of the SOP classes that were proposed."""


@contextmanager
def associate(
    peer: DimsePeer,
    contexts: Sequence[PresentationContext],
    handlers: Sequence[EventHandlerType] = (),
    roles: Sequence[SCP_SCU_RoleSelectionNegotiation] = (),
) -> Iterator[Association]:
    """An established association, or a PeerError that says why there is none."""
    entity = application_entity(peer.calling_ae_title, peer.timeout)
    try:
        association = entity.associate(
            peer.host,
            peer.port,
            contexts=list(contexts),
            ae_title=peer.ae_title,
            max_pdu=PDU_BYTES,
            ext_neg=list(roles),
            tls_args=(client_context(peer.tls), peer.host) if peer.tls else None,
            evt_handlers=[(evt.EVT_CONN_OPEN, guard_connection), *handlers],
        )
    except (OSError, UnicodeError) as error:
        raise PeerError(f"Cannot reach {peer}: {error}. Check its host name.") from error
    if not association.is_established:
        raise _failure(peer, association)
    keep_responses_for_caller(association)
    try:
        yield association
    except BaseException:
        association.abort()
        raise
    association.release()


def failed(error: PeerError) -> Outcome:
    return Outcome(Verdict.REFUSED if isinstance(error, NothingAccepted) else Verdict.UNREACHABLE, None, str(error))


def answered(peer: DimsePeer, response: Dataset) -> Outcome:
    """pynetdicom reports a time-out or a lost connection as a response with no status."""
    if "Status" not in response:
        return Outcome(Verdict.UNREACHABLE, None, f"{peer} hung up, or gave no answer in time.")
    return outcome_of(int(response.Status))


def outcome_of(status: int) -> Outcome:
    """The peer's own comment is left out, because it may name the patient."""
    category = code_to_category(status)
    meaning = (STORAGE_SERVICE_CLASS_STATUS.get(status) or GENERAL_STATUS.get(status) or ("", ""))[1]
    detail = f"Status 0x{status:04X}: {meaning or category}."
    if status == 0:
        return Outcome(Verdict.ACCEPTED, status, detail)
    if category == "Warning":
        return Outcome(Verdict.WARNING, status, detail)
    return Outcome(Verdict.UNREACHABLE if status >> 8 == 0xA7 else Verdict.REFUSED, status, detail)


def _failure(peer: DimsePeer, association: Association) -> PeerError:
    answer = association.acceptor.primitive
    if association.is_rejected and isinstance(answer, A_ASSOCIATE):
        return PeerError(
            f"{peer} rejected the association: {answer.reason_str}. "
            f"Check its AE title, and that it knows {peer.calling_ae_title} at this address."
        )
    if association.rejected_contexts:
        names = sorted({each.abstract_syntax.name for each in association.rejected_contexts if each.abstract_syntax})
        return NothingAccepted(f"{peer} does not accept {', '.join(names)}.")
    return PeerError(f"Cannot reach {peer}: {_connection_fault(peer)}. Check its address, port and TLS settings.")


def _connection_fault(peer: DimsePeer) -> str:
    """Connect once more to learn the cause, which pynetdicom only logs."""
    try:
        with socket.create_connection((peer.host, peer.port), timeout=min(peer.timeout, 3)) as connection:
            if peer.tls:
                client_context(peer.tls).wrap_socket(connection, server_hostname=peer.host).close()
    except OSError as error:
        return str(error)
    return "it took the connection, then hung up or gave no DICOM answer in time"
