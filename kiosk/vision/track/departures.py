"""What has become of a lying card that no longer looks as it did: it is covered, blurred, or gone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from weakref import WeakSet

import numpy as np

from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.outlines import is_flat, nearly_under, overlap, share_beyond
from kiosk.vision.track.step import Step
from kiosk.vision.track.stills import Cutout
from kiosk.vision.track.tracks import Track, Tracks, is_a_face, is_unmistakable, shifted, sizes_apart


class Departures:
    def __init__(self, tracks: Tracks, background: Background, cutouts: Mapping[Track, Cutout]) -> None:
        self._tracks, self._background, self._cutouts = tracks, background, cutouts
        self._seen_under: WeakSet[Track] = WeakSet()

    def note(self) -> None:
        """Note the cards whose places have shown felt, and those that have been read under another."""
        for old in self._tracks.lying:
            old.left_bare = not old.visible and (old.left_bare or self._is_lifted(old.detection))
            if old.visible or old.left_bare:
                self._seen_under.discard(old)
            elif self._is_read_under_another(old.detection):
                self._seen_under.add(old)

    def _is_read_under_another(self, piece: Detection) -> bool:
        """Whether two backs are read at once where this one lay. The reader soon gives up on the lower.

        It also reads one back as two now and then, but as parts, or within its outline, or bent.
        """
        new = [card.detection for card in self._tracks.new if card.visible]
        whole = [card for card in new if card.size > limit.LEAST_WHOLE_SIZES * piece.size]
        backs = [back for back in whole if back.value == piece.value == BACK and nearly_under(piece, back)]
        tops = [back for back in backs if back.size > (1 - limit.SLIVER_SIZES) * piece.size]
        return len(backs) > 1 and any(share_beyond(top, piece) > 2 * limit.SLIVER_SIZES for top in tops)

    def drop_the_gone(self, laid: list[Track], step: Step) -> bool:
        """Drop the cards that have gone, and any of those just `laid` that only echo one that has not.

        Returns whether a card has yet to be looked for.
        """
        tracks, background, undecided = self._tracks, self._background, False
        for old in tracks.lying:
            piece = old.detection
            over = sorted(
                (card for card in laid if overlap(piece, card.detection)),
                key=lambda card: sizes_apart(piece, card.detection),
            )
            if old.visible and self._has_slid_out(old, step):
                old.lost_at = background.now
            if not over and (old.visible or self._is_covered(piece, laid, step)):
                continue
            bare = background.is_unchanged(piece) or self._is_bare(old)
            if not (over or bare) and background.is_unread(piece):
                undecided = True
            elif not bare and self._is_still_there(old, over, step):
                old.look, old.lost_at = tracks.look(step.picture, piece), None
                echoes = [
                    card
                    for card in over
                    if card.detection.value is None and nearly_under(piece, card.detection)
                ]
                laid = [card for card in laid if card not in echoes]
                tracks.drop(echoes)
            else:
                _hand_on(old, over, laid)
                tracks.drop([old])
        return undecided

    def _is_bare(self, old: Track) -> bool:
        """Whether a card's place shows only felt, apart from the lying cards that overlapped it."""
        background = self._background
        others = [card.detection for card in self._tracks.lying if card.visible and card is not old]
        own = background.mask([old.detection])
        open_ = own & ~background.mask(others, 2 * limit.SCALES["cards"].spill_sizes)
        return images.area(open_) > limit.LIFTED_SHARE * images.area(own) and (
            images.area(open_ & background.foreground) < limit.UNCHANGED_SHARE * images.area(open_)
        )

    def _has_slid_out(self, old: Track, step: Step) -> bool:
        """Whether felt shows where part of a covered card did. Its look is mostly the card on top of it."""
        piece, background = old.detection, self._background
        stirred_at = background.moved_at[background.around(piece)].max(initial=-inf)
        return (
            background.now - stirred_at < limit.LETTING_GO_SECONDS
            and any(one is not old and overlap(piece, one.detection) for one in self._tracks.lying)
            and self._cutouts[old].remains(step.picture, piece, [], [], background).shrank
        )

    def _is_lifted(self, card: Detection) -> bool:
        """Whether much of a card's place shows felt, as it does while the card is being turned over."""
        place = self._background.mask([card])
        return images.area(place & ~self._background.foreground) > limit.LIFTED_SHARE * images.area(place)

    def _is_covered(self, piece: Detection, laid: list[Track], step: Step) -> bool:
        """Whether a hand, or a card that is not yet laid, hides what has become of a card."""
        background = self._background
        coming = any(overlap(piece, card.detection) for card in self._tracks.new if card not in laid)
        handled = (
            step.occlusions.is_near(piece, 0)
            and (step.occlusions.hands & background.mask([piece], 0.1)).any()
        )
        return bool(coming or handled) and not background.is_unchanged(piece)

    def _is_still_there(self, old: Track, over: list[Track], step: Step) -> bool:
        """Whether a card that the reader no longer names is only out of focus, or under another."""
        piece = old.detection
        if is_a_face(piece) and any(card.detection.value == piece.value for card in over):
            return False
        if (
            over and old.confirmed_at and old.confirmed_at == over[0].confirmed_at
        ):  # The reader saw both at once.
            return True
        if over and old in self._seen_under:
            return True
        is_in_plain_view = old.visible and is_unmistakable(piece)
        if is_in_plain_view and not any(nearly_under(piece, card.detection) for card in over):
            return True
        if over and self._was_turned(old, over[0].detection):
            return False
        near = [
            card for card in self._tracks.all if card is not old and sizes_apart(piece, card.detection) < 2
        ]
        replaced = bool(over) and nearly_under(piece, over[0].detection)
        if not (replaced and is_a_face(over[0].detection)):  # A card that is under this one hides none of it.
            near = [card for card in near if not _was_dealt_on(piece, card.detection, near)]
        over = over[:1] if replaced else [card for card in over if card in near]
        beside = [
            card.detection
            for card in near
            if card not in over and (card.visible or not overlap(piece, card.detection))
        ]
        on_top = [card.detection for card in over]
        remains = self._cutouts[old].remains(step.picture, piece, on_top, beside, self._background)
        if remains.untouched:  # It is this card outlined anew, or one that was under it all along.
            return piece.sure and all(card.sure and card.value != piece.value for card in on_top)
        unmoved = remains.grew and is_flat(piece) and not old.left_bare
        if unmoved and len(over) == 1 and nearly_under(piece, top := on_top[0]):
            # The reader takes two cards that all but coincide for one, and gives an outline round both.
            steps = (
                min((np.subtract(new, corner) for new in top.outline), key=np.linalg.norm)
                for corner in piece.outline
            )
            right, down = max(steps, key=np.linalg.norm).tolist()
            over[0].detection = replace(
                shifted(piece, right, down), value=top.value, sure=top.sure, track=top.track
            )
            over[0].look = self._tracks.look(step.picture, over[0].detection)
            return True
        return remains.still_shows

    def _was_turned(self, old: Track, top: Detection) -> bool:
        """Whether a face lies squarely in the place of a back that was lifted, or that it was taken for."""
        replaced = old.detection.value == BACK and (old.left_bare or (old.visible and top.sure))
        return replaced and is_a_face(top) and sizes_apart(old.detection, top) < 2 * limit.SLIVER_SIZES


def _was_dealt_on(back: Detection, face: Detection, near: Sequence[Track]) -> bool:
    """Whether a back came after a face, and so shows where the two overlap. Identities only ever rise."""
    if back.value != BACK or not is_a_face(face):
        return False
    twins = (card.detection.track or 0 for card in near if card.detection.value == face.value)
    return min(twins) < (back.track or 0)


def _hand_on(old: Track, over: Sequence[Track], laid: Sequence[Track]) -> None:
    """Give a card's identity to the new track that is the same card, if one is."""
    piece = old.detection
    heirs = [card for card in (laid if is_a_face(piece) else over) if card.detection.value == piece.value]
    if heirs:
        heirs[0].succeed(old)
    elif over and piece.sure and not over[0].detection.sure and old.resembles(over[0]):
        over[0].succeed(old)  # It looks as it did, so it keeps its name while the reader wavers.
        over[0].detection = replace(over[0].detection, value=piece.value, sure=True)
