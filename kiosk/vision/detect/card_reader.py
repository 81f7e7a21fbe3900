"""Reads the cards in a picture: search, read the indices, judge the bodies, and account for what is left."""

from __future__ import annotations

import cmath
import math
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from kiosk.vision.detect import thresholds
from kiosk.vision.detect.blobs import blobs, unexplained
from kiosk.vision.detect.card_bodies import Body, gather
from kiosk.vision.detect.card_indices import Index, IndexReader, crowding, distinct, overlap
from kiosk.vision.detect.card_judge import Card, Judge
from kiosk.vision.detect.card_piles import PileCheck
from kiosk.vision.detect.card_scout import Region, Scout, Survey, merged
from kiosk.vision.detect.card_search import CardSearch, Clue, Ground
from kiosk.vision.detect.crops import distant_view
from kiosk.vision.detect.geometry import Box, Frame, points
from kiosk.vision.detect.layout import BODY_PATCH, CARD_NAMES, FACE_DOWN, SUITS, UNKNOWN_INDEX
from kiosk.vision.detect.nets import Classifier, Floats
from kiosk.vision.reading import BACK, Detection, Picture

_AMBIGUOUS = [CARD_NAMES.index(rank + suit) for rank in "JK" for suit in SUITS]


class CardReader:
    def __init__(self) -> None:
        self._scout, self._search, self._indices = Scout(), CardSearch(), IndexReader()
        self._whole = Classifier("cards-whole", BODY_PATCH)
        self._piles = PileCheck()

    def read(self, picture: Picture, width: float | None) -> list[Detection]:
        survey = self._scout.survey(picture, width)
        cards = self._cards(picture, survey, width)
        if not width and not any(card.sure for card in cards):  # One card may fill the picture.
            distant = self._scout.of(distant_view(survey.view, picture, thresholds.DISTANT_CARD_PIXELS))
            large = self._cards(picture, distant, None)
            if not cards or any(card.sure for card in large):
                cards = large
        if not cards and not width:
            return unexplained(blobs(picture))
        cards = _minding_the_deck(cards)
        return [_detection(card) for card in cards + self._piles.doubts(picture, cards)]

    def _cards(self, picture: Picture, survey: Survey, width: float | None) -> list[Card]:
        found = self._search.search(picture, survey)
        indices, mirrored = self._indices.read_either_way(picture, found.indices)

        @cache
        def whole_odds(frame: Frame) -> Floats:
            return self._whole.classify(picture, [frame.mirrored() if mirrored else frame])[0].odds

        judge = Judge(found.grounds, whole_odds, width)
        cards = judge.cards(gather(distinct(indices), found.corners))
        bare = _bare(judge, cards)
        if regions := merged(_loose_ends(found.indices, indices, cards) + [region for region, _ in bare]):

            def searched(clue: Clue) -> bool:
                return any(region.box.holds(clue.frame.at) for region in regions)

            closer = self._search.search_closer(picture, regions)
            indices = [
                index for index in indices if index.belief > thresholds.SURE or not searched(index.clue)
            ]
            fresh = [
                clue
                for clue in closer.indices
                if not any(overlap(clue, index.clue, thresholds.SAME_INDEX_SIZES) for index in indices)
            ]
            indices += self._indices.read(picture, fresh, mirrored)
            corners = closer.corners + [corner for corner in found.corners if not searched(corner)]
            cards = judge.cards(gather(distinct(indices), corners))
            bare = _bare(judge, cards)
        return cards + [missed for _, missed in bare if missed] + _tight_fans(cards)


def _loose_ends(clues: list[Clue], indices: list[Index], cards: list[Card]) -> list[Region]:
    """Return where to look closer: at doubts, piled backs, tight fans, and indices that no card explains."""
    crowded = {index.name for index, _ in crowding(indices)}
    regions = [
        Region(Box.around(card.outline, thresholds.MARGIN_WIDTHS * card.width), card.width)
        for card in cards
        if not card.sure
        or card.name in crowded
        or (card.name == FACE_DOWN and card.body.corner_heat < thresholds.PLAIN_SHAPE_HEAT)
    ]
    return regions + [
        Region(Box.around([clue.centre], clue.width), clue.width)
        for clue in clues
        if clue.heat > thresholds.CLEAR_INDEX_HEAT
        and not any(card.frame.holds(clue.frame.at, thresholds.OUTLINE_SLACK) for card in cards)
    ]


def _tight_fans(cards: list[Card]) -> list[Card]:
    """Return one doubt if any fan is so tight that a card could hide in it and leave no trace."""
    squeezed = [
        index
        for index, close in crowding([index for card in cards for index in card.body.indices])
        if close > 1
    ]
    return (
        [
            Card(Body(), card.outline)
            for card in cards
            if any(index is squeezed[0] for index in card.body.indices)
        ]
        if squeezed
        else []
    )


def _minding_the_deck(cards: list[Card]) -> list[Card]:
    """Doubt the jacks and kings of a deck with an unknown index.

    V is a jack in France and a queen in Holland, and a Swedish jack's Kn passes for K.
    """
    if not any(
        card.name is None and any(index.odds[UNKNOWN_INDEX] > thresholds.EVEN for index in card.body.indices)
        for card in cards
    ):
        return cards
    return [replace(card, sure=False) if card.name in _AMBIGUOUS else card for card in cards]


def _bare(judge: Judge, cards: list[Card]) -> list[tuple[Region, Card | None]]:
    """Return each stretch of card that lies under no outline, with a doubt for it if it is large enough."""
    frames = [card.frame for card in cards]
    not_faces = [card.frame for card in cards if card.name in (None, FACE_DOWN)]
    stretches = (
        _stretch(ground, ground.cells, frames, thresholds.MISSED_CARDS)
        or _stretch(ground, ground.backs, not_faces, thresholds.MISSED_BACKS)  # As between two faces.
        for ground in judge.grounds
        if judge.fits(ground.width, cards)
    )
    return [stretch for stretch in stretches if stretch]


def _stretch(
    ground: Ground, cells: NDArray[np.bool_], frames: list[Frame], missed_cards: float
) -> tuple[Region, Card | None] | None:
    if not cells.any():
        return None
    rows, columns = np.nonzero(cells & ~ground.under(frames, thresholds.OUTLINE_SLACK))
    share = len(rows) * ground.cards_a_cell
    if share < missed_cards / 2:
        return None
    places = [ground.view.place(cell) for cell in (columns + 1j * rows).tolist()]
    mean = sum(places) / len(places)
    doubt = Card(
        Body(), Frame.upright(min(places, key=lambda place: abs(place - mean)), ground.width).corners
    )
    region = Region(Box.around(places, ground.width / 2), ground.width)
    return region, doubt if share > missed_cards else None


def _detection(card: Card) -> Detection:
    x, y = card.frame.at.real, card.frame.at.imag
    return Detection(
        value=None if card.name is None else (*CARD_NAMES, BACK)[card.name],
        sure=card.sure,
        x=x,
        y=y,
        size=card.width,
        outline=points(card.outline),
        mark=(x, y, card.width, math.pi / 2 - cmath.phase(card.frame.down)) if card.body.corners else None,
    )
