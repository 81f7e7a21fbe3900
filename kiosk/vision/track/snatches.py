"""Backs that their owners reach for as soon as they are dealt, before slow frames allow a second reading."""

from collections.abc import Sequence
from weakref import WeakSet

from kiosk.vision.reading import BACK
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.outlines import overlap
from kiosk.vision.track.step import Step
from kiosk.vision.track.stills import Cutout
from kiosk.vision.track.tracks import Track, Tracks


class Snatches:
    def __init__(self, tracks: Tracks, background: Background) -> None:
        self._tracks, self._background = tracks, background
        self._let_go: dict[Track, Cutout] = {}
        """New backs that lay still with no hand on them, a frame ago."""
        self._snatched: WeakSet[Track] = WeakSet()

    def note(self, step: Step) -> dict[Track, Cutout]:
        """Take in one frame, and return the backs that a hand has now reached. They count as laid."""
        new = self._tracks.new if self._background.frame_seconds >= limit.SLOW_FRAME_SECONDS else []
        reached = [card for card in new if step.occlusions.is_near(card.detection, 0)]
        snatched = {card: self._let_go[card] for card in reached if card in self._let_go}
        self._let_go = {
            card: Cutout(step.picture, card.detection, self._background)
            for card in new
            if card not in reached and self._lies_alone(card)
        }
        self._snatched.update(snatched)
        return snatched

    def replaced_by(self, laid: Sequence[Track]) -> list[Track]:
        """Return those in whose place a card has now been laid. The hand was only setting that one down."""
        return [old for old in self._snatched if any(overlap(old.detection, card.detection) for card in laid)]

    def _lies_alone(self, card: Track) -> bool:
        """Whether it is a back that lies still. One that overlaps a lying card may be that card, nudged."""
        piece = card.detection
        apart = not any(overlap(piece, other.detection) for other in self._tracks.lying)
        return (
            card.visible and piece.sure and piece.value == BACK and apart and self._background.is_still(piece)
        )
