"""The shuffler's part in a Conflict: when it deals and shuffles, and whose each card is."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from kiosk.errors import Refused
from kiosk.games.asking import Choice
from kiosk.games.cards import DECK, JOKER
from kiosk.games.chance import CardDue, Due, HandDue
from kiosk.games.events import Events
from kiosk.table.dialog import Action, doing
from kiosk.table.messages import Devices
from kiosk.table.play import only
from kiosk.table.saves.folder import DataFolder
from kiosk_drivers.shuffler import Dealt, Greeted, Heard, Report, Shuffled, Trouble

TEACHING_ORDER = (*DECK, JOKER)


class Dealer:
    def __init__(self, devices: Devices, folder: DataFolder, act: Callable[[Events], object]) -> None:
        self._devices = devices
        self._folder = folder
        self._act = act
        self._greeting: Greeted | None = None
        self._asked = False
        """Whether a person has called for the cards now due. After a restart or an undo, nobody has."""
        self._dealing_for: str | None = None
        self.cards_are_out = True
        """Some may have left the machine since it last shuffled."""
        self._shuffle: Literal["", "under way", "failed"] = ""
        self._stopped = False
        """It has jammed or run out, and only Deal may start it again."""
        self.trouble = ""
        self.teaching: int | None = None
        """The place in TEACHING_ORDER of the card that the next scan teaches."""

    @property
    def deals(self) -> bool:
        return self._greeting is not None and self._greeting.deals

    @property
    def names_cards(self) -> bool:
        return self._greeting is not None and self._greeting.names_cards

    def lost(self) -> None:
        self._greeting = None
        self._halt()

    def _halt(self) -> None:
        self._dealing_for, self._asked = None, False
        self._shuffle = "failed" if self._shuffle else ""

    def rewound(self) -> None:
        self._asked, self._shuffle = False, ""
        self._devices.next_prompt()

    def acted(self, before: Sequence[Due], after: Sequence[Due]) -> None:
        """Deal what is newly called for."""
        known = {due.stream for due in before}
        new = [due for due in after if due.stream not in known and due.source != "software"]
        if not (self._stopped and only(CardDue, before)):
            self.trouble, self._stopped = "", False
            self._asked |= bool(only(CardDue, new))
        if self.deals and not self.names_cards and (hands := _unscored(new)):
            self._deal([hand.opening[turn] for turn in (0, 1) for hand in hands], opening=True)
        self._devices.next_prompt()
        self._deal_next(after)

    def hear(self, report: Report, dues: Sequence[Due]) -> None:
        match report:
            case Greeted():
                self.lost()
                self._greeting = report
            case Trouble(message):
                self.trouble, self._stopped = message, True
                self._halt()
            case Shuffled():
                self.cards_are_out, self._shuffle = False, ""
            case Heard(token) if self.teaching is not None:
                self._learn(token, self.teaching)
            case Heard(token, card):
                untaught = "That card has not been taught. Choose Teach the deck from the menu."
                self._take(card or self._folder.memory.deck.get(token), self._next(dues), untaught)
            case Dealt(card):
                due = next((due for due in only(CardDue, dues) if due.stream == self._dealing_for), None)
                self._dealing_for, self.cards_are_out = None, True
                if self.names_cards:
                    self._take(card, due, "The dealer could not read that card. Type it, or deal another.")

    def actions(self, dues: Sequence[Due], busy: bool) -> list[Action]:
        if not self.deals:
            return []
        if not busy:
            shuffle = doing(partial(self._deal, [], opening=True))
            return [Choice("Shuffle", shuffle, minor=True)] if self.cards_are_out else []
        if self._next(dues) and self._dealing_for is None:
            return [Choice("Deal", doing(partial(self._ask, dues)), button="roll")]
        if not self.names_cards and _unscored(dues):
            return [
                Choice("Deal face down", doing(partial(self._deal, [False])), button="roll"),
                Choice("Deal face up", doing(partial(self._deal, [True]))),
            ]
        return []

    def _next(self, dues: Sequence[Due]) -> CardDue | None:
        return next(
            (due for due in only(CardDue, dues) if due.source == "shuffler" and self.names_cards), None
        )

    def _ask(self, dues: Sequence[Due]) -> None:
        self._asked = True
        self._deal_next(dues)

    def _deal_next(self, dues: Sequence[Due]) -> None:
        if self._asked and self.deals and self._dealing_for is None and (due := self._next(dues)):
            self._dealing_for = due.stream
            real = [one for one in only(CardDue, dues) if one.source == "shuffler"]
            self._deal([due.face_up], opening=not any(one.held for one in real))

    def _deal(self, facings: Sequence[bool], opening: bool = False) -> None:
        """A Conflict's first card comes from a shuffled deck."""
        self.trouble, self._stopped = "", False
        if self._shuffle == "failed" or (opening and self.cards_are_out and not self._shuffle):
            self._shuffle = "under way"
            self._devices.shuffle()
        for face_up in facings:
            self._devices.deal(face_up)

    def _take(self, card: str | None, due: CardDue | None, if_unnamed: str) -> None:
        try:
            if due is None:
                raise Refused("Nobody is waiting for a card, so that one was not counted.")
            if card is None:
                raise Refused(if_unnamed)
            self._act(due.take(card, "shuffler"))
        except Refused as refusal:
            self.trouble, self._asked = str(refusal), False

    def _learn(self, token: str, place: int) -> None:
        self._folder.remember(deck={**self._folder.memory.deck, token: TEACHING_ORDER[place]})
        self.teach_from(place + 1)

    def teach_from(self, place: int | None) -> None:
        """It stays on the joker, the last card, since a deck may have several."""
        self.teaching = None if place is None else max(0, min(place, len(TEACHING_ORDER) - 1))


def _unscored(dues: Sequence[Due]) -> list[HandDue]:
    return [hand for hand in only(HandDue, dues) if hand.stage != "scored"]
