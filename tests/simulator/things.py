"""What can be in the picture. Places are in table units, and angles in degrees anticlockwise."""

from dataclasses import dataclass
from math import cos, hypot, radians, sin

import numpy as np

from tests.simulator import art, hands


@dataclass(eq=False, kw_only=True)
class Thing:
    """`look` is a function that paints it, and that function's arguments."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    lift: float = 0.0
    """From 0 on the table to 1 at a hand's height, where it looks larger and its shadow falls further."""
    squash: tuple = (1.0, 1.0)
    size: float = 1.0
    layer: int = 0
    thickness = 2
    radius = 0
    """How much room it takes on the table."""
    anchor = None
    """The sprite's pixel that lies at (x, y), if that is not its middle."""

    @property
    def at(self):
        return np.array([self.x, self.y])

    @at.setter
    def at(self, place):
        self.x, self.y = map(float, place)

    def distance(self, place):
        return hypot(self.x - place[0], self.y - place[1])


@dataclass(eq=False)
class Die(Thing):
    face: int
    red: bool = False
    cut_out: bool = False
    tilt: int = 0
    side_face: int | None = None
    thickness = 6
    radius = 46

    @property
    def look(self):
        return art.die, self.face, self.red, self.cut_out, self.tilt, self.side_face if self.tilt else None


@dataclass(eq=False)
class Card(Thing):
    code: str
    face_up: bool = True
    cut_out: bool = False
    radius = 100

    @property
    def look(self):
        return art.card, self.code if self.face_up else art.BACK, self.cut_out


@dataclass(eq=False)
class Prop(Thing):
    look: tuple
    radius: float = 0
    thickness: int = 3


@dataclass(eq=False)
class Hand(Thing):
    """It lies where its palm is. At an angle of 0 it reaches up from the bottom edge."""

    skin: tuple
    sleeve: tuple | None
    cut_out: bool = False
    pose: str = "open"
    thickness = 16

    @property
    def anchor(self):
        return hands.PHOTOGRAPHED_PALM if self.cut_out else hands.PALM

    @property
    def look(self):
        return hands.hand, self.pose, self.skin, self.sleeve, self.cut_out

    @property
    def forward(self):
        return np.array([-sin(radians(self.angle)), -cos(radians(self.angle))])

    @property
    def fingers(self):
        """From the palm to the fingertips."""
        return self.forward * hands.FINGER_UNITS * self.size


@dataclass(frozen=True)
class Area:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self):
        return np.array([self.left + self.right, self.top + self.bottom]) / 2

    def inset(self, across, down=None):
        down = across if down is None else down
        return Area(self.left + across, self.top + down, self.right - across, self.bottom - down)

    def holds(self, place):
        return self.left <= place[0] <= self.right and self.top <= place[1] <= self.bottom

    def anywhere(self, random):
        return np.array([random.uniform(self.left, self.right), random.uniform(self.top, self.bottom)])
