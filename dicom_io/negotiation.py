"""Which of a sender's presentation contexts are accepted."""

from pydicom.uid import UID
from pynetdicom.presentation import PresentationContext, build_context
from pynetdicom.service_class import ServiceClass, StorageServiceClass
from pynetdicom.sop_class import (  # type: ignore[attr-defined]
    StorageCommitmentPushModel,
    Verification,
    register_uid,
    uid_to_service_class,
)

from dicom_io.conformance import DECODED_SYNTAXES, PHOTOGRAPH_CLASSES


def follow_sender(proposed: list[PresentationContext]) -> list[PresentationContext]:
    """Narrow each proposed context to its first usable transfer syntax, and return the contexts to support.

    pynetdicom picks by the receiver's order of preference, which makes a sender convert its file or give up.
    Every storage class is accepted, so that an OCT scan or a PDF does not fail the batch that it is part of.
    """
    chosen: dict[UID, list[str]] = {}
    for context in proposed:
        sop_class = context.abstract_syntax
        if sop_class and (usable := _usable_syntaxes(sop_class, context.transfer_syntax)):
            context.transfer_syntax = [usable[0]]
            chosen.setdefault(sop_class, []).append(usable[0])
    supported = [build_context(sop_class, syntaxes) for sop_class, syntaxes in chosen.items()]
    for context in supported:
        if context.abstract_syntax == StorageCommitmentPushModel:
            context.scu_role, context.scp_role = False, True  # The PACS calls back, and stays the provider.
    return supported


def _usable_syntaxes(sop_class: UID, syntaxes: list[UID]) -> list[UID]:
    if sop_class in (*PHOTOGRAPH_CLASSES, Verification, StorageCommitmentPushModel):
        return [syntax for syntax in syntaxes if syntax in DECODED_SYNTAXES]
    if uid_to_service_class(sop_class) is ServiceClass:
        # A vendor's private class, or a retired one: pynetdicom aborts on a C-STORE of a class it does not know.
        register_uid(sop_class, f"Storage_{sop_class.encode().hex()}", StorageServiceClass)
    return syntaxes if issubclass(uid_to_service_class(sop_class), StorageServiceClass) else []
