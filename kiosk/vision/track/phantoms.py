"""What the reader takes for a card and is none: print on the felt, a glass, or parts of other cards."""

from collections.abc import Mapping

from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.outlines import lies_well_on, nearly_under, overlap
from kiosk.vision.track.step import Step
from kiosk.vision.track.stills import Cutout
from kiosk.vision.track.tracks import Track, Tracks, is_a_face, is_unmistakable, sizes_apart


class Phantoms:
    def __init__(self, tracks: Tracks, background: Background) -> None:
        self._tracks, self._background, self._opened_at = tracks, background, background.now

    def is_print(self, card: Track, size: float) -> bool:
        """Whether this is only a mark on the felt, a glass, or far smaller than the cards that lie there."""
        piece = card.detection
        if is_unmistakable(piece):
            return False
        if piece.value is None and self.is_round(piece):
            return True
        if piece.size < limit.LEAST_CARD_SIZES * size and any(
            is_unmistakable(one.detection) for one in self._tracks.lying
        ):
            return True
        return card.first_seen - self._opened_at > limit.EPISODE_SECONDS and self._background.is_unchanged(
            piece
        )

    def is_round(self, thing: Detection) -> bool:
        background = self._background
        return images.is_a_disc(background.foreground[background.around(thing, limit.NEARLY_UNDER_SIZES)])

    def is_echo(self, card: Track, cutouts: Mapping[Track, Cutout], step: Step) -> bool:
        """Whether this is made of parts of other cards, and covers no felt of its own.

        A face's index may be given a neighbour's corners, and another name too if it is partly covered.
        The near corners of two backs may make a small third. But the middle card of a fan is no echo.
        """
        piece, background, lying = card.detection, self._background, self._tracks.lying
        if any(not old.visible and nearly_under(piece, old.detection) for old in lying):
            return False
        others = [one.detection for one in self._tracks.all if one.visible and one is not card]
        is_small = not is_a_face(piece) and piece.size < limit.LEAST_WHOLE_SIZES * step.size
        if not (is_small or any(self._repeats(card, old, cutouts[old], others, step) for old in lying)):
            return False
        own = background.mask([piece])
        fresh = own & background.foreground & ~background.mask(others, limit.SLIVER_SIZES)
        return images.area(fresh) < limit.UNCHANGED_SHARE * images.area(own)

    def _repeats(self, card: Track, old: Track, cutout: Cutout, others: list[Detection], step: Step) -> bool:
        """Whether a new card is read on a lying one, and has its face or has changed none of its pixels."""
        piece, known = card.detection, old.detection
        if not (old.visible and known.sure and overlap(piece, known)):
            return False
        if is_a_face(piece) and known.value == piece.value:
            return True
        if is_a_face(piece) and card.first_seen <= cutout.taken_at:
            return False  # It was there when those pixels were taken.
        may_repeat = _may_misname if is_a_face(piece) else _may_halve
        if not (may_repeat(piece, known) and lies_well_on(piece, known)):
            return False
        if not is_a_face(piece):  # Other echoes of the same back would leave nothing of it to compare.
            others = [one.detection for one in self._tracks.lying if one.visible]
        beside = [one for one in others if one is not known]
        with_shadows = 2 * limit.SCALES["cards"].spill_sizes
        return cutout.remains(step.picture, known, [piece], beside, self._background, with_shadows).untouched


def _may_misname(face: Detection, known: Detection) -> bool:
    """Whether a face may be a known card's partly covered index, given a neighbour's corners."""
    return is_unmistakable(known) and not nearly_under(face, known)


def _may_halve(piece: Detection, known: Detection) -> bool:
    """Whether a piece may be part of a known back. Further off, it may be the middle one of a row."""
    return known.value == BACK and sizes_apart(piece, known) <= limit.SAME_PLACE_SIZES
