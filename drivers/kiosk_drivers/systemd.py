"""Readiness, the watchdog and power-off under systemd. Anywhere else these do nothing."""

import os
import socket
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from kiosk_drivers.faults import DeviceFault

POWER_OFF_SECONDS = 5.0
# Straight to logind: `systemctl poweroff` first inspects process 1, which the hardened unit can't see.
_LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
_POWER_OFF = ("busctl", "call", *_LOGIND, "PowerOff", "b", "false")


class Systemd:
    """Speaks sd_notify(3), which is one datagram a message."""

    def __init__(
        self, environ: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._environ = environ
        self._clock = clock
        self._feed_every_seconds = int(environ.get("WATCHDOG_USEC", 0)) / 1e6 / 4
        self._feed_at = clock()

    def ready(self) -> None:
        """Call once, when the first screen is up on a real display."""
        self._notify(b"READY=1")

    def alive(self) -> None:
        """Call as often as you like, but only while the screen and the table both respond."""
        now = self._clock()
        if self._feed_every_seconds and now >= self._feed_at:
            self._feed_at = now + self._feed_every_seconds
            self._notify(b"WATCHDOG=1")

    def can_power_off(self) -> bool:
        """True in the installed unit, whose user a polkit rule allows to. Never on someone's desktop."""
        return self._environ.get("KIOSK_CAN_POWER_OFF") == "1"

    def power_off(self) -> None:
        """Ask for the machine to be shut down, or raise DeviceFault. The kiosk then gets SIGTERM."""
        if not self.can_power_off():
            raise DeviceFault("Only the installed kiosk can shut this machine down.")
        try:
            subprocess.run(_POWER_OFF, env=self._environ, timeout=POWER_OFF_SECONDS, check=True)
        except (OSError, subprocess.SubprocessError) as error:
            raise DeviceFault("The system would not shut down. Run the installer again.") from error

    def _notify(self, message: bytes) -> None:
        address = self._environ.get("NOTIFY_SOCKET")
        if not address:
            return
        if address.startswith("@"):
            address = "\0" + address[1:]
        # A lost message must not stop play: the next one follows well within the watchdog's time.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(message, socket.MSG_DONTWAIT, address)
