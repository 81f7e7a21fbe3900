"""What covers the tray besides cards and dice: hands, and loose things that have no hand on them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.images import Blobs, Mask
from kiosk.vision.track.tracks import Track


class Occlusions:
    """One frame's foreground, sorted. A hand is what the net sees as one, or what is bulky or reaches in."""

    def __init__(
        self, background: Background, tracks: Sequence[Track], size: float, scale: limit.Scale
    ) -> None:
        self._background, self._scale = background, scale
        self.square = (size * background.zoom) ** 2
        """The area of one size, in the thumbnail's pixels."""
        self.pieces = self._mask([track for track in tracks if track.visible])
        self._new = self._mask([track for track in tracks if track.visible and not track.lying])
        hands = background.cover.hands
        without_false_hands = self._without_dice if scale.reads_in_motion else self._without_likenesses
        self._skin = without_false_hands(hands, tracks)
        self.unexplained = (background.foreground | self._skin) & ~self.pieces
        self.hands = self.reach = self.loose = self.unexplained
        """Hands, sleeves and cups; those with all that they touch; and the rest of what is unexplained."""
        if self.unexplained.any() or self._skin.any():
            lying = [track for track in tracks if track.lying]
            fingered = [track for track in lying if track.visible and track.likeness < limit.UNTOUCHED_LOOK]
            self._sort(self._mask([track for track in lying if not track.visible]), self._mask(fingered))

    def _mask(self, tracks: Sequence[Track]) -> Mask:
        return self._background.mask([track.detection for track in tracks], self._scale.spill_sizes)

    def _without_dice(self, hands: Mask, dice: Sequence[Track]) -> Mask:
        """Leave out a row of dice that passes for fingertips, and a long shadow that passes for a finger."""
        if not hands.any():
            return hands
        blobs, dark = Blobs(hands), self._background.stark & ~self._background.coloured
        sure = [die.detection for die in dice if die.visible and die.detection.sure]
        areas = blobs.areas(hands)
        is_dice = blobs.areas(hands & self._background.mask(sure, 0.1)) >= (1 - limit.BARE_SHARE) * areas
        return blobs.mask(~is_dice & (blobs.areas(dark) < limit.SHADOW_SHARE * areas))

    def _without_likenesses(self, hands: Mask, cards: Sequence[Track]) -> Mask:
        """Leave out what only looks like a hand, and would hold any card beside it for good.

        That is a row of backs, a court card, or grain that was taken for an arm when watching began. On
        a new face the net is believed until that has lain quite still, since fingers may hold it.
        """
        if not hands.any():
            return hands
        blobs, background = Blobs(hands), self._background

        def is_mostly(mask: Mask, share: float = 1 / 2) -> NDArray[np.bool_]:
            return blobs.areas(hands & mask) >= share * blobs.areas(hands)

        # A real hand can be read as a card too, but not surely.
        sure = [card for card in cards if card.visible and card.detection.sure]
        known = [card for card in sure if card.lying or card.detection.value == BACK]
        is_still = is_mostly(background.now - background.moved_at >= limit.STEADY_SECONDS, 1)
        is_cards = is_mostly(self._mask(sure), 1 - limit.BARE_SHARE)
        is_cards &= is_still | is_mostly(self._mask(known))
        is_table = is_still & is_mostly(background.guessed & ~background.foreground)
        return blobs.mask(~(is_cards | is_table))

    def _sort(self, disturbed: Mask, fingered: Mask) -> None:
        """A hand runs on through new pieces and through those that it may partly cover."""
        background = self._background
        seen = background.cover._replace(hands=self._skin)
        bulk = images.without_slivers(self.unexplained)
        between = self.unexplained & images.grown(self._new, 2)
        blobs = Blobs(images.grown(bulk | seen.hands, 1) | self._new | between | fingered)
        strange = bulk & ~disturbed
        areas = blobs.areas(strange)
        is_hand = areas >= self._scale.hand_area * self.square
        # The net may miss a hand, so what reaches in is one too. Dice that roll in are known for things.
        limbs = strange
        if self._scale.reads_in_motion:
            were_hands = blobs.areas(strange & background.last_hands) > limit.FINGERTIP_PIXELS
            # Unread, dice and their long shadows can pass for a hand. Once they are read, only shade is left.
            is_shade = (
                blobs.areas(seen.hands | (strange & background.coloured)) < self.square * limit.FEW_SHARE
            )
            were_hands &= ~(is_shade & (blobs.areas(background.last_hands & self._new) > self.square))
            limbs = strange & (blobs.mask(were_hands) | ~images.grown(seen.things, 2))
            # The last of a hand is still one. But between slower frames, dice may have taken its place.
            if background.frame_seconds < limit.SETTING_DOWN_SECONDS / 3:
                is_hand |= were_hands & (blobs.areas(strange & images.rim(bulk.shape, 1)) > 0)
        else:  # A strip that lies quite still beside a card is that card, badly outlined.
            stirred = background.now - background.moved_at < limit.LETTING_GO_SECONDS
            limbs = strange & blobs.mask(
                (blobs.areas(strange & stirred) > 0) | (areas > limit.STRIP_AREA * self.square)
            )
        at_the_edge = blobs.areas(limbs & images.rim(bulk.shape, 4)) > 0
        is_hand |= at_the_edge & (
            (blobs.areas(limbs & background.coloured) >= self._scale.finger_area * self.square)
            | (blobs.areas(limbs) >= self._scale.dark_finger_area * self.square)
        )
        # A tower holds no die that stops against it, and a phone no card. An arm comes from the edge.
        stirred = background.now - background.moved_at < limit.CLUTTER_SECONDS
        in_doubt = ~seen.things & (background.now - background.moved_at < self._scale.furniture_seconds)
        is_lively = blobs.areas(strange & (stirred | in_doubt)) > areas / 3
        is_hand &= is_lively if self._scale.reads_in_motion else is_lively | at_the_edge
        self.reach = blobs.mask(is_hand | (blobs.areas(seen.hands) > limit.FINGERTIP_PIXELS))
        self.hands = self.reach & (bulk | seen.hands)
        self.loose = self.unexplained & ~images.grown(self.reach, 1)

    @cached_property
    def shade(self) -> Mask:
        """Large dark patches: a hand's shadow, or a hand that is only darker than the felt."""
        dark = self._background.stark & ~self.pieces & ~self._background.coloured
        side = 1 + 2 * round(limit.PALM_SIZES * self.square**0.5 / 2)
        return images.without_slivers(dark, side) if images.area(dark) > side**2 else self.hands

    @cached_property
    def tethered(self) -> Mask:
        """What is joined to the picture's edge. Fingers that barely reach in can pass for dice or shade."""
        background = self._background
        rim = images.rim(background.view.shape, 2)
        if not (at_the_edge := background.foreground & rim).any():
            return at_the_edge
        solid = images.without_slivers(background.foreground & ~(self.pieces & ~self._new))
        blobs = Blobs(images.grown(solid, 1))
        return blobs.mask(blobs.areas(solid & rim) > 0)

    def may_hold(self, piece: Detection) -> bool:
        """Whether a hand is on a piece, or anything else that reaches it from the picture's edge."""
        return self.holds(piece) or bool(self.tethered[self._background.around(piece, -0.2)].any())

    def holds(self, piece: Detection, within_sizes: float = 0) -> bool:
        """Whether a hand is on a piece, or on a new one that touches it."""
        if not self.reach[self._background.around(piece, within_sizes)].any():
            return False
        return bool((self.reach & self._background.mask([piece], within_sizes)).any())

    def is_slipping_away(self, card: Detection) -> bool:
        """Whether the last of a hand is still by a card, having all but left the picture."""
        background = self._background
        place = background.around(card, limit.NEARLY_UNDER_SIZES)
        at_the_edge = self.unexplained & images.rim(background.view.shape, 1)
        was_a_hand = background.now - background.hand_at[place] < limit.EPISODE_SECONDS
        return bool((at_the_edge[place] & was_a_hand).any())

    @property
    def grip_something(self) -> bool:
        """Whether a hand is on a thing that has not been read, such as a card that it mostly covers."""
        gripped = self._background.cover.things & self.reach & ~self.pieces
        return bool(self._skin.any()) and images.area(gripped) > limit.STRIP_AREA * self.square

    def is_near(self, piece: Detection, sizes: float) -> bool:
        return bool(self.hands[self._background.around(piece, sizes)].any())

    def stirs(self, pieces: Sequence[Detection]) -> bool:
        """Whether anything is rolling or sliding, or a hand is busy over these pieces."""
        over = (
            self.hands & self._background.mask(pieces, limit.NEARLY_UNDER_SIZES)
            if self.hands.any()
            else self.hands
        )
        return images.area(self._background.moved & (self.loose | over)) > limit.STIR_AREA * self.square

    @property
    def is_calm(self) -> bool:
        """Whether nothing has moved for a while, and nothing is waiting to become part of the table."""
        lately = self._background.now - self._background.moved_at < limit.EPISODE_SECONDS
        return images.area(lately | images.without_slivers(self.unexplained)) < limit.STIR_AREA * self.square

    def furniture(self, remembered: Sequence[Detection], *, busy: bool) -> Mask:
        """Mark what has lain still long enough to be part of the table, or was never there at all.

        That is never a hand on a new piece, however long it is held, what hides a remembered one,
        or, while something is `busy` settling, a small thing that may be part of it.
        """
        background, there = self._background, self.unexplained
        if not there.any():
            return there
        still_seconds = background.now - background.moved_at
        blobs = Blobs(images.grown(there, 1))

        def still_for(seconds: float) -> Mask:
            return blobs.areas(there & (still_seconds < seconds)) <= blobs.areas(there) / 200

        if not (resting := still_for(limit.GHOST_SECONDS))[1:].any():
            return np.zeros_like(there)
        border = there & images.grown(~background.foreground, 1)
        sharp = blobs.areas(border & images.grown(background.edges, 1))
        ghosts = resting & (sharp < limit.GHOST_EDGE_SHARE * blobs.areas(border))
        ghosts &= blobs.areas(self._skin) == 0  # A hand of the table's colour has no sharp border either.
        old = np.where(
            blobs.areas(self.hands) > 0,
            still_for(self._scale.furniture_seconds) & (blobs.areas(self._new) == 0),
            still_for(limit.CLUTTER_SECONDS) & (not busy),
        )
        read = blobs.areas(there & background.unread) <= limit.FEW_SHARE * blobs.areas(there)
        return blobs.mask(
            (ghosts & (read | (blobs.areas(there) < self.square / 2))) | old
        ) & ~background.mask(remembered, self._scale.spill_sizes)
