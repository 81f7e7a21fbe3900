"""Pieces followed from frame to frame by their looks, and named by the readings that fall on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import hypot
from typing import TypeVar

import cv2
import numpy as np

from kiosk.vision.reading import BACK, Detection, Picture
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.images import Box, Image, Warp

_LOOK_PIXELS = 20
_WIDE_BORDER, _WIDE_SLACK = 10, 3
_identities = count(1)
A = TypeVar("A")
B = TypeVar("B")


@dataclass(eq=False)
class Track:
    """One piece in one pose. When it moves on, its successor inherits `detection.track`."""

    detection: Detection
    look: Image
    first_seen: float
    still_since: float
    read_at: float
    readings: list[Detection | None] = field(default_factory=list)
    """What the reader has made of it: None where it saw nothing."""
    lying: bool = False
    """It has been accounted for, and is remembered while out of sight."""
    lost_at: float | None = None
    """Since when it has not looked as it did."""

    likeness: float = 1.0
    travel: float = 0.0
    """How far it was followed in the last frame, in sizes."""
    wide_look: Image | None = None
    """A new die with its corners and sides, in the last frame."""
    confirmed_at: float | None = None
    """When a reading last found it again."""
    check_at: float = 0.0
    """When it is next sought, even if nothing has moved."""
    left_bare: bool = False
    """Its place has been seen with nothing in it."""
    superseded: bool = False
    """Another piece has been read in its place, however alike they look."""

    @property
    def visible(self) -> bool:
        return self.lost_at is None

    @property
    def verdict(self) -> Detection:
        """The piece as last named. It is sure if two readings were, and none lately was of another value."""
        named = [one for one in self.readings if one and one.value]
        sure = [one.name for one in named if one.sure]
        sides, value = sure[-1] if sure else named[-1].name if named else (self.detection.sides, None)
        steady = len(sure) > 1 and len(set(sure[1 - limit.MOST_READINGS :])) == 1
        return replace(self.detection, value=value, sides=sides, sure=steady)

    @property
    def is_read(self) -> bool:
        just_missed = self.readings[-1:] == [None]  # One more look will show whether it was imagined.
        return self.verdict.sure or len(self.readings) >= limit.MOST_READINGS + just_missed

    @property
    def is_at_rest(self) -> bool:
        return self.is_read and self.read_at - self.still_since >= limit.REST_SECONDS

    @property
    def was_imagined(self) -> bool:
        """Whether the reader has twice not found it again. It often passes over a d4 that is there."""
        is_known = (
            self.lying or self.verdict.sure or (self.detection.slant is not None and self.verdict.value)
        )
        return self.readings.count(None) > 1 and not is_known

    def wants_reading(self, now: float) -> bool:
        """Whether to read it: at once the first time, and then whenever it has had time to show a turn."""
        due = not self.readings or now - max(self.read_at, self.still_since) >= limit.REST_SECONDS
        return (
            self.visible and due and (self.read_at < self.still_since if self.lying else not self.is_at_rest)
        )

    def resembles(self, other: "Track") -> bool:
        """Whether the two look alike, and so neither has turned."""
        return bool(
            cv2.matchTemplate(self.look, other.look[1:-1, 1:-1], cv2.TM_CCOEFF_NORMED).max() > limit.SAME_LOOK
        )

    def rescale(self, across: float, down: float) -> None:
        piece = self.detection
        outline = tuple((x * across, y * down) for x, y in piece.outline)
        x, y, size = piece.x * across, piece.y * down, piece.size * across
        self.detection = replace(piece, x=x, y=y, size=size, outline=outline, mark=None)

    def succeed(self, earlier: "Track") -> None:
        self.detection = replace(self.detection, track=earlier.detection.track)


class Tracks:
    def __init__(self, scale: limit.Scale) -> None:
        self._scale = scale
        self.all: list[Track] = []

    @property
    def lying(self) -> list[Track]:
        return [track for track in self.all if track.lying]

    @property
    def new(self) -> list[Track]:
        return [track for track in self.all if not track.lying]

    def drop(self, tracks: Sequence[Track]) -> None:
        self.all = [track for track in self.all if track not in tracks]

    def carry(self, warp: Warp, zoom: float) -> None:
        """Move every track as the camera's drift has, which `warp` gives in a thumbnail of this zoom."""
        for track in self.all:
            piece = track.detection
            x, y = (warp[:, :2] @ (piece.x, piece.y) + warp[:, 2] / zoom).tolist()
            track.detection = shifted(piece, x - piece.x, y - piece.y)

    def rescale(self, across: float, down: float) -> None:
        """Move every track as a change in the camera's resolution has."""
        for track in self.all:
            track.rescale(across, down)

    def follow(self, picture: Picture, background: Background, *, every: bool) -> None:
        """Seek each piece near where it was. Unless `every`, skip those that lie where nothing has moved."""
        for track in self.all:
            piece = track.detection
            calm = track.lying and background.now < track.check_at and not every
            if track.superseded or (calm and not background.moved[background.around(piece)].any()):
                continue
            likeness, right, down = self._match(track.look, picture, piece)
            travel = hypot(right, down) / piece.size
            track.travel, track.likeness = travel, likeness
            track.check_at = background.now + limit.CHECK_SECONDS * (likeness < limit.SAME_LOOK or not travel)
            if likeness < limit.SAME_LOOK or (not track.visible and travel > self._scale.drift_sizes / 2):
                background.unread[background.around(piece)] |= track.visible
                track.lost_at = background.now if track.lost_at is None else track.lost_at
                continue
            allowed = 0 if track.lying else self._scale.rest_speed_sizes * background.frame_seconds
            # On dark felt an ace and a plain back look alike, so a card that was out of sight is read again.
            is_back_in_sight = not (track.visible or self._scale.reads_in_motion)
            if is_back_in_sight or travel > max(allowed, 2.5 / _LOOK_PIXELS):
                track.still_since = background.now
            # A look is too coarse to place a card by, and cards do not creep as dice on a tilted board do.
            creeps = self._scale.reads_in_motion or not track.lying
            track.detection, track.lost_at = shifted(piece, right, down) if creeps else piece, None
            if self._has_sharpened(track, picture) if track.lying else self._whirls(track, picture):
                track.still_since = background.now

    def _has_sharpened(self, card: Track, picture: Picture) -> bool:
        """Whether a card has come into focus. Blurred, a king can pass for a back and a club for a spade."""
        if self._scale.reads_in_motion:
            return False
        look = self.look(picture, card.detection)
        now, before = (one.std() / (1 + one.mean()) for one in (look, card.look))
        if sharper := bool(now > limit.SHARPER_CONTRAST * before):
            card.look = look
        return sharper

    def _whirls(self, die: Track, picture: Picture) -> bool:
        """Whether a die's corners and sides have changed since the last frame, though its top has not."""
        if (before := die.wide_look) is None:
            return False
        die.wide_look = self.look(picture, die.detection, _WIDE_BORDER)
        scores = cv2.matchTemplate(
            die.wide_look, before[_WIDE_SLACK:-_WIDE_SLACK, _WIDE_SLACK:-_WIDE_SLACK], cv2.TM_CCOEFF_NORMED
        )
        return bool(scores.max() < limit.SAME_WIDE_LOOK)

    def note(self, found: Sequence[Detection], searched: Box, picture: Picture, now: float) -> None:
        """Give each detection to the track in its place, or to a new one."""
        waiting, others = [track for track in self.all if track.visible], list(found)
        for track, piece in pair_off(waiting, others, self._distance):
            track.read_at = track.confirmed_at = now
            if not track.lying:
                track.detection, track.look = (
                    replace(piece, track=track.detection.track),
                    self.look(picture, piece),
                )
                track.readings.append(piece)
                if track.wide_look is not None:
                    track.wide_look = self.look(picture, piece, _WIDE_BORDER)
        for track in waiting:
            if not searched.distance(track.detection.x, track.detection.y):
                track.readings += [None] * (not track.lying)
                track.read_at = now
        self.drop([track for track in waiting if track.was_imagined])
        for track in waiting:
            if any(sizes_apart(track.detection, piece) < self._scale.room_sizes for piece in found):
                track.lost_at, track.superseded = now, True
        for piece in others:
            self.add(piece, picture, now)

    def add(self, piece: Detection, picture: Picture, now: float) -> Track:
        track = Track(identified(piece), self.look(picture, piece), now, now, now, [piece])
        if self._scale.reads_in_motion:
            track.wide_look = self.look(picture, piece, _WIDE_BORDER)
        self.all.append(track)
        return track

    def _distance(self, track: Track, piece: Detection) -> float | None:
        """A lying piece is only confirmed by a reading. One that contradicts it starts a track of its own."""
        known, apart = track.detection, sizes_apart(track.detection, piece)
        renamed = known.name != piece.name
        if track.lying and ((piece.sure and (renamed or not known.sure)) or apart > self._scale.drift_sizes):
            return None
        return apart + renamed * limit.SAME_PLACE_SIZES / 2 if apart < limit.SAME_PLACE_SIZES else None

    def look(self, picture: Image, piece: Detection, border: int = 0, zoom: float = 1) -> Image:
        """Return a small grey picture of a piece, with this many more pixels on each side."""
        side = 2 * (_LOOK_PIXELS + 2 * border)
        steps = self._axes(piece) * zoom / 2
        matrix = np.column_stack(
            [steps, np.multiply((piece.x, piece.y), zoom) - steps.sum(1) * (side - 1) / 2]
        )
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        patch = cv2.warpAffine(picture, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return cv2.pyrDown(images.grey(patch))

    def likeness(self, look: Image, image: Image, piece: Detection, zoom: float = 1) -> float:
        """Return how like a look the piece's place in an image is, up to 1, whatever the light."""
        return self._match(look, image, piece, zoom)[0]

    def _axes(self, piece: Detection) -> Image:
        """Its columns are one pixel of a look, across and down, in the picture."""
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = piece.outline
        edges = np.array([[bx + cx - ax - dx, cx + dx - ax - bx], [by + cy - ay - dy, cy + dy - ay - by]])
        return np.asarray(edges * (self._scale.look_span / 2 / _LOOK_PIXELS))

    def _match(
        self, look: Image, image: Image, piece: Detection, zoom: float = 1
    ) -> tuple[float, float, float]:
        border = round(self._scale.drift_sizes * _LOOK_PIXELS / self._scale.look_span)
        scores = cv2.matchTemplate(self.look(image, piece, border, zoom), look, cv2.TM_CCOEFF_NORMED)
        _, best, _, (column, row) = cv2.minMaxLoc(scores)
        right, down = (self._axes(piece) @ (column - border, row - border)).tolist()
        return best, right, down


def pair_off(olds: list[A], news: list[B], distance: Callable[[A, B], float | None]) -> Iterator[tuple[A, B]]:
    """Yield pairs, nearest first, taking each out of its list. A distance of None forbids a pair."""
    pairs = [(apart, old, new) for old in olds for new in news if (apart := distance(old, new)) is not None]
    for _, old, new in sorted(pairs, key=lambda pair: pair[0]):
        if old in olds and new in news:
            olds.remove(old)
            news.remove(new)
            yield old, new


def identified(piece: Detection) -> Detection:
    """Return the piece with an identity that no other has had."""
    return replace(piece, track=next(_identities))


def is_a_face(card: Detection) -> bool:
    return card.value not in (None, BACK)


def is_unmistakable(piece: Detection) -> bool:
    """Print on the felt may pass for a back, a joker or a nameless thing, but not for pips or an index."""
    return piece.sure and piece.value not in (BACK, "JOKER")


def sizes_apart(one: Detection, other: Detection) -> float:
    return hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def shifted(piece: Detection, right: float, down: float) -> Detection:
    if not (right or down):
        return piece
    mark = piece.mark and (piece.mark[0] + right, piece.mark[1] + down, *piece.mark[2:])
    outline = tuple((x + right, y + down) for x, y in piece.outline)
    return replace(piece, x=piece.x + right, y=piece.y + down, outline=outline, mark=mark)


def unnamed(box: Box, size: float) -> Detection:
    """Return a doubt about whatever lies in a box."""
    left, top, right, bottom = box
    outline = (left, top), (right, top), (right, bottom), (left, bottom)
    return Detection(None, False, *box.middle, size, outline)
