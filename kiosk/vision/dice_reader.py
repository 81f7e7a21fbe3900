"""Dice: a finder marks die-shaped things, a namer reads each, and a referee looks again at the doubtful."""

from __future__ import annotations

import math
from statistics import median
from typing import NamedTuple

import numpy as np

from kiosk.vision.cuts import Floats, Frame, whole_view
from kiosk.vision.layout import DIE_PATCH, EMBLEM, NO_DIE, NUMERALS
from kiosk.vision.nets import Finder, Namer, Peak, Verdict, peaks
from kiosk.vision.reading import Picture, Seen

SEARCH_PIXELS = 165_000
SMALLEST_PIXELS = 13
"""Dice smaller than this in the first view are sought again in a larger one."""
WORTH_A_LOOK = 0.2
CLEAR_HEAT = 0.55
PLAIN = 0.985
"""The namer's word is final above this."""
SURE = 0.85
WORTH_ASKING, THERE, SURELY_THERE = 0.3, 0.5, 0.65


class _Die(NamedTuple):
    frame: Frame
    heat: float
    odds: Floats

    @property
    def presence(self) -> float:
        """The finder and the namer judge apart whether this is a die, by its setting and by its face."""
        return math.sqrt(min(1, self.heat / 0.75)) * (1 - float(self.odds[NO_DIE]))

    @property
    def values(self) -> Floats:
        """The chances of one to six, if it is a die. What is left over is an emblem's."""
        return (self.odds[:NUMERALS] + self.odds[NUMERALS:EMBLEM]) / self.odds[:NO_DIE].sum()


class DiceReader:
    def __init__(self) -> None:
        self._finder = Finder("dice-finder")
        self._namer, self._referee = Namer("dice-namer", DIE_PATCH), Namer("dice-referee", DIE_PATCH)

    def read(self, picture: Picture) -> list[Seen]:
        spots = self._find(picture)
        verdicts = self._namer.name(picture, [Frame.upright(*spot.at.tolist(), spot.size) for spot in spots])
        dice = [self._judge(picture, spot, verdict) for spot, verdict in zip(spots, verdicts, strict=True)]
        return [_seen(die) for die in _real(dice)]

    def _find(self, picture: Picture) -> list[Peak]:
        view = whole_view(picture, SEARCH_PIXELS, most_zoom=1.5)
        spots = list(peaks(self._finder.maps(view), view, WORTH_A_LOOK))
        sizes = [spot.size * view.zoom for spot in spots if spot.heat > CLEAR_HEAT]
        size = median(sizes) if sizes else 0
        if size < SMALLEST_PIXELS and view.zoom < 1:
            closer = min(2, 1.4 * SMALLEST_PIXELS / size) if size else 2
            view = whole_view(picture, SEARCH_PIXELS * closer**2, most_zoom=1.5)
            spots = [spot for spot in spots if not sizes] + list(
                peaks(self._finder.maps(view), view, WORTH_A_LOOK)
            )
        return spots

    def _judge(self, picture: Picture, spot: Peak, first: Verdict) -> _Die:
        die = _Die(first.frame, spot.heat, first.odds)
        plainly_none = first.odds[NO_DIE] > 0.9 and spot.heat < 0.4
        if plainly_none or first.odds[:NO_DIE].max() > PLAIN:
            return die
        second = self._referee.consider(picture, [first.frame])
        if second.odds.max() < PLAIN or second.odds.argmax() != first.odds.argmax():
            looks = [
                second.frame.moved(grown=grown, turned=turn) for grown, turn in ((0.92, 2.2), (1.06, 4.0))
            ]
            second = second._replace(odds=(second.odds + 2 * self._referee.consider(picture, looks).odds) / 3)
        return _Die(second.frame, spot.heat, 0.2 * first.odds + 0.8 * second.odds)


def _real(dice: list[_Die]) -> list[_Die]:
    """Each die once, without the sides of dice, or doubtful things of quite another size than the rest."""
    kept: list[_Die] = []
    for die in sorted(dice, key=lambda die: -die.presence * (1 + die.heat)):
        room = 0.55 if die.presence > 0.9 else 0.8
        apart = (
            math.dist(die.frame.at, other.frame.at) > room * max(die.frame.size, other.frame.size)
            for other in kept
        )
        if die.presence > WORTH_ASKING and all(apart):
            kept.append(die)
    if sizes := [die.frame.size for die in kept if die.presence > 0.9]:
        kept = [die for die in kept if 0.55 * min(sizes) < die.frame.size < 1.7 * max(sizes)]
    return kept


def _seen(die: _Die) -> Seen:
    (x, y), size, best = die.frame.at.tolist(), die.frame.size, float(die.values.max())
    named = die.presence > THERE and best > 0.5
    plain_pips = die.odds[:NUMERALS].sum() > 0.9 * die.odds[:NO_DIE].sum()
    return Seen(
        value=str(np.argmax(die.values) + 1) if named else None,
        sure=die.presence > SURELY_THERE and best > SURE,
        x=x,
        y=y,
        size=size,
        outline=tuple((x, y) for x, y in Frame.upright(x, y, size * 1.1).corners.tolist()),
        mark=None if plain_pips else (x, y, size, 0.0),
    )
