"""Accounting for one real hand: how many cards it was dealt, and which way up each one was."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from kiosk.engine.requests import Codes, HandRequest
from kiosk.inputs.corrected import Card, faces, own
from kiosk.inputs.peeks import Peeks
from kiosk.inputs.places import OVERLAP_WIDTHS, among
from kiosk.inputs.unseen import Unseen
from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track.settled import Reach, Settled

Facing = Literal["up", "down", "unclear"]
Account = Literal["whole", "likely whole", "short"]
"""Every card dealt is on show; or is unless one never touched the tray; or some may be missing."""


class Count(NamedTuple):
    """What must be remembered of a hand over a restart, since the log holds only its faces."""

    dealt: int = 0
    saw_a_back: bool = False
    held_some: bool = False


class Tally:
    def __init__(self, request: HandRequest, earlier: Count | None = None) -> None:
        self._dealt_earlier, self._saw_a_back, self._held_some = earlier or Count()
        """Some were held if hidden cards were never seen face down, or not counted there. More may follow."""
        self.facing: dict[str, Facing] = {
            **dict.fromkeys(request.turned, "unclear" if self._held_some else "down"),
            **dict.fromkeys(request.face_up, "up"),
        }
        """How each face that has been seen was dealt."""
        self._excused = False
        self._hid_under_vice: list[Detection] = []
        """Where a card has lain face down, though all should be face up."""
        self._hid_earlier = self._saw_a_back
        """It had a card face down before a restart, which a Vice forbids."""
        self.unseen, self._peeks = Unseen(), Peeks()
        self._most_at_once: list[Card] = []
        self._hidden = 0
        """The most face-down cards that it has had at once, counting those since turned over."""
        self._joined_late = self._cards_were_away = request.stage != "playing" or bool(self.facing)
        self._was_blind = self._joined_late
        """The camera has not been looking, so cards may have been both dealt and turned over unseen."""
        self._newest_back: Detection | None = None
        """If it is turned before the older ones, it may be a face-up draw that the dealer slid out first."""
        self._newest_is_fresh = self._newest_was_turned = False
        """It has not yet been left alone; and it was turned first, or while it was fresh."""
        self._laid_together = False
        self._from_the_hand: list[str] = []
        """The faces that have come since the last calm, and may be those of backs that were picked up."""
        self._unnamed: list[Detection] = []
        self._stage, self.cards = request.stage, list[Card]()
        self._faces = Counter[str]()
        self._ruled: set[str] = set()

    @property
    def dealt(self) -> int:
        return len(self._most_at_once)

    @property
    def count(self) -> Count:
        return Count(max(self.dealt, self._dealt_earlier), self._saw_a_back, self._held_some)

    @property
    def has_turned_one(self) -> bool:
        return "down" in self.facing.values()

    def follow(self, request: HandRequest, cards: Sequence[Card], settled: Settled) -> None:
        """Take in the cards as they now lie. The same cards again change nothing."""
        called = self._stage == "playing" != request.stage
        if called:
            self._cards_were_away |= len(self.cards) < self.dealt
        if called or (settled.left_alone and request.stage == "playing"):
            self._note_pause(request, called=called)
        before, self._stage = self.cards, request.stage
        self.cards = own(cards, request)
        self._note_backs(before, request, settled.reaches)
        self.unseen.note(before, self.cards, self.facing)
        self._note_faces(request, cards)
        self._note_facings(before, request)
        self._note_most(request)
        self._held_some |= request.stage == "playing" and self._has_a_heap()
        if request.stage == "playing":
            self._unnamed = [
                card.seen for card in cards if card.value != BACK and None in (card.value, card.part)
            ]

    def _note_faces(self, request: HandRequest, cards: Sequence[Card]) -> None:
        """Note the faces on show, and forget any that were passed to another hand."""
        shown = faces(cards, request)
        if shown - self._faces:
            self._laid_together = (shown - self._faces).total() > 1 and not self._joined_late
        self._faces = shown
        dealt_up = {card for card, way in self.facing.items() if way == "up"}
        passed_on = (dealt_up - {*shown, *request.face_up}) & faces(cards).keys()
        self._most_at_once = [card for card in self._most_at_once if card.value not in passed_on]
        still_there = {*shown, *request.face_up, *self.unseen.covered}
        self.facing = {card: way for card, way in self.facing.items() if card in still_there}
        self.facing |= {card: "up" for card in request.face_up if card not in self.facing}

    def _note_facings(self, before: Sequence[Card], request: HandRequest) -> None:
        """Work out how each new face was dealt, from the backs that went as it came."""
        new = [card for card in self._faces if card not in self.facing]
        backs_gone = _backs(before) - self._backs
        self._was_blind |= 0 < backs_gone < len(new) or (self._backs > 0 and not before)
        now = [card.seen for card in self.cards if card.value == BACK]
        vacated = [card.seen for card in before if card.value == BACK and not among(card.seen, now)]
        if 0 < backs_gone < len(new) and not any(self._lies_among(card, vacated) for card in new):
            self._held_some, self._laid_together = True, False  # Faces elsewhere do not account for it.
        for card in new:
            way = self._facing_of(card, request, flipped=backs_gone > 0)
            # The count of backs is no guide if one was turned over just as another was dealt.
            swapped = way == "up" and not backs_gone and self._lies_among(card, vacated)
            # Nobody draws after showing a hidden card. More likely that was a draw, which covered its back.
            out_of_turn = way != "down" and self.has_turned_one and not backs_gone
            if out_of_turn:
                self._doubt_turned(request)
            self.facing[card] = (
                "unclear" if (swapped or out_of_turn) and len(set(request.opening)) > 1 else way
            )
            if self._newest_back and self._lies_among(card, [self._newest_back]):
                self._note_newest_turned(card, request)
        self._was_blind = False

    def _note_most(self, request: HandRequest) -> None:
        """Note if the hand has more cards, or more hidden ones, than ever before."""
        if (hidden := self._backs + self._turned) > self._hidden:
            self._held_some |= request.stage != "playing" and not self._backs
            # Perhaps those were drawn face up while this back was being peeked at.
            if self._backs and self._hidden:
                self._doubt_turned(request)
            self._hidden = hidden
        if (len(self.cards), _made_out(self.cards)) >= (self.dealt, _made_out(self._most_at_once)):
            self._most_at_once = self.cards

    def _has_a_heap(self) -> bool:
        """Whether something unread lies on a back, so that the backs cannot be counted."""
        backs = [card.seen for card in self.cards if card.value == BACK]
        return any(card.value is None and among(card.seen, backs, 1) for card in self.cards)

    def miss_the_deal(self) -> None:
        """Note that it is not being followed, since the last hands' cards are still on the tray."""
        self._was_blind = True

    def lose_sight(self) -> None:
        self._was_blind |= bool(self.cards)
        self._cards_were_away |= bool(self.cards)

    def _lies_among(self, face: str, places: Sequence[Detection], widths: float = 0.5) -> bool:
        return any(among(card.seen, places, widths) for card in self.cards if card.value == face)

    @property
    def _known(self) -> list[str]:
        unseen = (card for card in self.facing if card in self.unseen.vouched_for and card not in self._faces)
        return [*self._faces.elements(), *unseen]

    @property
    def _backs(self) -> int:
        return _backs(self.cards)

    @property
    def _turned(self) -> int:
        return sum(way != "up" for way in self.facing.values())

    def _note_backs(self, before: Sequence[Card], request: HandRequest, reaches: Sequence[Reach]) -> None:
        """A back that comes down while another is away may be that one put back, or a further card.

        In a place of its own, or from another seat, it is awaited as a further card.
        """
        places = [card.seen for card in self.cards if card.value == BACK]
        self._saw_a_back |= self._backs > 0
        if all(request.opening):
            self._hid_under_vice += [back for back in places if not among(back, self._hid_under_vice)]
        if _backs(before) < min(self._backs, self._hidden - self._turned):
            self._cards_were_away = True
            if further := self._peeks.further([card.seen for card in before], places, reaches):
                self._dealt_earlier = min(request.most, self.count.dealt + further)
                self._hidden += further
        if self._backs < _backs(before):
            self._peeks.note_taken([card.seen for card in before if not among(card.seen, places)], reaches)
        elif self._backs >= self._hidden - self._turned:
            self._peeks.note_all_returned()
        if new := self._peeks.note_places(places):
            self._newest_back, self._newest_is_fresh = new[-1], True

    def _note_newest_turned(self, face: str, request: HandRequest) -> None:
        is_first = all(way != "down" for card, way in self.facing.items() if card != face)
        self._newest_was_turned |= is_first or self._newest_is_fresh
        if is_first and self._newest_is_fresh and self._backs:
            self._doubt_turned(request)

    def _facing_of(self, face: str, request: HandRequest, *, flipped: bool) -> Facing:
        """Return how a new face was dealt. `flipped`: a back went as it came."""
        if len(set(request.opening)) == 1:  # A Knack or a Vice fixes every card's facing.
            return "up" if request.opening[0] else "down"
        replaces_a_back = self._backs + self._turned < self._hidden
        lacks_its_first = "up" not in self.facing.values()
        if request.stage == "playing":
            if self._was_blind and (len(self._faces) > 1 or not lacks_its_first):
                return "unclear"
            if replaces_a_back and lacks_its_first and all(card.value for card in self.cards):
                self._hidden -= 1  # Both were dealt face down, and one is being turned up.
                return "up"
            # It is a card that was picked up, or a draw beside that. So any later face may be either, too.
            if (replaces_a_back or self._held_some) and not flipped:
                self._held_some = True
                if replaces_a_back:
                    self._from_the_hand.append(face)
                return "unclear"
            if replaces_a_back:
                return "down"
            return "up" if lacks_its_first or not self._may_be_an_uncounted_back(face) else "unclear"
        if self._lies_among(face, self._unnamed) or (lacks_its_first and len(self._faces) > 1):
            return "unclear"
        if lacks_its_first:
            return "unclear" if replaces_a_back else "up"
        return "down" if replaces_a_back or not self._saw_a_back or self._cards_were_away else "unclear"

    def _may_be_an_uncounted_back(self, face: str) -> bool:
        """Whether a face may have lain face down: unread, with another back, or unseen since a restart."""
        unread = [seen for seen in self._unnamed if seen.value is None]
        places = [card.seen for card in self.cards if card.value == BACK]
        return (
            len(self.cards) <= self._dealt_earlier
            or self._lies_among(face, unread)
            or self._lies_among(face, places, OVERLAP_WIDTHS)
        )

    def _note_pause(self, request: HandRequest, *, called: bool) -> None:
        """A card left face up beside backs may be a draw, if it is the newest or came before the call."""
        if self._backs and (called or self._newest_was_turned):
            self._doubt_turned(request)
        self._newest_is_fresh = False
        self._note_laid_from_the_hand(request)

    def _note_laid_from_the_hand(self, request: HandRequest) -> None:
        """Nobody draws several cards face up without a pause, and just as many as they have picked up."""
        shown, self._from_the_hand = self._from_the_hand, []
        if self._backs + self._turned == self._hidden and 1 < len(shown) == len(self.unclear(request)):
            self.facing |= dict.fromkeys(shown, "down")
            self._laid_together = True

    def _doubt_turned(self, request: HandRequest) -> None:
        if any(request.opening) and self._stage == "playing":
            self.facing = {card: "unclear" if way == "down" else way for card, way in self.facing.items()}

    def unclear(self, request: HandRequest) -> list[str]:
        """Return the faces that may have been dealt either way up.

        Every hand but a Vice's has a hidden card, so if none was seen, any face but the first may be it.
        """
        unclear = [card for card, way in self.facing.items() if way == "unclear"]
        if not (self._saw_a_back or self._turned or self._joined_late or all(request.opening)):
            unclear = list(self.facing)[0 if self._laid_together else 1 :]
        return [card for card in unclear if card not in self._ruled]

    def hand(self, request: HandRequest, unclear_is_hidden: bool = True) -> tuple[Codes, Codes]:
        """Return the faces on show that were dealt face up, and those that have been turned over."""
        shown, unclear = self._known, self.unclear(request)
        up = [
            card
            for card in shown
            if (not unclear_is_hidden if card in unclear else self.facing[card] == "up")
        ]
        return tuple(up), tuple(card for card in shown if card not in up)

    def most_telling(self, request: HandRequest) -> str:
        """Return an unclear card whose facing alone changes the score or, if none does, the newest."""
        (up, turned), unclear = (
            self.hand(request),
            [card for card in self.unclear(request) if card in self._known],
        )
        for card in reversed(unclear):
            if request.worth((*up, card), tuple(other for other in turned if other != card)) != request.worth(
                up, turned
            ):
                return card
        return unclear[-1]

    def misdeal(self, request: HandRequest, *, only_now: bool = False) -> str:
        """Say what breaks the rules in how the hand lies or, unless `only_now`, has lain. "" if nothing."""
        if self._excused:
            return ""
        if max(len(self.cards), 0 if only_now else _made_out(self._most_at_once)) > request.most:
            has = "has" if len(self.cards) > request.most else "had"
            return f"{request.name} {has} more cards than their Trait allows"
        if all(request.opening) and (
            self._backs or ((self._hid_under_vice or self._hid_earlier) and not only_now)
        ):
            return f"{request.name} has a Vice, so no card may be face down"
        return ""

    def suspects(self, request: HandRequest) -> list[Card]:
        """Return the cards on the tray of which one may be the misdeal: never an opening face-up card."""
        if self.dealt > request.most:
            opening = request.face_up[: sum(request.opening)]
            return (
                [card for card in self.cards if card.value not in opening]
                if len(self.cards) > request.most
                else []
            )
        return [card for card in self.cards if _backs([card]) or among(card.seen, self._hid_under_vice)]

    def missing(self, request: HandRequest) -> Codes:
        """Return the cards that are out of sight, and were dealt face up or have been covered."""
        due = Counter(card for card in request.face_up if self.facing.get(card) == "up")
        return self.unseen.in_doubt(due, self._faces)

    def excuse(self) -> None:
        self._excused = True

    def rule(self, face: str, way: Facing) -> None:
        self.facing[face] = way
        self._ruled.add(face)

    def drop_rulings(self) -> None:
        """Have everything that was answered asked again, since an undo may be meant to take that back."""
        self.facing |= {card: "unclear" for card in self._ruled if card in self.facing}
        self._ruled, self._excused = set(), False
        self.unseen.drop_rulings()

    def leave_out(self, card: Card) -> None:
        """Strike out something that was no card of this hand."""
        if card in self.cards:
            self.unseen.rule(card.value or "", counts=False)
            self._hid_under_vice = [back for back in self._hid_under_vice if not among(back, [card.seen])]
        self._dealt_earlier, self._hid_earlier = max(self._dealt_earlier - 1, 0), False
        self._most_at_once = [other for other in self._most_at_once if other.seen.track != card.seen.track]

    def forget(self) -> None:
        """Strike out every card that has left the hand."""
        self._most_at_once, self._hid_under_vice, self._hid_earlier = [], [], False
        self._hidden = self._dealt_earlier = 0

    def shortfall(self, request: HandRequest) -> str:
        """Say that fewer cards lie in the hand than it was seen to have, if so."""
        if len(self.cards) >= (dealt := _made_out(self._most_at_once)):
            return ""
        return f"{request.name} had {dealt} cards, and the camera sees {len(self.cards)}. "

    def account(self, request: HandRequest) -> Account:
        shown, never_there = self._faces.total(), sum(not card for _, card in request.fixes)
        if self._backs or shown < max(self.count.dealt - never_there, len(request.opening)):
            return "short"
        if shown >= request.most or all(request.opening):
            return "whole"
        # A back may drop out of sight just as a face is dealt on it, which leaves the count as it was.
        if self._turned + len(self._ruled) + len(self.unseen.left_out) + never_there < self._hidden:
            return "short"
        if self._saw_a_back and not self._held_some:
            return "likely whole" if self._cards_were_away else "whole"
        return "whole" if self._laid_together else "short"


def _backs(cards: Sequence[Card]) -> int:
    """Return how many cards are face down, or are guessed to be."""
    return sum((card.value or card.seen.value) == BACK for card in cards)


def _made_out(cards: Sequence[Card]) -> int:
    """Return how many are surely cards. A doubt about a pile often comes and goes."""
    return sum(card.value is not None for card in cards)
