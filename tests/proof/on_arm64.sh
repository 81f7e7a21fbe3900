#!/bin/bash
# Run by arm64.sh inside the emulated system, whose users and /etc are there to be changed.
set -euo pipefail
[[ -d /emulator ]] || { echo "Run arm64.sh instead." >&2 && exit 2; }
set -x

[[ $(uname -m) == aarch64 ]]
/project/systemd/install.sh
systemctl is-enabled kiosk.service
systemd-analyze verify --recursive-errors=no /etc/systemd/system/kiosk.service

install -d -o kiosk /var/lib/kiosk
as_kiosk() {
    setpriv --reuid=kiosk --regid=kiosk --init-groups env --chdir=/var/lib/kiosk HOME=/var/lib/kiosk "$@"
}
as_kiosk /opt/kiosk/current/bin/python /project/tests/proof/smoke.py

/project/systemd/install.sh --uninstall
[[ ! -e /opt/kiosk && ! -L /usr/local/bin/kiosk && -e /etc/kiosk/settings.toml && -d /var/lib/kiosk ]]
