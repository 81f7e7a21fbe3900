"""The tray in a game of cards: following real hands, and reading them at the showdown."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from kiosk.errors import Refused
from kiosk.games.asking import Ask, Choice
from kiosk.games.cards import spell, spell_all
from kiosk.games.chance import Fixable, HandDue
from kiosk.games.events import Event, Events
from kiosk.games.words import counted, listed
from kiosk.table.dialog import Action, Chore, Flow, doing
from kiosk.table.entering import ask_card
from kiosk.table.spread import Ruling, Spread
from kiosk.table.throwing import Teach
from kiosk.table.tray_dice import letters
from kiosk.table.views import DoubtScene
from kiosk.vision.reading import BACK, Seen
from kiosk.vision.settled import Settled
from kiosk.vision.tray import Tray

NO_FACE = (Choice("Face down", BACK, minor=True), Choice("Not a card", None, minor=True))


@dataclass
class Progress:
    """What is known about the hands that have the tray now, beyond what the game records."""

    streams: set[str] = field(default_factory=set)
    stale: set[str] = field(default_factory=set)
    """Cards of earlier hands that have yet to be cleared away."""
    turning_over: set[str] = field(default_factory=set)
    """Whose backs have been seen since the showdown was called."""
    called: bool = False
    """Someone has said that the hands are complete."""
    discards: Settled | None = None
    """Cards that came after the score, and were said not to count."""


class Laying:
    def __init__(
        self, dues: Callable[[Events], Sequence[HandDue]], act: Callable[[Events], None], teach: Teach
    ) -> None:
        self._dues_after = dues
        self._act = act
        self._teach = teach
        self.spread = Spread()
        self.waiting_for = ""
        """Why the hands cannot be read yet."""
        self._progress = Progress()
        self._in_hands: set[str] = set()
        """The cards on the tray that some hand has taken."""

    @property
    def hands(self) -> list[HandDue]:
        """The hands that have the tray now: both of two, or the next of several."""
        hands = [due for due in self._dues_after(()) if due.source == "camera"]
        if hands and hands[0].in_turn:
            return hands[:1] if hands[0].stage == "showdown" else []
        return hands

    @property
    def needs_clearing(self) -> bool:
        return bool(self.hands and self._progress.stale & set(self.spread.faces()))

    @property
    def is_called(self) -> bool:
        return self._progress.called

    def keep_up(self) -> None:
        hands = self.hands
        if not (streams := {due.stream for due in hands}) <= self._progress.streams:
            self._progress = Progress(streams, self._in_hands | set(hands[0].last_locked))
            self.spread.forget_names()

    def see(self, settled: Settled, tray: Tray) -> None:
        self.spread.see(settled, tray)
        for cards in (self._progress.stale, self._in_hands):
            if not cards & set(self.spread.faces()):
                cards.clear()

    def backs(self) -> dict[str, int]:
        return {} if self.needs_clearing else {due.owner: self.spread.backs(due.side) for due in self.hands}

    def doubtful(self) -> dict[Seen, str]:
        return letters([card.seen for card in self.spread.in_doubt({due.side for due in self.hands})])

    def _faces(self, due: HandDue) -> Counter[str]:
        return Counter(self.spread.faces(due.side))

    def _all_there(self, hands: Sequence[HandDue]) -> bool:
        return all(self._faces(due) >= Counter(due.face_up) for due in hands)

    def react(self, moving: bool) -> None:
        """Take whatever can be taken from the cards as they lie, without asking."""
        self.waiting_for, hands = "", self.hands
        if not hands or self.spread.settled is None or self.needs_clearing:
            return
        try:
            if hands[0].stage == "playing":
                self._follow(hands)
            elif hands[0].stage == "showdown":
                self._read(hands, moving)
        except Refused as refusal:
            self.waiting_for = str(refusal)
        if hands[0].stage == "playing" or (self._all_there(hands) and any(due.face_up for due in hands)):
            self._in_hands = set(self.spread.faces())

    def _follow(self, hands: Sequence[HandDue]) -> None:
        """A card that has lain face up stays in its hand, unless it crosses to the other."""

        def face_up(due: HandDue) -> Counter[str]:
            others = [other for other in hands if other.owner != due.owner]
            crossed = {card for other in others for card in self._faces(other) if card not in other.face_up}
            return Counter(card for card in due.face_up if card not in crossed) | self._faces(due)

        self._lay(hands, {due.owner: face_up(due) for due in hands})
        for due in hands:
            if self._faces(due).total() + self.spread.backs(due.side) > due.most:
                raise Refused(f"{due.name} has more cards on the tray than their Trait allows.")
            if all(due.opening) and self.spread.backs(due.side):
                raise Refused(f"All of {due.name}'s cards must lie face up.")

    def _lay(self, hands: Sequence[HandDue], laid: dict[str, Counter[str]]) -> None:
        givers_first = sorted(hands, key=lambda due: Counter(due.face_up) <= laid[due.owner])
        self._each(givers_first, lambda due: due.lay(tuple(laid[due.owner].elements())))

    def _each(self, hands: Sequence[HandDue], step: Callable[[HandDue], Events]) -> None:
        """Judge each hand knowing the ones before it, so that one deck cannot give two the same card."""
        events: list[Event[object]] = []
        for hand in hands:
            events += step(next((due for due in self._dues_after(events) if due.owner == hand.owner), hand))
        self._act(events)

    def _read(self, hands: Sequence[HandDue], moving: bool) -> None:
        progress = self._progress
        progress.turning_over |= {owner for owner, backs in self.backs().items() if backs}
        if progress.called and moving:
            raise Refused("Waiting for the cards to lie still. Press again to take them as last seen.")
        if not progress.called and self._backs_left():
            raise Refused("Waiting for every card to be turned over or taken away.")
        # A lone card with no back turned over beside it may mean that the rest are still in someone's hand.
        plain = all(self._faces(due).total() > 1 or due.owner in progress.turning_over for due in hands)
        if (progress.called or (plain and not hands[0].in_turn)) and not moving and not self.doubtful():
            self._show(hands)

    def _backs_left(self) -> int:
        sides = {due.side for due in self.hands}
        return sum(
            card.value == BACK and bool(sides & {None, card.side} or card.side is None)
            for card in self.spread.cards
        )

    def _show(self, hands: Sequence[HandDue]) -> None:
        self._progress.called = False
        self._each(hands, lambda due: due.show(self.spread.faces(due.side), "camera"))
        self._in_hands = set(self.spread.faces())

    def actions(self) -> list[Action]:
        hands, actions = self.hands, list[Action]()
        if self.needs_clearing:
            return [Choice("These are new cards", doing(self._progress.stale.clear), minor=True)]
        if hands and hands[0].stage == "showdown":
            label = f"Lock {hands[0].name}'s hand" if hands[0].in_turn else "Score the tray"
            actions.append(Choice(label, partial(self._call, hands), button="next"))
        if hands and hands[0].stage == "showdown" and self.waiting_for and self.spread.faces():
            actions.append(Choice("A card is misread…", self._correct, minor=True))
        if hands and hands[0].stage != "scored" and self.spread.faces() and not self._all_there(hands):
            afresh = partial(self._lay, hands, {due.owner: self._faces(due) for due in hands})
            actions.append(Choice("They were dealt again", doing(afresh), minor=True))
        return actions

    def _call(self, hands: Sequence[HandDue], ask: Ask) -> Chore | Events:
        if self._progress.called and not self.doubtful():
            return partial(self._show, hands)
        title = f"The tray still has {counted(self._backs_left(), 'card')} face down"
        if self._backs_left() and not ask.confirm(title, "Score without them"):
            return []
        return partial(setattr, self._progress, "called", True)

    def question(self) -> Flow | None:
        """Nothing is asked before the showdown, when it might be about a card that is being peeked at."""
        hands = self.hands
        if not hands or self.needs_clearing or hands[0].stage == "playing":
            return None
        if hands[0].stage == "showdown":
            ready = self._progress.called or not self._backs_left()
            return self._rule_on_doubt if ready and self.doubtful() else None
        if not self._all_there(hands) or self.spread.settled is self._progress.discards:
            return None
        late = [due for due in hands if len(due.face_up) < self._faces(due).total() <= due.most]
        room_for_more = any(len(due.face_up) < due.most for due in hands)
        return (
            self._rule_on_doubt
            if room_for_more and self.doubtful()
            else partial(self._late, late)
            if late
            else None
        )

    def _rule_on_doubt(self, ask: Ask) -> Chore:
        seen, letter = next(iter(self.doubtful().items()))
        card = next(card for card in self.spread.cards if card.seen == seen)
        value, side, ask.subject = card.value, None, seen
        if value is None:
            value = ask_card(ask, f"Which card is {letter}?", NO_FACE, seen.value)
        if value and value != BACK and card.side is None and self.hands[0].side is not None:
            owners = [Choice(f"{due.name}'s", due.side) for due in self.hands]
            side = ask.one(
                f"Card {letter} lies on the line. Whose is it?", [*owners, Choice("Nobody's", None)]
            )
            value = None if side is None else value
        return partial(self._rule, Ruling(seen, value, side))

    def _correct(self, ask: Ask) -> Chore:
        """For a reading that makes an impossible hand, and so never gets as far as a Fix."""
        ask.subject, ask.scene = self.spread.settled, DoubtScene()
        named = [(card.value, card) for card in self.spread.cards if card.value and card.value != BACK]
        choices = [Choice(spell(value), card, face=value) for value, card in named]
        card = ask.one("Which is misread?", choices, "In order from the left.")
        value = ask_card(ask, "What is it really?", NO_FACE, card.value)
        return partial(self._rule, Ruling(card.seen, value, card.side))

    def _rule(self, ruling: Ruling) -> None:
        self.spread.rule(ruling)
        if (
            self.spread.settled
            and ruling.value
            and (ruling.value != ruling.seen.value or not ruling.seen.sure)
        ):
            self._teach("cards", self.spread.settled.still, ruling.seen, ruling.value)

    def _late(self, late: Sequence[HandDue], ask: Ask) -> Chore:
        extras = (f"{due.name}'s {spell_all(self._faces(due) - Counter(due.face_up))}" for due in late)
        choices = [Choice("Count it and score again", True), Choice("It is a discard", False)]
        if ask.one(f"{listed(extras)} came after the score", choices):
            return partial(self._show, late)
        return partial(setattr, self._progress, "discards", self.spread.settled)

    def fixed(self, fixable: Fixable, value: str | None) -> None:
        """Keep the reader from bringing the wrong card back."""
        sides = [due.side for due in self.hands if due.stream == fixable.stream]
        for card in [card for side in sides for card in self.spread.on(side) if card.value == fixable.value][
            :1
        ]:
            self._rule(Ruling(card.seen, value, card.side))
