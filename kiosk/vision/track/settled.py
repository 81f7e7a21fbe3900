"""What the tracker reports. Light to import: the table uses it without OpenCV."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kiosk.vision.reading import Detection, Picture, Point, Reading

Motion = Literal["ready", "moving", "read"]
"""Nothing new on the tray; something on the move; or what lies there has been reported."""

Arrival = Literal["thrown", "unseen", "partial", "shaken", "slid", "placed", "lying"]
"""How dice came to lie where they do. Only "thrown" is evidence of a throw.

- thrown: seen to roll in, or uncovered by a cup.
- unseen: they may have been thrown, but the camera missed it.
- partial: thrown, but a hand took some away before they were read.
- shaken: dice that lay there moved with no hand on them, and not all clearly tumbled.
- slid: they came over the felt, but did not tumble.
- placed: set down or turned over by hand.
- lying: there when watching began.
"""


class Reach(NamedTuple):
    """A hand that was on a card."""

    card: Detection
    seat: Point
    """Where its arm crossed the picture's edge."""


@dataclass(frozen=True, eq=False)
class Settled:
    """Dice that have come to rest together, or all the cards after a change."""

    frame: int
    """The frame, from 0, at which this is reported."""
    reading: Reading
    """For dice, these alone. For cards, all that have been let go of: none when the tray is clear."""
    still: Picture
    """The picture that the reading is placed in. For cards it shows none that is in somebody's hand."""
    leftovers: tuple[Detection, ...] = ()
    """Dice that lay there before."""
    arrival: Arrival = "thrown"
    knocked: int = 0
    """How many of the dice are leftovers that the throw knocked onto another face."""
    left_alone: bool = False
    """The same cards as last reported, once no hand has come near them for a while."""
    reaches: tuple[Reach, ...] = ()
    """The hands that have just laid or taken a back."""
    is_slide: bool = False
    """A picture from a folder, which holds a whole throw or whole hands."""
