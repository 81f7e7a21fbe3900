"""Following a die back through the last frames by its colour, since one in a hand is seldom read."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

import numpy as np

from kiosk.vision.reading import Detection
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.images import Box, Image, Mask
from kiosk.vision.track.occlusions import Occlusions


class Glimpse(NamedTuple):
    """One frame's thumbnail."""

    seen_at: float
    zoom: float
    levels: Image
    things: Mask
    """What stood out, and was neither skin nor a leftover."""
    hands: Mask
    """Without what is only dark, as a die's own shadow is."""

    @classmethod
    def of(cls, background: Background, occlusions: Occlusions, leftovers: Sequence[Detection]) -> "Glimpse":
        skin, lying = background.cover.hands, background.mask(leftovers, limit.SCALES["dice"].spill_sizes)
        things = background.foreground & ~(skin | lying)
        hands = (occlusions.hands | skin) & background.coloured
        return cls(background.now, background.zoom, background.levels, things, hands)


def was_brought_in_sight(die: Detection, glimpses: Sequence[Glimpse]) -> bool:
    """Whether a hand was on a die near its resting place, and the die did not come from under one."""
    newest = glimpses[-1]
    size, seen_at = die.size * newest.zoom, newest.seen_at
    place = end = die.x * newest.zoom, die.y * newest.zoom
    top = newest.levels[Box(*end, *end).grown(size / 3).slices]
    colour, was_touched = np.asarray(images.median(top.reshape(-1, 3)), np.uint8), False
    for glimpse in reversed(glimpses):
        own = images.near_colour(glimpse.levels, colour, limit.SHADED_DIE_LEVELS) & glimpse.things
        patches = images.boxes(images.without_slivers(images.without_gaps(own)), limit.BARE_SHARE * size**2)
        box = min((box for box, _ in patches), key=lambda box: box.distance(*place), default=None)
        reach = size * (1 / 2 + limit.DIE_SPEED_SIZES * (seen_at - glimpse.seen_at))
        if box is None or box.distance(*place) > reach:
            return was_touched and not glimpse.hands[Box(*place, *place).grown(1.5 * size).slices].any()
        place, seen_at = box.middle, glimpse.seen_at
        if dist(place, end) < limit.LONG_SKID_SIZES * size:
            was_touched |= bool(glimpse.hands[box.grown(size / 3).slices].any())
        elif not was_touched:
            break
    return was_touched
