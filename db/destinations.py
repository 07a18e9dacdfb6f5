"""The destinations that new results are owed to. `serve` records them, so that all workers agree."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import exists, select, update
from sqlalchemy.orm import Session

from db.columns import now
from db.database import Database, lock
from db.models import UNFINISHED, Delivery, Destination, Output
from db.states import DeliveryState


@dataclass(frozen=True)
class Route:
    name: str
    address: str
    kinds: tuple[str, ...]
    shadow: bool


def configure(database: Database, routes: Sequence[Route]) -> None:
    """Make these the active destinations. One that is left out keeps what it is owed until it returns."""
    with database.write() as session:
        lock(session.connection(), "destinations")
        rows = {row.name: row for row in session.scalars(select(Destination).with_for_update(key_share=True))}
        for row in rows.values():
            row.active = False
        for route in routes:
            row = rows.get(route.name) or Destination(name=route.name)
            row.address, row.kinds, row.shadow, row.active = route.address, list(route.kinds), route.shadow, True
            if not row.holder:
                row.due_at = now()
            session.add(row)
            session.flush()
            _cancel_unwanted(session, row)


def active(database: Database) -> list[str]:
    with database.read() as session:
        return list(session.scalars(select(Destination.name).where(Destination.active).order_by(Destination.id)))


def _cancel_unwanted(session: Session, destination: Destination) -> None:
    """What it has refused, of kinds that it is no longer to get."""
    unwanted = exists().where(Output.id == Delivery.output_id, Output.kind.not_in(destination.kinds))
    refused = update(Delivery).where(
        Delivery.destination_id == destination.id, Delivery.state.in_(UNFINISHED), Delivery.refusals > 0
    )
    session.execute(refused.where(unwanted).values(state=DeliveryState.CANCELLED))
