"""The card input: it follows real hands on the tray, and counts each once all its cards are accounted for."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from kiosk.engine.dialogs import Ask, Choice
from kiosk.engine.events import Event
from kiosk.engine.requests import Fixable, HandRequest
from kiosk.engine.words import counted
from kiosk.errors import Refused
from kiosk.inputs import card_questions as questions
from kiosk.inputs import card_waits as waits
from kiosk.inputs.card_states import TRANSITIONS, State
from kiosk.inputs.clearing import OldCards
from kiosk.inputs.corrected import Card, CorrectedCards, as_seen, backs, faces, in_doubt, own
from kiosk.inputs.late_cards import LateCards, lie_as_scored, open_hands
from kiosk.inputs.laying import lay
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
        self._late = LateCards()

    @property
    def counts(self) -> str:
        """How many cards each hand has been seen to have, as text to be saved."""
        counts = {stream: tally.count for stream, tally in self._tallies.items()} or self._earlier
        return msgspec.json.encode(counts).decode() if counts else ""

    @property
    def _tallied(self) -> dict[HandRequest, Tally]:
        return {request: self._tallies[request.stream] for request in self.hands}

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
            self._earlier, self._late = {}, LateCards()
            self._on("new hands")
        self.hands, self.cards = hands, self._corrected.cards(tray, hands[0].parts if hands else 1)
        live = [request for request in hands if request.stage != "scored"]
        old = self._old.lying(faces(self.cards)) - {
            card for request in live for card in (*request.face_up, *request.turned)
        }
        self._on("old cards" if live and (old or self._old_backs) else "no old cards")
        for tally in self._tallies.values() if self.state is State.CLEARING else ():
            tally.miss_the_deal()
        if not hands or settled is None or self.state is State.CLEARING:
            return
        self._old.take(faces(self.cards), scored=not live)
        if not live and lie_as_scored(hands, self.cards):
            self._old_backs = {card.seen.track for card in self.cards if card.value == BACK}
        for request in live:
            self._tallies[request.stream].follow(request, self.cards, settled)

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
            if self.state is State.DEALT_AGAIN and (events := lay(self._tallied, self.cards, afresh=True)):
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
        if events := lay(self._tallied, self.cards, afresh=False):
            return Counted(events)
        if self._all_have_turned():
            if not ((short := self._short()) or backs(self.cards)):
                return Counted(self.hands[0].call_showdown())
            return Nothing(waits.before_the_call(short, self.cards, doubts=bool(self.doubtful())))
        return Nothing(waits.in_play(self._tallied, self.cards, self._corrected.settled))

    def _short(self) -> waits.Tallies:
        left_alone = bool(self._corrected.settled and self._corrected.settled.left_alone)
        return {
            request: tally
            for request, tally in self._tallied.items()
            if not waits.is_accounted_for(request, tally, self.cards, left_alone=left_alone)
        }

    def _all_have_turned(self) -> bool:
        """Whether every hand that has a card to turn over has turned one, and play seems to have ended."""
        settled = self._corrected.settled
        turned = [bool(request.turned) for request in self.hands if not all(request.opening)]
        all_faces = all(card.is_face for card in self.cards)
        none_left = all_faces and any(tally.has_turned_one for tally in self._tallies.values())
        if not (settled and turned and (all(turned) or none_left or settled.is_slide)):
            return False
        return settled.left_alone or (not settled.is_slide and waits.are_final(self._tallied, self.cards))

    def _show_down(self, moving: bool) -> Result:
        called, settled = self.state is State.CALLED, self._corrected.settled
        assert settled
        misdealt = [request for request in self.hands if self._tallies[request.stream].misdeal(request)]
        # While cards are still being turned over, a doubt may clear by itself.
        if self.doubtful() and (called or misdealt or settled.left_alone or not backs(self.cards)):
            return Question(self._name_card)
        if misdealt:
            request = misdealt[0]
            suspects = self._tallies[request.stream].suspects(request)
            return Question(partial(self._excuse, request), as_seen(suspects or self.cards, request))
        if not called and (short := self._short()):
            return Nothing(waits.at_the_showdown(short, self.cards))
        if moving or self.doubtful():
            return Nothing(
                "Waiting for the cards to lie still. Press again to take them as last seen." if called else ""
            )
        return self._count(self.hands)

    def _count(self, hands: Sequence[HandRequest]) -> Counted | Question:
        events: list[Event[Any]] = []
        for request in hands:
            tally = self._tallies[request.stream]
            up, turned = tally.hand(request)
            if gone := tally.missing(request):
                return Question(partial(self._ask_missing, request, gone[0]))
            if request.worth(up, turned) != request.worth(*tally.hand(request, unclear_is_hidden=False)):
                card = tally.most_telling(request)
                return Question(
                    partial(self._ask_facing, request, card), as_seen(self.cards, request, [card])
                )
            events += request.turn_over(up, turned, events)
        return Counted(events)

    def _after_the_score(self) -> Result:
        hands = open_hands(self.hands, self.cards)
        return (
            Question(self._name_card)
            if in_doubt(self.cards, hands)
            else self._late.question(hands, self.cards)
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

    def _ask_missing(self, request: HandRequest, card: str, ask: Ask) -> Ruling:
        counts = questions.still_counts(ask, request, card)
        return partial(self._tallies[request.stream].unseen.rule, card, counts=counts)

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
