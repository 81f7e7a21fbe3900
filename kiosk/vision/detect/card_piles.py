"""Checks the count of cards by their seams: lines where two cards meet that no two outlines account for."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import inf

import cv2
import numpy as np

from kiosk.vision.detect import thresholds
from kiosk.vision.detect.card_bodies import Body
from kiosk.vision.detect.card_judge import Card
from kiosk.vision.detect.crops import brightened, cut
from kiosk.vision.detect.geometry import Box
from kiosk.vision.detect.layout import CELL_PIXELS, FACE_DOWN, PILE_MAP, SEAM_MAP, SEAM_PATCH
from kiosk.vision.detect.nets import Detector, Floats, chance
from kiosk.vision.reading import Picture

_DRAWN_OUT_WIDTHS = 0.1
"""How far from the card that hides it a hidden card's outline is drawn."""


class PileCheck:
    def __init__(self) -> None:
        self._detector = Detector("cards-seams")

    def doubts(self, picture: Picture, cards: list[Card]) -> list[Card]:
        """Return a doubt for each place where there may be another number of cards than was counted."""
        found: list[Card] = []
        for card in (card for card in cards if card.sure and not _is_in_a_fan(card, cards)):
            gaps = [(other, _gap(card, other)) for other in cards + found if other is not card]
            near = [other for other, gap in gaps if gap < thresholds.SEAM_SLACK_WIDTHS]
            overlapping = [other for other, gap in gaps if gap < -thresholds.OVERLAP_WIDTHS]
            if all(other.sure for other in near):
                found += filter(None, [self._doubt(picture, card, near, overlapping)])
        return found

    def _doubt(self, picture: Picture, card: Card, near: list[Card], overlapping: list[Card]) -> Card | None:
        on_a_back = card.name == FACE_DOWN and any(other.name == FACE_DOWN for other in overlapping)
        if on_a_back and sum(other.name == FACE_DOWN for other in near) > 1:
            return Card(Body(), card.outline)  # A fan of backs has too few corners showing to count by.
        patch = brightened(cut(picture, card.frame, SEAM_PATCH))
        odds = chance(self._detector.maps(patch))
        seams, share = _plainest(odds, card, near, picture, bool(overlapping))
        if share > 1 / 2:  # A second opinion, from the other way up.
            other_way = chance(self._detector.maps(np.asarray(cv2.flip(patch, -1)))[:, ::-1, ::-1])
            seams, share = _plainest((odds + other_way) / 2, card, near, picture, bool(overlapping))
        if share < 1:
            return None
        length = sum(seams.values())
        out = sum(place * odds for place, odds in seams.items()) / length - card.frame.at
        out *= _DRAWN_OUT_WIDTHS * card.width / (abs(out) or 1)
        return Card(Body(), [corner + out for corner in card.outline])


def _is_in_a_fan(card: Card, cards: list[Card]) -> bool:
    """Whether a face overlaps two others. A fan of faces is all seams, and is counted by its indices."""
    nearest_first = sorted(cards, key=lambda other: abs(other.frame.at - card.frame.at))
    overlaps = (
        other
        for other in nearest_first
        if other is not card and any(depth > thresholds.OVERLAP_WIDTHS for depth in _depths(card, other))
    )
    return card.name != FACE_DOWN and len(list(islice(overlaps, 2))) == 2


def _plainest(
    odds: Floats, card: Card, near: list[Card], picture: Picture, overlapped: bool
) -> tuple[dict[complex, float], float]:
    """Return the seam that most speaks of a hidden card, and its length over what is enough for a doubt."""
    stray = _seams(odds[SEAM_MAP], card)
    for other in near if stray else ():
        stray = {place: odds for place, odds in stray.items() if not _explains(card, other, place)}
    enough = thresholds.BACK_SEAM_CELLS if card.name == FACE_DOWN else thresholds.FACE_SEAM_CELLS
    # No neighbour explains a pile's seam, unless it lies well on to this card.
    piled = {} if overlapped else _seams(odds[PILE_MAP], card)
    # Past the picture's edge a patch repeats the last pixels, and a shadow there passes for a card.
    inside = Box.of(picture).grown(-thresholds.OVERLAP_WIDTHS * card.width)
    stray, piled = ({at: odds for at, odds in seams.items() if inside.holds(at)} for seams in (stray, piled))
    shares = (stray, sum(stray.values()) / enough), (piled, sum(piled.values()) / thresholds.PILE_SEAM_CELLS)
    return max(shares, key=lambda pair: pair[1])


def _seams(odds: Floats, card: Card) -> dict[complex, float]:
    """Return the likely cells of a map: where each lies, and how likely it is."""
    across = SEAM_PATCH.span_across * CELL_PIXELS / SEAM_PATCH.width
    down = SEAM_PATCH.span_down * CELL_PIXELS / SEAM_PATCH.height
    middle_row, middle_column = ((cells - 1) / 2 for cells in odds.shape)
    return {
        card.frame.point((column - middle_column) * across, (row - middle_row) * down): odds.item(row, column)
        for row, column in np.argwhere(odds > thresholds.A_SEAM).tolist()
    }


def _depth(card: Card, place: complex) -> float:
    """How far inside a card's outline a place lies, in its widths. Negative outside."""
    return cv2.pointPolygonTest(card.polygon, (place.real, place.imag), measureDist=True) / card.width


def _gap(card: Card, other: Card) -> float:
    """About how far apart two cards lie, in widths. Negative if they overlap."""
    return -max(_depths(card, other), default=-inf)


def _depths(card: Card, other: Card) -> Iterator[float]:
    """Yield how far into each of two cards the other's rim lies, unless they are far apart."""
    if abs(card.frame.at - other.frame.at) <= 2 * card.width:
        for one, two in ((card, other), (other, card)):
            yield from (_depth(one, place) for place in _rim(two))


def _rim(card: Card) -> list[complex]:
    """Its corners, and the middles of its sides."""
    return card.outline + [
        (corner + card.outline[number - 1]) / 2 for number, corner in enumerate(card.outline)
    ]


def _explains(card: Card, other: Card, place: complex) -> bool:
    """Whether a seam is a neighbour's edge, or this card's own edge on that neighbour."""
    slack = (
        thresholds.BACKS_SLACK_WIDTHS
        if card.name == other.name == FACE_DOWN
        else thresholds.SEAM_SLACK_WIDTHS
    )
    depth = _depth(other, place)
    return abs(depth) < slack or (depth > 0 and _depth(card, place) < slack)
