"""Telling a cup from a hand, when dice appear from under one."""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from kiosk.vision.reading import Detection
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.images import Box, Image, Mask

_KEPT_EVERY_SECONDS, _CIRCLES_TRIED, _RIM_PIXELS = 0.12, 6, 2
_AROUND = np.exp(2j * np.pi * np.arange(48) / 48)


class Cups:
    """Keeps the last few seconds' thumbnails. A cup is a disc of one colour that no arm continues."""

    def __init__(self) -> None:
        self._views: deque[tuple[float, Image, Mask]] = deque()

    def remember(self, background: Background) -> None:
        if not self._views or background.now - self._views[-1][0] >= _KEPT_EVERY_SECONDS:
            self._views.append((background.now, background.view, background.cover.hands))
        while len(self._views) > 1 and background.now - self._views[1][0] > limit.CUP_SECONDS:
            self._views.popleft()

    def over(self, dice: Sequence[Detection], before: float, background: Background) -> Box | None:
        """Return where a cup stood over all these dice, shortly before this time, in the picture's pixels."""
        if not dice:
            return None
        places = np.array([complex(die.x, die.y) for die in dice]) * background.zoom
        least, most = (round(sizes * dice[0].size * background.zoom) for sizes in limit.CUP_RADIUS_SIZES)
        for _, view, hands in [seen for seen in reversed(self._views) if seen[0] < before]:
            change = cv2.GaussianBlur(images.strongest(cv2.absdiff(view, background.view)), (3, 3), 0)
            circles = cv2.HoughCircles(change, cv2.HOUGH_GRADIENT, 1, 3, None, 50, 12, least, most)
            for x, y, radius in [] if circles is None else circles.reshape(-1, 3)[:_CIRCLES_TRIED].tolist():
                if (abs(places - complex(x, y)) < radius).all() and _is_cup(
                    view, hands, complex(x, y), radius
                ):
                    return Box(x, y, x, y).grown(0.8 * radius).scaled(1 / background.zoom)
        return None


def _is_cup(view: Image, hands: Mask, centre: complex, radius: float) -> bool:
    def ring(reach: float) -> Image:
        points = (centre + reach * _AROUND)[None].astype(np.complex64)
        colours = cv2.remap(view, points.real, points.imag, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return images.levels(colours)

    inside, outside = ring(radius - _RIM_PIXELS), ring(radius + _RIM_PIXELS)
    colour = np.asarray(images.median(inside[0]), np.uint8)
    own = images.near_colour(inside, colour, limit.EDGE_LEVELS)
    step = images.strongest(cv2.absdiff(inside, outside)) > limit.CHANGE_LEVELS
    joined = own & ~step & images.near_colour(ring(1.25 * radius + _RIM_PIXELS), colour, limit.EDGE_LEVELS)
    # A fist in a glove is round too, and its cuff parts it from the arm.
    points = centre + (radius - _RIM_PIXELS) * _AROUND
    rows, columns = (
        np.clip(axis.round().astype(int), 0, side - 1)
        for axis, side in zip((points.imag, points.real), hands.shape, strict=True)
    )
    return bool(
        (own & step & ~hands[rows, columns]).mean() >= limit.CUP_RIM_SHARE
        and joined.mean() <= limit.CUP_JOINED_SHARE
    )
