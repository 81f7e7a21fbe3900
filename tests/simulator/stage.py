"""A table, a camera and a kiosk on one fake clock. `DiceStage` and `CardStage` add each game's moves."""

import logging
import time
from dataclasses import dataclass
from random import Random

import numpy as np

from kiosk.pages.scenes import DoubtScene
from kiosk.rig import Rig
from kiosk.vision.tray import Tray
from tests.simulator import art, hands
from tests.simulator.camera import Camera
from tests.simulator.things import Area, Hand, Prop

EDGES = {"bottom": 0, "right": 90, "top": 180, "left": 270}
"""The angle of a hand that reaches in from each."""
ARM_UNITS = 800


@dataclass(frozen=True)
class Setup:
    """The camera and the table that a story is played with."""

    fps: float = 15
    size: tuple = (960, 540)
    width_units: float = 1280
    surface: str = "green felt"
    noise: int = 2
    shutter_seconds: float = 1 / 100
    cut_outs: bool = False
    slowdown: float = 0
    """The kiosk's measured CPU time, times this, passes on the clock. Only 0 is repeatable."""


class _StagedRig(Rig):
    """A tap steps the devices too, and the stage must draw and judge those steps like any other."""

    def __init__(self, folder, stage):
        self._stage = stage
        super().__init__(folder, camera=stage.camera)

    def step(self, seconds):
        self._stage.take_frame(self, seconds, super().step)


class _Crashes(logging.Handler):
    """The camera's station logs a crash in the reader and carries on, which would pass for waiting."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        self.errors.append(record.exc_info[1] if record.exc_info else RuntimeError(record.getMessage()))


class Stage:
    """Moves take time, and return when they are over. `animate` starts one that runs beside the rest."""

    hand_size = 1.0

    def __init__(self, folder, judge, setup=None, seed=0):
        self.setup = setup = setup or Setup()
        self.random, self._jitter = Random(seed), Random(f"frames {seed}")
        self.camera = Camera(
            setup.size, setup.width_units, setup.surface, setup.noise, setup.shutter_seconds, seed
        )
        self.judge, self.things, self.log = judge, [], []
        self.now = self.rested_at = 0.0
        self.frames, self.drawing_seconds, self.kiosk_seconds = 0, 0.0, 0.0
        self.on_frame = lambda: None
        self._motions, self._next_frame, self._people = [], 0.0, {}
        self._crashes = _Crashes()
        logging.getLogger("kiosk").addHandler(self._crashes)
        self.rig = self.phone = None
        self.rig = self._rig(folder)

    def _rig(self, folder):
        return _StagedRig(folder, self)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        logging.getLogger("kiosk").removeHandler(self._crashes)
        self.rig.close()

    @property
    def faults(self):
        """Every wrong score and leak so far."""
        return self.judge.faults

    @property
    def scored(self):
        return self.judge.scored_at is not None

    @property
    def asking(self):
        return isinstance(self.rig.view.scene, DoubtScene)

    def note(self, text):
        self.log.append((self.now, text))

    def tap(self, *labels):
        self.note(f"tap {', '.join(labels)}")
        self.rig.tap(*labels)

    def offers(self, label):
        return any(offered.startswith(label) for offered in self.rig.labels)

    def tap_if_offered(self, label):
        """Tap the first label that starts so, and return whether there was one."""
        if offered := [one for one in self.rig.labels if one.startswith(label)]:
            self.tap(label if label in offered else offered[0])
        return bool(offered)

    # The clock.

    def animate(self, seconds, move, delay=0.0):
        """Have `move` called with the share of `seconds` that has passed, up to 1. Return when it ends."""
        self._motions.append((self.now + delay, max(seconds, 1e-6), move))
        return self.now + delay + seconds

    def after(self, delay, action):
        self.animate(0, lambda share: share == 1 and action(), delay)

    def play(self, seconds, move):
        self.wait_till(self.animate(seconds, move))

    def wait(self, seconds, until=lambda: False):
        """Let time pass, or stop early once `until` holds. Return whether it does."""
        end = self.now + seconds
        while not until() and self._next_frame <= end:
            self.rig.step(max(self._next_frame, self.now) - self.rig.now)
        if not until():
            self._move_to(end)
        return until()

    def wait_till(self, moment):
        self.wait(max(0, moment - self.now))

    def pause(self, least, most):
        self.wait(self.random.uniform(least, most))

    def finish(self):
        """Wait until everything that was set going has stopped."""
        self.wait(60, lambda: not self._motions)

    def drop_frames(self, seconds):
        self._next_frame = max(self._next_frame, self.now + seconds)

    def _move_to(self, moment):
        self.now = max(self.now, moment)
        for motion in list(self._motions):
            start, seconds, move = motion
            if self.now >= start + seconds - 1e-5:
                self._motions.remove(motion)
                move(1)
            elif self.now >= start:
                move((self.now - start) / seconds)

    def take_frame(self, rig, seconds, step):
        """Draw the table as it is `seconds` after the last frame, let the kiosk read it, and judge."""
        began = time.process_time()
        self._move_to(rig.now + seconds)
        self.camera.expose(self.things, self.now - rig.now)
        drawn = time.process_time()
        step(self.now - rig.now)
        spent = time.process_time() - drawn
        self.frames += 1
        self.drawing_seconds += drawn - began
        self.kiosk_seconds += spent
        if self._crashes.errors:
            raise self._crashes.errors.pop()
        busy = spent * self.setup.slowdown
        gap = self._jitter.uniform(0.8, 1.2) / self.setup.fps
        self._next_frame = max(self._next_frame, self.now + max(gap, busy))
        if self.rig:
            self.judge.look(self, self.now + busy)
            self.on_frame()

    # Places.

    @property
    def in_view(self):
        x, y = -self.camera.shift
        return Area(x, y, x + self.camera.width, y + self.camera.height)

    def parts(self, count):
        """The parts of the tray that the screen marks for this many hands or pools."""
        if count > 2:
            shares = [(part.left, part.top, part.right, part.bottom) for part in Tray().parts(count)]
        else:
            shares = [(place / count, 0, (place + 1) / count, 1) for place in range(count)]
        size, corner = np.tile((self.camera.width, self.camera.height), 2), np.tile(-self.camera.shift, 2)
        return [Area(*(corner + size * share).tolist()) for share in shares]

    def lying(self, kind, area=None):
        return [one for one in self.things if isinstance(one, kind) and (not area or area.holds(one.at))]

    def is_free(self, place, radius):
        return all(one.distance(place) > one.radius + radius for one in self.things if one.radius)

    def _edge_distances(self, place):
        view, (x, y) = self.in_view, place
        return {
            "bottom": view.bottom - y,
            "right": view.right - x,
            "top": y - view.top,
            "left": x - view.left,
        }

    def edge_near(self, place):
        """One of the two nearest edges, from which someone reaches or throws."""
        distances = self._edge_distances(place)
        first, second = sorted(distances, key=distances.get)[:2]
        return self.random.choice([first, first, second if distances[second] < ARM_UNITS / 2 else first])

    def outside(self, place, forward, clearance):
        """Go back from a place, against a direction, until this far out of the picture."""
        bounds = self.in_view.inset(-clearance)
        while bounds.holds(place):
            place = place - 20 * forward
        return place

    # Hands.

    def hand_for(self, place, pose="open", edge=None):
        """Return the hand of whoever sits near a place, still out of the picture."""
        edge = edge or self.edge_near(place)
        if edge not in self._people:
            looks = self.random.choice(hands.SKINS), self.random.choice(hands.SLEEVES)
            self._people[edge] = (
                looks,
                EDGES[edge] + self.random.randint(-16, 16),
                self.random.uniform(0.9, 1.1),
            )
        looks, angle, size = self._people[edge]
        hand = Hand(*looks, self.setup.cut_outs, pose, angle=angle, size=size * self.hand_size, layer=3)
        hand.at = self.outside(np.array(place), hand.forward, 210 * hand.size)
        self.things.append(hand)
        return hand

    def glide(self, things, by, seconds=None):
        """Move things together, at the pace of a hand unless `seconds` is given."""
        starts = [thing.at for thing in things]

        def move(share):
            for thing, start in zip(things, starts, strict=True):
                thing.at = start + by * share**2 * (3 - 2 * share)

        brisk = (0.14 + np.hypot(*by) / 2600) * self.random.uniform(0.85, 1.35)
        self.play(seconds or brisk, move)

    def touch(self, hand, place, carrying=()):
        """Bring the fingertips to a place."""
        self.glide([hand, *carrying], place - hand.fingers - hand.at)

    def hold(self, things, seconds):
        """Keep things as still as a hand can."""
        starts, began = [thing.at for thing in things], self.now

        def tremble(share):
            phase = 5 * (self.now - began)
            for thing, start in zip(things, starts, strict=True):
                thing.at = start + np.sin([phase, 0.7 * phase]) * (share < 1)

        self.play(seconds, tremble)

    def withdraw(self, hand, carrying=()):
        clearance = 210 * hand.size + 200 * bool(carrying)
        self.glide([hand, *carrying], self.outside(hand.at, hand.forward, clearance) - hand.at)
        self.remove(hand, *carrying)

    def remove(self, *things):
        self.things = [thing for thing in self.things if thing not in things]

    def bring(self, thing, place, hand=None):
        """Carry a thing in by its near edge and set it down. Return the hand, which still holds it."""
        hand = hand or self.hand_for(place, "pinch")
        hand.at = self.outside(hand.at, hand.forward, 210 * hand.size + 2 * thing.radius)
        thing.at, thing.lift = hand.at + hand.fingers + hand.forward * thing.radius * 0.5, 1
        self.things.append(thing)
        self.glide([hand, thing], place - thing.at)
        self.play(0.08, lambda share: setattr(thing, "lift", 1 - share))
        return hand

    def take(self, thing, edge=None):
        hand = self.hand_for(thing.at, "pinch", edge)
        self.touch(hand, thing.at - hand.forward * thing.radius * 0.5)
        self.pause(0.05, 0.15)
        thing.lift, thing.layer = 1, 1
        self.withdraw(hand, [thing])
        thing.layer = 0

    def gather(self, things):
        """Pick things up a handful at a time, and take them away."""
        left = [thing for thing in things if thing.radius <= 100]
        for bulky in (thing for thing in things if thing not in left):
            self.take(bulky)
        if not left:
            return
        self.note(f"gather {len(left)}")
        hand = self.hand_for(np.mean([thing.at for thing in left], axis=0))
        while left:
            nearest = min(left, key=lambda thing: thing.distance(hand.at))
            self.glide([hand], nearest.at - hand.fingers * 0.3 - hand.at)
            handful = [thing for thing in left if thing.distance(nearest.at) < 170 * hand.size]
            self._draw_in(hand, handful)
            left = [thing for thing in left if thing not in handful]
        self.withdraw(hand)

    def _draw_in(self, hand, things):
        starts = [thing.at for thing in things]

        def close(share):
            for thing, start in zip(things, starts, strict=True):
                thing.at = start + (hand.at - start) * share

        hand.pose = "open"
        self.play(0.14, close)
        hand.pose = "fist"
        self.remove(*things)

    def toss_chip(self):
        """Someone throws a poker chip in, and it skids to a stop."""
        colour = self.random.choice([(40, 36, 180), (150, 70, 30), (34, 32, 32), (205, 210, 212)])
        places = (self.in_view.inset(60).anywhere(self.random) for _ in range(60))
        if (end := next((place for place in places if self.is_free(place, 50)), None)) is not None:
            self.note("a chip is tossed in")
            self.skid(Prop((art.chip, colour), radius=42), end)

    def skid(self, thing, end):
        """Send a flat thing sliding in from the nearest edge."""
        angle = np.radians(EDGES[self.edge_near(end)] + self.random.uniform(-15, 15))
        start = self.outside(end, -np.array([np.sin(angle), np.cos(angle)]), thing.radius + 20)
        final, spin = thing.angle, self.random.uniform(-50, 50)

        def move(share):
            thing.at, thing.angle = end + (start - end) * (1 - share) ** 2, final + spin * (1 - share) ** 2

        move(0)
        self.things.append(thing)
        self.play(self.random.uniform(0.3, 0.5), move)
