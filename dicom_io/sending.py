"""Sending result objects to a PACS. A fault of the peer is an Outcome, never an exception."""

from collections.abc import Sequence
from pathlib import Path

from pydicom import Dataset, dcmread
from pydicom.uid import UID
from pynetdicom import build_context
from pynetdicom.association import Association
from pynetdicom.presentation import PresentationContext
from pynetdicom.sop_class import Verification  # type: ignore[attr-defined]

from dicom_io import web
from dicom_io.association import answered, associate, failed
from dicom_io.conformance import UNCOMPRESSED_SYNTAXES
from dicom_io.encoding import uncompressed
from dicom_io.errors import PeerError
from dicom_io.peers import DimsePeer, Outcome, Peer, Verdict, WebPeer

# pynetdicom's time-out starts before the object is on the wire, so a large one earns more time.
_SLOWEST_BYTES_PER_SECOND = 250_000


def echo(peer: Peer) -> Outcome:
    """Whether the peer is there and admits us."""
    if isinstance(peer, WebPeer):
        return web.echo(peer)
    try:
        with associate(peer, [build_context(Verification)]) as association:
            return answered(peer, association.send_c_echo())
    except PeerError as error:
        return failed(error)


def send(peer: Peer, paths: Sequence[Path]) -> list[Outcome]:
    """One outcome for each file, in order. An object that is refused or unreadable holds up no other."""
    loaded = [_load(path) for path in paths]
    datasets = [each for each in loaded if isinstance(each, Dataset)]
    sent = iter(web.store(peer, datasets) if isinstance(peer, WebPeer) else _store(peer, datasets))
    return [next(sent) if isinstance(each, Dataset) else each for each in loaded]


def _load(path: Path) -> Dataset | Outcome:
    try:
        dataset = dcmread(path, force=True)
        if dataset.SOPClassUID and dataset.SOPInstanceUID and dataset.file_meta.TransferSyntaxUID.is_transfer_syntax:
            return dataset
        cause = "it is damaged"
    except Exception as error:  # pydicom has no root exception.
        cause = getattr(error, "strerror", None) or "it is damaged"
    return Outcome(Verdict.REFUSED, None, f"{path} cannot be read: {cause}. Restore it, or analyse its source again.")


def _store(peer: DimsePeer, datasets: list[Dataset]) -> list[Outcome]:
    if not datasets:
        return []
    try:
        with associate(peer, _contexts(datasets)) as association:
            return [_store_one(peer, association, dataset) for dataset in datasets]
    except PeerError as error:
        return [failed(error)] * len(datasets)


def _contexts(datasets: list[Dataset]) -> list[PresentationContext]:
    """Each class in its files' own syntaxes and in the uncompressed ones, so that the peer answers each by itself."""
    pairs = {
        (dataset.SOPClassUID, syntax): None
        for dataset in datasets
        for syntax in (dataset.file_meta.TransferSyntaxUID, *UNCOMPRESSED_SYNTAXES)
    }
    return [build_context(sop_class, syntax) for sop_class, syntax in pairs]


def _store_one(peer: DimsePeer, association: Association, dataset: Dataset) -> Outcome:
    sop_class: UID = dataset.SOPClassUID
    accepted = {each.transfer_syntax[0] for each in association.accepted_contexts if each.abstract_syntax == sop_class}
    if dataset.file_meta.TransferSyntaxUID not in accepted:
        if accepted.isdisjoint(UNCOMPRESSED_SYNTAXES):
            return Outcome(Verdict.REFUSED, None, f"{peer} does not accept {sop_class.name}.")
        dataset = uncompressed(dataset)
    seconds = peer.timeout + len(dataset.get("PixelData", b"")) / _SLOWEST_BYTES_PER_SECOND
    association.dimse_timeout = association.network_timeout = seconds
    try:
        return answered(peer, association.send_c_store(dataset))
    except RuntimeError:
        return Outcome(Verdict.UNREACHABLE, None, f"{peer} ended the association before this object's turn.")
