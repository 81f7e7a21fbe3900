"""Buttons between a GPIO pin and ground, and lamps that light when their pin is high."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from kiosk_drivers.buttons import Button, Edge, LampState
from kiosk_drivers.faults import DeviceFault
from kiosk_drivers.gpio_chip import header_pins

if TYPE_CHECKING:
    from gpiozero import LED, Factory

POLL_SECONDS = 0.05
BOUNCE_SECONDS = 0.02
"""lgpio reports an edge once it has lasted this long: enough to drop noise, too little to swallow a tap."""


class GpioButtons:
    name = "button panel"

    def __init__(
        self,
        buttons: Mapping[Button, int],
        lamps: Mapping[LampState, int | None],
        tray_light: int | None = None,
        find_pins: Callable[[], Factory] = header_pins,
    ) -> None:
        """Pins are GPIO (BCM) numbers, or None for a lamp that isn't fitted."""
        self._button_pins = buttons
        self._light_pins = {name: pin for name, pin in [*lamps.items(), ("tray", tray_light)] if pin}
        self._find_pins = find_pins
        self._claims: ExitStack | None = None
        self._lights: dict[str, LED] = {}
        self._edges: SimpleQueue[Edge] = SimpleQueue()

    def open(self) -> None:
        self.close()
        with ExitStack() as claims:
            pins = claims.enter_context(closing(self._find_pins()))
            try:
                self._claim(pins, claims)
            except Exception as error:  # Each pin library has its own error for a busy pin.
                raise DeviceFault(
                    f"Can't claim the pins for the buttons ({error}). Is another program using one?"
                ) from error
            self._claims = claims.pop_all()

    def poll(self) -> list[Edge]:
        if self._claims is None:
            raise DeviceFault("The buttons aren't connected.")
        try:
            first = self._edges.get(timeout=POLL_SECONDS)
        except Empty:
            return []
        return [first, *(self._edges.get() for _ in range(self._edges.qsize()))]

    def show(self, state: LampState) -> None:
        for name, light in self._lights.items():
            light.value = (state != "off") if name == "tray" else (state == name)

    def close(self) -> None:
        claims, self._claims, self._lights, self._edges = self._claims, None, {}, SimpleQueue()
        if claims is not None:
            claims.close()

    def _claim(self, pins: Factory, claims: ExitStack) -> None:
        from gpiozero import LED, DigitalInputDevice

        for button, pin in self._button_pins.items():
            switch = DigitalInputDevice(pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=pins)
            claims.enter_context(switch)
            switch.when_activated = self._enqueuer(Edge(button, down=True))
            switch.when_deactivated = self._enqueuer(Edge(button, down=False))
        lights = {}
        for name, pin in self._light_pins.items():
            lights[name] = claims.enter_context(LED(pin, pin_factory=pins))
            claims.callback(lights[name].off)
        self._lights = lights

    def _enqueuer(self, edge: Edge) -> Callable[[], None]:
        # One exception in a callback would end lgpio's only thread, so callbacks do nothing but this.
        return lambda: self._edges.put(edge)
