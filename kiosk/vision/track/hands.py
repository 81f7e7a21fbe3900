"""Telling hands from other things and from shadows, by a net that compares a thumbnail with the bare tray."""

from typing import NamedTuple

import cv2
import numpy as np

from kiosk.vision.detect.nets import Detector, chance
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.images import Image, Mask

_SIDE_STEP_PIXELS = 32


class Cover(NamedTuple):
    hands: Mask
    """With their arms and sleeves."""
    things: Mask
    """All else that is solid and is not part of the tray: dice, cards, cups and chips."""


def planes(seen: Image, bare: Image) -> Image:
    """Return what the net is shown: a view's levels, and twice their change from the bare tray's."""
    return cv2.merge([seen, cv2.addWeighted(seen, 2, bare, -2, 128)])


def cover(seen: Image, bare: Image, hand_odds: float) -> Cover:
    """Compare a view's levels with the bare tray's. What has `hand_odds` of being a hand is one."""
    # They are stretched to fit the net. Padding would cut an arm off from the picture's edge.
    size = seen.shape[1::-1]
    fit = [max(1, round(side / _SIDE_STEP_PIXELS)) * _SIDE_STEP_PIXELS for side in size]
    shown = np.asarray(planes(cv2.resize(seen, fit), cv2.resize(bare, fit)), np.uint8)
    hands, things = (cv2.resize(odds, size) for odds in chance(Detector("hands").maps(shown)))
    return Cover(np.asarray(hands > hand_odds), np.asarray(things > limit.THING_ODDS))
