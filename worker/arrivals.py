"""What the receiver hands over: photographs, and Storage Commitment reports."""

from collections.abc import Callable
from functools import partial

import structlog

from db import outbox, photographs
from db.models import Priority
from db.registrar import Registrar
from dicom_io.commitment import CommitmentReport
from dicom_io.intake import Arrival, Intake
from dicom_io.receiver import Receiver
from worker.site import IMAGES, Site

log = structlog.get_logger()


def make_receiver(site: Site, wake: Callable[[], None] = lambda: None) -> Receiver:
    settings = site.settings
    return Receiver(
        make_intake(site, wake=wake),
        host=settings.host,
        port=settings.port,
        ae_title=settings.ae_title,
        allowed=settings.allow,
        tls=settings.tls,
        on_commitment=partial(record_commitment, site),
    )


def make_intake(site: Site, *, bulk: bool = False, wake: Callable[[], None] = lambda: None) -> Intake:
    """The sender is told of success only after the photograph's row and its job are committed."""
    registrar = Registrar(site.database)

    def record(arrival: Arrival) -> None:
        priority = Priority.BULK if bulk or arrival.moved else Priority.LIVE
        receipt = registrar.register(_photograph(site, arrival), priority)
        log.info("photograph_queued", instance=receipt.instance_id, repeated=receipt.repeated)
        if receipt.uid_conflict:
            log.warning("uid_conflict", instance=receipt.instance_id)
        wake()

    return Intake(site.file(IMAGES), record, site.settings.limits)


def record_commitment(site: Site, report: CommitmentReport) -> None:
    outbox.confirm(site.database, report.transaction_uid, report.committed, dict(report.failed), site.patience)
    log.info("commitment_reported", committed=len(report.committed), failed=len(report.failed))


def _photograph(site: Site, arrival: Arrival) -> photographs.Photograph:
    header = arrival.header
    return photographs.Photograph(
        sop_instance_uid=header.sop_instance_uid,
        sha256=arrival.sha256,
        path=site.stored_path(arrival.path),
        size=arrival.size,
        calling_ae_title=arrival.calling_ae_title,
        address=arrival.address,
        sop_class_uid=header.sop_class_uid,
        transfer_syntax_uid=header.transfer_syntax_uid,
        series_instance_uid=header.series_instance_uid,
        study_instance_uid=header.study_instance_uid,
        patient_id=header.patient_id,
        issuer=header.issuer,
        patient_name=header.patient_name,
        birth_date=header.birth_date,
        accession_number=header.accession_number,
        study_date=header.study_date,
        acquired_at=header.acquired_at,
        manufacturer=header.manufacturer,
        camera_model=header.model,
        station=header.station,
    )
