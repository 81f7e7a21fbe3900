"""Telling a cocked d6 by its pips, or by the tilt of its numeral.

From any one viewpoint the pips of all flat dice are the same ellipse, however each die is turned. Those of
a die that leans are squashed another way.
"""

import cmath
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from math import hypot
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from kiosk.vision.detect import thresholds
from kiosk.vision.reading import Detection, Picture

_PATCH_PIXELS, _PATCH_SIZES = 72, 1.3


def doubt_leaning(picture: Picture, dice: Sequence[Detection]) -> list[Detection]:
    """Return the dice, with a doubt for each that is cocked against another."""

    squash = cache(partial(pip_squash, picture))

    def leans(die: Detection) -> bool:
        others = [other for other in dice if other is not die]
        reach = thresholds.LEANING_SIZES * die.size
        return any(hypot(die.x - other.x, die.y - other.y) < reach for other in others) and is_cocked(
            picture, die, squash(die), others, map(squash, others)
        )

    return [replace(die, sure=False) if die.sure and leans(die) else die for die in dice]


def is_cocked(
    picture: Picture,
    die: Detection,
    squash: complex | None,
    others: Iterable[Detection],
    their_squashes: Iterable[complex | None],
) -> bool:
    """Whether a d6 leans unlike some other dice, going by its numeral or by its pips' `squash`."""
    return _is_tilted(die, others) or _is_squashed(picture, die, squash, their_squashes)


def _is_tilted(die: Detection, others: Iterable[Detection]) -> bool:
    """Whether a d6's numeral tilts unlike the others. With none, the camera is taken to point down."""
    if die.sides != 6 or die.tilt is None:
        return False
    flat = _flat(other.tilt for other in others) or 0
    # The nets gauge a steep slant less well.
    return abs(die.tilt - flat) > thresholds.COCKED_RADIANS + abs(flat) / 2


def _is_squashed(
    picture: Picture, die: Detection, squash: complex | None, others: Iterable[complex | None]
) -> bool:
    """Whether a die shows a second face, and its pips' `squash` is unlike that of some other dice."""
    if squash is None or abs(squash) < thresholds.COCKED_SQUASH or not _goes_on(picture, die, squash):
        return False
    if (flat := _flat(others)) is None:
        return False
    # From a slant, pips differ more with their place on the tray.
    return abs(squash - flat) > thresholds.COCKED_SQUASH + abs(flat) / 2


def _flat(others: Iterable[complex | None]) -> complex | None:
    """Return a flat die's squash or tilt: that of the lesser half, since others may be cocked too."""
    known = sorted((other for other in others if other is not None), key=abs)
    return _median(known[: (len(known) + 1) // 2]) if known else None


def _goes_on(picture: Picture, die: Detection, squash: complex) -> bool:
    """Whether the die's own colour goes on past a long side of its top, where a second face would be."""

    def colour(step: complex) -> NDArray[np.float64]:
        side, at = max(1, round(die.size / 2)), complex(die.x, die.y) + step
        return _median_colour(np.asarray(cv2.getRectSubPix(picture, (side, side), (at.real, at.imag))))

    along, own = cmath.rect(thresholds.SECOND_FACE_SIZES * die.size, cmath.phase(squash) / 2), colour(0)
    unlike = [float(np.linalg.norm(colour(along * way) - own)) for way in (1j, -1j, 1, -1)]
    return min(unlike[:2]) < max(unlike) / 2


def pip_squash(picture: Picture, die: Detection) -> complex | None:
    """Return how a die's pips are squashed, or None if they cannot be made out.

    It is 0 for round pips, and a third for those of a face that leans by 45 degrees. Its angle is twice
    that of their long axis.
    """
    if die.sides != 6 or die.value is None or die.mark:  # A numeral or an emblem has a mark.
        return None
    side = round(_PATCH_SIZES * die.size)
    patch = cv2.resize(cv2.getRectSubPix(picture, (side, side), (die.x, die.y)), (_PATCH_PIXELS,) * 2)
    middle, size = _PATCH_PIXELS // 2, _PATCH_PIXELS / _PATCH_SIZES
    top = np.s_[middle - round(size / 3) : middle + round(size / 3)]
    steps = cv2.absdiff(patch, np.append(_median_colour(np.asarray(patch, np.uint8)[top, top]), 0)).astype(
        np.float32
    )
    squared = cv2.transform(steps * steps, np.ones((1, 3)))
    ranked = np.sort(squared[top, top], axis=None)
    marked = squared > ranked[round(0.99 * (len(ranked) - 1))] / 4
    pips = []
    for contour in cv2.findContours(marked.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        moments = cv2.moments(cv2.convexHull(contour))  # A highlight bites into a pip.
        if thresholds.PIP_AREAS[0] < (area := moments["m00"]) / size**2 < thresholds.PIP_AREAS[1]:
            wide, high, skew = (moments[name] for name in ("mu20", "mu02", "mu11"))
            reach = hypot(moments["m10"] / area - middle, moments["m01"] / area - middle)
            if reach < size / 2 and cv2.contourArea(contour, oriented=True) < 0:
                pips.append((reach, complex(wide - high, 2 * skew) / (wide + high)))
    squashes = [squash for _, squash in sorted(pips, key=lambda pip: pip[0])[: int(die.value)]]
    if len(squashes) <= int(die.value) / 2:
        return None
    squash = _median(squashes)
    alike = [other for other in squashes if abs(other - squash) < thresholds.COCKED_SQUASH / 2]
    return squash if len(alike) > len(squashes) / 2 and abs(squash) < thresholds.MOST_SQUASH else None


def _median_colour(pixels: Picture) -> NDArray[np.float64]:
    """A stable sort of bytes is a radix sort, and several times as quick as np.median."""
    planes = np.sort(pixels.reshape(-1, 3).T, kind="stable")
    return planes[:, planes.shape[1] // 2].astype(np.float64)


def _median(squashes: Sequence[complex]) -> complex:
    return complex(median(one.real for one in squashes), median(one.imag for one in squashes))
