"""Whose a scanned or machine-dealt card is, if anyone's. No message here names a card.

| State      | Input                                        | Result   | Next state |
|------------|----------------------------------------------|----------|------------|
| Ready      | A scan that is plainly a new card            | Counted  | Scanned    |
| Ready      | A scan that may be somebody else's card      | Question | Offered    |
| Ready      | `order`                                      |          | InFlight   |
| Scanned    | The reader finds that it garbled that scan   | Question | Misread    |
| Offered    | `confirm`                                    | Counted  | Ready      |
| Misread    | A scan                                       | Question | Misread    |
| Misread    | `confirm`                                    | Nothing  | Ready      |
| InFlight   | The card comes, and its place is still due   | Counted  | Ready      |
| InFlight   | The card comes, and its place has gone       | Nothing  | Ready      |

Scanned and Offered take a scan as Ready does. When the table moves, all but InFlight become Ready.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kiosk.engine.requests import CardRequest
from kiosk.errors import Refused
from kiosk.inputs.results import Counted, Nothing
from kiosk.inputs.teaching import Deck
from kiosk_drivers.shuffler import Heard
from kiosk_drivers.shuffler.tokens import resembles

NOBODY_WAITS = "Nobody is waiting for a card, so that one was not counted."
UNTAUGHT = "That card has not been taught. Choose Teach the deck from the menu."
UNCLEAR = "The reader's last line may have been garbled, so it was not counted. Scan the card that is due."
UNREAD = "The dealer could not read that card. Type it, or deal another."
UNWANTED = "The table moved on while that card was coming, so it was not counted. Set it aside unseen."


@dataclass(frozen=True)
class Question:
    """It is put as a notice with one button, since the usual answer is to scan the right card."""

    text: str
    yes: str
    """The label of the answer that leads to `confirm`."""


Result = Counted | Question | Nothing


@dataclass(frozen=True)
class Earlier:
    """A real card that was dealt lately."""

    card: str = field(repr=False)
    owner: str
    face_up: bool
    undone: bool
    put_away: bool
    """Its Conflict is over."""


@dataclass(frozen=True)
class Place:
    """One card's place in one hand. It is the same after an Undo and a Redo."""

    stream: str
    after: tuple[str, ...] = field(repr=False)
    face_up: bool

    @classmethod
    def of(cls, request: CardRequest) -> "Place":
        return cls(request.stream, request.held, request.face_up)


@dataclass(frozen=True)
class Ready:
    pass


@dataclass(frozen=True)
class Scanned:
    token: str = field(repr=False)
    name: str


@dataclass(frozen=True)
class Offered:
    question: Question
    counted: Counted


@dataclass(frozen=True)
class Misread:
    question: Question


@dataclass(frozen=True)
class InFlight:
    place: Place | None
    """None once its campaign has been closed."""


class DealtInput:
    """Takes `requests`, the cards that the shuffler owes, in the order that they are to be dealt."""

    def __init__(self) -> None:
        self._state: Ready | Scanned | Offered | Misread | InFlight = Ready()
        self._tokens: dict[tuple[str, str], str] = {}
        """The token that each owner's card was last scanned by."""

    @property
    def in_flight(self) -> bool:
        return isinstance(self._state, InFlight)

    @property
    def question(self) -> Question | None:
        return self._state.question if isinstance(self._state, Offered | Misread) else None

    def table_moved(self) -> None:
        """Note that something other than a scan has changed which cards are due."""
        if not self.in_flight:
            self._state = Ready()

    def campaign_closed(self) -> None:
        self._state = InFlight(None) if self.in_flight else Ready()

    def order(self, request: CardRequest) -> None:
        """Note that the machine has been asked for this card."""
        self._state = InFlight(Place.of(request))

    def order_failed(self) -> None:
        if self.in_flight:
            self._state = Ready()

    def dealt(self, card: str | None, requests: Sequence[CardRequest]) -> Counted | Nothing:
        """Count a card from the machine for the place that it was ordered for, and for no other."""
        state, self._state = self._state, Ready()
        place = state.place if isinstance(state, InFlight) else None
        request = next((request for request in requests if Place.of(request) == place), None)
        if request is None:
            return Nothing(UNWANTED)
        return _take(card, request) if card else Nothing(UNREAD)

    def scanned(
        self, heard: Heard, deck: Deck, requests: Sequence[CardRequest], earlier: Sequence[Earlier]
    ) -> Result:
        """Count a scan for the first card due. `earlier` is newest first."""
        state = self._state
        if isinstance(state, Scanned) and heard.misread == state.token:
            text = (
                f"The reader may have garbled {state.name}'s last card. Undo it and scan again, or keep it."
            )
            state = self._state = Misread(Question(text, "Keep that card"))
        if isinstance(state, Misread):
            return state.question
        if not requests:
            return Nothing("" if heard.arrival != "seen" and earlier else NOBODY_WAITS)
        request, card = requests[0], heard.card or deck.get(heard.token)
        if heard.arrival == "unclear":
            return Nothing(UNCLEAR)
        if card is None:
            return Nothing(UNTAUGHT)
        if isinstance(taken := _take(card, request), Nothing):
            return taken
        if heard.arrival == "stayed":
            return Nothing(f"The last card has not left the reader. Take it off, and scan {request.name}'s.")
        why = self._doubt_owner(heard, card, deck, earlier, request)
        if why := why or self._doubt_arrival(heard, card, deck, earlier):
            facing = "up" if request.face_up else "down"
            question = Question(
                f"{why} Scan {request.name}'s card.", f"Count it for {request.name}, face {facing}"
            )
            self._state = Offered(question, taken)
            return question
        self._state = Scanned(heard.token, request.name)
        self._tokens[request.owner, card] = heard.token
        return taken

    def confirm(self) -> Counted | Nothing:
        """Answer the question with its `yes`."""
        state = self._state
        self.table_moved()
        return state.counted if isinstance(state, Offered) else Nothing()

    def _doubt_arrival(self, heard: Heard, card: str, deck: Deck, earlier: Sequence[Earlier]) -> str:
        """Say why a card may not have been scanned for the present prompt, or return ""."""
        if heard.late and not isinstance(self._state, Scanned):
            return "The table moved on during that scan, so it was not counted."
        if heard.arrival != "unseen" or not earlier:
            return ""
        # A reader that has just started knows no resting card, so it cannot tell that card garbled.
        last = earlier[0].card
        lines = [last, *(token for token in deck if deck[token] == last)]
        garbled = not self._tokens and any(resembles(heard.token, line) for line in lines)
        if garbled or any(one.card == card for one in earlier):
            return "That card may have lain on the reader all along, so it was not counted."
        return ""

    def _doubt_owner(
        self, heard: Heard, card: str, deck: Deck, earlier: Sequence[Earlier], request: CardRequest
    ) -> str:
        """Say why a card may be somebody else's, or a hidden one about to be shown, or return ""."""
        same = [one for one in earlier if one.card == card and not one.put_away]
        holders = [one.owner for one in same if not one.undone]
        copies = list(deck.values()).count(card)
        same_token = any(self._tokens.get((who, card)) == heard.token for who in holders)
        # Two decks may share their barcodes, unless each has been taught its own.
        if (same_token and heard.token in deck and copies > 1) or (heard.is_tag and holders and copies == 1):
            return "That very card is in a hand already."
        if (
            same
            and same[0].undone
            and not same[0].face_up
            and (request.face_up or same[0].owner != request.owner)
        ):
            return "That card was dealt face down before the Undo, so it was not counted."
        return ""


def _take(card: str, request: CardRequest) -> Counted | Nothing:
    try:
        return Counted(request.take(card, "shuffler"))
    except Refused as refusal:
        return Nothing(str(refusal))
