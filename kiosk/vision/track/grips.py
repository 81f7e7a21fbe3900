"""Which cards are in somebody's hand, or may be. A held face must not be named."""

from math import inf
from weakref import WeakKeyDictionary, WeakSet

from kiosk.vision.reading import BACK, Detection, Picture
from kiosk.vision.track import edges, fingertips
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.step import Step
from kiosk.vision.track.tracks import Track, Tracks, sizes_apart
from kiosk.vision.track.tremor import Tremors


class Grips:
    def __init__(self, tracks: Tracks, background: Background) -> None:
        self._tracks, self._background = tracks, background
        self.doubtful: list[Track] = []
        """Lying cards that a hand may be holding, though none is seen to reach them."""
        self._fingered_at: WeakKeyDictionary[Track, float] = WeakKeyDictionary()
        self._at_the_edge: WeakSet[Track] = WeakSet()
        self._held: dict[str | None, Detection] = {}
        """Where each card was last read with a hand on it."""
        self._tremors, self._skin_at = Tremors(), -inf

    def rescale(self) -> None:
        self._tremors = Tremors()

    def is_held(self, card: Track, step: Step) -> bool:
        piece, background = card.detection, self._background
        if step.occlusions.holds(piece, limit.SLIVER_SIZES):
            self._held[piece.value] = piece
            return True
        just_handled = (
            background.now - background.hand_time(background.around(piece)) < limit.LETTING_GO_SECONDS
        )
        return piece.value != BACK and (
            step.occlusions.is_slipping_away(piece)
            or (just_handled and self._is_fingered(card, step.picture))
        )

    def note_laid(self, laid: list[Track], trembling: list[Track], picture: Picture) -> None:
        """Keep the list of faces that lie there, but may be in a hand all the same."""
        if self._background.cover.hands.any():
            self._skin_at = self._background.now
        lying = self._tracks.lying
        faces = [card for card in self.doubtful + laid if card in lying and card.detection.value != BACK]
        others = [card.detection for card in lying if card not in faces]
        self._at_the_edge.update(
            card
            for card in faces
            if card in laid and edges.may_be_held(card.detection, others, picture, self._background)
        )
        self.doubtful = [
            card
            for card in faces
            if card in trembling
            or card in self._at_the_edge
            or not card.visible  # The fingers may have gone because they took the card with them.
            or self._is_fingered(card, picture)
        ]

    def may_tremble(self, card: Track, picture: Picture) -> bool:
        if card.detection.value == BACK:
            return False
        lying = [other for other in self._tracks.lying if other not in self.doubtful]
        handled = self._came_with_unseen_fingers(card)
        trembles = self._tremors.may_tremble(card, lying, picture, self._background.now, handled=handled)
        return trembles and not edges.was_left_behind(card.detection, self._background)

    def _came_with_unseen_fingers(self, card: Track) -> bool:
        """Whether a hand was on a card just before it came to its place, but was never seen on it there."""
        piece, background = card.detection, self._background
        # A card that slides to the edge passes for a hand itself, so the net must have seen one too.
        hand_time = min(self._skin_at, background.hand_time(background.around(piece)))
        held_there = self._held.get(piece.value)
        was_let_go = held_there and sizes_apart(held_there, piece) < 2 * limit.SLIVER_SIZES
        # Between the slowest frames, a hand can set a card down and leave without ever being seen on it.
        was_let_go = was_let_go or background.frame_seconds > limit.SLOWEST_FRAME_SECONDS
        return card.first_seen - hand_time < limit.LETTING_GO_SECONDS and not was_let_go

    def _is_fingered(self, card: Track, picture: Picture) -> bool:
        if fingertips.are_on(card.detection, picture):
            self._fingered_at[card] = self._background.now
        return self._background.now - self._fingered_at.get(card, -inf) < limit.TREMBLE_SECONDS
