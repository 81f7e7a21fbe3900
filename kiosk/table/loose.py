"""Throws that lie on the tray uncounted: nobody asked for them, or their counting was undone."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kiosk.games.asking import Ask
from kiosk.games.chance import DiceDue, Roll
from kiosk.games.scenes import DiceScene, ShownDie, ShownSide
from kiosk.table import tray_dice
from kiosk.vision.settled import Settled
from kiosk.vision.tray import Tray

THROWS_REMEMBERED = 4


@dataclass(frozen=True)
class Landed:
    settled: Settled
    streams: frozenset[str] = frozenset()
    """The pools that it could be for. Once any is rolled some other way, or undone, it is for none."""
    behind: bool = False
    """It came while an earlier throw on its side was in doubt, so it may be either thrower's."""


def streams_of(pools: Sequence[DiceDue]) -> frozenset[str]:
    return frozenset(due.stream for due in pools)


def landed(settled: Settled, pools: Sequence[DiceDue], tray: Tray) -> Landed:
    waiting = tray_dice.next_up(pools)
    sides = tray_dice.sides_of(settled, tray)
    touched = [due for side, due in waiting.items() if side in sides]
    return Landed(settled, streams_of(touched or list(waiting.values())))


class Loose:
    def __init__(self) -> None:
        self.throws: list[Landed] = []
        self._counted: deque[tuple[int, Landed]] = deque(maxlen=THROWS_REMEMBERED)
        """Recent throws, each with the action that counted it."""

    @property
    def latest(self) -> Settled | None:
        return self.throws[-1].settled if self.throws else None

    def overtake(self, settled: Settled, tray: Tray) -> None:
        """Of earlier throws, keep only those that still lie on the other side."""
        self.throws = [
            old
            for old in self.throws
            if tray_dice.continuing(old.settled, settled)
            and not tray_dice.sides_of(old.settled, tray) & tray_dice.sides_of(settled, tray)
        ]

    def keep_up(self, pools: Sequence[DiceDue], tray: Tray) -> None:
        """A loose throw can serve only the first pools that are due after it."""
        bound = (old if old.streams else landed(old.settled, pools, tray) for old in self.throws)
        self.throws = [old for old in bound if old.streams <= streams_of(pools)]

    def counted(self, action: int, throw: Landed) -> None:
        self._counted.append((action, throw))

    def rewound(self, undone: int | None, pools: Sequence[DiceDue]) -> None:
        """Dice whose counting was undone are still lying there. A redo, with no `undone`, takes them back."""
        freed = [throw for action, throw in self._counted if action == undone]
        throws = [] if undone is None else freed + self.throws
        self.throws = throws if pools else [replace(throw, streams=frozenset()) for throw in throws]

    def dismiss(self) -> None:
        self.throws = []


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
