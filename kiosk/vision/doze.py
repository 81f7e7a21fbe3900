"""Watching a still table for next to nothing."""

from __future__ import annotations

import cv2
import numpy as np

from kiosk.vision.reading import Picture
from kiosk.vision.views import View, fitted

LONGEST_FRAMES = 150
_GLANCE_PIXELS = 112
_LEAST_MARGIN, _MOST_MARGIN = 16, 56


class Doze:
    """Compares a few thousand of every other frame's pixels with what they were when all fell still."""

    def __init__(self) -> None:
        self._margin = _LEAST_MARGIN
        self._frames_left = 0
        self._skipped: Picture | None = None
        self._darkest: View = np.zeros((1, 1, 3), np.uint8)
        self._brightest: View = self._darkest

    def begin(self, picture: Picture, *, drifting: bool, false_alarm: bool) -> None:
        """Each false alarm makes the sleep deeper, so that a noisy camera gets its rest too."""
        if not false_alarm:
            self._margin = max(_LEAST_MARGIN, self._margin - 4)
        elif self._frames_left > 0:
            self._margin = min(_MOST_MARGIN, self._margin + 8)
        glance = cv2.resize(picture, fitted(picture, _GLANCE_PIXELS))
        shake = np.ones((3, 3) if drifting else (1, 1), np.uint8)
        margin = np.full_like(glance, self._margin)
        self._darkest = cv2.subtract(cv2.erode(glance, shake), margin)
        self._brightest = cv2.add(cv2.dilate(glance, shake), margin)
        self._frames_left, self._skipped = LONGEST_FRAMES, None

    def goes_on(self, picture: Picture) -> bool:
        self._frames_left -= 1
        if self._frames_left % 2:
            self._skipped = picture
            return True
        same = cv2.inRange(cv2.resize(picture, self._darkest.shape[1::-1]), self._darkest, self._brightest)
        if same.size - cv2.countNonZero(same) >= 3:
            return False
        self._skipped = None
        return self._frames_left > 0

    def take_skipped(self) -> Picture | None:
        """Hand over the frame before the one that ended the doze, since the stir may have begun there."""
        skipped, self._skipped = self._skipped, None
        return skipped
