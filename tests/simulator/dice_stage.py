"""What people do with dice. Only `throw` tells the judge that there is something to score."""

from dataclasses import dataclass

import numpy as np

from kiosk.engine.scenes import DiceScene
from tests.simulator import art
from tests.simulator.judge import COCKED, DiceJudge
from tests.simulator.stage import EDGES, Stage
from tests.simulator.things import Area, Die, Prop

WALL_UNITS = 72
"""A die that is plainly in its part has its middle this far inside it."""


@dataclass(frozen=True)
class Pool:
    """Dice that a side still has to throw."""

    name: str
    count: int
    helpers: bool
    area: Area


class DiceStage(Stage):
    """A game of Risus with the ready-made cast.

    with DiceStage(folder) as stage:
        stage.begin("Pip", "Sky pirate", "Combat", "Baron Gloom", "Duellist")
        stage.throw("Pip", [6, 5, 4, 3])
        stage.set_down("Baron Gloom", [6, 6, 6, 6])
        stage.wait(2)
        assert not stage.faults and not stage.scored
    """

    hand_size = 1.25
    _rolling = ()

    def __init__(self, folder, setup=None, seed=0, leftovers=0):
        """Each half of the tray starts with this many `leftovers` lying on it."""
        super().__init__(folder, DiceJudge(), setup, seed)
        self.faces = range(2 if self.setup.cut_outs else 1, 7)  # No 1 was photographed.
        self._scene, self._has_red_dice = None, {}
        for half in self.parts(2):
            for face, spot in zip(self.roll(leftovers), self.spots(half, leftovers), strict=True):
                self.things.append(die := self.new_die(face, half))
                die.at = spot
        self.tap("Play Risus")
        self.phone = self.rig.seat("Zuzu")

    def begin(self, *labels):
        """Tap any labels that start a roll, and take note of who is to throw. Call it for each exchange."""
        if labels:
            self.tap(*labels)
        self.judge.await_verdict()
        self._scene = self.rig.view.scene
        self._rolling = [side for side in self._scene.sides if side.up]
        self.wait(0.3)

    def counted(self):
        """The dice that the screen has taken so far, as it last showed them before any question."""
        if isinstance(self.rig.view.scene, DiceScene):
            self._scene = self.rig.view.scene
        return self.judge.counted(self._scene)

    def pools(self):
        """What each side has to throw next."""
        counted, pools = self.counted(), []
        for side in () if self.scored else self._rolling:
            leader, *helpers = (fighter.skill.now for fighter in side.fighters)
            for helping, count in ((False, leader), (True, sum(helpers))):
                if (left := count - len(counted.get((side.name, helping), ()))) > 0:
                    pools.append(Pool(side.name, left, helping, self.area_of(side.name)))
                    break
        return pools

    def area_of(self, name):
        names = [side.name for side in self._rolling]
        return self.parts(len(names))[names.index(name)]

    def pool(self, name):
        return next(pool for pool in self.pools() if pool.name == name)

    def roll(self, count):
        return self.random.choices(self.faces, k=count)

    def new_die(self, face, area):
        red = area.middle[0] > self.in_view.middle[0] + 1
        for side in self._rolling:  # People keep to their own dice, whichever part is theirs.
            if self.area_of(side.name) == area:
                red = self._has_red_dice.setdefault(side.name, red)
        return Die(face, red, self.setup.cut_outs, angle=self.random.uniform(0, 90))

    def spots(self, area, count, near=None, spread=150, taken=()):
        """Free places for dice to land, scattered about a point."""
        room, spots = area.inset(WALL_UNITS), list(taken)
        near = room.anywhere(self.random) * 0.5 + room.middle * 0.5 if near is None else near
        for attempt in range(4000):
            if len(spots) == len(taken) + count:
                return spots[len(taken) :]
            spot = near + np.array([self.random.gauss(0, spread + attempt / 2) for _ in "xy"])
            gap = 2 * Die.radius if attempt < 1500 else 76
            apart = all(np.hypot(*(spot - other)) > gap for other in spots)
            if room.holds(spot) and apart and self.is_free(spot, gap - Die.radius):
                spots.append(spot)
        raise ValueError(f"There is no room for {count} more dice.")

    def throw(self, who, faces=None, way="from outside", *, mishaps=(), wait=True):
        """Throw for a side's name or a Pool, and return the dice.

        `way` is a key of WAYS. `mishaps` may hold "late die", "spinner", "cocked die", "die on the line"
        and "knocked leftover". Without `wait` it returns while the dice still roll.
        """
        pool = self.pool(who) if isinstance(who, str) else who
        faces = list(faces or self.roll(pool.count))
        self.note(f"{pool.name}{' (helpers)' * pool.helpers} throws {faces} {way} {' '.join(mishaps)}")
        dice = [self.new_die(face, pool.area) for face in faces]
        true = [*faces[:-1], COCKED] if "cocked die" in mishaps else faces
        self.judge.record(pool.name, true, pool.helpers)
        WAYS[way](self, pool.area, dice, mishaps)
        if wait:
            self.wait_till(self.rested_at)
        return dice

    def _scatter(self, area, dice, origin, mishaps, ends=None, seconds=(0.45, 0.95), late_from=None):
        """Send the dice tumbling from about a point."""
        ends = ends or self.spots(area, len(dice))
        if "die on the line" in mishaps:
            ends[0] = self._on_the_line(area, ends)
        if "cocked die" in mishaps:
            ends[-1] = self._against_the_first(area, ends)
        leftovers = self.lying(Die, area)
        for die, end in zip(dice, ends, strict=True):
            start = origin + np.array([self.random.uniform(-35, 35) for _ in "xy"])
            rolling, delay = self.random.uniform(*seconds), self.random.uniform(0, 0.06)
            if die is dice[0] and "late die" in mishaps:
                delay = self.random.uniform(1.2, 2.6)
                start = self._beyond_edge(end) if late_from is None else late_from
            via = None
            if die is dice[0] and leftovers and "knocked leftover" in mishaps:
                struck = min(leftovers, key=lambda leftover: leftover.distance(end))
                via = struck.at + (start - struck.at) / struck.distance(start) * art.DIE_UNITS
                self._knock_on(struck, area, struck.at - via, ends, delay + 0.3 * rolling)
            self.tumble(die, start, end, rolling, delay, via)
            if die is dice[-1] and "spinner" in mishaps:
                self._spin(die, delay + 0.8 * rolling)
            if die is dice[-1] and "cocked die" in mishaps:
                self._cock(die, ends[0] - end, 0.3 * rolling, delay + 0.7 * rolling)

    def tumble(self, die, start, end, seconds, delay=0.0, via=None):
        """Roll a die over its edges, with a bounce or two, until it shows its face."""
        shown = [die.face]
        for _ in range(max(2, round(np.hypot(*(end - start)) / 75)) + 1):
            shown.append(self._beside(shown[-1]))
        path = end - start
        heading = np.degrees(np.arctan2(-path[1], path[0])) + self.random.uniform(-45, 45)
        spin, swerve = self.random.uniform(-260, 260), self.random.uniform(-0.12, 0.12) * path[::-1] * (1, -1)

        def move(share):
            if die not in self.things:
                self.things.append(die)
            left = (1 - share) ** 2
            die.at = end - path * left + swerve * np.sin(np.pi * left)
            if via is not None:
                die.at = [np.interp(left, (0, 0.49, 1), axis) for axis in zip(end, via, start, strict=True)]
            turns, tilt = divmod((len(shown) - 2) * max(0, 1 - share / 0.88) ** 1.4, 1)
            die.face, die.side_face, die.tilt = shown[int(turns)], shown[int(turns) + 1], int(tilt * 6) * 15
            die.angle, die.lift = heading + spin * left, left * abs(np.cos(9 * share))

        self.rested_at = max(self.rested_at, self.animate(seconds, move, delay))

    def _beside(self, face):
        return self.random.choice([other for other in self.faces if other not in (face, 7 - face)])

    def _spin(self, die, delay):
        """It whirls on a corner where it lands, and falls on its face at the very end."""
        face, seconds = die.face, self.random.uniform(1.5, 3.5)
        first = self._beside(face)
        second = self._beside(first)

        def move(share):
            die.angle = 700 * seconds * (1 - share) ** 1.3
            die.face, die.side_face, die.tilt = (first, second, 30) if share < 0.95 else (face, None, 0)

        self.rested_at = max(self.rested_at, self.animate(seconds, move, delay))

    def _against_the_first(self, area, ends):
        """A place for the last die, touching the first."""
        for turn in np.radians(self.random.sample(range(0, 360, 30), 12)):
            spot = ends[0] + 74 * np.array([np.cos(turn), np.sin(turn)])
            apart = all(np.hypot(*(spot - end)) > 85 for end in ends[1:-1])
            if apart and area.inset(50).holds(spot) and self.is_free(spot, 40):
                return spot
        return ends[-1]

    def _cock(self, die, towards, seconds, delay):
        """It ends its roll on an edge, leaning on something, with two faces equally in view."""
        pose = die.face, self._beside(die.face), 45, np.degrees(np.arctan2(-towards[1], towards[0]))

        def lean(share):
            die.face, die.side_face, die.tilt, die.angle = pose

        self.animate(seconds, lean, delay)

    def _knock_on(self, die, area, direction, taken, delay):
        """A leftover is struck, and slides or rolls on."""
        start = die.at
        (end,) = self.spots(area, 1, start + direction * 1.5, 30, taken)
        if self.random.random() < 0.5:
            die_face, die.face = die.face, self._beside(die.face)
            self.tumble(die, start, end, 0.35, delay)
            die.face = die_face
        else:
            self.animate(0.3, lambda share: setattr(die, "at", end + (start - end) * (1 - share) ** 2), delay)

    def _on_the_line(self, area, ends):
        x = area.right if area.right < self.in_view.right - 1 else area.left
        for _ in range(50):
            spot = np.array(
                [x + self.random.uniform(-10, 10), area.inset(WALL_UNITS).anywhere(self.random)[1]]
            )
            if self.is_free(spot, Die.radius) and all(np.hypot(*(spot - end)) > 90 for end in ends[1:]):
                return spot
        return ends[0]

    def _beyond_edge(self, place):
        angle = np.radians(EDGES[self.edge_near(place)] + self.random.uniform(-20, 20))
        return self.outside(place, -np.array([np.sin(angle), np.cos(angle)]), 110)

    def _from_outside(self, area, dice, mishaps):
        self._scatter(area, dice, self._beyond_edge(area.middle), mishaps)

    def _swing_in(self, area, carrying=()):
        """Bring a fist just inside the picture, and shake it."""
        hand = self.hand_for(area.middle, "fist")
        for thing in carrying:
            hand.at = hand.at - hand.forward * 60
            thing.at = hand.at + hand.fingers * 0.6
            self.things.append(thing)
        place = self.outside(area.middle, hand.forward, -self.random.uniform(20, 110))
        self.glide([hand, *carrying], place - hand.at)
        for way in (1, -1) * self.random.randint(0, 2):
            self.glide([hand, *carrying], hand.forward * -35 * way, 0.09)
        return hand

    def _from_a_hand(self, area, dice, mishaps):
        hand = self._swing_in(area)
        hand.pose = "open"
        self._scatter(area, dice, hand.at + hand.fingers * 0.4, mishaps)
        self.pause(0.08, 0.3)
        self.withdraw(hand)

    def _where_they_lie(self, area, dice, mishaps):
        """The dice that lie there are scooped up and dropped. The first lands by one of the same number."""
        old = self.lying(Die, area)[: len(dice)]
        middle = np.mean([die.at for die in old], axis=0) if old else area.middle
        hand = self.hand_for(middle)
        self.glide([hand], middle - hand.at)
        self._draw_in(hand, old)
        for way in (1, -1):
            self.glide([hand], hand.forward * -30 * way, 0.1)
        twin = next((die for die in old if die.face == dice[0].face), None)
        ends = self.spots(area, 1, twin.at, 10) if twin else []
        ends += self.spots(area, len(dice) - len(ends), middle, 90, ends)
        hand.pose = "open"
        self._scatter(area, dice, hand.at, mishaps, ends, (0.4, 0.7))
        self.withdraw(hand)

    def _poured(self, area, dice, mishaps):
        cup = Prop((art.cup, 110), layer=2, thickness=16)
        hand = self._swing_in(area, [cup])
        cup.squash, cup.angle = (0.85, 1.25), hand.angle
        self._scatter(area, dice, cup.at + hand.forward * 50, mishaps)
        self.pause(0.2, 0.4)
        self.withdraw(hand, [cup])

    def _under_a_cup(self, area, dice, mishaps):
        """The cup is slammed down, rattled and lifted, so the dice are never seen to roll."""
        ends = self.spots(area, len(dice), area.middle, 20)
        middle = np.mean(ends, axis=0)
        radius = int(max(np.hypot(*(end - middle)) for end in ends) + 70) // 20 * 20
        cup = Prop((art.cup, max(120, radius)), radius=radius, layer=2, thickness=16)
        hand = self.bring(cup, middle)
        for way in (1, -1, 1, -1):
            self.glide([hand, cup], hand.forward * 22 * way, 0.09)
        for die, end in zip(dice, ends, strict=True):
            die.at = end
        self.things += dice
        self.pause(0.15, 0.5)
        cup.lift = 1
        self.withdraw(hand, [cup])
        self.rested_at = self.now

    def _down_a_tower(self, area, dice, mishaps):
        """The tower stands at the edge, and stays there until someone gathers it."""
        hand = self.hand_for(area.middle, "pinch")
        tower = Prop((art.tower,), radius=125, layer=2, thickness=18, angle=hand.angle)
        self.withdraw(self.bring(tower, self.outside(area.middle, hand.forward, -30), hand))
        hand = self.hand_for(tower.at, "fist", min(EDGES, key=lambda edge: abs(EDGES[edge] - hand.angle)))
        self.glide([hand], tower.at - hand.fingers * 0.4 - hand.at)
        hand.pose = "open"
        self.withdraw(hand)
        ends = self.spots(area, len(dice), tower.at + hand.forward * 260, 70)
        self._scatter(area, dice, tower.at, mishaps, ends, (0.4, 0.8), tower.at)

    def set_down(self, name, faces, together=False):
        """Put dice on a side's part by hand: one by one, or all from under the palm."""
        area = self.area_of(name)
        self.note(f"{faces} are set down by hand for {name}")
        dice = [self.new_die(face, area) for face in faces]
        spots = self.spots(area, len(dice), spread=25 if together else 130)
        hand = self.hand_for(spots[0], "fist")
        for die, spot in zip(dice, spots, strict=True):
            palm = spot - hand.fingers * (0.1 if together else 0.75)
            self.glide([hand], palm - hand.at, 0.1 if together and die is not dice[0] else None)
            hand.pose, die.at = "open" if together else "pinch", hand.at
            self.things.append(die)
            self.glide([die], spot - die.at, 0.04 if together else 0.15)
            self.pause(0.02, 0.05 if together else 0.2)
        self.withdraw(hand)
        return dice

    def slide(self, dice):
        """Push each die somewhere else in the picture with a fingertip."""
        self.note(f"{[die.face for die in dice]} are slid by hand")
        hand = self.hand_for(dice[0].at, "pinch")
        for die in dice:
            self.touch(hand, die.at - hand.forward * 25)
            self.glide([hand, die], self.spots(self.in_view, 1, die.at, 90)[0] - die.at)
        self.withdraw(hand)

    def turn_over(self, dice):
        """Tip each die on to another face with the fingers."""
        self.note(f"{[die.face for die in dice]} are turned over by hand")
        hand = self.hand_for(dice[0].at, "pinch")
        for die in dice:
            self.touch(hand, die.at - hand.forward * self.random.uniform(-10, 25))
            die.side_face = self._beside(die.face)
            self.play(0.25, lambda share, die=die: setattr(die, "tilt", int(share * 5) * 15))
            die.face, die.tilt, die.angle = die.side_face, 0, die.angle + self.random.uniform(-20, 20)
            self.pause(0.05, 0.2)
        self.withdraw(hand)


WAYS = {
    "from outside": DiceStage._from_outside,
    "from a hand": DiceStage._from_a_hand,
    "where they lie": DiceStage._where_they_lie,
    "poured from a cup": DiceStage._poured,
    "under a cup": DiceStage._under_a_cup,
    "down a tower": DiceStage._down_a_tower,
}
