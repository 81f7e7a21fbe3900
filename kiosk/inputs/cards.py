"""The card input: it follows real hands on the tray, and counts each once all its cards are accounted for."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from kiosk.engine.cards import spell_all
from kiosk.engine.dialogs import Ask, Choice
from kiosk.engine.events import Event
from kiosk.engine.requests import Codes, Fixable, HandRequest
from kiosk.engine.words import counted, listed
from kiosk.errors import Refused
from kiosk.inputs import card_questions as questions
from kiosk.inputs.card_states import TRANSITIONS, State
from kiosk.inputs.clearing import OldCards
from kiosk.inputs.corrected import Card, CorrectedCards, backs, faces, in_doubt, own
from kiosk.inputs.results import Correction, Counted, Nothing, Question, Result, Ruling
from kiosk.inputs.sorting import letters, off_the_parts
from kiosk.inputs.tally import Count, Tally
from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track.settled import Settled
from kiosk.vision.tray import Tray

Offer = Choice[Question]


class CardInput:
    """Call `keep_up` after any change, with the hands that the camera reads. `decide` changes nothing."""

    def __init__(self, counts: str = "") -> None:
        """Carry on from the `counts` of an earlier run."""
        self._earlier: dict[str, Count] = {}
        with suppress(msgspec.DecodeError):
            self._earlier = msgspec.json.decode(counts, type=dict[str, Count])
        self.state = State.FOLLOWING
        self.hands: Sequence[HandRequest] = ()
        self.cards: list[Card] = []
        self._tray = Tray()
        self._corrected, self._old = CorrectedCards(), OldCards()
        self._tallies: dict[str, Tally] = {}
        self._old_backs: set[int | None] = set()
        """Discards of the last hands that were left face down, by track."""
        self._discards: Counter[str] = Counter()
        """Cards that came after the score, and were said not to count."""

    @property
    def counts(self) -> str:
        """How many cards each hand has been seen to have, as text to be saved."""
        counts = {stream: tally.count for stream, tally in self._tallies.items()} or self._earlier
        return msgspec.json.encode(counts).decode() if counts else ""

    def _on(self, event: str) -> None:
        self.state = TRANSITIONS.get((self.state, event), self.state)

    def see(self, settled: Settled | None) -> None:
        """Take the cards on the tray, or None if the camera has stopped looking."""
        before = self._corrected.cards(Tray())
        self._corrected.see(settled)
        after = self._corrected.cards(Tray())
        if settled is None:
            self._on("camera lost")
            for tally in self._tallies.values():
                tally.lose_sight()
            return
        self._old.see(faces(after))
        self._old_backs &= {card.seen.track for card in after}
        if faces(after) != faces(before):
            self._on("faces changed")
        if backs(after) > backs(before):
            self._on("another back")

    def keep_up(self, hands: Sequence[HandRequest], tray: Tray) -> None:
        settled, self._tray = self._corrected.settled, tray
        if any(request.stream not in self._tallies for request in hands):
            self._corrected.forget_names()
            self._old.begin(set(hands[0].earlier), faces(self._corrected.cards(tray)) if settled else None)
            self._tallies = {one.stream: Tally(one, self._earlier.get(one.stream)) for one in hands}
            self._earlier, self._discards = {}, Counter()
            self._on("new hands")
        self.hands, self.cards = hands, self._corrected.cards(tray, hands[0].parts if hands else 1)
        live = [request for request in hands if request.stage != "scored"]
        old = self._old.lying(faces(self.cards)) - {
            card for request in live for card in (*request.face_up, *request.turned)
        }
        self._on("old cards" if live and (old or self._old_backs) else "no old cards")
        if not hands or settled is None or self.state is State.CLEARING:
            return
        self._old.take(faces(self.cards), scored=not live)
        if not live and self._all_there():
            self._old_backs = {card.seen.track for card in self.cards if card.value == BACK}
        for request in live:
            self._tallies[request.stream].follow(request, self.cards, left_alone=settled.left_alone)

    def saved(self) -> None:
        """Note that an action has been saved, this input's or any other."""
        self._on("saved")

    def rewound(self) -> None:
        self._old_backs = set()
        self._corrected.forget_names()
        for tally in self._tallies.values():
            tally.drop_rulings()
        self._on("undo")

    def unrecorded(self) -> dict[str, tuple[str | None, ...]]:
        """Return, by owner, the cards in each hand's part that the game has not recorded: None for a back."""
        hands = () if self.state is State.CLEARING else self.hands
        return {
            request.owner: (
                *(
                    faces(self.cards, request) - Counter(request.face_up + request.turned)
                    if request.stage == "showdown"
                    else Counter()
                ).elements(),
                *[None] * backs(own(self.cards, request)),
            )
            for request in hands
        }

    def doubtful(self) -> dict[Detection, str]:
        return letters([card.seen for card in in_doubt(self.cards, self.hands)])

    def decide(self, *, moving: bool) -> Result:
        if not self.hands or self.state in (State.CLEARING, State.UNDONE):
            return Nothing()
        stage = self.hands[0].stage
        if self._corrected.settled is None:
            return Nothing("Waiting for the camera to see the cards." if stage == "showdown" else "")
        try:
            if self.state is State.DEALT_AGAIN and (events := self._laid(afresh=True)):
                return Counted(events)
            if stage == "playing" and self.state is State.CALLING:
                return Counted(self.hands[0].call_showdown())
            if stage == "playing":
                return self._follow()
            return self._show_down(moving) if stage == "showdown" else self._after_the_score()
        except Refused as refusal:
            return Nothing(str(refusal))

    def _follow(self) -> Result:
        """Nothing is asked before the showdown, when it might be about a card that is being peeked at."""
        if events := self._laid(afresh=False):
            return Counted(events)
        settled = self._corrected.settled
        if self._all_have_turned():
            short = [one for one in self.hands if self._tallies[one.stream].account(one) == "short"]
            if not short:
                return Counted(self.hands[0].call_showdown())
            if backs(self.cards):
                return Nothing("If the cards that are still face down do not count, call the showdown.")
            if self.doubtful():
                return Nothing(
                    "Something on the tray has not been read. If play is over, press Score the tray."
                )
            holding = f"{listed(one.name for one in short)} may still be holding a card."
            return Nothing(f"{self._shortfalls(short)}{holding} If not, press Score the tray.")
        if settled and settled.left_alone and any(_is_at_the_edge(card, settled) for card in self.cards):
            return Nothing("A card at the edge is not counted yet. Lay it further in.")
        misdeals = (self._tallies[request.stream].misdeal(request, only_now=True) for request in self.hands)
        return Nothing(" ".join(f"{misdeal}." for misdeal in misdeals if misdeal))

    def _all_have_turned(self) -> bool:
        """Whether every hand that hides cards has turned one over, and the cards have been left alone."""
        settled = self._corrected.settled
        turned = [bool(request.turned) for request in self.hands if not all(request.opening)]
        return bool(settled and settled.left_alone and turned and (all(turned) or settled.is_slide))

    def _laid(self, *, afresh: bool) -> list[Event[Any]]:
        """Return events for what is on show. A face-up card stays unless it changes hands, or `afresh`."""

        def laid(request: HandRequest) -> tuple[Codes, Codes]:
            others = [other for other in self.hands if other is not request]
            crossed = {
                card for other in others for card in faces(self.cards, other) if card not in other.face_up
            }
            shown, facing = faces(self.cards, request), self._tallies[request.stream].facing
            kept = Counter(
                card for card in request.face_up if not (afresh or (card in crossed and card not in shown))
            )
            cards = list((kept | shown).elements())
            up = tuple(card for card in cards if facing.get(card, "up") == "up")
            return up, tuple(card for card in cards if card not in up)

        events: list[Event[Any]] = []
        for request in sorted(
            self.hands, key=lambda request: set(request.face_up) <= set(laid(request)[0])
        ):  # Givers first.
            events += request.lay(*laid(request), events)
        return events

    def _show_down(self, moving: bool) -> Result:
        called, settled = self.state is State.CALLED, self._corrected.settled
        assert settled
        misdealt = [request for request in self.hands if self._tallies[request.stream].misdeal(request)]
        # While cards are still being turned over, a doubt may clear by itself.
        if self.doubtful() and (called or misdealt or settled.left_alone or not backs(self.cards)):
            return Question(self._name_card)
        if misdealt:
            return Question(partial(self._excuse, misdealt[0]), self._seen(misdealt[0]))
        if not called and (
            short := [request for request in self.hands if not self._is_accounted_for(request, settled)]
        ):
            return Nothing(self._waiting_for(short))
        if moving or self.doubtful():
            return Nothing(
                "Waiting for the cards to lie still. Press again to take them as last seen." if called else ""
            )
        return self._count(self.hands)

    def _is_accounted_for(self, request: HandRequest, settled: Settled) -> bool:
        """Whether a hand's total is beyond doubt. Where one more card is unlikely, a short calm is enough."""
        account = self._tallies[request.stream].account(request)
        if account == "whole":
            return True
        if not any(
            request.could_change(*self._tallies[request.stream].hand(request, hidden))
            for hidden in (True, False)
        ):
            return settled.left_alone or not backs(own(self.cards, request))
        return account == "likely whole" and settled.left_alone

    def _waiting_for(self, short: Sequence[HandRequest]) -> str:
        names = listed(request.name for request in short)
        if any(backs(own(self.cards, request)) for request in short):
            return (
                f"Waiting for every card to be turned over. If that is all for {names}, press Score the tray."
            )
        return f"{self._shortfalls(short)}If that is all for {names}, press Score the tray."

    def _shortfalls(self, hands: Sequence[HandRequest]) -> str:
        return "".join(self._tallies[request.stream].shortfall(request) for request in hands)

    def _count(self, hands: Sequence[HandRequest]) -> Counted | Question:
        events: list[Event[Any]] = []
        for request in hands:
            tally = self._tallies[request.stream]
            up, turned = tally.hand(request)
            if gone := tally.missing(request):
                raise Refused(
                    f"{request.name}'s {spell_all(gone)} lay face up, so it counts."
                    " Put it back, or Fix it if misread."
                )
            if request.worth(up, turned) != request.worth(*tally.hand(request, unclear_is_hidden=False)):
                card = tally.most_telling(request)
                return Question(partial(self._ask_facing, request, card), self._seen(request, [card]))
            events += request.turn_over(up, turned, events)
        return Counted(events)

    def _after_the_score(self) -> Result:
        open_hands = [
            request
            for request in self.hands
            if len(request.face_up + request.turned) < request.most
            and request.could_change(request.face_up, request.turned)
        ]
        if not (open_hands and self._all_there()):
            return Nothing()
        if in_doubt(self.cards, open_hands):
            return Question(self._name_card)
        late = {request: cards for request in open_hands if (cards := self._late_cards(request))}
        about = tuple(seen for request, cards in late.items() for seen in self._seen(request, cards))
        return Question(partial(self._ask_late, late), about) if late else Nothing()

    def _seen(self, request: HandRequest, only: Sequence[str] = ()) -> tuple[Detection, ...]:
        """Return a hand's cards as the camera saw them, or `only` these faces."""
        return tuple(card.seen for card in own(self.cards, request) if not only or card.value in only)

    def _late_cards(self, request: HandRequest) -> Codes:
        """Return the cards that came after the score, if they would change it."""
        known = (request.face_up, request.turned)
        late = tuple(
            (
                faces(self.cards, request) - Counter(request.face_up + request.turned) - self._discards
            ).elements()
        )
        fits = len(request.face_up + request.turned + late) <= request.most
        return late if fits and request.worth(*known) != request.worth(*_with(request, late)) else ()

    def _all_there(self) -> bool:
        """Whether the hands still lie as they were scored, bar a discard or two."""
        return all(
            faces(self.cards, request) >= Counter(request.face_up or request.turned[:1])
            for request in self.hands
        )

    def _name_card(self, ask: Ask) -> Ruling:
        seen, letter = next(iter(self.doubtful().items()))
        card = next(card for card in self.cards if card.seen == seen)
        assert self._corrected.settled
        where = off_the_parts(seen, self._corrected.settled.reading, self._tray, self.hands[0].parts)
        return partial(self._correct, card, *questions.name_card(ask, card, letter, self.hands, where))

    def _correct(self, card: Card, value: str | None, part: int | None = None) -> Correction | None:
        seen = card.seen
        self._corrected.correct(seen, value, part)
        self._on("corrected")
        for tally in () if value else self._tallies.values():
            tally.leave_out(card)
        settled, misread = self._corrected.settled, not (seen.sure and seen.value == value)
        return Correction("cards", settled.still, seen, value) if settled and value and misread else None

    def _excuse(self, request: HandRequest, ask: Ask) -> Ruling:
        tally = self._tallies[request.stream]
        answer = questions.excuse(ask, request, tally)
        if isinstance(answer, Card):
            return partial(self._correct, answer, None)
        return tally.forget if answer == "slip" else tally.excuse

    def _ask_facing(self, request: HandRequest, card: str, ask: Ask) -> Ruling:
        return partial(self._tallies[request.stream].rule, card, questions.facing(ask, request, card))

    def _ask_late(self, late: dict[HandRequest, Codes], ask: Ask) -> Counted | Ruling:
        if not questions.counts_late(ask, late):
            return partial(self._discards.update, [card for cards in late.values() for card in cards])
        events: list[Event[Any]] = []
        for request, cards in late.items():
            events += request.turn_over(*_with(request, cards), events)
        return Counted(events)

    def offers(self) -> list[Offer]:
        """Return what a person may tell this input unasked."""
        if self.state is State.CLEARING:
            return [Choice("These are new cards", Question(self._ask_if_new), key="new-cards", minor=True)]
        stage, offers = self.hands[0].stage if self.hands else None, list[Offer]()
        if (
            stage == "playing"
            and self.state is State.FOLLOWING
            and self._all_have_turned()
            and not backs(self.cards)
        ):
            press = partial(self._on, "pressed early")
            offers.append(Choice("Score the tray", Question(lambda _: press), key="score"))
        if stage == "showdown" and self._corrected.settled:
            offers.append(Choice("Score the tray", Question(self._call), key="score", button="next"))
            if faces(self.cards):
                offers.append(
                    Choice("A card is misread…", Question(self._ask_misread), key="misread", minor=True)
                )
        if (
            stage in ("playing", "showdown")
            and faces(self.cards)
            and not all(faces(self.cards, request) >= Counter(request.face_up) for request in self.hands)
        ):
            offers.append(
                Choice(
                    "They were dealt again",
                    Question(lambda _: self._deal_again),
                    key="dealt-again",
                    minor=True,
                )
            )
        return offers

    def _ask_if_new(self, ask: Ask) -> Ruling:
        """At the showdown, one more press of the same button would score the last hands again."""
        old = self._old.lying(faces(self.cards))
        if self.hands[0].stage == "showdown" and len(old) > 1 and not questions.dealt_anew(ask, sorted(old)):
            return lambda: None
        return self._take_as_new

    def _take_as_new(self) -> None:
        self._old.are_new()
        self._old_backs = set()

    def _call(self, ask: Ask) -> Counted | Ruling:
        if self.state is State.CALLED and not self.doubtful():
            result = self._count(self.hands)
            return result if isinstance(result, Counted) else result.flow(ask)
        # This press follows Showdown's on the same button, so it may be a slip if anyone has yet to turn.
        untouched = any(
            backs(own(self.cards, request)) and not self._tallies[request.stream].hand(request)[1]
            for request in self.hands
        )
        title = f"The tray still has {counted(backs(self.cards), 'card')} face down"
        if untouched and not ask.confirm(title, "Score without them"):
            return lambda: None
        return partial(self._on, "pressed")

    def _ask_misread(self, ask: Ask) -> Ruling:
        """For a reading that makes an impossible hand, and so never gets as far as a Fix."""
        card, value = questions.misread(ask, self.cards)
        return partial(self._correct, card, value, card.part)

    def _deal_again(self) -> None:
        blank = (replace(request, stage="playing", face_up=(), turned=()) for request in self.hands)
        self._tallies = {request.stream: Tally(request) for request in blank}
        self._on("dealt again")

    def fixed(self, fixable: Fixable, value: str | None) -> Correction | None:
        """Return what a Fix teaches."""
        parts = [request.part for request in self.hands if request.stream == fixable.stream]
        misread = [card.seen for card in self.cards if card.part in parts and card.value == fixable.value]
        settled = self._corrected.settled
        return (
            Correction("cards", settled.still, misread[0], value) if value and misread and settled else None
        )


def _with(request: HandRequest, late: Codes) -> tuple[Codes, Codes]:
    return (request.face_up + late, ()) if all(request.opening) else (request.face_up, request.turned + late)


def _is_at_the_edge(card: Card, settled: Settled) -> bool:
    """Whether a card has no name, and lies at the picture's edge."""
    width, height, slack = settled.reading.width, settled.reading.height, card.seen.size / 10
    inside = (slack < x < width - slack and slack < y < height - slack for x, y in card.seen.outline)
    return card.value is None and not all(inside)
