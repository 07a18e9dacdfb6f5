"""Retrieving photographs from a PACS, one request each, so that one that fails holds up no other."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pydicom import Dataset
from pynetdicom import build_context, build_role
from pynetdicom.association import Association
from pynetdicom.sop_class import StudyRootQueryRetrieveInformationModelGet as Get  # type: ignore[attr-defined]
from pynetdicom.sop_class import StudyRootQueryRetrieveInformationModelMove as Move  # type: ignore[attr-defined]

from dicom_io.association import answered, associate
from dicom_io.conformance import DECODED_SYNTAXES, PHOTOGRAPH_CLASSES, UNCOMPRESSED_SYNTAXES
from dicom_io.errors import PeerError
from dicom_io.intake import Intake
from dicom_io.peers import DimsePeer, Outcome
from dicom_io.query import Location, identifier

Responses = Iterable[tuple[Dataset, Dataset | None]]


def get(peer: DimsePeer, locations: Sequence[Location], intake: Intake) -> list[Outcome]:
    """By C-GET, straight into the intake. Each syntax is offered by itself, so that the PACS converts nothing."""
    stores = [build_context(sop_class, syntax) for sop_class in PHOTOGRAPH_CLASSES for syntax in DECODED_SYNTAXES]
    roles = [build_role(sop_class, scp_role=True) for sop_class in PHOTOGRAPH_CLASSES]
    contexts = [build_context(Get, list(UNCOMPRESSED_SYNTAXES)), *stores]
    with associate(peer, contexts, intake.handlers(), roles) as association:
        if not any(context.abstract_syntax == Get for context in association.accepted_contexts):
            raise PeerError(f"{peer} does not offer C-GET. Use C-MOVE instead.")
        return list(_each(peer, association, locations, lambda keys: association.send_c_get(keys, Get)))


def move(peer: DimsePeer, locations: Sequence[Location], destination: str) -> list[Outcome]:
    """By C-MOVE, to the running receiver that the PACS knows by the AE title `destination`."""
    with associate(peer, [build_context(Move, list(UNCOMPRESSED_SYNTAXES))]) as association:
        return list(_each(peer, association, locations, lambda keys: association.send_c_move(keys, destination, Move)))


def _each(
    peer: DimsePeer, association: Association, locations: Sequence[Location], request: Callable[[Dataset], Responses]
) -> Iterator[Outcome]:
    for location in locations:
        keys = identifier(
            "IMAGE",
            StudyInstanceUID=location.study_instance_uid,
            SeriesInstanceUID=location.series_instance_uid,
            SOPInstanceUID=location.sop_instance_uid,
        )
        responses = [response for response, _ in request(keys)] if association.is_established else []
        yield answered(peer, responses[-1] if responses else Dataset())
