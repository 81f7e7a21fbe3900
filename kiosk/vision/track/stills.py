"""Cards' own pixels, kept from when they came to rest: to know them again, and to show them safely.

What must not be seen is painted over in the felt's colour. A blur would still tell red from black.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from kiosk.vision.reading import Detection, Picture
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.images import Box, Image, Mask
from kiosk.vision.track.tracks import shifted

_SHOWN_SPILL = 0.03
_SHARPNESS_PIXELS = (72, 72)


class Remains(NamedTuple):
    """How a card's old place compares with what lies there now."""

    untouched: bool
    """Nothing has changed where the new cards are read to lie."""
    still_shows: bool
    """Some strip of it lies as it did, clear of the other cards."""
    grew: bool
    """None of its place has turned to felt, and a strip of the felt beside it has been covered."""
    shrank: bool
    """A strip of it has turned to felt."""


class Cutout:
    def __init__(self, picture: Picture, card: Detection, background: Background) -> None:
        self.taken_at = background.now
        left, top, right, bottom = map(
            round, Box.around(card.outline).grown(limit.NEARLY_UNDER_SIZES * card.size)
        )
        self._corner, self._shape = (left - card.x, top - card.y), (bottom - top, right - left)
        self._pixels, self._gain = self._cut(picture, card), background.gain
        self._own = self._mask(card, [card], _SHOWN_SPILL).view(np.uint8)

    def rescale(self, by: float) -> None:
        """Follow a change in the camera's resolution."""
        self._pixels = cv2.resize(self._pixels, None, fx=by, fy=by)
        self._corner, self._shape = (self._corner[0] * by, self._corner[1] * by), self._pixels.shape[:2]
        self._own = np.asarray(cv2.resize(self._own, self._shape[::-1], interpolation=cv2.INTER_NEAREST))

    def _origin(self, card: Detection) -> tuple[int, int]:
        return round(card.x + self._corner[0]), round(card.y + self._corner[1])

    def _cut(self, picture: Picture, card: Detection) -> Image:
        left, top = self._origin(card)
        middle = left + (self._shape[1] - 1) / 2, top + (self._shape[0] - 1) / 2
        return cv2.getRectSubPix(picture, self._shape[::-1], middle)

    def _mask(self, card: Detection, pieces: Sequence[Detection], spill: float = 0) -> Mask:
        left, top = self._origin(card)
        return images.outlines(self._shape, [shifted(piece, -left, -top) for piece in pieces], 1, spill)

    def paste(self, picture: Picture, card: Detection) -> None:
        """Draw the card where it now lies."""
        left, top = self._origin(card)
        place = picture[Box(left, top, left + self._shape[1] - 1, top + self._shape[0] - 1).slices]
        part = np.s_[max(0, -top) :, max(0, -left) :], np.s_[: len(place), : place.shape[1]]
        if place.size:
            cv2.copyTo(self._pixels[part[0]][part[1]], self._own[part[0]][part[1]], place)

    def is_blurred(self, picture: Picture, card: Detection) -> bool:
        """Whether something still lies in the card's place, with much softer edges than it had."""
        (step, contrast), (old_step, old_contrast) = _edges(self._cut(picture, card)), self._edges
        is_there = contrast > limit.BLURRED_CONTRAST * old_contrast
        return is_there and step * old_contrast < limit.BLURRED_SHARPNESS * old_step * contrast

    @cached_property
    def _edges(self) -> tuple[int, int]:
        return _edges(self._pixels)

    def remains(
        self,
        picture: Picture,
        card: Detection,
        over: Sequence[Detection],
        beside: Sequence[Detection],
        background: Background,
        spill: float = _SHOWN_SPILL,
    ) -> Remains:
        """Compare the card's place, given the new cards that lie `over` it and the others `beside` it."""
        sliver = max(3, round(limit.SLIVER_SIZES * card.size))
        then, now = (
            images.levels(cv2.convertScaleAbs(cv2.blur(pixels, (sliver - 1, sliver - 1)), alpha=light))
            for pixels, light in ((self._pixels, self._gain), (self._cut(picture, card), background.gain))
        )
        was_felt, is_felt = (
            images.near_colour(one, background.felt_levels, limit.EDGE_LEVELS) for one in (then, now)
        )
        changed = np.asarray(images.strongest(cv2.absdiff(then, now)) > limit.EDGE_LEVELS)
        own, least = self._mask(card, [card]), 0.7 * sliver * card.size
        # Felt that was inside a loose outline, and is felt still, says nothing about the card.
        on_top, elsewhere = self._mask(card, over), ~self._mask(card, beside, spill)
        exposed = images.without_slivers(own & ~on_top & elsewhere, sliver) & ~was_felt
        covered = images.without_gaps(on_top & ~own & elsewhere & changed)
        gained, lost = (
            images.area(images.without_slivers(covered, sliver - 1)),
            images.area(own & ~was_felt & is_felt & changed),
        )
        still_shows = images.area(exposed & ~changed) > max(2 * least, images.area(exposed) / 2)
        untouched = images.area(on_top & elsewhere & changed) < limit.UNCHANGED_SHARE * images.area(
            on_top & elsewhere
        )
        return Remains(
            untouched,
            still_shows,
            grew=gained > max(least, 4 * lost, 2 * images.area(exposed & changed)),
            shrank=lost > 4 * least,
        )


def _edges(pixels: Image) -> tuple[int, int]:
    """Return the steepest step in a picture, and its contrast. Their ratio is much the same for any card."""
    small = cv2.resize(images.grey(pixels), _SHARPNESS_PIXELS, interpolation=cv2.INTER_AREA)
    steps = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return int(steps.max()), int(np.ptp(small))


def only(cards: Iterable[tuple[Detection, Cutout]], picture: Picture, background: Background) -> Picture:
    """Return these cards alone, on plain felt of the picture's size and colour."""
    row = np.tile(
        cv2.convertScaleAbs(background.felt[None, None], alpha=1 / background.gain), (1, picture.shape[1], 1)
    )
    still = np.asarray(cv2.repeat(row, len(picture), 1), np.uint8)
    for card, cutout in cards:
        cutout.paste(still, card)
    return still
