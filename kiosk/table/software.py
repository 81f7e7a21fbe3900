"""Dice and cards from the software RNG.

Whatever is drawn for a stream is saved with the action and survives its undoing,
so asking again gives the same values: an undo never buys a fresh roll.
"""

from collections import Counter

from kiosk.games.chance import CardDue, DiceDue, Roll
from kiosk.games.events import Events
from kiosk.table.saves.savefile import SaveFile
from kiosk_drivers.rng import Rng

FACES = tuple("123456")


class Software:
    """Serves one action."""

    def __init__(self, rng: Rng, file: SaveFile) -> None:
        self._rng = rng
        self._file = file
        self.draws: dict[str, list[str]] = {}

    def _drawn(self, stream: str) -> list[str]:
        if stream not in self.draws:
            self.draws[stream] = self._file.draws(stream)
        return self.draws[stream]

    def roll(self, due: DiceDue) -> Events:
        faces = []
        for stream, count in due.shares:
            drawn = self._drawn(stream)
            drawn += [self._rng.pick(FACES) for _ in range(count - len(drawn))]
            faces += drawn[:count]
        return due.take(Roll("software", tuple(map(int, faces[due.thrown_in_software :][: due.count]))))

    def deal(self, due: CardDue) -> Events:
        drawn = self._drawn(due.stream)
        undealt = Counter(drawn) - Counter(due.held)
        card = next((card for card in undealt if card in due.deck), None)
        if card is None:
            drawn.append(card := self._rng.pick(due.deck))
        return due.take(card, "software")
