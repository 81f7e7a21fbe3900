"""The input for cards that nobody has declared: it names them, sorts them into groups and tells the game."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from kiosk.engine.cards import spell, spell_all
from kiosk.engine.dialogs import Ask, Choice, Pending
from kiosk.engine.groups import Group, Layout
from kiosk.engine.requests import Fixable, LayoutRequest
from kiosk.errors import Refused
from kiosk.inputs import card_questions as questions
from kiosk.inputs.corrected import Card, CorrectedCards, faces
from kiosk.inputs.grouping import Grouping, grouped, middle
from kiosk.inputs.results import Correction, Counted, Nothing, Question, Result, Ruling
from kiosk.inputs.sorting import letters
from kiosk.inputs.typed import ask_card
from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track.settled import Settled
from kiosk.vision.tray import Tray


class LayoutInput:
    """Call `keep_up` after any change. `decide` changes nothing."""

    def __init__(self) -> None:
        self.request: LayoutRequest | None = None
        self.cards: list[Card] = []
        self.grouping = Grouping([], [])
        self._corrected = CorrectedCards()
        self._is_news = False
        """The cards have changed since they last counted, or since an undo."""
        self._cleared = False
        self._told: dict[frozenset[str | None], bool] = {}
        """Whether two cards lie together, by their values, as people have said."""
        self._several_decks = False

    def see(self, settled: Settled | None) -> None:
        """Take the cards on the tray, or None if the camera has stopped looking."""
        before = self._corrected.settled
        self._corrected.see(settled)
        if settled and not (before and before.reading.objects == settled.reading.objects):
            self._is_news = True
        self._sort()
        if settled and not any(card.value != BACK for card in self.cards):
            self._cleared, self._told = True, {}

    def keep_up(self, request: LayoutRequest | None) -> None:
        before, self.request = self.request, request
        if request and before and request.rule != before.rule:
            self._is_news = True
        elif request is None or (before and request.stream != before.stream):
            self._is_news = False
        if (request and request.fixes) != (before and before.fixes):
            self._sort()

    def _sort(self) -> None:
        cards = self._corrected.cards(Tray())
        for misread, right in self.request.fixes if self.request else ():
            values = [card.value for card in cards]
            if misread in values and right not in values:
                place = values.index(misread)
                cards[place : place + 1] = [Card(cards[place].seen, right, 0)] if right else []
        by_value = {card.value: card.seen for card in cards}
        told = {
            frozenset(by_value[value] for value in pair): together
            for pair, together in self._told.items()
            if pair <= by_value.keys()
        }
        self.cards, self.grouping = cards, grouped([card.seen for card in cards], told)

    def groups(self) -> list[list[Card]]:
        by_sight = {card.seen: card for card in self.cards}
        return [[by_sight[seen] for seen in group] for group in self.grouping.groups]

    def doubtful(self) -> dict[Detection, str]:
        return letters([card.seen for card in self.cards if card.value is None])

    def decide(self) -> Result:
        request, settled = self.request, self._corrected.settled
        if not (request and settled and self._is_news):
            return Nothing()
        if question := self._doubt(request):
            # While cards are being gathered up or dealt afresh, a doubt may clear by itself.
            hurried = len(self.cards) < len(request.known) and not (settled.left_alone or settled.is_slide)
            return Nothing() if hurried else question
        try:
            with suppress(Pending):
                counted = self._count(Ask())
                return counted if counted.events else Nothing()
        except Refused as refusal:
            return Nothing(str(refusal))
        return Question(self._count)

    def _doubt(self, request: LayoutRequest) -> Question | None:
        shown = faces(self.cards)
        if self.doubtful():
            return Question(self._name_card)
        twice = [value for value, count in shown.items() if count > 1]
        if twice and not (request.may_repeat and self._several_decks):
            twins = [card for card in self.cards if card.value == twice[0]]
            return Question(partial(self._ask_twins, twins, request), tuple(card.seen for card in twins))
        if shown <= Counter(request.known) and shown != Counter(request.known):
            return None  # Cards that are only being gathered up raise no question.
        return self._unclear_gap(request)

    def _unclear_gap(self, request: LayoutRequest) -> Question | None:
        """Return a question about two groups, unless only backs are at stake or they have counted before."""
        groups = {
            card.seen: [one for one in group if one.is_face] for group in self.groups() for card in group
        }
        if faces(self.cards) == Counter(request.known) and request.settled:
            return None
        for a, b in self.grouping.unclear:
            if groups[a] and groups[b]:
                about = tuple(card.seen for card in groups[a] + groups[b])
                return Question(partial(self._ask_together, groups[a], groups[b]), about)
        return None

    def _count(self, ask: Ask, insisted: bool = False) -> Counted:
        assert self.request and self._corrected.settled
        reading, groups = self._corrected.settled.reading, []
        for cards in self.groups():
            x, y = middle([card.seen for card in cards])
            backs = sum(card.value == BACK for card in cards)
            groups.append(Group(_codes(cards), backs, x / reading.width, y / reading.height))
        ask.subject = [group.cards for group in groups]
        return Counted(self.request.take(Layout(tuple(groups), self._cleared, insisted), ask))

    def saved(self) -> None:
        self._is_news = self._cleared = False

    def hold(self) -> None:
        """Leave the cards as they lie until they change: after an undo, or if they could not be saved."""
        self._is_news = False

    def _name_card(self, ask: Ask) -> Ruling:
        seen, letter = next(iter(self.doubtful().items()))
        ask.subject = seen.track
        return partial(
            self._correct,
            seen,
            ask_card(ask, f"Which card is at mark {letter}?", questions.NO_FACE, seen.value),
        )

    def _ask_twins(self, twins: Sequence[Card], request: LayoutRequest, ask: Ask) -> Ruling:
        ask.subject = [card.seen.track for card in twins]
        across = abs(twins[0].seen.x - twins[1].seen.x) >= abs(twins[0].seen.y - twins[1].seen.y)
        pair = twins[:2] if across else sorted(twins[:2], key=lambda card: card.seen.y)
        choices: list[Choice[Card | None]] = [
            Choice(f"The {place} one is misread", card, key=place)
            for place, card in zip(("left", "right") if across else ("upper", "lower"), pair, strict=True)
        ]
        if request.may_repeat:
            choices.append(Choice("We use several decks", None))
        title = f"The {spell(twins[0].value or '')} is there twice"
        if card := ask.one(title, choices, "Or take one off the tray."):
            return partial(self._correct, card.seen, ask_card(ask, "What is it really?", questions.NO_FACE))
        return self._allow_repeats

    def _allow_repeats(self) -> None:
        self._several_decks = True

    def _ask_together(self, left: Sequence[Card], right: Sequence[Card], ask: Ask) -> Ruling:
        title = f"Do {spell_all(_codes(left))} and {spell_all(_codes(right))} lie together?"
        choices = [Choice("Together", True), Choice("Apart", False)]
        together = ask.one(title, choices, "Or move them closer, or a card's width apart.")
        return partial(self._tell, frozenset((left[0].value, right[0].value)), together)

    def _tell(self, pair: frozenset[str | None], together: bool) -> None:
        self._told[pair] = together
        self._sort()

    def _correct(self, seen: Detection, value: str | None) -> Correction | None:
        self._corrected.correct(seen, value)
        self._is_news = True
        self._sort()
        settled, misread = self._corrected.settled, not (seen.sure and seen.value == value)
        return Correction("cards", settled.still, seen, value) if settled and value and misread else None

    def offers(self) -> list[Choice[Question]]:
        """Return what a person may tell this input unasked."""
        if not self.request:
            return []
        ready = bool(faces(self.cards)) and self._doubt(self.request) is None
        score = Question(partial(self._count, insisted=True))
        return [Choice("Score the tray", score, key="score", minor=True, enabled=ready)]

    def taught_by(self, fixable: Fixable, value: str | None) -> Correction | None:
        """Return what a Fix teaches. The game keeps the Fix itself, so that an undo takes it back."""
        settled = self._corrected.settled
        misread = [card.seen for card in self.cards if card.seen.value == fixable.value]
        if not (settled and value and len(misread) == 1):
            return None
        return Correction("cards", settled.still, misread[0], value)


def _codes(cards: Sequence[Card]) -> tuple[str, ...]:
    return tuple(card.value for card in cards if card.value and card.is_face)
