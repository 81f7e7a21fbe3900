"""The background model: what the bare tray looks like, and so what covers it and what has moved."""

from collections.abc import Sequence

import cv2
import numpy as np

from kiosk.vision.reading import Detection
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.drift import drift, is_shaken
from kiosk.vision.track.hands import Cover, cover
from kiosk.vision.track.images import Blobs, Image, Mask, Warp


class Background:
    """All its images are thumbnails, lined up with the newest frame and lit as the first one was."""

    def __init__(self, view: Image, zoom: float, now: float, hand_odds: float) -> None:
        """`zoom` is the thumbnail's size over the picture's."""
        self.zoom, self.now, self._hand_odds = zoom, now, hand_odds
        self.view = view
        self._take_for_bare(view)
        self.gain = 1.0
        """How much darker the light has become."""
        self.is_relighting = False
        """Whether that is changing fast, as it does while the exposure catches up with a lamp."""
        self.frame_seconds, self.is_shaken = 0.0, False
        self.foreground = self.last_foreground = self.moved = self.edges = self.mask([])
        """All but the tray and soft shadows; the same a frame ago; what has just changed; what is sharp."""
        self.stark = self.black = self.coloured = self.mask([])
        """What differs much from the tray, shadows too; what is far darker; and what no shadow could be."""
        self.guessed = self.mask([])
        """Where the bare tray has never been seen."""
        self.moved_at = np.full(view.shape[:2], now)
        self.hand_at = np.full(view.shape[:2], -np.inf)
        """When each pixel last changed, and when a hand was last over it."""
        self._hands = self.last_hands = self.mask([])
        self._held = self.last_held = self.mask([])
        """What a hand may have had hold of a frame ago, though none was seen."""
        self.unread = ~self.mask([])
        """What has changed since the reader last looked there."""
        self.changed = self._pieces = self.mask([])
        self.levels, self._slack = images.levels(view), 1
        self._cover: Cover | None = None

    @property
    def is_lost(self) -> bool:
        """Whether the newest frame is too unlike the model to be compared with it."""
        relit = not 1 / limit.MOST_GAIN < self.gain < limit.MOST_GAIN
        return relit or images.area(self.foreground & ~self._pieces) > limit.NEW_SCENE_SHARE * images.area(
            ~self._pieces
        )

    @property
    def cover(self) -> Cover:
        """What the net sees on the tray. A likeness of a hand that is part of the table is left out."""
        if self._cover is None:
            self._cover = seen = self._ask_the_net()
            if seen.hands.any():
                blobs = Blobs(seen.hands)
                real = blobs.areas(self.changed) > limit.FEW_SHARE * blobs.areas(seen.hands)
                self._cover = seen._replace(hands=blobs.mask(real))
        return self._cover

    def _ask_the_net(self) -> Cover:
        return cover(self.levels, images.levels(self.bare), self._hand_odds)

    def _take_for_bare(self, bare: Image) -> None:
        self.bare, self.felt = bare, images.usual_colour(bare)
        """The bare tray, and its usual colour."""
        self.felt_levels = np.asarray(images.levels(self.felt[None, None])[0, 0], np.uint8)

    def advance(self, view: Image, now: float, frame_seconds: float) -> Warp | None:
        """Take in the next thumbnail. Return the camera's drift since the last one, if any."""
        self.frame_seconds, self.now = frame_seconds, now
        self.last_hands, self.last_held = self._hands, self._held
        self.view, last_levels = self._relit(view), self.levels
        self.levels, self.last_foreground = images.levels(self.view), self.foreground
        uncovered = ~images.grown(self.changed, 3)
        shaken = self.is_shaken = is_shaken(self.bare, self.view, uncovered)
        warp = drift(self.bare, self.view, uncovered) if shaken else None
        self._slack = limit.SHAKE_PIXELS if shaken and warp is None else 1
        if warp is not None:
            self.bare = images.warped(self.bare, warp, self.view)
            last_levels = images.warped(last_levels, warp, self.levels)
            self.last_foreground, self.guessed = (
                np.asarray(cv2.warpAffine(mask.view(np.uint8), warp, view.shape[1::-1]), bool)
                for mask in (self.foreground, self.guessed)
            )
        self.moved = np.asarray(cv2.max(*images.differences(last_levels, self.levels)) > limit.CHANGE_LEVELS)
        self.moved_at[self.moved] = now
        self._segment()
        if self.moved.any() or not np.array_equal(self.foreground, self.last_foreground):
            self._cover = None
        self.unread |= self.moved | (self.foreground & ~self.last_foreground)
        return warp

    def _relit(self, view: Image) -> Image:
        open_felt = ~self.changed[::8, ::8]
        ratios = (self.bare[::8, ::8] + np.float32(1)) / (view[::8, ::8] + np.float32(1))
        gains = images.median(ratios[open_felt] if open_felt.mean() > 0.2 else ratios.reshape(-1, 3))
        before, self.gain = self.gain, float(gains.mean())
        self.is_relighting = abs(self.gain / before - 1) > limit.RELIGHTING_RATE * self.frame_seconds
        return view if np.abs(gains - 1).max() < 0.01 else cv2.transform(view, np.diag(gains))

    def _segment(self) -> None:
        bare, seen = images.levels(self.bare), self.levels
        brighter, darker = images.differences(bare, seen, self._slack)
        change = cv2.max(brighter, darker)
        self.changed = self.foreground = self.stark = self.black = self.coloured = np.asarray(
            change > limit.CHANGE_LEVELS
        )
        if not self.changed.any():
            return
        # Where a hand was once taken for the tray, plain felt now differs from what is remembered.
        felt = images.usual_colour(bare)
        self.changed &= ~images.near_colour(seen, felt, limit.CHANGE_LEVELS)
        self.edges = np.asarray(images.strongest(images.steepness(seen)) > limit.EDGE_LEVELS)
        dimming = cv2.blur(cv2.addWeighted(bare, 0.5, seen, -0.5, 128), (3, 3))
        blue, green, red = cv2.split(dimming)
        tint = cv2.subtract(cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red))
        tinted = cv2.addWeighted(tint, 2, darker, -limit.SHADOW_TINT_SHARE, 0) > limit.SHADOW_TINT_LEVELS
        new_edges = self.edges & (images.steepness(green) > limit.EDGE_LEVELS / 3)
        black = self.black = np.asarray(darker > limit.DEEPEST_SHADOW_LEVELS)
        self.stark = self.changed & (change > 2 * limit.CHANGE_LEVELS)
        self.coloured = self.changed & (tinted | (brighter > limit.CHANGE_LEVELS)) & ~black
        solid = images.without_gaps(self.coloured | (self.changed & (black | images.grown(new_edges, 2))))
        self.foreground = solid | _enclosed(self.changed & ~solid, solid)

    def note_hands(self, hands: Mask, shade: Mask, held: Mask) -> None:
        self._hands, self._held, self.hand_at[hands | shade] = hands, hands | held, self.now

    def learn(self, pieces: Mask, furniture: Mask) -> None:
        """Bring the bare tray up to date, except under pieces. `furniture` becomes part of it at once."""
        share = 1 - np.exp(-self.frame_seconds / limit.LEARNING_SECONDS)
        bare = cv2.addWeighted(self.bare, 1 - share, self.view, share, 0)
        covered = images.grown(self.changed | self.cover.hands, 2) | pieces
        cv2.copyTo(self.bare, covered.view(np.uint8), bare)
        if furniture.any():
            furniture = images.grown(furniture, 2) & ~pieces
            cv2.copyTo(self.view, furniture.view(np.uint8), bare)
            self._cover = None
        self._pieces = pieces
        self.guessed = self.guessed & covered & ~furniture
        self._take_for_bare(bare)

    def forget(self, where: Mask) -> None:
        """Suppose that there is plain felt in a place that the model had wrong."""
        if where.any():
            self._take_for_bare(
                cv2.inpaint(self.bare, images.grown(where, 1).view(np.uint8), 2, cv2.INPAINT_TELEA)
            )
            self.guessed, self._cover = self.guessed | where, None
            self._segment()

    def arms_on(self, these: Mask, pieces: Mask) -> Mask:
        """Mark what reaches some of the pieces from the picture's edge, by one frame's colours alone."""
        # On a crowded tray, more of the rim shows than of the felt.
        felt = images.usual_colour(self.levels, ~pieces & ~images.rim(pieces.shape, 8))
        unlike_felt = ~images.near_colour(self.levels, felt, 2 * limit.CHANGE_LEVELS)
        bulk = images.without_slivers(unlike_felt & ~pieces & ~images.rim(pieces.shape, 6), 7)
        blobs = Blobs(bulk)
        at_edge = blobs.areas(images.rim(pieces.shape, 7) & bulk)
        arms = (at_edge > 0) & (at_edge < limit.WIDEST_ARM_SHARE * max(pieces.shape))
        sleeves = images.grown(blobs.mask(arms & (blobs.areas(images.grown(these, 2)) > 0)), 6) & unlike_felt
        hands = Blobs(self._ask_the_net().hands)
        return sleeves | images.grown(hands.mask(hands.areas(images.grown(these, 2)) > 0), 2)

    def mask(self, pieces: Sequence[Detection], spill: float = 0) -> Mask:
        return images.outlines(self.view.shape, pieces, self.zoom, spill)

    def around(self, piece: Detection, sizes: float = 0) -> tuple[slice, slice]:
        """Return the slices of a thumbnail that hold a piece, and this many of its sizes on each side."""
        return images.place(piece.outline, sizes * piece.size, self.zoom)

    def is_unchanged(self, piece: Detection) -> bool:
        """Whether a piece's place looks as the bare tray does."""
        return self._share(self.foreground, piece) < limit.UNCHANGED_SHARE

    def is_still(self, piece: Detection) -> bool:
        """Whether a piece's place looks as it did a frame ago."""
        return self._share(self.moved, piece) < limit.FEW_SHARE

    def stands_out(self, piece: Detection) -> bool:
        """Whether most of a piece differs from the bare tray."""
        return self._share(self.foreground, piece) > limit.STANDING_OUT_SHARE

    def has_a_thing(self, piece: Detection) -> bool:
        """Whether the net sees something solid in most of a piece's place."""
        return self._share(self.cover.things, piece) > limit.STANDING_OUT_SHARE

    def is_bare(self, piece: Detection) -> bool:
        """Whether a piece's place holds nothing that stands out as a piece would, or that the net sees."""
        solid = (self.foreground & images.grown(self.stark, 1)) | self.cover.things | self.cover.hands
        return self._share(solid, piece) < limit.BARE_SHARE

    def is_unread(self, piece: Detection) -> bool:
        """Whether a piece's place has changed since the reader last looked there."""
        return self._share(self.unread, piece) > limit.BARE_SHARE

    def has_its_colour(self, piece: Detection) -> bool:
        """Whether the bare tray has a piece's colour in the middle of its place."""
        middle = self.around(piece, -0.2)
        if not self.view[middle].size:
            return False
        now, bare = (np.array(cv2.mean(images.levels(image[middle]))) for image in (self.view, self.bare))
        return bool(np.abs(now - bare).max() < limit.EDGE_LEVELS)

    def has_its_blur(self, piece: Detection) -> bool:
        """Whether the bare tray has a tinge of a piece's colour in its place, as if it lay there blurred."""
        middle, surroundings = self.around(piece, -0.2), self.around(piece, 1.5)
        if not self.view[middle].size:
            return False
        felt = images.median(self.bare[surroundings].reshape(-1, 3))
        now, then = (np.subtract(cv2.mean(image[middle])[:3], felt) for image in (self.view, self.bare))
        return bool(now @ then > limit.BLURRED_CONTRAST * (now @ now))

    def hand_time(self, place: tuple[slice, slice]) -> float:
        """Return when a hand was last over any of a place."""
        return float(self.hand_at[place].max(initial=-np.inf))

    def _share(self, mask: Mask, piece: Detection) -> float:
        own = self.mask([piece])
        return images.area(mask & own) / max(1, images.area(own))


def _enclosed(dim: Mask, solid: Mask) -> Mask:
    """Mark the dim patches that sharp edges mostly ring, as they do a dark hand on wood but no shadow."""
    if not dim.any():
        return dim
    blobs = Blobs(dim)
    walled, open_ = (blobs.areas(dim & images.grown(beyond, 1)) for beyond in (solid, ~(solid | dim)))
    return blobs.mask(walled > limit.ENCLOSED_RATIO * open_)
