"""The shapes of cards, and how they lie on one another."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import dist, sqrt

import cv2
import numpy as np

from kiosk.vision.detect.layout import CARD_ASPECT
from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.tracks import is_a_face, sizes_apart


def sides(card: Detection) -> list[float]:
    """Return its width and its length."""
    first, second, third, fourth = card.outline
    across, along = dist(first, second) + dist(third, fourth), dist(second, third) + dist(fourth, first)
    return sorted((across / 2, along / 2))


def is_flat(card: Detection) -> bool:
    (first, second, third, fourth), (short, long) = card.outline, sides(card)
    skew = abs(dist(first, third) - dist(second, fourth))
    return long < limit.LONGEST_CARD_SIZES * short and skew < limit.MOST_SKEW_SIZES * short


def with_halves_joined(cards: list[Detection], size: float) -> list[Detection]:
    """Return the cards, with one back for any two that are too narrow, and together are of the usual `size`.

    The reader sometimes gives each side of a back that lies between other cards an outline of its own.
    """
    narrow = [card for card in cards if card.value == BACK and card.size < size and _is_narrow(card)]
    for one, other in combinations(narrow, 2):
        rectangle = cv2.minAreaRect(np.array(one.outline + other.outline, np.float32))
        (x, y), (width, length), _ = rectangle
        outline = tuple(map(tuple, cv2.boxPoints(rectangle).tolist()))
        whole = replace(one, x=x, y=y, size=sqrt(width * length / CARD_ASPECT), outline=outline, mark=None)
        if whole.size - size < size - min(one.size, other.size):
            rest = [card for card in cards if is_a_face(card) or not nearly_under(card, whole)]
            return [whole, *(card for card in rest if card not in (one, other))]
    return cards


def _is_narrow(card: Detection) -> bool:
    width, length = sides(card)
    return length > limit.NARROW_CARD_SIZES * width


def shared_area(one: Sequence[tuple[float, float]], other: Sequence[tuple[float, float]]) -> float:
    hulls = [cv2.convexHull(np.array(outline, np.float32)) for outline in (one, other)]
    return cv2.intersectConvexConvex(hulls[0], hulls[1])[0]


def share_beyond(one: Detection, other: Detection) -> float:
    """Return the share of one card that lies outside the other."""
    return 1 - shared_area(one.outline, other.outline) / shared_area(one.outline, one.outline)


def overlap(one: Detection, other: Detection) -> bool:
    return sizes_apart(one, other) < 2 and shared_area(one.outline, other.outline) > 0.1 * one.size**2


def lies_well_on(one: Detection, other: Detection) -> bool:
    return sizes_apart(one, other) < 1 and shared_area(one.outline, other.outline) > 0.4 * one.size**2


def nearly_under(one: Detection, other: Detection) -> bool:
    return sizes_apart(one, other) < limit.NEARLY_UNDER_SIZES
