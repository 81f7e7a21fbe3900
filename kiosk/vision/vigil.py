"""Watching a tray on which something is happening: when to read it, and whom to ask what that means."""

from statistics import median
from typing import Protocol

from kiosk.vision import views
from kiosk.vision.deals import Deals
from kiosk.vision.intruders import Intruders
from kiosk.vision.reading import BACK, Kind, Picture, Reading
from kiosk.vision.scene import REST_FRAMES, Scene
from kiosk.vision.settled import Motion, Settled
from kiosk.vision.sightings import Sighting, follow, is_unmistakable
from kiosk.vision.throws import Throws
from kiosk.vision.tray import Tray

READ_EVERY_FRAMES = 3


class Reads(Protocol):
    @property
    def kind(self) -> Kind: ...

    def read(self, picture: Picture) -> Reading: ...


class Vigil:
    """All that is known about one camera's picture."""

    def __init__(self, reader: Reads, tray: Tray, scene: Scene) -> None:
        self._reader, self.scene = reader, scene
        self._ledger = Throws(scene) if reader.kind == "dice" else Deals(scene, tray)
        self._sightings: list[Sighting] = []
        self._read_frame = scene.frame - READ_EVERY_FRAMES
        self._size = views.VIEW_PIXELS / scene.zoom / (16 if reader.kind == "dice" else 8)
        self._strange = scene.mask([])
        self._unread = self._stirred = False

    @property
    def motion(self) -> Motion:
        if self._ledger.waiting or self._stirred:
            return "moving"
        return "read" if self._ledger.shows_told else "ready"

    @property
    def may_doze(self) -> bool:
        return self.scene.quiet_frames > REST_FRAMES and not (self._ledger.waiting or self._unread)

    def advance(self, view: views.View, frame: int) -> None:
        passing = self.scene.mask(sighting.seen for sighting in self._sightings if sighting.hits < 2)
        warp = self.scene.advance(view, frame, astir=views.grown(self._strange | passing, 5))
        if warp is not None:
            self._ledger.carry(lambda seen: self.scene.carried(seen, warp))
            for sighting in self._sightings:
                sighting.seen = self.scene.carried(sighting.seen, warp)

    def judge(self, picture: Picture, *, reset: bool) -> Settled | None:
        scene, ledger = self.scene, self._ledger
        may_read = scene.frame - self._read_frame >= READ_EVERY_FRAMES and not scene.may_be_cut
        self._unread = not may_read or self._wants_reading()
        reads = reset or (may_read and self._unread)
        if reset:
            scene.note_gap()
        if reads:
            self._read(picture)
        if reset:
            ledger.reset(self._sightings)
        if not (reads or ledger.waiting or self._strange.any() or scene.quiet_frames <= REST_FRAMES):
            return None
        intruders = Intruders(scene, self._reader.kind, [s.seen for s in self._sightings], self._size)
        if reads:
            ledger.follow(self._sightings, intruders)
        settled = ledger.judge(self._sightings, intruders, picture)
        scene.learn_felt(intruders.scenery(ledger.remembered, settled=not ledger.waiting))
        self._strange, self._stirred = intruders.strange, intruders.stir(ledger.remembered)
        return settled

    def _wants_reading(self) -> bool:
        in_doubt = self._ledger.wants_reading or any(sighting.wants_reading for sighting in self._sightings)
        rested_frames = 0 if self._ledger.follows_motion else 1
        return self.scene.is_opening or in_doubt or self.scene.has_unread_change(rested_frames)

    def _read(self, picture: Picture) -> None:
        scene, objects = self.scene, self._reader.read(picture).objects
        self._sightings = follow(self._sightings, objects, scene, scene.frame - self._read_frame)
        self._read_frame = scene.frame
        scene.note_read()
        if sizes := [seen.size for seen in objects if is_unmistakable(seen)]:
            self._size = median(sizes)
        cut_frame = scene.frame - scene.quiet_frames
        arrivals = [s for s in self._sightings if s.seen.value and s.since_frame >= cut_frame]
        if scene.is_cut and arrivals:
            scene.start_afresh(sighting.seen for sighting in self._sightings)
        elif scene.is_opening:
            scene.unlearn(sighting.seen for sighting in self._sightings if _is_credible(sighting))


def _is_credible(sighting: Sighting) -> bool:
    """Whether something in the first readings is more than a print on the felt, which comes and goes.

    A back gets the benefit of the doubt: to miss one could end a hand too soon.
    """
    steady = sighting.hits > 1 and not sighting.misses
    return steady or is_unmistakable(sighting.seen) or (sighting.seen.sure and sighting.seen.value == BACK)
