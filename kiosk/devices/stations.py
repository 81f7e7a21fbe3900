"""All the devices as the table sees them."""

import time
from collections.abc import Callable
from typing import Any

from kiosk.devices.buttons_station import ButtonsStation
from kiosk.devices.camera_station import CameraStation
from kiosk.devices.drivers import Drivers
from kiosk.devices.eyes import Eyes
from kiosk.devices.shuffler_station import ShufflerStation
from kiosk.devices.station import Clock, Post, Station
from kiosk.devices.threads import StationThreads
from kiosk.table.messages import ReaderState
from kiosk.vision.reading import Kind
from kiosk.vision.tray import Tray
from kiosk_drivers.buttons import Edge


class Stations:
    """Implements `Devices`. Either call `step` yourself, or `start` a thread for each device.

    `post` and `press` are called from those threads, and must only enqueue.
    """

    def __init__(
        self,
        drivers: Drivers,
        eyes: Eyes,
        post: Post,
        press: Callable[[Edge], None],
        clock: Clock = time.monotonic,
    ) -> None:
        camera, shuffler, buttons = drivers.camera, drivers.shuffler, drivers.buttons
        self._camera = CameraStation(camera, eyes, post, clock) if camera else None
        self._shuffler = ShufflerStation(shuffler, post, clock) if shuffler else None
        self._buttons = ButtonsStation(buttons, post, press, clock) if buttons else None
        self._all: list[Station[Any]] = [
            each for each in (self._camera, self._shuffler, self._buttons) if each
        ]
        self._threads: StationThreads | None = None

    def step(self) -> None:
        for station in self._all:
            station.step()

    def start(self) -> None:
        self._threads = StationThreads(self._all)
        self._threads.start()

    def stop(self) -> None:
        if self._threads:
            self._threads.stop()
        else:
            for station in self._all:
                station.close()

    def watch(self, kind: Kind | None, tray: Tray) -> None:
        if self._camera:
            self._camera.watch(kind, tray)

    def preview(self, wanted: bool, kind: Kind | None = None) -> None:
        if self._camera:
            self._camera.preview(wanted, kind)

    def deal(self, face_up: bool) -> None:
        if self._shuffler:
            self._shuffler.order(lambda shuffler: shuffler.deal(face_up))

    def shuffle(self) -> None:
        if self._shuffler:
            self._shuffler.order(lambda shuffler: shuffler.shuffle())

    def next_prompt(self) -> None:
        if self._shuffler:
            self._shuffler.order(lambda shuffler: shuffler.next_prompt())

    def show(self, state: ReaderState) -> None:
        if self._buttons:
            self._buttons.show(state)
