"""From clues to physical cards. Indices and corners point at their card's centre; those that meet are one."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product, starmap

import numpy as np

from kiosk.vision.detect import thresholds
from kiosk.vision.detect.card_indices import Index
from kiosk.vision.detect.card_search import Clue
from kiosk.vision.detect.geometry import Frame, cross, dot
from kiosk.vision.detect.layout import CARD_ASPECT
from kiosk.vision.detect.nets import Floats


@dataclass
class Body:
    """The clues to one card."""

    indices: list[Index] = field(default_factory=list)
    corners: list[Clue] = field(default_factory=list)
    names: set[int] = field(default_factory=set)
    """What its legible indices say."""

    @property
    def clues(self) -> list[Clue]:
        return self.corners + [index.clue for index in self.indices]

    @property
    def corner_heat(self) -> float:
        """About how many corners were seen."""
        return sum(corner.heat for corner in self.corners)

    @property
    def back(self) -> float:
        """The chance that it lies face down."""
        return sum(corner.back * corner.heat for corner in self.corners) / (self.corner_heat or 1)

    @property
    def evidence(self) -> float:
        """In corners' worth."""
        indices = sum(index.belief + index.strange for index in self.indices)
        return self.corner_heat + thresholds.CORNERS_AN_INDEX * indices

    def outline(self) -> list[complex]:
        """Return its corners, clockwise from one that starts a short edge: as seen, or else as implied."""
        clues = self.clues
        total = sum(clue.heat**2 for clue in clues)
        weighted = [(clue, clue.heat**2 / total) for clue in clues]
        place = sum(weight * clue.frame.at for clue, weight in weighted)
        pointer = sum(weight * clue.pointer for clue, weight in weighted)
        # Pointers are truer in direction than in length, so all are stretched alike until they best meet.
        spread = reach = (thresholds.POINTER_STIFFNESS * clues[0].width / 2) ** 2
        right = down = 0j
        for number, (clue, weight) in enumerate(weighted):
            spread -= weight * dot(clue.frame.at - place, clue.pointer - pointer)
            reach += weight * abs(clue.pointer - pointer) ** 2
            across, along = _card_axes(clue, is_corner=number < len(self.corners))
            weight = math.copysign(weight, dot(along, clues[0].frame.down))
            right, down = right + weight * across, down + weight * along
        stretch = spread / reach
        return _snapped(Frame(place + stretch * pointer, stretch * right, stretch * down), self.corners)

    def admits(self, other: Body, gap_widths: float) -> bool:
        """A card has one side up, one corner and one index at each corner, and unless misread, one name."""
        if self.names and other.names:
            if self.names != other.names and gap_widths > thresholds.RIVALS_AGREE_WIDTHS:
                return False
        elif (self.names or other.names) and (other if self.names else self).back > thresholds.SURE:
            return False
        return not (
            any(starmap(_same_corner, product(self.corners, other.corners)))
            or any(_same_corner(one.clue, two.clue) for one, two in product(self.indices, other.indices))
        )


def _snapped(frame: Frame, corners: list[Clue]) -> list[complex]:
    """Return the frame's corners, moved to those that were seen. One far out of true is put back."""
    implied = frame.corners
    outline, heats = implied.copy(), [0.0] * 4
    for corner in corners:
        gaps = [abs(place - corner.frame.at) for place in implied]
        number = gaps.index(min(gaps))
        if corner.heat > heats[number]:
            outline[number], heats[number] = corner.frame.at, corner.heat
    twist = outline[0] - outline[1] + outline[2] - outline[3]
    if heats.count(0) <= 1 and abs(twist) > thresholds.MOST_TWIST * frame.size:
        faintest = heats.index(min(heats))
        outline[faintest] -= twist * (-1) ** faintest
    return outline


def _same_corner(one: Clue, other: Clue) -> bool:
    gap = min(abs(one.pointer - other.pointer), abs(one.frame.at - other.frame.at))
    return gap < thresholds.AGREE_WIDTHS * one.width


def _card_axes(clue: Clue, is_corner: bool) -> tuple[complex, complex]:
    _, right, down = clue.frame
    if is_corner:
        return right * math.copysign(1, cross(right, down)), down
    scale = clue.width / clue.frame.size
    return right * scale, down * scale * CARD_ASPECT


def gather(indices: list[Index], corners: list[Clue]) -> list[Body]:
    """Join the closest clues first. Two copies of a card stay two, as their clues claim the same corners."""
    bodies = [
        Body([index], [], {index.name} if index.belief > thresholds.SURE else set()) for index in indices
    ]
    bodies += [Body(corners=[corner]) for corner in corners]
    if len(bodies) < 2:
        return bodies
    gaps = _disagreements([index.clue for index in indices] + corners)
    members = {number: [number] for number in range(len(bodies))}
    leader = list(members)
    for strangers, gap, first, second in _links(indices, corners, gaps):
        one, other = leader[first], leader[second]
        if one == other:
            continue
        across = [gaps.item(mine, theirs) for mine in members[one] for theirs in members[other]]
        if strangers and sum(across) > thresholds.AGREE_WIDTHS * len(across):
            continue
        if bodies[one].admits(bodies[other], gap):
            bodies[one].indices += bodies[other].indices
            bodies[one].corners += bodies[other].corners
            bodies[one].names |= bodies[other].names
            for number in members[other]:
                leader[number] = one
            members[one] += members.pop(other)
    return [bodies[number] for number in members]


def _links(indices: list[Index], corners: list[Clue], gaps: Floats) -> Iterator[tuple[bool, float, int, int]]:
    """Yield the pairs that may be of one card, best first: whether they read differently, and their gap."""
    names = np.full(len(gaps), np.nan)
    names[: len(indices)] = [index.name if index.belief > thresholds.EVEN else np.nan for index in indices]
    heats = np.array([index.clue.heat for index in indices] + [corner.heat for corner in corners])
    strangers = names[:, None] != names
    first, second = np.nonzero(
        gaps < np.where(strangers, thresholds.AGREE_WIDTHS, thresholds.TWINS_AGREE_WIDTHS)
    )
    pairs = first, second = first[first < second], second[first < second]
    # A faint corner must not take a clear one's place.
    clearness = thresholds.HEAT_WORTH_WIDTHS * (heats[first] + heats[second])
    order = np.lexsort((gaps[pairs] - clearness, strangers[pairs]))
    return zip(*(column[order].tolist() for column in (strangers[pairs], gaps[pairs], *pairs)), strict=True)


def _disagreements(clues: list[Clue]) -> Floats:
    """Return how far each two clues' pointers miss, and how askew they lie, as one gap in card widths."""
    table = np.array(
        [(clue.centre, clue.pointer, clue.frame.down, clue.width, clue.back) for clue in clues], np.complex64
    )
    centres, pointers, downs, widths, backs = table.T
    width, angles, back = (
        np.maximum(widths.real[:, None], widths.real),
        np.angle(downs),
        backs.real > thresholds.EVEN,
    )
    aim, miss = (pointers[:, None] - pointers) / width, (centres[:, None] - centres) / width
    # A miss that stretching both pointers would mend counts for little.
    forgiven = (miss * aim.conj()).real ** 2 / (abs(aim) ** 2 + thresholds.PAIR_STIFFNESS)
    squared = abs(miss) ** 2 + (thresholds.ASKEW_WIDTHS * np.sin(angles[:, None] - angles)) ** 2
    # Nothing but these gaps tells two overlapping backs from one, so for backs nothing is forgiven.
    return np.asarray(
        np.sqrt(np.where(back[:, None] & back, thresholds.BACKS_STRICTER**2 * squared, squared - forgiven))
    )
