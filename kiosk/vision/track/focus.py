"""Noticing that the lens is hunting, by the cards that already lie on the tray."""

from collections.abc import Mapping

from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.step import Step
from kiosk.vision.track.stills import Cutout
from kiosk.vision.track.tracks import Track


class Focus:
    def __init__(self) -> None:
        self._lost_at: float | None = None

    def is_hunting(self, cutouts: Mapping[Track, Cutout], step: Step, now: float) -> bool:
        """Whether every card in the open has lately become blurred. A lens that stays so is put up with."""
        there = (card for card in cutouts if not card.left_bare)  # The table's own grain may be soft.
        in_the_open = (card for card in there if not step.occlusions.is_near(card.detection, 0))
        blurred = (cutouts[card].is_blurred(step.picture, card.detection) for card in in_the_open)
        if not (next(blurred, False) and all(blurred)):
            self._lost_at = None
            return False
        if self._lost_at is None:
            self._lost_at = now
        return now - self._lost_at < limit.HUNTING_SECONDS
