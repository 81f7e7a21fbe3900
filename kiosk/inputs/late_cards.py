"""Cards that are laid after the score, while the hands still lie there. Any that matter are asked about."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from kiosk.engine.dialogs import Ask
from kiosk.engine.events import Event
from kiosk.engine.requests import Codes, HandRequest
from kiosk.inputs import card_questions as questions
from kiosk.inputs.corrected import Card, as_seen, faces
from kiosk.inputs.results import Counted, Nothing, Question, Ruling


class LateCards:
    def __init__(self) -> None:
        self._discards: Counter[str] = Counter()
        """Those that were said not to count."""

    def question(self, hands: Sequence[HandRequest], cards: Sequence[Card]) -> Question | Nothing:
        late = {request: extra for request in hands if (extra := self._telling(request, cards))}
        about = tuple(seen for request, extra in late.items() for seen in as_seen(cards, request, extra))
        return Question(partial(self._ask, late), about) if late else Nothing()

    def _telling(self, request: HandRequest, cards: Sequence[Card]) -> Codes:
        """Return a hand's late cards, if they would change its score."""
        known = (request.face_up, request.turned)
        late = tuple(
            (faces(cards, request) - Counter(request.face_up + request.turned) - self._discards).elements()
        )
        fits = len(request.face_up + request.turned + late) <= request.most
        return late if fits and request.worth(*known) != request.worth(*_with(request, late)) else ()

    def _ask(self, late: dict[HandRequest, Codes], ask: Ask) -> Counted | Ruling:
        if not questions.counts_late(ask, late):
            return partial(self._discards.update, [card for cards in late.values() for card in cards])
        events: list[Event[Any]] = []
        for request, cards in late.items():
            events += request.turn_over(*_with(request, cards), events)
        return Counted(events)


def open_hands(hands: Sequence[HandRequest], cards: Sequence[Card]) -> list[HandRequest]:
    """Return the scored hands that one more card could change: none, once clearing up has begun."""
    lying = hands if lie_as_scored(hands, cards) else ()
    return [request for request in lying if request.may_gain(request.face_up, request.turned)]


def lie_as_scored(hands: Sequence[HandRequest], cards: Sequence[Card]) -> bool:
    """Whether the hands are still on the tray, bar a discard or two."""
    return all(faces(cards, request) >= Counter(request.face_up or request.turned[:1]) for request in hands)


def _with(request: HandRequest, late: Codes) -> tuple[Codes, Codes]:
    return (request.face_up + late, ()) if all(request.opening) else (request.face_up, request.turned + late)
