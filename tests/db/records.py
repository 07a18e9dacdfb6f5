"""Putting photographs and results into a database through its own functions."""

from dataclasses import replace
from datetime import date, datetime
from uuid import uuid4

from sqlalchemy import select, update

from db import destinations, jobs, outbox, photographs, reviews, withdrawals
from db.columns import now
from db.filters import Filters
from db.models import Delivery, Destination, Job, Priority
from db.queries import find_results
from db.registrar import Registrar
from db.results import Frame, OutputFile
from db.rows import row_of
from pipeline.findings import Eye, Recommendation
from tests.parts.findings import example_findings

PATIENCE = outbox.Patience(retry_seconds=100, refusals=3, commitment_seconds=1000)


def uid():
    return f"2.25.{uuid4().int}"


def photograph(**changes):
    sha256 = uuid4().hex * 2
    example = photographs.Photograph(
        sop_instance_uid=uid(),
        sha256=sha256,
        path=f"images/{sha256[:2]}/{sha256}.dcm",
        size=1000,
        calling_ae_title="CAMERA",
        address="127.0.0.1",
        sop_class_uid="1.2.840.10008.5.1.4.1.1.77.1.5.1",
        transfer_syntax_uid="1.2.840.10008.1.2.1",
        series_instance_uid=uid(),
        study_instance_uid=uid(),
        patient_id="P-1001",
        issuer="CLINIC",
        patient_name="Example^Erin",
        birth_date=date(1958, 2, 14),
        accession_number="A-2002",
        study_date=date(2025, 3, 14),
        acquired_at=datetime(2025, 3, 14, 9, 31),
        manufacturer="Example Optics",
        camera_model="Fundus 45",
        station="ROOM1",
    )
    return replace(example, **changes)


def receive(database, priority=Priority.LIVE, **changes):
    return Registrar(database).register(photograph(**changes), priority)


def files(*kinds):
    return tuple(OutputFile(kind, f"results/{uid()}.dcm", "1.2.840.10008.5.1.4.1.1.7", uid(), uid()) for kind in kinds)


def frame(number=1, kinds=("sc", "seg"), pixels=None, **changes):
    outputs = files(*kinds)
    return Frame(number, replace(example_findings(), **changes), pixels or uid(), f"results/{uid()}.png", outputs)


def shot(eye, recommendation, pixels=None, **measurements):
    """A frame of one eye, assessed in full unless it is ungradable."""
    example, recommendation = example_findings(), Recommendation(recommendation)
    assessed = {"glaucoma": replace(example.glaucoma, **measurements), "retina": example.retina}
    if recommendation in ("retake", "not_analysed"):
        assessed = dict.fromkeys(assessed)
    elif recommendation == "routine":
        assessed = {
            "glaucoma": replace(assessed["glaucoma"], diagnosis="unlikely", confidence_region="reliable_normal"),
            "retina": replace(example.retina, diseased=False, patches=()),
        }
    return frame(pixels=pixels, eye=eye and Eye(eye), recommendation=recommendation, **assessed)


def visit(database, *frames, **changes):
    """One study, with a photograph for each frame."""
    changes = {"study_instance_uid": uid(), **changes}
    for each in frames:
        screen(database, each, **changes)


def reanalyse(database, result_id, *frames):
    assert jobs.reanalyse(database, result_id)
    jobs.finish(database, claim(database).lease, frames)


def review(database, result_id, recommendation=None, reviewer="grader", **stated):
    verdict = recommendation and reviews.Verdict(Recommendation(recommendation), **stated)
    draft = reviews.draft(database, result_id, verdict, "Seen.")
    return reviews.store(database, draft, reviewer, files("sc", "sr") if draft.supersedes else ())


def withdraw(database, result_id):
    withdrawals.withdraw(database, row(database, result_id), "Wrong patient.", "admin", files("sc", "sr"))


def row(database, result_id):
    with database.read() as session:
        return row_of(session, result_id)


def found(database, **filters):
    return [each.id for each in find_results(database, Filters(**filters), "tester")]


def claim(database, worker="worker"):
    return jobs.claim(database, worker, lease_seconds=1000)


def screen(database, *frames, **changes):
    receipt = receive(database, **changes)
    jobs.finish(database, claim(database).lease, frames or [frame()])
    return receipt


def route(name="pacs", kinds=("sc", "seg"), shadow=False):
    return destinations.Route(name, "PACS@127.0.0.1:104", kinds, shadow)


def deliver(database, name="pacs", status=0, error=None, unreachable=False, transaction_uid=None):
    """Give one answer to every object in the next batch."""
    batch = outbox.claim(database, [name], "sender", lease_seconds=1000)
    answers = [outbox.Answer(parcel.delivery_id, status, error, unreachable) for parcel in batch.parcels]
    outbox.record(database, batch.lease, answers, PATIENCE, transaction_uid)
    return batch


def let_time_pass(database, *tables):
    """End every lease and back-off."""
    with database.write() as session:
        for table in tables or (Job, Destination, Delivery):
            session.execute(update(table).values(due_at=now()))


def column(database, attribute):
    with database.read() as session:
        return list(session.scalars(select(attribute).order_by(attribute.class_.id)))
