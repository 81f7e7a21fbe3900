"""What the table asks about real cards. Each function returns the answer, and changes nothing."""

from collections.abc import Mapping, Sequence
from typing import Literal

from kiosk.engine.cards import spell, spell_all
from kiosk.engine.dialogs import Ask, Choice
from kiosk.engine.requests import Codes, HandRequest
from kiosk.engine.words import listed
from kiosk.inputs.corrected import Card
from kiosk.inputs.tally import Facing, Tally
from kiosk.inputs.typed import ask_card
from kiosk.vision.reading import BACK

NO_FACE = (Choice("Face down", BACK, minor=True), Choice("Not a card", None, minor=True))


def name_card(
    ask: Ask, card: Card, letter: str, hands: Sequence[HandRequest], where: str
) -> tuple[str | None, int | None]:
    """Return what a doubtful card is, or None to leave it out. If it lies in no part, ask whose it is."""
    ask.subject = card.seen.track
    guess = card.seen.value or BACK  # Not the first card, which a hasty press would then count.
    value = card.value or ask_card(ask, f"Which card is at mark {letter}?", NO_FACE, guess)
    if value in (None, BACK) or card.part is not None:
        return value, None
    owners = [*(Choice(f"{request.name}'s", request.part) for request in hands), Choice("Nobody's", None)]
    part = ask.one(f"Card {letter} lies {where}. Whose is it?", owners)
    return (None if part is None else value), part


def excuse(ask: Ask, request: HandRequest, tally: Tally) -> Card | Literal["allow", "slip"]:
    """Return what is to be done about a misdealt hand: a card to leave out, or another way on."""
    choices: list[Choice[Literal["allow", "slip", "leave"]]] = [Choice("Allow it", "allow")]
    if suspects := tally.suspects(request):
        choices.append(Choice("Leave a card out…", "leave"))
    else:
        choices.append(Choice("It was a slip, and is put right", "slip"))
        choices.append(Choice("The camera was mistaken", "slip", key="mistaken"))
    limit = f"{request.most} are allowed. " if tally.dealt > request.most and not request.secret else ""
    answer = ask.one(
        tally.misdeal(request), choices, f"{limit}To deal again, call off the Conflict from the menu."
    )
    return _pick(ask, "Leave out which?", suspects) if answer == "leave" else answer


def facing(ask: Ask, request: HandRequest, card: str) -> Facing:
    choices: list[Choice[Facing]] = [
        Choice("Face up: it counts", "up"),
        Choice("Face down: it may be discarded", "down"),
    ]
    detail = "A draw that was shown to everyone at once is face up, even if it landed face down."
    return ask.one(f"How was {request.name}'s {spell(card)} dealt?", choices, detail)


def still_counts(ask: Ask, request: HandRequest, card: str) -> bool:
    choices = [Choice("It is still in the hand", True), Choice("It was misread: leave it out", False)]
    title = f"{request.name}'s {spell(card)} has gone out of sight"
    return ask.one(title, choices, "Lay it where the camera can see it, or choose below.")


def dealt_anew(ask: Ask, cards: Sequence[str]) -> bool:
    choices = [Choice("They are the old cards", False), Choice("They were dealt anew", True)]
    return ask.one(f"{spell_all(cards)} were in the last Conflict", choices)


def counts_late(ask: Ask, late: Mapping[HandRequest, Codes]) -> bool:
    extras = listed(f"{request.name}'s {spell_all(cards)}" for request, cards in late.items())
    choices = [Choice("Count it and score again", True), Choice("It is a discard", False)]
    return ask.one(f"{extras} came after the score", choices)


def misread(ask: Ask, cards: Sequence[Card]) -> tuple[Card, str | None]:
    """Return the card that is misread, and what it really is."""
    ask.subject = [card.seen.track for card in cards]
    card = _pick(ask, "Which is misread?", cards)
    return card, ask_card(ask, "What is it really?", NO_FACE, card.value)


def _pick(ask: Ask, title: str, cards: Sequence[Card]) -> Card:
    choices = [
        Choice(
            spell(card.value) if card.value and card.is_face else "A back",
            card,
            face=card.value or BACK,
            key=f"{place}:{card.value}",
        )
        for place, card in enumerate(cards)
    ]
    return ask.one(title, choices, "In order from the left.")
