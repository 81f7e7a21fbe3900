"""The dice input: each throw on the tray is counted, asked about, or left lying for someone to claim."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import groupby

from kiosk.engine.dialogs import Ask, Choice, Pending
from kiosk.engine.requests import DiceRequest, Fixable, Roll
from kiosk.inputs import sorting
from kiosk.inputs.dice_colours import DiceColours
from kiosk.inputs.results import Correction, Counted, Nothing, Question, Result, Ruling
from kiosk.inputs.sorting import Die, Ignored, Shares, Strays
from kiosk.vision.reading import Picture
from kiosk.vision.track.settled import Settled
from kiosk.vision.tray import Tray

THROWS_REMEMBERED, POOLS_REMEMBERED = 8, 8


class State(Enum):
    QUEUED = auto()
    """It is for a pool that is due, and counts as soon as nothing about it is in doubt."""
    UNCLAIMED = auto()
    """It lies there, and counts only if someone says so."""
    COUNTED = auto()
    DROPPED = auto()


TRANSITIONS = {
    (State.QUEUED, "saved"): State.COUNTED,
    (State.QUEUED, "not saved"): State.UNCLAIMED,
    (State.QUEUED, "overtaken"): State.DROPPED,
    (State.QUEUED, "ignored"): State.DROPPED,
    (State.UNCLAIMED, "used"): State.QUEUED,
    (State.UNCLAIMED, "saved"): State.COUNTED,
    (State.UNCLAIMED, "overtaken"): State.DROPPED,
    (State.UNCLAIMED, "ignored"): State.DROPPED,
    (State.COUNTED, "undone"): State.UNCLAIMED,
    (State.COUNTED, "picked up"): State.DROPPED,
}
"""Any other event leaves a throw as it is."""


@dataclass(eq=False)
class Throw:
    settled: Settled
    state: State
    streams: frozenset[str] = frozenset()
    """The pools that it could be for. Once any is rolled some other way, or undone, it is for none."""
    behind: bool = False
    """It came while an earlier throw in its part was in doubt, so it may be either thrower's."""
    action: int | None = None
    """Where in the log it was counted."""


class DiceInput:
    """Every method takes the pools that are due now. `decide` changes nothing."""

    def __init__(self) -> None:
        self._throws: list[Throw] = []
        self._counted_dice: dict[str, list[tuple[Picture, Die]]] = {}
        """Where each recent die was seen, by stream, so that a Fix can teach."""
        self._colours = DiceColours()

    def _in(self, state: State) -> list[Throw]:
        return [throw for throw in self._throws if throw.state is state]

    def _on(self, event: str, throws: Sequence[Throw]) -> None:
        for throw in throws:
            throw.state = TRANSITIONS.get((throw.state, event), throw.state)
        old = self._in(State.DROPPED) + self._in(State.COUNTED)[:-THROWS_REMEMBERED]
        self._throws = [throw for throw in self._throws if throw not in old]

    @property
    def unclaimed(self) -> list[Settled]:
        """Oldest first."""
        return [throw.settled for throw in self._in(State.UNCLAIMED)]

    def in_question(self, pools: Sequence[DiceRequest]) -> Settled | None:
        """Return the throw that is being asked about. It waits out a fault in the camera."""
        queued = self._in(State.QUEUED)
        return queued[0].settled if queued and sorting.next_up(pools) else None

    def see(self, settled: Settled, pools: Sequence[DiceRequest], tray: Tray) -> None:
        if settled.arrival == "lying":
            return
        self._on("picked up", [old for old in self._throws if not sorting.lies_beside(old.settled, settled)])
        by_hand = settled.arrival == "placed"
        for old in self._in(State.UNCLAIMED):
            both = sorting.joined(old.settled, settled)
            if not both or _parts(old.settled, pools, tray) & _parts(settled, pools, tray):
                self._on("overtaken", [old])
                settled = both if both and by_hand and old.settled.arrival == "placed" else settled
        adds_to_a_throw = any(sorting.joined(old.settled, settled) for old in self._in(State.QUEUED))
        if sorting.next_up(pools) and (adds_to_a_throw or not by_hand):
            self._queue(settled, pools, tray)
        else:
            self._throws.append(Throw(settled, State.UNCLAIMED))

    def _queue(self, settled: Settled, pools: Sequence[DiceRequest], tray: Tray) -> None:
        """A throw completes or replaces one in doubt in its part, unless it could be the next thrower's."""
        new = Throw(settled, State.QUEUED, _streams_for(settled, pools, tray))
        for old in self._in(State.QUEUED):
            theirs = [request for request in pools if request.stream in old.streams & new.streams]
            counts, parts = [request.count for request in theirs], [request.part for request in theirs]
            whole = (
                settled.arrival == "thrown" != old.settled.arrival and len(settled.reading.objects) in counts
            )
            both = None if whole else sorting.joined(old.settled, new.settled)
            strayed = _strayed(old, pools, tray) or self.strays(old.settled, pools, tray)
            if both and strayed and _could_be_a_pool(new, pools):
                continue  # Taken together, they would be shared out by where they lie, strays and all.
            others = [
                request
                for request in pools
                if request.source == "camera" and request not in theirs and request.part in parts
            ]
            if others and not (both and len(both.reading.objects) in counts):
                new = Throw(settled, State.QUEUED, _streams(others[:1]), behind=True)
            elif theirs:
                self._on("overtaken", [old])
                new = Throw(both or new.settled, State.QUEUED, _streams_for(both or new.settled, pools, tray))
        self._throws.append(new)

    def keep_up(self, pools: Sequence[DiceRequest], tray: Tray) -> None:
        """Drop throws whose pools have gone, and part those of which some dice can count without the rest."""
        for throw in self._in(State.UNCLAIMED):
            throw.streams = throw.streams or _streams_for(throw.settled, pools, tray)
        self._on("overtaken", [throw for throw in self._throws if not throw.streams <= _streams(pools)])
        for throw in self._in(State.QUEUED):
            if throw.behind or self.strays(throw.settled, pools, tray) or self._unasked(throw, pools, tray):
                continue
            if halves := sorting.clean_part_first(throw.settled, pools, tray):
                place = self._throws.index(throw)
                split = (Throw(half, State.QUEUED, _streams_for(half, pools, tray)) for half in halves)
                self._throws[place : place + 1] = split

    def decide(self, pools: Sequence[DiceRequest], tray: Tray) -> Result:
        """A question about one part's dice holds up no other's."""
        if not self.in_question(pools):
            return Nothing()
        queued, held_up = self._in(State.QUEUED), set[str]()
        for throw in queued:
            if held_up.isdisjoint(throw.streams) and (counted := self._unasked(throw, pools, tray)):
                return counted
            held_up |= throw.streams
        return Question(partial(self._ask, queued[0], pools, tray))

    def _unasked(self, throw: Throw, pools: Sequence[DiceRequest], tray: Tray) -> Counted | None:
        if sorting.next_up(pools):
            with suppress(Pending):
                result = self._ask(throw, pools, tray, Ask())
                return result if isinstance(result, Counted) else None
        return None

    def _ask(self, throw: Throw, pools: Sequence[DiceRequest], tray: Tray, ask: Ask) -> Counted | Ruling:
        ask.subject = throw.settled
        if throw.behind:
            name = next(request.name for request in pools if request.stream in throw.streams)
            if not ask.one(f"Is this throw for {name}?", [Choice("Yes", True), Choice("Ignore it", False)]):
                return self.ignore
        try:
            shares = sorting.sort_out(
                ask, throw.settled, pools, tray, self.strays(throw.settled, pools, tray)
            )
        except Ignored:
            return self.ignore
        events = [
            event for request, share in shares for roll in _rolls(share) for event in request.take(roll)
        ]
        dice = [die for _, share in shares for die in share]
        return Counted(events, lessons_from(throw.settled, dice), _Sorted(throw, shares))

    def strays(self, settled: Settled, pools: Sequence[DiceRequest], tray: Tray) -> Strays:
        return self._colours.strays(sorting.parts_of(settled, pools, tray), sorting.next_up(pools))

    def saved(self, counted: Counted, action: int | None) -> None:
        """Note where in the log a throw was counted. With None it could not be, and stays on offer."""
        assert isinstance(counted.subject, _Sorted)
        throw = counted.subject.throw
        throw.action = action
        self._on("not saved" if action is None else "saved", [throw])
        if action is None:
            return
        rolled = _streams([request for request, _ in counted.subject.shares])
        for later in self._in(State.QUEUED):
            later.streams = later.streams - rolled or later.streams
        for request, share in counted.subject.shares:
            self._colours.note(request, [die.seen for die in share if die.seen])
            earlier = self._counted_dice.pop(request.stream, [])[: request.thrown]
            dice = earlier + [(throw.settled.still, die) for die in share if die.face]
            self._counted_dice = dict(
                [*list(self._counted_dice.items())[-POOLS_REMEMBERED:], (request.stream, dice)]
            )

    def ignore(self) -> None:
        """Drop the throw in question. One behind it may be a second try, and is asked about as such."""
        ignored, *rest = self._in(State.QUEUED)
        self._on("ignored", [ignored])
        for throw in rest:
            throw.streams = ignored.streams if throw.behind else throw.streams

    def can_use_unclaimed(self, pools: Sequence[DiceRequest]) -> bool:
        """Whether the dice that lie there uncounted would make a pool, all that are due, or a batch."""
        waiting = sorting.next_up(pools).values()
        counts = [len(settled.reading.objects) for settled in self.unclaimed]
        counts += [sum(counts)] if counts else []
        wanted = {*(request.count for request in waiting), sum(request.count for request in waiting)}
        return any(
            count in wanted or any(request.batches and count < request.count for request in waiting)
            for count in counts
        )

    def use_unclaimed(self) -> None:
        """Count the dice that lie there, as someone has asked: how they came there is no longer in doubt."""
        for throw in self._in(State.UNCLAIMED):
            throw.settled = replace(throw.settled, arrival="thrown", knocked=0)
        self._on("used", self._in(State.UNCLAIMED))

    def claimed(self, action: int) -> None:
        """Note that the newest unclaimed throw was put to use by this action, and drop the rest."""
        throw = self._in(State.UNCLAIMED)[-1]
        throw.action = action
        self._on("saved", [throw])
        self.dismiss()

    def dismiss(self) -> None:
        self._on("ignored", self._in(State.UNCLAIMED))

    def taken_away(self) -> None:
        """Note that the last dice have gone. A throw may still be claimed, but not what was set down."""
        self._on("ignored", [one for one in self._in(State.UNCLAIMED) if one.settled.arrival == "placed"])

    def rewound(self, undone: int | None, pools: Sequence[DiceRequest]) -> None:
        """Offer again the dice whose counting was undone. A redo, with no `undone`, takes them back."""
        if undone is None:
            for throw in self._in(State.UNCLAIMED):
                self._on("ignored" if throw.action is None else "saved", [throw])
        self._on("undone", [throw for throw in self._throws if undone is not None and throw.action == undone])
        for throw in () if pools else self._in(State.UNCLAIMED):
            throw.streams = frozenset()

    def fixed(self, fixable: Fixable, value: str | None) -> Correction | None:
        """Note a Fix, and return what it teaches."""
        dice = self._counted_dice.get(fixable.stream, [])
        if fixable.place >= len(dice) or str(dice[fixable.place][1].face) != fixable.value:
            return None
        still, die = dice.pop(fixable.place)
        if value is None:
            return None
        dice.insert(fixable.place, (still, replace(die, face=int(value))))
        return Correction("dice", still, die.seen, value, die.sides) if die.seen else None


@dataclass(frozen=True)
class _Sorted:
    throw: Throw
    shares: Shares


def lessons_from(settled: Settled, dice: Sequence[Die]) -> tuple[Correction, ...]:
    """Return what the reader may learn from the dice that a person named."""
    return tuple(
        Correction("dice", settled.still, die.seen, str(die.face), die.sides)
        for die in dice
        if die.seen and die.is_corrected
    )


def _streams(pools: Sequence[DiceRequest]) -> frozenset[str]:
    return frozenset(request.stream for request in pools)


def _parts(settled: Settled, pools: Sequence[DiceRequest], tray: Tray) -> set[int | None]:
    return set(sorting.parts_of(settled, pools, tray).values())


def _could_be_a_pool(throw: Throw, pools: Sequence[DiceRequest]) -> bool:
    counts = [request.count for request in sorting.next_up(pools).values()]
    return throw.settled.arrival == "thrown" and len(throw.settled.reading.objects) in counts


def _strayed(throw: Throw, pools: Sequence[DiceRequest], tray: Tray) -> bool:
    """Whether a throw may be one pool's, scattered over a line."""
    return _could_be_a_pool(throw, pools) and len(_parts(throw.settled, pools, tray)) > 1


def _streams_for(settled: Settled, pools: Sequence[DiceRequest], tray: Tray) -> frozenset[str]:
    """Return the pools in whose parts the dice lie or, if there are none, all that are next."""
    waiting, parts = sorting.next_up(pools), _parts(settled, pools, tray)
    return _streams([request for part, request in waiting.items() if part in parts] or list(waiting.values()))


def _rolls(share: Sequence[Die]) -> list[Roll]:
    """A die that the camera missed was typed, and is shown as such. A cocked one stays due."""
    by_sight = groupby((die for die in share if die.face), lambda die: die.seen is not None)
    return [
        Roll("camera" if seen else "typed", tuple(die.face or 0 for die in run)) for seen, run in by_sight
    ]
