"""What the nets' numbers mean. The reader and the trainer both go by this file."""

from __future__ import annotations

from typing import NamedTuple

from kiosk.vision.reading import DIE_VALUES

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"

CARD_NAMES = (*(rank + suit for suit in SUITS for rank in RANKS), "JOKER")
JOKER = 52
FACE_DOWN = 53
"""A class of the classifier that sees whole cards."""
NO_CARD = 54
UNKNOWN_INDEX = 55
"""A suit under a letter or number that is no known rank."""
MIRRORED_INDEX = 56
"""An index in mirror image. One that looks much the same either way has its own card's class."""

NUMERALS = 6
"""A die classifier's classes are six faces of pips, then six of numerals, then these three."""
EMBLEM = 12
NO_DIE = 13
OTHER_DIE = 14
"""A die, but not a d6."""
DIE_SHAPES = ("d4", "d6", "d8", "d10", "d%", "d12", "d20")
SHAPE_SIDES = (4, 6, 8, 10, 100, 12, 20)

FACES = tuple((sides, value) for sides, values in DIE_VALUES.items() for value in (*values, None))
"""The face classifier's classes, as sides and value. None is a face with no numeral: pips, or an emblem."""
NO_FACE = len(FACES)
TOP_HEIGHT = 0.55
"""About how far any die's top is from its centre, in sizes. A size is the edge of the d6 of its set."""

CELL_PIXELS = 8
"""A detector answers once for each square of this side."""
USUAL_SIZE_PIXELS = 32
"""Sizes are given as the logarithm of their ratio to this."""
CARD_WIDTH_PIXELS = 96
"""The unit in which the card detector gives the way to a card's centre."""
CARD_ASPECT = 1.45

# A detector's maps for one kind of spot. The dice detector stops after SIZE.
HEAT = 0
OFFSET = slice(1, 3)
SIZE = 3
RIGHT = slice(4, 6)
DOWN = slice(6, 8)
TO_CENTRE = slice(8, 10)
WIDTH = 10
IS_BACK = 11
SPOT_MAPS = 12

# The card detector gives these groups of maps; the scout gives the last alone.
INDEX_MAPS = slice(0, SPOT_MAPS)
CORNER_MAPS = slice(SPOT_MAPS, 2 * SPOT_MAPS)
COVER_MAPS = slice(-3, None)
"""Whether a cell lies on a face, whether on a back, and that card's width."""


class Patch(NamedTuple):
    """What a classifier is shown, and how its row divides: classes, three of aim, likeness, lean, shapes."""

    width: int
    height: int
    span_across: float
    """How many of the spot's own `right` vectors fit across the patch."""
    span_down: float
    classes: int
    likeness: int = 0
    lean: int = 0
    """The right and down parts of a top face's unit normal."""
    shapes: int = 0


INDEX_PATCH = Patch(40, 56, 2.2, 3.08, MIRRORED_INDEX + 1)
BODY_PATCH = Patch(48, 64, 1.2, 1.15, NO_CARD + 1)
DIE_PATCH = Patch(48, 48, 1.6, 1.6, OTHER_DIE + 1, likeness=48, lean=2, shapes=len(DIE_SHAPES))
FACE_PATCH = Patch(64, 64, 1.55, 1.55, NO_FACE + 1, lean=2)
"""Its class and lean are of the face under its middle. Its aim is at the die's centre, or a d6's top."""
CLOSE_UP_SPAN = 0.72
"""The face classifier also knows patches that span this share of the usual one."""
SEAM_PATCH = Patch(96, 128, 1.4, 1.3, classes=0)
"""One card, for the detector that marks seams: the lines where one card's edge lies on another card."""
SEAM_MAP, FINGER_MAP, PILE_MAP = 0, 1, 2
"""It also marks fingers, and apart from the rest, the seams with a card that all but coincides with it."""
