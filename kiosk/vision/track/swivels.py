"""Dice that turn on the spot in the open. A thrown die does as it stops, and one set down does not."""

from typing import NamedTuple

import cv2

from kiosk.vision.reading import Detection
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.images import Image
from kiosk.vision.track.tracks import Track, sizes_apart

_DEGREES = [way * step * 7.5 for step in range(1, 25) for way in (1, -1)]
"""Least first. Most faces look the same half way round, and some a quarter, so the step divides both."""


class _Glimpse(NamedTuple):
    seen_at: float
    die: Detection
    look: Image
    may_be_held: bool


class Swivels:
    def __init__(self) -> None:
        self._glimpses: list[_Glimpse] = []
        self.most_degrees = 0.0
        """The furthest that any die has been seen to turn."""

    def turns_by_itself(self, die: Track, now: float, *, may_be_held: bool = False) -> bool:
        """Take in a die with no hand near, and return whether it has turned more than fingers might."""
        if die.wide_look is None or not die.detection.sure:  # Half hidden, it may match at any angle.
            return False
        self._glimpses = [one for one in self._glimpses if now - one.seen_at < limit.TUMBLE_SECONDS]
        for first in self._glimpses:
            if sizes_apart(first.die, die.detection) < 2 * limit.SAME_PLACE_SIZES:
                degrees = _turn(first.look, die.wide_look)
                by_fingers = (
                    limit.WRIST_DEGREES if may_be_held or first.may_be_held else limit.LETTING_GO_DEGREES
                )
                self.most_degrees = max(self.most_degrees, degrees)
                return degrees > by_fingers
        self._glimpses.append(_Glimpse(now, die.detection, die.wide_look, may_be_held))
        return False


def _turn(before: Image, after: Image) -> float:
    """Return the turn that makes two looks match better. A shadow or a blur spoils every angle alike."""
    side = len(after)
    face = slice(side // 4, -side // 4)

    def likeness(degrees: float) -> float:
        turn = cv2.getRotationMatrix2D(((side - 1) / 2,) * 2, degrees, 1)
        turned = cv2.warpAffine(after, turn, (side, side))[face, face]
        return float(cv2.matchTemplate(before, turned, cv2.TM_CCOEFF_NORMED).max())

    if (needed := max(likeness(0) + limit.TURNED_LOOK_GAIN, limit.TURNED_LOOK)) >= 1:
        return 0
    scores = {degrees: likeness(degrees) for degrees in _DEGREES}
    if (best := max(scores.values())) <= needed:
        return 0
    return next(abs(degrees) for degrees, score in scores.items() if score > best - limit.TURNED_LOOK_GAIN)
