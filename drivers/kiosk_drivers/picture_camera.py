"""Picture files as a camera: each lies on the tray for a while, in order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from pathlib import Path

import numpy as np

from kiosk_drivers.camera import FRAMES_PER_SECOND, Frame
from kiosk_drivers.faults import DeviceFault
from kiosk_drivers.pace import Pace
from kiosk_drivers.pictures import BadPicture, load_picture

EMPTY_FRAMES = 10
"""An empty tray comes first, or the first picture's dice would pass for leftovers."""
SETTLE_FRAMES = 24
HOLD_SECONDS = 6


class PictureCamera:
    live = False

    def __init__(self, name: str, pictures: Sequence[Path], pace: Pace | None = None) -> None:
        """With no pace, each picture is repeated just long enough to settle."""
        self.name = name
        self._pictures, self._pace = pictures, pace
        self._frames: Iterator[Frame] | None = None

    def open(self) -> None:
        self._frames = self._play(_load(self._pictures[0]))

    def read(self) -> Frame | None:
        if self._frames is None:
            raise DeviceFault(f"{self.name} isn't open.")
        if self._pace:
            self._pace.wait(1 / FRAMES_PER_SECOND)
        return next(self._frames, None)

    def close(self) -> None:
        self._frames = None

    def _play(self, first: Frame) -> Iterator[Frame]:
        frames_each = HOLD_SECONDS * FRAMES_PER_SECOND if self._pace else SETTLE_FRAMES
        yield from repeat(np.full_like(first, 128), EMPTY_FRAMES)
        yield from repeat(first, frames_each)
        for path in self._pictures[1:]:
            yield from repeat(_load(path), frames_each)


def _load(path: Path) -> Frame:
    try:
        return load_picture(path).frame
    except BadPicture as error:
        raise DeviceFault(str(error)) from error
