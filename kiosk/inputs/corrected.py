"""The cards on the tray as the camera saw them, and as people have corrected that."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kiosk.engine.requests import HandRequest
from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track.settled import Settled
from kiosk.vision.tray import Tray


@dataclass(frozen=True)
class Card:
    seen: Detection
    value: str | None
    """None while it is in doubt."""
    part: int | None
    """None on a line, or in nobody's corner."""

    @property
    def is_face(self) -> bool:
        return self.value not in (None, BACK)


class CorrectedCards:
    """A correction lasts as long as the tracker follows that card."""

    def __init__(self) -> None:
        self.settled: Settled | None = None
        self._values: dict[int | None, str | None] = {}
        """By track. None: it is no card, or nobody's."""
        self._parts: dict[int | None, int] = {}

    def see(self, settled: Settled | None) -> None:
        self.settled = settled
        there = {card.track for card in settled.reading.objects} if settled else set()
        self._values = {track: value for track, value in self._values.items() if track in there}
        self._parts = {track: part for track, part in self._parts.items() if track in there}

    def correct(self, seen: Detection, value: str | None, part: int | None = None) -> None:
        self._values[seen.track] = value
        if part is not None:
            self._parts[seen.track] = part

    def forget_names(self) -> None:
        """Forget all corrections, bar that a doubtful thing is no card. New hands have new cards."""
        doubts = (
            {card.track for card in self.settled.reading.objects if not card.sure} if self.settled else ()
        )
        self._values = {track: None for track, value in self._values.items() if not value and track in doubts}
        self._parts = {}

    def cards(self, tray: Tray, parts: int = 1) -> list[Card]:
        """Return the cards from left to right, on a tray of so many parts."""
        if self.settled is None:
            return []
        cards = []
        for seen in sorted(self.settled.reading.objects, key=lambda card: card.x):
            value = self._values.get(seen.track, seen.value if seen.sure else None)
            # Nobody is asked whose a back is. If the nearer part is wrong, its hand comes up short and waits.
            place = replace(seen, size=0) if value == BACK else seen
            part = self._parts.get(seen.track, tray.part(place, self.settled.reading, parts))
            if value or seen.track not in self._values:
                cards.append(Card(seen, value, part))
        return cards


def own(cards: Sequence[Card], request: HandRequest) -> list[Card]:
    """Return the cards in a hand's part of the tray."""
    return [card for card in cards if card.part == request.part]


def as_seen(cards: Sequence[Card], request: HandRequest, only: Sequence[str] = ()) -> tuple[Detection, ...]:
    """Return a hand's cards as the camera saw them, or `only` these faces."""
    return tuple(card.seen for card in own(cards, request) if not only or card.value in only)


def backs(cards: Sequence[Card]) -> int:
    return sum(card.value == BACK for card in cards)


def faces(cards: Sequence[Card], request: HandRequest | None = None) -> Counter[str]:
    """Return the faces in a hand's part, or on the whole tray. A card that was fixed stays fixed."""
    shown = Counter(card.value or "" for card in (own(cards, request) if request else cards) if card.is_face)
    for misread, card in request.fixes if request else ():
        if shown[misread] and not shown[card]:
            shown = shown - Counter([misread]) + Counter([card] if card else [])
    return shown


def in_doubt(cards: Sequence[Card], hands: Sequence[HandRequest]) -> list[Card]:
    """Return the cards in these hands' parts that have no name, and the faces on a line."""
    parts = {None, *(request.part for request in hands)} if hands else set()
    return [
        card
        for card in cards
        if card.part in parts and (card.value is None or (card.part is None and card.is_face))
    ]
