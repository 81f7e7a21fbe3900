"""A Pi's ribbon (CSI) camera, which OpenCV can't read, through `rpicam-vid`.

A child process can be killed when it hangs, and shares no numpy with the kiosk as picamera2 would.
"""

import subprocess
import threading
from contextlib import suppress
from typing import IO, cast

import cv2
import numpy as np

from kiosk_drivers.camera import DEFAULT_SIZE, FRAMES_PER_SECOND, STALL_SECONDS, WAKE_SECONDS, Frame, Size
from kiosk_drivers.faults import DeviceFault
from kiosk_drivers.newest import Newest

LARGEST_FRAME_BYTES = 16 * 1024 * 1024
_START, _END = b"\xff\xd8\xff", b"\xff\xd9"


class RibbonCamera:
    live = True

    def __init__(self, size: Size = DEFAULT_SIZE, program: str = "rpicam-vid") -> None:
        self.name = f"ribbon camera, {size[0]}×{size[1]}"
        self._command = [
            *(program, "--timeout", "0", "--nopreview", "--verbose", "0"),
            *("--codec", "mjpeg", "--quality", "90", "--framerate", str(FRAMES_PER_SECOND)),
            *("--width", str(size[0]), "--height", str(size[1])),
            *("--autofocus-mode", "auto"),  # Once, at the start, so that it doesn't chase hands.
            *("--flush", "--output", "-"),
        ]
        self._child: subprocess.Popen[bytes] | None = None
        self._jpegs: Newest[bytes] = Newest()

    def open(self) -> None:
        self.close()
        try:
            self._child = subprocess.Popen(
                self._command, bufsize=0, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise DeviceFault("The ribbon camera needs rpicam-vid. Install rpicam-apps-lite.") from error
        self._jpegs = Newest()
        drain = (self._child.stdout, self._jpegs)
        threading.Thread(target=_drain, args=drain, name="ribbon-camera", daemon=True).start()
        try:
            self._jpegs.take(WAKE_SECONDS)
        except DeviceFault:
            self.close()
            raise

    def read(self) -> Frame:
        if self._child is None:
            raise DeviceFault("The camera isn't connected.")
        frame = cv2.imdecode(np.frombuffer(self._jpegs.take(STALL_SECONDS), np.uint8), cv2.IMREAD_COLOR)
        if frame is None:
            raise DeviceFault("The ribbon camera is sending broken pictures. Switch off, and reseat it.")
        return cast("Frame", frame)

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            child.kill()  # This also ends the draining thread, whose pipe closes.
            with suppress(subprocess.TimeoutExpired):
                child.wait(0.5)


def _drain(stream: IO[bytes], jpegs: Newest[bytes]) -> None:
    pending = bytearray()
    with stream:
        while len(pending) < LARGEST_FRAME_BYTES and (chunk := stream.read(1 << 16)):
            searched = max(0, len(pending) - 1)
            pending += chunk
            if (end := pending.rfind(_END, searched)) >= 0:
                if (start := pending.rfind(_START, 0, end)) >= 0:
                    jpegs.put(bytes(pending[start : end + len(_END)]))
                del pending[: end + len(_END)]
    jpegs.fail("The ribbon camera isn't sending pictures. Switch off, and check both ends of its ribbon.")
