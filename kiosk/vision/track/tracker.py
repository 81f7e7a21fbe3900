"""The tracker: frames and their times in, settled dice and cards out.

Each frame that gets past the idle gate is compared with the background model. Known pieces are followed by
their looks, and only what has changed is read. `throws` or `layouts` then judges what to report.
"""

from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from kiosk.vision.detect.viewpoint import Viewpoint
from kiosk.vision.reading import Picture
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.idle import IdleGate
from kiosk.vision.track.images import Image
from kiosk.vision.track.layouts import Layouts
from kiosk.vision.track.occlusions import Occlusions
from kiosk.vision.track.search import Reads, Search
from kiosk.vision.track.settled import Motion, Settled
from kiosk.vision.track.slides import Slides
from kiosk.vision.track.step import Step
from kiosk.vision.track.throws import Throws
from kiosk.vision.track.tracks import Tracks
from kiosk.vision.tray import Tray

_WHOLE_FRAME = Tray()


class _Scene(NamedTuple):
    background: Background
    judge: Throws | Layouts


class Tracker:
    def __init__(self, reader: Reads, tray: Tray = _WHOLE_FRAME) -> None:
        self._reader, self._tray, self._scale = reader, tray, limit.SCALES[reader.kind]
        self._tracks, self._gate = Tracks(self._scale), IdleGate()
        self._search = Search(reader, self._tracks, self._scale)
        self._slides, self._frame = Slides(reader), -1
        self._scene: _Scene | None = None
        self._shape: tuple[int, ...] = ()
        self._viewpoint = Viewpoint(0, 1)
        self._last_view: Image | None = None
        self._seen_at = self._fresh_at = self._drifted_at = self._known_at = -inf
        self._resuming = False
        self.motion: Motion = "ready"

    def resume(self) -> None:
        """Go on after a pause. Dice in the next frame are leftovers, and cards are reported afresh."""
        self._resuming, self._gate.is_shut, self.motion = True, False, "ready"

    def see(self, frame: Picture, now: float, slide: int | None = None) -> Settled | None:
        """Take the camera's next whole frame and its time in seconds, and return what has settled, if any.

        That is placed in the tray's crop of the frame. A numbered `slide` is read on its own, once.
        """
        self._frame += 1
        picture = self._tray.crop(frame)
        if slide is not None or picture.shape != self._shape:
            self._viewpoint = Viewpoint.of(frame).cropped(*self._tray.corner(frame))
        if slide is not None:
            return self._see_slide(picture, slide, now)
        was_idle = self._gate.is_shut and picture.shape == self._shape
        if was_idle and self._gate.holds_back(picture, now):
            self._seen_at = self._known_at = self._gate.glanced_at
        elif settled := self._look(picture, now, was_idle):
            self._viewpoint = self._viewpoint.taught(settled.reading.objects)
            return replace(settled, frame=self._frame)
        judge = self._scene and self._scene.judge
        calm = judge.left_alone(now) if isinstance(judge, Layouts) and self._seen_at == now else None
        return calm and replace(calm, frame=self._frame)

    def _see_slide(self, picture: Picture, slide: int, now: float) -> Settled | None:
        before = self._slides.shown
        settled, self._resuming = (
            self._slides.see(picture, slide, now, self._viewpoint, afresh=self._resuming),
            False,
        )
        if self._slides.shown is not before:
            self.motion = "read" if settled else "ready"
        return settled and replace(settled, frame=self._frame)

    def _look(self, picture: Picture, now: float, was_idle: bool) -> Settled | None:
        self._gate.is_shut, view = False, images.thumbnail(picture)
        if self._is_a_repeat(view, now) or view.max() < limit.DARKNESS:
            return None
        resuming, resized = self._resuming, picture.shape != self._shape
        after_gap = resuming or resized or now - self._seen_at > limit.GAP_SECONDS
        drift = self._line_up(picture, view, now)
        if drift is None or self._scene is None:
            self._seen_at = -inf
            return None
        self._seen_at, self._resuming, (background, judge) = now, False, self._scene
        if resuming:
            judge.resume()
            background.unread[:] = True
        self._tracks.follow(picture, background, every=after_gap or was_idle or drift > 0)
        occlusions = self._occlusions(picture, background)
        if self._search.read(picture, background, occlusions, self._viewpoint):
            occlusions = self._occlusions(picture, background)
        held = occlusions.tethered if self._scale.reads_in_motion else occlusions.hands
        background.note_hands(occlusions.hands, occlusions.shade, held)
        size = self._search.size(picture)
        settled = judge.judge(Step(picture, occlusions, size, after_gap, drift > limit.BUMP_PIXELS))
        pieces = [track.detection for track in self._tracks.all]
        background.learn(
            background.mask(pieces, self._scale.spill_sizes), occlusions.furniture(pieces, busy=judge.waiting)
        )
        busy = judge.waiting or bool(self._tracks.new)
        self.motion = (
            "moving" if busy or occlusions.stirs(pieces) else "read" if judge.shows_reported else "ready"
        )
        if not busy and occlusions.is_calm:
            self._gate.shut(
                picture, now, drifting=now - self._drifted_at < limit.DRIFTING_SECONDS, false_alarm=was_idle
            )
        return settled

    def _is_a_repeat(self, view: Image, now: float) -> bool:
        if self._last_view is None or not np.array_equal(view, self._last_view):
            self._last_view, self._fresh_at = view, now
            return False
        return now - self._fresh_at < limit.SLOWEST_FRAME_SECONDS

    def _occlusions(self, picture: Picture, background: Background) -> Occlusions:
        return Occlusions(background, self._tracks.all, self._search.size(picture), self._scale)

    def _line_up(self, picture: Picture, view: Image, now: float) -> float | None:
        """Bring the background model to this frame, and return how far the camera has drifted.

        Returns None while the frame is too unlike the model. If it stays so, and is still, it is a new scene.
        """
        if picture.shape != self._shape:
            self._rescale(picture, view)
        if self._scene is None or view.shape != self._scene.background.view.shape:
            return self._open(picture, view, now)
        background = self._scene.background
        warp = background.advance(view, now, now - max(self._seen_at, background.now))
        if background.is_lost:
            lights_out = background.gain > 1 and view.max() < limit.DIMNESS
            still = background.moved.mean() < limit.NEW_SCENE_MOVING_SHARE
            if lights_out or not still or now - self._known_at < limit.NEW_SCENE_SECONDS:
                return None
            return self._open(picture, view, now)
        self._known_at = now
        if warp is None:
            return 0
        self._tracks.carry(warp, background.zoom)
        self._drifted_at, middle = now, np.array(view.shape[1::-1]) / 2
        return float(np.abs(warp[:, :2] @ middle + warp[:, 2] - middle).max())

    def _rescale(self, picture: Picture, view: Image) -> None:
        """Follow a change in the camera's resolution. If it shows the same view, nothing is forgotten."""
        if self._scene:
            across, down = picture.shape[1] / self._shape[1], picture.shape[0] / self._shape[0]
            self._tracks.rescale(across, down)
            self._search.rescale(across)
            self._scene.background.zoom = view.shape[1] / picture.shape[1]
            self._scene.judge.rescale(across)
        self._shape = picture.shape

    def _open(self, picture: Picture, view: Image, now: float) -> float:
        """Start a background model afresh."""
        background = Background(view, view.shape[1] / picture.shape[1], now, self._scale.hand_odds)
        if self._reader.kind == "dice":
            self._scene = _Scene(background, Throws(self._tracks, background, first=self._scene is None))
        else:
            self._scene = _Scene(background, Layouts(self._tracks, background, self._tray))
        self._known_at = now
        return 0
