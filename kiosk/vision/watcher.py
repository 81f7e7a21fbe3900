"""Frames in, settled throws and hands out.

A still table is only glanced at (`doze`). Once something stirs, every frame is compared with the last
(`scene`), and every third is read (`sightings`). `throws` or `deals` then judges what, if anything, to tell.
"""

from statistics import median
from typing import Protocol

import numpy as np

from kiosk.vision import views
from kiosk.vision.deals import Deals
from kiosk.vision.doze import Doze
from kiosk.vision.intruders import Intruders
from kiosk.vision.reading import Kind, Picture, Reading
from kiosk.vision.scene import REST_FRAMES, Scene
from kiosk.vision.settled import Motion, Settled
from kiosk.vision.sightings import Sighting, follow
from kiosk.vision.throws import Throws
from kiosk.vision.tray import Tray

READ_EVERY_FRAMES = 3
_DARKNESS = 20
_WHOLE_FRAME = Tray()


class Reads(Protocol):
    @property
    def kind(self) -> Kind: ...

    def read(self, picture: Picture) -> Reading: ...


class Watcher:
    """Time is counted in frames, which are taken to come at some 15 to 60 a second.

    Dice that lie in the very first frame are told as a throw, unless `reset` is called first.
    """

    def __init__(self, reader: Reads, tray: Tray = _WHOLE_FRAME) -> None:
        self._reader, self._tray = reader, tray
        self._frame = -1
        self._shape: tuple[int, ...] = ()
        self._vigil: _Vigil | None = None
        self._doze, self._dozing = Doze(), False
        self._reset_due = False
        self.motion: Motion = "ready"

    def reset(self) -> None:
        """Make leftovers of the dice that lie in the next frame, or tell the cards there afresh."""
        self._reset_due, self._dozing, self.motion = True, False, "ready"

    def see(self, frame: Picture) -> Settled | None:
        """Take the camera's next frame, whole. What is told is placed in the tray's crop of it."""
        self._frame += 1
        picture = self._tray.crop(frame)
        if frame.shape != self._shape:
            self._shape, self._vigil, self._dozing = frame.shape, None, False
        if self._dozing and self._doze.goes_on(picture):
            return None
        view = views.shrink(picture)
        if view.max() < _DARKNESS:  # The lights are out, and everything is presumably where it was.
            return None
        if self._vigil is None:
            self._vigil = _Vigil(self._reader, self._tray, Scene(view, picture, self._frame))
        else:
            self._vigil.advance(view, self._frame)
        settled = self._vigil.judge(picture, reset=self._reset_due)
        self._reset_due, self.motion = False, self._vigil.motion
        was_dozing, self._dozing = self._dozing, self._vigil.may_doze
        if self._dozing:
            self._doze.begin(picture, drifting=self._vigil.scene.drifting, false_alarm=was_dozing)
        return settled


class _Vigil:
    """All that is known about one camera's picture."""

    def __init__(self, reader: Reads, tray: Tray, scene: Scene) -> None:
        self._reader, self.scene = reader, scene
        self._ledger = Throws(scene) if reader.kind == "dice" else Deals(scene, tray)
        self._sightings: list[Sighting] = []
        self._first_frame = self._judged_frame = scene.frame
        self._read_frame = scene.frame - READ_EVERY_FRAMES
        self._size = views.VIEW_PIXELS / scene.zoom / (16 if reader.kind == "dice" else 8)
        self._unread = self._covered = False

    @property
    def motion(self) -> Motion:
        if np.count_nonzero(self.scene.rested < REST_FRAMES) > 0.002 * self.scene.rested.size:
            return "moving" if self._ledger.waiting or not self._ledger.shows_told else "read"
        return "read" if self._ledger.shows_told else "ready"

    @property
    def may_doze(self) -> bool:
        return self.scene.quiet_frames > REST_FRAMES and not (self._ledger.waiting or self._unread)

    def advance(self, view: views.View, frame: int) -> None:
        warp = self.scene.advance(view, frame)
        if warp is not None:
            self._ledger.carry(lambda seen: self.scene.carried(seen, warp))
            for sighting in self._sightings:
                sighting.seen = self.scene.carried(sighting.seen, warp)

    def judge(self, picture: Picture, *, reset: bool) -> Settled | None:
        scene, ledger = self.scene, self._ledger
        opening = scene.frame - self._first_frame < REST_FRAMES
        wanted = opening or ledger.wants_reading or any(s.wants_reading for s in self._sightings)
        rested = scene.frame - self._read_frame >= READ_EVERY_FRAMES
        self._unread = wanted or not rested or scene.has_unread_change(0 if ledger.follows_motion else 1)
        reading = reset or (self._unread and rested)
        if reading:
            self._read(picture, opening=opening)
        if reset:
            ledger.reset(self._sightings)
        if not (reading or ledger.waiting or self._covered or scene.quiet_frames <= REST_FRAMES):
            return None
        intruders = Intruders(scene, self._reader.kind, [s.seen for s in self._sightings], self._size)
        if reading:
            ledger.follow(self._sightings, intruders)
        settled = ledger.judge(self._sightings, intruders, picture)
        scene.learn_felt(intruders.scenery(ledger.remembered, settled=not ledger.waiting))
        self._covered = bool(intruders.strange.any())
        return settled

    def _read(self, picture: Picture, *, opening: bool) -> None:
        scene, objects = self.scene, self._reader.read(picture).objects
        self._sightings = follow(self._sightings, objects, scene, scene.frame - self._read_frame)
        self._read_frame = scene.frame
        scene.note_read()
        if sizes := [seen.size for seen in objects if seen.sure]:
            self._size = median(sizes)
        cut_frame = scene.frame - scene.quiet_frames
        new_picture = scene.is_cut and any(
            s.seen.value and s.since_frame >= cut_frame for s in self._sightings
        )
        if opening or new_picture:
            scene.start_afresh(s.seen for s in self._sightings)
