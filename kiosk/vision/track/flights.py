"""The evidence that dice were thrown: small things that moved over the felt with no hand on them."""

from collections.abc import Sequence
from typing import NamedTuple

from kiosk.vision.reading import Detection
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.images import Box, Mask
from kiosk.vision.track.occlusions import Occlusions
from kiosk.vision.track.tracks import Track, sizes_apart


class _Flight(NamedTuple):
    seen_at: float
    box: Box
    out_of_reach: bool
    """No hand was near enough to have put it there between two frames."""
    travelled: bool
    """It need not be seen anywhere else: the frames are far apart, or it has changed its face."""


class Flights:
    """Felt that is newly covered. A shadow, a change of focus or a hand that lifts covers none."""

    def __init__(self) -> None:
        self._seen: list[_Flight] = []
        self._in_the_open: list[Track] = []
        self._twitched: list[Detection] = []
        """Where a die in the open came to look different: by a last tip, or only by a shadow."""
        self._things: Mask | bool = True
        """Where the net saw things a frame ago, or everywhere if that is not known."""
        self.last_at = float("-inf")
        self.tipped = False
        """Whether a die that is not a cube was seen to roll from one slant to another."""

    @property
    def first_at(self) -> float:
        return min((one.seen_at for one in self._seen), default=float("inf"))

    @property
    def seconds(self) -> float:
        return self.last_at - self.first_at

    def clear(self) -> None:
        self._seen, self._in_the_open, self._twitched = [], [], []

    def note(
        self, background: Background, occlusions: Occlusions, tracks: Sequence[Track], size: float
    ) -> None:
        self._note_tumbles(background, occlusions, tracks)
        self._note_cover(background, occlusions, tracks, size)

    def note_swivel(self, die: Detection, now: float) -> None:
        self._seen.append(_Flight(now, Box.around(die.outline), True, True))
        self.last_at = now

    def _note_cover(
        self, background: Background, occlusions: Occlusions, tracks: Sequence[Track], size: float
    ) -> None:
        followed = [
            track.detection for track in tracks if track.visible and track.still_since < background.now
        ]
        things, were_things = background.cover.things, self._things
        self._things = things
        free = (
            (background.foreground | (things & images.grown(background.changed, 1)))
            & ~images.grown(occlusions.reach | occlusions.tethered, 1)
            & ~occlusions.shade
            & ~background.mask(followed, 0.4)
        )
        covered = (
            free
            & images.grown(things, 1)
            & ~images.grown(background.last_foreground | background.last_hands, background.is_shaken)
            & (background.foreground | ~images.grown(things & were_things, 1))
        )
        if not covered.any():
            return
        # In a hand's shadow, only the rim and the pips of a white die stand out from a pale cloth.
        covered &= ~images.without_gaps(background.last_hands, 1 + 2 * round(occlusions.square**0.5 / 4))
        covered &= images.grown(images.without_slivers(free), 1)
        for box, _ in images.boxes(covered, limit.LEAST_FLIGHT_AREA * occlusions.square):
            self._add(
                box.scaled(1 / background.zoom),
                background,
                size,
                background.frame_seconds >= limit.SLOW_FRAME_SECONDS,
            )

    def _note_tumbles(self, background: Background, occlusions: Occlusions, tracks: Sequence[Track]) -> None:
        """A die that is read in the open, and next read elsewhere or showing another face, is rolling."""
        now, new = background.now, [track for track in tracks if track.first_seen == background.now]
        self._in_the_open = [
            track for track in self._in_the_open if now - track.read_at < limit.TUMBLE_SECONDS
        ]
        lost = [old for old in self._in_the_open if not (old.visible or occlusions.is_near(old.detection, 0))]
        gone = [old for old in lost if not any(_unmoved(old, track) for track in new)]
        self._twitched += [old.detection for old in lost if old not in gone]
        for track in new:
            piece = track.detection
            if occlusions.may_hold(piece) or not track.visible:
                continue
            self._in_the_open.append(track)
            for old in [old for old in gone if sizes_apart(old.detection, piece) < limit.TUMBLE_SIZES]:
                self._seen.append(_Flight(old.first_seen, Box.around(old.detection.outline), False, False))
                self._add(Box.around(piece.outline), background, piece.size, _turned(old, track))
                self.tipped |= _tipped(old.detection, piece)
        if new:
            self._in_the_open = [track for track in self._in_the_open if track.visible]

    def _add(self, box: Box, background: Background, size: float, travelled: bool) -> None:
        reach = box.grown(hand_reach(background) * size).scaled(background.zoom)
        # Setting a die down takes a moment, so the hand is still by it unless the frames are far apart.
        unseen_seconds = (
            background.frame_seconds if background.frame_seconds > limit.SETTING_DOWN_SECONDS else 0
        )
        alone = background.hand_time(reach.slices) < background.now - 1.5 * unseen_seconds
        # What a hand has just uncovered may stand out only now that its shadow has gone.
        alone &= not background.last_held[box.scaled(background.zoom).grown(1).slices].any()
        self._seen.append(_Flight(background.now, box, alone, travelled))
        self.last_at = background.now

    def lead_to(self, die: Detection, background: Background) -> bool:
        """Whether a die was seen to reach its place by itself, and no hand has long been on it since."""
        since = background.hand_time(background.around(die, -0.2)) - limit.TUMBLE_SECONDS
        near = [(one, one.box.distance(die.x, die.y) / die.size) for one in self._seen if one.seen_at > since]
        landed = any(one.out_of_reach and sizes < 0.6 for one, sizes in near)
        return landed or len({one.seen_at for one, sizes in near if sizes < limit.SLIDE_SIZES}) > 1

    def stirred(self, die: Detection) -> bool:
        """Whether a die gave any sign of moving by itself, though too little to call it thrown."""
        return self.near(Box.around(die.outline), die.size / 2) or any(
            sizes_apart(die, other) < limit.SAME_PLACE_SIZES for other in self._twitched
        )

    def show_travel(self, dice: Sequence[Detection]) -> bool:
        """Whether anything was seen on its way, and not only where it now lies, or need not have been."""
        rolled_in_place = len({one.seen_at for one in self._seen}) >= limit.ROLLING_FRAMES
        return rolled_in_place or any(one.travelled for one in self._seen) or self.stray_from(dice, 0.5)

    def stray_from(self, dice: Sequence[Detection], sizes: float) -> bool:
        """Whether anything flew further than this from all these dice."""
        return any(
            all(one.box.distance(die.x, die.y) > sizes * die.size for die in dice) for one in self._seen
        )

    def were_reached(self, background: Background) -> bool:
        """Whether a hand came onto the dice as they were stopping."""
        last = [one for one in self._seen if self.last_at - one.seen_at < limit.TUMBLE_SECONDS]
        return any(background.hand_time(one.box.scaled(background.zoom).slices) > one.seen_at for one in last)

    def ran_into(self, hands: Mask, background: Background, size: float) -> bool:
        """Whether something flew, after the throw began, right up to a hand that is still there."""
        later = [one for one in self._seen if one.seen_at > self.first_at]
        return any(hands[one.box.grown(1.5 * size).scaled(background.zoom).slices].any() for one in later)

    def near(self, box: Box, pixels: float) -> bool:
        return any(one.box.distance(*box.middle) < pixels for one in self._seen)


def _turned(old: Track, new: Track) -> bool:
    was, now = old.detection, new.detection
    return (was.sure and now.sure and was.name != now.name) or _tipped(was, now)


def _tipped(was: Detection, now: Detection) -> bool:
    """A rolling polyhedron is seldom level, and so seldom sure. But a sliding one keeps its slant."""
    if was.slant is None or now.slant is None or not (was.value and now.value) or was.sides != now.sides:
        return False
    return abs(was.slant - now.slant) > limit.TIPPED_RADIANS + limit.SLANT_RADIANS_A_SIZE * sizes_apart(
        was, now
    )


def _unmoved(old: Track, new: Track) -> bool:
    """Whether a die only looks different, as it does when a shadow falls on it."""
    return sizes_apart(old.detection, new.detection) < limit.SAME_PLACE_SIZES / 2 and not _turned(old, new)


def hand_reach(background: Background) -> float:
    """Return how near, in dice, a hand must be seen to have touched one since the last frame."""
    return 0.5 + limit.HAND_SPEED_SIZES * background.frame_seconds
