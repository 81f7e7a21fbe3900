"""Works out which cards lie on a reader from the tokens that it repeats. No I/O, and time is passed in.

A token is in one of three states:

| State    | Becomes  | When                                                        | Reported as    |
|----------|----------|-------------------------------------------------------------|----------------|
| absent   | resting  | It is heard, and nothing suggests a slip on the wire        | seen or unseen |
| absent   | pending  | It is heard, and a repeat could show whether it was garbled |                |
| pending  | resting  | It is repeated, or nothing contradicts it for a moment      | seen or unseen |
| pending  | absent   | A token that it resembles proves to be the real one         |                |
| pending  | absent   | Neither it nor a token that it resembles is heard again     | unclear        |
| resting  | resting  | It is heard after another card was reported                 | stayed, once   |
| resting  | absent   | It has not been heard for LIFTED_SECONDS                    |                |
"""

from collections import deque
from dataclasses import dataclass, field

from kiosk_drivers.shuffler import Arrival, Heard
from kiosk_drivers.shuffler.tokens import Token, resembles

LIFTED_SECONDS = 1.5
"""A card unheard for this long has been lifted. Readers that repeat do so more often."""
DROPOUT_SECONDS = 4.0
"""A card at the edge of a reader's range can go unheard for this long without having moved."""
BOOT_SECONDS = 10.0
"""A reader that has restarted hears a card lying on it within this time."""
SWAP_SECONDS = 0.15
"""The least time in which a hand can change one card for another."""
HASTY_SECONDS = 0.6
"""A token that follows a similar one sooner than this may be its repeat, with one of them garbled."""
PENDING_REPEATS = 2.5
"""A token stays pending for this many of the reader's pauses between repeats, to outlast one lost line."""
PAUSE_MEMORY = 0.9
RESTING_HEARINGS = 3
"""A hand scanner may fire twice, so it takes three hearings to show that a reader repeats."""
RECENT_CARDS = 8
"""A reader is taken to repeat if it repeated two of its last this many cards."""
MOST_TOKENS = 16


@dataclass(eq=False)
class _Visit:
    """One token's time on the reader."""

    token: Token = field(repr=False)
    arrival: Arrival
    heard_at: float
    maybe_heard_at: float
    """When it was last heard, or noise that may have been it."""
    hearings: int = 1
    needed: int = 1
    """How many hearings confirm it."""
    pause: float = 0.0
    """How soon it followed a similar token, if that was hastily."""
    late: bool = False
    told_it_stayed: bool = False

    def is_like(self, other: "_Visit") -> bool:
        return other is not self and resembles(self.token.text, other.token.text)


class PresenceTracker:
    """Turns tokens into arrivals. It outlasts a connection, since a card may rest through a replug."""

    def __init__(self) -> None:
        self._resting: dict[str, _Visit] = {}
        self._pending: dict[str, _Visit] = {}
        self._latest: deque[_Visit] = deque(maxlen=RECENT_CARDS)
        """The last visits to be reported, which show whether this reader repeats."""
        self._repeat_seconds = 0.0
        self._blind_until = float("-inf")
        self._heard_since_blind: set[str] = set()
        self._may_repeat = False

    def next_prompt(self) -> None:
        self._may_repeat = True
        for visit in self._pending.values():
            visit.late = True

    def connected(self, now: float) -> None:
        self._pending.clear()  # Whatever prompt they answered is long past.
        self.restarted(now)

    def restarted(self, now: float) -> None:
        """Note that the reader may not be listening, so its next card may have lain there all along."""
        self._blind_until, self._may_repeat = now + BOOT_SECONDS, True
        self._heard_since_blind.clear()

    def noise(self, now: float, like: str = "") -> None:
        """Note a line that may have been a resting card, garbled. It is no evidence of a lift."""
        for text, visit in self._resting.items():
            if self._may_rest(visit, now) and resembles(like, text):
                visit.maybe_heard_at = now

    def hear(self, token: Token, now: float) -> list[Heard]:
        """Take one token, and return the arrivals that it settles."""
        visit = self._pending.get(token.text) or self._resting.get(token.text)
        if visit and now - visit.heard_at < LIFTED_SECONDS:
            # Lines may come in a bunch, so the estimate falls slowly.
            self._repeat_seconds = max(now - visit.heard_at, PAUSE_MEMORY * self._repeat_seconds)
            visit.hearings, visit.heard_at, visit.maybe_heard_at = visit.hearings + 1, now, now
            if token.text not in self._pending:
                return self._still_there(visit)
        else:
            visit = self._add_pending(token, now)
        if visit.hearings < visit.needed:
            return []
        return self._accept(visit, now)

    def wait(self, now: float) -> list[Heard]:
        """Settle the pending tokens whose time is up, and return their arrivals."""
        heard: list[Heard] = []
        for visit in list(self._pending.values()):
            pause = max(self._repeat_seconds, visit.pause)
            patience = min(LIFTED_SECONDS, max(SWAP_SECONDS, PENDING_REPEATS * pause))
            seconds = LIFTED_SECONDS if visit.token.checksum == "wrong" else patience
            if now - visit.heard_at >= seconds:
                heard += self._time_out(visit)
        return heard

    @property
    def _repeats(self) -> bool:
        return sum(visit.hearings >= RESTING_HEARINGS for visit in self._latest) >= 2

    def _lookalikes(self, visit: _Visit) -> list[_Visit]:
        """Return the cards that were resting when this token was heard, and could be mistaken for it."""
        there = [other for other in self._resting.values() if self._may_rest(other, visit.heard_at)]
        if self._latest and visit.heard_at < self._blind_until:
            there.append(self._latest[-1])
        return [other for other in there if visit.is_like(other) and other.token.text != visit.token.text]

    def _may_rest(self, visit: _Visit, now: float) -> bool:
        """Return whether a card may be there still. A slow reader may have lost one of its repeats."""
        pauses = PENDING_REPEATS * self._repeat_seconds if visit.hearings >= RESTING_HEARINGS else 0.0
        return now - visit.maybe_heard_at < max(LIFTED_SECONDS, pauses)

    def _add_pending(self, token: Token, now: float) -> _Visit:
        visit = _Visit(token, self._arrival(token.text, now), now, now)
        if self._resting.pop(token.text, None) and visit.arrival == "unseen":
            self._drop_garbled_forms(visit)
        if token.checksum != "right":
            self.noise(now, like=token.text)
            lookalikes = self._lookalikes(visit)
            pauses = [now - other.heard_at for other in lookalikes if other.hearings == 1]
            hasty = [pause for pause in pauses if pause < HASTY_SECONDS]
            visit.pause = min(hasty, default=0.0)
            if any(other.hearings > 1 for other in lookalikes):
                visit.needed = RESTING_HEARINGS
            elif (
                token.checksum == "wrong"  # Some clones sum differently, but noise does not repeat itself.
                or self._repeats
                or hasty
                or any(visit.is_like(other) for other in self._pending.values())
            ):
                visit.needed = 2
        _keep(self._pending, visit)
        return visit

    def _arrival(self, text: str, now: float) -> Arrival:
        before = self._resting.get(text)
        unseen = before is not None and self._may_rest(before, now)
        if before and before.hearings >= RESTING_HEARINGS and before in list(self._latest)[-1:]:
            unseen |= now - before.heard_at < DROPOUT_SECONDS
        if now < self._blind_until and text not in self._heard_since_blind:
            unseen = True
        return "unseen" if unseen else "seen"

    def _still_there(self, visit: _Visit) -> list[Heard]:
        """Drop its garbled forms. If another card was reported meanwhile, say once that this one stayed."""
        self._awake(visit)
        self._drop_garbled_forms(visit)
        last = self._latest[-1]
        if last is visit:
            return []
        if last.hearings == 1 and visit.is_like(last) and last.token.checksum != "right":
            self._retract(last)
            if visit not in self._latest:
                self._latest.append(visit)
            return [_heard(visit, "stayed", misread=last)]
        told, visit.told_it_stayed = visit.told_it_stayed, True
        return [] if told else [_heard(visit, "stayed")]

    def _drop_garbled_forms(self, visit: _Visit) -> None:
        self._pending = {text: other for text, other in self._pending.items() if not visit.is_like(other)}

    def _accept(self, visit: _Visit, now: float) -> list[Heard]:
        """Report a confirmed token, after any that came before it."""
        heard: list[Heard] = []
        is_proven = visit.hearings > 1 or visit.token.checksum == "right"
        for other in list(self._pending.values()):
            if is_proven and other.hearings == 1 and visit.is_like(other):
                del self._pending[other.token.text]
            elif other is not visit:
                heard += self._time_out(other)
        last = self._latest[-1] if self._latest else None
        too_soon = last and now - last.heard_at < (SWAP_SECONDS + visit.pause) * visit.hearings
        if last and too_soon and last.hearings == 1 < visit.hearings and visit.is_like(last):
            self._retract(last)
            return [*heard, *self._report(visit, misread=last)]
        return [*heard, *self._report(visit)]

    def _time_out(self, visit: _Visit) -> list[Heard]:
        """Report a token that no repeat confirmed: as "unclear" if it may be another one, garbled."""
        rivals = [other for other in self._pending.values() if visit.is_like(other)]
        unclear = visit.hearings == 1 and (
            visit.token.checksum == "wrong"
            or visit.arrival == "unclear"
            or any(self._repeats or other.hearings >= RESTING_HEARINGS for other in self._lookalikes(visit))
            or (self._repeats and bool(rivals))
        )
        if not unclear:
            return self._report(visit)
        del self._pending[visit.token.text]
        for other in rivals:
            other.arrival = "unclear" if other.hearings == 1 else other.arrival
        return [_heard(visit, "unclear")]

    def _report(self, visit: _Visit, misread: _Visit | None = None) -> list[Heard]:
        text = visit.token.text
        del self._pending[text]
        _keep(self._resting, visit)
        self._awake(visit)
        is_news = self._may_repeat or not self._latest or self._latest[-1].token.text != text
        self._latest.append(visit)
        self._may_repeat = False
        return [_heard(visit, visit.arrival, misread)] if is_news else []

    def _awake(self, visit: _Visit) -> None:
        """Note that the reader hears cards again, and so will soon have heard all that lie on it."""
        if visit.heard_at < self._blind_until:
            self._blind_until = min(self._blind_until, visit.heard_at + LIFTED_SECONDS)
            self._heard_since_blind.add(visit.token.text)

    def _retract(self, visit: _Visit) -> None:
        self._latest.remove(visit)
        self._resting.pop(visit.token.text, None)


def _keep(visits: dict[str, _Visit], visit: _Visit) -> None:
    """Add a visit, and forget the stalest if there are too many."""
    visits[visit.token.text] = visit
    if len(visits) > MOST_TOKENS:
        del visits[min(visits, key=lambda text: visits[text].heard_at)]


def _heard(visit: _Visit, arrival: Arrival, misread: _Visit | None = None) -> Heard:
    token = visit.token
    return Heard(
        token.text, token.card, arrival, token.is_tag, visit.late, misread.token.text if misread else None
    )
