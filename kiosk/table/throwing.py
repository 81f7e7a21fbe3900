"""The tray in a game of dice: throws that count, throws in doubt, and throws that nobody asked for."""

from collections.abc import Callable, Sequence
from contextlib import suppress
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


class Throwing:
    def __init__(self, act: Callable[[Events], None], teach: Teach) -> None:
        self._act = act
        self._teach = teach
        self.pending: Settled | None = None
        """A throw that cannot count until a question is answered."""
        self._meant_for: set[str] = set()
        self.loose: Settled | None = None
        self._offered_to: set[str] = set()
        self._counted: dict[str, list[tuple[Picture, Die]]] = {}
        """Where each die of the last round was seen, by stream, so that a Fix can teach."""

    def see(self, settled: Settled, dues: Sequence[DiceDue], tray: Tray) -> None:
        waiting = tray_dice.next_up(dues)
        if not waiting:
            self.loose = settled
            return
        self.pending = tray_dice.continuing(self.pending, settled) if self.pending else settled
        self._meant_for, self.loose = {due.stream for due in waiting.values()}, None
        with suppress(Pending):
            self.question(dues, tray, Ask())()

    def keep_up(self, dues: Sequence[DiceDue]) -> None:
        """A doubt ends when its pools are rolled some other way. A loose throw serves only the next ones."""
        streams = {due.stream for due in dues}
        if self._offered_to - streams:
            self.dismiss()
        self._offered_to = streams if self.loose else set()
        if not self._meant_for <= {due.stream for due in tray_dice.next_up(dues).values()}:
            self.pending = None

    def question(self, dues: Sequence[DiceDue], tray: Tray, ask: Ask) -> Chore:
        assert self.pending is not None
        try:
            return partial(self._count, self.pending.still, tray_dice.sort_out(ask, self.pending, dues, tray))
        except Ignored:
            return partial(self._count, self.pending.still, [])

    def _count(self, still: Picture, shares: Sequence[tuple[DiceDue, list[Die]]]) -> None:
        kept = [(due, [die for die in share if die.face]) for due, share in shares]
        thrown, self.pending = self.pending, None
        try:
            self._act([event for due, share in kept for roll in _rolls(share) for event in due.take(roll)])
        except Refused:
            self.loose = thrown  # It could not be saved. It stays on offer, so nobody need throw again.
            raise
        for due, share in kept:
            earlier = self._counted.pop(due.stream, []) if due.thrown else []
            self._counted[due.stream] = earlier + [(still, die) for die in share]
            for die in share:
                if die.seen and not die.seen.sure:
                    self._teach("dice", still, die.seen, str(die.face))
        self._counted = dict(list(self._counted.items())[-8:])

    def fixed(self, fixable: Fixable, value: str | None) -> None:
        counted = self._counted.get(fixable.stream, [])
        if fixable.place >= len(counted) or str(counted[fixable.place][1].face) != fixable.value:
            return
        still, die = counted.pop(fixable.place)
        if value:
            counted.insert(fixable.place, (still, Die(int(value), die.seen)))
            if die.seen:
                self._teach("dice", still, die.seen, value)

    def loose_roll(self, ask: Ask, tray: Tray) -> Roll:
        assert self.loose is not None
        named = tray_dice.name_dice(ask, self.loose, tray_dice.doubtful(self.loose, tray, sided=False))
        return Roll("camera", tuple(die.face for die in named if die.face))

    def claimed(self, events: Events) -> None:
        self._act(events)
        self.dismiss()

    def dismiss(self) -> None:
        self.loose = None

    def loose_scene(self) -> DiceScene:
        assert self.loose is not None
        reading = self.loose.reading
        faces = [int(seen.value) for seen in reading.objects if seen.sure and seen.value]
        total = sum(faces) if reading.sure else None
        side = ShownSide(
            "On the tray", (), tuple(ShownDie(face, "camera") for face in faces), total, "camera"
        )
        headline = f"A throw of {total}" if reading.sure else "Some dice are unclear"
        return DiceScene(
            -1 - self.loose.frame, "A throw", (side,), headline, "It changes nothing.", over=True
        )


def _rolls(share: Sequence[Die]) -> list[Roll]:
    """A die that the camera missed was typed, and is shown as such."""
    by_sight = groupby(share, lambda die: die.seen is not None)
    return [
        Roll("camera" if seen else "typed", tuple(die.face or 0 for die in run)) for seen, run in by_sight
    ]
