"""Dice that turn on the spot in the open. A thrown die does as it stops, and one set down does not."""

from typing import NamedTuple

import cv2

from kiosk.vision.reading import Detection
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.images import Image
from kiosk.vision.track.tracks import Track, sizes_apart

_DEGREES = sorted(range(-176, 180, 8), key=abs)[1:]


class _Glimpse(NamedTuple):
    seen_at: float
    die: Detection
    look: Image


class Swivels:
    def __init__(self) -> None:
        self._glimpses: list[_Glimpse] = []

    def has_turned(self, die: Track, now: float) -> bool:
        """Take in a die that no hand is near, and return whether it has turned since it was first seen so."""
        if die.wide_look is None or not die.detection.sure:  # Half hidden, it may match at any angle.
            return False
        self._glimpses = [one for one in self._glimpses if now - one.seen_at < limit.TUMBLE_SECONDS]
        for first in self._glimpses:
            if sizes_apart(first.die, die.detection) < 2 * limit.SAME_PLACE_SIZES:
                return _is_turned(first.look, die.wide_look)
        self._glimpses.append(_Glimpse(now, die.detection, die.wide_look))
        return False


def _is_turned(before: Image, after: Image) -> bool:
    """Whether two looks match better if one is turned. A shadow or a blur spoils every angle alike."""
    side = len(after)
    face = slice(side // 4, -side // 4)

    def likeness(degrees: float) -> float:
        turn = cv2.getRotationMatrix2D(((side - 1) / 2,) * 2, degrees, 1)
        turned = cv2.warpAffine(after, turn, (side, side))[face, face]
        return float(cv2.matchTemplate(before, turned, cv2.TM_CCOEFF_NORMED).max())

    needed = max(likeness(0) + limit.TURNED_LOOK_GAIN, limit.TURNED_LOOK)
    return needed < 1 and any(likeness(degrees) > needed for degrees in _DEGREES)
