"""Where cards are. A scout finds card bodies in a small view; a finder searches only there, at one scale."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from kiosk.vision import layout
from kiosk.vision.cuts import Floats, Frame, View, view_of, whole_view
from kiosk.vision.layout import CARD_WIDTH_PIXELS, CELL_PIXELS, USUAL_SIZE_PIXELS
from kiosk.vision.nets import Finder, Peak, chance, peaks
from kiosk.vision.reading import Picture

SCOUT_PIXELS = 110_000
MAYBE_CARD = 0.3
WORTH_A_LOOK = 0.2
_MARGIN_WIDTHS = 0.14
_MOST_REGIONS = 80


class Clue(NamedTuple):
    """An index or a corner, and what it implies about its card."""

    frame: Frame
    """An index's axes run right and down it; a corner's run along the card's short and long edges."""
    heat: float
    centre: Floats
    width: float
    back: float
    """The chance that a corner is a back's."""


class Ground(NamedTuple):
    """The cells of one region that the finder takes for card."""

    places: Floats
    back: Floats
    width: float
    cell_area: float


class Findings(NamedTuple):
    indices: list[Clue]
    corners: list[Clue]
    grounds: list[Ground]


@dataclass
class _Region:
    low: Floats
    high: Floats
    width: float
    blots: list[int]

    @property
    def cost(self) -> float:
        """In the finder's pixels, with the padding that it rounds up to."""
        return float(np.prod((self.high - self.low) * CARD_WIDTH_PIXELS / self.width + 16))


class CardSearch:
    def __init__(self) -> None:
        self._scout, self._finder = Finder("cards-scout"), Finder("cards-finder")

    def search(self, picture: Picture) -> Findings:
        overview = whole_view(picture, SCOUT_PIXELS, most_zoom=1)
        cover = self._scout.maps(overview)
        card = chance(cover[0]) + chance(cover[1])
        _, blots, boxes, _ = cv2.connectedComponentsWithStats(
            (card > MAYBE_CARD).astype(np.uint8), connectivity=4
        )
        nearest = _nearest_blot(blots)
        found = Findings([], [], [])
        for region in _merged(_regions(overview, blots, boxes, card, cover[2])):
            view = view_of(picture, region.low, region.high, min(CARD_WIDTH_PIXELS / region.width, 3))
            maps = self._finder.maps(view)
            # Views overlap, so each keeps only what is nearer its own cards than another view's.
            cells = view.to_picture(
                (np.indices(maps.shape[1:])[::-1].transpose(1, 2, 0) + 0.5) * CELL_PIXELS - 0.5
            )
            column, row = (
                np.minimum(cells * overview.zoom // CELL_PIXELS, np.array(blots.shape[::-1]) - 1)
                .astype(int)
                .T
            )
            own = np.isin(nearest[row, column].T, region.blots)
            for group, clues in ((layout.INDEX_MAPS, found.indices), (layout.CORNER_MAPS, found.corners)):
                maps[group][layout.HEAT][~own] = -20
                clues += (_clue(peak, view) for peak in peaks(maps[group], view, WORTH_A_LOOK))
            face, back = chance(maps[layout.COVER_MAPS][:2])
            solid = own & (face + back > 0.7)
            found.grounds.append(
                Ground(cells[solid], back[solid], region.width, (CELL_PIXELS / view.zoom) ** 2)
            )
        return Findings(_once_each(found.indices, 0.07), _once_each(found.corners, 0.05), found.grounds)


def _nearest_blot(blots: cv2.typing.MatLike) -> cv2.typing.MatLike:
    _, nearest = cv2.distanceTransformWithLabels(
        (blots == 0).astype(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    return np.concatenate([[0], blots[blots > 0]]).take(nearest, mode="clip")


def _regions(
    overview: View, blots: cv2.typing.MatLike, boxes: cv2.typing.MatLike, card: Floats, log_width: Floats
) -> list[_Region]:
    regions = []
    for number in 1 + np.argsort(-boxes[1:, cv2.CC_STAT_AREA])[:_MOST_REGIONS]:
        belief = card[blots == number]
        width = math.exp(np.average(log_width[blots == number], weights=belief**2)) * USUAL_SIZE_PIXELS
        if belief.max() > 0.5 and belief.sum() * CELL_PIXELS**2 > 0.1 * width**2:
            low, extent = boxes[number, :2] * CELL_PIXELS, boxes[number, 2:4] * CELL_PIXELS
            margin = _MARGIN_WIDTHS * width + 2
            regions.append(
                _Region(
                    (low - margin) / overview.zoom,
                    (low + extent + margin) / overview.zoom,
                    width / overview.zoom,
                    [number],
                )
            )
    return regions


def _merged(regions: list[_Region]) -> list[_Region]:
    """Join neighbours of one scale where one view costs less than two."""
    merged: list[_Region] = []
    for region in regions:
        for other in merged:
            both = _Region(
                np.minimum(region.low, other.low), np.maximum(region.high, other.high), other.width, []
            )
            if 0.8 < region.width / other.width < 1.25 and both.cost < region.cost + other.cost:
                other.low, other.high, other.blots = both.low, both.high, other.blots + region.blots
                break
        else:
            merged.append(region)
    return merged


def _clue(peak: Peak, view: View) -> Clue:
    said = peak.said
    return Clue(
        Frame(peak.at, np.column_stack([said[layout.RIGHT], said[layout.DOWN]]) * peak.size),
        peak.heat,
        centre=peak.at + said[layout.TO_CENTRE] * CARD_WIDTH_PIXELS / view.zoom,
        width=math.exp(said[layout.WIDTH]) * USUAL_SIZE_PIXELS / view.zoom,
        back=float(chance(said[layout.IS_BACK])),
    )


def _once_each(clues: list[Clue], apart_widths: float) -> list[Clue]:
    kept: list[Clue] = []
    places: list[list[float]] = []
    for clue in sorted(clues, key=lambda clue: -clue.heat):
        place = clue.frame.at.tolist()
        if all(math.dist(place, other) > apart_widths * clue.width for other in places):
            kept.append(clue)
            places.append(place)
    return kept
