"""The real `kiosk run` as a child process on SDL's dummy display, speaking to a stand-in for systemd."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

QUIET = '[camera]\nsource = "none"\n[phones]\nhost = "127.0.0.1"\nport = 0\n'


def command(data_dir, settings=QUIET):
    config = data_dir.with_suffix(".toml")
    config.write_text(settings)
    return [sys.executable, "-m", "kiosk", "run", "--config", config, "--data-dir", data_dir]


@contextmanager
def running_kiosk(data_dir, *options, settings=QUIET):
    """Yield the process, once its first screen is up, and the socket that it notifies."""
    with tempfile.TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := str(Path(short, "notify")))
        systemd.settimeout(30)
        environment = os.environ | {
            "SDL_VIDEODRIVER": "dummy",
            "NOTIFY_SOCKET": address,
            "WATCHDOG_USEC": "1000000",
        }
        with subprocess.Popen([*command(data_dir, settings), *options], env=environment) as process:
            try:
                assert systemd.recv(64) == b"READY=1"
                yield process, systemd
            finally:
                process.terminate()
