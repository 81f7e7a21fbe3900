"""The shapes of cards, and how they lie on one another."""

from collections.abc import Sequence
from math import dist

import cv2
import numpy as np

from kiosk.vision.reading import Detection
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.tracks import sizes_apart


def sides(card: Detection) -> list[float]:
    """Return its width and its length."""
    first, second, third, fourth = card.outline
    across, along = dist(first, second) + dist(third, fourth), dist(second, third) + dist(fourth, first)
    return sorted((across / 2, along / 2))


def is_flat(card: Detection) -> bool:
    (first, second, third, fourth), (short, long) = card.outline, sides(card)
    skew = abs(dist(first, third) - dist(second, fourth))
    return long < limit.LONGEST_CARD_SIZES * short and skew < limit.MOST_SKEW_SIZES * short


def shared_area(one: Sequence[tuple[float, float]], other: Sequence[tuple[float, float]]) -> float:
    hulls = [cv2.convexHull(np.array(outline, np.float32)) for outline in (one, other)]
    return cv2.intersectConvexConvex(hulls[0], hulls[1])[0]


def overlap(one: Detection, other: Detection) -> bool:
    return sizes_apart(one, other) < 2 and shared_area(one.outline, other.outline) > 0.1 * one.size**2


def lies_well_on(one: Detection, other: Detection) -> bool:
    return sizes_apart(one, other) < 1 and shared_area(one.outline, other.outline) > 0.4 * one.size**2


def nearly_under(one: Detection, other: Detection) -> bool:
    return sizes_apart(one, other) < limit.NEARLY_UNDER_SIZES
