"""Watching a still table for next to nothing."""

import cv2
import numpy as np

from kiosk.vision.reading import Picture
from kiosk.vision.views import View, fitted

GLANCE_EVERY_FRAMES = 3
LONGEST_FRAMES = 150
_GLANCE_PIXELS = 112
_LEAST_MARGIN, _MOST_MARGIN = 16, 56


class Doze:
    """Compares a few thousand of every third frame's pixels with what they were when all fell still."""

    def __init__(self) -> None:
        self._margin = _LEAST_MARGIN
        self._frames_left = 0
        self.skipped: list[Picture] = []
        """The frames since the last glance that found nothing."""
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
        self._frames_left, self.skipped = LONGEST_FRAMES, []

    def goes_on(self, picture: Picture) -> bool:
        self._frames_left -= 1
        if self._frames_left % GLANCE_EVERY_FRAMES:
            self.skipped.append(picture)
            return True
        same = cv2.inRange(cv2.resize(picture, self._darkest.shape[1::-1]), self._darkest, self._brightest)
        if same.size - cv2.countNonZero(same) >= 3:
            return False
        self.skipped = []
        return self._frames_left > 0
