"""What people do with cards. The judge learns of each as it is dealt, and of each that is shown."""

import numpy as np

from tests.simulator.art import CARD_HEIGHT, CARD_WIDTH
from tests.simulator.judge import CardJudge, TrueHand
from tests.simulator.stage import EDGES, Stage
from tests.simulator.things import Card

TRAITS = {
    "Vera": {"Steady hands": 3, "Nerve": 2, "": 0},
    "Moss": {"Driving": 3, "Engines": 2, "": 0},
    "Dutch": {"Brawling": 3, "Grit": 2, "": 0},
    "Ines": {"Fast talk": 3, "Forgery": 2, "": 0},
    "Inspector Crane": {"Deduction": 3, "Shooting": 2, "": 0},
}
"""Some of the ready-made cast's Traits, with their ranks. "" is no Trait."""
GAP_UNITS = 16


class CardStage(Stage):
    """A game of Criminal Element with the ready-made cast, and Moss on a phone.

    with CardStage(folder) as stage:
        stage.begin(("Vera", "Nerve", ""), ("Moss", "", ""))
        stage.deal("Vera", "KS")
        stage.deal("Moss", "9H")
        hidden = [stage.deal("Vera", "7D", face_up=False), stage.deal("Moss", "10C", face_up=False)]
        stage.hold_face_up(hidden[0], seconds=3)
        stage.showdown()
        stage.turn_over(*hidden)
        stage.wait(1)
        assert stage.scored and not stage.faults
    """

    def __init__(self, folder, setup=None, seed=0):
        super().__init__(folder, CardJudge(), setup, seed)
        self._askew = self.random.choice([2, 4, 8])
        self._takers = {}
        """The edge at which each card was taken off the tray. Whoever sits there puts it back."""
        self.tap("Play Criminal Element")
        self.phone = self.rig.seat("Moss")

    def begin(self, *entrants):
        """Start a Conflict. An entrant is a name, a Trait, and "Knack", "Vice" or "". The last opposes."""
        *crew, (foe, *foes_approach) = entrants

        def choose(trait, edge):
            self.rig.tap(f":{trait}:{edge}")

        self.note(f"a Conflict begins: {', '.join(' '.join(filter(None, one)) for one in entrants)}")
        self.judge.begin({}, self.rig.view)
        if len(crew) == 1:
            self.rig.tap(crew[0][0])
            choose(*crew[0][1:])
        else:
            self.rig.tap("A crew")
            self.rig.tick(*(name for name, *_ in crew))
        self.rig.tap(foe)
        choose(*foes_approach)
        if len(crew) > 1:
            for name, *approach in crew:
                self.rig.tap(name)
                choose(*approach)
            self.rig.tap("Deal")
        hands = {
            name: TrueHand(most=2 + TRAITS[name][trait], vice=edge == "Vice")
            for name, trait, edge in entrants
        }
        self.judge.begin({hand.name: hands[hand.name] for hand in self.rig.view.scene.hands}, self.rig.view)
        self.wait(0.3)

    def area_of(self, name):
        return self.parts(len(self.judge.hands))[list(self.judge.hands).index(name)]

    def slots(self, area):
        """Places in rows across a part, where cards lie clear of each other and of its edges."""
        axes = []
        for middle, span, card in zip(
            area.middle,
            (area.right - area.left, area.bottom - area.top),
            (CARD_WIDTH, CARD_HEIGHT),
            strict=True,
        ):
            count = min(4, int((span - 30) // (card + GAP_UNITS)))
            axes.append(middle + (np.arange(count) - (count - 1) / 2) * (card + GAP_UNITS))
        return [
            np.array([x, y]) for y in sorted(axes[1], key=lambda y: abs(y - area.middle[1])) for x in axes[0]
        ]

    def free_slots(self, name):
        return [slot for slot in self.slots(self.area_of(name)) if self.is_free(slot, 10)]

    def deal(self, name, code, face_up=True, *, sliding=False, on=None, offset=(0, 0), edge=None):
        """Deal a card to a free place, or at an offset from the card that it is to lie `on`."""
        self.note(
            f"{name} is dealt {code} face {'up' if face_up else 'down'}" + (f" on {on.code}" if on else "")
        )
        card = Card(
            code,
            face_up,
            self.setup.cut_outs,
            angle=self.random.gauss(0, self._askew) + (on.angle if on else 0),
        )
        hand = self.judge.hands[name]
        (hand.face_up if face_up else hand.face_down).append(code)
        if not face_up:
            self.judge.hidden[code] = name
        place = (
            on.at + offset if on else self.free_slots(name)[0] + [self.random.uniform(-4, 4) for _ in "xy"]
        )
        if sliding:
            self.skid(card, place)
        else:
            self.withdraw(self.bring(card, place, self.hand_for(place, "pinch", edge)))
        self.rested_at = self.now
        return card

    def showdown(self):
        self.tap("Showdown")

    def _grip(self, card):
        hand = self.hand_for(card.at, "pinch")
        self.touch(hand, card.at - hand.forward * self.random.uniform(45, 72))
        return hand

    def _flip(self, card):
        face_up = card.face_up

        def move(share):
            card.squash, card.lift = (abs(np.cos(np.pi * share)), 1), np.sin(np.pi * share)
            card.face_up = face_up != (share > 0.5)

        self.remove(card)
        self.things.append(card)
        self.play(self.random.uniform(0.22, 0.4), move)

    def _let_go(self, card):
        self.pause(0.03, 0.15)
        self.rested_at = self.now
        if card.face_up:
            self.judge.hidden.pop(card.code, None)

    def turn_over(self, *cards):
        for card in cards:
            self.note(f"{card.code} is turned over")
            hand = self._grip(card)
            self._flip(card)
            self.glide([hand, card], np.array([self.random.uniform(-5, 5) for _ in "xy"]), 0.05)
            self._let_go(card)
            self.withdraw(hand)

    def take_away(self, card):
        self.note(f"{card.code} is taken off the tray")
        place, self._takers[card] = card.at, self.edge_near(card.at)
        self.take(card, self._takers[card])
        card.at = place

    def put_back(self, card, face_up, place=None):
        self.note(f"{card.code} is put back face {'up' if face_up else 'down'}")
        card.face_up, card.angle = face_up, self.random.gauss(0, self._askew)
        place = card.at if place is None else place
        hand = self.bring(
            card, place, self.hand_for(place, "pinch", self._takers.get(card, self.edge_near(place)))
        )
        self._let_go(card)
        self.withdraw(hand)

    def keep_and_draw(self, name, kept, code):
        """One back is picked up and kept, and the dealer puts the next just where it lay."""
        self.take_away(kept)
        self.pause(0.5, 1.5)
        across = min(EDGES, key=lambda edge: abs(abs(EDGES[edge] - EDGES[self._takers[kept]]) - 180))
        return self.deal(name, code, False, on=kept, edge=across)

    def bend_up(self, card):
        """Peek by lifting one end. From above, the back only gets shorter."""
        self.note(f"{card.code} is bent up")
        hand = self._grip(card)
        axis = int(abs(hand.forward[1]) > 0.7)

        def bend(share):
            card.squash = tuple(1 - 0.3 * share * (way == axis) for way in (0, 1))
            card.lift = 0.4 * share

        self.play(0.15, bend)
        self.hold([hand], self.random.uniform(0.3, 0.9))
        self.play(0.1, lambda share: bend(1 - share))
        self.withdraw(hand)

    def hold_face_up(self, card, seconds):
        """Peek carelessly: the card is held over the tray by its edge, in full view of the camera."""
        self.note(f"{card.code} is held face up for {seconds:.1f} s")
        hand = self._grip(card)
        self._flip(card)
        card.lift, card.layer = self.random.choice([0.33, 0.67, 1]), 1
        towards_owner = -hand.forward * self.random.uniform(0, 50)
        self.glide([hand, card], towards_owner, 0.15)
        self.hold([hand, card], 0.5)
        self.glimpse(card, card.code)
        self.hold([hand, card], seconds - 0.5)
        self.glide([hand, card], -towards_owner, 0.15)
        self._flip(card)
        card.layer = 0
        self.withdraw(hand)

    def glimpse(self, card, code):
        """Show the judge how a card looks now, so that it will know a picture that gives this code away."""
        size = np.tile((self.camera.width, self.camera.height), 2)
        box = (np.tile(card.at + self.camera.shift, 2) + np.array([-50, -75, 50, 75])) / size
        self.judge.glimpse(code, self.camera.frame, box)

    def move(self, card, place):
        self.note(f"{card.code} is slid clear")
        hand = self._grip(card)
        self.glide([hand, card], place - card.at)
        self.withdraw(hand)

    def sweep(self, things):
        """Push everything into a heap, and drag it off the tray."""
        if not things:
            return
        self.note(f"sweep up {len(things)}")
        left, heap = sorted(things, key=lambda thing: thing.x), []
        hand = self.hand_for(self.in_view.middle, edge=self.random.choice(["top", "bottom"]))
        while left:
            self.glide([hand, *heap], left[0].at - hand.fingers * 0.5 - hand.at)
            heap += [thing for thing in left if thing.distance(left[0].at) < 230]
            left = [thing for thing in left if thing not in heap]
        self.glide([hand, *heap], self.outside(hand.at, hand.forward, 480) - hand.at, 0.35)
        self.remove(hand, *heap)
