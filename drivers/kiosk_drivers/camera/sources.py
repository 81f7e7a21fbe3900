"""Makes a camera from a SOURCE, as written in the settings or on the command line.

OpenCV is imported only once there is something to read, so looking for a camera is nearly free.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

from kiosk_drivers.camera import DEFAULT_SIZE, Adjustable, Camera, Frame, HeldControls, Size
from kiosk_drivers.camera.discovery import find_camera, ribbon_camera_focuses
from kiosk_drivers.camera.pace import Pace
from kiosk_drivers.faults import DeviceFault

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff")


def camera_from(
    source: str, size: Size = DEFAULT_SIZE, paced: bool | Pace = True, lock: bool = False
) -> Camera:
    """Make an unopened camera from "auto", "ribbon", a number, a device, a clip, a picture or a folder.

    A recording plays in real time if `paced`, by that if it is a Pace, and otherwise flat out. Raises
    DeviceFault for a recording that isn't there; a device may be plugged in later.
    """
    if source == "auto":
        return LazyCamera(lambda: _device(find_camera(), size, lock))
    if source == "ribbon" or re.fullmatch("[0-9]{1,3}", source) or re.match("/dev/(?!shm/)", source):
        return LazyCamera(lambda: _device(source, size, lock))
    return _recording(Path(source), Pace() if paced is True else paced or None)


class LazyCamera:
    """A camera that looks for its device each time it is opened, so it can be plugged in later."""

    live = True

    def __init__(self, find: Callable[[], Camera]) -> None:
        self._find = find
        self._found: Camera | None = None

    @property
    def name(self) -> str:
        return self._found.name if self._found else "camera"

    def open(self) -> None:
        self.close()
        self._found = self._find()
        self._found.open()

    def read(self) -> Frame | None:
        if self._found is None:
            raise DeviceFault("The camera isn't connected.")
        return self._found.read()

    @property
    def holds(self) -> HeldControls:
        return self._found.holds if isinstance(self._found, Adjustable) else "nothing"

    def adjust(self) -> None:
        if isinstance(self._found, Adjustable):
            self._found.adjust()

    def hold(self) -> None:
        if isinstance(self._found, Adjustable):
            self._found.hold()

    def close(self) -> None:
        found, self._found = self._found, None
        if found:
            found.close()


def _device(source: str, size: Size, lock: bool) -> Camera:
    if source == "ribbon":
        from kiosk_drivers.camera.ribbon import RibbonCamera

        return RibbonCamera(size, focuses=ribbon_camera_focuses())
    if not source.isdecimal() and not Path(source).exists():
        raise DeviceFault(f"There is no camera at {source}. Check its cable.")
    from kiosk_drivers.camera.usb import UsbCamera

    return UsbCamera(int(source) if source.isdecimal() else source, size, lock)


def _natural_order(file: Path) -> str:
    """Cameras and people number their pictures so that 10 follows 9."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), file.name)


def _recording(path: Path, pace: Pace | None) -> Camera:
    try:
        path = path.expanduser()  # No shell has seen a path from the settings file.
        path.stat()
        files = sorted(path.iterdir(), key=_natural_order) if path.is_dir() else [path]
    except (OSError, ValueError, RuntimeError) as error:  # The last is for a home that doesn't exist.
        reason = getattr(error, "strerror", error)
        raise DeviceFault(f"Can't use {path} as a camera, clip or folder of pictures: {reason}.") from None
    pictures = [file for file in files if file.suffix.lower() in PICTURE_SUFFIXES and file.name[0] != "."]
    if pictures:
        from kiosk_drivers.camera.slideshow import PictureCamera

        return PictureCamera(path.absolute().name, pictures, pace)
    if path.is_dir():
        raise DeviceFault(f"{path} holds no pictures ({', '.join(PICTURE_SUFFIXES)}).")
    from kiosk_drivers.camera.clip import ClipCamera

    return ClipCamera(path, pace)
