"""Frames in, settled throws and hands out.

A still table is only glanced at (`doze`). Once something stirs, every frame is compared with the last
(`scene`), and every third is read (`sightings`). `throws` or `deals` then judges what, if anything, to tell.
"""

from kiosk.vision import views
from kiosk.vision.doze import Doze
from kiosk.vision.reading import Picture
from kiosk.vision.scene import Scene
from kiosk.vision.settled import Motion, Settled
from kiosk.vision.tray import Tray
from kiosk.vision.vigil import Reads, Vigil

_DARKNESS = 20
_WHOLE_FRAME = Tray()


class Watcher:
    """Time is counted in frames, which are taken to come at some 15 to 60 a second.

    Dice that lie in the very first frame are told as a throw, unless `reset` is called first.
    """

    def __init__(self, reader: Reads, tray: Tray = _WHOLE_FRAME) -> None:
        self._reader, self._tray = reader, tray
        self._frame = -1
        self._shape: tuple[int, ...] = ()
        self._vigil: Vigil | None = None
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
        if self._dozing and (skipped := self._doze.take_skipped()) is not None:
            self._take_in(skipped, self._frame - 1)
        vigil = self._take_in(picture, self._frame)
        if vigil is None:
            return None
        settled = vigil.judge(picture, reset=self._reset_due)
        self._reset_due, self.motion = False, vigil.motion
        was_dozing, self._dozing = self._dozing, vigil.may_doze
        if self._dozing:
            self._doze.begin(picture, drifting=vigil.scene.drifting, false_alarm=was_dozing)
        return settled

    def _take_in(self, picture: Picture, frame: int) -> Vigil | None:
        """Return None if the lights are out or the lens is covered. All is presumably where it was."""
        view = views.shrink(picture)
        if view.max() < _DARKNESS or (self._vigil and self._vigil.scene.is_blinded_in(view)):
            return None
        if self._vigil is None:
            self._vigil = Vigil(self._reader, self._tray, Scene(view, picture, frame))
        else:
            self._vigil.advance(view, frame)
        return self._vigil
