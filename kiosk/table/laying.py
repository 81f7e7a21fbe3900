"""The tray in a game of cards: following real hands, and reading them at the showdown."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import dist

from kiosk.errors import Refused
from kiosk.games.asking import Ask, Choice
from kiosk.games.cards import spell, spell_all
from kiosk.games.chance import Fixable, HandDue
from kiosk.games.events import Event, Events
from kiosk.games.words import counted, listed
from kiosk.table.dialog import Action, Chore, Flow, doing
from kiosk.table.entering import ask_card
from kiosk.table.throwing import Teach
from kiosk.table.tray_dice import letters
from kiosk.vision.reading import BACK, Seen
from kiosk.vision.settled import Settled
from kiosk.vision.tray import Tray


@dataclass(frozen=True)
class Ruling:
    """What a person said about something on the tray. It holds while the reader sees the same thing there."""

    seen: Seen
    value: str | None
    side: int | None

    def covers(self, other: Seen) -> bool:
        near = dist((self.seen.x, self.seen.y), (other.x, other.y)) < self.seen.size / 3
        return near and (other.value == self.seen.value or not other.sure)


@dataclass(frozen=True)
class Lying:
    seen: Seen
    value: str | None
    """None while it is in doubt."""
    side: int | None


class Laying:
    def __init__(
        self,
        tray: Callable[[], Tray],
        dues: Callable[[Events], Sequence[HandDue]],
        act: Callable[[Events], None],
        teach: Teach,
    ) -> None:
        self._dues_after = dues
        self._act = act
        self._teach = teach
        self._tray = tray
        self.layout: Settled | None = None
        self.waiting_for = ""
        """Why the hands cannot be read yet."""
        self._rulings: list[Ruling] = []
        self._spent: set[str] = set()
        """Cards on the tray that belong to the hands in `_spent_by`, and so to no others."""
        self._spent_by: set[str] = set()
        self._had_backs: set[str] = set()
        self._not_late: Settled | None = None

    @property
    def hands(self) -> list[HandDue]:
        """The hands that the tray holds now: both of two, or the next of several."""
        hands = [due for due in self._dues_after(()) if due.source == "camera"]
        if hands and hands[0].in_turn:
            return hands[:1] if hands[0].stage == "showdown" else []
        return hands

    @property
    def needs_clearing(self) -> bool:
        return bool(self._spent) and any(due.stream not in self._spent_by for due in self.hands)

    def see(self, settled: Settled) -> None:
        self.layout = settled
        objects = settled.reading.objects
        self._rulings = self._rulings if objects else []
        if not self._spent & {card.value for card in self.lying()}:
            self._spent = set()

    def lying(self, due: HandDue | None = None) -> list[Lying]:
        cards = []
        for seen in sorted(self.layout.reading.objects, key=lambda one: one.x) if self.layout else ():
            assert self.layout is not None
            side = self._tray().side(seen, self.layout.reading)
            ruling = next((ruling for ruling in reversed(self._rulings) if ruling.covers(seen)), None)
            if ruling is None:
                cards.append(Lying(seen, seen.value if seen.sure else None, side))
            elif ruling.value:
                cards.append(Lying(seen, ruling.value, side if ruling.side is None else ruling.side))
        return [card for card in cards if due is None or due.side in (None, card.side)]

    def faces(self, due: HandDue | None = None) -> tuple[str, ...]:
        return tuple(card.value for card in self.lying(due) if card.value and card.value != BACK)

    def backs(self) -> dict[str, int]:
        hands = [] if self.needs_clearing else self.hands
        return {due.owner: sum(card.value == BACK for card in self.lying(due)) for due in hands}

    def doubtful(self) -> dict[Seen, str]:
        sides = {due.side for due in self.hands}
        unplaced = [
            card for card in self.lying() if card.side is None and None not in sides and card.value != BACK
        ]
        unnamed = [card for card in self.lying() if card.value is None and sides & {None, card.side}]
        return letters(list({card.seen for card in unplaced + unnamed}) if sides else [])

    def react(self) -> None:
        """Take whatever can be taken from the cards as they lie, without asking."""
        self.waiting_for, hands = "", self.hands
        if not hands or self.layout is None or self.needs_clearing:
            return
        self._had_backs = {
            due.stream for due in hands if self.backs()[due.owner] or due.stream in self._had_backs
        }
        try:
            if hands[0].stage == "playing":
                self._follow(hands)
            elif hands[0].stage == "scored":
                if all(not Counter(due.face_up) - Counter(self.faces(due)) for due in hands):
                    self._spend(hands)
            elif self._plainly_finished(hands):
                self._show(hands)
        except Refused as refusal:
            self.waiting_for = str(refusal)

    def _spend(self, hands: Sequence[HandDue]) -> None:
        self._spent, self._spent_by = set(self.faces()), {due.stream for due in hands}

    def _follow(self, hands: Sequence[HandDue]) -> None:
        """A card that has lain face up stays in its hand, unless it crosses over or all is dealt afresh."""
        self._spend(hands)
        everywhere = set(self.faces())
        afresh = everywhere and not any(card in everywhere for due in hands for card in due.face_up)

        def face_up(due: HandDue) -> tuple[str, ...]:
            others = [other for other in hands if other.owner != due.owner]
            crossed = {card for other in others for card in self.faces(other) if card not in other.face_up}
            kept = Counter(card for card in due.face_up if not afresh and card not in crossed)
            return tuple((kept | Counter(self.faces(due))).elements())

        laid = {due.owner: face_up(due) for due in hands}
        givers_first = sorted(hands, key=lambda due: set(due.face_up) <= set(laid[due.owner]))
        self._act(self._each(givers_first, lambda due: due.lay(laid[due.owner])))

    def _each(self, hands: Sequence[HandDue], step: Callable[[HandDue], Events]) -> Events:
        """Judge each hand knowing the ones before it, so that one deck cannot give two the same card."""
        events: list[Event[object]] = []
        for hand in hands:
            events += step(next((due for due in self._dues_after(events) if due.owner == hand.owner), hand))
        return events

    def _plainly_finished(self, hands: Sequence[HandDue]) -> bool:
        """A lone card with no backs ever beside it may mean that the rest are still in someone's hand."""
        if any(self.backs().values()) or any(
            card.value == BACK and card.side is None for card in self.lying()
        ):
            raise Refused("Waiting for every card to be turned over or taken away.")
        settled = all(len(self.faces(due)) > 1 or due.stream in self._had_backs for due in hands)
        return settled and not hands[0].in_turn and not self.doubtful()

    def _show(self, hands: Sequence[HandDue]) -> None:
        self._act(self._each(hands, lambda due: due.show(self.faces(due), "camera")))
        self._spend(hands)

    def actions(self) -> list[Action]:
        hands = self.hands
        if self.needs_clearing:
            return [Choice("These are new cards", doing(self._accept_as_new), minor=True)]
        if not hands or hands[0].stage != "showdown":
            return []
        label = f"Lock {hands[0].name}'s hand" if hands[0].in_turn else "Score the tray"
        return [Choice(label, partial(self._score, hands), button="next")]

    def _accept_as_new(self) -> None:
        self._spent = set()
        self.react()

    def _score(self, hands: Sequence[HandDue], ask: Ask) -> Chore | Events:
        backs = sum(self.backs().values())
        if backs and not ask.confirm(
            f"The tray still has {counted(backs, 'card')} face down", "Score without them"
        ):
            return []
        if self.doubtful():
            return self._rule_on_doubt(ask)
        return partial(self._show, hands)

    def question(self) -> Flow | None:
        """Nothing is asked before the showdown, when it might be about a card that is being peeked at."""
        hands = self.hands
        if not hands or self.needs_clearing or hands[0].stage == "playing":
            return None
        if hands[0].stage == "showdown":
            return self._rule_on_doubt if self.doubtful() and not any(self.backs().values()) else None
        late = [
            due
            for due in hands
            if Counter(self.faces(due)) > Counter(due.face_up) and len(self.faces(due)) <= due.most
        ]
        intact = all(Counter(self.faces(due)) >= Counter(due.face_up) for due in hands)
        return partial(self._late, late) if late and intact and self.layout is not self._not_late else None

    def _rule_on_doubt(self, ask: Ask) -> Chore:
        seen, letter = next(iter(self.doubtful().items()))
        card = next(card for card in self.lying() if card.seen == seen)
        value, side = card.value, None
        if value is None:
            others: list[Choice[str | None]] = [
                Choice("Face down", BACK, minor=True),
                Choice("Not a card", None, minor=True),
            ]
            if seen.value and seen.value != BACK:
                others.insert(0, Choice(f"Yes, {spell(seen.value)}", seen.value, button="roll", minor=True))
            value = ask_card(ask, f"Which card is {letter}?", others)
        if value and value != BACK and card.side is None and self.hands[0].side is not None:
            owners = [Choice(f"{due.name}'s", due.side) for due in self.hands]
            side = ask.one(
                f"Card {letter} lies on the line. Whose is it?", [*owners, Choice("Nobody's", None)]
            )
            value = None if side is None else value
        return partial(self._rule, Ruling(seen, value, side), react=True)

    def _rule(self, ruling: Ruling, react: bool) -> None:
        self._rulings.append(ruling)
        if self.layout and ruling.value and (ruling.value != ruling.seen.value or not ruling.seen.sure):
            self._teach("cards", self.layout.still, ruling.seen, ruling.value)
        if react:
            self.react()

    def _late(self, late: Sequence[HandDue], ask: Ask) -> Chore:
        extras = (
            f"{due.name}'s {spell_all(Counter(self.faces(due)) - Counter(due.face_up))}" for due in late
        )
        choices = [Choice("Count it and score again", True), Choice("It is a discard", False)]
        if ask.one(f"{listed(extras)} came after the score", choices):
            return partial(self._show, late)
        return partial(setattr, self, "_not_late", self.layout)

    def fixed(self, fixable: Fixable, value: str | None) -> None:
        """Keep the reader from bringing the wrong card back."""
        for due in self.hands:
            for card in self.lying(due):
                if due.stream == fixable.stream and card.value == fixable.value:
                    self._rule(Ruling(card.seen, value, card.side), react=False)
                    return
