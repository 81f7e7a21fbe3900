"""Telling a held card from a laid one by its tremor, where the hand may be wholly out of the picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from kiosk.vision.reading import Detection, Picture
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.images import Box, Image
from kiosk.vision.track.tracks import Track

_PATCH_PIXELS = 64
_LEAST_FRAMES = 3


class _Place:
    """A card's place in the picture, and how that looked."""

    def __init__(self, card: Detection, picture: Picture) -> None:
        self._slices = Box.around(card.outline).slices
        self._pixels_a_step = np.array(picture[self._slices].shape[1::-1]) / _PATCH_PIXELS
        self._before = self._patch(picture)

    def _patch(self, picture: Picture) -> Image:
        small = cv2.resize(
            images.grey(picture[self._slices]), (_PATCH_PIXELS,) * 2, interpolation=cv2.INTER_AREA
        )
        return cv2.normalize(small, small, 128 * _PATCH_PIXELS, 0, cv2.NORM_L2)  # Whatever the exposure.

    def shift(self, picture: Picture) -> complex:
        """Return how far what lies there has moved, to a small fraction of a pixel."""
        start = np.full((1, 1, 2), _PATCH_PIXELS / 2, np.float32)
        window = (_PATCH_PIXELS - 7,) * 2
        end, _, _ = cv2.calcOpticalFlowPyrLK(
            self._before, self._patch(picture), start, start.copy(), winSize=window, maxLevel=0
        )
        return complex(*(end - start).ravel() * self._pixels_a_step)


@dataclass
class _Watch:
    since: float
    place: _Place
    landmark: _Place | None
    """A card that is known to lie on the tray, and so moves only as the camera does."""
    frames: int = 1

    def travel(self, picture: Picture) -> float:
        own = self.place.shift(picture)
        return min(abs(own), abs(own - self.landmark.shift(picture))) if self.landmark else abs(own)


class Tremors:
    def __init__(self) -> None:
        self._watches: WeakKeyDictionary[Track, _Watch] = WeakKeyDictionary()

    def may_tremble(
        self, card: Track, others: Sequence[Track], picture: Picture, now: float, *, handled: bool = False
    ) -> bool:
        """Whether a card is at the picture's edge, and has not yet kept stiller than a hand can hold it.

        `handled`: a hand brought it there, and was never seen to let go.
        """
        piece, (height, width) = card.detection, picture.shape[:2]
        near = limit.UNSEEN_GRIP_SIZES * piece.size
        box = Box.around(piece.outline)
        gap = min(box.left, box.top, width - box.right, height - box.bottom)
        if gap > near or not picture[box.slices].size:
            return False
        watch = self._watches.get(card)
        if watch and watch.travel(picture) < limit.TREMOR_SIZES * piece.size:
            watch.frames += 1
            # A hand that has held a card for a while will sooner or later be still for a moment.
            was_held = handled or watch.since - card.first_seen > (
                limit.LETTING_GO_SECONDS if gap >= 0 else 0
            )
            steady = limit.STEADY_AGAIN_SECONDS if was_held else limit.STEADY_SECONDS
            return watch.frames < _LEAST_FRAMES or now - watch.since < steady
        seen = (one.detection for one in others if one.visible)
        landmarks = (_Place(one, picture) for one in seen if 0 < one.x < width and 0 < one.y < height)
        self._watches[card] = _Watch(now, _Place(piece, picture), next(landmarks, None))
        return True
