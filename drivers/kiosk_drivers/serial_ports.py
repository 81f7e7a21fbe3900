"""Finding serial ports."""

from pathlib import Path

from kiosk_drivers.faults import NotFound

_SERIAL_NAMES = ("tty", "cu.", "rfcomm", "pts/")


def find_port(dev: Path = Path("/dev")) -> str:
    """Return the first USB serial port, by a name that outlasts replugging. Raises NotFound."""
    for links in ("by-id", "by-path"):
        if ports := sorted(dev.glob(f"serial/{links}/*")):
            return str(ports[0])
    raise NotFound("No card reader or dealer is plugged in.")


def is_serial_port(source: str) -> bool:
    """Tell a serial port's name, or a link to one, from a camera's or a file's. It need not be there."""
    path = Path(source)
    real = str(path.resolve() if path.exists() else path)
    return real.startswith("/dev/") and real.removeprefix("/dev/").startswith((*_SERIAL_NAMES, "serial"))
