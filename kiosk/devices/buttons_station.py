"""The four buttons, whose edges go to the screen, and the lamps."""

from collections.abc import Callable

from kiosk.devices.station import HUNG_SECONDS, Clock, Post, Station
from kiosk_drivers.buttons import Buttons, Edge, LampState


class ButtonsStation(Station[Buttons]):
    device = "buttons"

    def __init__(self, driver: Buttons, post: Post, press: Callable[[Edge], None], clock: Clock) -> None:
        super().__init__(driver, post, clock)
        self._press = press
        self._wanted: LampState = "off"
        self._shown: LampState = "off"

    def show(self, state: LampState) -> None:
        """A state, unlike an order, is kept for when the lamps come back."""
        self._wanted = state

    def _open(self) -> None:
        super()._open()
        self._shown = "off"

    def _work(self) -> float:
        with self._within(HUNG_SECONDS):
            if self._shown != self._wanted:
                self._shown = self._wanted
                self._driver.show(self._shown)
            edges = self._driver.poll()
        self._announce()
        for edge in edges:
            self._press(edge)
        return 0.0
