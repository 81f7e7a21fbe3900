"""From clues to physical cards. Each index and corner points at its card's centre; those that agree are one."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kiosk.vision.card_search import Clue
from kiosk.vision.cuts import Floats, Frame
from kiosk.vision.layout import CARD_ASPECT, NO_CARD

_AGREE_WIDTHS = 0.3
_TWINS_AGREE_WIDTHS = 0.6
"""Two indices that read alike need less proof that they are on one card."""


class Index(NamedTuple):
    clue: Clue
    odds: Floats

    @property
    def name(self) -> int:
        return int(self.odds[:NO_CARD].argmax())

    @property
    def belief(self) -> float:
        """That it is an index, and has that name."""
        return float(self.odds[self.name]) * math.sqrt(min(1, self.clue.heat / 0.5))


@dataclass
class Body:
    """The clues to one card."""

    indices: list[Index] = field(default_factory=list)
    corners: list[Clue] = field(default_factory=list)

    @property
    def clues(self) -> list[Clue]:
        return self.corners + [index.clue for index in self.indices]

    @property
    def corner_heat(self) -> float:
        return sum(corner.heat for corner in self.corners)

    @property
    def back(self) -> float:
        return sum(corner.back * corner.heat for corner in self.corners) / (self.corner_heat or 1)

    def outline(self) -> Floats:
        """Clockwise from a corner that starts a short edge: corners as seen, and the rest as implied."""
        clues = self.corners or self.clues
        frames = [_implied(clue, is_corner=bool(self.corners)) for clue in clues]
        weights = np.array([clue.heat for clue in clues]) ** 2
        signs = (
            np.sign([frame.axes[:, 1] @ frames[0].axes[:, 1] for frame in frames]) * weights / weights.sum()
        )
        centre = weights @ [frame.at for frame in frames] / weights.sum()
        outline = Frame(centre, np.einsum("i,ijk", signs, np.array([frame.axes for frame in frames]))).corners
        for corner in self.corners:
            outline[np.linalg.norm(outline - corner.frame.at, axis=1).argmin()] = corner.frame.at
        return outline

    def admits(self, other: Body) -> bool:
        """A card has one name, one side up, and one corner and one index at each of its corners."""
        mine, theirs = (
            {index.name for index in body.indices if index.belief > 0.8} for body in (self, other)
        )
        sides = [bool(names) or body.back < 0.1 for names, body in ((mine, self), (theirs, other))]
        backs = [body.back > 0.9 and not body.indices for body in (self, other)]
        if len(mine | theirs) > 1 or (sides[0] and backs[1]) or (sides[1] and backs[0]):
            return False
        pairs = [(one, two) for one in self.corners for two in other.corners]
        pairs += [(one.clue, two.clue) for one in self.indices for two in other.indices]
        return not any(_same_place(one, two) for one, two in pairs)


def _same_place(one: Clue, other: Clue) -> bool:
    toward, other_toward = one.centre - one.frame.at, other.centre - other.frame.at
    return (
        math.dist(toward, other_toward) < 0.4 * one.width
        or math.dist(one.frame.at, other.frame.at) < 0.3 * one.width
    )


def _implied(clue: Clue, is_corner: bool) -> Frame:
    """The whole card, by one clue."""
    (right_x, down_x), (right_y, down_y) = clue.frame.axes.tolist()
    if is_corner:
        return Frame(
            clue.centre, clue.frame.axes * (math.copysign(1, right_x * down_y - right_y * down_x), 1)
        )
    return Frame(clue.centre, clue.frame.axes * (1, CARD_ASPECT) * clue.width / clue.frame.size)


def gather(indices: list[Index], corners: list[Clue]) -> list[Body]:
    """Join the closest votes first. Two copies of a card stay two, since their clues claim the same places."""
    bodies = [Body(indices=[index]) for index in indices] + [Body(corners=[corner]) for corner in corners]
    if not bodies:
        return []
    gaps = _disagreements([body.clues[0] for body in bodies])
    names = np.array([index.name if index.belief > 0.5 else -1 for index in indices] + [-1] * len(corners))
    twins = (names[:, None] == names) & (names >= 0)
    firsts, seconds = np.nonzero(np.triu(gaps < np.where(twins, _TWINS_AGREE_WIDTHS, _AGREE_WIDTHS), 1))
    members = {number: [number] for number in range(len(bodies))}
    leader = list(members)
    for pair in np.argsort((gaps - twins)[firsts, seconds]):
        one, other = leader[firsts[pair]], leader[seconds[pair]]
        if one == other or not bodies[one].admits(bodies[other]):
            continue
        if (
            twins[firsts[pair], seconds[pair]]
            or gaps[np.ix_(members[one], members[other])].mean() < _AGREE_WIDTHS
        ):
            bodies[one].indices += bodies[other].indices
            bodies[one].corners += bodies[other].corners
            for number in members[other]:
                leader[number] = one
            members[one] += members.pop(other)
    return [bodies[number] for number in members]


def _disagreements(clues: list[Clue]) -> Floats:
    """Between each two clues, in card widths: how far apart their cards' centres lie, and how askew."""
    centres, widths = np.array([clue.centre for clue in clues]), np.array([clue.width for clue in clues])
    downs = np.array([clue.frame.axes[:, 1] for clue in clues])
    angles = np.arctan2(downs[:, 1], downs[:, 0])
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) / np.maximum(widths[:, None], widths)
    return np.asarray(np.hypot(apart, 0.45 * np.sin(angles[:, None] - angles)))
