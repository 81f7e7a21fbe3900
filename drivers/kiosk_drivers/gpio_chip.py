"""Finding the chip behind the Pi's pin header. Its number changes between kernels; its label doesn't."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from kiosk_drivers.faults import DeviceFault, NotFound

if TYPE_CHECKING:
    from gpiozero import Factory

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""Pi 5, Pi 4, and earlier."""


def pi_model(root: Path = Path("/")) -> str | None:
    """Return the board's name, or None if it is not a Raspberry Pi."""
    file = root / "sys/firmware/devicetree/base/model"
    model = file.read_text(errors="replace").strip("\0") if file.exists() else ""
    return model if model.startswith("Raspberry Pi") else None


def header_pins(root: Path = Path("/")) -> Factory:
    """Return gpiozero's pin factory for the header. Raises NotFound off a Pi, having imported nothing."""
    if pi_model(root) is None:
        raise NotFound("This is not a Raspberry Pi, so it has no buttons.")
    try:
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise DeviceFault(
            "The buttons need lgpio: install python3-lgpio, and make the venv with --system-site-packages."
        ) from error
    except OSError as error:  # Importing lgpio makes a pipe in the working directory.
        raise DeviceFault("The buttons need the kiosk started in a folder that it may write to.") from error
    return LGPIOFactory(chip=_header_chip(root))


def _header_chip(root: Path) -> int:
    import lgpio

    for number in sorted(int(chip.name.removeprefix("gpiochip")) for chip in root.glob("dev/gpiochip*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    raise DeviceFault("Can't reach the pins for the buttons. Add this user to the gpio group.")
