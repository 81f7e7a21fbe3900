"""Everything that one renderer has to hand."""

from __future__ import annotations

from training import card_backs, card_faces, clutter, die_faces, tables
from training.luck import Luck, Shelf
from training.paint import Image
from training.scene import Canvas
from training.stock import Stock


class Props:
    def __init__(self, stock: Stock, seed: int, side: int, card_like: float = 1) -> None:
        self.luck = luck = Luck(seed)
        self.faces = Shelf(luck, lambda: card_faces.face(luck, stock), freshness=0.15)
        self.plain_faces = Shelf(luck, lambda: card_faces.face(luck, stock, plain=True), freshness=0.15)
        """All on one paper, so that little but a shadow parts one from the next."""
        self.casino_faces = Shelf(
            luck, lambda: card_faces.face(luck, stock, luck.chance(0.7), casino=True), 0.2, room=40
        )
        self.backs = Shelf(luck, lambda: card_backs.back(luck, stock), freshness=0.3, room=60)
        self.dice = Shelf(luck, lambda: die_faces.die(luck, stock), freshness=0.2, room=60)
        self.things = Shelf(luck, lambda: clutter.thing(luck, stock, card_like), freshness=0.04)
        self._surfaces: Shelf[Image] = Shelf(luck, lambda: tables.surface(luck, stock, side), freshness=0.1)

    def empty_table(self) -> Canvas:
        return Canvas(tables.table(self.luck, self._surfaces.take(), self._surfaces.take()))

    def litter(self, canvas: Canvas, count: int, pixels_a_millimetre: float) -> None:
        for _ in range(count):
            item = self.things.take()
            heap = self.luck.choice((1, 1, 3, 7)) if item.millimetres < 40 else 1
            clutter.drop(self.luck, canvas, item, pixels_a_millimetre, heap)
