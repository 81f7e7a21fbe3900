"""Telling a back that is put back after a peek from a further card: by its place, and by who laid it."""

from collections.abc import Sequence
from math import dist

from kiosk.inputs.places import PUT_BACK_WIDTHS, among
from kiosk.vision.reading import Detection, Point
from kiosk.vision.track.settled import Reach

SEAT_WIDTHS = 2
"""How far apart, along the picture's edge, one person's hands reach in."""


class Peeks:
    def __init__(self) -> None:
        self._places: list[Detection] = []
        """Wherever the hand has had a back."""
        self._takers: list[Point] = []
        """Where the hands came from that took its missing backs."""

    def further(
        self, before: Sequence[Detection], backs: Sequence[Detection], reaches: Sequence[Reach]
    ) -> int:
        """Return how many of these backs cannot be ones that were picked up."""
        if elsewhere := sum(not among(back, self._places, PUT_BACK_WIDTHS) for back in backs):
            return elsewhere
        new = [back for back in backs if not among(back, before)] or backs
        by_a_taker = any(
            among(one.card, new) and dist(one.seat, taker) < SEAT_WIDTHS * one.card.size
            for one in reaches
            for taker in self._takers
        )
        return int(bool(self._takers) and not by_a_taker)

    def note_taken(self, gone: Sequence[Detection], reaches: Sequence[Reach]) -> None:
        self._takers += [one.seat for one in reaches if among(one.card, gone)]

    def note_all_returned(self) -> None:
        self._takers = []

    def note_places(self, backs: Sequence[Detection]) -> list[Detection]:
        """Return the backs that lie where none has before."""
        new = [back for back in backs if not among(back, self._places)]
        self._places += new
        return new
