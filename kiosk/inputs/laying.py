"""Turning the faces that lie on the tray during play into the game's events."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from kiosk.engine.events import Event
from kiosk.engine.requests import Codes, HandRequest
from kiosk.inputs.corrected import Card, faces
from kiosk.inputs.tally import Tally


def lay(hands: Mapping[HandRequest, Tally], cards: Sequence[Card], *, afresh: bool) -> list[Event[Any]]:
    """Return events for what is on show. A face-up card stays unless it changes hands, or `afresh`."""

    def laid(request: HandRequest) -> tuple[Codes, Codes]:
        others = [other for other in hands if other is not request]
        crossed = {card for other in others for card in faces(cards, other) if card not in other.face_up}
        shown, facing = faces(cards, request), hands[request].facing
        kept = Counter(
            card for card in request.face_up if not (afresh or (card in crossed and card not in shown))
        )
        every = list((kept | shown).elements())
        up = tuple(card for card in every if facing.get(card, "up") == "up")
        return up, tuple(card for card in every if card not in up)

    events: list[Event[Any]] = []
    givers_first = sorted(hands, key=lambda request: set(request.face_up) <= set(laid(request)[0]))
    for request in givers_first:
        events += request.lay(*laid(request), events)
    return events
