"""Whether real hands are ready to be scored and, if not, what the screen says it is waiting for."""

from collections.abc import Mapping, Sequence

from kiosk.engine.requests import HandRequest
from kiosk.engine.words import listed
from kiosk.inputs.corrected import Card, backs, own
from kiosk.inputs.tally import Tally
from kiosk.vision.track.settled import Settled

Tallies = Mapping[HandRequest, Tally]


def is_accounted_for(request: HandRequest, tally: Tally, cards: Sequence[Card], *, left_alone: bool) -> bool:
    """Whether a hand's total is beyond doubt. Where one more card is unlikely, a short calm is enough."""
    account = tally.account(request)
    if account == "whole":
        return True
    if not any(request.could_change(*tally.hand(request, hidden)) for hidden in (True, False)):
        return left_alone or not backs(own(cards, request))
    return account == "likely whole" and left_alone


def are_final(hands: Tallies, cards: Sequence[Card]) -> bool:
    """Whether every card is on show and no hand has any use for another, so that no calm need be awaited."""
    return all(card.is_face for card in cards) and all(
        tally.account(request) == "whole" and not request.may_gain(*tally.hand(request))
        for request, tally in hands.items()
    )


def in_play(hands: Tallies, cards: Sequence[Card], settled: Settled | None) -> str:
    """Say what wants putting right while the hands are still being played. "" if nothing."""
    if settled and settled.left_alone and any(_is_at_the_edge(card, settled) for card in cards):
        return "A card at the edge is not counted yet. Lay it further in."
    if settled and settled.left_alone and not backs(cards) and any(card.value is None for card in cards):
        return "A card has not been read. Move it a little, or call the showdown."
    misdeals = (tally.misdeal(request, only_now=True) for request, tally in hands.items())
    return " ".join(f"{misdeal}." for misdeal in misdeals if misdeal)


def before_the_call(short: Tallies, cards: Sequence[Card], *, doubts: bool) -> str:
    """Say why the showdown is not called, though every hand has turned a card."""
    if backs(cards):
        return "If the cards that are still face down do not count, call the showdown."
    if doubts:
        return "Something on the tray has not been read. If play is over, press Score the tray."
    holding = f"{listed(request.name for request in short)} may still be holding a card."
    return f"{_shortfalls(short)}{holding} If not, press Score the tray."


def at_the_showdown(short: Tallies, cards: Sequence[Card]) -> str:
    """Say why these hands are not scored yet."""
    way_on = f"If that is all for {listed(request.name for request in short)}, press Score the tray."
    if any(backs(own(cards, request)) for request in short):
        return f"Waiting for every card to be turned over. {way_on}"
    return f"{_shortfalls(short)}{way_on}"


def _shortfalls(hands: Tallies) -> str:
    return "".join(tally.shortfall(request) for request, tally in hands.items())


def _is_at_the_edge(card: Card, settled: Settled) -> bool:
    """Whether a card has no name, and lies at the picture's edge."""
    width, height, slack = settled.reading.width, settled.reading.height, card.seen.size / 10
    inside = (slack < x < width - slack and slack < y < height - slack for x, y in card.seen.outline)
    return card.value is None and not all(inside)
