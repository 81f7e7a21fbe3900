"""Cards: name the indices, gather clues into bodies, and account for every body that was seen."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from kiosk.vision.card_bodies import Body, Index, gather
from kiosk.vision.card_search import CardSearch, Clue, Ground
from kiosk.vision.cuts import Floats, Frame
from kiosk.vision.layout import BODY_PATCH, CARD_ASPECT, CARD_NAMES, FACE_DOWN, INDEX_PATCH, JOKER, NO_CARD
from kiosk.vision.nets import Namer, Verdict
from kiosk.vision.reading import BACK, Picture, Seen

PLAIN = 0.97
"""The namer's word is final above this."""
SURE = 0.9
AN_INDEX = 0.3
UNEXPLAINED_CARDS = 0.25
"""So much of a card's area, seen as card but under no outline, is a card that was missed."""


class _Card(NamedTuple):
    outline: Floats
    name: int | None
    sure: bool


class CardReader:
    def __init__(self) -> None:
        self._search = CardSearch()
        self._namer, self._referee = Namer("cards-namer", INDEX_PATCH), Namer("cards-referee", INDEX_PATCH)
        self._whole = Namer("cards-whole", BODY_PATCH)

    def read(self, picture: Picture) -> list[Seen]:
        found = self._search.search(picture)
        verdicts = self._namer.name(picture, [clue.frame for clue in found.indices])
        indices = [self._judge(picture, *pair) for pair in zip(found.indices, verdicts, strict=True)]
        indices = [index for index in indices if 1 - index.odds[NO_CARD] > AN_INDEX]
        cards: list[_Card] = []
        for body in sorted(gather(indices, found.corners), key=_evidence, reverse=True):
            if card := self._card(picture, body, cards):
                cards.append(card)
        cards += [card for ground in found.grounds if (card := _missed(ground, cards))]
        return [_seen(card) for card in cards]

    def _judge(self, picture: Picture, clue: Clue, first: Verdict) -> Index:
        if first.odds.max() > PLAIN or (first.odds[NO_CARD] > 0.8 and clue.heat < 0.4):
            return Index(clue, first.odds)
        second = self._referee.consider(picture, [first.frame])
        return Index(clue, 0.3 * first.odds + 0.7 * second.odds)

    def _card(self, picture: Picture, body: Body, known: list[_Card]) -> _Card | None:
        """What a body is, given the better attested cards; None if it is no card, or one of those again."""
        outline = body.outline()
        clear = [index for index in body.indices if index.belief > SURE]
        if len(clear) > 1:
            return _Card(outline, clear[0].name, sure=True)
        echo = any(_echoes(body, card.outline) for card in known)
        if not clear and (echo or _evidence(body) < 0.5):
            return None
        frame = Frame.around(outline)
        whole = self._whole.consider(picture, [frame]).odds
        hidden = any(_holds(card.outline, frame.at[None], 0.15)[0] for card in known)
        if body.indices and body.back < 0.5:
            return _by_indices(body, outline, whole, hidden)
        if whole[NO_CARD] > 0.7 or (body.corner_heat < 0.9 and not hidden):
            return None
        if body.back > 0.5:
            sure = body.back > 0.8 and (hidden or whole[FACE_DOWN] > 0.7)
            return (
                _Card(outline, FACE_DOWN, sure)
                if sure or whole[FACE_DOWN] > 0.5
                else _Card(outline, None, False)
            )
        name = int(whole[:NO_CARD].argmax())
        if hidden or whole[name] < 0.6:
            return _Card(outline, None, sure=False)
        return _Card(outline, name, sure=name == JOKER and bool(whole[name] > SURE))


def _evidence(body: Body) -> float:
    return body.corner_heat + 3 * sum(index.belief for index in body.indices)


def _by_indices(body: Body, outline: Floats, whole: Floats, hidden: bool) -> _Card | None:
    """Pool a card's indices with the look of the whole card, which counts for less and may be another's."""
    there = max(index.belief for index in body.indices)
    if body.corner_heat < 0.5 and there < SURE and (there < 0.5 or whole[NO_CARD] > 0.5):
        return None
    odds = np.prod(
        [index.odds[:FACE_DOWN] + 0.02 * index.odds[NO_CARD] + 1e-4 for index in body.indices], axis=0
    )
    if not hidden and len(body.corners) > 2:
        odds = odds * (whole[:FACE_DOWN] + 0.01) ** 0.7
    odds /= odds.sum()
    name = int(odds.argmax())
    return _Card(outline, name if odds[name] > 0.5 else None, bool(odds[name] > SURE and there > 0.5))


def _echoes(body: Body, outline: Floats) -> bool:
    """Whether every clue of a body lies at a corner of a card that is already known."""
    reaches = [(clue, 0.1) for clue in body.corners] + [(index.clue, 0.3) for index in body.indices]
    return all(
        np.linalg.norm(outline - clue.frame.at, axis=1).min() < reach * clue.width for clue, reach in reaches
    )


def _holds(outline: Floats, points: Floats, margin: float) -> Floats:
    frame = Frame.around(outline)
    return np.asarray(np.abs((points - frame.at) @ np.linalg.pinv(frame.axes).T).max(axis=1) < 0.5 + margin)


def _missed(ground: Ground, cards: list[_Card]) -> _Card | None:
    places = ground.places
    for card in cards:
        if len(places) and math.dist(card.outline[0], places[0]) < np.inf:
            places = places[~_holds(card.outline, places, 0.1).astype(bool)]
    if len(places) * ground.cell_area < UNEXPLAINED_CARDS * CARD_ASPECT * ground.width**2:
        return None
    x, y = places[np.linalg.norm(places - np.median(places, axis=0), axis=1).argmin()]
    return _Card(Frame.upright(x, y, ground.width).corners, None, sure=False)


def _seen(card: _Card) -> Seen:
    frame = Frame.around(card.outline)
    (x, y), width = frame.at.tolist(), frame.size / math.sqrt(CARD_ASPECT)
    number_card = card.name is not None and card.name < JOKER and 0 < card.name % 13 < 10
    return Seen(
        value=None if card.name is None else (*CARD_NAMES, BACK)[card.name],
        sure=card.sure,
        x=x,
        y=y,
        size=width,
        outline=tuple((x, y) for x, y in card.outline.tolist()),
        mark=None if number_card else (x, y, width, math.atan2(*frame.axes[:, 1].tolist())),
    )
