"""What a route is given besides its own parameters."""

from typing import Annotated

from fastapi import Depends, Path, Request

from db.filters import LARGEST_ID
from pipeline.card import Card
from worker.site import Site


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def _card(request: Request) -> Card:
    card: Card = request.app.state.card
    return card


ThisSite = Annotated[Site, Depends(site_of)]
CardInUse = Annotated[Card, Depends(_card)]
RowId = Annotated[int, Path(ge=1, le=LARGEST_ID)]
