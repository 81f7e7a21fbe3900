"""The faces of one hand that have gone out of sight, and what people have said about them."""

from collections import Counter
from collections.abc import Collection, Sequence

from kiosk.engine.requests import Codes
from kiosk.inputs.corrected import Card
from kiosk.inputs.places import OVERLAP_WIDTHS, SAME_PLACE_WIDTHS, among


class Unseen:
    def __init__(self) -> None:
        self.covered: set[str] = set()
        """Those that went as another face was laid across them."""
        self.vouched_for: set[str] = set()
        self.left_out: set[str] = set()

    def note(self, before: Sequence[Card], cards: Sequence[Card], known: Collection[str]) -> None:
        """Note which of the `known` faces are covered. One that is squarely replaced was only read anew."""
        then, now = ({card.value for card in some} for some in (before, cards))
        laid = [card.seen for card in cards if card.is_face and card.value not in then]
        self.covered.difference_update(now)
        self.covered.update(
            card.value
            for card in before
            if card.value and card.value in known and card.value not in now
            if among(card.seen, laid, OVERLAP_WIDTHS) and not among(card.seen, laid, SAME_PLACE_WIDTHS)
        )

    def in_doubt(self, face_up: Counter[str], shown: Counter[str]) -> Codes:
        """Return the face-up and covered cards that are not on show, and that nobody has ruled on."""
        gone = (face_up | Counter(sorted(self.covered))) - shown
        return tuple(card for card in gone if card not in self.left_out | self.vouched_for)

    def rule(self, face: str, *, counts: bool) -> None:
        (self.vouched_for if counts else self.left_out).add(face)

    def drop_rulings(self) -> None:
        self.vouched_for, self.left_out = set(), set()
