"""When and where the reader is run: only on what has changed, so a crowded tray costs no more."""

from itertools import combinations
from math import inf
from statistics import median
from typing import Protocol

from kiosk.vision.detect.viewpoint import Viewpoint
from kiosk.vision.reading import Detection, Kind, Picture, Reading
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.images import Box
from kiosk.vision.track.occlusions import Occlusions
from kiosk.vision.track.outlines import with_halves_joined
from kiosk.vision.track.tracks import Track, Tracks, is_unmistakable, shifted, sizes_apart


class Reads(Protocol):
    @property
    def kind(self) -> Kind: ...

    def read(
        self, picture: Picture, size: float | None = None, viewpoint: Viewpoint | None = None
    ) -> Reading: ...


class Search:
    def __init__(self, reader: Reads, tracks: Tracks, scale: limit.Scale) -> None:
        self._reader, self._tracks, self._scale = reader, tracks, scale
        self._size: float | None = None
        self._read_at = self._hunted_at = self._swept_at = -inf

    def size(self, picture: Picture) -> float:
        """Return the size of the pieces last read or, before any has been, a guess."""
        return self._size or self._scale.usual_size_share * max(picture.shape[:2])

    def rescale(self, by: float) -> None:
        self._size = self._size and self._size * by

    def read(
        self, picture: Picture, background: Background, occlusions: Occlusions, viewpoint: Viewpoint
    ) -> bool:
        """Read whatever wants it, and give that to the tracks. Return whether anything did."""
        now, everything = background.now, Box(0, 0, *picture.shape[1::-1])
        wanted = [
            Box.around(track.detection.outline)
            for track in self._tracks.all
            if track.wants_reading(now)
            and (
                self._scale.reads_in_motion
                or not occlusions.holds(track.detection)
                or _has_come_to_rest(track, background)
            )
        ]
        changed, unexplained = self._things(background, occlusions, reading_anyway=bool(wanted))
        changed += self._passed_over(background, occlusions)
        # Something that the reader passed over may be a piece of another size.
        hunt = bool(unexplained and self._size) or bool(background.unread.all())
        wanted = [everything] if background.unread.all() else wanted + changed + unexplained * hunt
        if not wanted:
            return False
        searched, size = (
            Box.around(corner for box in wanted for corner in box.corners),
            None if hunt else self._size,
        )
        margin = limit.WIDE_MARGIN_SIZES if self._has_a_pile(now) else limit.CROP_MARGIN_SIZES
        rows, columns = (searched.grown(margin * size) if size else everything).slices
        if not picture[rows, columns].size:
            return False
        reading = self._reader.read(
            picture[rows, columns], size, viewpoint.cropped(columns.start, rows.start)
        )
        found = [shifted(piece, columns.start, rows.start) for piece in reading.objects]
        found = [
            piece
            for piece in with_halves_joined(found, self._size or 0)
            if searched.distance(piece.x, piece.y) < limit.SAME_PLACE_SIZES * piece.size / 2
        ]
        if not any(piece.value for piece in found):  # The reader doubts any distinct thing, even a hand.
            found = [piece for piece in found if not occlusions.is_near(piece, 0)]
        if self._scale.reads_in_motion:
            found = [piece for piece in found if not self._is_a_prop(piece, picture, background)]
        self._tracks.note(found, searched, picture, now)
        background.unread[searched.scaled(background.zoom).slices] = False
        self._read_at, self._hunted_at = now, now if hunt else self._hunted_at
        # A tipping die looks small.
        at_rest = [track.detection for track in self._tracks.new if track.is_at_rest]
        if sizes := [piece.size for piece in (at_rest if self._size else found) if is_unmistakable(piece)]:
            self._size = median(sizes)
        return True

    def _is_a_prop(self, thing: Detection, picture: Picture, background: Background) -> bool:
        """Whether a thing with no name is far larger than a die, and a hand has been there: a cup, say."""
        handled = background.hand_time(background.around(thing, 1 / 2)) > background.now - limit.CUP_SECONDS
        return handled and not thing.value and thing.size > limit.PALM_SIZES * self.size(picture)

    def _has_a_pile(self, now: float) -> bool:
        """Whether new cards seem to overlap. The corners of a neighbour that a crop cuts can pass for one."""
        new = [track.detection for track in self._tracks.new if track.wants_reading(now)]
        return not self._scale.reads_in_motion and any(
            sizes_apart(one, other) < 1 for one, other in combinations(new, 2)
        )

    def _passed_over(self, background: Background, occlusions: Occlusions) -> list[Box]:
        """Return, now and then, where a hand has been. It may have left a card of the table's colour."""
        if self._scale.reads_in_motion or background.now - self._swept_at < limit.SWEEP_SECONDS:
            return []
        calm = background.now - background.moved_at > limit.EPISODE_SECONDS / 2
        places = images.boxes(
            images.without_gaps(background.unread & calm & ~occlusions.pieces & ~occlusions.hands),
            occlusions.square / 2,
        )
        self._swept_at = background.now if places else self._swept_at
        return [box.scaled(1 / background.zoom) for box, _ in places]

    def _things(
        self, background: Background, occlusions: Occlusions, *, reading_anyway: bool
    ) -> tuple[list[Box], list[Box]]:
        """Return what has changed since it was read, and what has lain unexplained since."""
        now, waited, changed, unexplained = background.now, background.now - self._read_at, [], []
        distinct = images.grown(background.stark, 2) | images.without_slivers(occlusions.loose, 5)
        things = occlusions.hands | (occlusions.loose & distinct)
        for box, area in images.boxes(images.grown(things, 1), 2 * limit.STIR_AREA * occlusions.square):
            own, few = things[box.slices], limit.FEW_SHARE * area
            rested = now - background.moved_at[box.slices][own]
            if images.area(rested == 0) < few:
                due = True
            elif area > self._scale.hand_area * occlusions.square:
                due = self._scale.reads_in_motion and waited >= limit.HAND_READING_SECONDS
            else:
                due = self._scale.reads_in_motion and (reading_anyway or waited >= limit.REST_SECONDS)
            if images.area(own & background.unread[box.slices]) > few:
                changed += [box.scaled(1 / background.zoom)] if due else []
            elif area > occlusions.square and not occlusions.hands[box.slices].any():
                since_hunt = now - self._hunted_at - limit.CLUTTER_SECONDS
                unexplained += [box.scaled(1 / background.zoom)] * bool(
                    limit.REST_SECONDS < rested.min() < since_hunt
                )
        return changed, unexplained


def _has_come_to_rest(card: Track, background: Background) -> bool:
    """Whether a card's place has stirred since it was read, and is now still.

    One that was outlined under fingers is too short, and its bare end would pass for them.
    """
    moved_at = background.moved_at[background.around(card.detection, limit.NEARLY_UNDER_SIZES)]
    return bool(card.read_at <= moved_at.max(initial=-inf) < background.now)
