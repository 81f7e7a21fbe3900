"""Everything that one renderer has to hand."""

from __future__ import annotations

from training.render import card_backs, card_faces, clutter, die_faces, hands, tables
from training.render.die_tracing import pose, room, traced
from training.render.paint import Image
from training.render.randomness import RandomSource, ReuseCache
from training.render.scene import Canvas
from training.render.stock import Stock


class Props:
    def __init__(self, stock: Stock, seed: int, side: int, card_like: float = 1) -> None:
        self.rng = rng = RandomSource(seed)
        self.faces = ReuseCache(rng, lambda: card_faces.face(rng, stock), freshness=0.5)
        self.plain_faces = ReuseCache(rng, lambda: card_faces.face(rng, stock, plain=True), freshness=0.5)
        """All on one paper, so that little but a shadow parts one from the next."""
        self.casino_faces = ReuseCache(
            rng, lambda: card_faces.face(rng, stock, rng.chance(0.7), casino=True), 0.2, room=40
        )
        self.backs = ReuseCache(rng, lambda: card_backs.back(rng, stock), freshness=0.3, room=60)
        self.dice = ReuseCache(rng, lambda: die_faces.cube(rng, stock), freshness=0.3, room=60)
        self.polyhedra = ReuseCache(rng, lambda: die_faces.polyhedron(rng, stock), freshness=0.1, room=100)
        self.low_cards = ReuseCache(rng, lambda: card_faces.low_card(rng, stock), freshness=0.4, room=40)
        self.things = ReuseCache(rng, lambda: clutter.thing(rng, stock, card_like), freshness=0.04)
        self.hands = ReuseCache(rng, lambda: hands.hand(rng, stock), freshness=0.06)
        self.small_deck = ReuseCache(rng, lambda: card_faces.face(rng, stock), freshness=0.02)
        self.small_backs = ReuseCache(rng, lambda: card_backs.back(rng, stock), freshness=0.02)
        self.thrown = ReuseCache(rng, self._thrown_die, freshness=0.02, room=200)
        """These three are for thumbnails, which show too little of a piece to need a fresh one."""
        self._surfaces: ReuseCache[Image] = ReuseCache(
            rng, lambda: tables.surface(rng, stock, side), freshness=0.1
        )

    def _thrown_die(self) -> Image:
        rng = self.rng
        die = (self.dice if rng.chance(0.75) else self.polyhedra).take()
        turned = pose(rng.angle(), rng.uniform(0, 0.8), rng.angle())
        return traced(rng, die, rng.randrange(len(die.labels)), turned, room(rng), 56)

    def empty_table(self) -> Canvas:
        return Canvas(tables.table(self.rng, self._surfaces.take(), self._surfaces.take()))

    def litter(self, canvas: Canvas, count: int, pixels_a_millimetre: float, hands: bool = True) -> None:
        for _ in range(count):
            item = self.things.take()
            heap = self.rng.choice((1, 1, 3, 7)) if item.millimetres < 40 else 1
            if hands or not item.is_hand:
                clutter.drop(self.rng, canvas, item, pixels_a_millimetre, heap)
