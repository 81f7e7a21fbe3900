"""The tray in a game of dice: throws that count, throws in doubt, and throws that nobody asked for."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from kiosk.errors import Refused
from kiosk.games.asking import Ask, Pending
from kiosk.games.chance import DiceDue, Fixable, Roll
from kiosk.games.events import Events
from kiosk.games.scenes import DiceScene, ShownDie, ShownSide
from kiosk.table import tray_dice
from kiosk.table.dialog import Chore
from kiosk.table.tray_dice import Die, Ignored
from kiosk.vision.reading import Kind, Picture, Seen
from kiosk.vision.settled import Settled
from kiosk.vision.tray import Tray

Teach = Callable[[Kind, Picture, Seen, str], None]
POOLS_REMEMBERED = 8


@dataclass(frozen=True)
class Landed:
    settled: Settled
    streams: frozenset[str]
    """The pools that it could be for. Once any is rolled some other way, or undone, it is for none."""


def _streams(pools: Sequence[DiceDue]) -> frozenset[str]:
    return frozenset(due.stream for due in pools)


class Throwing:
    def __init__(
        self,
        pools: Callable[[], Sequence[DiceDue]],
        tray: Callable[[], Tray],
        act: Callable[[Events], None],
        teach: Teach,
    ) -> None:
        self._pools = pools
        self._tray = tray
        self._act = act
        self._teach = teach
        self._uncounted: list[Landed] = []
        self._loose: Landed | None = None
        self._last_counted: Landed | None = None
        self._sightings: dict[str, list[tuple[Picture, Die]]] = {}
        """Where each recent die was seen, by stream, so that a Fix can teach."""

    @property
    def pending(self) -> Settled | None:
        """A throw that cannot count until a question is answered."""
        return self._uncounted[0].settled if self._uncounted else None

    @property
    def loose(self) -> Settled | None:
        """A throw that nobody asked for."""
        return self._loose.settled if self._loose else None

    def see(self, settled: Settled) -> None:
        """A throw adds to an uncounted one that still lies there, or replaces one whose side it lands on."""
        if not tray_dice.next_up(self._pools()):
            self._loose = Landed(settled, frozenset())
            return
        apart = []
        for old in self._uncounted:
            if joined := tray_dice.continuing(old.settled, settled):
                settled = joined
            elif not old.streams & self._landed(settled).streams:
                apart.append(old)
        self._uncounted, self._loose = [*apart, self._landed(settled)], None

    def _landed(self, settled: Settled) -> Landed:
        waiting = tray_dice.next_up(self._pools())
        sides = {self._tray().side(seen, settled.reading) for seen in settled.reading.objects}
        return Landed(
            settled, _streams([due for side, due in waiting.items() if side in sides] or [*waiting.values()])
        )

    def carry_on(self) -> None:
        """Count whatever now fits. A pump or a switch of Skill can put a wrong count right."""
        while True:
            due = _streams(list(tray_dice.next_up(self._pools()).values()))
            self._uncounted = [landed for landed in self._uncounted if landed.streams <= due]
            if self._loose:
                streams = self._loose.streams or due
                self._loose = Landed(self._loose.settled, streams) if streams <= due else None
            with suppress(Pending):
                if self._uncounted:
                    self.question(Ask())()
                    continue
            return

    def rewound(self) -> None:
        """Dice whose throw was undone are still lying there, so they stay on offer."""
        if self._last_counted and self._last_counted.streams <= _streams(self._pools()):
            self._loose = self._last_counted

    def question(self, ask: Ask) -> Chore:
        ask.subject = settled = self._uncounted[0].settled
        try:
            return partial(self._count, tray_dice.sort_out(ask, settled, self._pools(), self._tray()))
        except Ignored:
            return self.ignore

    def ignore(self) -> None:
        del self._uncounted[0]

    def _count(self, shares: Sequence[tuple[DiceDue, list[Die]]]) -> None:
        landed = self._uncounted.pop(0)
        try:
            self._act([event for due, share in shares for roll in _rolls(share) for event in due.take(roll)])
        except Refused:
            self._loose = landed  # It could not be saved. It stays on offer, so nobody need throw again.
            raise
        self._last_counted = landed
        for due, share in shares:
            self._remember(due, landed.settled.still, [die for die in share if die.face])

    def _remember(self, due: DiceDue, still: Picture, dice: Sequence[Die]) -> None:
        earlier = self._sightings.pop(due.stream, [])[: due.thrown]
        recent = list(self._sightings.items())[-POOLS_REMEMBERED:]
        self._sightings = dict([*recent, (due.stream, earlier + [(still, die) for die in dice])])
        for die in dice:
            if die.seen and not die.seen.sure:
                self._teach("dice", still, die.seen, str(die.face))

    def fixed(self, fixable: Fixable, value: str | None) -> None:
        self._last_counted = None
        sightings = self._sightings.get(fixable.stream, [])
        if fixable.place >= len(sightings) or str(sightings[fixable.place][1].face) != fixable.value:
            return
        still, die = sightings.pop(fixable.place)
        if value:
            sightings.insert(fixable.place, (still, Die(int(value), die.seen)))
            if die.seen:
                self._teach("dice", still, die.seen, value)

    def claimed(self, events: Events) -> None:
        self._act(events)
        self.dismiss()

    def dismiss(self) -> None:
        self._loose = None


def name_loose(ask: Ask, loose: Settled) -> Roll:
    named = tray_dice.name_dice(ask, loose, tray_dice.doubtful(loose, None), ways_out=())
    return Roll("camera", tuple(die.face for die in named if die.face))


def loose_scene(loose: Settled) -> DiceScene:
    reading = loose.reading
    faces = [int(seen.value) for seen in reading.objects if seen.sure and seen.value]
    total = sum(faces) if reading.sure else None
    side = ShownSide("On the tray", (), tuple(ShownDie(face, "camera") for face in faces), total, "camera")
    headline = f"A throw of {total}" if reading.sure else "Some dice are unclear"
    return DiceScene(-1 - loose.frame, "A throw", (side,), headline, "It changes nothing.", over=True)


def _rolls(share: Sequence[Die]) -> list[Roll]:
    """A die that the camera missed was typed, and is shown as such. A cocked one stays due."""
    by_sight = groupby((die for die in share if die.face), lambda die: die.seen is not None)
    return [
        Roll("camera" if seen else "typed", tuple(die.face or 0 for die in run)) for seen, run in by_sight
    ]
